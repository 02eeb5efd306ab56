"""Calls that compute something from many rows."""

from __future__ import annotations

from leakward.static import ir
from leakward.static.engine import access, calls
from leakward.static.engine.state import Given
from leakward.static.engine.values import PLAIN, External, Value
from leakward.static.pipeline import arithmetic, selecting
from leakward.static.pipeline.calling import Call, action
from leakward.static.pipeline.tables import AHEAD, EMPTY, Content, Learned, Shape, Table
from leakward.static.pipeline.world import constant

_COUNTS = ("count", "size", "len", "nunique", "value_counts")


def _learned(call: Call, table: Table, role: str, *, grouped: bool = False) -> Table:
    """Each column is replaced by what is learned from it."""
    world = call.world
    named = [name for value in call.given.all() for name in _mentioned(call, value)] if grouped else []

    def learned(content: Content) -> Content:
        if content.is_time and not grouped:  # the first or the last day is only a point to count from
            return EMPTY
        item = world.learn(role, call.step, table.rows, content.sources or named, grouped=grouped)
        return Content(learned=(item._replace(keys=table.keys) if grouped else item,))

    return table.mapped(learned)


def _mentioned(call: Call, value: Value) -> list[str]:
    items = call.world.items(value) if constant(value) is ... else [value]
    expression = call.world.table(value)
    found = [name for item in items or () if isinstance(name := constant(item), str)]
    return [*found, *(name for item in expression.whole().learned for name in item.sources)] if expression else found


def _by_group(call: Call, table: Table, role: str) -> Table:
    made = _learned(call, table, role, grouped=True)
    own = call.world.origin(Shape.FRAME if len(table.columns) != 1 or table.rest is not None else Shape.ARRAY)
    return own._replace(columns=made.columns, rest=made.rest, exact=False, aggregate=True)


def _role(call: Call) -> str:
    wanted = call.option(0, "func", "aggfunc") if call.name in ("agg", "aggregate", "transform") else call.name
    return "count" if wanted in _COUNTS else "statistic"


@action("reduce")
def reduce(call: Call) -> Table:
    world, table = call.world, call.table
    if call.library == "builtins" and call.given.positional:
        return arithmetic.combined(world, [table, *call.others()], call.step)
    if table.shape is Shape.WINDOWS:
        return table._replace(shape=Shape.ARRAY, identity=world.fresh())
    if table.shape is Shape.GROUPS:
        return _by_group(call, table, _role(call))
    whole = table.whole()
    takes_axis_first = call.name not in ("quantile", "percentile", "nanpercentile", "nanquantile", "agg", "norm")
    axis = call.argument(0 if takes_axis_first else 1, "axis", "dim")
    axes = [constant(item) for item in world.items(axis) or [axis]]
    if table.has_rows and all(item in selecting.ACROSS for item in axes):
        return table.of(whole.obscured(), Shape.ROW if table.shape is Shape.ROW else Shape.ARRAY)
    if whole.predictions:
        score(call, whole)
        return world.number(content=Content(predictions=whole.predictions, compared=whole.compared))
    if not table.teaches:
        return table.obscured()._replace(identity=world.fresh())
    if table.aggregate or table.shape is Shape.MASK:
        return world.number(content=whole.obscured() if table.aggregate else EMPTY)
    made = _learned(call, table, "statistic")
    return world.number()._replace(columns=made.columns, rest=made.rest)


def score(call: Call, content: Content) -> None:
    for use in content.predictions if content.compared else ():
        use.scored = use.scored or call.step


@action("size")
def _size(call: Call) -> Table:
    """A count of rows says nothing of their values."""
    world, table = call.world, call.table
    if table.shape is Shape.GROUPS:
        return _by_group(call, table, "count")
    if type(call.owner) is ir.Attribute and call.owner.name == "str":
        return table.obscured()._replace(identity=world.fresh())
    score(call, table.whole())
    return world.number(world.same("size", table.rows) if call.name in ("len", "__len__") and table.rows else None)


@action("frequencies")
def _frequencies(call: Call) -> Table:
    table = call.table
    return _by_group(call, table, "count") if table.has_rows and table.shape is not Shape.ROW else table.obscured()


@action("pivot")
def _pivot(call: Call) -> Table:
    arithmetic.compared(call.table, [call.table, *call.others()], call.step)
    return _by_group(call, call.table, "statistic") if call.table.has_rows else call.table


@action("correlate")
def _correlate(call: Call) -> Table:
    world, table = call.world, call.table
    arithmetic.compared(table, [table, *call.others()], call.step)
    sources = [name for other in call.others() for name in other.whole().sources]
    learned = world.learn("correlation", call.step, table.rows, sources)
    return world.number(content=Content(learned=(learned,)) if table.has_rows else EMPTY)


@action("rank_features")
def _rank_features(call: Call) -> Table:
    """A score for each column, by how well it tells the labels apart."""
    world = call.world
    return world.number(content=Content(learned=(world.learn("selector", call.step, world.data(call.subject).rows),)))


def _keys(call: Call) -> frozenset[str]:
    by = call.argument(0, "by")
    table = call.world.table(by)
    return frozenset(call.world.names(by) or (table.whole().sources if table else ()))


@action("group")
def _group(call: Call) -> Table:
    return call.table._replace(shape=Shape.GROUPS, keys=_keys(call)) if call.table.has_rows else call.table


@action("within")
def _within(call: Call) -> Table:
    """What follows is about each row's own list."""
    return selecting.one_of(call.world, call.table)


@action("over")
def _over(call: Call) -> Table:
    keys = _keys(call)
    return call.table.mapped(
        lambda c: c._replace(learned=tuple(i._replace(grouped=True, keys=keys) for i in c.learned))
    )


def ungrouped(table: Table) -> Table:
    if table.shape not in (Shape.GROUPS, Shape.WINDOWS):
        return table
    return table._replace(shape=Shape.ARRAY if len(table.columns) == 1 and table.rest is None else Shape.FRAME)


@action("window")
def _window(call: Call) -> Table:
    table = call.table
    role = "ahead" if call.option(None, "center") is True else "window"
    if call.option(None, "closed") in ("left", "neither"):
        return table.obscured()._replace(shape=Shape.WINDOWS)
    made = table.mapped(lambda c: c.obscured() | _looking(call, role, c))
    return made._replace(shape=Shape.WINDOWS, order=table.order or call.world.learn("lag", call.step, table.rows))


@action("running")
def _running(call: Call) -> Table:
    """Each value is made from its own row and those before it."""
    table = ungrouped(call.table)
    return table.mapped(lambda c: c.obscured() | _looking(call, "window", c))._replace(identity=call.world.fresh())


def _looking(call: Call, role: str, content: Content) -> Content:
    sources = {*content.sources, *(name + AHEAD for name in content.sources if role == "ahead")}
    return Content(learned=(call.world.learn(role, call.step, call.table.rows, sources),)) if sources else EMPTY


@action("shift")
def _shift(call: Call) -> Table:
    table = ungrouped(call.table)
    periods = call.option(0, "periods", "n", default=1)
    meaning = call.world.meaning(call.world.identity(call.argument(0, "periods")))
    ahead = periods < 0 if isinstance(periods, int | float) else meaning[:1] == ("-",) and len(meaning) == 2

    def moved(content: Content) -> Content:
        if ahead:
            sources = frozenset(name + AHEAD for name in content.sources)
            windows = Content(frozenset(name for i in content.learned if i.role == "window" for name in i.sources))
            return content._replace(sources=sources) | _looking(call, "ahead", content | windows)
        return content.obscured()._replace(learned=tuple(i for i in content.learned if i.role != "window"))

    order = table.order or call.world.learn("lag", call.step, table.rows)
    return table.mapped(moved)._replace(identity=call.world.fresh(), order=order, exact=table.rest is None)


def shaped_by(call: Call, table: Table, role: str) -> Table:
    """For a function that learns from a table and applies that to it, in one call."""
    if not table.teaches:
        return table
    learned: Learned = call.world.learn(role, call.step, table.rows)._replace(use=role)
    return table.given(Content(learned=(learned,)))._replace(identity=call.world.fresh())


@action("scale")
def _scale(call: Call) -> Table:
    table = call.world.data(call.subject)
    return table if call.option(None, "axis") in selecting.ACROSS else shaped_by(call, table, "preprocessor")


@action("bin")
def _bin(call: Call) -> Table:
    """Given edges are learned from nothing, and a number of bins spreads over the values that there are."""
    table = arithmetic.combined(call.world, [call.table, *call.others()], call.step)
    learns = call.name == "qcut" or isinstance(call.option(0, "bins"), int)
    return shaped_by(call, table, "transformer") if learns else table


@action("dummies")
def _dummies(call: Call) -> Table:
    table = call.world.data(call.subject)
    names = call.world.names(call.argument(None, "columns")) or []
    made = shaped_by(call, table, "dummies")
    return made._replace(shape=Shape.FRAME, dropped=made.dropped.union(names))


@action("encode")
def _encode(call: Call) -> Table:
    return shaped_by(call, call.table, "encoder")


@action("fill")
def _fill(call: Call) -> Table:
    world, table = call.world, ungrouped(call.table)
    if call.option(None, "strategy") in ("mean", "min", "max"):
        return arithmetic.combined(
            world, [table, reduce(call._replace(given=Given([], {}, call.given.line)))], call.step, "fill"
        )
    value = call.argument(0, "value")
    keys = world.items(value) if table.shape is Shape.FRAME and call.name == "fillna" else None
    if keys and (names := world.names(value)):
        for name in names:
            filler = selecting.brought(world.table(access.read(world.run, value, name)), table)
            table = table.with_column(name, table.column(name) | filler.used("fill", call.step))
        return table
    fillers = [other.mapped(Content.obscured) for other in call.others()]
    return arithmetic.combined(world, [table, *fillers], call.step, "fill")


@action("choose")
def _choose(call: Call) -> Table:
    """As ``np.where``: a test, and the values to choose between."""
    tables = [call.table, *call.others()]
    made = arithmetic.combined(call.world, tables, call.step, "limit" if call.name == "clip" else "fill")
    return made._replace(shape=Shape.ARRAY) if made.shape is Shape.MASK else made


@action("apply")
def apply(call: Call) -> Table | Value:
    """A function is run on each value, row, column or group."""
    world, table = call.world, call.table
    function = call.argument(0, "func", "arg", "function")
    can_be_called = calls.callables(world.run, function) or any(type(atom) is External for atom in function)
    if table.shape is Shape.GROUPS and not calls.callables(world.run, function) and call.name == "transform":
        name = constant(function)
        if isinstance(name, str) and world.libraries.methods.get(name) not in ("reduce", "size"):
            return calls.call_method(world.run, call.subject, name, call.given.dropping(1))
        return ungrouped(_learned(call, table, _role(call), grouped=True))._replace(identity=world.fresh())
    if not can_be_called or table.shape is Shape.WINDOWS:
        return arithmetic.combined(
            world, [ungrouped(table), *(t.mapped(Content.obscured) for t in call.others())], call.step
        )
    by_column = table.shape is Shape.FRAME and call.name in ("apply", "transform") and len(table.columns) != 1
    together = table.shape is Shape.GROUPS or (by_column and call.option(1, "axis") not in selecting.ACROSS)
    piece = ungrouped(table) if together or not table.has_rows else selecting.one_of(world, table)
    extra = world.items(call.argument(None, "args")) or []
    named = {name: value for name, value in call.given.named.items() if name not in ("axis", "args", "func")}
    result = world.table(
        calls.call_value(world.run, function, Given([world.new(piece), *extra], named, call.given.line)) or PLAIN
    )
    content = result.whole().obscured() if result else EMPTY
    if table.shape is Shape.GROUPS:
        known = set(table.whole().learned)
        content = content._replace(
            learned=tuple(i if i in known else i._replace(grouped=True, keys=table.keys) for i in content.learned)
        )
    if together and result and not result.has_rows and call.name != "transform":
        return _by_group(call, table, "statistic") if table.shape is Shape.GROUPS else result
    if table.shape is Shape.FRAME and not together and call.name == "apply":
        return table.of(content.used("fill", call.step), Shape.ARRAY)._replace(identity=world.fresh())
    return ungrouped(table).obscured().given(content.used("fill", call.step))._replace(identity=world.fresh())


@action("pipe")
def _pipe(call: Call) -> Value:
    return calls.call_value(
        call.world.run, call.argument(0, "func") or PLAIN, call.given.dropping(1).after(call.subject)
    )
