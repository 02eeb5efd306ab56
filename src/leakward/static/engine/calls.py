"""Calls: finds what is called, binds the arguments, and uses a summary or runs the function in place."""

from __future__ import annotations

from leakward.static import ir
from leakward.static.engine import access, classes, data, dispatch, expressions, statements, summaries
from leakward.static.engine.interfaces import Callee, Use
from leakward.static.engine.state import Frame, Given, Run, single
from leakward.static.engine.values import (
    AGAIN,
    ANY,
    ANYTHING,
    BASE,
    DEFAULT,
    HIDDEN,
    MAYBE_UNSET,
    NONE,
    NOTHING,
    OPAQUE,
    PARENT,
    REPLY,
    SIZE,
    TARGET,
    UNSET,
    Alias,
    ClassRef,
    Closure,
    External,
    Fields,
    Input,
    Instance,
    ModuleRef,
    Ref,
    Value,
    const,
    join,
    join_all,
    only_ref,
    stepped,
    unsure,
    without,
)
from leakward.static.ir import Const

DEEPEST_CALL = 24
_DEEPEST_CHOICE = 6
_MOST_RECURSION = 3
_MOST_STEPS_IN_PLACE = 600
_MOST_STEPS_RECURSING = 5000
_MOST_TARGETS = 12


def arguments(run: Run, call: ir.Call) -> Given:
    given = Given([], {}, call.line, NOTHING, NOTHING, call)
    for argument in call.arguments:
        value = expressions.evaluate(run, argument.value)
        if argument.name:
            given.named[argument.name] = value
        elif argument.spread == ir.DOUBLE_STAR:
            spread_named(run, given, value)
        elif argument.spread:
            spread(run, given, value)
        elif given.rest:
            given.rest = join(given.rest, value)
        else:
            given.positional.append(value)
    return given


def spread(run: Run, given: Given, value: Value) -> None:
    items = access.items(run, value)
    if items is None or given.rest:
        run.want(value, "pop")  # a caller may know which item is where
        given.rest = join(given.rest, access.each(run, value, given.line))
    else:
        given.positional += items


def spread_named(run: Run, given: Given, value: Value) -> None:
    for atom, trace in value.items():
        if type(atom) is not Ref:
            given.extra = join(given.extra, NOTHING if type(atom) is Const else {atom: trace})
            continue
        fields = run.fields(atom.id)
        for key, field in fields.items():
            if type(key) is str and key not in HIDDEN and (present := without(field, UNSET)):
                given.named[key] = join(given.named.get(key, NOTHING), present)
        if ANY in fields or BASE in fields:
            # Named fields stay as empty ones, so that what they replaced is not passed on.
            rest: Fields = {k: v if k in HIDDEN else MAYBE_UNSET if UNSET in v else NOTHING for k, v in fields.items()}
            given.extra = join(given.extra, {run.new("dict", rest): ()})


def call_value(run: Run, target: Value, given: Given) -> Value:
    if run.domain and (taken := run.domain.call(target, given)):
        return taken
    result = NOTHING
    seen: list[str] = []
    for atom in list(target)[:_MOST_TARGETS] if len(target) > _MOST_TARGETS else target:
        if type(atom) is Closure:
            seen.append(atom.key)
            result = join(result, call_function(run, atom, given))
        elif type(atom) is External:
            result = join(result, call_external(run, atom, NOTHING, given))
        elif type(atom) is ClassRef:
            seen.append(atom.key)
            taken = run.family.call(
                run, Callee(ir.name_of(atom.key).rpartition(".")[2], NOTHING, None, atom.key), given
            )
            result = join(result, taken or classes.construct(run, atom, given))
        elif type(atom) is Ref and atom.kind == "partial":
            result = join(result, _call_partial(run, atom, given))
        elif type(atom) is Ref and not atom.of:
            result = join(result, call_value(run, without(run.fields(atom.id).get(BASE, ANYTHING), UNSET), given))
        elif type(atom) is Ref or type(atom) is Instance:
            result = join(result, call_method(run, {atom: ()}, "__call__", given))
        elif type(atom) is Alias:
            result = join(result, join(given.get(0) or ANYTHING, dict.fromkeys(atom.types, ())))
    run.want(target, "", tuple(seen))
    if result:
        return result
    callee = given.syntax.callee if given.syntax else None
    name = callee.id if type(callee) is ir.Name else ""
    return {REPLY: ()} if REPLY in target else call_unknown(run, NOTHING, name, given)


def call_external(run: Run, external: External, receiver: Value, given: Given) -> Value:
    taken = run.family.call(run, Callee(external.path.rpartition(".")[2], receiver, external), given)
    return taken or run.language.call_external(run, external, receiver, given)


def call_unknown(run: Run, receiver: Value, name: str, given: Given) -> Value:
    return run.family.call(run, Callee(name, receiver), given) or run.language.call_unknown(run, receiver, name, given)


def call_method(run: Run, receiver: Value, name: str, given: Given, whole: Value | None = None) -> Value:
    """``whole`` is the object that the receiver stands behind, as what it is a copy of."""
    return (run.domain and run.domain.call_method(receiver, name, given)) or resolve(run, receiver, name, given, whole)


def resolve(run: Run, receiver: Value, name: str, given: Given, whole: Value | None = None) -> Value:
    """Call a method, whatever a domain says of it."""
    result = NOTHING
    seen: list[str] = []
    loose = external = False
    for atom in list(receiver)[:_MOST_TARGETS] if len(receiver) > _MOST_TARGETS else receiver:
        if type(atom) is External:
            external = True
            for member in access.read(run, {atom: ()}, name):
                if type(member) is External:
                    result = join(result, call_external(run, member, whole or receiver, given))
        elif type(atom) is Ref:
            external = external or (atom.kind == "foreign" and bool(access.externals(run, {atom: ()})))
            result = join(result, _call_on_object(run, atom, name, given))
        elif type(atom) is Instance:
            result = join(result, _call_on_instance(run, receiver, atom, name, given, seen))
        elif type(atom) is ClassRef:
            result = join(result, _call_on_class(run, receiver, atom, name, given, seen))
        elif type(atom) is ModuleRef:
            result = join(result, call_value(run, access.read(run, {atom: ()}, name), given))
        elif type(atom) is Closure:
            result = join(result, run.language.call_on_function(run, atom, name, given))
        elif atom != OPAQUE and atom != Const(None):
            loose = True
    if not external:
        run.want(receiver, name, tuple(seen))
    if not result:
        return _call_unresolved(run, whole or receiver, name, given)
    if loose and not (external or any(isinstance(atom, Instance | ClassRef) for atom in receiver)):
        rest: Value = {
            atom: trace for atom, trace in receiver.items() if not isinstance(atom, Ref | ModuleRef | Closure)
        }
        result = join(result, call_unknown(run, rest, name, given))
    return result


def _call_unresolved(run: Run, receiver: Value, name: str, given: Given) -> Value:
    if taken := run.family.call(run, Callee(name, receiver), given):
        return taken
    if not run.domain:
        dispatch.by_name(run, receiver, name, given)
    return run.language.call_unknown(run, receiver, name, given)


def _call_on_object(run: Run, ref: Ref, name: str, given: Given) -> Value:
    fields, value = run.fields(ref.id), single(ref)
    if ref.kind == "super":
        return classes.call_super(run, ref, name, given)
    if ref.kind == "partial":
        return run.language.call_on_function(run, ref, name, given)
    if ref.of:
        member = classes.find(run, ref.of, name)
        if name not in fields and any(type(atom) is Closure and atom.role != "property" for atom in member):
            return call_member(run, member, value, ref.of, given)
        if member or name in fields or _is_field(run, ref.of, name):
            return call_value(run, access.read(run, value, name, given.line), given)
        return classes.call_inherited(run, value, ref.of, name, given)
    if ref.kind != "foreign":
        return run.language.call_container(run, ref, name, given)
    if name in fields:
        return call_value(run, fields[name], given)
    return call_method(run, without(fields.get(BASE, ANYTHING), UNSET), name, given, value)


def _is_field(run: Run, cls: ClassRef, name: str) -> bool:
    return not cls.scope and name in run.program.outline(cls.key).fields


def _call_on_instance(run: Run, receiver: Value, instance: Instance, name: str, given: Given, seen: list[str]) -> Value:
    member, value = classes.find(run, instance.of, name), classes.narrowed(receiver, instance)
    if any(type(atom) is Closure and atom.role != "property" for atom in member):
        for atom in member:
            if type(atom) is Closure:
                seen.append(atom.key)
                dispatch.by_subclass(run, instance.of, atom.key, given)
        return unsure(call_member(run, member, value, instance.of, given))
    if member or _is_field(run, instance.of, name):
        return call_value(run, access.read(run, value, name, given.line), given)
    return classes.call_inherited(run, value, instance.of, name, given)


def _call_on_class(run: Run, receiver: Value, cls: ClassRef, name: str, given: Given, seen: list[str]) -> Value:
    member = classes.find(run, cls, name)
    if not member:
        return classes.call_inherited(run, {cls: ()}, cls, name, given)
    result = NOTHING
    for atom in member:
        if type(atom) is Closure:
            seen.append(atom.key)
        first = [classes.class_of(receiver, cls)] if type(atom) is Closure and atom.role == "class" else []
        result = join(result, call_value(run, {atom: ()}, given.after(*first)))
    return unsure(result) if len(receiver) > 1 else result


def call_member(run: Run, member: Value, receiver: Value, cls: ClassRef, given: Given) -> Value:
    result = NOTHING
    for atom in member:
        if type(atom) is Closure and atom.role != "static":
            first = classes.class_of(receiver, cls) if atom.role == "class" else receiver
            result = join(result, call_function(run, atom, given.after(first), bound=True))
        elif type(atom) is Closure or len(member) == 1:
            result = join(result, call_value(run, {atom: ()}, given))
    return result or ANYTHING


def partial(run: Run, target: Value, given: Given) -> Value:
    fields: Fields = {TARGET: target, SIZE: const(len(given.positional))}
    fields.update(enumerate(given.positional))
    fields.update(given.named.items())
    return {run.new("partial", {**fields, ANY: given.rest, BASE: given.extra}): ()}


def _call_partial(run: Run, ref: Ref, given: Given) -> Value:
    fields = run.fields(ref.id)
    positional = [fields[index] for index in range(access.length(fields) or 0)]
    named = {key: value for key, value in fields.items() if type(key) is str and key not in HIDDEN}
    rest, extra = join(fields[ANY], given.rest), join(fields[BASE], given.extra)
    merged = Given([*positional, *given.positional], {**named, **given.named}, given.line, rest, extra, given.syntax)
    return call_value(run, without(fields[TARGET], ref), merged)


def call_function(run: Run, closure: Closure, given: Given, *, bound: bool = False) -> Value:
    function = run.program.function(closure.key)
    if function is None:
        return ANYTHING
    callee = Callee(function.name, given.positional[0] if bound else NOTHING, None, closure.key, closure)
    return run.family.call(run, callee, given.dropping(1) if bound else given) or enter(run, closure, function, given)


def enter(run: Run, closure: Closure, function: ir.Function, given: Given) -> Value:
    """Call a function of the project, whatever the rules say of it."""
    recursion = run.stack.count(function.key)
    if run.domain:
        if recursion or len(run.stack) >= DEEPEST_CALL:
            run.cut_short.update({} if recursion else {function.unit: ""})
            return run.domain.unknown()
        run.called[function.key] = None
        return _run_in_place(run, closure, function, bind(run, closure.scope, function, given), given.line)
    summary = None if function.nested else run.program.summary(function.key)
    can_choose = len(run.stack) < _DEEPEST_CHOICE and run.steps_in_place < _MOST_STEPS_IN_PLACE
    if summary is None and not (function.nested or (can_choose and recursion < 2)):
        return join(ANYTHING, data.derive_all(run, given.all()))
    most = _MOST_RECURSION if run.steps < _MOST_STEPS_RECURSING else 1
    if function.nested and (recursion >= most or len(run.stack) >= DEEPEST_CALL):
        if not recursion:
            run.cut_short[function.unit] = ""
        return join(ANYTHING, data.derive_all(run, given.all()))
    if summary is not None or function.nested:
        run.called[function.key] = None
    values = bind(run, closure.scope, function, given)
    may_repeat = can_choose and recursion < _MOST_RECURSION
    if summary is None or (may_repeat and (run.sent or summaries.falls_short(run, summary, values))):
        result = _run_in_place(run, closure, function, values, given.line)
    else:
        result = summaries.apply(run, summary, function, values, given.line)
    if function.generator and (generator := only_ref(result)):
        run.put(generator.id, AGAIN, partial(run, {closure: ()}, given))
    return result


def bind(run: Run, scope: int, function: ir.Function, given: Given) -> dict[str, Value]:
    """The value of each parameter. ``scope`` holds the variables that its defaults can see."""
    values: dict[str, Value] = {}
    positional, named = given.positional, given.named
    used = 0
    for parameter in function.parameters:
        name, kind = parameter.name, parameter.kind
        if kind == ir.PLAIN and used < len(positional):
            values[name] = positional[used]
            used += 1
        elif kind == ir.STAR:
            values[name] = access.sequence(run, "tuple", positional[used:])
            for ref in values[name] if given.rest else ():
                if type(ref) is Ref:
                    access.append(run, ref, given.rest, many=True)
        elif kind == ir.DOUBLE_STAR:
            values[name] = _further_named(run, given, values)
        elif name in named:
            values[name] = named[name]
        else:
            value = given.rest if kind == ir.PLAIN else NOTHING
            if given.extra:
                value = join(value, access.read(run, given.extra, name, given.line))
            values[name] = join(value, _default(run, scope, function, parameter)) or ANYTHING
    return values


def _further_named(run: Run, given: Given, taken: dict[str, Value]) -> Value:
    fields: Fields = {
        name: expressions.named(run, value, name, "", given.line)
        for name, value in given.named.items()
        if name not in taken
    }
    if given.extra:
        fields = {**dict.fromkeys(taken, NOTHING), **fields, BASE: given.extra}
    return {run.new("dict", fields): ()}


def _default(run: Run, scope: int, function: ir.Function, parameter: ir.Parameter) -> Value:
    default = parameter.default
    if default is None:
        return NOTHING
    if type(default) is Const:
        return {default: ()}
    if type(default) is ir.Call and not run.domain:
        return ANYTHING
    if scope and (kept := run.fields(scope).get(DEFAULT + parameter.name)):
        return kept
    around, run.frame = run.frame, Frame(function, scope or ir.file_of(function.key))
    value = expressions.evaluate(run, default)
    run.frame = around
    return value


def _run_in_place(run: Run, closure: Closure, function: ir.Function, values: dict[str, Value], line: int) -> Value:
    around, start, spent = run.frame, run.steps, run.steps_in_place
    variables: Fields = {PARENT: {Ref(closure.scope, "scope"): ()}} if closure.scope else {}
    run.frame = Frame(function, run.new_scope(variables))
    for parameter in function.parameters:
        value = stepped(values[parameter.name], around.unit, line, f"{function.name}({parameter.name})")
        if parameter.annotation and parameter.kind in (ir.PLAIN, ir.KEYWORD_ONLY):
            value = data.typed(value, classes.declared(run, parameter.annotation))
        variables[parameter.name] = _named_parameter(run, function, parameter, value)
    run.stack.append(function.key)
    result = run_body(run)
    run.stack.pop()
    run.frame, run.line = around, line
    if not function.nested:
        run.steps_in_place = spent + run.steps - start
    return result


def run_body(run: Run) -> Value:
    """Run the current frame's function, and leave the heap as it is when the function has returned."""
    frame, function = run.frame, run.frame.function
    if function.generator:
        frame.yields = run.new("list", {SIZE: const(0)})
    if statements.execute(run, function.body):
        frame.returns.append((run.heap, NONE))
    run.merge([heap for heap, _ in frame.returns])
    result = join_all([value for _, value in frame.returns])
    if frame.yields:
        run.put(frame.yields.id, TARGET, result)
        return {frame.yields: ()}
    if not frame.returns or (function.owner and not function.body and function.name != "__init__"):
        # Abstract. What stands in for it may give back anything, but a subclass's method is analysed on its own.
        result = ANYTHING
    return data.typed(result, classes.declared(run, function.returns)) if function.returns else result


def _named_parameter(run: Run, function: ir.Function, parameter: ir.Parameter, value: Value) -> Value:
    label = run.family.telling[parameter.name] and run.family.label(parameter.name, function.name, Use.PARAMETER)
    if not label:
        return value
    return data.presume(
        run, value, label, run.step(function.line, f"parameter {parameter.name} of {function.name}", True)
    )


def as_input(run: Run, function: ir.Function, position: int, unknown: Value | None = None) -> Value:
    """A parameter of a function whose caller is not known. ``unknown`` stands in where no caller will ever be."""
    parameter = function.parameters[position]
    value = unknown or {Input(parameter.name): ()}
    if parameter.kind in (ir.STAR, ir.DOUBLE_STAR):
        return value
    types = classes.declared(run, parameter.annotation)
    if position == 0 and not types and function.owner and not function.nested:
        outline, cls = run.program.outline(function.owner), ClassRef(function.owner)
        role = outline.roles.get(function.key, "function")
        types = NOTHING if role == "static" else {cls if role == "class" else Instance(cls): ()}
    if not types and function.owner and not function.nested and parameter.name in run.language.implied:
        named = classes.find(run, ClassRef(function.owner), run.language.implied[parameter.name])
        types = {Instance(atom): () for atom in named if type(atom) is ClassRef}
    default = parameter.default
    if not types and type(default) is ir.Call:  # as a framework injects it
        providers = [expressions.evaluate(run, a.value) for a in default.arguments if type(a.value) is ir.Name][:1]
        for provider in providers:
            if any(isinstance(atom, Closure | ClassRef) for atom in provider):
                made = call_value(run, provider, Given([], {}, function.line, ANYTHING))
                made = join(made, access.each(run, made))
                types = {atom: () for atom in made if isinstance(atom, Instance | External | Ref)}
    elif default is not None and type(default) is not ir.Call:
        made = expressions.evaluate(run, default)
        types = join(types, {atom: () for atom in made if type(atom) is Const and "://" in str(atom.value)})
    value = data.typed(value, types)
    if types:
        value = classes.label_by_type(run, value, parameter.name, function.line)
    return _named_parameter(run, function, parameter, value)


def call_unused(run: Run, closures: list[Closure]) -> None:
    """Nested functions that only code out of sight calls, such as the routes within a factory."""
    around = run.frame
    for closure in [*closures, *run.unused]:
        function = run.program.function(closure.key)
        if function is None or closure.key in run.called:
            continue
        run.frame = Frame(function, closure.scope or ir.file_of(closure.key))
        values = {p.name: as_input(run, function, i, ANYTHING) for i, p in enumerate(function.parameters)}
        run.called[closure.key] = None
        if closure.wrappers:
            call_function(run, closure, Given([], values, function.line))
        else:
            _run_in_place(run, closure, function, values, function.line)
    run.frame = around
    if any(closure.key not in run.called and run.program.function(closure.key) for closure in run.unused):
        call_unused(run, [])


def callables(run: Run, value: Value) -> Value:
    """The functions in a value."""
    return {atom: () for atom in value if type(atom) is Closure or (type(atom) is Ref and atom.kind == "partial")}
