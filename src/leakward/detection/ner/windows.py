"""Cuts a long text into windows that overlap, so that each word is read with context on both sides."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from leakward.detection.ner.backend import Guess


class Window(NamedTuple):
    start: int
    end: int
    own_start: int
    own_end: int
    """The middle, which no other window sees better."""
    tokens: int

    def placed(self, guesses: Iterable[Guess]) -> Iterator[Guess]:
        """The guesses that touch the middle, with offsets in the whole text."""
        for guess in guesses:
            start, end = self.start + guess.start, self.start + guess.end
            if start < self.own_end and end > self.own_start:
                yield guess._replace(start=start, end=end)


def windows(token_starts: Sequence[int], length: int, size: int) -> Iterator[Window]:
    """Each holds at most ``size`` tokens, and their middles cover the text."""
    margin, count = size // 10, len(token_starts)

    def offset(token: int) -> int:
        return 0 if token == 0 else length if token >= count else token_starts[token]

    own = 0
    while own < count:
        first = max(own - margin, 0)
        last = min(first + size, count)
        own_end = last if last == count else last - margin
        yield Window(offset(first), offset(last), offset(own), offset(own_end), last - first)
        own = own_end
