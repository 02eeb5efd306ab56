"""Executes loops: round by round where their items are known, and otherwise until a round brings nothing new."""

from __future__ import annotations

from leakward.static import ir
from leakward.static.engine import access, expressions, statements
from leakward.static.engine.state import Heap, Run
from leakward.static.engine.values import (
    NONE,
    SCALAR,
    Closure,
    External,
    Input,
    Mark,
    Ref,
    Value,
)
from leakward.static.ir import Const

_MOST_UNROLLED = (16, 6, 2)
"""Rounds of a loop that are run one by one, by how many loops are around it."""
_MOST_PASSES = (5, 3, 2)


def execute(run: Run, statement: ir.Loop) -> bool:
    frame, depth = run.frame, min(run.loop_depth, 2)
    if run.catching:
        statements.may_raise(run, statement.over)
    around, frame.jumps = frame.jumps, []
    run.loop_depth += 1
    broken: list[Heap] = []
    ended = (_for if statement.target else _while)(run, statement, broken, depth)
    run.loop_depth -= 1
    frame.jumps = around
    if ended and statements.execute(run, statement.otherwise):
        broken.append(run.heap)
    return run.merge(broken)


def _round(run: Run, statement: ir.Loop, item: Value | None, broken: list[Heap]) -> bool:
    """Run the body once. False if no path comes round again."""
    frame = run.frame
    if statement.target and item:
        statements.assign(run, statement.target, item, statement.line)
    again = [run.heap] if statements.execute(run, statement.body) else []
    for heap, leaves in frame.jumps:
        (broken if leaves else again).append(heap)
    frame.jumps = []
    return run.merge(again)


def _for(run: Run, statement: ir.Loop, broken: list[Heap], depth: int) -> bool:
    iterable = expressions.evaluate(run, statement.over)
    items = access.items(run, iterable)
    # An empty list that has a name may have been filled by code out of sight.
    if items == [] and type(statement.over) is not ir.Collection and not _is_tuple(iterable):
        items = None
    if items is None or len(items) > _MOST_UNROLLED[depth]:
        return _until_stable(run, statement, iterable, broken, depth)
    return all(_round(run, statement, item, broken) for item in items)


def _is_tuple(value: Value) -> bool:
    return all(type(atom) is Ref and atom.kind == "tuple" for atom in value)


def _while(run: Run, statement: ir.Loop, broken: list[Heap], depth: int) -> bool:
    for _ in range(1 if type(statement.over) is Const else _MOST_UNROLLED[depth]):
        holds = expressions.test(run, statement.over)
        if holds is None:
            break
        if not holds:
            return True
        if not _round(run, statement, None, broken):
            return False
    _until_stable(run, statement, None, broken, depth)
    if type(statement.over) is Const and not broken:
        run.frame.returns.append((run.heap, NONE))  # it ends some way, and what it wrote until then counts
    return type(statement.over) is not Const


def _until_stable(run: Run, statement: ir.Loop, iterable: Value | None, broken: list[Heap], depth: int) -> bool:
    """Run the body any number of times, until it brings nothing new to the next round."""
    if run.domain and iterable:
        # In a whole program, a loop over data is taken to run. A second round shows what one hands to the next.
        rounds = range(1 if depth else 2)
        return all(_round(run, statement, access.each(run, iterable, statement.line), broken) for _ in rounds)
    for number in range(_MOST_PASSES[depth]):
        before = run.heap
        run.heap = dict(before)
        if iterable is None:
            expressions.test(run, statement.over)
        item = access.each(run, iterable, statement.line) if iterable else None
        again = _round(run, statement, item, broken)
        run.merge([dict(before), run.heap] if again else [before])
        if not again or not _widen(run, before, first=number == 0):
            break
    return True


def _widen(run: Run, before: Heap, *, first: bool) -> bool:
    """Forget constants that a round changes. True if another round could go differently."""
    grew = False
    for location, old_fields in before.items():
        fields = run.heap[location]
        if fields is old_fields:
            continue
        for key, old in old_fields.items():
            value = fields[key]
            if value is old:
                continue
            added = [atom for atom in value if atom not in old]
            if added and all(type(atom) is Const for atom in old):
                run.put(location, key, {**value, SCALAR: ()})
                grew = grew or type(location) is not int or location < 0
            grew = grew or any(_is_news(atom, first) for atom in added)
    return grew


def _is_news(atom: object, first: bool) -> bool:
    if type(atom) is Input:
        return first or not atom.path or atom.guess is not None
    return type(atom) is Mark or (first and isinstance(atom, Ref | Closure | External))
