"""Which columns and rows an honest model must do without."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leakward.arena.inputs import usual_words
from leakward.datasets.tables import overlap
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.table import Column
from leakward.model.finding import Finding
from leakward.model.terms import Severity

_LEAKS = ("target_leakage", "categorical_target_leakage", "id_like", "temporal_leakage")
_FEW_VALUES = 30
_WORDS_OF_A_MESSAGE = 8
_LEAST_CODE = 1e8


def named(findings: Sequence[Finding], *kinds: str) -> set[str]:
    return {name for found in findings if found.kind in kinds for name in found.columns}


def leaking_columns(findings: Sequence[Finding]) -> set[str]:
    return named(findings, *_LEAKS)


def personal_columns(table: pd.DataFrame, columns: Sequence[Column], findings: Sequence[Finding]) -> list[str]:
    """Those that tell people apart, as names and phone numbers do, and a gender or an age does not."""
    flagged = named(findings, "personal_data")
    return [c.name for c in columns if c.name in flagged and _tells_people_apart(table[c.name], c.type)]


def _tells_people_apart(values: pd.Series, kind: str) -> bool:
    if values.nunique() <= _FEW_VALUES:
        return False
    if kind == "text":
        return usual_words(values) < _WORDS_OF_A_MESSAGE  # longer texts are hashed, so a model keeps no word
    return kind == "time" or bool(values.median() >= _LEAST_CODE)


def leaking_test_rows(profile: Profile, findings: Sequence[Finding]) -> str:
    """SQL that is true of the test rows that the training rows give away. An overlap by chance is none."""
    findings = [found for found in findings if found.severity not in (Severity.LOW, Severity.INFO)]
    identifiers = named(findings, "id_like")
    tests = list(overlap.conditions(profile, [c for c in profile.features if c.name in identifiers], findings))
    if profile.group and named(findings, "group_overlap"):
        key = f"lower({profile.group.sql})" if profile.group.type == "text" else profile.group.sql
        tests.append(f"{key} IN (SELECT {key} FROM train)")
    if profile.time and profile.time.name in named(findings, "temporal_leakage"):
        tests.append(f"{profile.time.sql} < (SELECT max({profile.time.sql}) FROM train)")
    return f"coalesce({' OR '.join(tests) or 'false'}, false)"


def copies(columns: pd.DataFrame, target: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Rows that repeat an earlier one, unless the columns have so few values that chance explains as many."""
    rows = len(columns)
    table = pd.DataFrame({"row": pd.util.hash_pandas_object(columns, index=False), "target": target})
    counts = (columns[name].value_counts(dropna=False) for name in columns)
    alike = math.prod(float((each * (each - 1)).sum()) / (rows * (rows - 1)) for each in counts)
    expected = rows * -math.expm1(-rows * alike)
    if expected >= 1 and table.duplicated(keep=False).sum() <= 1.5 * expected + 3 * math.sqrt(expected):
        return np.zeros(rows, dtype=bool)
    return np.asarray(table.duplicated())
