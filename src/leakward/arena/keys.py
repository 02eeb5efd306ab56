"""Flagged columns that say whom a row is about. Dropping one is not enough, since the others give a patient away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from leakward.arena import flags
from leakward.arena.task import Floats, Places
from leakward.datasets.tables.columns import is_named_as_identifier
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.table import Column
from leakward.model.finding import Finding

_LEAST_GROUPS = 5
_LARGEST = 1 / 3
"""A value with more of the rows is a placeholder, such as 0 or "unknown"."""
_UNRELATED = 0.7
_SURE = 4
"""In standard errors."""


@dataclass(frozen=True, slots=True)
class Key:
    column: Column
    groups: Places
    """Of each row. One without a value is a group of its own."""
    is_recognisable: bool
    """Whether the rows of one value resemble each other in the honest features."""


def find(
    profile: Profile, table: pd.DataFrame, target: Floats, honest: Sequence[str], findings: Sequence[Finding]
) -> list[Key]:
    """The surest first. A score or a reason that was made from the target repeats too, and is no key."""
    flagged = flags.named(findings, "target_leakage", "categorical_target_leakage")
    looked_up = flags.named(findings, "categorical_target_leakage")
    least = max(_LEAST_GROUPS, profile.facts[profile.target].distinct + 2 if profile.has_classes else 0)
    features = table[list(honest)].apply(_comparable)
    found = []
    for column in profile.features:
        if column.name not in flagged or column is profile.time or profile.facts[column].distinct < least:
            continue
        if _repeating(profile, column) >= 0.25:
            groups = _numbered(table[column.name])
            key = Key(column, groups, _resemble(groups, target, features))
            is_a_name = is_named_as_identifier(column) or (column.type == "text" and column.name in looked_up)
            if key.is_recognisable or is_a_name:
                found.append(((not key.is_recognisable, not is_a_name, column.type != "text"), key))
    return [key for _, key in sorted(found, key=lambda pair: pair[0])]


def joined(keys: Sequence[Key]) -> tuple[Places | None, list[str], list[str]]:
    """Groups that keep the values of each key together, the keys that made them, and those that cut across them."""
    if not keys:
        return None, [], []
    groups, used, crossing = keys[0].groups, [keys[0].column.name], []
    for key in keys[1:]:
        wider = _united(groups, key.groups)
        if np.bincount(wider).max() > _LARGEST * len(wider):
            crossing.append(key.column.name)
        elif wider.max() < groups.max():
            groups = wider
            used.append(key.column.name)
    return pd.factorize(groups)[0], used, crossing  # numbered as --group would be, for the same folds


def trained_on(keys: Sequence[Key]) -> Iterator[str]:
    """For each key by which a model can know a row again, SQL that is true of the test rows that it can."""
    for key in keys:
        if key.is_recognisable and key.column.in_test:
            value = flags.group_of(key.column)
            usual = f"count(*) <= {_LARGEST} * (SELECT count(*) FROM train)"
            yield f"{value} IN (SELECT {value} FROM train GROUP BY 1 HAVING {usual})"


def unflagged(profile: Profile, personal: Sequence[str], findings: Sequence[Finding]) -> list[str]:
    """Columns that repeat and seem to name somebody. Only the user knows whether the model will meet them again."""
    flagged = flags.leaking_columns(findings)
    return [
        column.name
        for column in profile.features
        if column.name not in flagged
        and column is not profile.time
        and (is_named_as_identifier(column) or column.name in personal)
        and profile.facts[column].distinct >= _LEAST_GROUPS
        and _repeating(profile, column) >= 0.25
    ]


def _repeating(profile: Profile, column: Column) -> float:
    """The share of rows whose value another has. It takes all rows, since a sample has few of each patient."""
    sizes = f"SELECT count(*) AS n FROM train WHERE {column.sql} IS NOT NULL GROUP BY {flags.group_of(column)}"
    ((rows,),) = profile.engine.rows(f"SELECT sum(n) FROM ({sizes}) t WHERE n > 1 AND n <= {_LARGEST * profile.rows}")
    return float((rows or 0) / profile.rows)


def _numbered(values: pd.Series) -> Places:
    """In the order of the values."""
    codes, _ = pd.factorize(values.str.lower().where(values != "") if values.dtype == object else values, sort=True)
    alone = (codes < 0) | (np.bincount(codes + 1)[codes + 1] > _LARGEST * len(codes))
    return np.unique(np.where(alone, codes.max() + 1 + np.arange(len(codes)), codes), return_inverse=True)[1]


def _comparable(values: pd.Series) -> pd.Series:
    """Texts become whole numbers, so that any two are 1 or more apart, and numbers their ranks from 0 to 1."""
    if values.dtype == object:
        return pd.Series(pd.factorize(values)[0], dtype=np.float64)
    return values.rank(pct=True).fillna(-1)


def _resemble(groups: Places, target: Floats, features: pd.DataFrame) -> bool:
    """Whether a row is nearer to one of its group than to one of the group with the next target and value."""
    order = np.argsort(groups, kind="stable")
    sizes = np.bincount(groups)
    starts, means = np.cumsum(sizes) - sizes, np.bincount(groups, target) / sizes
    several = np.flatnonzero(sizes > 1)
    several = several[np.argsort(means[several], kind="stable")]
    if len(several) < _LEAST_GROUPS or features.columns.empty:
        return False
    # Each comparison has rows of its own, so that they are independent.
    own, neighbour = several[:-1], several[1:]
    turns = np.maximum(np.minimum(sizes[own], sizes[neighbour]) // 3, 1)
    turn = 3 * np.concatenate([np.arange(count) for count in turns])
    own, neighbour = np.repeat(own, turns), np.repeat(neighbour, turns)
    values = features.to_numpy(np.float64)[order]
    row, mate = values[starts[own] + turn], values[starts[own] + turn + 1]
    stranger = values[starts[neighbour] + np.minimum(turn + 2, sizes[neighbour] - 1)]
    anyone = np.random.default_rng(0).permutation(row)
    near, far, usual = (np.minimum(abs(row - other), 1) for other in (mate, stranger, anyone))
    # A feature that moves little from one value to the next, or mostly one way, is what a score was made from.
    steps = np.sign(np.diff((np.add.reduceat(values, starts) / sizes[:, None])[several], axis=0))
    is_unrelated = (far.mean(axis=0) >= _UNRELATED * usual.mean(axis=0)) & (abs(steps.mean(axis=0)) < 0.5)
    gains = (far - near)[:, is_unrelated]
    gains = np.column_stack([gains, gains.sum(axis=1)])
    return bool((gains.mean(axis=0) > _SURE * gains.std(axis=0) / np.sqrt(len(gains)) + 1e-9).any())


def _united(first: Places, second: Places) -> Places:
    """Two rows are in one group if a chain of rows links them, each sharing a group with the next."""
    parents = list(range(first.max() + 1))

    def root(group: int) -> int:
        while parents[group] != group:
            parents[group] = parents[parents[group]]
            group = parents[group]
        return group

    seen: dict[int, int] = {}
    for ours, theirs in zip(first.tolist(), second.tolist(), strict=True):
        parents[root(ours)] = root(seen.setdefault(theirs, ours))
    return np.unique([root(group) for group in first.tolist()], return_inverse=True)[1]
