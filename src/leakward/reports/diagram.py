"""Lays out data, vendors and countries in three columns. The template draws them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from leakward.model.flow import Flow
from leakward.model.report import Report
from leakward.model.terms import Status
from leakward.reports import labels, layering, ordering, wording
from leakward.reports.ordering import Destination

MOST_DESTINATIONS = 60
_TOP, _GAP, _GROUP_GAP = 26, 6, 16
_NOTE_SCALE = 0.87  # as in report.css


@dataclass(frozen=True, slots=True)
class Size:
    """Scaled down for a phone, the wide diagram could not be read, so there is one for each."""

    name: str
    columns: tuple[tuple[int, int], ...]
    """The left edge and the width of each."""
    font: int
    padding: int
    lines: int
    """How many a name may take, and one more where no note follows it."""

    @property
    def tall(self) -> int:
        return self.short + 6

    @property
    def short(self) -> int:
        return (self.lines + 1) * (self.font + 3) + 6


WIDE = Size("wide", ((1, 214), (480, 270), (790, 169)), font=14, padding=12, lines=1)
NARROW = Size("narrow", ((1, 92), (153, 118), (281, 61)), font=11, padding=6, lines=2)


@dataclass(frozen=True, slots=True)
class Node:
    key: str
    """``d`` for data, ``v`` for a vendor or ``c`` for a country, and a number."""
    look: str
    x: int
    y: float
    width: int
    height: float
    name: list[str]
    note: str
    title: str
    related: Sequence[str]
    """The keys of the nodes that it stays lit with."""


@dataclass(frozen=True, slots=True)
class Link:
    path: str
    status: Status
    title: str
    related: Sequence[str]


@dataclass(frozen=True, slots=True)
class Diagram:
    size: Size
    width: int
    height: float
    nodes: list[Node]
    links: list[Link]


def look(status: Status) -> str:
    return status.value if ordering.needs_action(status) else "settled"


def lay_out(report: Report, size: Size) -> Diagram:
    """Takes a report that has flows."""
    shown = ordering.destinations(report)[:MOST_DESTINATIONS]
    edges = [(data, number) for number, destination in enumerate(shown) for data in destination.statuses]
    places = {number: wording.country_label(destination.worst) for number, destination in enumerate(shown)}
    left, right = layering.arrange(edges, places)
    groups = list(ordering.grouped(right, places.__getitem__).values())
    group_of = {number: index for index, group in enumerate(groups) for number in group}
    routes = {(data, number): (f"d{left.index(data)}", f"v{number}", f"c{group_of[number]}") for data, number in edges}

    spans = [len(group) * (size.tall + _GAP) - _GAP for group in groups]
    height = max(sum(spans) + (len(groups) - 1) * _GROUP_GAP, len(left) * (size.short + _GAP) - _GAP)
    nodes: dict[str, Node] = {}

    def add(key: str, kind: str, y: float, span: float, name: str, note: str, title: str) -> None:
        x, width = size.columns["dvc".index(key[0])]
        room = (width - 2 * size.padding) / size.font
        lines, note = labels.fit(name, room, size.lines + (not note)), labels.fit(note, room / _NOTE_SCALE, 1)[0]
        related = sorted({other for route in routes.values() if key in route for other in route})
        nodes[key] = Node(key, kind, x, round(y, 1), width, span, lines, note, title, related)

    for index, y in enumerate(_spread([size.short] * len(left), height)):
        name = wording.data_label(left[index])
        add(f"d{index}", "data", y, size.short, name, "", name)
    for index, (group, top) in enumerate(zip(groups, _spread(spans, height), strict=True)):
        for row, number in enumerate(group):
            name, tally = wording.vendor_label(shown[number].worst), _tally(shown[number])
            y = top + row * (size.tall + _GAP)
            add(f"v{number}", look(shown[number].worst.status), y, size.tall, name, tally, f"{name}: {tally}")
        flow = shown[group[0]].worst
        name, note = _country_text(report, flow, size)
        add(f"c{index}", f"country {wording.side(report, flow)}", top, spans[index], name, note, places[group[0]])

    links = [_curve(nodes, route, shown[number], data) for (data, number), route in routes.items()]
    links += [_onward(nodes[f"v{number}"], nodes[f"c{group_of[number]}"], shown[number]) for number in right]
    links.sort(key=lambda link: link.status.rank)  # the worst are drawn on top
    return Diagram(size, sum(size.columns[2]) + 1, _TOP + height + 2, list(nodes.values()), links)


def _curve(nodes: Mapping[str, Node], route: Sequence[str], destination: Destination, data: str) -> Link:
    start, end = nodes[route[0]], nodes[route[1]]
    x1, y1, y2 = start.x + start.width, _port(nodes, start, end), _port(nodes, end, start)
    middle, status = (x1 + end.x) / 2, destination.statuses[data]
    title = f"{start.title} to {wording.vendor_name(destination.worst)}: {status}"
    return Link(f"M{x1} {y1}C{middle} {y1} {middle} {y2} {end.x} {y2}", status, title, route)


def _onward(vendor: Node, country: Node, destination: Destination) -> Link:
    path = f"M{vendor.x + vendor.width} {vendor.y + vendor.height / 2:.1f}H{country.x}"
    title = f"{wording.vendor_name(destination.worst)}: {country.title}"
    return Link(path, destination.worst.status, title, vendor.related)


def _spread(heights: Sequence[float], room: float) -> list[float]:
    """The tops of boxes that share a column evenly."""
    if len(heights) == 1:
        return [_TOP + (room - heights[0]) / 2]
    gap = (room - sum(heights)) / (len(heights) - 1)
    return [_TOP + sum(heights[:index]) + index * gap for index in range(len(heights))]


def _port(nodes: Mapping[str, Node], node: Node, other: Node) -> float:
    """Lines leave a node side by side, in the order of their other ends."""
    ends = sorted(nodes[key].y for key in node.related if nodes[key].x == other.x)
    step = min(7, (node.height - 8) / len(ends))
    return round(node.y + node.height / 2 + (ends.index(other.y) - (len(ends) - 1) / 2) * step, 1)


def _tally(destination: Destination) -> str:
    counts = Counter(destination.statuses.values())
    urgent = [status for status in counts if ordering.needs_action(status)]
    return ", ".join(f"{counts[status]} {status}" for status in urgent or counts)


def _country_text(report: Report, flow: Flow, size: Size) -> tuple[str, str]:
    if size is NARROW:
        if flow.is_logged:
            return "Logs", ""
        return flow.country or ("Local" if wording.is_local(flow) else "?"), wording.side(report, flow)
    return wording.country_label(flow), wording.side_label(report, flow)
