"""How sure a group of findings is, from the evidence that they carry. It is a grade, not a probability."""

from collections.abc import Mapping, Sequence

from leakward.model.finding import Finding
from leakward.model.flow import Flow
from leakward.model.report import Report
from leakward.model.terms import Confidence, Severity, Stage
from leakward.policy.rules import GENERIC

LOW, MEDIUM, HIGH = Confidence
_FEW_ROWS = 200
_LONG_TRACE = 8
_COUNTED = ("split_overlap", "feature_overlap", "group_overlap", "temporal_leakage")

_Ground = tuple[Confidence, str]
"""The most that one piece of evidence allows, and why."""


def confidence(
    report: Report, findings: Sequence[Finding], flows: Mapping[str, Flow]
) -> tuple[Confidence, tuple[str, ...]]:
    """That of the best founded among the worst findings, since one of them is reason enough for the change."""
    worst = max(finding.severity.rank for finding in findings)
    cases = []
    for finding in (each for each in findings if each.severity.rank == worst):
        behind = [_of_flow(flows[each]) for each in finding.flows if each in flows]
        cases += behind or [_of_table(report, finding) if "rows" in report.stats else _of_file(finding)]
    best = max(cases, key=lambda grounds: _least(grounds).rank)
    return _least(best), tuple(reason for _, reason in best)


def _least(grounds: list[_Ground]) -> Confidence:
    return min((level for level, _ in grounds), key=lambda level: level.rank)


def _of_flow(flow: Flow) -> list[_Ground]:
    if set(flow.stages) - {Stage.CODE}:
        seen = "in a call that a mock answered" if flow.mocked else "in recorded traffic"
        return [(HIGH, f"It was seen {seen}."), (flow.confidence, f"The detector's confidence is {flow.confidence}.")]
    grounds = [(MEDIUM, "It is traced through the code, where data is known by its name. No run confirms it.")]
    if flow.confidence is LOW:
        grounds.append((LOW, "The name is a weak sign of personal data."))
    if flow.vendor.startswith(f"{GENERIC}:"):
        grounds.append((LOW, "The code does not show who receives it."))
    if len(flow.trace) > _LONG_TRACE:
        grounds.append((LOW, f"The trace has {len(flow.trace)} steps, and any of them may drop the value."))
    return grounds


def _of_table(report: Report, finding: Finding) -> list[_Ground]:
    is_high = finding.severity is Severity.HIGH
    if finding.kind in _COUNTED and is_high:
        return [(HIGH, "It was counted over every row.")]
    if finding.severity is Severity.INFO:
        return [(MEDIUM, "The detector saw a sample of the values.")]
    grounds = [
        (HIGH, "The evidence is structural, not only a strong score.")
        if is_high
        else (MEDIUM, "The pattern is measured, but whether it is a leak depends on how the data came about.")
    ]
    if report.stats["rows"] < _FEW_ROWS:
        grounds.append((MEDIUM if is_high else LOW, f"It rests on only {report.stats['rows']} rows."))
    return grounds


def _of_file(finding: Finding) -> list[_Ground]:
    is_high = finding.severity is Severity.HIGH
    if finding.pairs:
        return [(HIGH if is_high else MEDIUM, "The images were compared, and the report lists each pair.")]
    if len(finding.trace) < 2:
        return [(HIGH, "It can be read from the file as it stands.")]
    if not any(step.text.startswith(("evaluated: ", "validated: ", "tuned: ")) for step in finding.trace):
        return [(MEDIUM if is_high else LOW, "The rows are traced, but to no model that is scored.")]
    grounds = [(HIGH, "The rows are traced to a model that is scored.")]
    return grounds if is_high else [*grounds, (MEDIUM, "How much it moves the score depends on the data.")]
