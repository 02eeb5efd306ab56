"""What the models are to learn: the rows in memory, and what of them is flagged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Label = str | int | float | bool
Floats = NDArray[np.float64]
Places = NDArray[np.intp]


class UntrainableError(Exception):
    """Its text ends the sentence "No model was trained:"."""


@dataclass(frozen=True, slots=True)
class Rows:
    features: pd.DataFrame
    target: Floats
    """A quantity, or the place of a class in ``Task.classes``."""
    flagged: NDArray[np.bool_]


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    target: str
    target_type: str
    classes: tuple[Label, ...]
    """Empty for a quantity."""
    types: dict[str, str]
    """Of each feature: ``number``, ``text`` or ``time``."""
    flagged_columns: tuple[str, ...]
    train: Rows
    test: Rows | None
    groups: pd.Series | None
    times: pd.Series | None
    keys: tuple[str, ...] = ()
    """Flagged columns that say whom a row is about, if no group was given."""
    entities: Places | None = None
    """The group of each row, by those."""
