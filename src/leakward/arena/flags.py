"""Which columns and rows an honest model must do without."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leakward.arena.inputs import usual_words
from leakward.datasets.tables import columns, copies, overlap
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


def personal_columns(table: pd.DataFrame, features: Sequence[Column], findings: Sequence[Finding]) -> list[str]:
    """Those that tell people apart, as names and phone numbers do, and a gender or an age does not."""
    flagged = named(findings, "personal_data")
    return [c.name for c in features if c.name in flagged and _tells_people_apart(table[c.name], c.type)]


def _tells_people_apart(values: pd.Series, kind: str) -> bool:
    if values.nunique() <= _FEW_VALUES:
        return False
    if kind == "text":
        return usual_words(values) < _WORDS_OF_A_MESSAGE  # longer texts are hashed, so a model keeps no word
    return kind == "time" or bool(values.median() >= _LEAST_CODE)


def identifiers(profile: Profile, findings: Sequence[Finding]) -> list[Column]:
    names = named(findings, "id_like")
    return [column for column in profile.features if column.name in names]


def group_of(column: Column) -> str:
    return f"lower({column.sql})" if column.type == "text" else column.sql


def leaking_test_rows(profile: Profile, findings: Sequence[Finding], by_keys: Iterable[str]) -> str:
    """SQL that is true of the test rows that the training rows give away. An overlap by chance is none."""
    findings = [found for found in findings if found.severity not in (Severity.LOW, Severity.INFO)]
    tests = [*overlap.conditions(profile, identifiers(profile, findings), findings), *by_keys]
    if profile.group and named(findings, "group_overlap"):
        key = group_of(profile.group)
        tests.append(f"{key} IN (SELECT {key} FROM train)")
    if profile.time and profile.time.name in named(findings, "temporal_leakage"):
        tests.append(f"{profile.time.sql} < (SELECT max({profile.time.sql}) FROM train)")
    return f"coalesce({' OR '.join(tests) or 'false'}, false)"


def copied_rows(
    profile: Profile, table: pd.DataFrame, target: NDArray[np.float64], findings: Sequence[Finding]
) -> NDArray[np.bool_]:
    """The duplicates that the audit reports, and those that are too few for a finding."""
    naming = identifiers(profile, findings)
    rows = _repeated(table[[c.name for c in profile.features if c not in naming] or list(table)], target)
    if any(each.kind == copies.KIND for each in findings):
        # An identifier that was answered with --known has no finding, and still tells copies apart.
        found = copies.find(profile, identifiers(profile, list(columns.identifiers(profile))))
        if found:
            compared = table[[column.name for column in found.compared if column is not profile.target]]
            values = pd.factorize(table[found.varied.name], use_na_sentinel=False)[0]
            is_rare = np.bincount(values)[values] < copies.COMMON * len(table)
            rows = rows | (np.asarray(_hashed(compared, target).duplicated()) & is_rare)
    return rows


def _hashed(features: pd.DataFrame, target: NDArray[np.float64]) -> pd.DataFrame:
    return pd.DataFrame({"row": pd.util.hash_pandas_object(features, index=False), "target": target})


def _repeated(features: pd.DataFrame, target: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Rows that repeat an earlier one, unless the columns have so few values that chance explains as many."""
    rows, table = len(features), _hashed(features, target)
    counts = (features[name].value_counts(dropna=False) for name in features)
    alike = math.prod(float((each * (each - 1)).sum()) / (rows * (rows - 1)) for each in counts)
    expected = rows * -math.expm1(-rows * alike)
    if expected >= 1 and table.duplicated(keep=False).sum() <= 1.5 * expected + 3 * math.sqrt(expected):
        return np.zeros(rows, dtype=bool)
    return np.asarray(table.duplicated())
