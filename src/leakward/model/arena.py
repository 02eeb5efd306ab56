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
    """Without the flagged columns and rows."""
    inflation: float
    """By how much the cross-validated score is higher with them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Arena:
    metric: str = ""
    """Higher is better."""
    validation: str = ""
    """How the folds were made, in words."""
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
