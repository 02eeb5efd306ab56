"""Calls that put tables together, and may repeat rows in doing so."""

from __future__ import annotations

from leakward.static.engine import access
from leakward.static.engine.values import Ref
from leakward.static.pipeline import selecting
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.rows import share
from leakward.static.pipeline.tables import Shape, Table, either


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
    if sideways or axis in selecting.ACROSS or call.option(None, "how") == "horizontal":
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
