"""Delimited text as people save it. A plain file is read where it is, and any other through a plain copy."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from leakward.datasets.tables.files import Part, is_named_truly, opened
from leakward.model.errors import InputError

LONGEST_ROW = 8 << 20
_HEAD = 1 << 20
_ROWS_LOOKED_AT = 200
_FREE_ROWS = 1 << 20
"""Blank rows and repeated headers that count toward no limit. A spreadsheet may export as many."""
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n')


def encoding_of(path: Path) -> str:
    with opened(path) as file:
        chunk = file.read(_HEAD)
        if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16"
        if chunk[:400].count(0) * 3 > len(chunk[:400]):
            return "utf-16-be" if chunk[0] == 0 else "utf-16-le"
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            while chunk:
                decoder.decode(chunk[:4] if chunk.isascii() else chunk)
                chunk = file.read(_HEAD)
        except UnicodeDecodeError:
            return "cp1252"
    return "utf-8-sig"


@contextmanager
def text_of(path: Path, encoding: str) -> Iterator[io.TextIOWrapper]:
    with opened(path) as file:
        yield io.TextIOWrapper(file, encoding, errors="backslashreplace", newline="")


def _width(row: Sequence[str]) -> int:
    """Without the empty cells at its end."""
    return next((index for index in range(len(row), 0, -1) if row[index - 1].strip()), 0)


def _head(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(LONGEST_ROW)
    return list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), _ROWS_LOOKED_AT))


def _delimiter(text: str) -> str:
    """The one that gives the most rows the same number of cells, with a header to match."""

    def fit(delimiter: str) -> tuple[float, int]:
        widths = [len(row) for row in _head(text, delimiter) if _width(row)]
        ((width, rows),) = Counter(widths).most_common(1) or [(1, 0)]
        return (rows / len(widths) if width > 1 else 0), width

    declared = _DECLARED.match(text)
    return declared[1] if declared else max(",;\t|", key=fit)


def _header_at(rows: Sequence[Sequence[str]]) -> int:
    """Titles and notes above the header fill few of the columns."""
    widths = Counter(_width(row) for row in rows if _width(row))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    return next(
        (
            index
            for index, count in enumerate(filled)
            if count > usual / 2 and len(rows[index]) >= usual and _width(rows[index]) >= usual - 1
        ),
        0,
    )


def prepared(part: Part, copy: Path, *, plain: bool = True) -> Part:
    """With its header and its delimiter. ``plain=False`` says that an engine has refused the file as it is."""
    encoding = encoding_of(part.path)
    with text_of(part.path, encoding) as file:
        text = file.read(_HEAD)
    if text.count("\0") > len(text) // 100:
        raise InputError(f"{part.name}: it is not text, and not in a format that is known.")
    try:
        delimiter = _delimiter(text)
        rows = _head(text, delimiter)
        at = _header_at(rows)
        is_named_so = is_named_truly(part.path)
        if plain and encoding == "utf-8-sig" and not at and is_named_so and _width(rows[0]) == len(rows[0]):
            multiline = any("\n" in cell for row in rows for cell in row)
            return replace(part, header=tuple(rows[0]), delimiter=delimiter, multiline=multiline)
        with text_of(part.path, encoding) as file:
            reader = csv.reader(file, delimiter=delimiter)
            return written(replace(part, delimiter=delimiter), ((reader.line_num, row) for row in reader), copy)
    except csv.Error as error:
        raise InputError(f"{part.name}: it cannot be read as delimited text: {error}. Is a quote left open?") from None


def written(part: Part, rows: Iterable[tuple[int, list[str]]], copy: Path) -> Part:
    """A plain copy of numbered rows, without what is above their header."""
    rows = iter(rows)
    first = list(islice(rows, _ROWS_LOOKED_AT))
    at = _header_at([row for _, row in first])
    if not first or not _width(first[at][1]):
        raise InputError(f"{part.name}: the file is empty.")
    width = max(_width(row) for _, row in first[at:] if len(row) <= len(first[at][1]))
    part.bounds.check(part.name, columns=width)
    header = first[at][1][:width]
    kept = size = 0
    with copy.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=part.delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerow(header)
        for seen, (line, row) in enumerate(chain(first[at + 1 :], rows), 1):
            text = "".join(row)
            is_longer = len(row) > width and bool("".join(row[width:]).strip())
            if not text.strip() or (row[:width] == header and not is_longer):
                if seen - kept > _FREE_ROWS:
                    part.bounds.check(part.name, rows=seen - _FREE_ROWS)
                continue
            if len(row) < width or is_longer:
                cells = f"{len(row)} cell{'s' * (len(row) != 1)}"
                raise InputError(f"{part.name}:{line}: the row has {cells}, and the header has {width}.")
            kept, size = kept + 1, size + len(text)
            part.bounds.check(part.name, rows=kept, size=size)
            writer.writerow(row[:width])
    return replace(part, format="csv", path=copy, header=tuple(header), multiline=True)
