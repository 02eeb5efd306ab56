"""Groups findings by the change that clears them, and ranks those changes.

A finding offers each root that would clear it whole. The root that clears the most goes first, and takes its findings
from the others.
"""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from leakward.advice.confidence import confidence
from leakward.model.advice import Cause, Intelligence
from leakward.model.finding import Finding
from leakward.model.flow import Flow, Step
from leakward.model.report import Report, penalty
from leakward.model.terms import Severity

_OF_THE_SPLIT = (
    "duplicate_rows",
    "split_overlap",
    "feature_overlap",
    "near_duplicate_overlap",
    "group_overlap",
    "group_leakage_risk",
)
_OF_THE_TEST_SET = ("test_set_reuse", "no_independent_test", "tuning_on_test_data", "cv_on_test_data")
_PREFERRED = ("sent", "passed", "read")
"""Among places that clear the same findings, the one nearest to the recipient disturbs the least."""
_NAMED = 3


class _Root(NamedTuple):
    what: str
    name: str = ""
    file: str = ""
    cell: int = 0
    line: int = 0

    @property
    def place(self) -> str:
        return f"{self.file}, cell {self.cell}, line {self.line}" if self.cell else f"{self.file}:{self.line}"


def analyse(report: Report) -> Intelligence:
    flows = {flow.fingerprint: flow for flow in report.flows}
    left, failing = penalty(report.findings), sum(map(report.gate.stops, report.findings))
    causes = []
    for root, findings in _cover(report, flows):
        left -= penalty(findings)
        failing -= sum(map(report.gate.stops, findings))
        score = max(0, 100 - left)
        worst = max(findings, key=lambda finding: finding.severity.rank)
        level, reasons = confidence(report, findings, flows)
        title, fix = _words(root, findings, flows)
        causes.append(
            Cause(
                title=title,
                fix=fix or " ".join(dict.fromkeys(finding.fix for finding in findings)),
                findings=tuple(finding.fingerprint for finding in findings),
                severity=worst.severity,
                confidence=level,
                reasons=reasons,
                points=penalty(findings),
                score_after=score,
                fails_after=bool(failing) or score < (report.gate.fail_under or 0),
            )
        )
    return Intelligence(tuple(causes))


def _cover(report: Report, flows: Mapping[str, Flow]) -> Iterable[tuple[_Root, list[Finding]]]:
    findings = report.findings
    clears: dict[_Root, list[int]] = {}
    for index, finding in enumerate(findings):
        for root in _roots(finding, flows):
            clears.setdefault(root, []).append(index)

    def rank(root: _Root) -> tuple[int, int, int, int, int, _Root]:
        cleared = [findings[index] for index in clears[root]]
        stopped = penalty(filter(report.gate.stops, cleared))
        preference = _PREFERRED.index(root.what) if root.what in _PREFERRED else 0
        return -stopped, -penalty(cleared), -len(cleared), preference, clears[root][0], root

    queue = sorted(map(rank, clears))
    taken: set[int] = set()
    while queue:
        root = heapq.heappop(queue)[-1]
        if taken.isdisjoint(clears[root]):
            taken.update(clears[root])
            yield root, [findings[index] for index in clears[root]]
        elif rest := [index for index in clears[root] if index not in taken]:
            clears[root] = rest
            heapq.heappush(queue, rank(root))


def _roots(finding: Finding, flows: Mapping[str, Flow]) -> set[_Root]:
    if behind := [flows[each] for each in finding.flows if each in flows]:
        shared = set.intersection(*map(_on_the_way, behind))
        return shared or {_Root("recipient", behind[0].vendor)}
    if finding.kind in _OF_THE_SPLIT or (finding.kind == "temporal_leakage" and finding.severity is Severity.HIGH):
        return {_Root("files")}
    if finding.columns and finding.severity is not Severity.INFO:
        return {_Root("columns", _some(f"'{name}'" for name in finding.columns), repr(finding.columns))}
    roles = {step.text.partition(": ")[0]: step for step in finding.trace}
    if finding.kind.endswith("_before_split") and "split" in roles:
        return {_at("late split", roles["split"])}
    if finding.kind.endswith("_outside_cv") and (step := roles.get("validated") or roles.get("split")):
        return {_at("outside folds", step)}
    if finding.kind in _OF_THE_TEST_SET and "split" in roles:
        return {_at("spent", roles["split"])}
    if finding.file and finding.line:
        return {_Root("line", "", finding.file, finding.cell or 0, finding.line)}
    return {_Root("kind", finding.kind)}


def _on_the_way(flow: Flow) -> set[_Root]:
    """A flow that is sent from several lines keeps the trace of only one, so no place is sure to clear it."""
    sent = {_Root("sent", "", at.file or "", at.cell or 0, at.line or 0) for at in flow.locations}
    if len(sent) != 1 or not all(root.file and root.line for root in sent):
        return set()
    return sent | {_at("passed" if index else "read", step) for index, step in enumerate(flow.trace[:-1])}


def _at(what: str, step: Step) -> _Root:
    return _Root(what, "", step.file, step.cell or 0, step.line)


def _words(root: _Root, findings: Sequence[Finding], flows: Mapping[str, Flow]) -> tuple[str, str]:
    """A title, and a fix unless it is that of the findings."""
    behind = [flows[each] for finding in findings for each in finding.flows if each in flows]
    data = _some(flow.data for flow in behind)
    recipients = _some(flow.vendor_name or flow.vendor for flow in behind)
    is_one = len(findings) == 1
    match root.what:
        case "sent":
            return f"The call at {root.place} sends {data} to {recipients}.", ""
        case "passed" | "read":
            title = f"What is {'read' if root.what == 'read' else 'passed on'} at {root.place} takes {data}"
            return f"{title} to {recipients}.", "Leave the values out at that line, or review each flow."
        case "recipient":
            return f"{recipients} receives {data}.", ""
        case "files" if not is_one:
            return "The split does not keep the test rows apart from the training rows.", ""
        case "columns" if not is_one:
            return f"{len(findings)} findings are about {root.name}.", ""
        case "late split" if not is_one:
            title = f"The split at {root.place} comes after {len(findings)} steps that use the rows it holds out."
            return (
                title,
                "Split first, and put those steps into a Pipeline with the model, "
                "so that they see only the rows it is fitted on, in any cross-validation too.",
            )
        case "outside folds" if not is_one:
            title = f"{len(findings)} steps see every row before the cross-validation at {root.place}."
            return title, "Put those steps into a Pipeline with the model, and cross-validate that."
        case "spent" if not is_one:
            return f"The rows that {root.place} holds out are used to choose a model.", ""
        case "line" if not is_one:
            return f"{len(findings)} findings start at {root.place}.", ""
    first = findings[0]
    if not is_one:
        return f"{len(findings)} findings of the kind {first.kind}.", ""
    at = _Root("", "", first.file or "", first.cell or 0, first.line or 0)
    return f"{at.place}: {first.detail}" if first.line else first.detail, ""


def _some(words: Iterable[str]) -> str:
    *most, last = list(dict.fromkeys(words)) or [""]
    if len(most) > _NAMED:
        most, last = most[:_NAMED], f"{len(most) + 1 - _NAMED} more"
    return f"{', '.join(most)} and {last}" if most else last
