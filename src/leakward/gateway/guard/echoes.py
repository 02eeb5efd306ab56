"""A value that a label gave away once is the same value where it has none, as in a reply that is sent back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from leakward.gateway.guard import spellings
from leakward.gateway.guard.literals import Literals, Traces
from leakward.gateway.guard.scalars import Scalar, Spot
from leakward.gateway.guard.scanning import Scan
from leakward.gateway.guard.shapes import Path
from leakward.gateway.tokens import Held
from leakward.payloads import KEY

_PROTOCOL_WORD = re.compile(r"[a-z_]+")
_IDENTIFIER = re.compile(r"[A-Za-z0-9_-]+")
_MEDIA = re.compile(r"(?:data:[^,]{0,200};base64,)?[A-Za-z0-9+/_-]{256,}+=*")
_SHORTEST_BARE_NUMBER = 8  # digits; a shorter one is as likely a count


class Part(NamedTuple):
    """A scanned stretch of a document."""

    offset: int
    end: int
    scan: Scan
    locate: Callable[[], Sequence[Scalar]]


class Echo(NamedTuple):
    text: str
    """A known value, or a known token."""
    path: Path
    spot: Spot | None
    """``None`` if it cannot be replaced."""


class Known:
    """The values of one call so far."""

    def __init__(self) -> None:
        self.held: dict[str, Held] = {}
        self._literals: Literals | None = None
        self._traces: Traces | None = None

    def add(self, text: str, held: Held) -> None:
        if text not in self.held and _is_telling(text):
            self.held[text], self._literals, self._traces = held, None, None

    def traces(self, text: str) -> list[tuple[int, int]]:
        if not self.held:
            return []
        self._traces = self._traces or Traces(self.held)
        return self._traces.find(text)

    def echoes(self, source: str, parts: list[Part], found: Iterable[Spot]) -> Iterator[Echo]:
        """Outside the spots where the detector ``found`` something."""
        taken, suspect = bytearray(len(source)), bytearray(len(source))
        for spot in found:
            taken[spot.start : spot.end] = b"\1" * (spot.end - spot.start)
        for start, end in self.traces(source):
            if taken.find(0, start, end) >= 0 or source[start:end] not in self.held:
                suspect[start:end] = b"\1" * (end - start)
        for part in parts:
            plain = self._plain(part) if suspect.find(1, part.offset, part.end) >= 0 else ()
            for echo in (*plain, *(self._encoded(part) if part.scan.decoded else ())):
                if echo.spot is None:
                    yield echo
                elif taken.find(0, (spot := echo.spot.moved(part.offset)).start, spot.end) >= 0:
                    taken[spot.start : spot.end] = b"\1" * (spot.end - spot.start)
                    yield echo._replace(spot=spot)

    def _find(self, text: str) -> Iterator[tuple[str, int, int]]:
        self._literals = self._literals or Literals(self.held)
        return self._literals.find(text)

    def _plain(self, part: Part) -> Iterator[Echo]:
        for scalar in part.locate():
            for text, start, end in self._find(scalar.text):
                if _may_echo(scalar, text):
                    yield Echo(text, scalar.path, scalar.spot(start, end))

    def _encoded(self, part: Part) -> Iterator[Echo]:
        """A lone word is too little to block a call for."""
        stuck = {hit.held.value for hit in part.scan.hits if not hit.spots}
        seen = {
            (path, self.held[value]): None
            for path, text in part.scan.decoded
            if self.traces(text)
            for value, _, _ in self._find(text)
            if value == self.held[value].value and not value.isalpha() and value not in stuck
        }
        if seen:
            spots: spellings.Spots = {}
            spellings.locate(list(seen), part.locate(), spots)
            for (path, held), places in spots.items():
                yield from [Echo(held.value, path, spot) for spot in places] or [Echo(held.value, path, None)]


def _is_telling(value: str) -> bool:
    """Whether it is unlikely to turn up by chance, unlike a CVV or an age."""
    return len(value) >= 5 or (len(value) >= 3 and value.istitle() and value.isalpha())


def _may_echo(scalar: Scalar, value: str) -> bool:
    """A password of "assistant" must not take the role out of every message, nor one of "postgres" rename a tool."""
    if scalar.bare:
        return value == scalar.text and len(value) >= _SHORTEST_BARE_NUMBER
    if _MEDIA.fullmatch(scalar.text):  # any short word turns up in enough base64
        return False
    if value.isalpha() and value != scalar.text and _IDENTIFIER.fullmatch(scalar.text):
        return False
    is_word = _PROTOCOL_WORD.fullmatch(value) is not None
    return not (is_word and (scalar.path[-1:] == (KEY,) or _PROTOCOL_WORD.fullmatch(scalar.text)))
