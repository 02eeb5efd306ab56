"""Calls of which only the name is known. Most pass their data on; the names here do something else."""

import re
from functools import lru_cache
from string import Formatter

from leakward.static import ir
from leakward.static.engine import access, classes, data, expressions, operators, statements
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import (
    ANY,
    ANYTHING,
    BASE,
    BOOLEAN,
    DUMP,
    FLAG,
    HELD,
    NONE,
    NOTHING,
    OPAQUE,
    PART,
    PLAIN,
    REPLY,
    SCALAR,
    ClassRef,
    External,
    Fields,
    Input,
    Instance,
    Many,
    Mark,
    Ref,
    Text,
    Value,
    const,
    join,
    only_const,
    without,
)
from leakward.static.ir import Const
from leakward.static.python import callbacks, containers, records

MUTATORS = frozenset("append add extend insert update setdefault appendleft put put_nowait write".split())
_PUTS = r"append|add|extend|insert|update|put|write|set|attach|push|appendleft|writelines|writerows?|feed"
_TESTS = (
    r"is[a-z]*|has[a-z]*|can|should|startswith|endswith|count|acount|exists|aexists|r?index|r?find$|check|verify|"
    r"nunique|notna|notnull|contains|len|size|compare|allows?|needs|matches"
)
# They select stored records by their arguments, so what they give back is not made of them.
_LOOKUPS = (
    r"a?get|a?filter|exclude|where|select|query|a?execute|exec|scalars?|find|fetch[a-z]*|lookup|search$|list|retrieve|"
    r"a?first|a?last|one|all|order|limit|offset|annotate|prefetch|using|distinct|options|unique|only|defer|latest|"
    r"earliest|a?delete|a?save|a?create|bulk|authenticate|in|load_many|paginate|refresh|commit|flush"
)
_DUMPS = r"model_dump|dict|to_dict|as_dict|_?asdict|to_mongo|model_copy|copy"
_SERIALISES = (
    r"model_dump_json|json|to_json|as_json|dumps?|render|serialize|jsonify|jsonable|pformat|substitute|safe|format"
)
_STRING_METHODS = frozenset(
    """lower upper strip lstrip rstrip title capitalize casefold swapcase encode decode replace
    removeprefix removesuffix zfill ljust rjust center""".split()
)
_SPLITS = frozenset("split rsplit splitlines partition rpartition".split())
_REARRANGES = ("sort", "group", "split", "chunk", "key", "index")
_KINDS = {"tests": _TESTS, "dumps": f"(?:{_DUMPS})$", "serialises": _SERIALISES, "looks up": _LOOKUPS, "puts": _PUTS}
_KIND = re.compile("|".join(f"({words})(?:_|$)" for words in _KINDS.values()))


@lru_cache(maxsize=1 << 14)
def _kind(name: str) -> str:
    if name in ("update_or_create", "get_or_create") or ("_by_" in name and not name.startswith(_REARRANGES)):
        return "looks up"
    match = (
        _KIND.match(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
        if name[:1].islower() or name[:1] == "_"
        else None
    )
    return list(_KINDS)[(match.lastindex or 1) - 1] if match else ""


def call_unknown(run: Run, receiver: Value, name: str, given: Given) -> Value:
    if receiver and (result := _of_text(run, receiver, name, given) or _of_mapping(run, receiver, name, given)):
        return result
    if receiver and (result := callbacks.call_for_library(run, receiver, name, given)):
        return result
    called_back = callbacks.hand_over(run, receiver, given)
    if REPLY in receiver:
        return {REPLY: ()}
    kind = _kind(name)
    if kind == "tests":
        return BOOLEAN
    if kind == "looks up":
        return records.look_up(run, receiver, name, given, called_back)
    if kind == "dumps" and receiver and not given.positional:
        return _dump(run, receiver, given)
    if made := _from_class(run, receiver, given):
        return made
    if kind == "serialises":
        return data.made_from(
            run, [_dump(run, receiver, given), *given.positional, *_named(run, given), given.extra], DUMP
        )
    held = data.derive_all(run, [*given.all(), called_back])
    if kind == "puts" and receiver and (held or name in MUTATORS):
        _put(run, receiver, name, given)
    own = data.derive(run, receiver, HELD if any(type(a) is Ref and not a.of for a in receiver) else PART)
    return {OPAQUE: (), **held, **own}


def _named(run: Run, given: Given) -> list[Value]:
    return [expressions.named(run, value, name, "", given.line) for name, value in given.named.items()]


def _of_text(run: Run, receiver: Value, name: str, given: Given) -> Value | None:
    known = only_const(receiver)
    text = known.value if known and isinstance(known.value, str) else None
    if name in ("format", "format_map") and text is not None:
        return _format(run, text, given if name == "format" else Given([], {}, given.line, NOTHING, given.get(0)))
    if name == "join" and text is not None:
        items = access.items(run, given.get(0))
        if items:
            return operators.concatenate(run, [part for item in items for part in (receiver, item)][1:], given.line)
        return data.made_from(run, [access.each(run, given.get(0) or PLAIN)], DUMP)
    if text is not None and not given.named and (folded := _fold(run, text, name, given)):
        return folded
    if name in _STRING_METHODS and not (name in ("encode", "decode") and _is_codec(receiver)):
        kept: Value = {atom: trace for atom, trace in receiver.items() if type(atom) is Text}
        kept.update(dict.fromkeys(data.addresses(receiver), ()) if name.endswith("strip") else {})
        added = data.derive_all(run, [*given.positional[1:], *given.named.values()])
        return {OPAQUE if OPAQUE in receiver else SCALAR: (), **kept, **added, **data.derive(run, receiver, PART)}
    if name in _SPLITS and not any(type(atom) is External and not atom.path.endswith(")") for atom in receiver):
        return access.unordered(run, "list", data.made_from(run, [receiver], PART))
    return None


def _is_codec(receiver: Value) -> bool:
    """As in ``jwt.encode(payload)``, where the argument is the data."""
    return any(isinstance(atom, External | Ref) for atom in receiver) and not any(
        isinstance(atom, Mark | Input) for atom in receiver
    )


def _fold(run: Run, text: str, name: str, given: Given) -> Value | None:
    arguments = [only_const(argument) for argument in given.positional]
    if not all(arguments) or name in ("zfill", "ljust", "rjust", "center"):
        return None
    if name in ("encode", "decode"):
        return const(text)
    if name not in _STRING_METHODS and name not in _SPLITS and not name.startswith(("is", "startswith", "endswith")):
        return None
    try:
        result = getattr(text, name)(*(argument.value for argument in arguments if argument))
    except (AttributeError, TypeError, ValueError):
        return None
    if isinstance(result, list | tuple):
        return access.sequence(run, "list", [const(part) for part in result])
    return const(result) if len(str(result)) <= 2 * len(text) + 100 else None


def _format(run: Run, template: str, given: Given) -> Value | None:
    parts, automatic = [], 0
    try:
        for literal, field, _, _ in Formatter().parse(template):
            parts.append(const(literal))
            if field is None:
                continue
            first, *keys = re.split(r"[.\[]", field.replace("]", ""))
            if first.isdecimal() or not first:
                value = given.get(int(first or automatic))
                automatic += 1
            elif first in given.named:
                value = expressions.named(run, given.named[first], first, "", given.line)
            else:
                value = _part(run, given.extra, first, "", given.line)
            for key in keys:
                value, first = _part(run, value, int(key) if key.isdecimal() else key, first, given.line), key
            parts.append(value or PLAIN)
    except ValueError:
        return None
    return operators.concatenate(run, parts, given.line)


def _part(run: Run, value: Value, key: int | str, owner: str, line: int) -> Value:
    return access.read(run, value, key, line, ir.Attribute(ir.Name(owner or "format", line), str(key), line))


def _of_mapping(run: Run, receiver: Value, name: str, given: Given) -> Value | None:
    if name in ("values", "values_list") and (rows := records.values(run, receiver, name, given)):
        return rows
    if any(isinstance(atom, Many | ClassRef) for atom in receiver):
        return None
    if name in ("keys", "values", "items") and not given.all():
        return containers.view(run, receiver, name)
    if name not in ("get", "pop", "setdefault", "getlist", "get_list", "getone", "getall"):
        return None
    key = given.get(0, "key")
    if not key or any(type(atom) is ClassRef for atom in key):
        return None if key or given.named else access.read(run, receiver, ANY)
    found = access.get(run, receiver, key, given.line, given.syntax)
    if name == "setdefault":
        access.write(run, receiver, known.value if (known := only_const(key)) else ANY, given.get(1), weak=True)
    elif name == "pop" and (known := only_const(key)) and isinstance(known.value, str):
        target = _writable(run, receiver, given)
        access.remove(run, target, known.value)
    return join(found, given.get(1, "default") or NONE)


def _writable(run: Run, receiver: Value, given: Given) -> Value:
    callee = given.syntax.callee if given.syntax else None
    if access.is_object(receiver) or type(callee) is not ir.Attribute:
        return receiver
    if any(type(atom) is External and "()" not in atom.path for atom in receiver):
        return receiver  # a module
    return statements.materialise(run, callee.base, receiver)


def _put(run: Run, receiver: Value, name: str, given: Given) -> None:
    if any(type(atom) is External and atom.path.endswith("Session()") for atom in receiver):
        return  # a database session, which is no container
    target = _writable(run, {atom: t for atom, t in receiver.items() if type(atom) is not ClassRef}, given)
    key = only_const(given.get(0))
    if name == "update" and not given.rest:
        containers.update(run, target, given)
    elif name in ("set", "add_header") and key and len(given.positional) == 2:
        access.write(run, target, key.value, given.positional[1])
    else:
        for value in [*given.positional, *_named(run, given)]:
            access.write(run, target, ANY, access.each(run, value) if name == "extend" else value)


def _dump(run: Run, receiver: Value, given: Given) -> Value:
    """A mapping of an object's fields, less those that ``include`` and ``exclude`` leave out."""
    keys = {name: access.items(run, given.named.get(name, NOTHING)) or [] for name in ("include", "exclude")}
    chosen = {name: [key.value for key in map(only_const, found) if key] for name, found in keys.items()}
    if chosen["include"]:
        return {run.new("dict", {k: _part(run, receiver, str(k), "", given.line) for k in chosen["include"]}): ()}
    result = access.copy(run, receiver, as_mapping=True)
    made = [atom.of for atom in receiver if isinstance(atom, Ref | Instance) and atom.of and not atom.of.scope]
    for key in [*chosen["exclude"], *(run.program.outline(made[0].key).withheld if len(made) == 1 else ())]:
        access.remove(run, result, key)
    if "update" in given.named:
        access.update(run, result, given.named["update"])
    return result


def _from_class(run: Run, receiver: Value, given: Given) -> Value | None:
    """An inherited class method like ``model_validate`` is another constructor."""
    for atom in receiver:
        if type(atom) is ClassRef and not atom.scope and run.program.outline(atom.key).record:
            return classes.construct(run, atom, Given([], given.named, given.line, NOTHING, given.get(0) or ANYTHING))
    return None


def construct_foreign(run: Run, made: External, given: Given) -> Value:
    """An object of a library's class, which is taken to keep each argument."""
    name = made.path.removesuffix("()").rpartition(".")[2]
    if name.endswith("BooleanField"):
        return {FLAG: ()}
    related = [Instance(atom) for atom in given.get(0, "to") if type(atom) is ClassRef]
    if related and name in ("ForeignKey", "OneToOneField"):
        return dict.fromkeys(related, ())
    called_back = callbacks.hand_over(run, NOTHING, given)
    fields: Fields = {key: expressions.named(run, value, key, name, given.line) for key, value in given.named.items()}
    unnamed = join(data.derive_all(run, [called_back]), given.rest)
    for value in given.positional:
        value = access.each(run, value) if name.endswith("ExceptionGroup") else value
        unnamed = join(unnamed, {atom: trace for atom, trace in value.items() if type(atom) is not Const})
    if run.family.knows(made.path) and not data.derive_all(run, [*fields.values(), unnamed, given.extra]):
        return {made: ()}
    ref = run.new("foreign", {**fields, BASE: join({made: ()}, without(given.extra, OPAQUE))})
    if unnamed:
        run.put(ref.id, ANY, data.made_from(run, [unnamed]) if not name.endswith(("Error", "Exception")) else unnamed)
    if made.path.startswith("builtins."):
        run.put(ref.id, "args", access.sequence(run, "tuple", given.positional))
    return {ref: ()}
