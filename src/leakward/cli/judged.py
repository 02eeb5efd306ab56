"""The steps that the commands share around a run and its report."""

import contextlib
from dataclasses import replace
from typing import TYPE_CHECKING

from leakward.cli.options import Reporting
from leakward.cli.output import say
from leakward.inspection import scans
from leakward.inspection.runs import observe
from leakward.inspection.saved import combined
from leakward.model.errors import InputError
from leakward.model.report import Report
from leakward.model.run import Run
from leakward.policy.judge import judge
from leakward.policy.lock import Lock
from leakward.policy.project import Project
from leakward.policy.textfile import shown
from leakward.store.runs import load_run, run_path
from leakward.store.scans import load_scan

if TYPE_CHECKING:
    from leakward.record.ner_tier import NerTier


def ner_tier(project: Project, *, patient: bool = False) -> "NerTier":
    from leakward.record.ner_tier import NerTier

    def tell(message: str) -> None:
        with contextlib.suppress(OSError):  # after a hang-up there is no terminal, and the run must still be saved
            say(message)

    return NerTier(project.policy, tell, patient=patient)


def report_of(run: Run, project: Project, options: Reporting) -> Report:
    return judged(observe(run, project.policy), project, options)


def saved_observations(project: Project) -> Report:
    """The latest run and the latest scans, not yet judged."""
    scan = load_scan(project.root)
    if scan is None:
        return observe(load_run(project.root), project.policy)
    code = scans.observe(scan, project.policy)
    return combined(code, observe(load_run(project.root), project.policy)) if run_path(project.root).exists() else code


def judged(observed: Report, project: Project, options: Reporting) -> Report:
    return replace(judge(observed, project.policy, project.lock or Lock()), gate=options.gate)


def require_lock(project: Project) -> None:
    if project.lock is None:
        raise InputError(
            f"there is no {shown(project.lock_path)} to check against. "
            "Review the flows of a run, accept them with `leakward baseline`, and commit the file."
        )
