"""The methods of lists, tuples, sets and dicts whose content is known."""

from leakward.static.engine import access, calls, data, expressions
from leakward.static.engine.state import Given, Run, single
from leakward.static.engine.values import (
    AGAIN,
    ANY,
    BOOLEAN,
    CURSOR,
    NONE,
    NOTHING,
    PLAIN,
    TARGET,
    UNSET,
    Ref,
    Value,
    const,
    join,
    join_all,
    only_const,
    only_ref,
    stepped,
)

_ADDS = frozenset("append add put put_nowait".split())
_EXTENDS = frozenset("extend update fromlist frombytes fromunicode extendleft symmetric_difference_update".split())
_SUBSETS = frozenset("difference intersection".split())


def call_container(run: Run, ref: Ref, name: str, given: Given) -> Value:
    if name == "copy":
        return access.copy(run, {ref: ()})
    if name == "clear":
        run.replace(ref.id, {}) if ref.kind == "dict" else access.refill(run, ref, [])
        return NONE
    if name in ("index", "count") or name.startswith("is"):
        return BOOLEAN
    result = _of_mapping(run, ref, name, given) if ref.kind == "dict" else _of_sequence(run, ref, name, given)
    return result or calls.call_unknown(run, {ref: ()}, name, given)


def _put_in(run: Run, value: Value, name: str, given: Given) -> Value:
    return stepped(value, run.frame.unit, given.line, f"{name}(...)")


def _of_sequence(run: Run, ref: Ref, name: str, given: Given) -> Value | None:
    value, first = single(ref), given.get(0)
    items, position = access.items(run, value), only_const(first)
    index = position.value if position and isinstance(position.value, int) else None
    if name in _ADDS:
        access.append(run, ref, _put_in(run, first, name, given))
    elif name in _EXTENDS:
        for argument in given.positional:
            expressions.extend(run, ref, argument)
    elif name in ("insert", "appendleft"):
        item, index = (given.get(1), index) if name == "insert" else (first, 0)
        if items is None or index is None:
            access.write(run, value, ANY, item)
        else:
            items.insert(index, item)
            access.refill(run, ref, items)
    elif name in ("pop", "popleft", "get", "get_nowait"):
        index = 0 if name != "pop" else index if first else -1
        known = index is not None and ref.kind != "set"
        item = access.read(run, value, index if known else ANY)
        access.remove(run, value, index if known else ANY)
        return item
    elif name in ("remove", "discard"):
        _remove(run, ref, items, first)
    elif name == "reverse" and items is not None:
        access.refill(run, ref, items[::-1])
    elif name in ("sort", "reverse", "rotate"):
        access.shuffle(run, ref)
    else:
        return _derived_sequence(run, ref, name, given)
    return NONE


def _remove(run: Run, ref: Ref, items: list[Value] | None, item: Value) -> None:
    matches = [index for index, other in enumerate(items or ()) if other.keys() == item.keys()]
    if matches:
        access.remove(run, {ref: ()}, matches[0])
    else:
        access.shuffle(run, ref)


def _derived_sequence(run: Run, ref: Ref, name: str, given: Given) -> Value | None:
    value = single(ref)
    if name in _SUBSETS:
        return access.unordered(run, ref.kind, access.each(run, value))
    if name in ("union", "symmetric_difference"):
        return access.unordered(run, ref.kind, join_all([access.each(run, side) for side in (value, *given.all())]))
    if name in ("__next__", "__anext__", "send", "asend"):
        _resume(run, ref, given.get(0))
        return advance(run, value)
    return access.copy(run, value) if name in ("tolist", "__iter__") else None


def _resume(run: Run, generator: Ref, sent: Value) -> None:
    """A generator was run to its end when it was made. With data for it, it is run again."""
    again = run.fields(generator.id).get(AGAIN)
    if again and data.derive_all(run, [sent]):
        around, run.sent = run.sent, sent
        rerun = only_ref(calls.call_value(run, again, Given([], {}, run.line)))
        run.sent = around
        if rerun:
            cursor = run.fields(generator.id).get(CURSOR, const(0))
            run.replace(generator.id, {**run.fields(rerun.id), CURSOR: cursor})


def advance(run: Run, value: Value) -> Value:
    """What ``next`` gives."""
    ref, items = only_ref(value), access.items(run, value)
    cursor = only_const(run.fields(ref.id).get(CURSOR, const(0))) if ref else None
    if ref and items is not None and cursor and isinstance(cursor.value, int):
        run.put(ref.id, CURSOR, const(cursor.value + 1))
        return items[cursor.value] if cursor.value < len(items) else run.fields(ref.id).get(TARGET) or PLAIN
    return access.each(run, value, run.line)


def _of_mapping(run: Run, ref: Ref, name: str, given: Given) -> Value | None:
    value, fields = single(ref), run.fields(ref.id)
    if name in ("get", "pop", "setdefault", "getlist"):
        key = only_const(given.get(0))
        present = key is not None and bool(fields.get(key.value)) and UNSET not in fields[key.value]
        found = access.get(run, value, given.get(0) or PLAIN, given.line, given.syntax)
        default = NOTHING if present else given.get(1, "default") or NONE
        if name == "pop" and key:
            access.remove(run, value, key.value)
        elif name == "setdefault" and not present:
            access.put(run, value, given.get(0), join(found, default))
        return join(found, default)
    if name == "update":
        update(run, value, given)
        return NONE
    if name == "popitem":
        return access.each(run, view(run, value, "items"))
    return view(run, value, name) if name in ("keys", "values", "items") else None


def update(run: Run, target: Value, given: Given) -> None:
    for source in [*given.positional, *filter(None, [given.extra])]:
        access.update(run, target, source)
    for name, value in given.named.items():
        access.write(run, target, name, expressions.named(run, value, name, "", given.line))


def view(run: Run, mapping: Value, name: str) -> Value:
    """Its ``keys``, ``values`` or ``items``."""
    ref = only_ref(mapping)
    keys = access.known_keys(run.fields(ref.id), maybe=True) if ref else None
    if keys is None:
        each = access.each(run, mapping)
        pairs = [(each if ref else access.perhaps_under(run, each, "key"), access.read(run, mapping, ANY))]
    else:
        pairs = [(const(key), access.read(run, mapping, key)) for key in keys]
    items = [
        key if name == "keys" else value if name == "values" else access.sequence(run, "tuple", [key, value])
        for key, value in pairs
    ]
    return access.unordered(run, "list", items[0]) if keys is None else access.sequence(run, "list", items)
