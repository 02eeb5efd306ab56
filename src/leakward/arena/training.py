"""Fits and scores one family of models, with what is flagged or without."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import balanced_accuracy_score, r2_score, roc_auc_score
from sklearn.pipeline import Pipeline

from leakward.arena.encoding import encoder
from leakward.arena.families import FAMILIES
from leakward.arena.folds import Fold
from leakward.arena.task import Floats, Places, Task
from leakward.model.arena import Score

_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Trained:
    columns: list[str]
    scores: list[float]
    """One for each fold."""
    model: Pipeline
    """Fitted on all of its training rows."""


def metric(task: Task) -> str:
    return "R²" if not task.classes else "ROC AUC" if len(task.classes) == 2 else "balanced accuracy"


def train(task: Task, folds: Sequence[Fold], family: str, *, honest: bool) -> Trained:
    columns = _columns(task, honest=honest)
    rows = _kept(task, np.arange(len(task.train.target)), honest=honest)
    model = _fit(task, family, task.train.features[columns].iloc[rows], task.train.target[rows])
    return Trained(columns, validate(task, folds, family, honest=honest), model)


def validate(task: Task, folds: Sequence[Fold], family: str, *, honest: bool) -> list[float]:
    features, target = task.train.features[_columns(task, honest=honest)], task.train.target
    scores = []
    for fold in folds:
        learned, scored = (_kept(task, side, honest=honest) for side in (fold.learned, fold.scored))
        model = _fit(task, family, features.iloc[learned], target[learned])
        scores.append(_score(task, model, features.iloc[scored], target[scored]))
    return scores


def summary(task: Task, trained: Trained, *, honest: bool) -> Score:
    test = None
    if task.test is not None and all(name in task.test.features for name in trained.columns):
        kept = ~(task.test.flagged & honest)
        if len(np.unique(target := task.test.target[kept])) > 1:
            test = round(_score(task, trained.model, task.test.features.loc[kept, trained.columns], target), _DIGITS)
    return averaged(trained.scores, test)


def averaged(scores: list[float], test: float | None = None) -> Score:
    mean, deviation = (round(float(measure(scores)), _DIGITS) for measure in (np.mean, np.std))
    return Score(mean, deviation, test)


def _columns(task: Task, *, honest: bool) -> list[str]:
    return [name for name in task.types if not (honest and name in task.flagged_columns)]


def _kept(task: Task, places: Places, *, honest: bool) -> Places:
    return places[~task.train.flagged[places]] if honest else places


def _fit(task: Task, family: str, features: pd.DataFrame, target: Floats) -> Pipeline:
    classes = len(task.classes)
    if features.columns.empty:
        steps = [("estimate", DummyClassifier() if classes else DummyRegressor())]
    else:
        steps = [
            ("encode", encoder(features, task.types, classes)),
            ("estimate", FAMILIES[family](classes, len(target))),
        ]
    return Pipeline(steps).fit(features, target.astype(np.int64) if classes else target)


def _score(task: Task, model: Pipeline, features: pd.DataFrame, target: Floats) -> float:
    if len(task.classes) == 2:
        return float(roc_auc_score(target, model.predict_proba(features)[:, 1]))
    return float((balanced_accuracy_score if task.classes else r2_score)(target, model.predict(features)))
