"""The order and the groups in which every format shows things: what needs attention comes first."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from leakward.model.finding import BlindSpot, Finding
from leakward.model.flow import Contact, Flow
from leakward.model.report import Report
from leakward.model.terms import Status

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)
_FIELDS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Destination:
    """The flows to one vendor in one country, worst first."""

    flows: tuple[Flow, ...]

    @property
    def worst(self) -> Flow:
        return self.flows[0]

    @property
    def statuses(self) -> dict[str, Status]:
        """The worst status of each category."""
        return {data: flows[0].status for data, flows in grouped(self.flows, lambda flow: flow.data).items()}

    @property
    def hosts(self) -> list[str]:
        return sorted({host for flow in self.flows for host in flow.hosts})

    @property
    def regions(self) -> list[str]:
        return sorted({region for flow in self.flows if flow.region for region in flow.region.split(", ")})

    @property
    def purposes(self) -> list[str]:
        return sorted({flow.purpose for flow in self.flows if flow.purpose})


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    """Groups in the order of their first members."""
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def destinations(report: Report) -> list[Destination]:
    """The logs come last."""
    flows = sorted(
        _rows(report.flows), key=lambda f: (f.is_logged, -f.status.rank, f.vendor, f.country or "", f.data, f.field)
    )
    return [Destination(tuple(group)) for group in grouped(flows, lambda f: (f.vendor, f.country)).values()]


def _rows(flows: Sequence[Flow]) -> Iterator[Flow]:
    """Flows in source code that one function sends, and that are judged alike, are shown as one."""
    yield from (flow for flow in flows if not flow.sink)
    in_code = (flow for flow in flows if flow.sink)
    for group in grouped(
        in_code, lambda f: (f.vendor, f.country, f.data, f.sink, f.status, f.rule, f.reason, f.sanitizers)
    ).values():
        fields = sorted({flow.field for flow in group} - {""})
        more = f" and {len(fields) - _FIELDS_NAMED} more" if len(fields) > _FIELDS_NAMED else ""
        yield replace(
            min(group, key=lambda flow: len(flow.trace)),
            field=", ".join(fields[:_FIELDS_NAMED]) + more,
            locations=tuple(sorted({place for flow in group for place in flow.locations}, key=lambda p: p.order)),
        )


def by_fingerprint(report: Report) -> dict[str, Flow]:
    return {flow.fingerprint: flow for flow in report.flows}


def findings(report: Report) -> list[Finding]:
    """Worst first, and those that share a fix side by side. Otherwise in the report's order."""
    groups = grouped(report.findings, lambda f: (f.severity, f.kind, f.fix))
    return [finding for key in sorted(groups, key=lambda key: (-key[0].rank, key[1])) for finding in groups[key]]


def logged(report: Report) -> list[Finding]:
    """The findings that are only about logs and do not fail the check."""
    flows = {flow.fingerprint for flow in report.flows if flow.is_logged}
    return [f for f in findings(report) if f.flows and flows.issuperset(f.flows) and not report.gate.stops(f)]


def blind_spots(report: Report) -> list[BlindSpot]:
    return sorted(report.blind_spots, key=lambda spot: (spot.accepted, spot.kind, spot.fix, spot.where))


def other_contacts(report: Report) -> list[Contact]:
    """The recipients in whose requests no personal data was found."""
    reached = {(flow.vendor, flow.country) for flow in report.flows}
    others = (contact for contact in report.contacts if (contact.vendor, contact.country) not in reached)
    return sorted(others, key=lambda contact: (contact.vendor, contact.country or ""))


def fixes(items: Sequence[Finding | BlindSpot]) -> dict[str, list[int]]:
    """Each fix that is still to be made, with the numbers of the items that it is for, counted from 1."""
    numbers: dict[str, list[int]] = {}
    for number, item in enumerate(items, 1):
        if item.fix and not (isinstance(item, BlindSpot) and item.accepted):
            numbers.setdefault(item.fix, []).append(number)
    return numbers


def explanations(report: Report) -> dict[str, str]:
    """What each kind of finding in the report means."""
    return {finding.kind: finding.why for finding in findings(report) if finding.why}


def needs_action(status: Status) -> bool:
    return status.rank >= Status.NEW.rank
