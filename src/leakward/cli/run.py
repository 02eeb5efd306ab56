"""``leakward run``."""

import contextlib
import os
import signal
import sys
from pathlib import Path
from typing import Annotated, NoReturn

from typer import Argument, Exit, Option

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, say, show
from leakward.model.errors import InputError


@reporting
def run(
    options: Reporting,
    command: Annotated[list[str], Argument(metavar="COMMAND", help="The command to run, such as pytest.")],
    stub: Annotated[bool, Option("--stub", help="Answer requests locally instead of forwarding them.")] = False,
    check: Annotated[bool, Option("--check", help="Then fail on what the policy and the lock do not accept.")] = False,
    ner: Annotated[bool, Option("--ner", help="Also look for names in free text, with a model.")] = False,
    isolate: Annotated[
        bool, Option("--isolate", help="Linux: catch every connection of any program, in a network namespace.")
    ] = False,
    local_port: Annotated[
        list[int] | None,
        Option(
            min=1, max=65535, metavar="PORT", help="A localhost service to keep reachable with --isolate. Repeatable."
        ),
    ] = None,
    shims: Annotated[bool, Option(help="Load code into Python, Node and Java that catches every client.")] = True,
) -> None:
    """Run a command and record the personal data that it sends."""
    from leakward.cli.judged import ner_tier, report_of, require_lock
    from leakward.inspection.runs import ending
    from leakward.policy.project import open_project
    from leakward.record.command import NotStartedError
    from leakward.record.session import Setup, record
    from leakward.store.runs import prepare, save_run

    if local_port and not isolate:
        raise InputError("--local-port is for --isolate. Without that, all of localhost is reachable anyway.")
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # KeyboardInterrupt would wait for a large body's inspection
    project = open_project(Path.cwd(), options.config or ())
    prepare(project.root)
    ports, tier = tuple(local_port or ()), ner_tier(project) if ner else None
    try:
        setup = Setup(stub=stub, shims=shims, isolate=isolate, local_ports=ports, ner=tier, root=project.root)
        recorded = record(command, project.policy, setup, lambda run: save_run(project.root, run))
    except NotStartedError as error:
        say(f"error: {error}")
        raise Exit(error.exit_status) from None

    report = report_of(recorded, project, options)
    try:
        print(file=sys.stderr)
        show(report, options, summary=True, brief=check)
    except (InputError, OSError) as error:  # after a hang-up there is no terminal to write to
        if not recorded.exit_status:
            raise
        if isinstance(error, InputError):
            say(f"error: {error}")
    if recorded.exit_status:
        _leave_as(
            recorded.exit_status, f"{recorded.program} {ending(recorded.exit_status)}; Leakward ends the same way."
        )
    if check:
        require_lock(project)
        raise Exit(exit_status(report, options))
    if exit_status(report, options):
        say("without --check the verdict does not change the exit status.")


def _leave_as(status: int, message: str) -> NoReturn:
    """End as the command did. A shell stops a script only when a signal really killed what it ran."""
    with contextlib.suppress(OSError):
        say(message)
    if status < 0 and sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the requests
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    raise Exit(status if status > 0 else 128 - status)
