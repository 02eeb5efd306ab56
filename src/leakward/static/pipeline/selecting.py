"""Keys, slices and masks: reading a part of a table, and writing to one."""

from __future__ import annotations

from typing import NamedTuple

from leakward.static import ir
from leakward.static.engine import expressions, statements
from leakward.static.engine.values import NONE, External, Step, Value, only_const
from leakward.static.pipeline.events import Use
from leakward.static.pipeline.rows import Part, Rows, Side, Way, depth, includes, narrowed
from leakward.static.pipeline.tables import EMPTY, UNNAMED, Content, Shape, Table, mixed
from leakward.static.pipeline.world import World, constant, things

INDEXERS = ("loc", "iloc", "ix", "at", "iat")
ACROSS = (1, 2, 3, -1, "columns")
"""The values of ``axis`` that mean: within each row."""
_CHOOSERS = ("selector", "correlation")


class Bounds(NamedTuple):
    start: Value
    stop: Value
    stride: Value = NONE


Key = Value | Bounds


def _keys(world: World, expr: ir.Expr) -> list[Key]:
    several = type(expr) is ir.Collection and expr.shape == "tuple" and expr.items
    return [
        Bounds(*(expressions.evaluate(world.run, bound) for bound in key.bounds))
        if type(key) is ir.Slice
        else expressions.evaluate(world.run, key)
        for key in ([item.value for item in expr.items] if type(expr) is ir.Collection and several else [expr])
    ]


def _axes(world: World, table: Table, expr: ir.Index) -> tuple[Key | None, Key | None]:
    """The key for the rows, and that for the columns."""
    first, *others = _keys(world, expr.key)
    if others:
        return first, others[0]
    by_rows = type(expr.base) is ir.Attribute and expr.base.name in INDEXERS
    if by_rows or isinstance(first, Bounds):
        return first, None
    if world.names(first) or table.shape is Shape.GROUPS:
        return None, first
    key = world.table(first)
    if key and (key.shape is Shape.MASK or (key.shape in (Shape.UNKNOWN, Shape.ARRAY) and depth(key.rows))):
        return first, None
    if table.shape is Shape.FRAME:
        return (first, first) if key and key.shape is Shape.UNKNOWN else (None, first)
    by_name = key.shape is Shape.NAMES if key else table.shape is Shape.UNKNOWN and not only_const(first)
    return (None, first) if by_name else (first, None)


def index(world: World, table: Table, expr: ir.Index) -> Table:
    rows, columns = _axes(world, table, expr)
    step = world.step(expr.line, ir.describe(expr))
    if not table.has_rows:
        return _of_summary(world, table, rows, columns)
    if columns is not None:
        table = of_columns(world, table, columns)
    if rows is columns and rows is not None and not isinstance(rows, Bounds):  # names of columns, or else a mask
        return world.part(table, "pick", world.identity(rows))
    picked = table if rows is None else of_rows(world, table, rows, step)
    return picked if picked.rows == table.rows or picked.shape is Shape.ROW else _with_own_uses(world, picked)


def _with_own_uses(world: World, table: Table) -> Table:
    """A model may be run on all rows, and be trained or scored on only some of its predictions."""
    uses = {
        use: Use(use.model, use.fit, use.step, use.features._replace(rows=table.rows))
        for use in table.whole().predictions
    }
    world.log.uses += uses.values()
    return table.mapped(lambda c: c._replace(predictions=tuple(uses[use] for use in c.predictions))) if uses else table


def _of_summary(world: World, table: Table, *keys: Key | None) -> Table:
    for key in keys:
        if key is None or isinstance(key, Bounds):
            table = table if key is None else table._replace(identity=world.fresh())
            continue
        if (names := world.names(key)) and table.shape is Shape.SUMMARY:
            table = table.only(names)
        first_of_shape = world.meaning(table.identity)[0] == "shape" and constant(key) == 0
        meaning = (
            ("size", *world.meaning(table.identity)[1:]) if first_of_shape else (table.identity, world.identity(key))
        )
        table = table.given(_choosers(world, key))._replace(identity=world.same(*meaning))
    return table


def _choosers(world: World, key: Value) -> Content:
    """What was learned in order to choose columns."""
    table = world.table(key)
    learned = tuple(item for item in table.whole().learned if item.role in _CHOOSERS) if table else ()
    return Content(learned=learned) if learned else EMPTY


def column(world: World, table: Table, name: str) -> Table:
    one = table.only([name])._replace(identity=world.same(table.identity, name))
    if table.shape is Shape.UNKNOWN:  # it may be a bundle of tables, each with rows of its own
        return world.part(one._replace(rest=EMPTY if name not in table.columns else None), "key", name)
    return one._replace(shape=Shape.ARRAY) if table.shape is Shape.FRAME else one


def of_columns(world: World, table: Table, key: Key) -> Table:
    if isinstance(key, Bounds):
        return table if key == Bounds(NONE, NONE) else table.obscured()._replace(identity=world.fresh())
    names = world.names(key)
    if names and only_const(key):
        return column(world, table, names[0])
    identity = world.same(table.identity, world.identity(key))
    if names:
        return table.only(names)._replace(identity=identity, shape=table.shape or Shape.FRAME)
    chosen = world.table(key)
    if (
        table.has_rows
        and len(key) == 1
        and (chosen.shape is not Shape.NAMES and not chosen.whole().learned if chosen else External in map(type, key))
    ):
        content = table.whole().obscured()._replace(sources=frozenset({f"{UNNAMED}{world.identity(key)}"}))
        return table.of(content)._replace(identity=identity, exact=False)
    return table.obscured().given(_choosers(world, key))._replace(identity=identity)


def of_rows(world: World, table: Table, key: Key, step: Step) -> Table:
    if isinstance(key, Bounds):
        return _between(world, table, key, step)
    chooser = world.table(key)
    if table.shape is Shape.ROW and not (
        chooser and chooser.rows and chooser.rows[0].path and chooser.shape is Shape.ARRAY
    ):
        return world.part(table, "pick", world.identity(key)) if things(key) else table._replace(identity=world.fresh())
    if table.shape is Shape.ROW:  # it is split, so it was more than one row after all
        table = table._replace(shape=Shape.ARRAY)
    if chooser is None or not chooser.has_rows:
        is_one = not things(key) and world.items(key) is None and only_const(key) != ir.Const(None)
        picked = table if key == NONE else world.part(table, "pick", world.identity(key))
        return one_of(world, picked) if is_one or (chooser and chooser.shape is Shape.SUMMARY) else picked
    if chooser.shape is Shape.MASK:
        limits = [
            i._replace(role="filter")
            for i in chooser.whole().learned
            if i.role == "statistic" and i.use != "fill" and i not in table.whole().learned
        ]
        side = _side_of_mask(world, chooser)
        world.log.keys[side.split] = chooser.whole().sources
        return _on_side(world, table._replace(copies=(*table.copies, *limits)), side, step)
    rows = chooser.rows if includes(table.rows, chooser.rows) else _at_positions(world, table.rows, chooser.rows[0])
    picked = table._replace(rows=rows, identity=world.same(table.identity, chooser.identity))
    return one_of(world, picked) if chooser.shape is Shape.ROW else picked


def _at_positions(world: World, rows: Rows, positions: Part) -> Rows:
    """A split of an array of positions is a split of whatever it indexes."""
    if positions.path and positions.path[0].way is not Way.PART:
        return narrowed(rows, *positions.path)
    picked = world.part(Table(rows, Shape.ARRAY, 0), "pick", positions.origin)
    return narrowed(picked.rows, *positions.path)


def one_of(world: World, table: Table) -> Table:
    return table._replace(shape=Shape.ROW, identity=world.fresh())


def _side_of_mask(world: World, mask: Table) -> Side:
    meaning = world.meaning(mask.identity)
    number, side = (meaning[1], False) if meaning[0] == "not" else (mask.identity, True)
    meaning = world.meaning(number)
    is_random = any(part.origin in world.drawn for part in mask.rows)
    if meaning[0] == "==" and side:  # the sides are the values that one column is compared with
        return Side(world.same("values", meaning[1]), meaning[2], Way.MASK)
    if meaning[0] == "==":
        return Side(world.same("values", meaning[1]), ("not", meaning[2]), Way.MASK)
    return Side(number, side, Way.RANDOM if is_random else Way.MASK)


def _on_side(world: World, table: Table, side: Side, step: Step) -> Table:
    world.split(side.split, step)
    return table._replace(rows=narrowed(table.rows, side), identity=world.same(table.identity, side))


def _between(world: World, table: Table, bounds: Bounds, step: Step) -> Table:
    start, stop, stride = bounds
    if constant(stride) not in (None, 1, -1):
        return _on_side(
            world, table, Side(world.same("every", world.identity(stride)), world.identity(start), Way.CUT), step
        )
    ends = [(bound, head) for bound, head in ((start, False), (stop, True)) if constant(bound) not in (None, 0)]
    moving = [found for bound, _ in ends if (found := world.table(bound)) and found.shape is Shape.ROW]
    if len(moving) == 2:  # a window or a batch
        return one_of(world, table._replace(rows=_at_positions(world, table.rows, moving[0].rows[0])).obscured())
    for bound, head in ends:
        table = cut(world, table, bound, step, head=head)
    return table


def cut(world: World, table: Table, bound: Value, step: Step, *, head: bool) -> Table:
    identity = world.identity(bound)
    meaning = world.meaning(identity)
    number = world.same("cut", depth(table.rows), identity)
    if isinstance(position := constant(bound), int):
        world.log.bounds[number] = position
    if meaning[0] == "size" and len(table.rows) > 1:  # tables that were put together are taken apart again
        first = tuple(part for part in table.rows if includes(meaning[1], (part,)) or includes((part,), meaning[1]))
        if first == table.rows[: len(first)] and 0 < len(first) < len(table.rows):
            rows = first if head else table.rows[len(first) :]
            world.split(-table.rows[len(first)].origin, step)
            return table._replace(rows=rows, identity=world.same(table.identity, number, head))
    return _on_side(world, table, Side(number, head, Way.CUT), step)


def write(world: World, target: ir.Attribute | ir.Index, base: Value, table: Table, value: Value) -> None:
    step = world.step(target.line, ir.describe(target, 3))
    rows: Key | None = None
    columns: Key | None = {ir.Const(target.name): ()} if isinstance(target, ir.Attribute) else None
    if isinstance(target, ir.Index):
        rows, columns = _axes(world, table, target)
    given = world.table(value)
    some_rows = rows is not None and rows is not columns and rows != Bounds(NONE, NONE)
    changed = written(world, table, columns, given, step, some_rows=some_rows)
    if given and given.has_rows and not table.rows:  # an empty table is being filled
        changed = (
            world.part(changed._replace(rows=given.rows), "filled", table.identity)
            if some_rows
            else changed._replace(rows=given.rows)
        )
        changed = changed._replace(copies=given.copies)
    owner = target.base
    if type(owner) is ir.Attribute and owner.name in INDEXERS:
        owner = owner.base
        base = expressions.evaluate(world.run, owner)
    change(world, owner, base, changed._replace(identity=table.identity))


def written(
    world: World, table: Table, columns: Key | None, value: Table | None, step: Step, *, some_rows: bool
) -> Table:
    if value and some_rows and value.has_rows:
        value = world.as_sample(value)
    content = brought(value, table)
    if some_rows or (value and not value.has_rows):
        content = content.used("fill", step)
    names = world.names(columns) if columns is not None and not isinstance(columns, Bounds) else None
    if not names:
        known = set(table.whole().learned)
        return table.given(content.obscured()._replace(learned=tuple(i for i in content.learned if i not in known)))
    for name in names:
        own = content
        if value and len(names) > 1:
            own = brought(value.only([name]), table) if name in value.columns else content.obscured()
        table = table.with_column(name, table.column(name) | own.obscured() if some_rows else own)
    return table


def brought(value: Table | None, into: Table) -> Content:
    """What a value adds to a table. The names of its columns mean something there only if its rows are the same."""
    if value is None:
        return EMPTY
    is_own = value.has_rows and not value.aggregate and (not into.rows or _origins(value) == _origins(into))
    is_one = len(value.columns) == 1 and (value.rest is None or value.shape is Shape.UNKNOWN)
    return value.whole() if is_own and is_one else mixed(map(Content.obscured, value.contents()))


def _origins(table: Table) -> set[int]:
    return {part.origin for part in table.rows}


def change(world: World, expr: ir.Expr | None, value: Value, table: Table) -> None:
    """Change a table in place. If it is a column that was just taken from another, that one changes too."""
    world.update(value, table)
    if (type(expr) is ir.Attribute or type(expr) is ir.Index) and _is_a_way_to_a_variable(expr.base):
        owner = expressions.evaluate(world.run, expr.base)
        if things(owner) and not (type(expr) is ir.Attribute and expr.name in world.libraries.attributes):
            statements.assign(world.run, expr, value, expr.line)


def _is_a_way_to_a_variable(expr: ir.Expr) -> bool:
    while type(expr) is ir.Attribute or type(expr) is ir.Index:
        expr = expr.base
    return type(expr) is ir.Name


def delete(world: World, target: ir.Attribute | ir.Index, base: Value, table: Table) -> None:
    key = _keys(world, target.key)[0] if isinstance(target, ir.Index) else NONE
    names = None if isinstance(key, Bounds) else world.names(key)
    world.update(base, table.without(names) if names else table._replace(exact=False))
