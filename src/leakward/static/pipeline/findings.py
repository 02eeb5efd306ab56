"""What the rules find in one run, and what they all need to know of its log."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from leakward.model.terms import Severity
from leakward.static.engine.values import Step
from leakward.static.pipeline import rows
from leakward.static.pipeline.events import Fit, Log, Split, Use
from leakward.static.pipeline.rows import HELD, Part, Rows, Side, Way


class Found(NamedTuple):
    kind: str
    severity: Severity
    detail: str
    at: Step
    trace: tuple[Step, ...]
    cause: Step | None = None
    """Findings with one cause are reported as one, the most severe."""


def told(step: Step | None, role: str) -> tuple[Step, ...]:
    """As a step of a trace."""
    return (step._replace(text=f"{role}: {step.text}"),) if step else ()


class Trial(NamedTuple):
    """A model is run on rows that were kept out of its training."""

    use: Use
    fit: Fit
    held: Part
    side: Side | None
    """``None`` where the rows were loaded apart."""
    split: Split | None

    @property
    def is_evaluated(self) -> bool:
        return bool(self.use.scored or self.use.compared)

    @property
    def is_fold(self) -> bool:
        return self.side is not None and self.side.way is Way.FOLDS

    def trace(self, log: Log) -> tuple[Step, ...]:
        parted = told(self.split.step, "split") if self.split else told(log.origins.get(self.held.origin), "held out")
        return (*parted, *outcome(self.use))


def outcome(use: Use) -> tuple[Step, ...]:
    return told(use.scored or use.step, "evaluated" if use.scored or use.compared else "predicted")


def trials(log: Log) -> Iterator[Trial]:
    for use in log.uses:
        fit = use.fit or _presumed_fit(use)
        if fit is None or use.trains or not (fit.is_supervised or use.scored):
            continue
        # Where some of the rows are sure to be new, the others are there as their context.
        new = [part for part in use.features.rows if not rows.includes(rows.certain(fit.seen), (part,))]
        for held in new or use.features.rows:
            if not rows.share(fit.seen, (held,)):
                side = rows.parting(fit.seen, held)
                yield Trial(use, fit, held, side, log.split(side.split if side else -held.origin, fit.clock))


def _presumed_fit(use: Use) -> Fit | None:
    """A model that was fitted out of sight, and is scored on test rows, was fitted on the rest."""
    part = use.features.rows[0] if use.features.rows else None
    depth = next((index for index, side in enumerate(part.path) if side.side == HELD), None) if part else None
    if part is None or depth is None or not use.scored:
        return None
    rest = (Part(part.origin, (*part.path[:depth], part.path[depth].other())),)
    return Fit(0, None, use.step, use.features._replace(rows=rest), use.features.obscured(), 1 << 60, 0)


def splits_differ(log: Log, trained: Rows, held: Part) -> bool:
    """Whether the model's rows and these come from two splits that do not keep them apart."""
    side = rows.parting(trained, held)
    if side is None or rows.are_kept_apart(trained, (held,)):
        return False
    depth = held.path.index(side)
    beside = [
        p for p in trained if p.origin == held.origin and p.path[:depth] == held.path[:depth] and len(p.path) > depth
    ]
    for other in (part.path[depth] for part in beside):
        if side.way is other.way is Way.RANDOM and side.side in (HELD, True) and other.side in (rows.TRAIN, True):
            return True
        start, stop = log.bounds.get(side.split, 0), log.bounds.get(other.split, 0)
        is_last = held.path[-1] == side and all(len(part.path) == depth + 1 for part in beside)
        if is_last and start * stop > 0 and (side.side, other.side) == (False, True) and start < stop:
            return True
    return False


def untouched(all_trials: list[Trial], used: Rows) -> list[Trial]:
    """The scores, of models of the same data, on held-out rows that have nothing to do with these."""
    return [
        trial
        for trial in all_trials
        if trial.is_evaluated
        and not trial.is_fold
        and is_related(trial, used)
        and rows.are_kept_apart(used, trial.use.features.rows)
    ]


def is_related(trial: Trial, used: Rows) -> bool:
    return not {part.origin for part in used}.isdisjoint(part.origin for part in (*trial.fit.seen, trial.held))
