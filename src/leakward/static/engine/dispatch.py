"""Method calls whose receiver's class is not known, or is abstract, and that the project can only mean a few ways.

Only what such a method sends is taken from it. Its result and its writes would carry a wrong guess further.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from leakward.static import ir
from leakward.static.engine import calls, data, summaries
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import ANYTHING, OPAQUE, ClassRef, External, Input, Instance, Value

if TYPE_CHECKING:
    from leakward.static.engine.program import Program

_MOST_IMPLEMENTATIONS = 8


def is_abstract(function: ir.Function) -> bool:
    return all(type(statement) is ir.Raise or statement == ir.Evaluate(ir.Fixed()) for statement in function.body)


def implementations(program: Program, name: str) -> tuple[str, ...]:
    """The methods of this name in the scanned files. None if there are many."""
    files = program.files_with_method(name)
    if len(files) > 2 * _MOST_IMPLEMENTATIONS:
        return ()
    found = [
        key
        for module in filter(None, map(program.module, files))
        for key, function in module.functions.items()
        if function.name == name and function.owner and not function.nested and not is_abstract(function)
    ]
    return tuple(found) if len(found) <= _MOST_IMPLEMENTATIONS else ()


def by_name(run: Run, receiver: Value, name: str, given: Given) -> None:
    """A name of several words that one class has is taken to be that class's. Libraries share the short ones."""
    if "_" not in name.strip("_") or not any(atom == OPAQUE or type(atom) is Input for atom in receiver):
        return
    if not any(type(atom) is External for atom in receiver) and _may_hold_data(run, given):
        keys = run.program.implementations(name)
        if len(keys) == 1:
            _follow(run, keys[0], given)


def by_subclass(run: Run, cls: ClassRef, declared: str, given: Given) -> None:
    """``declared`` is the key of the method that the class has."""
    function = run.program.function(declared)
    if function and is_abstract(function) and _may_hold_data(run, given):
        keys = run.program.implementations(function.name)
        owners = [(key, found.owner) for key in keys if (found := run.program.function(key)) and found.owner]
        heirs = [key for key, owner in owners if cls in run.program.outline(owner).ancestry]
        # A class that meets a protocol need not say so.
        for key in heirs or (keys if len(keys) == 1 else ()):
            _follow(run, key, given)


def _may_hold_data(run: Run, given: Given) -> bool:
    return any(data.contents(run, value, declared=False) or _has_instance(value) for value in given.all())


def _has_instance(value: Value) -> bool:
    return any(type(atom) is Instance for atom in value)


def _follow(run: Run, key: str, given: Given) -> None:
    function = run.program.function(key)
    if function is None or function.owner is None or key in run.stack:
        return
    is_static = run.program.outline(function.owner).roles.get(key) == "static"
    given = given if is_static else given.after(ANYTHING)
    summary = run.program.summary(key) if _fits(function, given) else None
    if summary and summary.hits:
        summaries.send(run, summary, function, calls.bind(run, 0, function, given), given.line)


def _fits(function: ir.Function, given: Given) -> bool:
    kinds = [parameter.kind for parameter in function.parameters]
    names = {parameter.name for parameter in function.parameters}
    takes_positional = ir.STAR in kinds or len(given.positional) <= kinds.count(ir.PLAIN)
    return takes_positional and (ir.DOUBLE_STAR in kinds or names >= given.named.keys())
