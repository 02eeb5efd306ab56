"""Tables made of spaces alone: flush right as pandas prints them, or flush left as kubectl and ``column -t`` do."""

import re
from collections.abc import Iterator
from itertools import pairwise

from leakward.detection.keys import KeyReader
from leakward.detection.tables.cells import Cell, Record, is_telling, under
from leakward.payloads.patterns import lazy

_WORD = r"(?:[^\W\d][\w./%\#-]{0,60}+|\(\w{1,12}\)|\.\.\.|\#)"
# The next line must hold data: a digit or an @. A lone column needs an index.
_HEADER = lazy(
    r"\n(?=.++\n.)(?=[ ]*+(?:[\w./%\#()-]++[ ]){1,6}+[ ]|[ ].*+\n(?![ ][ ]))"  # a quick way past most prose and code
    rf"([ ]*+{_WORD}(?:(?:[ ]++{_WORD}){{1,100}}+[ ]*+|(?=\r?\n\d)))\r?"
    r"(?=\n(?:\w++[ ]*+\r?\n)?[^\n\d@]{0,2000}+[\d@])"
)
_LINE = lazy(r"([^\r\n]*+)\r?\n?")
_GAP = lazy(r"(?<=\S)[ ]++(?=\S)")
_BLANKS = lazy(r"0++")
_INDEX = lazy(r"\d++[ ]++")
_INDEX_NAME = lazy(r"\w++[ ]++\r?\n")
_INK = bytes(ord("0" if byte == ord(" ") else "1") for byte in range(256))
_WIDEST = 2000


def records(text: str, keys: KeyReader) -> Iterator[Record]:
    lines = "\n" + text
    position = 0
    while found := _HEADER.search(lines, position):
        header, position = found[1], found.end()
        if len(header) > _WIDEST:
            continue
        if header.startswith(" ") and (index_name := _INDEX_NAME.match(text, position)):
            position = index_name.end()
        gaps = [gap.span() for gap in _GAP.finditer(header)]
        rows, ink = _rows(text, position, header, [(start, end) for start, end in gaps if end - start > 1])
        if not rows:
            continue
        flush_right = _is_flush_right(header, rows[0][1])
        edges = [0, *_edges(gaps, ink, flush_right)]
        paths = [under((), header[start:end].strip()) for start, end in pairwise([*edges, len(header)])]
        indexed = flush_right and header.startswith("  ") and _INDEX.match(rows[0][1]) is not None
        # Two columns are as likely a list of terms, each with its value or meaning.
        if len(paths) > 2 or indexed or (len(paths) == 2 and all(is_telling(path, keys) for path in paths)):
            yield from (_record(row, paths, edges, indexed) for row in rows)
        position = rows[-1].end() - 1


def _rows(text: str, position: int, header: str, gutters: list[tuple[int, int]]) -> tuple[list[re.Match[str]], str]:
    """The lines that leave each gutter open, and a 1 for each place where any of them has ink."""
    rows: list[re.Match[str]] = []
    masks = [(1 << end) - (1 << start) for start, end in gutters]
    ink, flush_right = 0, False
    while (line := _LINE.match(text, position)) and line[1].strip() and len(line[1]) <= _WIDEST:
        flush_right = flush_right if rows else _is_flush_right(header, line[1])
        more = ink | int(line[1].encode("ascii", "replace").translate(_INK)[::-1], 2)
        if any(more & mask == mask for mask in masks):
            break
        if not (len(line[1]) == len(header) if flush_right else masks and len(line[1]) > gutters[0][1]):
            break
        rows.append(line)
        ink, position = more, line.end()
    return rows, f"{ink:b}"[::-1].ljust(len(header), "0")


def _is_flush_right(header: str, row: str) -> bool:
    return len(row) == len(header) and "  " in f" {header}" and not (header.endswith(" ") or row.endswith(" "))


def _edges(gaps: list[tuple[int, int]], ink: str, flush_right: bool) -> Iterator[int]:
    """A single space parts two labels, and not two words of one, only where a value ends above it in every row."""
    for start, end in gaps:
        if end - start > 1:
            yield max(_BLANKS.finditer(ink, start, end), key=lambda blank: len(blank[0])).start()
        elif flush_right and ink[start - 1 : end] == "10":
            yield start


def _record(row: re.Match[str], paths: list[tuple[str, ...]], edges: list[int], indexed: bool) -> Record:
    line = row[1]
    index = _INDEX.match(line) if indexed else None
    spans = pairwise([index.end() if index else 0, *edges[1:], len(line)])
    return [Cell(path, line[start:end], row.start() + start) for path, (start, end) in zip(paths, spans, strict=True)]
