"""Calls that load or make a table, or turn one into another type."""

from __future__ import annotations

from leakward.static.engine import access
from leakward.static.engine.values import NONE, PLAIN, Ref, Value
from leakward.static.pipeline import arithmetic, selecting
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.statistics import score, ungrouped
from leakward.static.pipeline.tables import EMPTY, Content, Shape, Table
from leakward.static.pipeline.world import constant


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
    table = world.origin(Shape.FRAME if is_frame else Shape.UNKNOWN, meaning, call.step)
    for name in world.names(call.argument(None, "parse_dates")) or ():
        table = table.with_column(name, Content(is_time=True))
    indexed = call.option(None, "index_col")
    if indexed is not None and (call.option(None, "parse_dates") is True or indexed in table.columns):
        table = table._replace(order=world.learn("lag", call.step, table.rows))
    if isinstance(indexed, str):
        table = table.without([indexed])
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
