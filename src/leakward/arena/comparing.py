"""The arena from start to end. Whatever goes wrong in it becomes a notice, so that the audit stands as it is."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from leakward.arena import folds, reading, saving, training
from leakward.arena import tracking as runs
from leakward.arena.families import FAMILIES
from leakward.arena.task import Task, UntrainableError
from leakward.arena.training import Trained
from leakward.datasets.tables.auditing import Progress
from leakward.datasets.tables.table import Options
from leakward.model.arena import Arena, Contender
from leakward.model.errors import InputError
from leakward.model.report import Report
from leakward.policy.textfile import shown


def compare(
    train: object,
    test: object,
    options: Options,
    report: Report,
    *,
    root: Path,
    models: Path,
    tracking: str | None,
    progress: Progress = lambda *_: None,
) -> Arena:
    notices: list[str] = []
    # One thread gives the same sums on any count of cores, and OpenMP's threads crawl when the cores are shared.
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        try:
            progress("Loading for the models", 0, 1)
            task = reading.read(train, test, options, report.findings, notices)
            arena, winner = _contest(task, notices, progress)
        except (UntrainableError, InputError) as error:
            return Arena(notices=(*notices, f"No model was trained: {str(error).removesuffix('.')}."))
        except Exception as error:  # a library's message may quote a cell
            return Arena(notices=(*notices, f"No model was trained: it failed with {type(error).__name__}."))
        if winner:
            progress("Saving the best model", 0, 1)
            try:
                saving.save(path := models / "best.skops", task, winner)
                arena = replace(arena, model_path=shown(path))
            except InputError as error:
                notices.append(f"The best model was not saved: {error}")
        progress("Tracking the runs", 0, 1)
        try:
            arena = replace(arena, tracking=runs.track(arena, task.target, root, tracking))
        except InputError as error:
            notices.append(f"The runs were not tracked: {error}")
    return replace(arena, notices=tuple(notices))


def _contest(task: Task, notices: list[str], progress: Progress) -> tuple[Arena, Trained | None]:
    plan = folds.plan(task, notices)
    contenders, trained = [], {}
    for done, family in enumerate(FAMILIES):
        progress("Training models", done, len(FAMILIES))
        try:
            contender, trained[family] = _contender(task, plan, family)
            contenders.append(contender)
        except (ValueError, ArithmeticError, MemoryError) as error:
            notices.append(f"The {family} model is left out: it failed with {type(error).__name__}.")
    if not contenders:
        raise UntrainableError("all three families failed")
    best = max(contenders, key=lambda each: each.honest.mean).name
    has_features = bool(trained[best].columns)
    notices.extend(_remarks(task, contenders[0]))
    arena = Arena(
        metric=training.metric(task),
        validation=plan.words,
        validation_as_given=plan.words_as_given,
        grouped_by=plan.keys,
        dropped_columns=task.flagged_columns,
        dropped_rows=sum(int(rows.flagged.sum()) for rows in (task.train, task.test) if rows),
        models=tuple(contenders),
        best=best if has_features else None,
    )
    return arena, trained[best] if has_features else None


def _contender(task: Task, plan: folds.Plan, family: str) -> tuple[Contender, Trained]:
    given = training.train(task, plan.as_given, family, honest=False)
    differs = task.flagged_columns or task.train.flagged.any()
    honest = training.train(task, plan.honest, family, honest=True) if differs else given
    before, after = training.summary(task, given, honest=False), training.summary(task, honest, honest=True)
    scores = training.validate(task, plan.at_random, family, honest=False)
    at_random = training.averaged(scores) if scores else None
    contender = Contender(
        name=family,
        as_given=before,
        honest=after,
        inflation=round(before.mean - after.mean, 4),
        test_inflation=None if before.test is None or after.test is None else round(before.test - after.test, 4),
        random_folds=at_random,
        random_inflation=round(at_random.mean - after.mean, 4) if at_random else None,
    )
    return contender, honest


def _remarks(task: Task, contender: Contender) -> Iterator[str]:
    copies = int(task.train.flagged.sum())
    leaked = int(task.test.flagged.sum()) if task.test else 0
    if not (task.flagged_columns or copies or leaked or contender.random_folds):
        yield "No feature or row is flagged, so each model was trained once, and its two scores are the same."
    if len(task.flagged_columns) == len(task.types):
        yield "Every feature is flagged, so the honest score is that of a constant guess, and no model was saved."
    if copies:
        yield f"The honest models leave out {copies:,} of the {len(task.train.target):,} training rows as copies."
    if task.test is None:
        return
    if leaked:
        yield f"The honest test scores leave out {leaked:,} of the {len(task.test.target):,} test rows as flagged."
    if absent := [name for name in task.types if name not in task.test.features]:
        yield f"The test rows lack {', '.join(map(repr, absent[:5]))}, so a model that needs that has no test score."
    elif contender.honest.test is None:
        yield f"There is no honest test score: it takes unflagged test rows with different values of '{task.target}'."
