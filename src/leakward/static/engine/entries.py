"""Runs every function of a file as an entry point, and gathers what the runs found."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from leakward.static import ir
from leakward.static.engine import calls, classes, declarations, definitions, scopes, summaries
from leakward.static.engine.state import Given, Hit
from leakward.static.engine.summaries import Results
from leakward.static.engine.values import ClassRef, Closure, Trace

if TYPE_CHECKING:
    from leakward.static.engine.program import Program


class FileResults(NamedTuple):
    certain: tuple[tuple[Hit, Trace], ...]
    assumed: dict[str, tuple[tuple[Hit, Trace], ...]]
    """By function. These hold if nothing calls it."""
    called: tuple[str, ...]
    cut_short: tuple[tuple[str, str], ...]
    imports: tuple[str, ...]


def results(program: Program, file: str) -> FileResults:
    certain: dict[tuple[Hit, str], Trace] = {}
    assumed = {}
    called: dict[str, None] = {}
    cut_short: dict[str, str] = {}
    for key, found in _runs(program, file):
        for hit, trace in found.certain:
            certain.setdefault((hit, trace[0].unit), trace)
        if found.assumed or key in assumed:
            assumed[key] = found.assumed
        called.update(dict.fromkeys(other for other in found.called if other != key))
        cut_short.update(found.cut_short)
    for written in _decorated(program, file):
        if type(written.value) is ir.Function and any(map(partial(_is_entry_point, program), written.decorators)):
            for hit, trace in assumed.pop(written.value.key, ()):
                certain.setdefault((hit, trace[0].unit), trace)
    distinct = tuple((hit, trace) for (hit, _), trace in certain.items())
    return FileResults(
        distinct, assumed, tuple(called), tuple(cut_short.items()), tuple(dict.fromkeys(_imports(program, file)))
    )


def _runs(program: Program, file: str) -> Iterator[tuple[str, Results]]:
    module = program.module(file)
    if module is None:
        return
    for key, function in module.functions.items():
        if not function.nested and (summary := program.summary(key)):
            yield key, summary.results
    for written in _decorated(program, file):
        if type(written.value) is ir.Function:
            yield from _through_decorators(program, written.value)


def _decorated(program: Program, file: str) -> Iterator[ir.Decorated]:
    module = program.module(file)
    for body in (module.body.body, *(cls.body for cls in module.classes.values() if not cls.nested)) if module else ():
        for statement, _ in definitions.simple_statements(body):
            if type(statement) is ir.Assign and type(statement.value) is ir.Decorated:
                yield statement.value


def _is_entry_point(program: Program, decorator: ir.Expr) -> bool:
    """The framework is a caller too, whatever the project's own calls pass."""
    return declarations.last_name(decorator) in program.language.entry_points


def _imports(program: Program, file: str) -> Iterator[str]:
    """The project's files that its top level imports."""
    for writers in program.writers(file).values():
        what = definitions.undecorated(writers[0].statement)
        if type(what) is ir.Imported and (path := program.locate(file, what.module)):
            path = (program.locate(path, f".{what.member}") if path.endswith("/") and what.member else None) or path
            yield path + program.language.package_file if path.endswith("/") else path


def _through_decorators(program: Program, function: ir.Function) -> Iterator[tuple[str, Results]]:
    """Whoever calls a function gets what its decorators made of it, which may clean or send its arguments."""
    run = program.start(function)
    given = Given([], {}, function.line)
    try:
        if function.owner:
            made = classes.find(run, ClassRef(function.owner), function.name)
        else:
            made = scopes.of_file(run, run.frame.file, function.name)
        if all(type(atom) is Closure and not atom.scope and not atom.wrappers for atom in made):
            return
        for position, parameter in enumerate(function.parameters):
            if parameter.kind == ir.PLAIN:
                given.positional.append(calls.as_input(run, function, position))
            elif parameter.kind == ir.KEYWORD_ONLY:
                given.named[parameter.name] = calls.as_input(run, function, position)
        run.stack = [""]
        calls.call_value(run, made, given)
    except Exception as error:
        run.give_up(function.unit, error)
    found = summaries.results(run)
    if function.key in found.called and len(given.all()) == len(function.parameters):
        yield function.key, found
    else:
        yield f"{function.key}@", found
