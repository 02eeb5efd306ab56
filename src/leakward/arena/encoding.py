"""Turns columns into numbers. It is made from the rows that a model learns from, so anew in each fold."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import sklearn
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, TargetEncoder

from leakward.arena.inputs import usual_words

_MOST_INDICATORS, _INDICATORS_IN_ALL = 30, 1000
_MOST_MEANS = 5000
_MOST_CLASSES_FOR_MEANS = 10
_HASHED_WORDS = 256
_WORDS_OF_PROSE = 4


def encoder(features: pd.DataFrame, types: Mapping[str, str], classes: int) -> ColumnTransformer:
    texts = [name for name in features if types[name] == "text"]
    counts = {
        name: features[name].value_counts().sort_index().sort_values(ascending=False, kind="stable") for name in texts
    }
    # A value of one row teaches nothing, and the saved model would keep it.
    repeated = {name: list(each.index[each > 1]) or [""] for name, each in counts.items()}
    most = max(2, min(_MOST_INDICATORS, _INDICATORS_IN_ALL // max(len(texts), 1)))
    prose = [n for n in texts if len(counts[n]) > _MOST_INDICATORS and usual_words(features[n]) >= _WORDS_OF_PROSE]
    coded = [name for name in texts if name not in prose]
    many = [name for name in coded if len(repeated[name]) > most and classes <= _MOST_CLASSES_FOR_MEANS]
    indicators = OneHotEncoder(
        categories=[sorted(repeated[name][:most]) for name in coded], handle_unknown="ignore", sparse_output=False
    )
    means = TargetEncoder(
        categories=[sorted(repeated[name][:_MOST_MEANS]) for name in many],
        target_type="auto" if classes else "continuous",
        **_seeded_folds(),
    )
    filled = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    steps = [
        ("numbers", make_pipeline(filled, StandardScaler()), [name for name in features if name not in counts]),
        ("indicators", indicators, coded),
        ("means", make_pipeline(means, StandardScaler()), many),
        *((f"words{place}", HashingVectorizer(n_features=_HASHED_WORDS), name) for place, name in enumerate(prose)),
    ]
    return ColumnTransformer([step for step in steps if step[2]], sparse_threshold=0)


def _seeded_folds() -> dict[str, Any]:
    """scikit-learn 1.9 takes a splitter, and deprecates the seed."""
    is_recent = tuple(map(int, sklearn.__version__.split(".")[:2])) >= (1, 9)
    return {"cv": KFold(5, shuffle=True, random_state=0)} if is_recent else {"random_state": 0}
