"""Operators and text: works out constants, and otherwise passes data on."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from leakward.static.engine import access, classes, data
from leakward.static.engine.state import Run
from leakward.static.engine.values import (
    BASE,
    BOOLEAN,
    DUMP,
    NOTHING,
    PLAIN,
    SCALAR,
    Alias,
    ClassRef,
    Closure,
    External,
    Ref,
    Text,
    Value,
    const,
    join,
    only_const,
    only_ref,
)
from leakward.static.ir import Const

_LONGEST_TEXT = 300
_LARGEST = 1 << 64
_ARITHMETIC: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
    "+": (operator.add, "add"),
    "-": (operator.sub, "sub"),
    "*": (operator.mul, "mul"),
    "/": (operator.truediv, "truediv"),
    "//": (operator.floordiv, "floordiv"),
    "%": (operator.mod, "mod"),
    "**": (operator.pow, "pow"),
    "<<": (operator.lshift, "lshift"),
    ">>": (operator.rshift, "rshift"),
    "&": (operator.and_, "and"),
    "|": (operator.or_, "or"),
    "^": (operator.xor, "xor"),
}
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": lambda left, right: type(left) is type(right) and left == right,
    "in": lambda left, right: left in right,
}
_OPPOSITES = {"is not": "is", "not in": "in", "<>": "=="}
_UNARY: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "+": operator.pos, "~": operator.invert}


def truth(run: Run, value: Value) -> bool | None:
    """``None`` where it may be either."""
    if run.domain and run.domain.is_true(value):
        return True
    answer = None
    for atom in value:
        if type(atom) is Const:
            holds = bool(atom.value)
        elif type(atom) is Closure or (type(atom) is Ref and _is_filled(run, atom)):
            holds = True
        else:
            run.want(value, None)
            return None
        if answer is not None and holds != answer:
            return None
        answer = holds
    return answer


def _is_filled(run: Run, ref: Ref) -> bool:
    return ref.kind == "tuple" and bool(access.length(run.fields(ref.id)))


def _answer(holds: bool | None) -> Value:
    return BOOLEAN if holds is None else const(holds)


def apply(run: Run, name: str, operands: list[Value]) -> Value:
    if run.domain and (taken := run.domain.operate(name, operands)):
        return taken
    if len(operands) == 1:
        return _unary(run, name, operands[0])
    if name in _OPPOSITES:
        return _unary(run, "not", apply(run, _OPPOSITES[name], operands))
    if name in _COMPARISONS:
        return _answer(_compare(run, name, *operands))
    if name == "is instance":
        return _answer(classes.is_instance(run, *operands))
    if name.startswith("has "):
        known, size = access.items(run, operands[0]), only_const(operands[1])
        if known is None or size is None or not isinstance(size.value, int):
            return BOOLEAN
        return const(len(known) == size.value if name == "has length" else len(known) >= size.value)
    result = operands[0]
    for operand in operands[1:]:
        result = _binary(run, name, result, operand)
    return result


def update(run: Run, name: str, old: Value, value: Value) -> Value:
    """As in ``old += value``."""
    if run.domain and (taken := run.domain.operate(name, [old, value], in_place=True)):
        return taken
    hook = f"__i{_ARITHMETIC[name][1]}__" if name in _ARITHMETIC else "__imatmul__"
    return classes.call_hook(run, old, hook, [value], run.line) or apply(run, name, [old, value])


def _unary(run: Run, name: str, value: Value) -> Value:
    if name == "matched":
        return const(True)
    if name == "not":
        holds = truth(run, value)
        return _answer(None if holds is None else not holds)
    known = only_const(value)
    if known and isinstance(known.value, int) and name in _UNARY:
        return const(_UNARY[name](known.value))
    if name in _UNARY and (hooked := classes.call_hook(run, value, f"__{_UNARY[name].__name__}__", [], run.line)):
        return hooked
    return data.made_from(run, [value])


def _compare(run: Run, name: str, left: Value, right: Value) -> bool | None:
    first, second = only_const(left), only_const(right)
    if first and second:
        try:
            return bool(_COMPARISONS[name](first.value, second.value))
        except TypeError:
            return None
    if first or second or name == "in":
        run.want(right if first else left, None)
    if name == "in" and first and (items := access.items(run, right)):
        options = [only_const(item) for item in items]
        return True if first in options else False if all(options) else None
    if name == "is" and second == Const(None) and all(isinstance(atom, Ref | Closure) for atom in left):
        return None if any(type(atom) is Ref and BASE in run.fields(atom.id) for atom in left) else False
    return None


def _binary(run: Run, name: str, left: Value, right: Value) -> Value:
    function, hook = _ARITHMETIC.get(name, (operator.matmul, "matmul"))
    first, second = only_const(left), only_const(right)
    if name == "%" and first and isinstance(first.value, str):
        return _percent(run, first.value, right)
    if first and second and first.value is not None:
        return _fold(function, name, first.value, second.value)
    if name == "|" and (clients := [a for a in access.externals(run, join(left, right)) if _is_client(run, a)]):
        return dict.fromkeys(clients, ())  # a pipeline of a library's parts
    if name == "|" and any(isinstance(atom, ClassRef | Alias) or _is_type(atom) for atom in (*left, *right)):
        return {Alias(classes.instances(run, join(left, right))): ()}
    hooked = classes.call_hook(run, left, f"__{hook}__", [right], run.line)
    if hooked := hooked or classes.call_hook(run, right, f"__r{hook}__", [left], run.line):
        return hooked
    kinds = [atom.kind for atom in (*left, *right) if type(atom) is Ref]
    if "dict" in kinds and name == "|":
        merged: Value = {run.new("dict", {}): ()}
        access.update(run, merged, left)
        access.update(run, merged, right)
        return merged
    if kind := next((kind for kind in kinds if kind in data.SEQUENCES and name != "%"), None):
        return _of_sequences(run, name, kind, left, right)
    return concatenate(run, [left, right]) if name in ("+", "%") else data.made_from(run, [left, right])


def _is_client(run: Run, external: External) -> bool:
    return external.path[-1] == ")" and run.family.knows(external.path)


def _is_type(atom: object) -> bool:
    return (
        type(atom) is External
        and atom.path[-1] != ")"
        and (atom.path.startswith("builtins.") or atom.path.rpartition(".")[2][:1].isupper())
    )


def _fold(function: Callable[[Any, Any], Any], name: str, left: Any, right: Any) -> Value:
    if name in ("**", "<<", "*") and any(isinstance(side, int) and abs(side) > 1 << 16 for side in (left, right)):
        return PLAIN
    try:
        result = function(left, right) if name not in ("**", "<<") or abs(right) < 64 else None
    except (TypeError, ValueError, ArithmeticError):
        return PLAIN
    if isinstance(result, str):
        return const(result) if len(result) <= _LONGEST_TEXT else PLAIN
    return const(result) if isinstance(result, int | float) and abs(result) < _LARGEST else PLAIN


def _of_sequences(run: Run, name: str, kind: str, left: Value, right: Value) -> Value:
    first, second, times = access.items(run, left), access.items(run, right), only_const(right)
    if name == "+" and first is not None and second is not None:
        return access.sequence(run, kind, first + second)
    if name == "*" and first is not None and times and isinstance(times.value, int):
        return access.sequence(run, kind, first * min(times.value, access.MOST_ITEMS + 1))
    sides = [left] if name == "-" else [side for side in (left, right) if name != "*" or only_ref(side)] or [left]
    item = NOTHING
    for side in sides:
        item = join(item, access.each(run, side))
    return access.unordered(run, kind, item)


def _percent(run: Run, template: str, value: Value) -> Value:
    ref = only_ref(value)
    if ref and ref.kind == "dict" and "%(" in template:
        names = [piece.partition(")")[0] for piece in template.split("%(")[1:]]
        return concatenate(run, [const(template.partition("%")[0]), *(access.read(run, value, name) for name in names)])
    items = (access.items(run, value) if ref and ref.kind == "tuple" else None) or [value]
    pieces = template.split("%s")
    if len(pieces) != len(items) + 1 or any("%" in piece for piece in pieces):
        return concatenate(run, [const(template.partition("%")[0]), PLAIN, *items])
    return concatenate(
        run, [*(part for pair in zip(map(const, pieces), items, strict=False) for part in pair), const(pieces[-1])]
    )


def concatenate(run: Run, parts: list[Value], line: int = 0) -> Value:
    """Text made of these parts."""
    known = [only_const(part) for part in parts]
    if all(known):
        text = "".join(str(part.value) for part in known if part)
        return const(text) if len(text) <= _LONGEST_TEXT else {Text(text[:_LONGEST_TEXT] + "*"): ()}
    shown = [classes.printed(run, part, line) for part, fixed in zip(parts, known, strict=True) if not fixed]
    return {**_as_address(parts, known), **data.derive_all(run, shown, DUMP)}


def _as_address(parts: list[Value], known: list[Const | None]) -> Value:
    """Only text that may be a URL keeps its spelling."""
    while known[0] == Const(""):
        parts, known = parts[1:], known[1:]
    rest = "".join(str(part.value) if part else "*" for part in known[1:])
    if known[0] and "://" not in f"{known[0].value}{rest}":
        return PLAIN
    result: Value = {}
    for text in data.addresses(parts[0]):
        if isinstance(text.start, str) and "://" in text.start + rest:
            result[Text((text.start + rest)[:_LONGEST_TEXT])] = ()
        elif not isinstance(text.start, str) and rest[:1] in ("/", "*", "?", ""):
            result[text] = ()
    return result or {SCALAR: ()}
