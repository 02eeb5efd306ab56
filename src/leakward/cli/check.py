"""``leakward check``."""

from pathlib import Path

from typer import Exit

from leakward.cli.options import Reporting, reporting
from leakward.cli.output import exit_status, show


@reporting
def check(options: Reporting) -> None:
    """Fail if the latest run or scan shows something that the policy and the lock do not accept."""
    from leakward.cli.judged import judged, require_lock, saved_observations
    from leakward.policy.project import open_project

    project = open_project(Path.cwd(), options.config or ())
    observed = saved_observations(project)
    require_lock(project)
    report = judged(observed, project, options)
    show(report, options, summary=options.output is not None, brief=True)  # the CI log must still say why
    raise Exit(exit_status(report, options))
