"""Finds the statements that give a variable or a field its value, so that these alone can be run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from leakward.static import ir

_UNKNOWN_KEY = ir.Mixed(())


class Writer(NamedTuple):
    statement: ir.Stmt
    function: ir.Function
    binds: bool
    """It sets the variable. Otherwise it changes the object in it."""
    certain: bool
    """It is in no branch, loop or function."""


def simple_statements(body: Iterable[ir.Stmt], certain: bool = True) -> Iterator[tuple[ir.Stmt, bool]]:
    """All that can write something, with loops and ``with`` as assignments."""
    for statement in body:
        if isinstance(statement, ir.Assign | ir.Update | ir.Evaluate):
            yield statement, certain
        elif isinstance(statement, ir.If):
            for _, block in (*statement.branches, (None, statement.otherwise)):
                yield from simple_statements(block, False)
        elif isinstance(statement, ir.Try):
            for block in (statement.body, *(h.body for h in statement.handlers), statement.otherwise, statement.final):
                yield from simple_statements(block, False)
        elif isinstance(statement, ir.With):
            for value, target in statement.items:
                if target:
                    yield ir.Assign((target,), value, statement.line), certain
            yield from simple_statements(statement.body, certain)
        elif isinstance(statement, ir.Loop):
            if statement.target:
                each = ir.Index(statement.over, _UNKNOWN_KEY, statement.line)
                yield ir.Assign((statement.target,), each, statement.line), False
            yield from simple_statements((*statement.body, *statement.otherwise), False)


def written(statement: ir.Stmt, mutators: Set[str]) -> Iterator[tuple[str, str | None, int]]:
    """For each place that it writes: the variable, the attribute of it if any, and how far below the variable."""
    if isinstance(statement, ir.Evaluate):
        call = statement.value
        if isinstance(call, ir.Call) and isinstance(call.callee, ir.Attribute) and call.callee.name in mutators:
            yield from _places(ir.Index(call.callee.base, _UNKNOWN_KEY, 0))
    elif isinstance(statement, ir.Update):
        yield from _places(statement.target)
    elif isinstance(statement, ir.Assign):
        for target in statement.targets:
            yield from _places(target)


def _places(target: ir.Expr) -> Iterator[tuple[str, str | None, int]]:
    depth, attribute = 0, None
    while isinstance(target, ir.Attribute | ir.Index):
        attribute = target.name if isinstance(target, ir.Attribute) else None
        depth, target = depth + 1, target.base
    if isinstance(target, ir.Name):
        yield target.id, attribute, depth
    elif isinstance(target, ir.Collection):
        for item in target.items:
            yield from _places(item.value)


def of_body(body: Iterable[ir.Stmt], function: ir.Function, mutators: Set[str]) -> dict[str, list[Writer]]:
    writers: dict[str, list[Writer]] = defaultdict(list)
    for statement, certain in simple_statements(body):
        for name, _, depth in written(statement, mutators):
            writers[name].append(Writer(statement, function, not depth, certain))
    return dict(writers)


def of_locals(function: ir.Function, mutators: Set[str]) -> dict[str, list[ir.Stmt]]:
    return {
        name: [writer.statement for writer in writers]
        for name, writers in of_body(function.body, function, mutators).items()
        if name not in function.outer and any(writer.binds for writer in writers)
    }


def of_module(module: ir.Module, mutators: Set[str]) -> dict[str, list[Writer]]:
    """By variable: the module's own statements, then those in its functions."""
    writers = of_body(module.body.body, module.body, mutators)
    writers = {name: found for name, found in writers.items() if any(writer.binds for writer in found)}
    variables = {name for name, found in writers.items() if not defines(found[0].statement)}
    for function in module.functions.values():
        if (
            function is module.body
            or function.nested
            or (variables.isdisjoint(function.mentions) and not function.outer)
        ):
            continue
        parameters = [parameter.name for parameter in function.parameters]
        for name, found in of_body(function.body, function, mutators).items():
            is_local = name in parameters or any(writer.binds for writer in found)
            is_variable = name in writers and not defines(writers[name][0].statement)
            if function.outer.get(name) or (is_variable and not is_local):
                writers.setdefault(name, []).extend(writer._replace(certain=False) for writer in found)
    return writers


def of_instances(methods: Iterable[ir.Function], mutators: Set[str]) -> dict[str, list[Writer]]:
    """By field: the statements with which methods write to their receiver."""
    writers: dict[str, list[Writer]] = defaultdict(list)
    for method in methods:
        if method.parameters:
            for statement, _ in simple_statements(method.body):
                for name, attribute, depth in written(statement, mutators):
                    if attribute and name == method.parameters[0].name:
                        writers[attribute].append(Writer(statement, method, depth == 1, False))
    return dict(writers)


def defines(statement: ir.Stmt) -> bool:
    """Whether it is a function, a class or an import."""
    return isinstance(statement, ir.Assign) and isinstance(statement.value, ir.DEFINITIONS)


def undecorated(statement: ir.Stmt) -> ir.Expr | None:
    value = statement.value if isinstance(statement, ir.Assign) else None
    return value.value if isinstance(value, ir.Decorated) else value
