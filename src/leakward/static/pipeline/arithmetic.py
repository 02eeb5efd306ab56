"""Operators on tables, and whatever else puts values together row by row."""

from __future__ import annotations

from collections.abc import Sequence

from leakward.static.engine.values import BOOLEAN, Step, Value
from leakward.static.pipeline import selecting
from leakward.static.pipeline.rows import Part
from leakward.static.pipeline.tables import Content, Shape, Table, either, mixed
from leakward.static.pipeline.world import World

EXPRESSION = (Part(0),)
"""The rows of an expression like ``pl.col("age")``, which are those of the table that it is given to."""
_TESTS = ("is", "is not", "in", "not in", "not", "is instance", "has length", "has at least", "matched")
_OPPOSITES = {">=": "<", "<=": ">", "!=": "=="}
_COMPARISONS = ("<", ">", "==", *_OPPOSITES)
_SCALING = ("-", "/", "//", "*", "+", "@")


def combined(world: World, tables: Sequence[Table], step: Step, use: str = "") -> Table:
    """The rows are those of the first that has rows of its own."""
    ranks = [(not t.has_rows, t.aggregate, t.shape is Shape.ROW, t.shape is Shape.UNKNOWN) for t in tables]
    position = ranks.index(min(ranks))
    base = tables[position]
    others = [table for index, table in enumerate(tables) if index != position]
    content = mixed(selecting.brought(on_rows(table, base), base) for table in others)
    if len(base.columns) != 1:
        content = content.obscured()
    result = base.given(content.used(use, step) if use and base.has_rows and not base.aggregate else content)
    return result._replace(identity=world.fresh(), order=base.order or next((t.order for t in others if t.order), None))


def on_rows(expression: Table, table: Table) -> Table:
    if table.rows == EXPRESSION or not any(item.rows == EXPRESSION for item in expression.whole().learned):
        return expression._replace(rows=table.rows) if expression.rows == EXPRESSION else expression

    def moved(content: Content) -> Content:
        return content._replace(
            learned=tuple(i._replace(rows=table.rows) if i.rows == EXPRESSION else i for i in content.learned)
        )

    return expression.mapped(moved)._replace(rows=table.rows if expression.rows == EXPRESSION else expression.rows)


def compared(result: Table, tables: Sequence[Table], score: Step | None = None) -> Table:
    """Notes that predictions have met true values, if they have. Without ``score``, a later sum is the score."""
    predictions = [use for table in tables for use in table.whole().predictions]
    if not predictions or not any(table.has_rows and not table.whole().predictions for table in tables):
        return result
    for use in predictions:
        use.compared, use.scored = True, use.scored or score
    return result.given(Content(predictions=tuple(predictions), compared=True))


def operate(world: World, operator: str, operands: list[Value], *, in_place: bool) -> Value:
    if operator in _TESTS or operator.startswith("has "):
        return BOOLEAN
    step = world.step(world.run.line, "arithmetic")
    tables = [table for table in map(world.table, operands) if table]
    if operator == "+" and len(tables) == 2 and all(table.is_list for table in tables):
        return world.changed(either(tables))
    result = combined(world, tables, step, "scale" if operator in _SCALING else "")
    if operator == "-" and len(tables) == 2:
        result = _cancelled(result, *tables)
    if operator in ("-", "==", "!="):
        is_counted = operator != "-" and result.shape is Shape.ROW
        result = compared(result, tables, step._replace(text="a comparison") if is_counted else None)
    identity = world.same(_OPPOSITES.get(operator, operator), *map(world.identity, operands))
    if operator in _OPPOSITES:
        identity = world.same("not", identity)
    elif operator == "~":
        identity = negation(world, result.identity if len(tables) != 1 else tables[0].identity)
    if operator in (*_COMPARISONS, "~", "&", "|") and result.has_rows and result.shape is not Shape.ROW:
        is_mask = operator in _COMPARISONS or result.shape is not Shape.FRAME
        result = result._replace(shape=Shape.MASK) if is_mask else result
    result = result._replace(identity=identity)
    old = world.table(operands[0])
    if in_place and old and old.has_rows and old.shape is not Shape.ROW and result.whole().learned:
        world.update(operands[0], result)
    return world.new(result)


def _cancelled(result: Table, total: Table, own: Table) -> Table:
    """A sum, less the row's own value, no longer gives that value away."""
    sources = own.whole().sources
    if not sources or not any(item.sources == sources for item in total.whole().learned) or total.whole().sources:
        return result
    return result.mapped(lambda c: c.obscured()._replace(learned=tuple(i for i in c.learned if i.role != "window")))


def negation(world: World, identity: int) -> int:
    meaning = world.meaning(identity)
    return int(meaning[1]) if meaning[0] == "not" else world.same("not", identity)
