"""One recorded run, from the temporary CA to its deletion."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from leakward.detection import Detector
from leakward.model.run import Run
from leakward.policy.settings import Policy
from leakward.record.command import Command
from leakward.record.environment import lists_loopback, proxy_variables, relay_notices, trust_variables, without_proxies
from leakward.record.recording import Recording
from leakward.record.selection import selects_tests
from leakward.record.shims import shim_variables
from leakward.record.stubbing.replies import Replies
from leakward.record.tap.authority import Authority
from leakward.record.tap.server import Tap
from leakward.record.tap.tunnel import Wiring
from leakward.record.tap.upstream import Upstream
from leakward.store.stamps import commit, now

if TYPE_CHECKING:
    from leakward.record.ner_tier import NerTier

_NO_SHIMS = (
    "With `--no-shims`, mocked calls and clients that ignore proxies are not seen, and some refuse the certificate."
)
_ISOLATED = "Under `--isolate`, a service on this machine's localhost is reachable only with `--local-port PORT`."


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    stub: bool = False
    shims: bool = True
    isolate: bool = False
    local_ports: tuple[int, ...] = ()
    """Services on this machine's loopback that stay reachable from an isolated command."""
    ner: "NerTier | None" = None
    root: Path
    """The project's folder, which tells the application's own files from its libraries."""


def record(argv: Sequence[str], policy: Policy, setup: Setup, save: Callable[[Run], None] = lambda _: None) -> Run:
    """Run a command behind the tap.

    ``save`` is called at the start and again at the end, so that a run which fails or is killed in between
    does not leave an older result to be checked in its place.
    """
    environ, stub = dict(os.environ), setup.stub
    upstream = Upstream({} if stub else environ)
    recording = Recording(policy, setup.ner)
    run = Run(
        created=now(),
        program=_program(argv[0], policy),
        mode="stub" if stub else "forward",
        selection=selects_tests(argv, environ.get("PYTEST_ADDOPTS", "")),
        notices=(*relay_notices(environ, policy), *([] if setup.shims else [_NO_SHIMS])),
    )
    save(run)
    with Command() as command, ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="leakward-", ignore_cleanup_errors=True)))
        command.guard(folder)
        wiring = Wiring(recording, Authority(folder), upstream, Replies(policy) if stub else None)
        if setup.isolate:
            from leakward.record.isolation import isolate  # Linux only

            namespace = stack.enter_context(isolate(folder, setup.local_ports, policy))
            tap = stack.enter_context(Tap(wiring, namespace.main))
            namespace.attach(tap)
            argv = namespace.wrap(argv)
        else:
            tap = stack.enter_context(Tap(wiring))
        command.start(argv, _environment(environ, tap, folder, policy, setup))
        run = replace(run, commit=commit(), exit_status=command.wait())
    if setup.isolate and run.exit_status:
        run = replace(run, notices=(*run.notices, _ISOLATED))
    if setup.ner and (run.exit_status or 0) < 0:  # whoever stopped the command does not want to wait
        setup.ner.abandon()
    with setup.ner.interruptible() if setup.ner else nullcontext():
        run = recording.finish(run)
        save(run)
    return run


def _environment(environ: dict[str, str], tap: Tap, folder: Path, policy: Policy, setup: Setup) -> dict[str, str]:
    ca = tap.wiring.authority.certificate
    variables = trust_variables(environ, ca, folder)
    if not setup.isolate:  # there every connection lands on the tap, which alone uses the user's own proxy
        variables |= proxy_variables(tap.port, policy)
    if setup.shims:
        settings = {"port": tap.port, "ca": ca.decode(), "root": str(setup.root), "loopback": lists_loopback(policy)}
        variables |= shim_variables(environ, variables, folder, isolated=setup.isolate, **settings)
    return {**without_proxies(environ), **variables}


def _program(word: str, policy: Policy) -> str:
    name = Path(word).name
    return "command" if Detector(policy.detection).find(name) else name
