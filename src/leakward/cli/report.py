"""``leakward report``."""

from pathlib import Path

from typer import Exit

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, show


@reporting
def report(options: Reporting) -> None:
    """Show the latest run and scan. Exits 0 unless --fail-on or --fail-under is given."""
    from leakward.cli.judged import judged, saved_observations
    from leakward.policy.project import open_project

    project = open_project(Path.cwd(), options.config or ())
    result = judged(saved_observations(project), project, options)
    show(result, options)
    raise Exit(exit_status(result, options) if options.names_a_gate else 0)
