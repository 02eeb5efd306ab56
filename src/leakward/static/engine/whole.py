"""Runs a file as a program: from its first statement to its last, with every call and import run in place."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from leakward.static import ir
from leakward.static.engine import calls, definitions, statements
from leakward.static.engine.state import Frame, Given, Run
from leakward.static.engine.values import (
    NOTHING,
    OPAQUE,
    UNSET,
    ClassRef,
    Closure,
    External,
    ModuleRef,
    Value,
    const,
    join,
    without,
)

if TYPE_CHECKING:
    from leakward.static.engine.interfaces import Domain

_MOST_STEPS = 200_000
"""For the program, and again for each function that it does not call."""


def run_main(run: Run) -> None:
    """The run's frame is that of a file's own code."""
    run.budget = run.steps + _MOST_STEPS
    run.stack = []
    _run_module(run, run.frame.file, "__main__")


def _run_module(run: Run, file: str, name: str) -> None:
    run.imported.add(file)
    module = run.program.module(file)
    if module is None:
        return
    around, line, run.frame = run.frame, run.line, Frame(module.body, file)
    run.put(file, "__name__", const(name))
    for statement in module.body.body:  # as in a notebook, one that does not end keeps no later one from running
        with _guarded(run, module.body.unit):
            statements.execute(run, (statement,))
    run.frame, run.line = around, line


@contextlib.contextmanager
def _guarded(run: Run, unit: str) -> Iterator[None]:
    frame, scope, home, stack = run.frame, run.frame.scope, run.frame.home, list(run.stack)
    depths = run.loop_depth, run.comprehensions, run.catching
    try:
        yield
    except Exception as error:  # it becomes a blind spot, and the rest is still run
        run.give_up(unit, error)
        run.frame, frame.scope, frame.home, run.stack = frame, scope, home, stack
        run.loop_depth, run.comprehensions, run.catching = depths
    if not run.catching:
        run.raised = []


def variable(run: Run, file: str, name: str) -> Value:
    """Empty if the module has none of that name."""
    if file not in run.imported:
        _run_module(run, file, file)
    variables = run.fields(file)
    if name in variables:
        return without(variables[name], UNSET)
    writers = run.program.writers(file).get(name)
    if writers and definitions.defines(writers[0].statement) and (found := run.program.variable(file, name)):
        return NOTHING if found.value.objects else found.value.value  # its cell is further down, or was skipped
    return NOTHING if writers else _from_star_import(run, variables.get(ir.EVERYTHING, NOTHING), name)


def _from_star_import(run: Run, modules: Value, name: str) -> Value:
    if name.startswith("_") or name in run.language.builtins:
        return NOTHING
    for atom in modules:
        if type(atom) is ModuleRef and atom.path not in run.stack:
            file = atom.path + run.language.package_file if atom.path.endswith("/") else atom.path
            run.stack.append(atom.path)  # modules may import all of each other's names
            found = variable(run, file, name)
            run.stack.pop()
            if found:
                return found
    return {External(f"{atom.path}.{name}"): () for atom in modules if type(atom) is External}


def bound(run: Run, domain: Domain, name: str, value: Value) -> Value:
    """What a variable holds once a value is assigned to it."""
    if name == "_":
        domain.discard(value)
    if name == ir.EVERYTHING:
        return join(value, run.fields(run.frame.file).get(name, NOTHING))
    return domain.unknown() if value.keys() == {OPAQUE} else value


def uncalled(run: Run) -> Iterator[ir.Function]:
    """The file's functions that nothing has called yet, each when its turn comes: first those that none mentions."""
    module = run.program.module(run.frame.file)
    functions = [f for f in module.functions.values() if not f.nested and ir.name_of(f.key)] if module else []
    mentioned = {name for function in functions for name in function.mentions if name != function.name}
    for function in sorted(functions, key=lambda f: f.name in mentioned or f.name.startswith("_")):
        if function.key not in run.called and function.name != "<lambda>":
            yield function


def run_alone(run: Run, domain: Domain, function: ir.Function) -> None:
    """Call a function with arguments of which nothing is known. The heap is left as it was."""
    before, run.heap = run.heap, dict(run.heap)
    imported = set(run.imported)
    run.budget = run.steps + _MOST_STEPS
    with _guarded(run, function.unit):
        given = _unknown_arguments(domain, function, function.line)
        if function.owner and (role := run.program.outline(function.owner).roles.get(function.key)) != "static":
            cls: Value = {ClassRef(function.owner): ()}
            given.positional[:1] = [cls if role == "class" else _instance(run, domain, function.owner, function.name)]
        calls.enter(run, Closure(function.key), function, given)
    run.heap, run.imported = before, imported


def _instance(run: Run, domain: Domain, key: str, for_method: str) -> Value:
    made: Value = {run.new("object", {}, ClassRef(key)): ()}
    owner = run.program.outline(key).members.get("__init__")
    if for_method != "__init__" and owner and (initialiser := run.program.function(f"{owner}.__init__")):
        given = _unknown_arguments(domain, initialiser, initialiser.line)
        given.positional[:1] = [made]
        calls.enter(run, Closure(initialiser.key), initialiser, given)
    return made


def _unknown_arguments(domain: Domain, function: ir.Function, line: int) -> Given:
    positional = [domain.unknown() for parameter in function.parameters if parameter.kind == ir.PLAIN]
    named = {parameter.name: domain.unknown() for parameter in function.parameters if parameter.kind == ir.KEYWORD_ONLY}
    return Given(positional, named, line)
