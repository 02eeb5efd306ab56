"""Looks for instructions in a report's own text, much of which comes from the code or the traffic that was checked."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from leakward.advice.hypotheses import instructions
from leakward.advice.hypotheses.kinds import propose
from leakward.model.advice import Hypothesis
from leakward.model.report import Report

MOST_ITEMS = 20_000
LONGEST = 10_000


class _Item(NamedTuple):
    what: str
    key: str
    texts: tuple[str | None, ...]
    file: str | None = None
    line: int | None = None
    cell: int | None = None


def examine(report: Report) -> Iterator[Hypothesis | str]:
    items = _items(report)
    for item in islice(items, MOST_ITEMS):
        if found := list(instructions.find(" | ".join(filter(None, item.texts))[:LONGEST])):
            yield propose(
                "instruction_text",
                f"{item.what} holds text that reads like an instruction to a model.",
                *(each.evidence for each in found),
                key=item.key,
                file=item.file,
                line=item.line,
                cell=item.cell,
            )
    yield "The report's own text was searched for instructions to a model."
    if next(items, None):
        yield f"Only the first {MOST_ITEMS:,} of its flows, findings, blind spots and notices were."
    if report.flows or report.contacts:
        yield "No hypothesis is made about personal data, and what requests held was not looked at: no report keeps it."


def _items(report: Report) -> Iterator[_Item]:
    for flow in report.flows:
        texts = flow.field, flow.sender, flow.route, *flow.hosts, *(step.text for step in flow.trace)
        tests = (place.test for place in flow.locations)
        at = next(((place.file, place.line, place.cell) for place in flow.locations), (None, None, None))
        yield _Item(f"The flow {flow.fingerprint}, of {flow.data},", flow.fingerprint, (*texts, *tests), *at)
    for finding in report.findings:
        # What a finding quotes of a flow or of a column's name is reported there.
        if not finding.flows:
            detail = finding.detail
            for name in finding.columns:
                detail = detail.replace(f"'{name}'", "")
            yield _Item(
                f"The {finding.kind} finding",
                finding.fingerprint,
                (detail, finding.test, finding.file, *(step.text for step in finding.trace)),
                finding.file,
                finding.line,
                finding.cell,
            )
    for spot in report.blind_spots:
        yield _Item(f"The {spot.kind} blind spot", spot.fingerprint, (spot.detail, spot.where), spot.file, spot.line)
    for number, notice in enumerate(report.notices, 1):
        yield _Item(f"Notice {number} of the report", notice, (notice,))
