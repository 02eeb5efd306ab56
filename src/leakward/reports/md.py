"""A report that fits a pull-request comment."""

from collections.abc import Sequence
from textwrap import indent

from leakward.catalog.learning import kinds
from leakward.model.finding import BlindSpot, Finding
from leakward.model.flow import Flow
from leakward.model.report import Report
from leakward.reports import advice, ordering, origins, traces, wording
from leakward.reports.kinds import example_markdown
from leakward.reports.markdown import cell, code, prose, table

COMMENT_LIMIT = 65_000
"""In bytes. GitHub refuses a comment of more than 65,536 characters."""
_LONGEST_SCOPE = 200


def render(report: Report, *, explain: bool) -> str:
    """Lists are worst first, so a report that is too long loses their ends, and says so."""
    rows = max(map(len, (report.flows, report.findings, report.blind_spots, report.contacts, report.notices)))
    rows = max([rows, *(len(section.entries) for section in advice.sections(report))])
    while len((page := _page(report, explain, rows)).encode()) > COMMENT_LIMIT and rows:
        rows = min(rows * 3 // 4, 1000)
    return page


def _explanation(kind: str, why: str) -> str:
    example = indent(example_markdown(kinds()[kind]), "  ") if kind in kinds() else ""
    return f"- {code(kind)}: {prose(why)}" + (f"\n\n{example}\n" if example else "")


def _page(report: Report, explain: bool, rows: int) -> str:
    whys = [_explanation(kind, why) for kind, why in ordering.explanations(report).items() if explain]
    contacts = [prose(wording.contact_name(contact)) for contact in ordering.other_contacts(report)]
    notices = [f"- {prose(notice)}" for notice in report.notices]
    logged = ordering.logged(report)
    apart = set(map(id, logged))
    sections = {
        "Findings": _findings(report, [f for f in ordering.findings(report) if id(f) not in apart], rows),
        "Findings in logs": _findings(report, logged, rows, ends_only=True),
        "What the findings mean": ["\n".join(whys[:rows]), _more(whys, rows)],
        "Blind spots (not checked)": _blind_spots(ordering.blind_spots(report), rows),
        "Flows of personal data": _inventory(report, rows),
        "Contacted, with no personal data found": [", ".join(contacts[:rows]), _more(contacts, rows)],
        "Notices": ["\n".join(notices[:rows]), _more(notices, rows)],
    }
    sections.update({section.title: _advice(section, rows) for section in advice.sections(report)})
    scope = wording.scope(report)
    scope = scope if len(scope) <= _LONGEST_SCOPE else f"{scope[:_LONGEST_SCOPE]}..."
    blocks = [
        f"## Leakward: {report.verdict}",
        f"{wording.reason(report)} Trust score {report.trust_score}/100.",
        ", ".join(filter(None, [code(scope), *map(prose, wording.run_facts(report))])),
    ]
    for title, section in sections.items():
        if any(section):
            blocks += [f"### {title}", *section]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _more(items: Sequence[object], rows: int) -> str:
    left = len(items) - rows
    return f"{left:,} more did not fit in a comment. The other formats list everything." if left > 0 else ""


def _fixes(items: Sequence[Finding | BlindSpot]) -> list[str]:
    return [f"**Fix for {wording.ranges(numbers)}:** {prose(fix)}" for fix, numbers in ordering.fixes(items).items()]


def _origin(origin: origins.Origin, *, in_table: bool = False) -> str:
    return " ".join(code(piece.text, in_table=in_table) if piece.is_name else piece.text for piece in origin)


def _findings(report: Report, findings: Sequence[Finding], rows: int, *, ends_only: bool = False) -> list[str]:
    flows = ordering.by_fingerprint(report)
    items = []
    for number, finding in enumerate(findings[:rows], 1):
        items.append(f"{number}. **{finding.severity}** {code(finding.kind)}: {prose(finding.detail)}")
        indent = " " * len(f"{number}. ")
        if origin := origins.of_finding(finding, flows):
            items.append(f"{indent}- {_origin(origin)}")
        for hop in traces.hops(finding.trace, ends_only=ends_only):
            items.append(f"{indent}- {hop.role and hop.role + ' '}{code(hop.place)} {code(hop.text)}")
    return ["\n".join(items), _more(findings, rows), *_fixes(findings[:rows])]


def _blind_spots(spots: Sequence[BlindSpot], rows: int) -> list[str]:
    items = []
    for number, spot in enumerate(spots[:rows], 1):
        accepted = " (accepted)" if spot.accepted else ""
        where = f" ({code(spot.where)})" if spot.where not in spot.detail else ""
        items.append(f"{number}. {code(spot.kind)}{accepted}: {prose(spot.detail)}{where}")
    return ["\n".join(items), _more(spots, rows), *_fixes(spots[:rows])]


def _advice(section: advice.Section, rows: int) -> list[str]:
    items = []
    for number, entry in enumerate(section.entries[:rows], 1):
        items.append(f"{number}. {entry.severity and f'**{entry.severity}** '}{prose(entry.head)}")
        items += [f"{' ' * len(f'{number}. ')}- {label}: {prose(text)}" for label, text in entry.lines]
    notices = "\n".join(f"- {prose(notice)}" for notice in section.notices[: max(rows, 10)])
    return [prose(section.intro), "\n".join(items), _more(section.entries, rows), notices]


def _status(flow: Flow) -> str:
    if traces.is_compliant(flow):
        return cell(". ".join([flow.status, *(line.removesuffix(".") for line in traces.grounds(flow))]))
    return f"**{flow.status}**" if ordering.needs_action(flow.status) else flow.status


def _inventory(report: Report, rows: int) -> list[str]:
    flows = [(flow, wording.place(report, group)) for group in ordering.destinations(report) for flow in group.flows]
    flows.sort(key=lambda pair: (pair[0].is_logged, -pair[0].status.rank))
    header = ["Status", "Data", "Vendor", "Country", "Field", "Sample"]
    located = any(map(origins.of_flow, report.flows))
    body = [
        [
            _status(flow),
            cell(wording.data_name(flow.data)),
            cell(wording.vendor_title(flow)),
            cell(place),
            code(flow.field, in_table=True),
            code(flow.sample, in_table=True),
            *([_origin(origins.of_flow(flow), in_table=True)] if located else []),
        ]
        for flow, place in flows[:rows]
    ]
    return [table([*header, "Sent"] if located else header, body), _more(flows, rows)]
