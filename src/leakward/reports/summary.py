"""A report in plain words, for a reader who is not an engineer."""

from collections.abc import Iterable

from leakward.model.flow import Flow
from leakward.model.report import Report
from leakward.model.terms import Stage, Status
from leakward.reports import ordering, wording
from leakward.reports.wording import count

_NAMED = 3
_LEADS = {
    Status.DENIED: "Forbidden by the policy",
    Status.UNSANITIZED: "Sent without the redaction that the policy requires",
    Status.NEW: "Not yet reviewed",
}


def overview(report: Report) -> str:
    if not report.flows:
        return _without_flows(report)
    kinds, vendors = {flow.data for flow in report.flows}, {flow.vendor for flow in report.flows}
    verb = "goes" if len(kinds) == 1 else "go"
    sentences = [f"{count(len(kinds), 'kind')} of personal data {verb} to {count(len(vendors), 'recipient')}."]
    abroad = [flow for flow in report.flows if wording.side(report, flow) == "abroad"]
    unknown = {flow.vendor for flow in report.flows if wording.side(report, flow) == "unknown"}
    if report.home_country:
        home = f"the home country ({wording.country_name(report.home_country)})"
        if number := len({flow.vendor for flow in abroad}):
            places = _some(sorted({wording.country_label(flow) for flow in abroad}), named=6)
            sentences.append(f"Of these, {number} {'is' if number == 1 else 'are'} outside {home}: {places}.")
        elif not unknown:
            sentences.append(f"None is outside {home}.")
    if unknown:
        sentences.append(f"The country of {count(len(unknown), 'recipient')} is unknown.")
    return " ".join(sentences)


def concerns(report: Report) -> list[tuple[Status, str, str]]:
    """Each status that needs action, with what it means and the first few flows that have it."""
    by_status = ordering.grouped(report.flows, lambda flow: flow.status)
    return [(status, lead, _journeys(by_status[status])) for status, lead in _LEADS.items() if status in by_status]


def _without_flows(report: Report) -> str:
    if not set(report.stages) - {Stage.CODE}:
        checked = "what could be checked" if report.blind_spots else "the code that was scanned"
        return f"No flow of personal data was found in {checked}." if report.stats.get("files") else ""
    if report.stats.get("requests") == 0:
        return "No request was recorded, so this report says nothing about where personal data goes."
    if report.blind_spots:
        return "No personal data was found in what could be checked."
    return "No personal data was found in the recorded requests."


def _journeys(flows: Iterable[Flow]) -> str:
    journeys = [
        f"{_some(wording.data_name(flow.data) for flow in group)} to {vendor}"
        for vendor, group in ordering.grouped(flows, wording.vendor_name).items()
    ]
    more = [f"and data to {count(len(journeys) - _NAMED, 'other recipient')}"] if len(journeys) > _NAMED else []
    return "; ".join([*journeys[:_NAMED], *more])


def _some(words: Iterable[str], named: int = _NAMED) -> str:
    distinct = list(dict.fromkeys(words))
    more = [f"{len(distinct) - named} more"] if len(distinct) > named else []
    return wording.series([*distinct[:named], *more])
