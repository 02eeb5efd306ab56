"""What a call of a sanitizer does to the data that it is given."""

from collections.abc import Iterator

from leakward.static import ir
from leakward.static.engine import calls, data, expressions
from leakward.static.engine.interfaces import Callee
from leakward.static.engine.state import Given, Location, Run
from leakward.static.engine.values import ANY, DUMP, SCALAR, UNSET, Input, Mark, Ref, Value, stepped

_DEEPEST = 4


def sanitized(run: Run, values: list[Value], via: tuple[str, ...], line: int) -> Value:
    held = data.passed(data.derive_all(run, values, DUMP), via)
    return {SCALAR: (), **stepped(held, run.frame.unit, line, f"{via[0]}(...)"), Mark(None, via): ()}


def call(run: Run, callee: Callee, given: Given, via: tuple[str, ...]) -> Value:
    function = run.program.function(callee.key) if callee.key else None
    # A parameter may be all that says what a value is.
    names = [parameter.name for parameter in function.parameters[bool(callee.receiver) :]] if function else []
    named = [*zip(names, given.positional, strict=False), *given.named.items()]
    arguments = [expressions.named(run, value, name, "", given.line) for name, value in named]
    own = [] if callee.external else [data.derive(run, callee.receiver, DUMP)]
    result = sanitized(
        run, [*own, *arguments, *given.positional[len(names) :], given.rest, given.extra], via, given.line
    )
    if function and callee.closure:
        # Its own code gets the data as it is, and may send it.
        before = {location: run.fields(location) for location in _parts(run, given.get(0), _DEEPEST)}
        calls.enter(run, callee.closure, function, given.after(*filter(None, [callee.receiver])))
        for location, old in before.items():
            _credit_changes(run, location, old, via, given.line)
    return result


def _parts(run: Run, value: Value, depth: int) -> Iterator[Location]:
    for atom in value:
        if type(atom) is Input and not atom.reach:
            yield atom.root, atom.path
        elif type(atom) is Ref:
            yield atom.id
            for field in run.fields(atom.id).values() if depth else ():
                yield from _parts(run, field, depth - 1)


def _credit_changes(run: Run, location: Location, old: dict[ir.Scalar, Value], via: tuple[str, ...], line: int) -> None:
    """What it writes into its first argument is sanitized. Under keys that are not known, that may be any field."""
    fields = run.fields(location)
    everywhere = fields.get(ANY) is not old.get(ANY)
    for key, value in fields.items():
        if (everywhere or value is not old.get(key)) and data.derive_all(run, [value]):
            run.put(location, key, {**sanitized(run, [value], via, line), **({UNSET: ()} if UNSET in value else {})})
