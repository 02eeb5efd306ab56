"""From the user's tables to a task, through the loader of the audit."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from leakward.arena import flags, inputs, keys
from leakward.arena.task import Floats, Label, Rows, Task, UntrainableError
from leakward.datasets.tables import files
from leakward.datasets.tables.duck import Duck
from leakward.datasets.tables.loading import load
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.scores import LEAST_OF_A_CLASS
from leakward.datasets.tables.table import Column, Options
from leakward.model.finding import Finding

MOST_ROWS = 20_000
_MOST_CELLS = 2_000_000
_LEAST_ROWS = 20
_MOST_CLASSES = 100
_SEED = 0


def read(train: object, test: object, options: Options, findings: Sequence[Finding], notices: list[str]) -> Task:
    parts = files.parts(train, "train"), [] if test is None else files.parts(test, "test")
    with tempfile.TemporaryDirectory(prefix="leakward-") as folder, closing(Duck(Path(folder))) as engine:
        loaded = load(engine, *parts, options, Path(folder))
        return _task(Profile(engine, loaded, options, has_test=test is not None), findings, notices)


def _task(profile: Profile, findings: Sequence[Finding], notices: list[str]) -> Task:
    table, values = _training_rows(profile, notices)
    target = _coded(table.pop(profile.target.name), values)
    leaking = flags.leaking_columns(findings)
    splitting = [column.name for column in (profile.group, profile.time) if column]
    personal = flags.personal_columns(
        table, [c for c in profile.features if c.name not in {*leaking, *splitting}], findings
    )
    if personal:
        notices.append(f"No model uses {', '.join(map(repr, personal))}, so that none keeps that personal data.")
    types = {
        column.name: column.type
        for column in profile.features
        if column.name not in (*splitting, *personal) and table[column.name].nunique(dropna=False) > 1
    }
    if not types:
        raise UntrainableError("there is no feature with more than one value")
    honest = [name for name in types if name not in leaking]
    found = [] if profile.group else keys.find(profile, table, target, honest, findings)
    entities, used, crossing = keys.joined(found)
    if suspects := crossing or ([] if profile.group or found else keys.unflagged(profile, personal, findings)):
        notices.append(
            f"The folds do not keep together the rows that share their {' or '.join(map(repr, suspects[:5]))}. If "
            "that says whom a row is about, give it as --group."
        )
    return Task(
        target=profile.target.name,
        target_type=profile.target.type,
        classes=_as_written(profile, values),
        types=types,
        flagged_columns=tuple(name for name in types if name in leaking),
        train=Rows(table[list(types)], target, flags.copied_rows(profile, table, target, findings)),
        test=_test_rows(profile, values, findings, found, notices) if profile.test_rows else None,
        groups=table[profile.group.name] if profile.group else None,
        times=table[profile.time.name] if profile.time else None,
        keys=tuple(used),
        entities=entities,
    )


def _training_rows(profile: Profile, notices: list[str]) -> tuple[pd.DataFrame, list[Any]]:
    """With the values of the target, if it has classes."""
    needed = [column for column in (profile.target, profile.time) if column]
    table, _, usable = _sample(profile, "train", needed, "false", notices)
    if usable < profile.rows:
        names = " or ".join(repr(column.name) for column in needed)
        notices.append(f"No model learns from training rows that lack {names}: {profile.rows - usable:,} of them.")
    name, values = profile.target.name, []
    if len(table) < _LEAST_ROWS:
        raise UntrainableError(f"it takes {_LEAST_ROWS} usable rows, and the table has {len(table)}")
    if profile.has_classes:
        values = sorted(value for value, count in Counter(table[name]).items() if count >= LEAST_OF_A_CLASS)
        if len(values) < 2:
            raise UntrainableError(f"fewer than two classes of '{name}' have {LEAST_OF_A_CLASS} rows")
        if len(values) > _MOST_CLASSES:
            raise UntrainableError(f"'{name}' has {len(values):,} classes, and the limit is {_MOST_CLASSES}")
        common = table[name].isin(values)
        if rare := int((~common).sum()):
            notices.append(
                f"No model learns from classes of under {LEAST_OF_A_CLASS} rows, which have {rare:,} in all."
            )
        table = table[common].reset_index(drop=True)
    return table, values


def _test_rows(
    profile: Profile, values: list[Any], findings: Sequence[Finding], found: Sequence[keys.Key], notices: list[str]
) -> Rows | None:
    name = profile.target.name
    if profile.target.in_test:
        leaking = flags.leaking_test_rows(profile, findings, keys.trained_on(found))
        table, flagged, usable = _sample(profile, "test", [profile.target], leaking, notices)
        target = _coded(table.pop(name), values)
        known = ~np.isnan(target)
        if known.any():
            if unscored := profile.test_rows - usable + int((~known).sum()):
                notices.append(f"No score counts test rows that lack '{name}' or have a rare class: {unscored:,}.")
            return Rows(table[known], target[known], flagged[known])
    notices.append(f"There are no test scores, since the test rows have no known value of '{name}'.")
    return None


def _sample(
    profile: Profile, side: str, needed: Sequence[Column], flag: str, notices: list[str]
) -> tuple[pd.DataFrame, Any, int]:
    """Rows that have the needed values, whether ``flag`` is true of each, and how many there were to draw from.

    A seeded hash of each row draws and orders them, so the order in the file changes nothing and copies stay together.
    """
    engine = profile.engine
    columns = [column for column in profile.columns if side == "train" or column.in_test]
    names = [column.sql for column in columns]
    present = " AND ".join(
        f"{c.sql} IS NOT NULL" if c.type == "text" else f"abs({c.sql}) < {inputs.LARGEST}" for c in needed
    )
    order = engine.hash([engine.hash(names), str(_SEED)])
    ((usable, distinct),) = engine.rows(f"SELECT count(*), count(DISTINCT {order}) FROM {side} WHERE {present}")
    if distinct < usable / 2:  # a few much repeated rows would fill the sample
        order = engine.hash([order, f"row_number() OVER (PARTITION BY {order})"])
    most = min(MOST_ROWS, _MOST_CELLS // len(columns))
    if usable > most:
        role = "training" if side == "train" else side
        notices.append(f"The models use a seeded sample of {most:,} of the {usable:,} {role} rows.")
    rows = engine.rows(f"SELECT {', '.join(names)}, {flag} FROM {side} WHERE {present} ORDER BY {order} LIMIT {most}")
    values = {column.name: [row[place] for row in rows] for place, column in enumerate(columns)}
    table = inputs.frame({column.name: column.type for column in columns}, values)
    return table, np.array([row[-1] for row in rows], dtype=bool), usable


def _coded(target: pd.Series, values: list[Any]) -> Floats:
    """NaN stands for a class that is not among the values."""
    places = {value: place for place, value in enumerate(values)}
    return np.asarray(target.map(places) if values else target, dtype=np.float64)


def _as_written(profile: Profile, values: list[Any]) -> tuple[Label, ...]:
    """The loader reads ``true`` and ``01`` as the number 1, so their spelling comes from its view of the first file."""
    if profile.target.type == "time":
        return tuple(str(np.datetime64(int(value), "s")).removesuffix("T00:00:00") for value in values)
    if profile.target.type == "text" or not values:
        return tuple(values)
    names: dict[float, Label] = {value: int(value) if value.is_integer() else value for value in values}
    raw = profile.target.sql.replace("c", "r")  # the view names a column by the same position
    for (cell,) in profile.engine.rows(f"SELECT {raw} FROM raw_train_0 GROUP BY 1 ORDER BY count(*), 1 LIMIT 1000"):
        text = str(cell).strip()
        if text.lower() in ("true", "false"):
            names[float(text.lower() == "true")] = cell if isinstance(cell, bool) else text
        elif text[:1] == "0" and text[1:2].isdigit():
            with suppress(ValueError):
                names[float(text)] = text
    return tuple(names[value] for value in values)
