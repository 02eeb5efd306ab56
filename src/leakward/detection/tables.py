"""Finds tables in text that does not say it holds one, and reads each cell under its column's label.

The text is searched as plain text as well, so a wrong guess hides nothing.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from leakward.detection.keys import KeyReader, under_key
from leakward.detection.rules import Candidate, Clue
from leakward.payloads import BESIDE_CONTACT, NAME_KEYS, is_contact_key, is_persons

_LABEL = r"""[ ]{0,40}+"?[\w$\#%](?:[\w.'/()\[\]\#?%*&+:$€£₹-]{0,60}+[ ]?){1,8}+"?[ ]{0,40}+"""
# A data frame's index has no label. An indented line, or one that ends in a comma, is source code.
_HEADER = re.compile(
    rf"\n\ufeff?(?![ \t]{{2}}|\d)((?:{_LABEL}|\"\")?+([,;\t|]){_LABEL}(?:\2{_LABEL})*+\|?)\r?(?=\n)",
)
_ROW_END = re.compile(r"\r?\n|\r?\Z")
_RULER = re.compile(r"[-|: ]++\r?\n")
_DATA = re.compile(r"[\d@]")
_MISFITS = 3


class _Cell(NamedTuple):
    text: str
    start: int


def in_tables(text: str, keys: KeyReader) -> list[Candidate]:
    return list(_delimited(text, keys)) if "\n" in text else []


def _delimited(text: str, keys: KeyReader) -> Iterator[Candidate]:
    lines = "\n" + text  # a pattern that starts with a literal is searched for much faster
    position = 0
    while header := _HEADER.search(lines, position):
        position = header.end()
        delimiter = header[2]
        labels = [label.strip(' "') for label in header[1].split(delimiter)]
        columns = {index: clues for index, label in enumerate(labels) if (clues := keys.read((label,)).clues)}
        ruler = _RULER.match(text, position)
        start = ruler.end() if ruler else position
        first, _ = _row(text, start, delimiter)
        may_be_prose = not ruler and f"{delimiter} " in header[1]
        # A table with no telling label is still followed to its end, so that no row of it is taken for a header.
        if (may_be_prose and not columns) or not _is_first_row(first, labels, may_be_prose):
            continue
        contacts = [index for index, label in enumerate(labels) if is_contact_key(label)]
        name = next((index for index, label in enumerate(labels) if label in NAME_KEYS), None)
        for row, end in _rows(text, start, delimiter, len(labels)):
            position = end
            yield from _in_row(row, columns)
            if name is not None and is_persons(row[name].text, (row[index].text for index in contacts)):
                yield from _in_row(row, {name: keys.read((BESIDE_CONTACT,)).clues})


def _is_first_row(row: list[_Cell], labels: list[str], may_be_prose: bool) -> bool:
    """Lines of a log repeat their words, and wrapped prose has commas but seldom data."""
    if len(row) != len(labels) or any(label and cell.text == label for cell, label in zip(row, labels, strict=True)):
        return False
    return not may_be_prose or any(_DATA.search(cell.text) for cell in row)


def _in_row(row: list[_Cell], columns: dict[int, tuple[Clue, ...]]) -> Iterator[Candidate]:
    for index, clues in columns.items():
        yield from under_key(row[index].text, clues, row[index].start)


def _rows(text: str, position: int, delimiter: str, width: int) -> Iterator[tuple[list[_Cell], int]]:
    """Each row of the right width and where it ends, up to a blank line or several in a row that do not fit."""
    misfits = 0
    while misfits < _MISFITS and not _ROW_END.match(text, position):
        row, position = _row(text, position, delimiter)
        if len(row) == width:
            misfits = 0
            yield row, position
        else:
            misfits += 1


def _row(text: str, position: int, delimiter: str) -> tuple[list[_Cell], int]:
    cells = []
    for cell in _cell_pattern(delimiter).finditer(text, position):
        group = "bare" if cell["quoted"] is None else "quoted"
        cells.append(_Cell(cell[group], cell.start(group)))
        position = cell.end()
        if cell["more"] is None:
            break
    return cells, position


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    quoted = r'[ ]?"(?P<quoted>(?:[^"]++|"")*+)"'
    return re.compile(rf"(?:{quoted}|(?P<bare>[^{delimiter}\r\n]*+))(?:(?P<more>[{delimiter}])|\r?\n|\r|\Z)")
