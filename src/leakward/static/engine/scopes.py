"""Variables: of calls, of enclosing functions, and of modules."""

from __future__ import annotations

from leakward.static import ir
from leakward.static.engine import calls, frozen, statements, whole
from leakward.static.engine.state import Run
from leakward.static.engine.values import (
    ANYTHING,
    PARENT,
    PLAIN,
    UNSET,
    External,
    ModuleRef,
    Ref,
    Value,
    join,
    unsure,
    without,
)


def look_up(run: Run, name: str) -> Value:
    frame = run.frame
    scope = frame.scope
    while type(scope) is int:
        variables = run.fields(scope)
        if name in variables:
            return variables[name]
        if frame.lazy is not None and scope == frame.own and (value := _work_out(run, name)):
            return value
        parent = variables.get(PARENT)
        if not parent:
            break
        scope = next(atom.id for atom in parent if type(atom) is Ref)
    return of_file(run, frame.file, name) or _undefined(run, name)


def _work_out(run: Run, name: str) -> Value | None:
    """A variable of a function of which only some statements are run."""
    frame = run.frame
    writers = frame.lazy.get(name, ()) if frame.lazy else ()
    positions = [index for index, parameter in enumerate(frame.function.parameters) if parameter.name == name]
    if not (writers or positions):
        return None
    around, frame.scope = frame.scope, frame.own
    run.put(frame.own, name, ANYTHING)
    result = calls.as_input(run, frame.function, positions[0]) if positions else {}
    for statement in writers:
        run.put(frame.own, name, result or ANYTHING)
        statements.execute(run, (statement,))
        result = join(result, run.fields(frame.own)[name])
    run.put(frame.own, name, result)
    frame.scope = around
    return result


def _undefined(run: Run, name: str) -> Value:
    if name in run.language.builtins:
        return {External(f"builtins.{name}"): ()}
    if run.domain:
        return run.domain.unknown(f"{run.frame.file}::{name}")
    return PLAIN if name.startswith("__") else ANYTHING


def of_file(run: Run, file: str, name: str) -> Value:
    """A module's variable. Empty if it has none of that name."""
    if run.domain:
        return whole.variable(run, file, name)
    written = run.heap[file].get(name) if file in run.heap else None
    if written is not None:
        run.shared[file, name] = None
        if UNSET not in written or run.stack[0] == f"{file}::":
            return without(written, UNSET)
    found = run.program.variable(file, name)
    if found is None:
        return without(written, UNSET) if written else {}
    if found.home != (file, name):  # imported, so it is the other module's object
        return join(without(written or {}, UNSET), unsure(of_file(run, *found.home)))
    if found.changes:
        run.shared[file, name] = None
    value = frozen.load(run, found.home, found.value)
    return join(without(written, UNSET), value) if written else value


def file_of_module(run: Run, module: ModuleRef) -> str:
    return module.path + run.language.package_file if module.path.endswith("/") else module.path


def of_module(run: Run, module: ModuleRef, name: str) -> Value:
    if value := of_file(run, file_of_module(run, module), name):
        return unsure(value)
    inner = run.program.locate(module.path, f".{name}") if module.path.endswith("/") else None
    if inner is None and run.domain:
        return run.domain.unknown(f"{module.path}::{name}")
    return {ModuleRef(inner): ()} if inner else ANYTHING


def imported(run: Run, what: ir.Imported) -> Value:
    found = run.program.locate(run.frame.file, what.module)
    if found:
        return of_module(run, ModuleRef(found), what.member) if what.member else {ModuleRef(found): ()}
    return {External(f"{what.module}.{what.member}" if what.member else what.module): ()}


def bind(run: Run, name: str, value: Value) -> None:
    frame = run.frame
    scope = frame.scope
    if name in frame.function.outer:
        scope = frame.file if frame.function.outer[name] else _holder(run, name, skip=1) or scope
    if type(scope) is str:
        share(run, scope, name, value)
    else:
        run.put(scope, name, value)


def rebind(run: Run, name: str, value: Value) -> None:
    """Put what has become of a variable's object where the variable is, which need not be this scope."""
    share(run, _holder(run, name, skip=0) or run.frame.file, name, value)


def _holder(run: Run, name: str, skip: int) -> int | None:
    scope = run.frame.scope
    while type(scope) is int:
        variables = run.fields(scope)
        if name in variables and skip <= 0:
            return scope
        skip -= 1
        scope = next((atom.id for atom in variables.get(PARENT, ()) if type(atom) is Ref), "")
    return None


def share(run: Run, location: int | str, name: str, value: Value) -> None:
    run.put(location, name, value)
    if type(location) is str:
        run.shared[location, name] = None
        run.dirty.add((location, name))
