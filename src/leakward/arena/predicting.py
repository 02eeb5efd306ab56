"""Predictions of a saved model for rows of plain JSON."""

import math
import threading
import warnings
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from leakward.arena import inputs
from leakward.arena.opening import open_model
from leakward.datasets.tables.cells import MISSING, present
from leakward.datasets.tables.table import key
from leakward.model.errors import InputError

_ONE_AT_A_TIME = threading.Lock()
"""The filters of warnings and the limits on threads belong to the whole process."""
_BATCH = 2000
_WANTED = {"number": "a number", "text": "text", "time": "a date like 2024-01-31 or 2024-01-31T14:30:00"}


def predict(path: Path, rows: Sequence[Mapping[str, object]]) -> dict[str, Any]:
    """For classes, each row of ``probabilities`` is in the order of ``classes``."""
    if not rows:
        raise InputError("there are no rows. Give a list of objects, with the names of the columns as keys.")
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        saved = open_model(path)
        types, classes = saved["columns"], saved["classes"]
        read = [_row(row, number, types) for number, row in enumerate(rows, 1)]
        table = inputs.frame(types, dict(zip(types, zip(*read, strict=True), strict=True)))
        answer = saved["model"].predict_proba if classes else saved["model"].predict
        try:
            answers = np.concatenate([answer(table.iloc[at : at + _BATCH]) for at in range(0, len(table), _BATCH)])
            np.asarray_chkfinite(answers)
        except ValueError:
            raise InputError("a number in the rows is too far from any that the model was trained on.") from None
    result = {"target": saved["target"], "columns": list(types)}
    if classes:
        predictions = [classes[place] for place in answers.argmax(axis=1)]
        return {**result, "predictions": predictions, "classes": [*classes], "probabilities": answers.round(6).tolist()}
    if saved["target_type"] == "time":
        return {**result, "predictions": answers.clip(-1e12, 1e12).astype("datetime64[s]").astype(str).tolist()}
    return {**result, "predictions": answers.tolist()}


def _row(row: object, number: int, types: Mapping[str, str]) -> list[object]:
    if not isinstance(row, Mapping):
        raise InputError(f"row {number}: it is not an object with the names of the columns as keys.")
    loosely = {key(str(name)): value for name, value in row.items()}
    values: list[object] = []
    for name, kind in types.items():
        if name not in row and key(name) not in loosely:
            raise InputError(f"row {number}: it lacks the column '{name}'. Give null if its value is not known.")
        try:
            values.append(_value(row[name] if name in row else loosely[key(name)], kind))
        except (ValueError, OverflowError):
            raise InputError(f"row {number}: '{name}' must be {_WANTED[kind]}, or null.") from None
    return values


def _value(value: object, kind: str) -> str | float | None:
    """As the loader of tables would have read it."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if not isinstance(value, str | int | float):
        raise ValueError
    text = str(value).lower() if isinstance(value, bool) else str(value).strip()
    if kind == "text":
        text.encode()  # half of a surrogate pair is valid JSON, and cannot be hashed
        return None if text in MISSING else text.removesuffix(".0") if isinstance(value, float) else text
    if not present([text]):
        return None
    if kind == "number":
        return float({"true": "1", "false": "0"}.get(text.lower(), text))
    if not isinstance(value, str):
        raise ValueError
    moment = datetime.fromisoformat(text.removesuffix(" UTC"))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
