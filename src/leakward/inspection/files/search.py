"""Searches a file of any size in bounded memory. Pieces overlap, and each gets the header of its table."""

import csv
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from leakward.detection import Detector, mask
from leakward.inspection.files.decoding import decode
from leakward.inspection.files.listing import STANDARD_INPUT, unreadable
from leakward.model.finding import BlindSpot
from leakward.model.occurrence import Occurrence

PIECE = 1 << 22  # characters
MARGIN = 1 << 16
_FIRST_LINES = 20
_LONGEST_ROW = 1 << 13


class _Header(NamedTuple):
    line: str
    delimiter: str


def search_file(
    path: str, detector: Detector, *, encoding: str | None = None, values: bool = False
) -> Iterator[Occurrence | BlindSpot]:
    name = "<stdin>" if path == STANDARD_INPUT else path
    try:
        opened = nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        yield unreadable(name, error.strerror)
        return
    with opened as stream:
        yield from _Search(name, detector, values).run(decode(stream, name, encoding))


class _Search:
    def __init__(self, name: str, detector: Detector, values: bool) -> None:
        self._name, self._detector, self._values = name, detector, values
        self._header: _Header | None = None
        self._lead = ""  # the header, once the text no longer starts with it
        # Offsets in the text at hand: up to where it is reported, and up to where its lines are counted.
        self._done = self._counted = self._line_start = 0
        self._line = 1

    def run(self, parts: Iterable[str | BlindSpot]) -> Iterator[Occurrence | BlindSpot]:
        held: list[str] = []
        size = 0
        for part in parts:
            if isinstance(part, BlindSpot):
                yield part
                continue
            held.append(part)
            size += len(part)
            if size >= PIECE + MARGIN:
                text = "".join(held)
                yield from self._search(text, len(text) - MARGIN)
                held = [self._rest(text, len(text) - MARGIN)]
                size = len(held[0])
        yield from self._search("".join(held), size)

    def _search(self, text: str, limit: int) -> Iterator[Occurrence]:
        """The values that start before ``limit``."""
        if self._line == 1 and not self._done:
            self._header = _header(text)
        for found in self._detector.find_all([(self._lead + text, ())])[0]:
            start, end = found.start - len(self._lead), found.end - len(self._lead)
            if end <= self._done or start >= limit:
                continue
            # The rest of a value that was longer than the margin counts as one more.
            start, self._done = max(start, self._done), end
            self._count_lines(text, start)
            value = text[start:end]
            if self._detector.allows_fields and self._detector.allows(found, value, self._column(text, start)):
                continue
            place = self._name, self._line, start - self._line_start + 1
            shown = mask(value, found.category), value if self._values else None
            yield Occurrence(*place, found.category, found.variant, found.confidence, *shown)

    def _rest(self, text: str, limit: int) -> str:
        """What is not yet searched, after enough of what is for labels to be seen."""
        start = _record_start(text, limit, quoted=self._header is not None)
        self._count_lines(text, limit)
        self._done = max(self._done, limit) - start
        self._counted -= start
        self._line_start -= start
        self._lead = f"{self._header.line}\n" if self._header else ""
        return text[start:]

    def _count_lines(self, text: str, position: int) -> None:
        if breaks := text.count("\n", self._counted, position):
            self._line += breaks
            self._line_start = text.rfind("\n", self._counted, position) + 1
        self._counted = position

    def _column(self, text: str, position: int) -> tuple[str, ...]:
        """The label of the column that ``position`` is in, if its line is a whole row of the file's table."""
        if self._header is None or self._line_start < max(position - _LONGEST_ROW, 0):
            return ()
        row = text[self._line_start : position + _LONGEST_ROW].partition("\n")[0]
        labels, cells, before = (
            next(csv.reader([line], delimiter=self._header.delimiter))
            for line in (self._header.line, row, row[: position - self._line_start + 1])
        )
        return (labels[len(before) - 1],) if len(cells) == len(labels) >= len(before) else ()


def _header(text: str) -> _Header | None:
    """The first line with as many delimiters as most of the first lines have. A title may stand above it."""
    lines = text[:MARGIN].split("\n", _FIRST_LINES)[:_FIRST_LINES]
    if text[:MARGIN].lstrip().startswith(("{", "[", "<")):
        return None
    shapes = [
        (line, (delimiter, width))
        for line in lines
        for delimiter in ",;\t|"
        if delimiter in line and (width := len(next(csv.reader([line], delimiter=delimiter)))) > 1
    ]
    votes = Counter(shape for line, shape in shapes)
    best = max(votes, key=lambda shape: (votes[shape], shape[1]), default=None)
    for line, (delimiter, width) in shapes:
        # A spreadsheet pads a title to the table's width with empty cells.
        if (delimiter, width) == best and sum(bool(cell.strip(' "')) for cell in line.split(delimiter)) > 1:
            return _Header(line, delimiter)
    return None


def _record_start(text: str, limit: int, *, quoted: bool) -> int:
    """The start of a line well before ``limit``, and in a table one that is not within a cell's quotes."""
    start = limit - MARGIN
    position = first = text.find("\n", start, limit - MARGIN // 2) + 1
    if not first:
        return start
    quotes = text.count('"', 0, first) if quoted else 0
    while quotes % 2:
        following = text.find("\n", position, limit) + 1
        if not following:
            return first
        quotes += text.count('"', position, following)
        position = following
    return position
