"""The pipeline rules' objects on the engine's heap, and the numbers that tell them apart."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from leakward.catalog.learning import Libraries
from leakward.static import ir
from leakward.static.engine import access
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import ANY, HIDDEN, External, Fact, Fields, Ref, Step, Value, only_const
from leakward.static.ir import Const
from leakward.static.pipeline.events import Fit, Log, Split, Tool
from leakward.static.pipeline.rows import Part, Rows, Side, Way, narrowed
from leakward.static.pipeline.tables import EMPTY, Content, Learned, Shape, Table, either

KIND = "thing"
_TABLE, _TOOL, _FIT = "\0table", "\0tool", "\0fit"
_PATH = "\0path"
_DEEPEST = 3


class _Box:
    """Lets a value that has no hash be a fact."""

    __slots__ = ("held",)

    def __init__(self, held: Any) -> None:
        self.held = held


def _fact(held: object) -> Value:
    return {tuple.__new__(Fact, (_Box(held), "fact")): ()}


def things(value: Value) -> list[Ref]:
    return [atom for atom in value if type(atom) is Ref and atom.kind == KIND]


def objects(value: Value) -> list[Ref]:
    """Those that can be fitted: the rules' own, and instances of the project's classes."""
    return [atom for atom in value if type(atom) is Ref and (atom.kind == KIND or atom.of)]


class World:
    def __init__(self, run: Run, libraries: Libraries) -> None:
        self.run = run
        self.libraries = libraries
        self.log = Log()
        self.drawn: set[int] = set()
        """Origins that are random numbers."""
        self.searching = False
        """An optimiser is calling its objective."""
        self._numbers: dict[Hashable, int] = {}
        self._meanings: dict[Hashable, tuple[Any, ...]] = {}
        self._count = 0

    @property
    def is_repeating(self) -> bool:
        return bool(self.run.loop_depth or self.run.comprehensions)

    def fresh(self) -> int:
        """Also the clock, since each is greater than all before it."""
        self._count += 1
        return self._count

    def same(self, *meaning: Hashable) -> int:
        if meaning not in self._numbers:
            self._numbers[meaning] = number = self.fresh()
            self._meanings[number] = meaning
        return self._numbers[meaning]

    def meaning(self, identity: Hashable) -> tuple[Any, ...]:
        """What an identity was made from."""
        return self._meanings.get(identity, ("",))

    def identity(self, value: Value) -> Hashable:
        if known := only_const(value):
            return known
        if len(value) == 1 and type(atom := next(iter(value))) is External:
            return atom
        tables: list[Table] = self._held(things(value), _TABLE)
        if len(tables) == len(value) == 1:
            return tables[0].identity
        items = access.items(self.run, value)
        return self.fresh() if items is None else tuple(only_const(item) or self.fresh() for item in items)

    def step(self, line: int, text: str) -> Step:
        return self.run.step(line, text)

    def step_of(self, given: Given, name: str) -> Step:
        text = ir.describe(given.syntax, 6) if given.syntax else "..."
        return self.step(given.line, f"{name}(...)" if text.startswith("...") else text)

    def origin(self, shape: Shape = Shape.UNKNOWN, meaning: Hashable = None, step: Step | None = None) -> Table:
        """Rows that come from no other table."""
        number = self.fresh() if meaning is None else self.same("origin", meaning)
        if meaning is None and self.is_repeating:
            self.log.looped.add(number)
        if step:
            self.log.origins.setdefault(number, step)
        return Table((Part(number),), shape, number)

    def number(self, identity: int | None = None, content: Content = EMPTY) -> Table:
        return Table((), Shape.SUMMARY, identity or self.fresh(), rest=content)

    def part(self, table: Table, *meaning: Hashable) -> Table:
        """Some or all of its rows, as chosen by something out of sight."""
        side = Side(self.same("part", table.rows, *meaning[:-1]), meaning[-1], Way.PART)
        self.split(side.split, self.step(self.run.line, "rows are chosen here, in a way that is not known"))
        return table._replace(rows=narrowed(table.rows, side), identity=self.same(table.identity, side))

    def split(self, number: int, step: Step, table: Table | None = None, *, shuffles: bool = False) -> None:
        made = self.log.splits.setdefault(number, [])
        if table or not made:
            made.append(Split(step, self.fresh(), self.run.loop_depth, table, shuffles))

    def learn(
        self, role: str, step: Step, rows: Rows, sources: Iterable[str] = (), *, grouped: bool = False
    ) -> Learned:
        return Learned(role, step, rows, self.fresh(), frozenset(sources), grouped)

    def new(self, table: Table, tool: Tool | None = None) -> Value:
        fields: Fields = {_TABLE: _fact(table), _TOOL: _fact(tool)} if tool else {_TABLE: _fact(table)}
        return {self.run.new(KIND, fields): ()}

    def changed(self, table: Table) -> Value:
        return self.new(table._replace(identity=self.fresh()))

    def update(self, value: Value, table: Table) -> None:
        """Change a table in place. Where it may be one of several, each keeps its own rows."""
        refs = things(value)
        for ref in refs:
            own = table if len(refs) == 1 else table._replace(rows=either(self._held([ref], _TABLE)).rows)
            self.run.put(ref.id, _TABLE, _fact(own))

    def _held(self, refs: Iterable[Ref], field: str) -> list[Any]:
        found = []
        for ref in refs:
            for atom in self.run.fields(ref.id).get(field, ()):
                if type(atom) is Fact and type(atom.about) is _Box:
                    found.append(atom.about.held)
        return found

    def tools(self, value: Value) -> list[Tool]:
        return self._held(things(value), _TOOL)

    def tool(self, value: Value) -> Tool | None:
        return next(iter(self.tools(value)), None)

    def fits(self, value: Value) -> list[Fit]:
        return self._held(objects(value), _FIT)

    def set_fit(self, value: Value, fit: Fit) -> None:
        for ref in objects(value):
            self.run.put(ref.id, _FIT, _fact(fit))

    def restore_fits(self, value: Value, fits: list[Fit]) -> None:
        for ref in objects(value):
            self.run.put(ref.id, _FIT, {Fact(_Box(fit)): () for fit in fits})

    def set_tool(self, value: Value, tool: Tool) -> None:
        for ref in things(value):
            self.run.put(ref.id, _TOOL, _fact(tool))

    def table(self, value: Value, depth: int = 0) -> Table | None:
        """``None`` for what holds no data that the rules follow."""
        found: list[Table] = self._held(things(value), _TABLE)
        if len(found) == len(value) == 1:
            return found[0]
        for atom in value if len(found) < len(value) and depth < _DEEPEST else ():
            if type(atom) is Ref and atom.kind != KIND and (held := self._within(atom, depth + 1)):
                found.append(held)
        return either(found) if found else None

    def data(self, value: Value) -> Table:
        """What is used as data is a table, even if nothing is known of it."""
        table = self.table(value)
        if table and table.has_rows:
            return table
        meaning = next((atom for atom in value if isinstance(atom, External | Ref)), None)
        return self.origin(Shape.ARRAY, meaning).given(table.whole() if table else EMPTY)

    def _within(self, ref: Ref, depth: int) -> Table | None:
        fields = self.run.fields(ref.id)
        values = [value for key, value in fields.items() if key not in HIDDEN and key != _FIT]
        if ref.kind in ("list", "tuple", "set"):
            values = access.items(self.run, {ref: ()}) or [access.each(self.run, {ref: ()})]
        elif ref.kind == "dict":
            values.append(fields.get(ANY, {}))
        elif ref.kind != "object" or _FIT in fields:
            return None
        tables = [table for value in values if not self.tools(value) and (table := self.table(value, depth))]
        if not tables:
            return None
        rowed = [table for table in tables if table.has_rows and not table.aggregate]
        if ref.kind == "object" and rowed:  # a dataset, whose features come first
            return next((table for table in rowed if table.shape), rowed[0]).obscured()
        if not any(table.shape is Shape.ROW or table.rows[0].origin in self.log.looped for table in rowed):
            return either(tables)
        samples = either([self.as_sample(table) for table in tables]).obscured()
        return self.part(samples._replace(shape=Shape.ARRAY), "list", ref.id)

    def as_sample(self, table: Table) -> Table:
        """What was made in a loop and is then one row among others had no other rows to learn from."""
        if table.shape is Shape.ROW or not any(part.origin in self.log.looped for part in table.rows):
            return table
        origins = {part.origin for part in table.rows}
        return table.mapped(
            lambda c: c._replace(learned=tuple(i for i in c.learned if not {p.origin for p in i.rows} <= origins))
        )

    def items(self, value: Value) -> list[Value] | None:
        """Of a list or a tuple, or the keys of a mapping, if all are known."""
        return None if only_const(value) else access.items(self.run, value)

    def happened(self, event: int | None = None) -> frozenset[Hashable]:
        """The events on the way to here. They are kept on the heap, so that those of another branch are not."""
        events = self.run.fields(_PATH).get(_PATH, {})
        if event is not None:
            self.run.put(_PATH, _PATH, {**events, Fact(event): ()})
        return frozenset(atom.about for atom in events if type(atom) is Fact)

    def names(self, value: Value) -> list[str] | None:
        """The names in a string or a list of strings, if all are known."""
        items = [value] if any(type(atom) is Const for atom in value) else access.items(self.run, value)
        known = [only_const(item) for item in items or ()]
        found = [item.value for item in known if item and isinstance(item.value, str)]
        return found if items is not None and len(found) == len(known) else None


def constant(value: Value | None, default: object = None) -> object:
    """``default`` for an argument that was left out, and ``...`` for one that is not known."""
    if not value:
        return default
    known = only_const(value)
    return known.value if known else ...
