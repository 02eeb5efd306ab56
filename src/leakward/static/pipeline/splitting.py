"""Calls that split rows, or draw some of them."""

from __future__ import annotations

from leakward.static.engine import access
from leakward.static.engine.values import NONE, NOTHING, Step, Value, const, only_const
from leakward.static.pipeline import selecting
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.events import Remark, Tool
from leakward.static.pipeline.rows import HELD, TRAIN, Side, Way, depth, narrowed
from leakward.static.pipeline.tables import Shape, Table
from leakward.static.pipeline.world import World, constant

_SEEDS = ("random_state", "seed", "generator")


def on_side(world: World, table: Table, side: Side) -> Table:
    shape = table.shape if table.shape in (Shape.FRAME, Shape.UNKNOWN) else Shape.ARRAY
    return table._replace(
        rows=narrowed(table.rows, side), shape=shape, identity=world.same(table.identity, side), renumbered=False
    )


def check_seed(world: World, step: Step, named: dict[str, Value], extra: Value = NOTHING) -> bool:
    """Whether a call that draws at random was given a seed. If nothing fixes what it draws, that is a finding."""
    seeded = any(name in named and constant(named[name]) is not None for name in _SEEDS)
    if not (seeded or extra or world.log.seeded):
        world.log.remarks.append(Remark("no_random_state", step))
    return seeded


def _sides(call: Call, table: Table, *, shuffles: bool) -> tuple[Side, Side]:
    world, named = call.world, call.given.named
    is_fixed = not shuffles or check_seed(world, call.step, named, call.given.extra)
    # Arguments that are not known are taken to be the same, so that two splits differ only if that is sure.
    options = [(name, only_const(value)) for name, value in sorted(named.items())]
    number = world.same("split", depth(table.rows), *options) if is_fixed else world.fresh()
    world.split(number, call.step, table, shuffles=shuffles)
    way = Way.RANDOM if shuffles else Way.CUT
    return Side(number, TRAIN, way), Side(number, HELD, way)


@action("split")
def _split(call: Call) -> Value:
    world = call.world
    tables = [world.data(value) for value in (call.subject, *call.given.positional)]
    shuffles = call.option(None, "shuffle", default=True) is True
    sides = _sides(call, tables[0], shuffles=shuffles)
    halves = [
        world.new(on_side(world, table._replace(order=None) if shuffles else table, side))
        for table in tables
        for side in sides
    ]
    return access.sequence(world.run, "list", halves)


@action("split_dataset")
def _split_dataset(call: Call) -> Value:
    world, table = call.world, call.world.data(call.subject)
    sides = _sides(call, table, shuffles=call.option(None, "shuffle", default=True) is True)
    train, test = (world.new(on_side(world, table, side)) for side in sides)
    return {world.run.new("dict", {"train": train, "test": test}): ()}


@action("split_by_lengths")
def _split_by_lengths(call: Call) -> Value:
    world, table = call.world, call.world.data(call.subject)
    count = len(world.items(call.argument(0, "lengths")) or (0, 0))
    if len(call.given.positional) > 1:
        call.given.named["generator"] = call.given.positional[1]
    train, held = _sides(call, table, shuffles=call.name != "split_dataset" or call.option(None, "shuffle") is True)
    sides = [train, *([held] if count == 2 else (held._replace(side=index) for index in range(1, count)))]
    return access.sequence(world.run, "list", [world.new(on_side(world, table, side)) for side in sides])


@action("split_at")
def _split_at(call: Call) -> Table | Value:
    world, table = call.world, call.world.data(call.subject)
    bounds = world.items(call.argument(0, "indices_or_sections"))
    if not bounds or call.option(1, "axis", default=0) != 0:
        return table.obscured()._replace(shape=Shape.UNKNOWN)
    edges = zip([NONE, *bounds], [*bounds, NONE], strict=True)
    pieces = [selecting.of_rows(world, table, selecting.Bounds(start, stop), call.step) for start, stop in edges]
    return access.sequence(world.run, "list", list(map(world.new, pieces)))


@action("head")
def _head(call: Call) -> Table:
    table, count = call.table, call.argument(0, "n", "count", "indices") or const(5)
    if not table.has_rows or table.shape is Shape.ROW:
        return table
    if call.name not in ("head", "tail") and (positions := call.world.table(count)) and positions.has_rows:
        return selecting.of_rows(call.world, table, count, call.step)
    if call.name == "tail":
        count = call.world.new(call.world.number(call.world.same("from the end", call.world.identity(count))))
    return selecting.cut(call.world, table, count, call.step, head=call.name not in ("tail", "skip"))


@action("slice")
def _slice(call: Call) -> Table:
    """An offset and a length."""
    world, start = call.world, call.argument(0, "offset")
    if constant(start) == 0:
        return selecting.cut(world, call.table, call.argument(1, "length") or NONE, call.step, head=True)
    rest = selecting.cut(world, call.table, start, call.step, head=False)
    return selecting.cut(world, rest, length, call.step, head=True) if (length := call.argument(1, "length")) else rest


@action("query")
def _query(call: Call) -> Table:
    world, table = call.world, call.table
    side = Side(world.same(*call.signature()), True, Way.MASK)
    world.split(side.split, call.step)
    return on_side(world, table, side) if table.has_rows else table


@action("sample")
def _sample(call: Call) -> Table | Value:
    world = call.world
    if call.name == "resample" and not call.library:
        return call.table._replace(shape=Shape.GROUPS)
    tables = [world.data(value) for value in (call.subject, *(call.given.positional if call.library else ()))]
    if call.option(None, "replace", "with_replacement", default=call.name == "resample") is True:
        check_seed(world, call.step, call.given.named, call.given.extra)
        copies, drawn = world.learn("duplicator", call.step, tables[0].rows), Side(world.fresh(), True, Way.MASK)
        made = [on_side(world, table._replace(copies=(*table.copies, copies)), drawn) for table in tables]
    elif call.name == "shuffle" or call.option(None, "frac", "fraction") == 1:
        made = [table._replace(order=None, identity=world.fresh()) for table in tables]
    else:
        is_fixed = any(name in call.given.named for name in _SEEDS)
        side = Side(
            world.same(depth(tables[0].rows), *call.signature()) if is_fixed else world.fresh(), True, Way.RANDOM
        )
        world.split(side.split, call.step)
        made = [on_side(world, table, side) for table in tables]
    return made[0] if len(made) == 1 else access.sequence(world.run, "list", list(map(world.new, made)))


def is_random(world: World, tool: Tool) -> bool:
    return constant(tool.options.get("shuffle"), tool.name in world.libraries.random) is True


def folds(world: World, splitter: Tool | None, step: Step, table: Table, groups: Value) -> tuple[Side, Side]:
    if splitter and splitter.role == "group_splitter" and not groups:
        world.log.remarks.append(Remark("group_cv_missing_groups", step, splitter.step))
    is_one_split = splitter is not None and constant(splitter.options.get("n_splits", splitter.options.get("0"))) == 1
    number, way = world.fresh(), Way.RANDOM if is_one_split else Way.FOLDS
    if splitter and splitter.role == "group_splitter" and (by := world.table(groups)):
        world.log.keys[number] = by.whole().sources
    world.split(
        number,
        step,
        table,
        shuffles=splitter is not None and is_random(world, splitter) and splitter.role == "splitter",
    )
    return Side(number, TRAIN, way), Side(number, HELD, way)


def indices(call: Call, splitter: Tool | None) -> Value:
    """What a splitter yields. One pair stands for all of them."""
    world = call.world
    sides = folds(
        world, splitter, call.step, world.data(call.argument(0, "X")), call.argument(2, "groups") or call.given.extra
    )
    positions = world.origin(Shape.ARRAY)
    pair = access.sequence(world.run, "tuple", [world.new(on_side(world, positions, side)) for side in sides])
    return access.unordered(world.run, "list", pair)
