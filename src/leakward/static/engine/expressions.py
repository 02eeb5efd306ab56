"""Evaluates expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from leakward.static import ir
from leakward.static.engine import access, calls, classes, data, operators, scopes, statements
from leakward.static.engine.interfaces import Use
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import (
    ANYTHING,
    DEFAULT,
    NOTHING,
    PARENT,
    PART,
    PLAIN,
    SIZE,
    TARGET,
    Alias,
    ClassRef,
    Closure,
    External,
    Fields,
    Ref,
    Value,
    const,
    join,
    only_const,
    stepped,
)
from leakward.static.ir import Const

_MOST_UNROLLED = 12


def evaluate(run: Run, expr: ir.Expr) -> Value:
    """Never empty."""
    return _EVALUATORS[type(expr)](run, expr)


def _const(run: Run, expr: Const) -> Value:
    return {expr: ()}


def _name(run: Run, expr: ir.Name) -> Value:
    if run.domain:
        run.line = expr.line  # an operator has no line of its own
    value = scopes.look_up(run, expr.id)
    if expr.id in run.family.variables and (label := run.family.label(expr.id, "", Use.VARIABLE)):
        return data.presume(run, value, label, run.step(expr.line, expr.id, True))
    return value or PLAIN


def named(run: Run, value: Value, name: str, owner: str, line: int) -> Value:
    """A value that is put under a key, an attribute or a keyword, whose name may say what it is."""
    label = run.family.telling[name] and run.family.label(name, owner, Use.KEY)
    return data.presume(run, value, label, run.step(line, f"the value of {name}", True)) if label else value


def _attribute(run: Run, expr: ir.Attribute) -> Value:
    return access.read(run, evaluate(run, expr.base), expr.name, expr.line, expr)


def _call(run: Run, call: ir.Call) -> Value:
    callee = call.callee
    run.steps += 1
    if type(callee) is ir.Attribute:
        name = callee.name
        result = calls.call_method(run, evaluate(run, callee.base), name, calls.arguments(run, call))
    else:
        name = callee.id if type(callee) is ir.Name else ""
        result = calls.call_value(run, evaluate(run, callee), calls.arguments(run, call))
    if run.family.telling[name] and (label := run.family.label(name, access.owner_of(call), Use.FUNCTION)):
        return data.presume(run, result, label, run.step(call.line, ir.describe(call), True))
    return result or ANYTHING


def _index(run: Run, expr: ir.Index) -> Value:
    base = evaluate(run, expr.base)
    if len(base) == 1 and (generic := _generic(run, base, expr.key)):
        return generic
    if run.domain and (taken := run.domain.index(base, expr)):
        return taken
    if type(expr.key) is ir.Slice:
        return _slice(run, base, known_slice(run, expr.key))
    key = evaluate(run, expr.key)
    result = classes.call_hook(run, base, "__getitem__", [key], expr.line) or access.get(
        run, base, key, expr.line, expr
    )
    for column in _columns(expr.key):
        if run.family.telling[column]:
            part = access.read(run, base, column, expr.line, expr._replace(key=Const(column)))
            result = join(result, data.derive(run, part, PART))
    return result


def _columns(key: ir.Expr) -> Iterator[str]:
    """The names in ``table[["a", "b"]]`` or ``table.loc[:, "a"]``."""
    for item in key.items if type(key) is ir.Collection else ():
        if type(item.value) is Const and isinstance(item.value.value, str):
            yield item.value.value
        else:
            yield from _columns(item.value)


def _generic(run: Run, base: Value, key: ir.Expr) -> Value | None:
    (atom,) = base
    if type(atom) is ClassRef or type(atom) is Alias:
        return base
    if type(atom) is not External or type(key) is ir.Slice or (type(key) is Const and key.value is not None):
        return None
    last = atom.path.rpartition(".")[2]
    if not (atom.path.startswith("builtins.") or (last[:1].isupper() and not last.isupper() and last[-1] != ")")):
        return None
    keys = [item.value for item in key.items] if type(key) is ir.Collection else [key]
    return {Alias(run.language.generic(atom.path, [classes.instances(run, evaluate(run, key)) for key in keys])): ()}


def known_slice(run: Run, expr: ir.Slice) -> slice | None:
    known = [only_const(evaluate(run, bound)) for bound in expr.bounds]
    numbers = [bound.value for bound in known if bound and isinstance(bound.value, int | None)]
    return slice(*numbers) if len(numbers) == 3 and numbers[2] != 0 else None


def _slice(run: Run, value: Value, part: slice | None) -> Value:
    result = NOTHING
    for atom, trace in value.items():
        if type(atom) is Ref and atom.kind in data.SEQUENCES:
            items = access.items(run, {atom: ()})
            if items is not None and part:
                result = join(result, access.sequence(run, atom.kind, items[part]))
            else:
                result = join(result, access.unordered(run, atom.kind, access.each(run, {atom: ()})))
        elif type(atom) is Const:
            result = join(result, const(atom.value[part]) if part and isinstance(atom.value, str) else PLAIN)
        else:
            result = join(result, {atom: trace})
    return result


def _operation(run: Run, expr: ir.Operation) -> Value:
    return operators.apply(run, expr.operator, [evaluate(run, operand) for operand in expr.operands])


def _logical(run: Run, expr: ir.Logical) -> Value:
    left = evaluate(run, expr.left)
    holds, wanted = operators.truth(run, left), expr.operator == "and"
    if holds is not None:
        return evaluate(run, expr.right) if holds == wanted else left
    right = evaluate(run, expr.right)
    if wanted:  # the left side is the result only where it is false, and then holds nothing
        return join(right, const(False))
    return join({atom: trace for atom, trace in left.items() if type(atom) is not Const or atom.value}, right)


def test(run: Run, expr: ir.Expr) -> bool | None:
    if type(expr) is ir.Collection and not any(item.spread for item in expr.items):
        evaluate(run, expr)
        return bool(expr.items)
    return operators.truth(run, evaluate(run, expr))


def _choice(run: Run, expr: ir.Choice) -> Value:
    holds = test(run, expr.test)
    if holds is not None:
        return evaluate(run, expr.then if holds else expr.otherwise)
    if not run.domain:
        return join(evaluate(run, expr.then), evaluate(run, expr.otherwise))
    before, run.heap = run.heap, dict(run.heap)  # what one side fits, the other must not see
    first = evaluate(run, expr.then)
    after, run.heap = run.heap, before
    second = evaluate(run, expr.otherwise)
    run.merge([after, run.heap])
    return join(first, second)


def _template(run: Run, expr: ir.Template) -> Value:
    return operators.concatenate(run, [evaluate(run, part) for part in expr.parts], run.line)


def _new_collection(run: Run, shape: ir.Shape) -> Ref:
    return run.new(shape, {} if shape == "dict" else {SIZE: const(0)})


def _collection(run: Run, expr: ir.Collection) -> Value:
    if expr.shape != "dict" and not any(item.spread for item in expr.items):
        return access.sequence(run, expr.shape, [evaluate(run, item.value) for item in expr.items])
    ref = _new_collection(run, expr.shape)
    for item in expr.items:
        _add(run, ref, item, expr.line, certain=True)
    return {ref: ()}


def _add(run: Run, ref: Ref, item: ir.Item, line: int, *, certain: bool) -> None:
    key = evaluate(run, item.key) if item.key else None
    value = evaluate(run, item.value)
    if key:
        known = only_const(key)
        if known and type(known.value) is str:
            value = named(run, value, known.value, "", line)
        if known and certain:
            run.put(ref.id, known.value, value)
        elif known:
            access.write(run, {ref: ()}, known.value, value, weak=True)
        else:
            access.put(run, {ref: ()}, key, value)
    elif not item.spread:
        access.append(run, ref, value, many=not certain)
    elif ref.kind == "dict":
        access.update(run, {ref: ()}, value)
    else:
        extend(run, ref, value)


def extend(run: Run, ref: Ref, value: Value) -> None:
    items = access.items(run, value)
    for item in [access.each(run, value)] if items is None else items:
        access.append(run, ref, item, many=items is None)


def _comprehension(run: Run, expr: ir.Comprehension) -> Value:
    ref, frame = _new_collection(run, expr.shape), run.frame
    around = frame.scope, frame.home
    frame.scope = frame.home = run.new_scope({PARENT: {Ref(around[0], "scope"): ()}} if type(around[0]) is int else {})
    run.comprehensions += 1
    _clause(run, expr, 0, ref, True)
    run.comprehensions -= 1
    frame.scope, frame.home = around
    return {ref: ()}


def _clause(run: Run, expr: ir.Comprehension, index: int, ref: Ref, certain: bool) -> None:
    if index == len(expr.clauses):
        _add(run, ref, expr.item, expr.line, certain=certain)
        return
    clause = expr.clauses[index]
    iterable = evaluate(run, clause.iterable)
    items = access.items(run, iterable)
    if not items or len(items) > _MOST_UNROLLED or index > 1:
        items, certain = [access.each(run, iterable, expr.line)], False
    for item in items:
        run.steps += 1
        statements.assign(run, clause.target, item, expr.line)
        answers = [test(run, condition) for condition in clause.conditions]
        if False not in answers:
            _clause(run, expr, index + 1, ref, certain and all(answers))


def _bind(run: Run, expr: ir.Bind) -> Value:
    value = evaluate(run, expr.value)
    statements.assign(run, expr.target, value, expr.target.line)
    return value


def _yield(run: Run, expr: ir.Yield) -> Value:
    value, yields = evaluate(run, expr.value), run.frame.yields
    if yields and expr.spread:
        extend(run, yields, value)
        returned = [run.fields(atom.id).get(TARGET) for atom in value if type(atom) is Ref]
        return next(filter(None, returned), ANYTHING)
    if yields:
        access.append(run, yields, stepped(value, run.frame.unit, run.line, "yield"))
    return run.sent or ANYTHING


def _mixed(run: Run, expr: ir.Mixed) -> Value:
    return join(ANYTHING, data.derive_all(run, [evaluate(run, part) for part in expr.parts]))


def _function(run: Run, expr: ir.Function) -> Value:
    if not expr.nested:
        return {Closure(expr.key): ()}
    scope = run.frame.home
    variable = [
        (p.name, p.default) for p in expr.parameters if isinstance(p.default, ir.Name | ir.Attribute | ir.Index)
    ]
    if variable:
        defaults: Fields = {DEFAULT + name: evaluate(run, default) for name, default in variable}
        scope = run.new_scope({**defaults, PARENT: {Ref(scope, "scope"): ()}} if scope else defaults)
    return {Closure(expr.key, scope): ()}


def _class(run: Run, expr: ir.Class) -> Value:
    return classes.define(run, expr) if expr.nested else {ClassRef(expr.key): ()}


def _decorated(run: Run, expr: ir.Decorated) -> Value:
    value = evaluate(run, expr.value)
    for decorator in expr.decorators:
        value = run.family.decorate(run, decorator, value) or decorate(run, decorator, value)
    return value


def decorate(run: Run, decorator: ir.Expr, value: Value) -> Value:
    last = decorator.id if type(decorator) is ir.Name else decorator.name if type(decorator) is ir.Attribute else ""
    if role := run.language.roles.get(last):
        return {atom._replace(role=role) if type(atom) is Closure else atom: () for atom in value}
    maker = evaluate(run, decorator.callee if type(decorator) is ir.Call else decorator)
    if any(isinstance(atom, Closure | ClassRef) or (type(atom) is Ref and atom.kind != "foreign") for atom in maker):
        target = evaluate(run, decorator) if type(decorator) is ir.Call else maker
        made = calls.call_value(run, target, Given([value], {}, run.line))
        kept: Value = {atom: () for atom in made if _can_be_called(atom)}
        if kept:
            return kept
    # A library's decorator is taken to give back what it got, and to call it some time.
    run.unused.update({atom: None for atom in value if type(atom) is Closure and atom.scope})
    return value


def _can_be_called(atom: object) -> bool:
    return isinstance(atom, Closure | ClassRef) or (type(atom) is Ref and (atom.kind == "partial" or bool(atom.of)))


_EVALUATORS: dict[type, Callable[[Run, Any], Value]] = {
    Const: _const,
    ir.Name: _name,
    ir.Attribute: _attribute,
    ir.Index: _index,
    ir.Slice: lambda run, expr: PLAIN,
    ir.Call: _call,
    ir.Operation: _operation,
    ir.Logical: _logical,
    ir.Choice: _choice,
    ir.Template: _template,
    ir.Collection: _collection,
    ir.Comprehension: _comprehension,
    ir.Bind: _bind,
    ir.Yield: _yield,
    ir.Fixed: lambda run, expr: PLAIN,
    ir.Mixed: _mixed,
    ir.Function: _function,
    ir.Class: _class,
    ir.Imported: lambda run, expr: scopes.imported(run, expr),
    ir.Decorated: _decorated,
}
