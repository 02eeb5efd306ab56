"""The columns that a model takes, in the same form for training and for predicting."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

LARGEST = 1e30
"""A larger number counts as missing, as infinity does. Trees compare in single precision."""


def frame(types: Mapping[str, str], values: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Numbers and times are floats, with NaN for a gap. A gap in text is the empty text."""
    return pd.DataFrame({name: _series(kind, values[name]) for name, kind in types.items()})


def _series(kind: str, values: Sequence[Any]) -> pd.Series:
    if kind == "text":
        return pd.Series([value or "" for value in values], dtype=object)
    numbers = np.array(values, dtype=np.float64)
    return pd.Series(np.where(np.abs(numbers) < LARGEST, numbers, np.nan))


def usual_words(texts: pd.Series) -> int:
    """The median length of the texts that are there."""
    lengths = sorted(len(text.split()) for text in texts.iloc[:2000] if text)
    return lengths[len(lengths) // 2] if lengths else 0
