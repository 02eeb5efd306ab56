"""How models score with and without what an audit flagged."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    mean: float
    deviation: float
    """Between the folds."""
    test: float | None = None
    """On the test rows, if there are any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Contender:
    name: str
    as_given: Score
    honest: Score
    """Without the flagged columns and rows, and in folds that keep a flagged key's rows together."""
    inflation: float
    """By how much the cross-validated score is higher with them."""
    test_inflation: float | None = None
    """The same on the test rows, if both models have a score there."""
    random_folds: Score | None = None
    """Of the table as given, in folds that ignore ``--group`` and ``--time``. None without those."""
    random_inflation: float | None = None
    """By how much that is higher than the honest score."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Arena:
    metric: str = ""
    """Higher is better."""
    validation: str = ""
    """How the honest folds were made, in words."""
    validation_as_given: str = ""
    """The same, but without regard to ``grouped_by``."""
    grouped_by: tuple[str, ...] = ()
    """Flagged columns that stand in for ``--group`` in the honest folds."""
    dropped_columns: tuple[str, ...] = ()
    dropped_rows: int = 0
    """Copies among the training rows, and flagged test rows."""
    models: tuple[Contender, ...] = ()
    """Empty if none could be trained, and then a notice says why."""
    best: str | None = None
    model_path: str | None = None
    tracking: str | None = None
    """Where MLflow keeps the runs, without credentials."""
    notices: tuple[str, ...] = ()
