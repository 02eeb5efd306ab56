"""What is known of a table, an array or a number: its rows, and what went into each of its columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from leakward.static.engine.values import Step
from leakward.static.pipeline.rows import Rows, united

if TYPE_CHECKING:
    from leakward.static.pipeline.events import Use


class Learned(NamedTuple):
    """Something that was computed from many rows."""

    role: str
    """A transformer's role in the catalogue, or ``statistic``, ``count``, ``correlation``, ``ahead`` and the like."""
    step: Step
    rows: Rows
    clock: int
    sources: frozenset[str] = frozenset()
    """The columns that it was computed from, where their names are known."""
    grouped: bool = False
    keys: frozenset[str] = frozenset()
    """The columns that it was grouped by."""
    use: str = ""
    """What a statistic was first used for: ``fill``, ``scale`` or ``limit``."""
    applied: Step | None = None


class Content(NamedTuple):
    sources: frozenset[str] = frozenset()
    """The columns whose values, in the same row, it gives away."""
    learned: tuple[Learned, ...] = ()
    predictions: tuple[Use, ...] = ()
    compared: bool = False
    """Its predictions have been set against true values."""
    is_time: bool = False

    def __or__(self, other: Content) -> Content:
        if other is self or other is EMPTY:
            return self
        return Content(
            self.sources | other.sources,
            distinct((*self.learned, *other.learned)) if other.learned else self.learned,
            tuple(dict.fromkeys((*self.predictions, *other.predictions))),
            self.compared or other.compared,
            self.is_time or other.is_time,
        )

    def obscured(self) -> Content:
        """After a step that may not give its input away."""
        return self._replace(sources=frozenset(), is_time=False) if self.sources or self.is_time else self

    def used(self, use: str, step: Step) -> Content:
        if all(item.use for item in self.learned):
            return self
        return self._replace(learned=tuple(i if i.use else i._replace(use=use, applied=step) for i in self.learned))


EMPTY = Content()
UNNAMED = "\0column "
"""Before the identity of a column's name that is chosen as the program runs."""
AHEAD = "\0ahead"
"""After a column's name: its value in a later row."""


def distinct(learned: Iterable[Learned]) -> tuple[Learned, ...]:
    """A loop learns the same thing again and again."""
    found: dict[object, Learned] = {}
    for item in learned:
        found.setdefault((item.step, item.rows, item.sources, item.use), item)
    return tuple(found.values())


def mixed(contents: Iterable[Content]) -> Content:
    result = EMPTY
    for content in contents:
        result = content if result is EMPTY else result | content
    return result


class Shape(IntEnum):
    UNKNOWN = 0
    """It may not be data at all."""
    FRAME = 1
    """A key selects columns."""
    ARRAY = 2
    """A key selects rows."""
    MASK = 3
    ROW = 4
    """One sample, value or batch. What is computed from it alone is no statistic."""
    SUMMARY = 5
    """A number, or one for each column. It has no rows."""
    NAMES = 6
    GROUPS = 7
    WINDOWS = 8


class Table(NamedTuple):
    rows: Rows
    shape: Shape
    identity: int
    """Two values with the same one are equal, which is how ``[:n]`` and ``[n:]`` are known to be one split."""
    columns: Mapping[str, Content] = {}
    rest: Content | None = EMPTY
    """Of the columns that are not listed. ``None`` if there are none."""
    dropped: frozenset[str] = frozenset()
    exact: bool = True
    """It is sure to have its listed columns, and any other that its origin has and that was not dropped."""
    aggregate: bool = False
    """It has a row for each group of another table's rows."""
    copies: tuple[Learned, ...] = ()
    """The steps that added or removed rows by looking at others."""
    order: Learned | None = None
    """What shows that its rows are in the order of time."""
    target: Table | None = None
    """Of a dataset object that holds its labels."""
    keys: frozenset[str] = frozenset()
    """The columns that it is grouped by."""
    transposed: bool = False
    is_list: bool = False
    renumbered: bool = False
    """Its index was reset after rows were drawn at random."""

    @property
    def has_rows(self) -> bool:
        return bool(self.rows) and self.shape not in (Shape.SUMMARY, Shape.NAMES)

    @property
    def teaches(self) -> bool:
        """Whether what is computed down its columns takes in many samples."""
        return self.has_rows and self.shape is not Shape.ROW and not self.transposed

    def contents(self) -> list[Content]:
        return [*self.columns.values(), *([] if self.rest is None else [self.rest])]

    def whole(self) -> Content:
        return mixed(self.contents())

    def mapped(self, change: Callable[[Content], Content]) -> Table:
        columns = {name: change(content) for name, content in self.columns.items()}
        return self._replace(columns=columns, rest=None if self.rest is None else change(self.rest))

    def given(self, content: Content) -> Table:
        """With more that went into every column."""
        if not self.columns and self.rest is None:
            return self._replace(rest=content, exact=False)
        return self if content == EMPTY else self.mapped(lambda own: own | content)

    def obscured(self) -> Table:
        return self.mapped(Content.obscured)._replace(exact=False)

    def of(self, content: Content, shape: Shape | None = None) -> Table:
        """The same rows, with one column that has no name."""
        return self._replace(columns={"": content}, rest=None, exact=True, shape=self.shape if shape is None else shape)

    def column(self, name: str) -> Content:
        if name in self.columns:
            return self.columns[name]
        if self.rest is None:
            return self.whole().obscured()
        named = frozenset({name})
        learned = tuple(i if i.sources or i.use else i._replace(sources=named) for i in self.rest.learned)
        return self.rest._replace(
            sources=named if self.has_rows and not self.aggregate else frozenset(), learned=learned
        )

    def only(self, names: Sequence[str]) -> Table:
        return self._replace(columns={name: self.column(name) for name in names}, rest=None, exact=True)

    def without(self, names: Sequence[str]) -> Table:
        columns = {name: content for name, content in self.columns.items() if name not in names}
        return self._replace(columns=columns, dropped=self.dropped.union(names))

    def with_column(self, name: str, content: Content) -> Table:
        content = content if content.sources else content._replace(sources=frozenset({name}))
        return self._replace(columns={**self.columns, name: content}, dropped=self.dropped - {name})

    def beside(self, other: Table) -> Table:
        """With another table's columns too."""
        if other.rows != self.rows:
            other = other.mapped(Content.obscured)
        columns = dict(self.columns)
        for name, content in other.columns.items():
            columns[name] = columns[name] | content if name in columns else content
        rests = [rest for rest in (self.rest, other.rest) if rest is not None]
        return self._replace(
            columns=columns,
            rest=mixed(rests) if rests else None,
            dropped=self.dropped | other.dropped if other.rest is not None else self.dropped,
            exact=self.exact and (other.rest is None or (self.rest is not None)),
        )


def either(tables: Sequence[Table]) -> Table:
    """What holds of a value that is any of these, or has the rows of all of them."""
    if len(tables) == 1:
        return tables[0]
    with_rows = [table for table in tables if table.has_rows and not table.aggregate]
    first = next((table for table in with_rows if table.shape), (with_rows or tables)[0])
    columns: dict[str, Content] = {}
    for table in tables:
        for name, content in table.columns.items():
            columns[name] = columns[name] | content if name in columns else content
    dropped = frozenset().union(*(table.dropped for table in tables))
    rests = [table.rest for table in tables if table.rest is not None]
    # A column counts as present only if it is on every path, since paths that exclude each other are not told apart.
    alike = all(t.exact and (t.rest is None) == (first.rest is None) for t in tables)
    return first._replace(
        rows=united(*(table.rows for table in with_rows)) or first.rows,
        columns={name: content for name, content in columns.items() if name not in dropped},
        rest=mixed(rests) if rests else None,
        dropped=dropped,
        exact=alike and (bool(rests) or all(table.columns.keys() == columns.keys() for table in tables)),
        copies=distinct(item for table in tables for item in table.copies),
    )
