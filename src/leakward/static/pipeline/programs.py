"""Runs one file as a program, and then each of its functions that nothing called."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Mapping
from typing import NamedTuple

from leakward.catalog.learning import libraries
from leakward.static import ir
from leakward.static.engine import whole
from leakward.static.engine.interfaces import Callee, Use
from leakward.static.engine.program import Program
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import External, Key, Label, Step, Value
from leakward.static.pipeline import contamination, evaluation, labels
from leakward.static.pipeline.domain import Pipelines
from leakward.static.pipeline.events import Log
from leakward.static.pipeline.findings import Found, trials
from leakward.static.pipeline.world import World


class Results(NamedTuple):
    found: dict[str, tuple[Found, ...]]
    """By the function that was run alone. Those hold only if no other program calls it."""
    called: tuple[str, ...]
    imported: tuple[str, ...]
    cut_short: tuple[tuple[str, str], ...]
    scores: tuple[Step, ...] = ()


class NoLabels:
    """These rules go by no name, so as a family of the engine they label nothing."""

    variables: Container[str] = ()

    def __init__(self) -> None:
        self.telling: Mapping[str, bool] = defaultdict(bool)

    def label(self, name: str, owner: str, use: Use) -> Label | None:
        return None

    def survives(self, label: Label | None, key: Key) -> bool:
        return True

    def is_configuration(self, name: str) -> bool:
        return False

    is_impersonal = is_configuration

    def hides(self, external: External) -> bool:
        return False

    def knows(self, path: str) -> bool:
        return path.partition(".")[0] in libraries().known - {"datasets", "builtins"}

    def call(self, run: Run, callee: Callee, given: Given) -> Value | None:
        return None

    def decorate(self, run: Run, decorator: ir.Expr, value: Value) -> Value | None:
        return None

    def configure(self, external: External, attribute: str, value: Value) -> External:
        return external


def results(program: Program, file: str) -> Results:
    module = program.module(file)
    if module is None:
        return Results({}, (), (), ())
    run = program.start(module.body)
    world = World(run, libraries())
    run.domain = domain = Pipelines(world)
    whole.run_main(run)
    main, imported = world.log, tuple(sorted(run.imported - {file}))
    found = {module.body.key: _findings(run, module.body.unit, main)}
    alone, logs = set(), [main]
    for function in whole.uncalled(run):
        world.log = main.next()
        whole.run_alone(run, domain, function)
        found[function.key] = _findings(run, function.unit, world.log)
        alone.add(function.key)
        logs.append(world.log)
    return Results(
        {key: items for key, items in found.items() if items},
        tuple(key for key in run.called if key not in alone),
        imported,
        tuple(run.cut_short.items()),
        tuple(dict.fromkeys(use.scored for log in logs for use in log.uses if use.scored and not use.trains)),
    )


def _findings(run: Run, unit: str, log: Log) -> tuple[Found, ...]:
    try:
        held_out = list(trials(log))
        return tuple(
            dict.fromkeys((*contamination.find(log, held_out), *labels.find(log), *evaluation.find(log, held_out)))
        )
    except Exception as error:  # it becomes a blind spot, and the scan goes on
        run.give_up(unit, error)
        return ()
