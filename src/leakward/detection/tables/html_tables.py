"""HTML tables: a cell is read under its column's heading or, where there is none, under its row's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from leakward.detection.tables.cells import Record, under
from leakward.detection.tables.markup import Tag, Text
from leakward.payloads.patterns import lazy

SIGN = lazy(r"<[tT][dD][\s>]")
"""A text without this holds nothing to read."""
_WIDEST_SPAN = 50


@dataclass
class _Box:
    is_heading: bool
    span: int
    content: Text | None = None
    """The first text in it. What follows is more often a note or a button than the rest of the value."""

    @property
    def path(self) -> tuple[str, ...]:
        return under((), self.content.text.strip() if self.content else "")


@dataclass
class _Table:
    columns: list[tuple[str, ...]] | None = None
    row: list[_Box] = field(default_factory=list)
    in_head: bool = False
    in_box: bool = False

    def end_row(self) -> Record:
        row, self.row, self.in_box = self.row, [], False
        if len(row) == 1 and row[0].span > 1:  # a title
            return []
        boxes = [box for box in row for _ in range(box.span)]
        # Two plain cells are as likely a label and its value.
        is_plain_header = self.columns is None and len(row) > 2 and not any(box.is_heading for box in row)
        if row and (self.in_head or is_plain_header or all(box.is_heading for box in row)):
            self.columns = [box.path for box in boxes]
        elif self.columns and len(boxes) == len(self.columns):
            cells = zip(self.columns, boxes, strict=True)
            return [box.content.under(path) for path, box in cells if box.content and box.span == 1]
        elif row and not self.columns:
            self.columns = []
            pairs = ((label, box) for label, box in pairwise(row) if label.is_heading)
            return [box.content.under(label.path) for label, box in pairs if box.content and not box.is_heading]
        return []


def records(tags: Iterable[Tag]) -> Iterator[Record]:
    tables = [_Table()]  # a fragment may start within one
    for tag in tags:
        name, table = tag.name.lower(), tables[-1]
        if name in ("table", "thead", "tbody", "tr") and (tag.closes or name != "table"):
            yield table.end_row()
            if name == "table":
                tables[-1:] = [] if len(tables) > 1 else [_Table()]
            elif name != "tr":
                table.in_head = name == "thead" and not tag.closes
        elif name == "table":
            tables.append(_Table())
        elif name in ("td", "th"):
            table.in_box = not tag.closes
            if table.in_box:
                table.row.append(_Box(name == "th", _span(tag), tag.content))
        elif table.in_box and not table.row[-1].content:
            table.row[-1].content = tag.content
    yield tables[-1].end_row()


def _span(tag: Tag) -> int:
    written = tag.attributes().get("colspan") if "colspan" in tag.rest else None
    return min(int(written.text[:3]), _WIDEST_SPAN) or 1 if written and written.text.isdecimal() else 1
