"""One aggregate for each feature: how the target is spread over its values."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from leakward.datasets.tables.engine import finite, number
from leakward.datasets.tables.profile import SAMPLE, Floats, Profile
from leakward.datasets.tables.scores import LEAST_OF_A_CLASS, dependence
from leakward.datasets.tables.table import Column

MOST_VALUES = 300
"""A column with more is cut into ranges."""
_RANGES, _FEW_RANGES = 64, 8
_WORTH_A_LOOK = 0.1
_ENOUGH_OF_A_CLASS = 100
_COMMON = 0.1


@dataclass(frozen=True, slots=True)
class Target:
    """For one that is a quantity, the classes are whether it has its most common value."""

    classes: list[Any]
    sql: str
    centred: str | None
    where: str


@dataclass(frozen=True, slots=True)
class Bins:
    """In the order of their values, and then one for the missing ones if ``has_missing``."""

    counts: Floats
    moments: Floats
    has_missing: bool
    are_values: bool
    """Each is one value, and not a range."""
    common: int | None
    """The bin that is the most common value alone."""
    ranges: list[tuple[float, float]]
    """Of a number, the least and the greatest that each class has."""


def target_of(profile: Profile, distribution: dict[Any, int]) -> Target:
    y = profile.target.sql
    if profile.has_classes:
        return Target(
            [name for name, count in distribution.items() if count >= LEAST_OF_A_CLASS], y, None, f"{y} IS NOT NULL"
        )
    values = profile.numbers(profile.target)
    values = values[~np.isnan(values)] if not np.isnan(values).all() else np.zeros(1)
    usual = _most_common(values)
    sql = "0" if usual is None else f"CASE WHEN {y} = {number(usual)} THEN 1 ELSE 0 END"
    return Target(
        [0] if usual is None else [0, 1], sql, f"({y} - {number(float(np.median(values)))})", f"{finite(y)} IS NOT NULL"
    )


def _most_common(values: Floats) -> float | None:
    distinct, counts = np.unique(values, return_counts=True)
    return float(distinct[counts.argmax()]) if len(values) and counts.max() >= _COMMON * len(values) else None


def _search(x: str, edges: list[float], first: int) -> str:
    if not edges:
        return str(first)
    middle = len(edges) // 2
    lower, upper = _search(x, edges[:middle], first), _search(x, edges[middle + 1 :], first + middle + 1)
    return f"CASE WHEN {x} < {number(edges[middle])} THEN {lower} ELSE {upper} END"


def of_column(profile: Profile, target: Target, column: Column) -> Bins | None:
    """``None`` for one that is not worth a pass over all rows."""
    x = column.sql
    if profile.facts[column].distinct <= MOST_VALUES:
        return counted(profile, target, x, x if column.type != "text" else None, are_values=True)
    if column.type == "text":
        return counted(profile, target, f"CASE WHEN {x} IS NOT NULL THEN 0 END", None, are_values=False)
    return None if _is_plainly_weak(profile, target, column) else _in_ranges(profile, target, column)


def _is_plainly_weak(profile: Profile, target: Target, column: Column) -> bool:
    """Whether the sample is enough to show it, of a measurement that has no gaps and no common value."""
    values = profile.numbers(column)
    if (
        profile.rows <= SAMPLE
        or profile.facts[column].present < profile.rows
        or np.isnan(values).any()
        or _most_common(values) is not None
    ):
        return False
    places = np.searchsorted(np.quantile(values, np.arange(1, _RANGES) / _RANGES), values)
    if target.centred:
        ranks = np.argsort(np.argsort(profile.numbers(profile.target)))
        labels, classes = ranks * _FEW_RANGES // len(ranks), _FEW_RANGES
    else:
        known = {name: index for index, name in enumerate(target.classes)}
        labels, classes = (
            np.array([known.get(label, len(known)) for label in profile.values(profile.target)]),
            len(known),
        )
    counts = np.bincount(places * (classes + 1) + labels, minlength=_RANGES * (classes + 1)).reshape(_RANGES, -1)[
        :, :classes
    ]
    return bool(counts.sum(axis=0).min() >= _ENOUGH_OF_A_CLASS) and dependence(counts.astype(float)) < _WORTH_A_LOOK


def _in_ranges(profile: Profile, target: Target, column: Column) -> Bins:
    x, values = column.sql, profile.numbers(column)
    values = values[~np.isnan(values)]
    usual = _most_common(values)
    rest = values[values != usual]
    edges = set(np.quantile(rest, np.arange(1, _RANGES) / _RANGES, method="lower").tolist()) if len(rest) else set()
    edges |= {1e150, -1e150} | (set() if usual is None else {usual, float(np.nextafter(usual, np.inf))})
    return counted(
        profile, target, f"CASE WHEN {x} IS NOT NULL THEN {_search(x, sorted(edges), 0)} END", x, are_values=False
    )


def counted(profile: Profile, target: Target, bin: str, value: str | None, *, are_values: bool) -> Bins:
    extremes = "0, 0" if not value else "bin, bin" if value == bin else f"min({value}), max({value})"
    sums = f"sum({target.centred}), sum({target.centred} * {target.centred})" if target.centred else "0, 0"
    inner = f"SELECT *, {bin} AS bin, {target.sql} AS label FROM {profile.table} WHERE {target.where}"
    found = profile.engine.rows(f"SELECT bin, label, count(*), {sums}, {extremes} FROM ({inner}) t GROUP BY bin, label")
    classes = {name: index for index, name in enumerate(target.classes)}
    found = [row for row in found if row[1] in classes]
    order = {name: index for index, name in enumerate(sorted({row[0] for row in found}, key=lambda b: (b is None, b)))}
    counts, moments = np.zeros((len(order), len(classes))), np.zeros((len(order), 3))
    low, high = np.full(counts.shape, np.inf), np.full(counts.shape, -np.inf)
    for name, label, count, total, squares, least, greatest in found:
        cell = order[name], classes[label]
        counts[cell] = count
        moments[order[name]] += count, total, squares
        if least is not None and value:
            low[cell], high[cell] = least, greatest
    is_one_value = (
        np.ones(len(order), bool)
        if are_values
        else low.min(axis=1, initial=np.inf) == high.max(axis=1, initial=-np.inf)
    )
    sizes = counts.sum(axis=1) * is_one_value * [name is not None for name in order]
    common = int(sizes.argmax()) if len(order) and sizes.max() >= _COMMON * counts.sum() else None
    ranges = (
        list(zip(low.min(axis=0, initial=np.inf).tolist(), high.max(axis=0, initial=-np.inf).tolist(), strict=True))
        if value
        else []
    )
    return Bins(counts, moments, None in order, are_values, common, ranges)
