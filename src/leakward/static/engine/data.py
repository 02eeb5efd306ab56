"""Labelled data: where a name gives a value a label, and what a value holds."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from leakward.static import ir
from leakward.static.engine import access
from leakward.static.engine.state import Hit, Run
from leakward.static.engine.values import (
    ANY,
    BASE,
    DUMP,
    EACH,
    FLAG,
    HELD,
    HIDDEN,
    KEYS,
    OPAQUE,
    PART,
    SCALAR,
    UNSET,
    Alias,
    Atom,
    ClassRef,
    Closure,
    External,
    Input,
    Instance,
    Key,
    Label,
    Many,
    Mark,
    ModuleRef,
    Path,
    Ref,
    Step,
    Text,
    Trace,
    Unknown,
    Value,
    extend,
    join,
)
from leakward.static.ir import Const

Found = list[tuple[Path, Mark | Input, Trace]]
SEQUENCES = ("list", "tuple", "set")
_DEEPEST_DECLARED = 2
WIDEST = 20
_MOST_OF_A_KIND = 6
_MOST_INPUTS = 12
_LONGEST_FIELD = 6
_EMPTY = frozenset({Const, Unknown, External, Closure})
_NO_DATA = (Closure, ClassRef, ModuleRef, Alias)


def presume(run: Run, value: Value, label: Label, step: Step | None) -> Value:
    """Label a value for its name, unless what it is is known already."""
    if label.firm:
        return _insist(value, label, step)
    cleaned: list[Mark] = []
    for atom in value:
        if type(atom) is Mark and atom.label is None:
            cleaned.append(atom)
        elif _is_known(run, atom):
            return value
    named = (step,) if step else ()
    has_input = any(type(atom) is Input and not atom.reach for atom in value)
    result: Value = {Mark(label, mark.via): named for mark in cleaned}
    for atom, trace in value.items():
        if type(atom) is Input and not atom.reach:
            result[atom._replace(guess=label)] = trace + named
            continue
        result[atom] = trace
        if atom == OPAQUE or (type(atom) is External and not has_input and not run.family.knows(atom.path)):
            result[Mark(label)] = named
        elif type(atom) is Ref and atom.kind in SEQUENCES:
            result.update(_presumed_items(run, atom, label, step))
    return result


def _is_known(run: Run, atom: Atom) -> bool:
    if type(atom) is Input:
        return atom.guess is not None or _is_setting(run, (atom.root, *atom.path))
    if type(atom) is External and _is_setting(run, tuple(atom.path.split("."))):
        return True
    return (
        type(atom) is Mark
        or type(atom) is Instance
        or atom == FLAG
        or (type(atom) is External and run.family.hides(atom))
    )


def _is_setting(run: Run, way: Path) -> bool:
    return len(way) > 1 and isinstance(way[-2], str) and run.family.is_configuration(way[-2])


def _presumed_items(run: Run, sequence: Ref, label: Label, step: Step | None) -> Value:
    items = {atom: trace for atom, trace in access.each(run, {sequence: ()}).items() if type(atom) is not Ref}
    added = {atom: trace for atom, trace in presume(run, items, label, step).items() if atom not in items}
    return derive(run, added, PART)


def _insist(value: Value, label: Label, step: Step | None) -> Value:
    for atom in value:
        if (type(atom) is Mark and atom.label == label) or (type(atom) is Input and atom.guess == label):
            return value
    if all(isinstance(atom, _NO_DATA) for atom in value):
        return value
    named = (step,) if step else ()
    guesses: Value = {a._replace(guess=label): t + named for a, t in value.items() if type(a) is Input and not a.reach}
    marks: Value = {Mark(label, atom.via): named for atom in value if type(atom) is Mark and atom.via}
    certain = not (guesses or marks) or OPAQUE in value
    return {**value, **guesses, **marks, **({Mark(label): named} if certain else {})}


def derive(run: Run, value: Value, reach: int) -> Value:
    """The data in a value, for a result that is made from it."""
    result: Value = {}
    for atom, trace in value.items():
        if type(atom) is Mark:
            result[atom] = trace
        elif type(atom) is Input:
            if atom.reach:
                result[atom] = trace
            elif reach > PART and (atom.root, atom.path) in run.heap:
                return _flattened(run, value, reach)
            else:
                result[Input(atom.root, atom.path, reach, atom.guess, atom.via, atom.without)] = trace
        elif type(atom) is Ref:
            if reach > PART or atom.kind != "object":
                return _flattened(run, value, reach)
        elif reach == DUMP and (type(atom) is Instance or type(atom) is Many):
            return _flattened(run, value, reach)
    return result


def _flattened(run: Run, value: Value, reach: int) -> Value:
    result: Value = {}
    for _, atom, trace in contents(run, value, declared=reach == DUMP):
        if type(atom) is Input and not atom.reach:
            atom = atom._replace(reach=reach)
        result.setdefault(atom, trace)
    return result


def derive_all(run: Run, values: Iterable[Value], reach: int = HELD) -> Value:
    result: Value = {}
    for value in values:
        if found := derive(run, value, reach):
            result = {**result, **found, **result} if result else found
    if len(result) > _MOST_INPUTS:
        # Fields that have no telling name are the least likely to hold anything.
        deep = set([atom for atom in result if not is_telling(atom)][_MOST_INPUTS:])
        result = {atom: trace for atom, trace in result.items() if atom not in deep}
    return result


def narrowed(run: Run, value: Value) -> Value:
    """A value that may be too many things keeps a few of them, and the data of the rest."""
    if len(value) <= WIDEST:
        return value
    kept: Value = {OPAQUE: ()}
    rest: Value = {}
    counts: dict[type, int] = {}
    for atom, trace in value.items():
        count = counts[type(atom)] = counts.get(type(atom), 0) + 1
        (kept if count <= _MOST_OF_A_KIND or type(atom) is Mark else rest)[atom] = trace
    held = [(atom, trace) for atom, trace in derive(run, rest, HELD).items() if is_telling(atom)]
    return {**dict(held[:WIDEST]), **kept}


def is_telling(atom: Atom) -> bool:
    return type(atom) is Mark or (type(atom) is Input and (atom.guess is not None or not atom.path))


def made_from(run: Run, values: Iterable[Value], reach: int = HELD) -> Value:
    return {SCALAR: (), **derive_all(run, values, reach)}


def passed(value: Value, via: tuple[str, ...]) -> Value:
    """Flat data, after it went through the named functions."""
    result: Value = {}
    for atom, trace in value.items():
        if type(atom) is Mark or type(atom) is Input:
            atom = atom._replace(via=tuple(sorted({*atom.via, *via})))
        result.setdefault(atom, trace)
    return result


def contents(run: Run, value: Value, *, declared: bool, omitting: Path = ()) -> Found:
    """All data in a value, with the path to it. ``declared`` adds the fields that an object has by its class."""
    found: Found = []
    _walk(run, value, (), found, set(), _DEEPEST_DECLARED if declared else 0, omitting)
    return found


def _walk(run: Run, value: Value, path: Path, found: Found, seen: set[object], declared: int, omit: Path) -> None:
    expanded = False
    for atom, trace in value.items():
        if type(atom) is Mark:
            found.append((path, atom, trace))
        elif type(atom) is Input:
            replaced = omit
            if not atom.reach and (location := (atom.root, atom.path)) in run.heap and location not in seen:
                seen.add(location)
                replaced = _walk_fields(run, atom, path, found, seen, declared, omit + atom.without)
            if replaced and not atom.reach:
                atom = atom._replace(without=tuple(dict.fromkeys(atom.without + replaced)))
            found.append((path, atom, trace))
        elif type(atom) is Ref:
            if atom.id not in seen and atom.kind != "partial":
                seen.add(atom.id)
                replaced = _walk_fields(run, atom, path, found, seen, declared, omit)
                _walk(run, run.fields(atom.id).get(BASE, {}), path, found, seen, declared, replaced)
        elif declared and not expanded and type(atom) is Instance:
            expanded = True
            _walk_declared(run, value, path, found, seen, declared, omit)
        elif declared and type(atom) is Many:
            _walk(run, access.each(run, value), (*path, EACH), found, seen, declared, ())
    run.steps += 1


def _walk_fields(
    run: Run, owner: Ref | Input, path: Path, found: Found, seen: set[object], declared: int, omit: Path
) -> Path:
    """Gives the keys for which the object no longer has what it was copied from."""
    replaced = list(omit)
    location = owner.id if isinstance(owner, Ref) else (owner.root, owner.path)
    is_sequence = type(owner) is Ref and owner.kind in SEQUENCES
    for key, value in run.fields(location).items():
        if key in omit or (key in HIDDEN and key != ANY and key != KEYS):
            continue
        if not _EMPTY.issuperset(map(type, value)):
            _walk(run, value, (*path, EACH if is_sequence and key == ANY else key), found, seen, declared, ())
        if UNSET not in value and key not in HIDDEN:
            replaced.append(key)
    return tuple(replaced)


def _walk_declared(run: Run, value: Value, path: Path, found: Found, seen: set[object], depth: int, omit: Path) -> None:
    omit += tuple(key for atom in value if type(atom) is Input for key in atom.without)
    line = run.line
    for atom in value:
        if type(atom) is Instance and not atom.of.scope:
            for key in run.program.labelled_fields(atom.of.key):
                if key not in omit:
                    owner = ir.Name(ir.name_of(atom.of.key), line)
                    field = access.read(run, value, key, line, ir.Attribute(owner, key, line))
                    _walk(run, field, (*path, key), found, seen, depth - 1, ())


def hit(
    run: Run,
    event: Hashable,
    field: Path,
    value: Value,
    address: Text | None,
    tail: Trace,
    *,
    hops: int = 0,
    omitting: Path = (),
) -> None:
    """Record that all the data in a value reaches an event."""
    for path, atom, trace in contents(run, value, declared=True, omitting=omitting):
        if type(atom) is Input or (type(atom) is Mark and atom.label):
            keys = (field + tuple(map(_field_key, path)))[:_LONGEST_FIELD]
            key = Hit(event, keys[: keys.index(ANY) + 1] if ANY in keys else keys, atom, address)
            if key not in run.hits:
                run.hits[key] = extend(trace, tail), hops


def _field_key(key: Key) -> Key:
    return key if ir.is_word(key) else EACH if type(key) is int or key == EACH else ANY


def addresses(value: Value) -> list[Text]:
    """What is known of a value as an address. ``*`` is one of which nothing is."""
    known = [Text(atom.value) for atom in value if type(atom) is Const and type(atom.value) is str and atom.value]
    known += [atom for atom in value if type(atom) is Text and type(atom.start) is str]
    whole = [text for text in known if "://" in str(text.start)]
    inputs = [Text(Input(atom.root, atom.path)) for atom in value if type(atom) is Input and not atom.reach]
    inputs += [atom for atom in value if type(atom) is Text and type(atom.start) is Input]
    if found := (whole or inputs or known)[:3]:
        return found
    return [] if all(type(atom) is Const for atom in value) else [Text("*")]


def typed(value: Value, types: Value) -> Value:
    """With the types that were declared for it, where what it is is not known exactly."""
    if not types:
        return value
    if FLAG in types and len(types) == 1:
        return {atom: () for atom in value if type(atom) is Const} | types
    vague = False
    for atom in value:
        if type(atom) is Instance or type(atom) is Many:
            return value
        vague = vague or atom == OPAQUE or (type(atom) is Input and not atom.reach) or type(atom) is External
    return join(value, types) if vague else value
