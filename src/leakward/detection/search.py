"""Runs a multi-pattern search over a text of any length in bounded memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

Hit = tuple[int, int, int]
"""The index of a pattern, and where it starts and ends."""

WINDOW = 1 << 18
_OVERLAP = 64  # longer than any label, shape or prefix
_WORTH_A_TABLE = 1 << 17  # bytes


class Automaton:
    """Quick to build, and rebuilt to run three times as fast once it has seen enough text to repay that."""

    def __init__(self, patterns: Sequence[bytes], overlapping: bool) -> None:
        self.patterns, self._overlapping = patterns, overlapping
        self._left = _WORTH_A_TABLE
        self._automaton = self._build(Implementation.NoncontiguousNFA)

    def _build(self, implementation: Implementation) -> BytesAhoCorasick:
        kind = MatchKind.Standard if self._overlapping else MatchKind.LeftmostLongest
        return BytesAhoCorasick(self.patterns, kind, implementation)

    def find(self, data: bytes) -> list[Hit]:
        if self._left > 0:
            self._left -= len(data)
            if self._left <= 0:
                self._automaton = self._build(Implementation.DFA)
        return self._automaton.find_matches_as_indexes(data, self._overlapping)


def hits(search: Callable[[str], list[Hit]], text: str) -> Iterable[Hit]:
    return search(text) if len(text) <= WINDOW else _in_windows(search, text)


def _in_windows(search: Callable[[str], list[Hit]], text: str) -> Iterator[Hit]:
    """Windows overlap on both sides, so that a hit sees the same neighbours as in the whole text."""
    for first in range(0, len(text), WINDOW):
        base = max(first - _OVERLAP, 0)
        for index, start, end in search(text[base : first + WINDOW + _OVERLAP]):
            if first <= base + start < first + WINDOW:
                yield index, base + start, base + end
