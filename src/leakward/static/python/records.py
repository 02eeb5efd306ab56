"""What ORMs and web frameworks give back, by the conventions that their methods' names follow."""

from leakward.static import ir
from leakward.static.engine import access, classes, data
from leakward.static.engine.interfaces import Use
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import (
    ANYTHING,
    BOOLEAN,
    HELD,
    NOTHING,
    OPAQUE,
    Atom,
    ClassRef,
    Fields,
    Instance,
    Many,
    Mark,
    Ref,
    Unknown,
    Value,
    join,
    only_const,
)

_GIVES_ONE = frozenset("get aget first afirst last one one_or_none latest earliest create acreate scalar".split())
_SELECTS = ("select", "query", "with_entities")
_COLUMNS = Unknown("columns")
"""A query for some columns, or its rows."""
_FROM_A_VIEW = {
    "get_object": ("queryset", "model"),
    "get_queryset": ("queryset", "model"),
    "get_serializer": ("serializer_class",),
    "get_form": ("form_class",),
}


def look_up(run: Run, receiver: Value, name: str, given: Given, called_back: Value) -> Value:
    """It selects stored records by its arguments, so what it gives back is not made of them."""
    if found := _columns(run, receiver, name, given) or _of_a_view(run, receiver, name, given):
        return found
    collections = [atom for atom in receiver if type(atom) is Many]
    types: list[Atom] = [Instance(atom) for atom in (*given.get(0), *receiver) if type(atom) is ClassRef]
    types = types or [item for atom in collections for item in atom.types]
    if name.startswith(("count", "delete", "update")) or not types:
        # What a library gives out is made of what it was given, but a store of the project's is no such thing.
        own = data.derive(run, receiver, HELD) if any(type(a) is Ref and not a.of for a in receiver) else NOTHING
        return {OPAQUE: (), **own, **data.derive_all(run, [called_back])}
    if name in _GIVES_ONE or name.endswith("_or_404") or name.startswith(("get_by", "find_by")):
        return dict.fromkeys(types, ())
    if name.endswith("or_create"):
        return access.sequence(run, "tuple", [dict.fromkeys(types, ()), BOOLEAN])
    return {Many(tuple(types)): ()}


def _columns(run: Run, receiver: Value, name: str, given: Given) -> Value | None:
    """As in ``select(User.email)``, and whatever then refines or runs that query."""
    for query in (receiver, given.get(0)):
        if _COLUMNS in query:
            return query
    found = NOTHING
    for argument in given.syntax.arguments if given.syntax and name in _SELECTS else ():
        column = argument.value
        if type(column) is ir.Attribute and (
            label := run.family.label(column.name, access.owner_of(column), Use.ATTRIBUTE)
        ):
            found = join(found, {Mark(label): (run.step(column.line, ir.describe(column), True),)})
    return {**found, _COLUMNS: (), OPAQUE: ()} if found else None


def values(run: Run, receiver: Value, name: str, given: Given) -> Value | None:
    """Django's ``values`` and ``values_list``."""
    paths = [known.value for known in map(only_const, given.positional) if known and isinstance(known.value, str)]
    record: Value = {item: () for atom in receiver if type(atom) is Many for item in atom.types}
    if not paths:
        return access.unordered(run, "list", access.copy(run, record)) if record and not given.all() else None
    fields: Fields = {}
    for path in paths:
        value, syntax = record or ANYTHING, ir.Attribute(ir.Fixed(), name, given.line)
        for key in path.split("__"):
            syntax = ir.Attribute(syntax, key, given.line)
            value = access.read(run, value, key, given.line, syntax)
        fields[path] = value
    if name == "values":
        return access.unordered(run, "list", {run.new("dict", fields): ()})
    row = fields[paths[0]] if "flat" in given.named else access.sequence(run, "tuple", list(fields.values()))
    return access.unordered(run, "list", row)


def _of_a_view(run: Run, receiver: Value, name: str, given: Given) -> Value | None:
    """A class-based view makes these from what its class names."""
    for attribute in _FROM_A_VIEW.get(name, ()):
        for view in [atom.of for atom in receiver if isinstance(atom, Instance | Ref) and atom.of]:
            for atom in classes.find(run, view, attribute):
                if type(atom) is ClassRef and attribute != "model":
                    return classes.construct(run, atom, given if given.all() else Given([ANYTHING], {}, given.line))
                if types := (Instance(atom),) if type(atom) is ClassRef else atom.types if type(atom) is Many else ():
                    return {Many(types): ()} if name == "get_queryset" else dict.fromkeys(types, ())
    return None
