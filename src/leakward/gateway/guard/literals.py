"""Searches a text for values that are already known."""

import re
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from leakward.payloads.charsets import well_formed

_ESCAPE_BEFORE = re.compile(r"(?:\\[nrt]|%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4})\Z")
_NEVER_ESCAPED = re.compile(r"[ !#-.0-\[\]-~]+")
_NEEDLESS_ESCAPE = re.compile(r"\\u00[2-7]")
_FEW = 12  # values that are sooner searched for one by one than made into an automaton


class Literals:
    def __init__(self, values: Iterable[str]) -> None:
        self._values = sorted(set(values))
        self._automaton = AhoCorasick(self._values, MatchKind.LeftmostLongest, False, Implementation.NoncontiguousNFA)

    def find(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each value that stands in the text, and not within a longer word or number."""
        for index, start, end in self._automaton.find_matches_as_indexes(text if text.isascii() else well_formed(text)):
            if _joins(text, end):
                continue
            if not _joins(text, start) or _ESCAPE_BEFORE.search(text, max(start - 6, 0), start):
                yield self._values[index], start, end


class Traces:
    """Where values may stand in a text whose JSON has not been read. Most texts have no such place."""

    def __init__(self, values: Iterable[str]) -> None:
        # No writer of JSON needs to escape these characters, so a value's longest run of them stands as it is.
        self._needles = {max(_NEVER_ESCAPED.findall(value), key=len, default="") for value in values}
        self._blind = "" in self._needles
        is_many = len(self._needles) > _FEW and not self._blind
        self._automaton = AhoCorasick(list(self._needles), MatchKind.LeftmostLongest, False) if is_many else None

    def find(self, text: str) -> list[tuple[int, int]]:
        if self._blind or ("\\u00" in text and _NEEDLESS_ESCAPE.search(text)):
            return [(0, len(text))]
        if self._automaton:
            found = self._automaton.find_matches_as_indexes(text if text.isascii() else well_formed(text))
            return [(start, end) for _, start, end in found]
        places = []
        for needle in self._needles:
            end = 0
            while (start := text.find(needle, end)) >= 0:
                places.append((start, end := start + len(needle)))
        return places


def _joins(text: str, position: int) -> bool:
    """Chinese and Japanese have no spaces, so their letters join nothing."""
    pair = text[max(position - 1, 0) : position + 1]
    return len(pair) == 2 and pair.isalnum() and max(pair) < "\u2e80"
