"""What Python's means of reaching names, modules and code by a string do, where the string is a constant."""

from leakward.static import ir
from leakward.static.engine import access, classes, data, expressions, statements
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import (
    ANYTHING,
    BASES,
    HIDDEN,
    NONE,
    PLAIN,
    ClassRef,
    External,
    Instance,
    ModuleRef,
    Ref,
    Value,
    join,
    only_const,
    only_ref,
)
from leakward.static.python import modules
from leakward.static.python.registry import models

# Code may evaluate itself.
_STEPS_OF_A_PARSE = 100
_MOST_STEPS = 5000


@models("builtins", "getattr")
def _getattr(run: Run, given: Given) -> Value:
    name, base = only_const(given.get(1)), given.get(0) or ANYTHING
    if name is None or not isinstance(name.value, str):
        return join(access.get(run, base, given.get(1) or PLAIN, given.line, None), given.get(2))
    owner = given.syntax.arguments[0].value if given.syntax and given.syntax.arguments else ir.Fixed()
    found = access.read(run, base, name.value, given.line, ir.Attribute(owner, name.value, given.line))
    ref = only_ref(base)
    present = ref and (name.value in run.fields(ref.id) or (ref.of and classes.find(run, ref.of, name.value)))
    return found if present else join(found, given.get(2))


@models("builtins", "setattr object.__setattr__")
def _setattr(run: Run, given: Given) -> Value:
    name, value = only_const(given.get(1)), given.get(2)
    if name and isinstance(name.value, str):
        value = expressions.named(run, value, name.value, "", given.line)
        classes.set_attribute(run, given.get(0), name.value, value, given.line)
    else:
        access.put(run, given.get(0), given.get(1), value)
    return NONE


@models("builtins", "delattr")
def _delattr(run: Run, given: Given) -> Value:
    if name := only_const(given.get(1)):
        access.remove(run, given.get(0), name.value)
    return NONE


@models("builtins", "globals")
def _globals(run: Run, given: Given) -> Value:
    return {ModuleRef(run.frame.file): ()}


@models("builtins", "locals")
def _locals(run: Run, given: Given) -> Value:
    return {run.new("dict", {k: v for k, v in run.fields(run.frame.scope).items() if k not in HIDDEN}): ()}


@models("builtins", "__import__")
@models("importlib", "import_module")
def _import(run: Run, given: Given) -> Value:
    name = only_const(given.get(0, "name"))
    return (
        expressions.evaluate(run, ir.Imported(name.value))
        if name and isinstance(name.value, str) and name.value
        else ANYTHING
    )


@models("builtins", "type")
def _type(run: Run, given: Given) -> Value:
    members = only_ref(given.get(2))
    if members is None:
        return {atom.of: () for atom in given.get(0) if isinstance(atom, Ref | Instance) and atom.of}
    cls = ClassRef(f"{run.frame.unit}.<type>", run.new_scope(run.fields(members.id)))
    bases = [atom for atom in access.each(run, given.get(1)) if isinstance(atom, ClassRef | External)]
    order = classes.linearise(cls, [classes.ancestry(run, base) for base in bases])
    run.put(cls.scope, BASES, dict.fromkeys(order[1:], ()))
    return {cls: ()}


@models("builtins", "eval exec")
def _eval(run: Run, given: Given) -> Value:
    code = only_const(given.get(0))
    if code is None or not isinstance(code.value, str) or len(given.all()) > 1 or run.steps > _MOST_STEPS:
        return join(ANYTHING, data.derive_all(run, given.all()))
    body = modules.snippet(code.value.strip(), given.line)
    run.steps += _STEPS_OF_A_PARSE
    if len(body) == 1 and type(body[0]) is ir.Evaluate:
        return expressions.evaluate(run, body[0].value)
    statements.execute(run, [statement for statement in body if isinstance(statement, ir.Assign | ir.Evaluate)])
    return NONE
