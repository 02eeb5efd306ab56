"""Calls that choose, change or order the rows and columns of one table."""

from __future__ import annotations

import re

from leakward.static.engine import access, calls
from leakward.static.engine.state import Given
from leakward.static.engine.values import PLAIN
from leakward.static.pipeline import arithmetic, selecting
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.rows import Side, Way, includes, narrowed
from leakward.static.pipeline.statistics import ungrouped
from leakward.static.pipeline.tables import Content, Shape, Table
from leakward.static.pipeline.world import constant

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_TIME_WORDS = frozenset({"date", "timestamp", "datetime", "ts"})
_EVENTS = frozenset({"created", "updated", "event", "start", "date"})
_OTHER_DATES = frozenset({"birth", "born", "dob"})


@action("test")
def _test(call: Call) -> Table:
    """True or false for each row."""
    world, table = call.world, call.table
    if not table.has_rows or table.shape is Shape.ROW:
        return table.obscured()
    tested = (
        arithmetic.compared(table.obscured(), [table, *call.others()])
        if call.name in ("eq", "equal", "ne")
        else table.obscured()
    )
    name = {"isnull": "isna", "notnull": "isna", "notna": "isna"}.get(call.name, call.name)
    identity = world.same(name, table.identity, *call.signature()[1:])
    return tested._replace(
        shape=Shape.MASK, identity=arithmetic.negation(world, identity) if call.name.startswith("not") else identity
    )


@action("operate")
def _operate(call: Call) -> Table:
    tables = [call.table, *call.others()]
    result = arithmetic.combined(call.world, tables, call.step, "scale")
    return arithmetic.compared(result, tables) if call.name.startswith("sub") else result


@action("names")
def names_of(call: Call) -> Table:
    table = call.table
    chosen = (
        tuple(item for item in table.whole().learned if not item.use) if not table.has_rows or table.aggregate else ()
    )
    return Table((), Shape.NAMES, call.world.same("names", table.identity), rest=Content(learned=chosen))


@action("drop")
def _drop(call: Call) -> Table:
    world, table = call.world, call.table
    labels = call.argument(0, "labels", "columns", "obj", "column_names", "index")
    is_columns = "columns" in call.given.named or call.option(1, "axis") in selecting.ACROSS
    names = [
        name
        for value in (call.given.positional if "axis" not in call.given.named else ())
        for name in world.names(value) or ()
    ]
    names = [name for name in names if name != "columns"] or world.names(labels) or []
    if not table.has_rows:
        return table
    if names:
        return table.without(names)._replace(shape=table.shape or Shape.FRAME)
    gone = world.table(labels)
    if is_columns or (gone and gone.shape is Shape.NAMES):
        return selecting.of_columns(world, table._replace(shape=table.shape or Shape.FRAME), labels or PLAIN)
    if gone is None or not gone.has_rows:
        return table
    if gone.renumbered:  # its labels are no longer those of the rows that it has
        return table._replace(rows=narrowed(table.rows, Side(world.fresh(), True, Way.RANDOM)))
    depth = len(table.rows[0].path)
    if includes(table.rows, gone.rows) and len(gone.rows[0].path) == depth + 1:
        side = gone.rows[0].path[depth].other()
    else:
        side = Side(world.same("dropped", gone.rows), False, Way.MASK)
    return table._replace(rows=narrowed(table.rows, side), identity=world.same(table.identity, side))


@action("pop")
def _pop(call: Call) -> Table:
    world, table = call.world, call.table
    key = call.argument(0, "item", "name") or PLAIN
    names = world.names(key)
    world.update(call.subject, table.without(names) if names else table._replace(exact=False))
    return selecting.of_columns(world, table._replace(shape=table.shape or Shape.FRAME) if names else table, key)


@action("columns")
def _columns(call: Call) -> Table:
    """Some columns, by name or by expression; or, for ``filter``, the rows that a test is true for."""
    world, table = call.world, call.table
    others = [arithmetic.on_rows(other, table) for other in call.others()]
    if others and others[0].shape is Shape.MASK:
        return selecting.of_rows(world, table, world.new(others[0]), call.step)
    if others and others[0].has_rows and not includes(table.rows, others[0].rows):
        return selecting.of_rows(world, table, call.argument(0, "indices") or PLAIN, call.step)
    known = [world.names(value) for value in call.given.positional]
    if call.name in ("get", "get_column") and known:
        return selecting.of_columns(world, table, call.given.positional[0])
    if known and all(known) and call.name != "select_dtypes":
        return table.only([name for names in known for name in names or ()])
    if call.name == "filter" and table.has_rows:
        table = world.part(table, *call.signature())
    return arithmetic.combined(world, [ungrouped(table).obscured(), *others], call.step)


@action("assign")
def _assign(call: Call) -> Table:
    world, table = call.world, call.table
    values: list[tuple[str, Table | None]] = []
    for keyword, value in call.given.named.items():
        if calls.callables(world.run, value):  # it is given the table, with the columns that were assigned before it
            value = calls.call_value(world.run, value, Given([world.new(table)], {}, call.given.line))
        if call.name in ("assign", "with_columns"):
            found = world.table(value)
            table = table.with_column(keyword, selecting.brought(found and arithmetic.on_rows(found, table), table))
    if call.name in ("insert", "add_column"):
        first = int(call.name == "insert")
        name = call.option(first, "column", "name")
        values = [(name if isinstance(name, str) else "", world.table(call.argument(first + 1, "value", "column")))]
    for value in call.given.positional if call.name == "with_columns" else ():
        for item in world.items(value) or [value]:
            values += [(next(iter(t.columns), ""), t) for t in filter(None, [world.table(item)])]
    for name, found in values:
        content = selecting.brought(found and arithmetic.on_rows(found, table), table)
        table = table.with_column(name, content) if name else table.given(content.obscured())
    if call.name == "insert" and not call.library:
        world.update(call.subject, table)
    return table


@action("rename")
def _rename(call: Call) -> Table:
    world, table = call.world, call.table
    mapping = call.argument(0, "columns", "mapper")
    pairs = [(old, constant(access.read(world.run, mapping, old))) for old in world.names(mapping) or ()]
    if not pairs or constant(mapping) is not ... or not all(isinstance(new, str) for _, new in pairs):
        return table._replace(exact=False)
    for old, new in pairs:
        table = (
            table.without([old]).with_column(str(new), table.column(old))
            if table.rest is not None or old in table.columns
            else table
        )
    return table


def _time_role(name: str, content: Content) -> str | None:
    """``sorted`` for a column that says when a row came about, and ``lag`` for one that may."""
    words = [word.lower() for word in _WORDS.findall(name)] or [""]
    if _OTHER_DATES.intersection(words):
        return None
    if content.is_time or words[-1] in _TIME_WORDS or words == ["time"]:
        return "sorted"
    return "lag" if words[-1] in ("at", "time") and _EVENTS.intersection(words) else None


@action("deduplicate")
def _deduplicate(call: Call) -> Table:
    """Rows that were sorted so as to keep one of each entity are no series."""
    return call.table._replace(order=None) if call.argument(0, "subset") else call.table


@action("renumber")
def _renumber(call: Call) -> Table:
    table = ungrouped(call.table)
    return table._replace(
        renumbered=bool(table.rows and table.rows[0].path[-1:] and table.rows[0].path[-1].way is Way.RANDOM)
    )


@action("parts_of_time")
def _parts_of_time(call: Call) -> Table:
    """Only a time has these, so a first or last day that it was counted from is no statistic."""
    return call.table.obscured().mapped(
        lambda c: c._replace(learned=tuple(i for i in c.learned if i.use != "scale" or i.grouped))
    )


@action("to_list")
def _to_list(call: Call) -> Table:
    return call.table._replace(is_list=call.table.shape is not Shape.FRAME)


@action("sort")
def _sort(call: Call) -> Table:
    world, table = call.world, call.table
    names = (world.names(call.argument(0, "by", "keys")) or [])[:1]
    role = _time_role(names[0], table.column(names[0])) if names else None
    order = world.learn(role if call.name != "set_index" else "lag", call.step, table.rows) if role else None
    if call.name == "set_index":
        return table.without(names)._replace(order=order or table.order, exact=table.exact and bool(names))
    if call.name == "sort_index" and table.order:
        return table._replace(order=world.learn("sorted", call.step, table.rows))
    return table._replace(order=order)
