"""Reads and writes the parts of values: attributes, keys and items."""

from __future__ import annotations

from leakward.static import ir
from leakward.static.engine import classes, data, scopes
from leakward.static.engine.interfaces import Use
from leakward.static.engine.state import Run
from leakward.static.engine.values import (
    ANY,
    BASE,
    EACH,
    HELD,
    HIDDEN,
    KEYS,
    MAYBE_UNSET,
    NOTHING,
    OPAQUE,
    PART,
    PLAIN,
    REPLY,
    SCALAR,
    SIZE,
    UNSET,
    Atom,
    ClassRef,
    External,
    Fields,
    Input,
    Instance,
    Key,
    Many,
    Mark,
    ModuleRef,
    Ref,
    Trace,
    Value,
    const,
    join,
    only_const,
    unsure,
    without,
)
from leakward.static.ir import Const

_LONGEST_PATH = 5
_MOST_WILD = 2
_LONGEST_EXTERNAL = 160
MOST_ITEMS = 32


def read(run: Run, value: Value, key: Key, line: int = 0, syntax: ir.Expr | None = None) -> Value:
    """With the ``syntax`` that reads it, its name may give it a label."""
    result = (run.domain and run.domain.read(value, key, line)) or _read(run, value, key, line) or PLAIN
    if len(result) > data.WIDEST:
        result = data.narrowed(run, result)
    if syntax is not None and type(key) is str and run.family.telling[key]:
        use = Use.ATTRIBUTE if type(syntax) is ir.Attribute else Use.KEY
        owner = owner_of(syntax)
        label = run.family.label(key, owner, use)
        if label is None and not run.family.is_impersonal(owner):
            for atom in value:
                if type(atom) is Instance:
                    label = label or run.family.label(key, ir.name_of(atom.of.key), use)
        if label and (label.firm or not _is_configuration(run, value)):
            return data.presume(run, result, label, run.step(line, ir.describe(syntax), True))
    return result


def _is_configuration(run: Run, value: Value) -> bool:
    for atom in value:
        of = atom.of if type(atom) is Instance or type(atom) is Ref else None
        if type(atom) is ModuleRef or (of and run.family.is_configuration(ir.name_of(of.key))):
            return True
    return False


def owner_of(syntax: ir.Expr) -> str:
    """The name of what an attribute or a key is read from, after that of its own owner and a dot."""
    if type(syntax) is ir.Call:
        syntax = syntax.callee
    base = syntax.base if type(syntax) is ir.Attribute or type(syntax) is ir.Index else None
    if type(base) is ir.Call:
        base = base.callee
    if type(base) is ir.Index and type(base.key) is Const:
        return base.key.value if type(base.key.value) is str else owner_of(base)
    if type(base) is ir.Attribute:
        return f"{base.base.id}.{base.name}" if type(base.base) is ir.Name else base.name
    return base.id if type(base) is ir.Name else ""


def _read(run: Run, value: Value, key: Key, line: int) -> Value:
    result = NOTHING
    inputs = instances = False
    for atom, trace in value.items():
        if type(atom) is Input and not atom.reach:
            inputs = True
        elif type(atom) is Instance:
            instances = True
        else:
            result = join(result, _read_atom(run, atom, trace, key, line))
    if not (inputs or instances):
        return result
    declared = NOTHING
    if instances:
        computed, declared = classes.read_declared(run, value, key, line)
        if computed:
            return join(without(result, OPAQUE), computed)
        if not inputs:
            return join(join(result, declared), NOTHING if _has_class(declared) else {OPAQUE: ()})
    for atom, trace in value.items():
        if type(atom) is Input and not atom.reach:
            result = join(result, _read_input(run, atom, trace, key, declared))
    return result


def _has_class(value: Value) -> bool:
    return any(type(atom) is Instance or type(atom) is Ref for atom in value)


def _read_input(run: Run, atom: Input, trace: Trace, key: Key, declared: Value) -> Value:
    written = run.heap.get((atom.root, atom.path))
    result = NOTHING
    if written:
        if key in (ANY, EACH):
            result = _all_values(written)
        else:
            result = written.get(key, NOTHING)
            if key in written and UNSET not in result:
                return data.typed(unsure(result), _types(declared))
            result = join(without(result, UNSET), perhaps_under(run, written.get(ANY, NOTHING), key))
    if key in atom.without:
        return result
    if key in (ANY, EACH) and sum(step in (ANY, EACH) for step in atom.path) >= _MOST_WILD:
        return join(result, {atom._replace(reach=HELD): trace, OPAQUE: ()})
    if len(atom.path) < _LONGEST_PATH:
        part: Value = {Input(atom.root, (*atom.path, key), 0, None, atom.via): trace}
    else:
        part = {OPAQUE: ()}
    if atom.guess and run.family.survives(atom.guess, key):
        part[atom._replace(reach=PART)] = trace
    for other, steps in declared.items():
        if type(other) is not Mark:
            part[other] = steps
    for other, steps in declared.items():
        if type(other) is Mark and other.label and not other.via:  # what other methods put there
            part.update({a._replace(guess=other.label): steps for a in list(part) if type(a) is Input and not a.reach})
    return join(result, part)


def _types(declared: Value) -> Value:
    return {atom: () for atom in declared if isinstance(atom, Instance | Many | External)}


def _read_atom(run: Run, atom: Atom, trace: Trace, key: Key, line: int) -> Value:
    if type(atom) is External:
        if type(key) is str and key.isidentifier() and len(atom.path) < _LONGEST_EXTERNAL:
            return {External(f"{atom.path}.{key}", atom.address): ()}
        return {OPAQUE: ()}
    if type(atom) is Ref:
        return _read_object(run, atom, key, line)
    if type(atom) is Mark:
        return {atom: trace} if run.family.survives(atom.label, key) else NOTHING
    if type(atom) is Input:
        survives = run.family.survives(atom.guess, key)
        return {atom if survives else atom._replace(guess=None, firm_only=True): trace}
    if type(atom) is ModuleRef:
        return {OPAQUE: ()} if key in HIDDEN else scopes.of_module(run, atom, str(key))
    if type(atom) is ClassRef:
        return classes.read_class(run, atom, key, line)
    if type(atom) is Many:
        is_item = type(key) is not str or key in HIDDEN
        return dict.fromkeys(atom.types, ()) if is_item else {OPAQUE: ()}
    if type(atom) is Const:
        text = atom.value
        if type(text) is str and type(key) is int and -len(text) <= key < len(text):
            return const(text[key])
        return NOTHING if text is None else PLAIN
    return {atom if atom in (OPAQUE, REPLY) else SCALAR: ()}


def _read_object(run: Run, ref: Ref, key: Key, line: int) -> Value:
    fields = run.fields(ref.id)
    if ref.kind == "super":
        return classes.read_super(run, ref, key, line)
    if key in (EACH, ANY):
        return _each_of(run, ref, fields, line) if key == EACH else _values_of(run, fields)
    if type(key) is int:
        if ref.of:
            key = classes.field_at(run, ref.of, key, fields)
        elif key < 0 and ref.kind != "dict":
            size = length(fields)
            if size is None:
                return _values_of(run, fields)
            key += size
    result = fields.get(key)
    if result is not None and UNSET not in result:
        if ref.of and only_const(result) and classes.is_open(run, ref.of):
            return unsure(result)
        if ANY not in fields or ref.kind != "dict":
            return result
        return join(result, perhaps_under(run, fields[ANY], key, in_mapping=True))
    result = without(result or NOTHING, UNSET)
    if ANY in fields:
        result = join(result, perhaps_under(run, fields[ANY], key, in_mapping=not ref.of))
    if ref.of:
        return join(result, classes.read_missing(run, ref, key, line))
    if BASE in fields:
        return join(result, _read(run, without(fields[BASE], UNSET), key, line))
    return result


def perhaps_under(run: Run, value: Value, key: Key, *, in_mapping: bool = False) -> Value:
    """What a key may hold of a value that was put under keys which are not known.

    What only a name had labelled is left out, since the key that is read has a name of its own to say what it holds.
    """
    value = without(value, UNSET)
    if not value or run.family.survives(None, key):
        return value
    result: Value = {}
    for atom, trace in value.items():
        if type(atom) is Input and not (atom.guess and atom.guess.firm):
            result[atom._replace(reach=atom.reach or HELD, guess=None, firm_only=True)] = trace
            result[OPAQUE] = ()
        elif type(atom) is Mark and not run.family.survives(atom.label, key):
            result[OPAQUE] = ()
        elif type(atom) is Instance or type(atom) is Many or (type(atom) is Ref and _is_data(atom, in_mapping)):
            result.update(perhaps_under(run, data.derive(run, {atom: ()}, HELD), key))
            result[OPAQUE] = ()
        else:
            result[atom] = trace
    return result


def _is_data(ref: Ref, in_mapping: bool) -> bool:
    """A mapping may have been made to give a container for any key, and anything may hold a client or a function."""
    return bool(ref.of) or not (in_mapping or ref.kind in ("foreign", "partial"))


def _all_values(fields: Fields) -> Value:
    result = NOTHING
    for key, value in fields.items():
        if key == ANY or key not in HIDDEN:
            result = join(result, value)
    return without(result, UNSET)


def _values_of(run: Run, fields: Fields) -> Value:
    result = _all_values(fields)
    return join(result, _read(run, without(fields[BASE], UNSET), ANY, 0)) if BASE in fields else result


def _each_of(run: Run, ref: Ref, fields: Fields, line: int) -> Value:
    if ref.of and (iterated := classes.iterate(run, ref, line)):
        return iterated
    if ref.kind != "dict":
        result = _all_values(fields)
    else:
        result = without(fields.get(KEYS, NOTHING), UNSET)
        for key in fields:
            if key not in HIDDEN:
                result = join(result, const(key))
    return join(result, _read(run, without(fields[BASE], UNSET), EACH, line)) if BASE in fields else result


def each(run: Run, value: Value, line: int = 0) -> Value:
    """Any one of the things that iteration yields."""
    return read(run, value, EACH, line)


def length(fields: Fields) -> int | None:
    size = only_const(fields.get(SIZE, NOTHING))
    return size.value if size and type(size.value) is int else None


def known_keys(fields: Fields, *, maybe: bool = False) -> list[Key] | None:
    """The keys of a mapping, if all are known: for certain, or with ``maybe`` as keys that it may have."""
    if any(key in HIDDEN or (UNSET in value and not maybe) for key, value in fields.items()):
        return None
    return list(fields)


def items(run: Run, value: Value) -> list[Value] | None:
    """What iteration yields, in order, if that is known exactly."""
    if len(value) != 1:
        return None
    (atom,) = value
    if type(atom) is Const and type(atom.value) is str and len(atom.value) <= 8:
        return [const(letter) for letter in atom.value]
    if type(atom) is not Ref:
        return None
    fields = run.fields(atom.id)
    if atom.kind == "dict":
        keys = known_keys(fields)
        return None if keys is None else [const(key) for key in keys]
    size = length(fields)
    if size is None or ANY in fields or BASE in fields:
        return None
    return [without(fields.get(index, PLAIN), UNSET) for index in range(size)]


def sequence(run: Run, kind: str, values: list[Value]) -> Value:
    if len(values) > MOST_ITEMS:
        return unordered(run, kind, _all_values(dict(enumerate(values))))
    fields: Fields = dict(enumerate(values))
    fields[SIZE] = const(len(values))
    return {run.new(kind, fields): ()}


def unordered(run: Run, kind: str, item: Value) -> Value:
    return {run.new(kind, {ANY: item}): ()}


def append(run: Run, ref: Ref, item: Value, *, many: bool = False) -> None:
    """With ``many``, any number of such items."""
    fields = run.fields(ref.id)
    size = length(fields)
    if size is None or many or size >= MOST_ITEMS:
        run.replace(ref.id, {**fields, ANY: join(fields.get(ANY, NOTHING), item), SIZE: PLAIN})
    else:
        run.replace(ref.id, {**fields, size: item, SIZE: const(size + 1)})


def write(run: Run, target: Value, key: Key, value: Value, line: int = 0, *, weak: bool = False) -> bool:
    """The old value is gone if the target is one object and the key is known. False if it is no object."""
    places = [atom for atom in target if isinstance(atom, Ref | ClassRef | ModuleRef) or _is_input(atom)]
    places = list(dict.fromkeys(Input(atom.root, atom.path) if type(atom) is Input else atom for atom in places))
    if any(type(place) is Input for place in places):
        places = [place for place in places if type(place) is not ClassRef]  # the class of which it is one
    weak = weak or len(places) > 1 or key in (ANY, KEYS)
    for place in places:
        if type(place) is Ref:
            _write_object(run, place, key, value, weak)
        elif type(place) is Input:
            location = (place.root, place.path)
            old = run.fields(location).get(key, MAYBE_UNSET)
            run.put(location, key, join(old, value) if weak or EACH in place.path or ANY in place.path else value)
        elif type(place) is ClassRef:
            run.changed_a_class = True
            scopes.share(run, place.scope or place.key, str(key), value)
        elif type(place) is ModuleRef:
            scopes.share(run, scopes.file_of_module(run, place), str(key), value)
    return bool(places)


def is_object(value: Value) -> bool:
    """Whether what is written to it can be read again."""
    return any(type(atom) is Ref or _is_input(atom) for atom in value)


def externals(run: Run, value: Value) -> list[External]:
    """What of a library a value is, even where it has been given fields."""
    made = [atom for atom in value if type(atom) is Ref and atom.kind == "foreign"]
    atoms = [*value, *(base for ref in made for base in run.fields(ref.id).get(BASE, ()))]
    return [atom for atom in atoms if type(atom) is External]


def _is_input(atom: Atom) -> bool:
    return type(atom) is Input and not atom.reach


def _write_object(run: Run, ref: Ref, key: Key, value: Value, weak: bool) -> None:
    fields = run.fields(ref.id)
    if ref.kind in data.SEQUENCES:
        size = length(fields)
        if type(key) is int and key < 0 and size is not None:
            key += size
        if key not in fields or key == ANY:
            fields = {index: item if index in HIDDEN else join(item, value) for index, item in fields.items()}
            run.replace(ref.id, {**fields, ANY: join(fields.get(ANY, NOTHING), value), SIZE: PLAIN})
            return
    run.put(ref.id, key, join(fields.get(key, MAYBE_UNSET), value) if weak else value)


def remove(run: Run, target: Value, key: Key) -> None:
    refs = [atom for atom in target if type(atom) is Ref]
    if len(refs) != 1 or any(map(_is_input, target)):
        if not refs:
            write(run, target, key, NOTHING)
        return
    ref = refs[0]
    fields = run.fields(ref.id)
    if ref.kind not in data.SEQUENCES:
        kept = {name: value for name, value in fields.items() if name != key}
        run.replace(ref.id, {**kept, key: NOTHING} if BASE in fields else kept)
    elif (known := items(run, {ref: ()})) is not None and type(key) is int and -len(known) <= key < len(known):
        del known[key]
        refill(run, ref, known)
    else:
        shuffle(run, ref)


def refill(run: Run, ref: Ref, values: list[Value]) -> None:
    fields: Fields = dict(enumerate(values))
    run.replace(ref.id, {**fields, SIZE: const(len(values))})


def shuffle(run: Run, ref: Ref) -> None:
    """Forget where in a sequence each item is."""
    run.replace(ref.id, {ANY: each(run, {ref: ()})})


def copy(run: Run, value: Value, kind: str = "dict", *, as_mapping: bool = False) -> Value:
    """A shallow copy, which can be changed without changing the original."""
    result: Value = {}
    unknown: Value = {}
    for atom, trace in value.items():
        if type(atom) is Ref and as_mapping and atom.of:
            result[run.new("dict", run.fields(atom.id))] = ()
        elif type(atom) is Ref:
            result[run.new(atom.kind, run.fields(atom.id), atom.of)] = ()
        else:
            unknown[atom] = trace
    if not any(_is_input(atom) or isinstance(atom, Instance | External) or atom == OPAQUE for atom in unknown):
        return join(result, unknown)
    return join(result, {run.new(kind, {BASE: unknown}): ()})


def update(run: Run, target: Value, source: Value) -> None:
    """Copy the fields of a mapping into another."""
    unknown = {atom: trace for atom, trace in source.items() if type(atom) is not Ref and type(atom) is not Const}
    for atom in source:
        if type(atom) is not Ref:
            continue
        if atom.kind in data.SEQUENCES:
            for pair in items(run, {atom: ()}) or [each(run, {atom: ()})]:
                put(run, target, read(run, pair, 0), read(run, pair, 1))
            continue
        for key, value in run.fields(atom.id).items():
            if key == BASE:
                unknown = join(unknown, without(value, UNSET))
            elif key != SIZE:
                write(run, target, key, without(value, UNSET), weak=UNSET in value or len(source) > 1)
    if unknown:
        for atom in target:
            if type(atom) is Ref:
                fields = {k: old if k in HIDDEN else join(old, MAYBE_UNSET) for k, old in run.fields(atom.id).items()}
                run.replace(atom.id, {**fields, BASE: join(fields.get(BASE, NOTHING), unknown)})
            elif _is_input(atom):
                write(run, {atom: ()}, ANY, read(run, unknown, ANY))


def put(run: Run, target: Value, key: Value, value: Value) -> bool:
    """Write under a key that is a value."""
    if known := only_const(key):
        return write(run, target, known.value, value)
    run.want(key, None)
    if any(type(atom) is Ref and atom.kind == "dict" for atom in target) or any(map(_is_input, target)):
        write(run, target, KEYS, join(key, PLAIN))
    return write(run, target, ANY, value)


def get(run: Run, value: Value, key: Value, line: int, syntax: ir.Expr | None) -> Value:
    """Read under a key that is a value."""
    result = NOTHING
    for atom in key:
        if type(atom) is not Const:
            run.want(key, None)
            return read(run, value, ANY, line)
        result = join(result, read(run, value, atom.value, line, syntax))
    return result or PLAIN
