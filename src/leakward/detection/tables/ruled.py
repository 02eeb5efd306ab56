"""Tables with a line drawn under the header, as psql, mysql, sqlite3, Spark, Polars and tabulate print them."""

from collections.abc import Iterator
from itertools import pairwise

from leakward.detection.tables.cells import Cell, Record, under
from leakward.payloads.patterns import lazy

_BARS = "|│┃┆║"
_CORNERS = r"+\u250c-\u254b\u2552-\u2570"
_RULER = lazy(rf"[ ]*+(?=[{_CORNERS}]|[-=─━═]++[ {_CORNERS}]++[-=─━═])[-=─━═ :{_CORNERS}]{{5,}}+\r?(?:\n|\Z)")
_FIRST_RULER = lazy(rf"\n{_RULER.pattern}")
_LINE = lazy(r"([^\r\n]*+)\r?\n?")
_BETWEEN_BARS = lazy(rf"(?:^|(?<=[{_BARS}]))[^{_BARS}]*+")
_DASHES = lazy(r"[^ \r\n]++")
_POLARS_TYPES = lazy(r"│ --- [^\n]*+\n│[^\n]*+\n\Z")
_EXPANDED = lazy(r"-\[ RECORD \d++ \][-+]*+\r?\n((?:[^\n|]{1,100}+\|[^\n]*+\n?)++)")
_EXPANDED_FIELD = lazy(r"([^\n|]++)\|([^\r\n]*+)")


def records(text: str) -> Iterator[Record]:
    position = 0
    while ruler := _FIRST_RULER.search(text, max(position - 1, 0)):
        header = _header(text, position, ruler.start())
        position = ruler.end()
        if len(labels := _BETWEEN_BARS.findall(header)) > 1:
            edges = None
        else:
            edges = [dashes.start() for dashes in _DASHES.finditer(ruler[0][1:])]
            labels = [cell for cell, _ in _cut(header, edges)]
        if len(labels) < 2 or (edges and not _fits(header, edges)):
            continue
        paths = [under((), label.strip()) for label in labels]
        after_ruler = True
        while (line := _LINE.match(text, position)) and line[1].strip():
            is_ruler = _RULER.match(text, position) is not None
            if not is_ruler:
                row = _cut(line[1], edges) if edges else [(c[0], c.start()) for c in _BETWEEN_BARS.finditer(line[1])]
                if len(row) != len(paths) or (edges and not _fits(line[1], edges)):
                    break
                yield [Cell(path, cell, position + start) for path, (cell, start) in zip(paths, row, strict=True)]
            elif edges or after_ruler:  # a closing line, or the next table's
                break
            position, after_ruler = line.end(), is_ruler


def expanded_records(text: str) -> Iterator[Record]:
    """What psql prints after ``\\x``: a field on each line."""
    for block in _EXPANDED.finditer(text):
        fields = _EXPANDED_FIELD.finditer(text, *block.span(1))
        yield [Cell(under((), field[1].strip()), field[2], field.start(2)) for field in fields]


def _header(text: str, first: int, end: int) -> str:
    """The line that ends at ``end``, unless that holds the columns' types."""
    start = max(text.rfind("\n", first, end) + 1, first)
    if text.startswith("│", start):
        above = max(text.rfind("\n", first, max(start - 1, 0)) + 1, first)
        if _POLARS_TYPES.match(text, above, end + 1):
            start, end = max(text.rfind("\n", first, max(above - 1, 0)) + 1, first), max(above - 1, 0)
    return text[start:end].rstrip("\r")


def _cut(line: str, edges: list[int]) -> list[tuple[str, int]]:
    return [(line[start:end], start) for start, end in pairwise([*edges, None]) if start is not None]


def _fits(line: str, edges: list[int]) -> bool:
    """Whether the line reaches the last column but one, and no word of it runs across the start of a column."""
    return len(line) >= edges[-2] and not any(line[edge - 1 : edge].strip() for edge in edges[1:])
