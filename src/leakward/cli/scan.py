"""``leakward scan``."""

import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, say, show
from leakward.cli.progress import progress_bar
from leakward.model.errors import InputError


@reporting
def scan(
    options: Reporting,
    paths: Annotated[
        list[Path] | None, Argument(metavar="[PATH...]", help="Python files, notebooks and folders.  [default: .]")
    ] = None,
    only: Annotated[str | None, Option(metavar="RULES", help="Run one family of rules: privacy or pipeline.")] = None,
    exclude: Annotated[list[str] | None, Option(metavar="PATTERN", help="Leave out what matches. Repeatable.")] = None,
    include_tests: Annotated[bool, Option("--include-tests", help="Also scan test code.")] = False,
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = False,
) -> None:
    """Find personal data and machine-learning leaks in code, without running it."""
    from leakward.policy.project import open_project
    from leakward.scanner import families, judged
    from leakward.static.scanning import contents, scan_paths
    from leakward.store.scans import save_scan

    chosen = families(only)
    project = open_project(Path.cwd(), options.config or ())
    for path in paths or ():
        if os.path.isfile(path / "leakward.lock") and path.resolve() != project.root.resolve():  # noqa: PTH113
            say(f"{path} has a lock of its own, which is used only if you scan from within it.")
    with ExitStack() as stack:
        result = scan_paths(
            paths or [Path()],
            project.root,
            project.policy,
            exclude=exclude or (),
            tests=include_tests,
            cached=not no_cache,
            families=chosen,
            progress=progress_bar(stack, "Finding files"),
        )
    try:
        save_scan(project.root, result)
    except InputError as error:  # a read-only checkout can still be checked
        say(f"the scan is not saved for `report` and `baseline`: {error}")
    report = replace(judged(result, project), gate=options.gate)
    sources = contents(paths or [Path()], project.root, project.policy, exclude=exclude or (), tests=include_tests)
    show(report, options, summary=options.output is not None, sources=sources)
    raise Exit(exit_status(report, options))
