"""JSON objects in which one member names another: ``{"field": "dob", "value": "1988-04-17"}``."""

from collections.abc import Iterator

from leakward.detection.structure import unescape
from leakward.detection.tables.cells import Cell, Escapes, Record, under
from leakward.payloads.patterns import lazy

_STRING = r""""[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'"""
_KEY = r"""["'](\w{1,40}+)["']\s*+:\s*+"""
# Only an object with none inside it, which keeps the time linear.
_FLAT_OBJECT = lazy(rf"""\{{(?=\s*+["'])(?:[^{{}}"'\\]++|{_STRING}){{1,200}}+\}}""")
_MEMBER = lazy(rf"{_KEY}(?:(\[[^\[\]]*+\])|({_STRING}|-?\d[\d.]*+))|{_STRING}")
_SCALAR = lazy(rf"{_STRING}|-?\d[\d.]*+")
_ESCAPES = Escapes(lazy(r"""\\(?:u[0-9a-fA-F]{4}|[\\"'/nrt])"""), lambda escape: unescape(escape)[0])

WORDS = tuple(f"{word}{quote}" for word in ("value", "values", "val", "answer") for quote in "\"'")
"""How the key of such a value ends."""


def records(text: str, starts: list[tuple[int, str]]) -> Iterator[Record]:
    """``starts`` are the places of the ``WORDS``, in order."""
    searched = 0
    for start, _ in starts:
        opening = text.rfind("{", searched, start)
        searched = max(searched, start)
        if opening >= 0 and (found := _FLAT_OBJECT.match(text, opening)):
            searched = max(searched, found.end())
            yield list(_members(text, *found.span()))


def _members(text: str, start: int, end: int) -> Iterator[Cell]:
    for member in _MEMBER.finditer(text, start, end):
        if member[1]:
            for scalar in _SCALAR.finditer(text, *member.span(2 if member[2] else 3)):
                quoted = scalar[0][0] in "\"'"
                content = scalar[0][1:-1] if quoted else scalar[0]
                yield Cell(under((), member[1]), content, scalar.start() + quoted, _ESCAPES, inline=True)
