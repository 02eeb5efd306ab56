"""Targets that are worked out from a few columns. The sample suggests a formula, and all rows must then fit it."""

from collections.abc import Callable, Iterator

import numpy as np

from leakward.datasets.tables import binning
from leakward.datasets.tables.binning import Target
from leakward.datasets.tables.engine import finite, number
from leakward.datasets.tables.features import EXACT, Features
from leakward.datasets.tables.findings import QUESTION, finding, percent, quoted, shares
from leakward.datasets.tables.profile import Floats, Profile
from leakward.datasets.tables.table import Column
from leakward.model.finding import Finding
from leakward.model.terms import Severity

MOST_COLUMNS = 200
_MOST_TERMS = 6
_ROWS_A_COLUMN = 5
_LEAST_ROWS = 30
_ROWS_FITTED = 4000
_ROWS_OF_A_CLASS = 100
_MOST_TRIED = 5
_LEAST_OF_A_CLASS = 20
"""Among many pairs of columns, one parts fewer rows than this from the rest by chance."""
_NEARLY_ALL = 0.95
_CLOSE = 0.05
"""Of the target's usual distance from its median."""
_OPERATIONS: dict[str, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    "-": ("difference", np.subtract),
    "+": ("sum", np.add),
    "/": ("ratio", np.divide),
    "*": ("product", np.multiply),
}


def linear(profile: Profile, columns: list[Column]) -> Iterator[Finding]:
    """Sums, and by their logarithms products and ratios."""
    if profile.target.type == "text" or profile.facts[profile.target].distinct <= 2:
        return
    for logarithms in (False, True):
        chosen = [c for c in (profile.target, *columns) if not logarithms or (profile.facts[c].low or 0) >= 0]
        if len(chosen) < 2 or chosen[0] is not profile.target:
            continue
        table = np.column_stack([profile.numbers(column)[: _ROWS_FITTED * 5] for column in chosen])
        table = np.log(np.where(table > 0, table, np.nan)) if logarithms else table
        table = table[~np.isnan(table[:, 0])]
        terms = _terms(table[:: len(table) // _ROWS_FITTED + 1]) if len(table) >= _LEAST_ROWS else []
        if terms and (
            found := _verified(
                profile, [chosen[index] for index in terms], table[:, [0, *terms]], logarithms=logarithms
            )
        ):
            yield found
            return


def _unexplained(table: Floats, columns: list[int]) -> Floats:
    inputs = np.column_stack([table[:, columns], np.ones(len(table))])
    errors: Floats = table[:, 0] - inputs @ np.linalg.lstsq(inputs, table[:, 0], rcond=1e-12)[0]
    return errors


def _terms(table: Floats) -> list[int]:
    """The few columns that together give the first."""
    is_known = ~np.isnan(table)
    known = np.maximum(is_known.sum(axis=0), 1)
    centred = np.where(is_known, table - np.nansum(table, axis=0) / known, 0)
    spreads = np.sqrt((centred**2).sum(axis=0) / known)
    if not spreads[0]:
        return []
    table = centred / np.where(spreads > 0, spreads, 1)
    closest = np.argsort(-np.abs(table[:, 0] @ table), kind="stable")
    columns = [int(index) for index in closest if index and spreads[index]][: len(table) // _ROWS_A_COLUMN]
    errors = _unexplained(table, columns)
    if errors.var() > 0.5:
        return []
    # Rows with a gap in one of the terms fit badly, and are left out.
    kept = np.arange(len(table))
    for _ in range(4):
        if errors.var() > (1 - EXACT) * table[kept, 0].var():
            kept = kept[np.abs(errors) <= np.quantile(np.abs(errors), 0.85)]
            errors = _unexplained(table[kept], columns)
    allowed = (1 - EXACT) * table[kept, 0].var()
    if errors.var() > allowed or not allowed:
        return []
    products = np.cov(table[kept].T, bias=True)
    while len(columns) > 1:
        inverse = np.linalg.inv(products[np.ix_(columns, columns)] + 1e-10 * np.eye(len(columns)))
        weights = inverse @ products[columns, 0]
        losses = weights**2 / np.diag(inverse)
        if products[0, 0] - weights @ products[columns, 0] + losses.min() > allowed:
            break
        del columns[int(losses.argmin())]
    return sorted(columns) if len(columns) <= _MOST_TERMS else []


def _robust_weights(table: Floats) -> Floats:
    """With the constant last. A few rows that were changed afterwards do not move them."""
    inputs, kept = np.column_stack([table[:, 1:], np.ones(len(table))]), np.ones(len(table), bool)
    for _ in range(5):
        weights: Floats = np.linalg.lstsq(inputs[kept], table[kept, 0], rcond=None)[0]
        errors = np.abs(table[:, 0] - inputs @ weights)
        kept = errors <= np.quantile(errors, 0.95)
    return weights


def _rounding(profile: Profile, column: Column) -> float:
    """How far the column's values can be from what they were rounded from."""
    values = profile.numbers(column)
    values = values[~np.isnan(values)]
    return next(
        (0.5 / 10**digits for digits in range(7) if np.allclose(values, values.round(digits), rtol=1e-12, atol=0)), 0.0
    )


def _verified(profile: Profile, columns: list[Column], table: Floats, *, logarithms: bool) -> Finding | None:
    """A formula is right to the last digit. What is only close, as yesterday's price is, is a question."""
    table = table[~np.isnan(table).any(axis=1)]
    if len(table) < _LEAST_ROWS:
        return None
    middles = np.median(table, axis=0)
    spread = float(np.median(np.abs(table[:, 0] - middles[0])) or np.abs(table[:, 0] - middles[0]).mean())
    *weights, constant = _robust_weights(table - middles)
    parts = np.quantile(np.abs((table - middles)[:, 1:] * weights), 0.99, axis=0)
    needed = [index for index, part in enumerate(parts) if part > 1e-4 * spread]
    if 0 < len(needed) < len(columns):  # the others only fit an outlier
        fewer = table[:, [0, *(index + 1 for index in needed)]]
        return _verified(profile, [columns[index] for index in needed], fewer, logarithms=logarithms)
    plain = [finite(column.sql) for column in (profile.target, *columns)]
    values = [f"ln(CASE WHEN {value} > 0 THEN {value} END)" for value in plain] if logarithms else plain
    y, *terms = (f"({value} - {number(middle)})" for value, middle in zip(values, middles, strict=True))
    fitted = " + ".join([number(constant), *(f"{number(w)} * {term}" for w, term in zip(weights, terms, strict=True))])
    slack = " + ".join(
        number(0.99 * abs(weight) * _rounding(profile, column)) + (f" / {value}" if logarithms else "")
        for weight, column, value in zip((1, *weights), (profile.target, *columns), plain, strict=True)
    )
    inner = f"SELECT abs({y} - ({fitted})) AS error, {slack} + {number(1e-5 * spread)} AS slack FROM {profile.table}"
    near = f"error <= {number(_CLOSE * spread)}"
    counts = f"count(*), count(CASE WHEN {near} THEN 1 END), count(CASE WHEN {near} AND error <= slack THEN 1 END)"
    ((rows, close, exact),) = profile.engine.rows(f"SELECT {counts} FROM ({inner}) t WHERE error IS NOT NULL")
    if not spread or close < _NEARLY_ALL * rows or (exact < _NEARLY_ALL * rows and len(columns) == 1):
        return None
    form = f"a weighted {'product' if logarithms else 'sum'} of {quoted(columns)}"
    plot = shares("Rows that the formula gets right", [("To the last digit", exact, rows), ("Closely", close, rows)])
    if exact < _NEARLY_ALL * rows:
        return finding("target_leakage", Severity.MEDIUM, f"The target is very nearly {form}.", columns, plot, QUESTION)
    return finding(
        "target_leakage",
        Severity.HIGH,
        f"The target is {form}, in {percent(exact / rows)} of {rows:,} rows.",
        columns,
        plot,
    )


def of_pairs(profile: Profile, target: Target, features: Features, columns: list[Column]) -> Iterator[Finding]:
    """Two classes that a comparison of two columns, or a threshold on what is made of them, tells apart."""
    if not profile.has_classes or len(target.classes) != 2 or len(columns) < 2:
        return
    labels = profile.values(profile.target)
    table = np.column_stack([profile.numbers(column) for column in columns])
    sides = [table[[index for index, label in enumerate(labels) if label == name]] for name in target.classes]
    sides = [side[:: len(side) // _ROWS_OF_A_CLASS + 1] for side in sides]
    if not all(map(len, sides)):
        return
    for first, second, sign in list(_candidates(sides))[:_MOST_TRIED]:
        pair = [columns[first], columns[second]]
        a, b = (finite(column.sql) for column in pair)
        value = f"({a} {sign} {f'nullif({b}, 0)' if sign == '/' else b})"
        bins = binning.counted(profile, target, f"sign({value})", value, are_values=True)
        present = bins.counts[: len(bins.counts) - bins.has_missing]
        agrees = (
            len(present) > 1
            and present.sum(axis=0).min() >= 10
            and (present.max(axis=1).sum() >= present.sum() - present.sum(axis=0).min() / 100)
        )
        if present.sum(axis=0).min(initial=np.inf) < _LEAST_OF_A_CLASS:
            continue
        if features.separates(bins) or (sign == "-" and agrees):
            how = "which is the greater" if sign == "-" and agrees else f"a threshold on their {_OPERATIONS[sign][0]}"
            right = present.max(axis=1).sum() if sign == "-" and agrees else present.sum()
            plot = shares(
                "Rows that the rule gets right",
                [
                    ("The rule", right, present.sum()),
                    ("Always the most common class", present.sum(axis=0).max(), present.sum()),
                ],
            )
            yield finding(
                "target_leakage", Severity.HIGH, f"{quoted(pair)} give the target away, by {how}.", pair, plot
            )
            return


def _candidates(sides: list[Floats]) -> Iterator[tuple[int, int, str]]:
    first, second = np.triu_indices(sides[0].shape[1], 1)
    for sign, (_, operate) in _OPERATIONS.items():
        with np.errstate(all="ignore"):
            low, high = (np.ma.masked_invalid(operate(side[:, first], side[:, second])) for side in sides)
        found = (low.max(axis=0) < high.min(axis=0)) | (high.max(axis=0) < low.min(axis=0))
        for test in (np.greater, np.less) if sign == "-" else ():
            found |= abs(test(low, 0).mean(axis=0) - test(high, 0).mean(axis=0)) > 0.95
        found = np.ma.filled(found, False) & (np.minimum(low.count(axis=0), high.count(axis=0)) >= 5)
        yield from ((int(first[index]), int(second[index]), sign) for index in np.flatnonzero(found))
