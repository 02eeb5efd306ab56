"""Tables whose cells are parted by commas, semicolons, tabs or bars: CSV, TSV and Markdown."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from leakward.detection.keys import KeyReader
from leakward.detection.tables.cells import Cell, Record, is_telling, under
from leakward.payloads.patterns import lazy

_LABEL = r"""[ ]{0,40}+"?[\w$\#%](?:[\w.'/()\[\]\#?%*&+:$€£₹-]{0,60}+[ ]?){1,8}+"?[ ]{0,40}+"""
# A data frame's index has no label. An indented line, or a spaced one that ends in a comma, is source code.
# Where a space follows the commas, as in prose, the next line has data or is a ruler.
_MAY_HEAD = r"(?![ \t]{2}|\d)(?=.++\n.)(?=[^,;\t|\n]*+(?:[\t|]|[,;](?:[^ ]|.*+\n(?:[-|: ]++\r?\n|[^\n0-9@]*+[0-9@]))))"
_HEADER = lazy(rf"\n\ufeff?{_MAY_HEAD}((?:{_LABEL}|\"\")?+([,;\t|]){_LABEL}(?:\2{_LABEL})*+(?:\||\2)?)\r?(?=\n)")
# Only at the very start, and only over values with a digit: a list of words may be a list of fields.
_ONLY_COLUMN = lazy(r'\ufeff?"?([^\W\d][\w ]{1,40}+)"?(?:\r?\n(?=[^\n\d]{0,40}+\d)[^\r\n,;\t|]{1,60}+(?![^\r\n])){2,}+')
_LINE = lazy(r'\n"?([^"\r\n]++)')
_ROW_END = lazy(r"\r?\n|\r?\Z")
_RULER = lazy(r"[-|: ]++\r?\n")
_DATA = lazy(r"[\d@]")
_MISFITS = 3
_LONG_LINE = 2000

Row = list[tuple[str, int]]
"""Each cell's text, and where it starts."""


def records(text: str, keys: KeyReader) -> Iterator[Record]:
    lines = "\n" + text  # a pattern that starts with a literal is searched for much faster
    position = 0
    if (only := _ONLY_COLUMN.match(text)) and is_telling(path := under((), only[1]), keys):
        for cell in _LINE.finditer(text, only.end(1), only.end()):
            yield [Cell(path, cell[1], cell.start(1))]
    while header := _HEADER.search(lines, position):
        position = header.end()
        delimiter = header[2]
        labels = [label.strip(' "') for label in header[1].split(delimiter)]
        ruler = _RULER.match(text, position)
        start = ruler.end() if ruler else position
        may_be_prose = not ruler and f"{delimiter} " in header[1]
        if may_be_prose and header[1].endswith(","):
            continue
        if not _is_first_row(row_at(text, start, delimiter)[0], labels, may_be_prose or header[1].endswith(",")):
            continue
        paths = [under((), label) for label in labels]
        telling = [index for index, path in enumerate(paths) if is_telling(path, keys)]
        if may_be_prose and not telling:
            continue
        if text.startswith("-[ RECORD", text.rfind("\n", 0, max(header.start() - 1, 0)) + 1):
            telling = []  # psql's expanded display has its labels down the side
        # A table with no telling label is still followed to its end, so that no row of it is taken for a header.
        for row, end in _rows(text, start, delimiter, len(labels)):
            position = end
            yield [Cell(paths[index], *row[index]) for index in telling]


def _is_first_row(row: Row, labels: Sequence[str], may_be_prose: bool) -> bool:
    """Lines of a log repeat their words, and wrapped prose has commas but seldom data."""
    cells = [cell for cell, _ in row]
    if len(row) != len(labels) or any(label and cell == label for cell, label in zip(cells, labels, strict=True)):
        return False
    return not may_be_prose or any(map(_DATA.search, cells))


def _rows(text: str, position: int, delimiter: str, width: int) -> Iterator[tuple[Row, int]]:
    """Each row of the right width and where it ends, up to a blank line or several in a row that do not fit."""
    misfits = 0
    while misfits < _MISFITS and not _ROW_END.match(text, position):
        row, position = row_at(text, position, delimiter)
        if len(row) == width:
            misfits = 0
            yield row, position
        else:
            misfits += 1


def row_at(text: str, position: int, delimiter: str) -> tuple[Row, int]:
    end = text.find("\n", position, position + _LONG_LINE)
    if end < 0 or '"' in (line := text[position:end].removesuffix("\r")) or "\r" in line:
        return _any_row_at(text, position, delimiter)
    cells = []
    for cell in line.split(delimiter):
        cells.append((cell, position))
        position += len(cell) + 1
    return cells, end + 1


def _any_row_at(text: str, position: int, delimiter: str) -> tuple[Row, int]:
    cells = []
    for cell in _cell_pattern(delimiter).finditer(text, position):
        group = "bare" if cell["quoted"] is None else "quoted"
        cells.append((cell[group], cell.start(group)))
        position = cell.end()
        if cell["more"] is None:
            break
    return cells, position


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    quoted = r'[ ]?"(?P<quoted>(?:[^"]++|"")*+)"'
    return re.compile(rf"(?:{quoted}|(?P<bare>[^{delimiter}\r\n]*+))(?:(?P<more>[{delimiter}])|\r?\n|\r|\Z)")
