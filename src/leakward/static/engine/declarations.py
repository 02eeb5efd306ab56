"""What the variables of modules and the members of classes are, from only the statements that write them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from leakward.static import ir
from leakward.static.engine import access, classes, definitions, statements
from leakward.static.engine.definitions import Writer
from leakward.static.engine.frozen import Frozen, freeze
from leakward.static.engine.interfaces import Use
from leakward.static.engine.state import Frame, OutOfStepsError, Run
from leakward.static.engine.values import (
    ANY,
    ANYTHING,
    BASE,
    HIDDEN,
    MAYBE_UNSET,
    NOTHING,
    PLAIN,
    SIZE,
    UNSET,
    ClassRef,
    Closure,
    External,
    Instance,
    Key,
    Many,
    Mark,
    ModuleRef,
    Ref,
    Value,
    join,
    unsure,
    without,
)
from leakward.static.ir import Const

if TYPE_CHECKING:
    from leakward.static.engine.program import Program

_STEPS_A_WRITER = 2000


class Variable(NamedTuple):
    home: tuple[str, str]
    """The file and the name under which it was made, which differ from its own if it is imported."""
    value: Frozen
    changes: bool = False


class Outline(NamedTuple):
    ancestry: tuple[ClassRef | External, ...]
    members: dict[Key, str]
    """For each name that a class body binds, the first class in the ancestry that does."""
    fields: dict[Key, tuple[str, ...]]
    """For each field, the classes that declare it or write to it."""
    roles: dict[str, str]
    """Of its own functions that are not plain methods."""
    positional: tuple[str, ...] = ()
    record: bool = False
    choices: bool = False
    """Its instances are a few constants."""
    narrows: bool = False
    """It is a schema, and takes from what it is made from only the fields that it lists."""
    withheld: tuple[str, ...] = ()
    """Fields that it leaves out when it is dumped."""


def variable(program: Program, file: str, name: str) -> Variable | None:
    module, writers = program.module(file), program.writers(file).get(name)
    if module is None:
        return None
    if not writers:
        return _from_star_import(program, file, name)
    first = writers[0].statement
    source = first.value if len(writers) == 1 and isinstance(first, ir.Assign) else None
    if type(source) is ir.Function and not source.nested:
        return Variable((file, name), Frozen({Closure(source.key): ()}, {}))
    if type(source) is ir.Imported:
        return _imported(program, file, name, source)
    run = program.start(module.body)
    value = _run_writers(run, writers, file, name)
    if all(atom == Const(None) for atom in value):
        value = unsure(value)  # waiting to be set, perhaps from another module
    _loosen(run, value, changed=any(writer.function is not module.body for writer in writers))
    result = freeze(run, value)
    return Variable((file, name), result, not definitions.defines(first) and (len(writers) > 1 or bool(result.objects)))


def _imported(program: Program, file: str, name: str, what: ir.Imported) -> Variable | None:
    path = program.locate(file, what.module)
    value: Value = {External(f"{what.module}.{what.member}" if what.member else what.module): ()}
    if path and what.member:
        source = path + program.language.package_file if path.endswith("/") else path
        inner = program.locate(path, f".{what.member}") if path.endswith("/") else None
        found = program.variable(source, what.member) if (source, what.member) != (file, name) else None
        if found:
            return _seen_from(file, name, found)
        value = {ModuleRef(inner): ()} if inner else ANYTHING
    elif path:
        value = {ModuleRef(path): ()}
    return Variable((file, name), Frozen(value, {}))


def _seen_from(file: str, name: str, found: Variable) -> Variable:
    if found.changes or found.value.objects or not found.value.value:
        return Variable(found.home, Frozen({}, {}))
    return Variable((file, name), Frozen(unsure(found.value.value), {}))


def _from_star_import(program: Program, file: str, name: str) -> Variable | None:
    libraries = []
    for writer in reversed(program.writers(file).get(ir.EVERYTHING, ())):
        what = definitions.undecorated(writer.statement)
        if type(what) is not ir.Imported:
            continue
        path = program.locate(file, what.module)
        if path is None:
            libraries.append(what.module)
        elif found := program.variable(path + program.language.package_file if path.endswith("/") else path, name):
            return _seen_from(file, name, found)
    if not libraries or name in program.language.builtins or name.startswith("_"):
        return None
    return Variable((file, name), Frozen({External(f"{library}.{name}"): () for library in libraries}, {}))


@contextlib.contextmanager
def _within(run: Run, function: ir.Function, scope: int | str | None = None) -> Iterator[None]:
    """A frame in which a variable is worked out when it is read."""
    around = run.frame
    is_module = not ir.name_of(function.key)
    run.frame = Frame(function, scope or (ir.file_of(function.key) if is_module else run.new_scope({})))
    run.frame.lazy = {} if is_module else definitions.of_locals(function, run.language.mutators)
    run.budget, run.stack, run.catching, run.loop_depth = run.steps + _STEPS_A_WRITER, run.stack[:1], 0, 0
    with contextlib.suppress(OutOfStepsError, RecursionError):  # the same code is reported when it is run whole
        yield
    run.frame = around


def _run_writers(run: Run, writers: list[Writer], file: str, name: str) -> Value:
    value = NOTHING
    for writer in writers:
        with _within(run, writer.function):
            if value or writer.binds:
                statements.execute(run, (writer.statement,))
        now = without(run.fields(file).get(name, NOTHING), UNSET)
        value = (now or value) if writer.certain or not writer.binds else join(value, now)
        if value:
            run.put(file, name, value)
    return value or ANYTHING


def _loosen(run: Run, value: Value, *, changed: bool) -> None:
    """What lasts may have been written to since it was made, at any time and any number of times."""
    for atom in value:
        if type(atom) is not Ref:
            continue
        fields = run.fields(atom.id)
        if atom.kind == "object":
            run.replace(atom.id, {k: v if k in HIDDEN else join(unsure(v), MAYBE_UNSET) for k, v in fields.items()})
        elif atom.kind in ("list", "set") and (changed or not access.length(fields)):
            run.replace(atom.id, {ANY: join(access.each(run, {atom: ()}), PLAIN), SIZE: PLAIN})
        elif atom.kind == "dict" and (changed or not fields):
            loose = {key: unsure(field) for key, field in fields.items()}
            run.replace(atom.id, {**loose, ANY: join(fields.get(ANY, NOTHING), PLAIN)})


def _own_writers(program: Program, key: str) -> tuple[ir.Module, ir.Class, dict[str, list[Writer]]] | None:
    module = program.module(ir.file_of(key))
    definition = module.classes.get(key) if module else None
    if module is None or definition is None:
        return None
    if key not in program.class_writers:
        found: dict[str, list[Writer]] = {}
        for name, writers in definitions.of_body(definition.body, module.body, program.language.mutators).items():
            for writer in writers:
                is_setter = _role(program, writer.statement) == "setter"
                found.setdefault(classes.SETTER + name if is_setter else name, []).append(writer)
        program.class_writers[key] = found
    return module, definition, program.class_writers[key]


def _role(program: Program, statement: ir.Stmt) -> str | None:
    value = statement.value if isinstance(statement, ir.Assign) else None
    names = [last_name(decorator) for decorator in value.decorators] if type(value) is ir.Decorated else []
    return next((program.language.roles[name] for name in names if name in program.language.roles), None)


def last_name(expr: ir.Expr) -> str:
    expr = expr.callee if type(expr) is ir.Call else expr
    return expr.id if type(expr) is ir.Name else expr.name if type(expr) is ir.Attribute else ""


def _field_writers(program: Program, key: str, writers: dict[str, list[Writer]]) -> dict[str, list[Writer]]:
    if key not in program.field_writers:
        found = [writer.statement for group in writers.values() for writer in group]
        methods = [definitions.undecorated(s) for s in found if _role(program, s) != "static"]
        functions = [method for method in methods if type(method) is ir.Function]
        program.field_writers[key] = definitions.of_instances(functions, program.language.mutators)
    return program.field_writers[key]


def outline(program: Program, key: str) -> Outline | None:
    found = _own_writers(program, key)
    if found is None:
        return None
    module, definition, writers = found
    run = program.start(module.body)
    bases = [base for base in classes.bases(run, definition) if isinstance(base, External) or not base.scope]
    ancestry = classes.linearise(ClassRef(key), [classes.ancestry(run, base) for base in bases])
    own = [(name, w.statement) for name, group in writers.items() for w in group if isinstance(w.statement, ir.Assign)]
    members: dict[Key, str] = {name: key for name, statement in own if statement.value is not None}
    declared = [name for name, statement in own if not definitions.defines(statement) and not name.isupper()]
    names = [*declared, *_field_writers(program, key, writers), *_listed_fields(writers)]
    fields: dict[Key, tuple[str, ...]] = dict.fromkeys(names, (key,))
    parents = [(atom.key, program.outline(atom.key)) for atom in ancestry[1:] if type(atom) is ClassRef]
    for parent, other in parents:
        members = {**{name: owner for name, owner in other.members.items() if owner == parent}, **members}
        for name, owners in other.fields.items():
            fields[name] = fields.get(name, ()) + (parent,) * (parent in owners)
    functions = [(definitions.undecorated(statement), _role(program, statement)) for _, statement in own]
    kinds = {atom.path.rpartition(".")[2] for atom in ancestry if type(atom) is External}
    kinds.update(_decorator_names(program, module, definition))
    return Outline(
        ancestry=tuple(ancestry),
        members=members,
        fields=fields,
        roles={function.key: role for function, role in functions if role and type(function) is ir.Function},
        positional=tuple(name for name, statement in own if statement.annotation),
        record=not kinds.isdisjoint(program.language.records) or any(other.record for _, other in parents),
        choices=any(kind.endswith(("Enum", "Choices", "Flag")) for kind in kinds),
        narrows=any(kind.endswith(program.language.schemas) for kind in kinds)
        and _lists_all(writers)
        and all(other.narrows for _, other in parents),
        withheld=(
            *(name for name, s in own if _keywords(s.value).get("exclude") == Const(True)),
            *(name for _, other in parents for name in other.withheld),
        ),
    )


def _keywords(value: ir.Expr | None) -> dict[str | None, ir.Expr]:
    return {argument.name: argument.value for argument in value.arguments} if type(value) is ir.Call else {}


def _lists_all(writers: dict[str, list[Writer]]) -> bool:
    """Whether nothing in a schema's body may bring in data under a name that it does not list."""
    values = [definitions.undecorated(group[-1].statement) for group in writers.values()]
    renames = any(
        word in ("source", "attribute", "alias", "validation_alias", "extra") for v in values for word in _keywords(v)
    )
    computes = any(name.startswith("get_") or name == "to_representation" for name in writers)
    return not (renames or computes) and ("Meta" not in writers or any(_listed_fields(writers)))


def _decorator_names(program: Program, module: ir.Module, definition: ir.Class) -> Iterator[str]:
    for writer in program.writers(module.file).get(definition.name, ()):
        value = writer.statement.value if isinstance(writer.statement, ir.Assign) else None
        if type(value) is ir.Decorated and value.value is definition:
            yield from map(last_name, value.decorators)


def _listed_fields(writers: dict[str, list[Writer]]) -> Iterator[str]:
    """Those that a form or a serializer takes from a model, by naming them in ``Meta.fields``."""
    for writer in writers.get("Meta", ()):
        meta = definitions.undecorated(writer.statement)
        for statement in meta.body if type(meta) is ir.Class else ():
            if type(statement) is ir.Assign and type(statement.value) is ir.Collection:
                names = [item.value.value for item in statement.value.items if type(item.value) is Const]
                yield from map(str, names if last_name(statement.targets[0]) == "fields" else ())


def _in_class_body(program: Program, module: ir.Module, key: str, name: str) -> Run:
    if key not in program.class_variables:
        program.class_variables[key] = {
            other: [writer.statement for writer in group]
            for other, group in program.class_writers[key].items()
            if any(isinstance(w.statement, ir.Assign) and w.statement.value for w in group)
        }
    run = program.start(module.body)
    run.frame = Frame(module.body, run.new_scope({}))
    run.frame.home = 0
    run.frame.lazy = {**program.class_variables[key], name: []}
    return run


def member(program: Program, key: str, name: str) -> Frozen | None:
    """What a class body binds a name to."""
    found = _own_writers(program, key)
    if found is None or name not in found[2]:
        return None
    module, _, writers = found
    last = writers[name][-1]
    if last.certain and isinstance(last.statement, ir.Assign) and type(last.statement.value) is ir.Function:
        return Frozen({Closure(last.statement.value.key): ()}, {})
    run = _in_class_body(program, module, key, name)
    value = NOTHING
    with contextlib.suppress(OutOfStepsError, RecursionError):
        for writer in writers[name]:
            if _role(program, writer.statement) != "deleter":
                statements.execute(run, (writer.statement,))
                now = run.fields(run.frame.scope).get(name, NOTHING)
                value = now if writer.certain else join(value, now)
    if all(classes.describes_a_field(run, atom) for atom in value):
        value = dict.fromkeys(access.externals(run, value), ()) or value
    _loosen(run, value, changed=name in _field_writers(program, key, writers))
    return freeze(run, value or ANYTHING)


def field(program: Program, key: str, name: str) -> Frozen | None:
    """What one class declares a field of its instances to be, and what its methods put there."""
    found = _own_writers(program, key)
    if found is None:
        return None
    module, definition, writers = found
    run = _in_class_body(program, module, key, name)
    value = NOTHING
    for writer in writers.get(name, ()):
        if isinstance(statement := writer.statement, ir.Assign):
            types = classes.declared(run, statement.annotation)
            made = classes.of_class(run, key, name) if type(statement.value) is ir.Call else NOTHING
            labelled = classes.label_by_type(run, join(types, made), f"{definition.name}.{name}", statement.line)
            value = join(join(value, types), {atom: trace for atom, trace in labelled.items() if type(atom) is Mark})
    for writer in _field_writers(program, key, writers).get(name, ()):
        with _within(run, writer.function):
            receiver = run.new("foreign", {} if writer.binds else {name: value or ANYTHING})
            run.put(run.frame.scope, writer.function.parameters[0].name, _receiver(run, receiver, key))
            statements.execute(run, (writer.statement,))
            value = join(value, run.fields(receiver.id).get(name, NOTHING))
    _loosen(run, value, changed=True)
    return freeze(run, without(value, UNSET))


def _receiver(run: Run, ref: Ref, key: str) -> Value:
    run.put(ref.id, BASE, {Instance(ClassRef(key)): ()})
    return {ref: ()}


def labelled_fields(program: Program, key: str) -> tuple[str, ...]:
    """The fields of a class that have a label, or are records with such fields."""
    found, owner = program.outline(key), ir.name_of(key)
    names = []
    for name, owners in found.fields.items():
        if not isinstance(name, str) or name.startswith("_") or name in found.withheld:
            continue
        label = program.family.label(name, owner, Use.ATTRIBUTE)
        is_named = label and (label.firm or not program.family.is_configuration(owner))
        atoms = (atom for key in owners for atom in program.field(key, name).value)
        if is_named or any(_holds_data(program, atom, found.record) for atom in atoms):
            names.append(name)
    return tuple(names)


def _holds_data(program: Program, atom: object, nested: bool) -> bool:
    if type(atom) is Many:
        return any(_holds_data(program, item, nested) for item in atom.types)
    return type(atom) is Mark or (nested and type(atom) is Instance and program.outline(atom.of.key).record)
