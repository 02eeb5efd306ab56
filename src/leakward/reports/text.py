"""What an engineer reads at the end of a CI log. The verdict is last, where the eye lands."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leakward.catalog.learning import kinds
from leakward.model.finding import BlindSpot, Finding
from leakward.model.flow import Step
from leakward.model.report import Report
from leakward.model.terms import Confidence, Severity, Status, Verdict
from leakward.reports import advice, ordering, origins, traces, wording
from leakward.reports.kinds import example_lines
from leakward.reports.terminal import Line, Span, column, draw

_STATUS = {
    Status.DENIED: "bold red",
    Status.UNSANITIZED: "red",
    Status.NEW: "yellow",
    Status.ACCEPTED: "",
    Status.ALLOWED: "green",
    Status.SANITIZED: "green",
}
_SEVERITY = {
    Severity.CRITICAL: "bold red",
    Severity.HIGH: "red",
    Severity.MEDIUM: "yellow",
    Severity.LOW: "",
    Severity.INFO: "dim",
}
_VERDICT = {Verdict.PASS: "bold green", Verdict.FAIL: "bold red", Verdict.INCOMPLETE: "bold yellow"}
_REVIEWED = (Status.ACCEPTED, Status.ALLOWED)
_WORD = re.compile(r"(?:`[^`]+`|[^ ])+")


def render(report: Report, *, explain: bool, brief: bool, color: bool, width: int | None) -> str:
    logged = ordering.logged(report)
    apart = set(map(id, logged))
    sections = {
        "Flows of personal data": _brief_inventory(report) if brief else _inventory(report, explain),
        "Contacted, with no personal data found": _contacts(report),
        "Findings in logs": _findings(report, logged, ends_only=not explain),
        "Findings": _findings(report, [finding for finding in ordering.findings(report) if id(finding) not in apart]),
        "What the findings mean": _explanations(report) if explain else (),
        "Blind spots (not checked)": _blind_spots(ordering.blind_spots(report)),
        "Notices": (Line([Span("-"), *_prose(notice)], indent=2) for notice in report.notices),
    }
    sections.update({section.title: _advice(section) for section in advice.sections(report)})
    scope = [f"`{wording.scope(report)}`"] if report.scope else []
    about = ", ".join([*scope, *wording.run_facts(report)])
    lines = [Line([Span("Leakward report" + (":" if about else ""), "bold"), Span(about)]), Line()]
    for title, section in sections.items():
        if body := list(section):
            lines += [Line([Span(title, "bold")]), *body, Line()]
    verdict = Span(f"{report.verdict.upper()}:", _VERDICT[report.verdict])
    score = Span(f"Trust score {report.trust_score}/100.", whole=True)
    return draw([*lines, Line([verdict, Span(wording.reason(report)), score])], color=color, width=width)


def _prose(text: str) -> list[Span]:
    return [Span(word, "bold" if "`" in word else "", whole=True) for word in _WORD.findall(text)]


def _origin(origin: origins.Origin, style: str = "") -> list[Span]:
    return [Span(piece.text, style, whole=True) for piece in origin]


def _brief_inventory(report: Report) -> Iterator[Line]:
    # An accepted flow can be behind a finding, as when it moves to a new field.
    found = {fingerprint for finding in report.findings for fingerprint in finding.flows}
    shown = tuple(flow for flow in report.flows if flow.status not in _REVIEWED or flow.fingerprint in found)
    yield from _inventory(replace(report, flows=shown))
    if left := Counter(flow.status for flow in report.flows) - Counter(flow.status for flow in shown):
        counts = wording.series([wording.count(left[status], f"{status} flow") for status in _REVIEWED if left[status]])
        yield Line(_prose(f"Not shown: {counts}. See `leakward report`."), indent=2)


def _inventory(report: Report, explain: bool = False) -> Iterator[Line]:
    status = column(flow.status for flow in report.flows)
    data = column(wording.data_name(flow.data) for flow in report.flows)
    sample = column(flow.sample for flow in report.flows)
    for destination in ordering.destinations(report):
        vendor = Span(wording.vendor_title(destination.worst), "bold")
        yield Line([vendor, Span(f"({wording.place(report, destination)})")], indent=2)
        shared = origins.shared(destination.flows)
        for flow in destination.flows:
            spans = [
                Span(flow.status, _STATUS[flow.status], pad=status),
                Span(wording.data_name(flow.data), pad=data),
                *([Span(flow.sample, "dim", pad=sample)] if sample > 1 else []),
                Span(flow.field, whole=not flow.sink),
            ]
            if flow.confidence is Confidence.LOW:
                spans.append(Span("(low confidence)", "dim", whole=True))
            yield Line(spans, indent=4, hang=status + 3)
            if traces.is_compliant(flow) or (explain and flow.status is Status.ACCEPTED and flow.trace):
                details = [*_trace(flow.trace), *([Span(line)] for line in traces.grounds(flow))]
                yield from (Line(spans, indent=status + 5) for spans in details)
            elif not shared and (origin := origins.of_flow(flow)):
                yield Line(_origin(origin, "dim"), indent=status + 5)
        if shared:
            yield Line([Span("all of these:", "dim"), *_origin(shared, "dim")], indent=status + 5)


def _contacts(report: Report) -> Iterator[Line]:
    if contacts := ordering.other_contacts(report):
        yield Line([Span(", ".join(map(wording.contact_name, contacts)))], indent=2, hang=0)


def _trace(trace: Sequence[Step], *, ends_only: bool = False) -> Iterator[list[Span]]:
    hops = list(traces.hops(trace, ends_only=ends_only))
    width = max(7, column(hop.role for hop in hops))
    for hop in hops:
        yield [Span(hop.role or "|", "dim", pad=width), Span(hop.place, "dim", pad=1), Span(hop.text)]


def _findings(report: Report, findings: Sequence[Finding], *, ends_only: bool = False) -> Iterator[Line]:
    flows = ordering.by_fingerprint(report)
    severity = column(finding.severity for finding in findings)
    entries = []
    for finding in findings:
        origin = origins.of_finding(finding, flows)
        head = [Span(finding.severity, _SEVERITY[finding.severity], pad=severity), Span(f"{finding.kind}:")]
        details = [_origin(origin)] if origin else []
        details += _trace(finding.trace, ends_only=ends_only)
        entries.append([[*head, Span(finding.detail)], *details])
    return _numbered(entries, ordering.fixes(findings), hang=severity + 1)


def _blind_spots(spots: Sequence[BlindSpot]) -> Iterator[Line]:
    entries = []
    for spot in spots:
        kind = Span(f"{spot.kind} (accepted):") if spot.accepted else Span(f"{spot.kind}:", "yellow")
        where = [Span(f"({spot.where})", whole=True)] if spot.where not in spot.detail else []
        entries.append([[kind, *_prose(spot.detail), *where]])
    return _numbered(entries, ordering.fixes(spots), hang=0)


def _numbered(entries: list[list[list[Span]]], fixes: dict[str, list[int]], hang: int) -> Iterator[Line]:
    """A numbered list. A fix for one entry follows it; a fix for several follows the list, once."""
    digits = len(str(len(entries)))
    own = {numbers[0]: fix for fix, numbers in fixes.items() if len(numbers) == 1}
    hang += digits + 2
    for number, (head, *details) in enumerate(entries, 1):
        yield Line([Span(f"{number:>{digits}}.", "dim", whole=True), *head], indent=2, hang=hang)
        if number in own:
            details.append([Span("Fix:", "bold"), *_prose(own[number])])
        yield from (Line(spans, indent=2 + hang) for spans in details)
    for fix, numbers in fixes.items():
        if len(numbers) > 1:
            yield Line([Span(f"Fix for {wording.ranges(numbers)}:", "bold"), *_prose(fix)], indent=2)


def _advice(section: advice.Section) -> Iterator[Line]:
    if section.intro:
        yield Line([Span(section.intro)], indent=2, hang=0)
    label = column(label for entry in section.entries for label, _ in entry.lines)
    digits = len(str(len(section.entries)))
    for number, entry in enumerate(section.entries, 1):
        severity = [Span(entry.severity, _SEVERITY[Severity(entry.severity)])] if entry.severity else []
        head = [Span(f"{number:>{digits}}.", "dim", whole=True), *severity, Span(entry.head)]
        yield Line(head, indent=2, hang=digits + 2)
        for name, text in entry.lines:
            yield Line([Span(name, "dim", pad=label), *_prose(text)], indent=digits + 4, hang=label + 1)
    yield from (Line([Span("-"), *_prose(notice)], indent=2) for notice in section.notices)


def _explanations(report: Report) -> Iterator[Line]:
    for kind, why in ordering.explanations(report).items():
        yield Line([Span(f"{kind}:"), *_prose(why)], indent=2)
        if kind in kinds():
            yield from example_lines(kinds()[kind], indent=4)
