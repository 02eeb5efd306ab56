"""``leakward import``."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Exit, Option

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, say, show

_Item = TypeVar("_Item")


@reporting
def import_(
    options: Reporting,
    paths: Annotated[
        list[Path], Argument(metavar="FILE_OR_FOLDER...", help="HAR files, VCR cassettes and saved runs.")
    ],
    check: Annotated[bool, Option("--check", help="Then fail on what the policy and the lock do not accept.")] = False,
    ner: Annotated[bool, Option("--ner", help="Also look for names in free text, with a model.")] = False,
) -> None:
    """Read HAR files and VCR cassettes, or merge the runs of CI shards."""
    from leakward.cli.judged import ner_tier, report_of, require_lock
    from leakward.policy.project import open_project
    from leakward.record.imports.session import import_files
    from leakward.store.runs import save_run

    project = open_project(Path.cwd(), options.config or ())
    tier = ner_tier(project, patient=True) if ner else None
    with ExitStack() as stack:
        run = import_files(paths, project.policy, project.root, lambda files: _with_progress(files, stack), tier)
    save_run(project.root, run)

    report = report_of(run, project, options)
    show(report, options, summary=options.output is not None, brief=check)
    if check:
        require_lock(project)
    if check or options.names_a_gate:
        raise Exit(exit_status(report, options))
    if exit_status(report, options):
        say("without --check the verdict does not change the exit status.")


def _with_progress(files: Sequence[_Item], stack: ExitStack) -> Iterable[_Item]:
    if not sys.stderr.isatty():
        return files
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("Reading files", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True)).track(files)
