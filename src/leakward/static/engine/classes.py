"""Classes: their members, their instances, and the types that annotations declare."""

from __future__ import annotations

from collections.abc import Iterator

from leakward.static import ir
from leakward.static.engine import access, calls, data, expressions, frozen, statements
from leakward.static.engine.interfaces import Use
from leakward.static.engine.state import Frame, Given, Run, single
from leakward.static.engine.values import (
    ANY,
    ANYTHING,
    BASE,
    BASES,
    FLAG,
    HIDDEN,
    NOTHING,
    OPAQUE,
    PARENT,
    PART,
    PLAIN,
    TARGET,
    UNSET,
    Alias,
    Atom,
    ClassRef,
    Closure,
    External,
    Fields,
    Input,
    Instance,
    Key,
    Many,
    Mark,
    Ref,
    Value,
    join,
    join_all,
    only_const,
    unsure,
    without,
)

SETTER = "\0set "
"""Before the name of a property, the name of its setter."""
_MOST_NARROWED = 24
_NEUTRAL_BASES = ("object", "ABC", "Generic", "Protocol")


def linearise(cls: ClassRef, parents: list[list[ClassRef | External]]) -> list[ClassRef | External]:
    """Depth first, with a class that is met again moved to its last place. That is Python's order for all but a few."""
    order = [cls, *(atom for parent in parents for atom in parent)]
    return [*reversed(dict.fromkeys(reversed(order)))] if cls not in order[1:] else [cls]


def bases(run: Run, definition: ir.Class) -> list[ClassRef | External]:
    found = [atom for base in definition.bases for atom in expressions.evaluate(run, _unsubscripted(base))]
    externals = {atom: None for atom in found if type(atom) is External and not atom.path.endswith(_NEUTRAL_BASES)}
    unknown = [External("?")] if OPAQUE in found or any(type(atom) is Ref for atom in found) else []
    return [*(atom for atom in found if type(atom) is ClassRef or atom in externals), *unknown]


def _unsubscripted(expr: ir.Expr) -> ir.Expr:
    return expr.base if type(expr) is ir.Index else expr


def ancestry(run: Run, cls: ClassRef | External) -> list[ClassRef | External]:
    if isinstance(cls, External):
        return [cls]
    if cls.scope:
        return [cls, *(atom for atom in run.fields(cls.scope).get(BASES, ()) if isinstance(atom, ClassRef | External))]
    return list(run.program.outline(cls.key).ancestry)


def is_open(run: Run, cls: ClassRef) -> bool:
    """Whether a library's class is among its ancestors, which may give it fields and change them."""
    return any(type(atom) is External for atom in ancestry(run, cls))


def define(run: Run, definition: ir.Class) -> Value:
    """Run the body of a class that is made within a function."""
    around = run.frame
    scope = run.new_scope({PARENT: {Ref(around.home, "scope"): ()}} if around.home else {})
    cls = ClassRef(definition.key, scope)
    order = linearise(cls, [ancestry(run, base) for base in bases(run, definition)])
    run.frame = Frame(around.function, scope)
    run.frame.home = around.home
    statements.execute(run, definition.body)
    run.frame = around
    members = {name: value for name, value in run.fields(scope).items() if name != PARENT}
    run.replace(scope, {**members, BASES: dict.fromkeys(order[1:], ())})
    for maker in expressions.evaluate(run, definition.metaclass) if definition.metaclass else ():
        if type(maker) is ClassRef and (hook := find(run, maker, "__new__")):
            calls.call_value(run, hook, Given([{maker: ()}, PLAIN, PLAIN, {Ref(scope, "dict"): ()}], {}, run.line))
    if any(type(atom) is External for atom in order):
        run.unused.update({a: None for value in members.values() for a in value if type(a) is Closure and a.scope})
    return {cls: ()}


def find(run: Run, cls: ClassRef, name: Key, after: str | None = None) -> Value:
    """What a class or an ancestor binds a name to. With ``after``, only ancestors that come after that class."""
    if not cls.scope and after is None and not run.changed_a_class:
        owner = run.program.outline(cls.key).members.get(name)
        return of_class(run, owner, str(name)) if owner else NOTHING
    order = [atom for atom in ancestry(run, cls) if type(atom) is ClassRef]
    keys = [atom.key for atom in order]
    result = NOTHING
    for atom in order[keys.index(after) + 1 if after in keys else 0 :]:
        written = run.fields(atom.scope or atom.key).get(name)
        if written is not None:
            result = join(result, without(written, UNSET))
            if UNSET not in written:
                return result
        if not atom.scope and run.program.outline(atom.key).members.get(name) == atom.key:
            return join(result, of_class(run, atom.key, str(name)))
    return result


def of_class(run: Run, key: str, name: str) -> Value:
    value = run.program.member(key, name)
    if not any(type(atom) is Closure for atom in value.value):
        run.shared[key, name] = None
    return frozen.load(run, (key, name), value)


def bound(run: Run, member: Value, receiver: Value, cls: ClassRef, line: int) -> tuple[Value, Value]:
    """A class's member as an instance sees it: the methods and the results of properties, and the plain values."""
    computed: Value = {}
    plain: Value = {}
    for atom, trace in member.items():
        if type(atom) is Closure and atom.role == "property":
            computed = join(computed, calls.call_function(run, atom, Given([receiver], {}, line)))
        elif type(atom) is Closure and atom.role != "static":
            first = class_of(receiver, cls) if atom.role == "class" else receiver
            computed = join(computed, calls.partial(run, {atom: ()}, Given([first], {}, line)))
        elif type(atom) is Closure:
            computed = join(computed, {atom: ()})
        elif type(atom) is Ref and atom.of and (getter := find(run, atom.of, "__get__")):
            arguments = Given([{atom: ()}, receiver, {cls: ()}], {}, line)
            computed = join(computed, calls.call_value(run, getter, arguments))
        elif not describes_a_field(run, atom):
            plain[atom] = trace
    return computed, plain


def class_of(receiver: Value, cls: ClassRef) -> Value:
    """An input stays beside its class, since a caller may know of a subclass."""
    return {**{atom: () for atom in receiver if type(atom) is Input and not atom.reach}, cls: ()}


def describes_a_field(run: Run, atom: Atom) -> bool:
    """Such as a column of an ORM, which an instance does not give back."""
    if type(atom) is Ref and atom.kind == "foreign":
        return all(describes_a_field(run, base) for base in run.fields(atom.id).get(BASE, ()))
    if type(atom) is Ref:
        return bool(atom.of and is_open(run, atom.of))
    return atom == OPAQUE or (type(atom) is External and not run.family.knows(atom.path))


def _field(run: Run, cls: ClassRef, name: Key) -> Value:
    """What annotations declare a field to be, and what methods put there."""
    result = NOTHING
    for atom in ancestry(run, cls) if cls.scope else [cls]:
        if type(atom) is ClassRef and not atom.scope:
            for owner in run.program.outline(atom.key).fields.get(name, ()):
                result = join(result, frozen.load(run, (owner, f"self.{name}"), run.program.field(owner, str(name))))
    return result


def _inherited(run: Run, cls: ClassRef, name: Key) -> Value:
    """A member that may come from a library's class that the rules know."""
    known = [atom for atom in ancestry(run, cls) if type(atom) is External and run.family.knows(atom.path)]
    return {External(f"{atom.path}().{name}"): () for atom in known}


def read_declared(run: Run, value: Value, key: Key, line: int) -> tuple[Value, Value]:
    """For a value of which the class is known: what a method or a property gives, and what a field may be."""
    computed = declared = NOTHING
    if type(key) is not str or key in HIDDEN:
        return computed, declared
    if key == "__dict__":
        return access.copy(run, value), declared
    for atom in value:
        if type(atom) is Instance:
            if (atom, key) in run.declared and not run.changed_a_class:
                declared = join(declared, run.declared[atom, key])
                continue
            member = find(run, atom.of, key)
            made, plain = bound(run, member, narrowed(value, atom), atom.of, line) if member else (NOTHING, NOTHING)
            if made:
                computed = join(computed, unsure(made))
            else:
                found = join(plain, without(_field(run, atom.of, key), OPAQUE))
                found = found or _inherited(run, atom.of, key)
                declared = join(declared, found)
                if not atom.of.scope:
                    run.declared[atom, key] = found
    if not (computed or declared) and key in run.language.views:
        return access.copy(run, value), declared
    return computed, declared


def narrowed(value: Value, instance: Instance) -> Value:
    return {atom: trace for atom, trace in value.items() if atom == instance or isinstance(atom, Input | Mark)}


def read_missing(run: Run, ref: Ref, key: Key, line: int) -> Value:
    """A field that was not seen to be written to an object."""
    cls, fields = ref.of, run.fields(ref.id)
    if cls is None or type(key) is not str:
        return NOTHING
    if key == "__dict__":
        return {Ref(ref.id, "dict"): ()}
    if key == "__class__":
        return {cls: ()}
    computed, plain = bound(run, find(run, cls, key), {ref: ()}, cls, line)
    if computed:
        return computed
    if BASE in fields:
        return join(plain, access.read(run, without(fields[BASE], UNSET), key, line))
    if not plain and (fallback := find(run, cls, "__getattr__")):
        return calls.call_value(run, fallback, Given([{ref: ()}, {ir.Const(key): ()}], {}, line))
    opened = is_open(run, cls)
    if ref.id not in run.lasting and not opened:
        return plain or (NOTHING if key in fields else _field(run, cls, key))
    found = join(plain, _field(run, cls, key)) or _inherited(run, cls, key)
    if opened and not found and key in run.language.views:
        return {Ref(ref.id, "dict"): ()}
    return unsure(found) if plain or not opened else join(found, ANYTHING)


def read_class(run: Run, cls: ClassRef, key: Key, line: int) -> Value:
    if type(key) is not str or key in HIDDEN:
        return {cls: ()}
    result: Value = {}
    for atom, trace in find(run, cls, key).items():
        if type(atom) is Closure and atom.role == "class":
            result.update(calls.partial(run, {atom: ()}, Given([{cls: ()}], {}, line)))
        elif not (type(atom) is Mark and atom.label and not atom.label.firm and is_open(run, cls)):
            result[atom] = trace
    if key in run.language.managers and not any(type(atom) is Ref and atom.kind in data.SEQUENCES for atom in result):
        return {Many((Instance(cls),)): ()}
    return (result if cls.scope else unsure(result)) if result else _inherited(run, cls, key) or PLAIN


def make_super(run: Run) -> Value:
    function = run.frame.function
    if not function.parameters or function.owner is None:
        return ANYTHING
    receiver = expressions.evaluate(run, ir.Name(function.parameters[0].name, 0))
    return {run.new("super", {TARGET: receiver, PARENT: {ir.Const(function.owner): ()}}): ()}


def _after_super(run: Run, ref: Ref, name: Key) -> Iterator[tuple[ClassRef, Value, Value]]:
    fields = run.fields(ref.id)
    receiver = fields[TARGET]
    owner = next(str(atom.value) for atom in fields[PARENT] if type(atom) is ir.Const)
    for atom in receiver:
        cls = atom if type(atom) is ClassRef else atom.of if isinstance(atom, Ref | Instance) else None
        if cls:
            yield cls, find(run, cls, name, after=owner), receiver


def read_super(run: Run, ref: Ref, key: Key, line: int) -> Value:
    result = NOTHING
    for cls, member, receiver in _after_super(run, ref, key):
        result = join(result, join(*bound(run, member, receiver, cls, line)))
    return result or ANYTHING


def call_super(run: Run, ref: Ref, name: str, given: Given) -> Value:
    result = NOTHING
    for cls, member, receiver in _after_super(run, ref, name):
        if member:
            result = join(result, calls.call_member(run, member, receiver, cls, given))
        elif name == "__init__":
            _fill(run, receiver, cls, given)
        elif name == "__setattr__" and (key := only_const(given.get(0))):
            access.write(run, receiver, key.value, given.get(1))
        elif name == "__new__":
            result = join(result, {run.new("object", {}, cls): ()})
        elif inherited := _inherited(run, cls, name):
            result = join(result, calls.call_value(run, inherited, given))
        else:
            result = join(result, run.language.call_unknown(run, ANYTHING, name, given))
    return result or ANYTHING


def call_inherited(run: Run, receiver: Value, cls: ClassRef, name: str, given: Given) -> Value:
    """A method that none of the project's classes defines."""
    if inherited := _inherited(run, cls, name):
        return calls.call_value(run, inherited, given)
    return calls.call_unknown(run, receiver, name, given)


def field_names(run: Run, cls: ClassRef) -> list[str]:
    """The fields that a class declares, in the order in which its constructor takes them."""
    names: list[str] = []
    for atom in reversed(ancestry(run, cls)):
        if type(atom) is ClassRef and (definition := run.program.definition(atom.key) if atom.scope else None):
            annotated = [s for s in definition.body if type(s) is ir.Assign and s.annotation]
            names += [target.id for s in annotated for target in s.targets if type(target) is ir.Name]
        elif type(atom) is ClassRef:
            names += run.program.outline(atom.key).positional
    return list(dict.fromkeys(names))


def field_at(run: Run, cls: ClassRef, position: int, fields: Fields) -> Key:
    if position in fields:
        return position
    names: list[Key] = [*field_names(run, cls)] or [key for key in fields if key not in HIDDEN]
    return names[position] if -len(names) <= position < len(names) else position


def construct(run: Run, cls: ClassRef, given: Given) -> Value:
    value = NOTHING
    if maker := find(run, cls, "__new__"):
        made = calls.call_value(run, maker, given.after({cls: ()}))
        value = {atom: () for atom in made if type(atom) is Ref and atom.of == cls}
    value = value or {run.new("object", {}, cls): ()}
    if initialiser := find(run, cls, "__init__"):
        calls.call_member(run, initialiser, value, cls, given)
        return value
    if not maker:
        _fill(run, value, cls, given)
    if finisher := find(run, cls, "__post_init__"):
        calls.call_member(run, finisher, value, cls, Given([], {}, given.line))
    return value


def _fill(run: Run, value: Value, cls: ClassRef, given: Given) -> None:
    """What a constructor that the project did not write does with its arguments."""
    is_error = any(map(_is_error, ancestry(run, cls))) and (cls.scope or not run.program.outline(cls.key).record)
    names = [] if is_error else field_names(run, cls)
    named = {**dict(zip(names, given.positional, strict=False)), **given.named}
    owner = ir.name_of(cls.key)
    if not cls.scope and (outline := run.program.outline(cls.key)).narrows and outline.fields:
        given, named = _narrowed_to(run, cls, given, named)
    for name, field in named.items():
        access.write(run, value, name, expressions.named(run, field, name, owner, given.line))
    unnamed = [*given.positional[len(names) :], *filter(None, [given.rest])]
    sources = [*unnamed, *(named[name] for name in run.language.sources if name in named and name not in names)]
    if unnamed:
        access.write(run, value, "args", access.sequence(run, "tuple", unnamed))
    declares = not cls.scope and run.program.labelled_fields(cls.key) and not find(run, cls, "__init__")
    base = join(given.extra, {Instance(cls): ()} if declares and (sources or given.extra) else NOTHING)
    for ref in value:
        if type(ref) is Ref and base:
            run.put(ref.id, BASE, base)


def _narrowed_to(run: Run, cls: ClassRef, given: Given, named: dict[str, Value]) -> tuple[Given, dict[str, Value]]:
    """The arguments of a schema, with what it is made from replaced by the fields that it takes."""
    outline = run.program.outline(cls.key)
    sources = {name: named[name] for name in run.language.sources if name in named and name not in outline.fields}
    source = join_all([given.extra, *sources.values(), *([] if outline.record else given.positional[:1])])
    if not source:
        return given, named
    source = join(source, access.each(run, source) if "many" in named else NOTHING)
    fields = [name for name in outline.fields if isinstance(name, str)]
    # Of a large one, only the fields with a telling name.
    fields = fields if len(fields) <= _MOST_NARROWED else list(run.program.labelled_fields(cls.key))
    taken = {name: access.read(run, source, name, given.line) for name in fields}
    kept = {name: value for name, value in named.items() if name in outline.fields}
    return Given([], {}, given.line, NOTHING, {Instance(cls): ()}), {**taken, **kept}


def iterate(run: Run, ref: Ref, line: int) -> Value:
    for name in ("__next__", "__anext__", "__iter__", "__aiter__"):
        if ref.of and (member := find(run, ref.of, name)):
            result = calls.call_member(run, member, {ref: ()}, ref.of, Given([], {}, line))
            return result if "next" in name else access.each(run, without(result, ref), line)
    return NOTHING


def instances(run: Run, value: Value) -> tuple[Atom, ...]:
    """What is known of an object whose type is this value."""
    result: list[Atom] = []
    for atom in value:
        if type(atom) is ClassRef:
            result.append(FLAG if not atom.scope and run.program.outline(atom.key).choices else Instance(atom))
        elif type(atom) is Alias:
            result += atom.types
        elif type(atom) is External:
            result += run.language.generic(atom.path, [])
    return tuple(dict.fromkeys(result))[:6]


def declared(run: Run, annotation: ir.Expr | None) -> Value:
    if annotation is None or type(annotation) is ir.Const:
        return NOTHING
    if type(annotation) is ir.Operation and annotation.operator == "|":
        return join_all([declared(run, option) for option in annotation.operands])
    return dict.fromkeys(instances(run, expressions.evaluate(run, annotation)), ())


def label_by_type(run: Run, value: Value, name: str, line: int) -> Value:
    """A type can say what a value is, as ``EmailStr`` does."""
    for atom in value:
        for base in run.fields(atom.id).get(BASE, ()) if type(atom) is Ref else (atom,):
            kind = base.path.rpartition(".")[2].removesuffix("()") if type(base) is External else ""
            if kind and (label := run.family.label(kind, "", Use.TYPE)):
                vague = value if any(type(atom) is Input for atom in value) else ANYTHING
                return join(value, data.presume(run, vague, label, run.step(line, f"{name}: {kind}", True)))
    return value


def set_attribute(run: Run, target: Value, name: str, value: Value, line: int) -> bool:
    for atom in target:
        of = atom.of if type(atom) is Ref or type(atom) is Instance else None
        if of and (setter := find(run, of, SETTER + name)):
            calls.call_value(run, setter, Given([target, value], {}, line))
            return True
        hooked = type(atom) is Ref and of and find(run, of, "__setattr__") and not is_open(run, of)
        if hooked and run.frame.function.name != "__setattr__":
            call_hook(run, {atom: ()}, "__setattr__", [{ir.Const(name): ()}, value], line)
            return True
    return access.write(run, target, name, value, line)


def call_hook(run: Run, value: Value, name: str, arguments: list[Value], line: int) -> Value:
    """The result of a hook like ``__getitem__``. Empty if no class of the value has one."""
    result = NOTHING
    for atom in value:
        if (type(atom) is Ref or type(atom) is Instance) and atom.of and (member := find(run, atom.of, name)):
            receiver = narrowed(value, atom) if type(atom) is Instance else single(atom)
            made = calls.call_member(run, member, receiver, atom.of, Given(arguments, {}, line))
            result = join(result, made if type(atom) is Ref else unsure(made))
    return result


def as_message(run: Run, value: Value) -> Value:
    """An exception shows the arguments that its base class got, and not its attributes."""
    result = NOTHING
    for atom, trace in value.items():
        shown = run.fields(atom.id).get("args") if type(atom) is Ref and atom.of else None
        is_error = shown and type(atom) is Ref and atom.of and any(map(_is_error, ancestry(run, atom.of)))
        result = join(result, data.made_from(run, [shown]) if shown and is_error else {atom: trace})
    return result


def _is_error(base: ClassRef | External) -> bool:
    return type(base) is External and base.path.endswith(("Error", "Exception"))


def printed(run: Run, value: Value, line: int) -> Value:
    """A value as it shows in text: through its own ``__str__``, and with its fields only if it is a record."""
    if not any(type(atom) is Instance or (type(atom) is Ref and atom.of) for atom in value):
        return value
    if text := call_hook(run, value, "__str__", [], line) or call_hook(run, value, "__repr__", [], line):
        return text
    value = as_message(run, value)
    silent = [a for a in value if type(a) is Instance and not (a.of.scope or run.program.outline(a.of.key).record)]
    if not silent:
        return value
    return data.made_from(run, [{atom: trace for atom, trace in value.items() if atom not in silent}], PART)


def is_instance(run: Run, value: Value, types: Value) -> bool | None:
    """``None`` where it may or may not be."""
    wanted = [atom for item in access.items(run, types) or [types] for atom in item]
    if not all(
        type(atom) is ClassRef or (type(atom) is External and atom.path.startswith("builtins.")) for atom in wanted
    ):
        return None
    names = {atom.path.removeprefix("builtins.") for atom in wanted if type(atom) is External}
    answers = set()
    for atom in value:
        if type(atom) is ir.Const and type(atom.value) is not str:
            answers.add(type(atom.value).__name__ in names or "object" in names or (None if "int" in names else False))
        elif type(atom) is ir.Const:
            answers.add(bool(names & {"str", "object"}) or (None if "bytes" in names else False))
        elif type(atom) is Ref and atom.of:
            answers.add(any(base in wanted for base in ancestry(run, atom.of)) or (None if names else False))
        elif (
            type(atom) is Ref
            and atom.kind in names
            and ANY not in run.fields(atom.id)
            and BASE not in run.fields(atom.id)
        ):
            answers.add(True)
        else:
            return None
    return answers.pop() if len(answers) == 1 else None
