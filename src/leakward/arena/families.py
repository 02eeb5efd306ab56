"""The three families of models. Their settings are fixed, and bound both the time and the size of the saved file."""

from collections.abc import Callable
from typing import Any

from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LogisticRegression, Ridge


def _linear(classes: int, rows: int) -> Any:
    return LogisticRegression(max_iter=300) if classes else Ridge()


def _forest(classes: int, rows: int) -> Any:
    if classes:
        return RandomForestClassifier(60, max_leaf_nodes=min(2000, 20_000 // classes), random_state=0)
    return RandomForestRegressor(60, max_leaf_nodes=2000, max_features=0.33, random_state=0)


def _boosting(classes: int, rows: int) -> Any:
    # Stopping early would hold out rows at random, across groups and time.
    settings = {"early_stopping": False, "min_samples_leaf": max(2, min(20, rows // 10)), "random_state": 0}
    if classes:
        rounds = max(20, min(100, 500 // classes))  # each grows a tree for every class
        return HistGradientBoostingClassifier(max_iter=rounds, l2_regularization=1.0, **settings)
    return HistGradientBoostingRegressor(**settings)


FAMILIES: dict[str, Callable[[int, int], Any]] = {
    "linear": _linear,
    "random forest": _forest,
    "gradient boosting": _boosting,
}
"""From the counts of classes and rows to an estimator. The simplest is first, and wins a tie."""
