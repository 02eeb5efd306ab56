"""Executes statements. Each branch gets a heap of its own, and the heaps are merged where the branches meet."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from leakward.static import ir
from leakward.static.engine import access, classes, data, expressions, loops, operators, scopes, whole
from leakward.static.engine.state import Frame, Heap, OutOfStepsError, Run
from leakward.static.engine.values import (
    ANYTHING,
    BASE,
    NOTHING,
    OPAQUE,
    PLAIN,
    TARGET,
    Atom,
    ClassRef,
    Closure,
    External,
    Fields,
    Ref,
    Value,
    join,
    join_all,
    only_const,
    only_ref,
    stepped,
)
from leakward.static.ir import Const

_MOST_RAISED = 4
_MOST_SNAPSHOTS = 16


def execute(run: Run, body: Iterable[ir.Stmt]) -> bool:
    """False if no path reaches the end."""
    for statement in body:
        run.steps += 1
        if run.steps > run.budget:
            raise OutOfStepsError
        if _EXECUTORS[type(statement)](run, statement) is False:
            return False
    return True


def may_raise(run: Run, expr: ir.Expr) -> None:
    """Within ``try``, a handler may start from the heap as it is now."""
    if type(expr) is not Const and type(expr) is not ir.Name:
        run.raised.append((dict(run.heap), ANYTHING))


def _assign(run: Run, statement: ir.Assign) -> None:
    source, line = statement.value, statement.line
    if source is None:
        return
    if type(run.frame.scope) is str and isinstance(source, ir.DEFINITIONS) and _left_for_later(run, statement):
        return
    if run.catching:
        may_raise(run, source)
    run.line = line
    value = expressions.evaluate(run, source)
    if statement.annotation:
        value = data.typed(value, classes.declared(run, statement.annotation))
    for target in statement.targets:
        if type(target) is ir.Name and any(type(atom) is Closure and atom.role == "setter" for atom in value):
            target = ir.Name(classes.SETTER + target.id, line)
        assign(run, target, value, line)


def _left_for_later(run: Run, statement: ir.Assign) -> bool:
    """A module's functions, classes and imports are looked up when they are used, unless a name has several."""
    if run.frame.lazy is not None or run.domain:
        return False
    definition = statement.value.value if type(statement.value) is ir.Decorated else statement.value
    if type(definition) is ir.Class:
        _run_class_body(run, definition)
    target = statement.targets[0]
    return type(target) is ir.Name and len(run.program.writers(run.frame.file).get(target.id, ())) == 1


def _run_class_body(run: Run, definition: ir.Class) -> None:
    around = run.frame
    run.frame = Frame(around.function, run.new_scope({}))
    for statement in definition.body:
        if type(statement) is not ir.Assign or type(statement.value) is ir.Call:
            execute(run, (statement,))
    run.frame = around


def assign(run: Run, target: ir.Expr, value: Value, line: int) -> None:
    if len(value) > data.WIDEST:
        value = data.narrowed(run, value)
    if type(target) is ir.Name:
        if run.domain:
            value = whole.bound(run, run.domain, target.id, value)
        scopes.bind(run, target.id, stepped(value, run.frame.unit, line, target.id))
    elif type(target) is ir.Collection:
        _unpack(run, target.items, value, line)
    elif type(target) is ir.Attribute:
        base = expressions.evaluate(run, target.base)
        if run.domain and run.domain.write(target, base, value):
            return
        if (configured := _configured(run, base, target.name, value)) is not None:
            store_back(run, target.base, configured)
            return
        value = expressions.named(run, value, target.name, access.owner_of(target), line)
        value = stepped(value, run.frame.unit, line, ir.describe(target))
        if not classes.set_attribute(run, base, target.name, value, line):
            access.write(run, materialise(run, target.base, base), target.name, value)
    elif type(target) is ir.Index:
        _assign_item(run, target, value, line)


def _configured(run: Run, base: Value, name: str, value: Value) -> Value | None:
    changed = {
        run.family.configure(atom, name, value) if type(atom) is External else atom: t for atom, t in base.items()
    }
    return None if changed.keys() == base.keys() else changed


def _assign_item(run: Run, target: ir.Index, value: Value, line: int) -> None:
    base = expressions.evaluate(run, target.base)
    if run.domain and run.domain.write(target, base, value):
        return
    key = expressions.evaluate(run, target.key)
    known = only_const(key)
    if known and type(known.value) is str:
        value = expressions.named(run, value, known.value, access.owner_of(target), line)
    if type(target.key) is ir.Slice:
        if (items := access.items(run, value)) is not None and _replace_slice(run, base, target.key, items):
            return
        value = access.each(run, value, line)
    value = stepped(value, run.frame.unit, line, ir.describe(target))
    if not classes.call_hook(run, base, "__setitem__", [key, value], line) and not access.put(run, base, key, value):
        access.put(run, materialise(run, target.base, base), key, value)


def _replace_slice(run: Run, target: Value, bounds: ir.Slice, new: list[Value]) -> bool:
    """False if it is not known which items go."""
    ref, items, part = only_ref(target), access.items(run, target), expressions.known_slice(run, bounds)
    if ref is None or ref.kind != "list":
        return False
    if items is None or part is None or (new and part.step not in (None, 1)):
        access.shuffle(run, ref)
        return False
    if new:
        items[part] = new
    else:
        del items[part]
    access.refill(run, ref, items)
    return True


def materialise(run: Run, expr: ir.Expr, value: Value) -> Value:
    """An object for a value of which nothing is known, so that what is written to it can be read again."""
    if all(type(atom) is External and not atom.path.endswith(")") for atom in value) and type(expr) is ir.Attribute:
        value = join(value, ANYTHING)
    made: Value = {run.new("foreign", {BASE: value}): ()}
    store_back(run, expr, made)
    return made


def store_back(run: Run, expr: ir.Expr, value: Value) -> None:
    if type(expr) is ir.Name:
        scopes.rebind(run, expr.id, value)
    elif type(expr) is ir.Attribute or (type(expr) is ir.Index and type(expr.key) is Const):
        base = expressions.evaluate(run, expr.base)
        key = expr.name if isinstance(expr, ir.Attribute) else expr.key.value if type(expr.key) is Const else None
        if not access.write(run, base, key, value):
            access.write(run, materialise(run, expr.base, base), key, value)


def _unpack(run: Run, targets: tuple[ir.Item, ...], value: Value, line: int) -> None:
    star = next((index for index, item in enumerate(targets) if item.spread), None)
    items = access.items(run, value)
    mapping = any(type(atom) is Ref and atom.kind in ("dict", "set") for atom in value)
    for index, item in enumerate(targets):
        position = index if star is None or index < star else index - len(targets)
        if index == star and items is not None:
            part = access.sequence(run, "list", items[index : len(items) + position + 1])
        elif index == star:
            part = access.unordered(run, "list", access.each(run, value, line))
        elif items is not None and -len(items) <= position < len(items):
            part = items[position]
        else:
            part = access.each(run, value, line) if mapping else access.read(run, value, position, line)
        assign(run, item.value, part, line)


def _update(run: Run, statement: ir.Update) -> None:
    if run.catching:
        may_raise(run, statement.value)
    run.line = statement.line
    old, value = expressions.evaluate(run, statement.target), expressions.evaluate(run, statement.value)
    changed = [atom for atom in old if type(atom) is Ref and atom.kind in ("list", "set", "dict")]
    if len(changed) < len(old) or statement.operator not in ("+", "|"):
        assign(run, statement.target, operators.update(run, statement.operator, old, value), statement.line)
        return
    for ref in changed:
        if ref.kind == "dict":
            access.update(run, {ref: ()}, value)
        else:
            expressions.extend(run, ref, value)


def _evaluate(run: Run, statement: ir.Evaluate) -> None:
    if run.catching:
        may_raise(run, statement.value)
    if type(statement.value) is ir.Call:
        run.line = statement.value.line
    expressions.evaluate(run, statement.value)


def _delete(run: Run, statement: ir.Delete) -> None:
    for target in statement.targets:
        if type(target) is ir.Name:
            scopes.bind(run, target.id, PLAIN)
        elif type(target) is ir.Index and type(target.key) is ir.Slice:
            _replace_slice(run, expressions.evaluate(run, target.base), target.key, [])
        elif type(target) is ir.Attribute or type(target) is ir.Index:
            base = expressions.evaluate(run, target.base)
            if run.domain and run.domain.delete(target, base):
                continue
            key = (
                Const(target.name)
                if isinstance(target, ir.Attribute)
                else only_const(expressions.evaluate(run, target.key))
            )
            if key:
                access.remove(run, base, key.value)


def _return(run: Run, statement: ir.Return) -> bool:
    if run.catching:
        may_raise(run, statement.value)
    run.line = statement.line
    frame = run.frame
    value = stepped(
        expressions.evaluate(run, statement.value), frame.unit, statement.line, f"{frame.function.name} returns it"
    )
    frame.returns.append((run.heap, value))
    return False


def _raise(run: Run, statement: ir.Raise) -> bool:
    run.line = statement.line
    value = expressions.evaluate(run, statement.value) if statement.value else run.caught or ANYTHING
    run.raised.append((dict(run.heap), value))
    return False


def escaping(run: Run) -> Value:
    """The exceptions that leave a function with data in them, each with that data as its one argument."""
    result: Value = {}
    now = run.heap
    for heap, value in run.raised:
        for atom in value if len(result) < _MOST_RAISED else ():
            if type(atom) is Ref:
                run.heap = heap
                held = {a: t for a, t in data.derive_all(run, [{atom: ()}]).items() if data.is_telling(a)}
                fields: Fields = {key: field for key, field in run.fields(atom.id).items() if key == BASE}
                flat: Fields = {
                    key: data.made_from(run, [field]) for key, field in run.fields(atom.id).items() if key != BASE
                }
                run.heap = now
                if held:
                    result[run.new(atom.kind, {**flat, **fields}, atom.of)] = ()
    return result


def _jump(run: Run, statement: ir.Jump) -> bool:
    run.frame.jumps.append((run.heap, statement.leaves_loop))
    return False


def _if(run: Run, statement: ir.If) -> bool:
    ends: list[Heap] = []
    for condition, body in statement.branches:
        if run.catching:
            may_raise(run, condition)
        holds = expressions.test(run, condition)
        if holds is False:
            continue
        before = run.heap
        if holds is None:
            run.heap = dict(before)
        if execute(run, body):
            ends.append(run.heap)
        if holds:
            return run.merge(ends)
        run.heap = before
    if execute(run, statement.otherwise):
        ends.append(run.heap)
    return run.merge(ends)


def _try(run: Run, statement: ir.Try) -> bool:
    frame = run.frame
    around, run.raised = run.raised, []
    returns, jumps = len(frame.returns), len(frame.jumps)
    start = dict(run.heap)
    run.catching += 1
    finished = execute(run, statement.body)
    run.catching -= 1
    raised, run.raised = run.raised, []
    ends = [run.heap] if finished and execute(run, statement.otherwise) else []
    for handler in statement.handlers:
        run.heap = dict(start)
        types = expressions.evaluate(run, handler.types) if handler.types else NOTHING
        wanted = [atom for item in access.items(run, types) or [types] for atom in item]
        verdicts = [_catches(run, wanted, heap, value) for heap, value in raised]
        caught = [pair for pair, verdict in zip(raised, verdicts, strict=True) if verdict is not False]
        raised = [pair for pair, verdict in zip(raised, verdicts, strict=True) if verdict is not True]
        if caught and _handle(run, handler, caught):
            ends.append(run.heap)
    run.raised += raised
    if statement.final:
        _finally_on_other_exits(run, statement, returns, jumps)
    run.raised = around + [pair for pair in run.raised if run.catching or pair[1] is not ANYTHING]
    return run.merge(ends) and execute(run, statement.final)


def _handle(run: Run, handler: ir.Handler, caught: list[tuple[Heap, Value]]) -> bool:
    run.merge(_some(caught))
    around, run.caught = run.caught, join_all([value for _, value in caught])
    if handler.target:
        assign(run, handler.target, run.caught, handler.line)
    finished = execute(run, handler.body)
    run.caught = around
    return finished


def _some(raised: list[tuple[Heap, Value]]) -> list[Heap]:
    """Of a long run of statements that may each raise, an even spread stands for all."""
    vague = [heap for heap, value in raised if value is ANYTHING]
    heaps = [*vague[:: len(vague) // _MOST_SNAPSHOTS + 1], *vague[-1:], *(h for h, v in raised if v is not ANYTHING)]
    return [dict(heaps[0]), *heaps[1:]]


def _finally_on_other_exits(run: Run, statement: ir.Try, returns: int, jumps: int) -> None:
    frame = run.frame
    others = [*(heap for heap, _ in frame.returns[returns:]), *(heap for heap, _ in frame.jumps[jumps:])]
    heaps = [*map(dict, others), *(_some(run.raised) if run.raised else ())]
    leaving = len(frame.returns)
    if run.merge(heaps) and execute(run, statement.final):
        frame.returns[returns:leaving] = [(dict(run.heap), value) for _, value in frame.returns[returns:leaving]]
    elif heaps:
        del frame.returns[returns:leaving]  # its own return replaces theirs


def _catches(run: Run, wanted: list[Atom], heap: Heap, error: Value) -> bool | None:
    """``None`` where it may or may not."""
    if not wanted or any(atom in _EVERY_ERROR for atom in wanted):
        return True
    if len(error) != 1 or not all(isinstance(atom, ClassRef | External) for atom in wanted):
        return None
    (atom,) = error
    if type(atom) is Ref and any("ExceptionGroup" in str(base) for base in heap.get(atom.id, {}).get(BASE, ())):
        return None
    kind = atom.of or atom if type(atom) is Ref else atom
    if type(kind) is Ref:
        made = [base for base in heap.get(kind.id, {}).get(BASE, ()) if type(base) is External]
        kind = External(made[0].path.removesuffix("()")) if made else OPAQUE
    if not isinstance(kind, ClassRef | External):
        return None
    ancestry = classes.ancestry(run, kind)
    if any(base in wanted for base in ancestry):
        return True
    pairs = [(a.path, b.path) for a in ancestry for b in wanted if type(a) is External and type(b) is External]
    answers = {run.language.is_subclass(*pair) for pair in pairs}
    return True if True in answers else None if None in answers else False


_EVERY_ERROR = (External("builtins.Exception"), External("builtins.BaseException"))


def _with(run: Run, statement: ir.With) -> bool:
    managers = []
    swallows = False
    for expr, target in statement.items:
        if run.catching:
            may_raise(run, expr)
        value = expressions.evaluate(run, expr)
        managers.append(value)
        swallows = swallows or any(type(atom) is External and "suppress" in atom.path for atom in value)
        entered = _entered(run, value, statement.line)
        if target:
            assign(run, target, entered, statement.line)
    before = [dict(run.heap)] if swallows else []
    ends = [*before, run.heap] if execute(run, statement.body) else before
    if not run.merge(ends) and not any(type(atom) is Ref and atom.of for value in managers for atom in value):
        return False
    run.heap = run.heap if ends else dict(run.heap)
    for value in reversed(managers):
        for name in ("__exit__", "__aexit__"):
            classes.call_hook(run, {atom: () for atom in value if type(atom) is Ref}, name, [PLAIN] * 3, statement.line)
    return bool(ends)


def _entered(run: Run, value: Value, line: int) -> Value:
    if hooked := classes.call_hook(run, value, "__enter__", [], line) or classes.call_hook(
        run, value, "__aenter__", [], line
    ):
        return hooked
    generators: Value = {
        atom: () for atom in value if type(atom) is Ref and atom.kind == "list" and TARGET in run.fields(atom.id)
    }
    return access.each(run, generators, line) if generators else value


_EXECUTORS: dict[type, Callable[[Run, Any], bool | None]] = {
    ir.Assign: _assign,
    ir.Update: _update,
    ir.Evaluate: _evaluate,
    ir.Delete: _delete,
    ir.Return: _return,
    ir.Raise: _raise,
    ir.Jump: _jump,
    ir.If: _if,
    ir.Loop: lambda run, statement: loops.execute(run, statement),
    ir.Try: _try,
    ir.With: _with,
}
