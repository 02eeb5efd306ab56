"""Folds that keep groups apart and time in order. All families of models get the same."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold

from leakward.arena.task import Places, Task, UntrainableError

_FOLDS = 5
_LEAST_TO_LEARN = 5


@dataclass(frozen=True, slots=True)
class Fold:
    learned: Places
    scored: Places


@dataclass(frozen=True, slots=True)
class Plan:
    as_given: list[Fold]
    honest: list[Fold]
    at_random: list[Fold]
    """Empty unless a group or a time was given."""
    words_as_given: str
    words: str
    keys: tuple[str, ...]


def plan(task: Task, notices: list[str]) -> Plan:
    given, words = split(task)
    is_ordered = task.groups is not None or task.times is not None
    at_random = split(replace(task, groups=None, times=None))[0] if is_ordered else []
    plain = Plan(given, given, at_random, words, words, ())
    if not task.keys:
        return plain
    names = " or ".join(map(repr, task.keys))
    try:
        honest, apart = _split(task, task.entities, names)
    except UntrainableError as error:
        notices.append(f"Rows share their {names}, so the honest scores may still be inflated: {error}.")
        return plain
    notices.append(
        f"Rows that share their {names} share their outcome, so the honest folds keep them together. If another "
        "column says whom a row is about, give it as --group."
    )
    return replace(plain, honest=honest, words=apart, keys=task.keys)


def split(task: Task) -> tuple[list[Fold], str]:
    """As --group and --time ask, with how they were made, in words."""
    if task.groups is None:
        return _split(task, None, "")
    return _split(task, _numbered(task.groups), f"'{task.groups.name}'")


def _split(task: Task, groups: Places | None, names: str) -> tuple[list[Fold], str]:
    if task.times is not None:
        made, how = _forward(task.times.to_numpy(), groups), f"forward in time by '{task.times.name}'"
    else:
        made, how = _across(task, groups), "stratified by class" if task.classes else "at random"
    if groups is not None:
        apart = f"with no {names} on both sides"
        how = apart if task.times is None else f"{how}, {apart}"
    folds = [fold for fold in made if _can_be_scored(task, fold)]
    if len(folds) < 2:
        raise UntrainableError(
            f"it takes two folds ({how}) with different values of '{task.target}' on each side, and the rows give "
            f"{len(folds)}"
        )
    return folds, f"{len(folds)} folds, {how}"


def _numbered(groups: pd.Series) -> Places:
    """A row without a group is a group of its own."""
    codes, values = pd.factorize(groups.str.lower().where(groups != "") if groups.dtype == object else groups)
    return np.where(codes < 0, len(values) + np.arange(len(codes)), codes)


def _across(task: Task, groups: Places | None) -> Iterator[Fold]:
    if groups is None:
        splitter = (StratifiedKFold if task.classes else KFold)(_FOLDS, shuffle=True, random_state=0)
    elif (count := len(np.unique(groups))) < 2:
        return
    else:
        splitter = (StratifiedGroupKFold if task.classes else GroupKFold)(min(_FOLDS, count))
    yield from (Fold(*sides) for sides in splitter.split(task.train.target, task.train.target, groups))


def _forward(times: NDArray[np.float64], groups: Places | None) -> Iterator[Fold]:
    """Each period is scored by a model of the ones before. Rows of one moment are in one period."""
    starts = np.unique(np.quantile(times, np.arange(1, _FOLDS + 1) / (_FOLDS + 1), method="higher"))
    periods = np.searchsorted(starts, times, side="right")
    for period in range(1, len(starts) + 1):
        learned, scored = periods < period, periods == period
        if groups is not None:
            if np.isin(groups[learned], groups[scored]).mean() > 0.5:
                # Groups that last through all periods would leave nothing to learn from, so half of them are scored.
                scored &= groups % 2 == period % 2
            learned &= ~np.isin(groups, groups[scored])
        yield Fold(np.flatnonzero(learned), np.flatnonzero(scored))


def _can_be_scored(task: Task, fold: Fold) -> bool:
    learned, scored = (task.train.target[side[~task.train.flagged[side]]] for side in (fold.learned, fold.scored))
    return len(learned) >= _LEAST_TO_LEARN and len(np.unique(learned)) > 1 and len(np.unique(scored)) > 1
