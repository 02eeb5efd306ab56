"""Calls that load tables, change their columns, or put them together."""

from __future__ import annotations

import re

from leakward.static.engine import access
from leakward.static.engine.values import NONE, PLAIN, Ref, Value
from leakward.static.pipeline import arithmetic, selecting
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.rows import Side, Way, includes, narrowed, share
from leakward.static.pipeline.statistics import score, ungrouped
from leakward.static.pipeline.tables import EMPTY, Content, Shape, Table, either
from leakward.static.pipeline.world import constant

_COLUMNS = (1, -1, 2, "columns")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_TIME_WORDS = frozenset({"date", "timestamp", "datetime", "ts"})
_EVENTS = frozenset({"created", "updated", "event", "start", "date"})
_OTHER_DATES = frozenset({"birth", "born", "dob"})


@action("load", "load_frame")
def _load(call: Call) -> Table:
    """The same file gives the same rows, however it is read."""
    world = call.world
    ranges = [
        world.identity(call.argument(None, name) or NONE)
        for name in ("nrows", "skiprows", "sheet_name", "key", "split")
    ]
    is_frame = world.libraries.functions.get((call.library, call.name)) == "load_frame"
    place = constant(call.subject)
    meaning = (place, *map(world.identity, call.given.positional), *ranges) if isinstance(place, str) else None
    table = world.origin(Shape.FRAME if is_frame else Shape.UNKNOWN, meaning if is_frame else None, call.step)
    for name in world.names(call.argument(None, "parse_dates")) or ():
        table = table.with_column(name, Content(is_time=True))
    return table._replace(exact="usecols" not in call.given.named and "columns" not in call.given.named)


@action("positions")
def _positions(call: Call) -> Table:
    return call.world.origin(Shape.ARRAY, (call.world.identity(call.subject), *call.signature()))


@action("random")
def _random(call: Call) -> Table:
    world = call.world
    made = world.origin(Shape.ARRAY, step=call.step)
    world.drawn.add(made.identity)
    drawn = arithmetic.combined(
        world,
        [made, *(t for t in (world.table(call.subject), *call.others()) if t and not t.has_rows)],
        call.step,
        "fill",
    )
    return drawn._replace(identity=made.identity)


@action("seed")
def _seed(call: Call) -> Value:
    call.world.log.seeded = True
    return NONE


@action("empty")
def _empty(call: Call) -> Table:
    return Table((), Shape.ARRAY, call.world.fresh())


@action("expression")
def _expression(call: Call) -> Table:
    table = Table(arithmetic.EXPRESSION, Shape.ARRAY, call.world.fresh())
    names = call.world.names(call.subject)
    return table.only(names)._replace(identity=call.world.same("column", *names)) if names else table.obscured()


@action("alias")
def _alias(call: Call) -> Table:
    name = call.option(0, "name")
    return call.table._replace(columns={name: call.table.whole()}, rest=None) if isinstance(name, str) else call.table


@action("keep")
def _keep(call: Call) -> Table | Value:
    table = call.world.table(call.subject)
    if table is None:
        return call.world.origin(Shape.ARRAY) if call.library and call.library != "builtins" else PLAIN
    if call.name == "item":
        score(call, table.whole())
    return ungrouped(table)


@action("transpose")
def _transpose(call: Call) -> Table:
    """Its rows were columns, so two tables that differed only in their columns may now have other rows."""
    table = call.table
    if not table.has_rows:
        return table
    return call.world.part(table, "transposed", table.identity)._replace(transposed=not table.transposed)


@action("to_array")
def _to_array(call: Call) -> Table:
    table = call.world.table(call.subject) or call.world.origin()
    return table._replace(
        shape=Shape.ARRAY if table.shape in (Shape.FRAME, Shape.UNKNOWN) else table.shape, is_list=False
    )


@action("to_frame")
def _to_frame(call: Call) -> Table:
    world = call.world
    is_mapping = any(type(atom) is Ref and atom.kind == "dict" for atom in call.subject)
    if is_mapping and (names := world.names(call.subject)):
        columns = {name: world.table(access.read(world.run, call.subject, name)) for name in names}
        table = next((t for t in columns.values() if t and t.has_rows), None) or world.origin()
        table = table._replace(columns={}, rest=None, shape=Shape.FRAME, exact=True, identity=world.fresh())
        for name, value in columns.items():
            table = table.with_column(name, selecting.brought(value, table))
        return table
    source = world.table(call.subject)
    if source is None:
        return world.origin(Shape.FRAME) if call.subject else Table((), Shape.FRAME, world.fresh(), rest=None)
    if "columns" in call.given.named or len(call.given.positional) > 1:
        source = source._replace(exact=False, dropped=frozenset())
    return source._replace(shape=Shape.FRAME) if source.has_rows else source


@action("to_time")
def _to_time(call: Call) -> Table:
    return call.table.mapped(lambda content: content._replace(is_time=True))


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
    is_columns = "columns" in call.given.named or call.option(1, "axis") in _COLUMNS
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
    values = [(name, world.table(value)) for name, value in call.given.named.items()]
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


def _pieces(call: Call) -> list[Table]:
    world = call.world
    values = (
        [call.subject]
        if call.name in ("append", "union", "vstack")
        and world.tools(call.subject) == []
        and world.items(call.subject) is None
        and call.given.positional
        else []
    )
    for value in call.given.positional[:1] if values else [call.subject]:
        is_sequence = all(type(atom) is Ref and atom.kind in ("list", "tuple") for atom in value)
        values += (world.items(value) or [access.each(world.run, value)]) if is_sequence else [value]
    return [table for table in map(world.table, values) if table]


@action("concatenate", "stack_columns")
def _concatenate(call: Call) -> Table:
    world, pieces = call.world, _pieces(call)
    rowed = [piece for piece in pieces if piece.has_rows and not piece.aggregate]
    if not rowed:
        return either(pieces) if pieces else world.origin(Shape.ARRAY)
    axis = call.option(1 if call.name == "append" else 0, "axis", "dim")
    sideways = world.libraries.functions.get((call.library, call.name)) == "stack_columns"
    if sideways or axis in _COLUMNS or call.option(None, "how") == "horizontal":
        table = next((piece for piece in rowed if piece.shape), rowed[0])
        for piece in pieces:
            table = table if piece is table else table.beside(piece)
        return table._replace(identity=world.fresh(), shape=Shape.FRAME if call.name == "concat" else Shape.ARRAY)
    if all(piece.shape is Shape.ROW for piece in rowed):
        return world.part(either(rowed).obscured()._replace(shape=Shape.ARRAY), "list", call.step)
    table = either([world.as_sample(piece) if call.name != "concat" else piece for piece in pieces])
    table = table._replace(
        identity=world.fresh(), shape=Shape.FRAME if call.name == "concat" else table.shape or Shape.ARRAY
    )
    if len(rowed) == 1 and rowed[0].rows[0].origin in world.log.looped:
        table = world.part(table, "list", call.step)
    repeated = [a for index, a in enumerate(rowed) for b in rowed[:index] if _repeat(a, b)]
    if repeated and axis is not ...:
        table = table._replace(copies=(*table.copies, world.learn("duplicator", call.step, repeated[0].rows)))
    return table


def _repeat(first: Table, second: Table) -> bool:
    """The same rows in other columns, or as predictions, are not copies of them."""
    if Shape.ROW in (first.shape, second.shape) or first.whole().predictions or second.whole().predictions:
        return False
    alike = (first.rest is not None and second.rest is not None) or first.columns.keys() == second.columns.keys()
    return alike and share(first.rows, second.rows)


@action("repeat")
def _repeat_rows(call: Call) -> Table:
    table = call.table
    if (
        not table.has_rows
        or table.shape is Shape.ROW
        or call.option(1, "axis", "dim", default=0 if not call.library else None) != 0
    ):
        return table.obscured()
    if len(call.given.positional) > 1 and not call.library:  # a tensor's, which has a count for each axis
        return table.obscured()
    return table._replace(copies=(*table.copies, call.world.learn("duplicator", call.step, table.rows)))


@action("join")
def _join(call: Call) -> Table:
    world, table = call.world, call.table
    other = world.table(call.argument(0, "right", "other"))
    if other is None:
        return table
    if other.has_rows and not other.aggregate and (table.aggregate or not table.has_rows):
        table, other = other, table
    return table.beside(other)._replace(identity=world.fresh(), shape=Shape.FRAME if table.has_rows else table.shape)


@action("dataset")
def _dataset(call: Call) -> Table:
    """An object that hands a model its rows, and perhaps their labels."""
    world = call.world
    first = (world.items(call.subject) or [call.subject])[0] if call.name == "from_tensor_slices" else call.subject
    table = world.data(first)
    if positions := call.argument(0 if call.name == "Subset" else None, "indices", "sampler"):
        table = selecting.of_rows(world, table, positions, call.step)
    target = world.table(call.argument(0, "label", "y", "targets")) if call.name != "Subset" else None
    if subset := call.argument(None, "subset"):
        table = world.part(table, "subset", world.identity(subset))
    shape = Shape.ARRAY if table.shape is not Shape.FRAME else Shape.FRAME
    return table._replace(
        shape=shape,
        target=table.target or (target if target and target.has_rows else None),
        exact=table.exact and call.name in ("DMatrix", "Dataset", "Pool"),
    )


@action("nothing")
def _nothing(call: Call) -> Table:
    return call.world.number(content=EMPTY)
