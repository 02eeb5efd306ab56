"""Where a finding or a flow came from: the line that sent it, and the test that was running."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leakward.model.finding import Finding
from leakward.model.flow import Flow, Location
from leakward.reports import wording

LOCATIONS_KEPT = 20
"""A run keeps no more than this for a flow, so a list that long may have been cut."""


class Piece(NamedTuple):
    text: str
    is_name: bool = False
    """A file or a test, which is set as code and kept whole."""


Origin = tuple[Piece, ...]
"""Pieces with a space between them. Empty if nothing is known."""

_BACKGROUND = Piece("(sent in the background, so no test is named)")
_MOCKED = Piece("(mocked)")


def of_finding(finding: Finding, flows: Mapping[str, Flow]) -> Origin:
    own = (finding.file, finding.line, finding.test)
    uncertain = [place.uncertain for place in locations(finding, flows) if (place.file, place.line, place.test) == own]
    behind = _behind(finding, flows)
    return (
        *_place(wording.position(finding), finding.test),
        *_other_calls(finding, flows),
        *([_BACKGROUND] if any(uncertain) and not finding.test else []),
        *([_MOCKED] if behind and all(flow.mocked for flow in behind) else []),
    )


def _other_calls(finding: Finding, flows: Mapping[str, Flow]) -> Origin:
    """In source code each has to be changed, so each is named."""
    others = locations(finding, flows)[1:] if finding.trace else []
    lines = [f"line {at.line}" if at.cell is None else f"cell {at.cell} line {at.line}" for at in others]
    return (Piece(f"(also {', '.join(lines)})"),) if lines else ()


def of_flow(flow: Flow) -> Origin:
    pieces = list(of_location(flow.locations[0])) if flow.locations else []
    if len(flow.locations) > 1:
        at_least = "at least " if len(flow.locations) >= LOCATIONS_KEPT else ""
        pieces.append(Piece(f"and {at_least}{wording.count(len(flow.locations) - 1, 'more place')}"))
    return (*pieces, _MOCKED) if flow.mocked else tuple(pieces)


def of_location(location: Location) -> Origin:
    position = f"{location.file}:{location.line}" if location.file and location.line else location.file
    if location.cell is not None:
        position = f"{location.file}, cell {location.cell}, line {location.line}"
    return (*_place(position, location.test), *([_BACKGROUND] if location.uncertain and not location.test else []))


def shared(flows: Sequence[Flow]) -> Origin:
    """The origin of several flows that all have the same one, which need be said only once."""
    origins = set(map(of_flow, flows))
    return origins.pop() if len(origins) == 1 and len(flows) > 1 else ()


def locations(finding: Finding, flows: Mapping[str, Flow]) -> list[Location]:
    """Those of the flows behind a finding, best first. ``flows`` is by fingerprint."""
    return sorted(
        {place for flow in _behind(finding, flows) for place in flow.locations}, key=lambda place: place.order
    )


def _behind(finding: Finding, flows: Mapping[str, Flow]) -> list[Flow]:
    return [flows[fingerprint] for fingerprint in finding.flows if fingerprint in flows]


def _place(position: str | None, test: str | None) -> Origin:
    at = (Piece("at"), Piece(position, is_name=True)) if position else ()
    return (*at, Piece("in test"), Piece(test, is_name=True)) if test else at
