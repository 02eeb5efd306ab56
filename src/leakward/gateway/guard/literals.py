"""Searches a text for values that are already known."""

import re
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from leakward.payloads.charsets import well_formed

_ESCAPE_BEFORE = re.compile(r"(?:\\[nrt]|%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4})\Z")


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


def _joins(text: str, position: int) -> bool:
    """Chinese and Japanese have no spaces, so their letters join nothing."""
    pair = text[max(position - 1, 0) : position + 1]
    return len(pair) == 2 and pair.isalnum() and max(pair) < "\u2e80"
