"""From the saved run and scan to the summary that ``leakward publish`` sends."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from leakward.catalog.categories import load_categories
from leakward.catalog.hosts import HostPattern
from leakward.detection.allowing import AllowList
from leakward.inspection import runs, scans
from leakward.inspection.saved import combined
from leakward.model.detection import Detection
from leakward.model.errors import InputError
from leakward.model.report import Gate, Report
from leakward.model.scan import FAMILIES, Scan
from leakward.model.summary import Cause, Problem, Stages, Strictness, Summary
from leakward.model.terms import Confidence, Verdict, Zone
from leakward.policy.judge import judge
from leakward.policy.lock import Lock
from leakward.policy.project import open_project
from leakward.policy.rules import Action, Rule
from leakward.policy.settings import Policy
from leakward.store.runs import load_run, run_path
from leakward.store.scans import load_scan
from leakward.store.stamps import now

_ANYBODY = ("unheard-of.com", "api.unheard-of.com")
"""A pattern that fits one of these names no recipient. They are only matched, and never contacted."""
_ANYTHING = "Any value 42"


def summarize(start: Path, configs: Sequence[Path], gate: Gate | None = None) -> tuple[Summary, str | None]:
    """With what kept it from having a result, if anything did.

    That is a summary too: an error in its place would leave the last green badge standing.
    """
    try:
        project = open_project(start, configs)
    except InputError as error:
        return _no_result("broken_config"), str(error)
    try:
        scan = load_scan(project.root)
        run = load_run(project.root) if run_path(project.root).exists() else None
    except InputError as error:
        return _no_result("unreadable_result"), str(error)
    policy, lock = project.policy, project.lock or Lock()
    parts = [*([scans.observe(scan, policy)] if scan else []), *([runs.observe(run, policy)] if run else [])]
    if not parts:
        return _no_result("nothing_recorded"), "no run or scan is saved. Use `leakward run` or `leakward scan` first."
    report = judge(combined(*parts) if scan and run else parts[0], policy, lock)
    report = replace(report, gate=gate or report.gate)
    if scan and run and scan.commit and run.commit and scan.commit != run.commit:
        report = replace(report, partial=True)
    if project.lock is None and report.verdict is not Verdict.FAIL:
        return _no_result(
            "no_lock"
        ), "there is no leakward.lock. Write it with `leakward baseline`, commit it, and check again."
    try:
        stages = Stages(code=scan.created if scan else None, test=run.created if run else None)
    except ValidationError:
        return _no_result("unreadable_result"), "the date of the saved run or scan is damaged. Record it again."
    return _of(report, stages, scan, policy, lock), None


def _no_result(cause: Cause) -> Summary:
    return Summary(
        format=1,
        verdict=Verdict.INCOMPLETE,
        trust_score=None,
        stages=Stages(),
        tiers=(),
        partial=False,
        degraded=False,
        policy=None,
        problem=Problem(cause=cause, noticed=now()),
    )


def _of(report: Report, stages: Stages, scan: Scan | None, policy: Policy, lock: Lock) -> Summary:
    return Summary(
        format=1,
        verdict=report.verdict,
        trust_score=report.trust_score,
        stages=stages,
        tiers=("rules", "ner") if "ner" in report.tiers else ("rules",),
        partial=report.partial or (scan is not None and (scan.excluded or not set(FAMILIES) <= set(scan.families))),
        degraded=report.degraded,
        policy=Strictness(
            default="deny"
            if policy.default is Action.DENY
            else "review"
            if policy.default is Action.REVIEW
            else "allow",
            catch_all=_has_catch_all(policy, report),
            min_confidence=policy.min_confidence,
            allow_rules=sum(rule.action is Action.ALLOW for rule in policy.rules),
            ignored_hosts=len(policy.ignore_hosts),
            allowed_values=len(policy.detection.allow),
            excluded_paths=len(policy.scan.exclude),
            ignore_comments=_ignore_comments(scan) if scan else 0,
            accepted_flows=len(lock.flows),
            accepted_blind_spots=sum(spot.accepted for spot in report.blind_spots),
        ),
        problem=None,
    )


def _ignore_comments(scan: Scan) -> int:
    places = [*((leak.at, leak.waivers) for leak in scan.leaks), *((p.trace[-1], p.waivers) for p in scan.passages)]
    return len({(step.file, step.cell, step.line) for step, waivers in places if waivers})


def _has_catch_all(policy: Policy, report: Report) -> bool:
    """Whether most kinds of data may go to anybody, by rules, or as values that count as harmless."""
    categories = load_categories().keys()
    wide = [rule for rule in policy.rules if rule.action is Action.ALLOW and _is_for_anybody(rule, policy, report)]
    free = {category for rule in wide for category in rule.data or categories}
    harmless = AllowList(policy.detection.allow)
    free |= {each for each in categories if harmless.allows(Detection(each, 0, 0, Confidence.HIGH), _ANYTHING, ())}
    return 2 * len(free & categories) > len(categories) or _fits_anybody(policy.ignore_hosts)


def _is_for_anybody(rule: Rule, policy: Policy, report: Report) -> bool:
    """``country_not`` is no limit: it leaves the rest of the world."""
    return (
        (rule.to is None or _fits_anybody(rule.to.hosts))
        and (rule.zones is None or Zone.EXTERNAL in rule.zones)
        and (rule.stages is None or not rule.stages.isdisjoint(report.stages))
        and (rule.senders is None or (policy.sender or "").casefold() in rule.senders)
        and rule.purposes is None
        and rule.countries is None
    )


def _fits_anybody(patterns: Iterable[HostPattern]) -> bool:
    return any(pattern.match(host) for pattern in patterns for host in _ANYBODY)
