"""The saved model: a skops file of one dictionary, with library classes only. Later releases must open this format."""

import os
import secrets
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
import skops.io

from leakward.arena import inputs
from leakward.arena.task import Floats, Task
from leakward.arena.training import Trained
from leakward.model.errors import InputError
from leakward.policy.textfile import shown

FORMAT = 1


def save(path: Path, task: Task, trained: Trained) -> None:
    saved = {
        "leakward_format": FORMAT,
        "scikit_learn": sklearn.__version__,
        "target": task.target,
        "target_type": task.target_type,
        "classes": list(task.classes),
        "columns": {name: task.types[name] for name in trained.columns},
        "model": trained.model,
    }
    try:
        content = skops.io.dumps({**saved, "check": check(saved).tolist()}, compression=zipfile.ZIP_DEFLATED)
    except Exception as error:  # it raises whatever the objects do
        raise InputError(f"skops failed with {type(error).__name__}. Upgrade skops.") from None
    try:
        _write(path.resolve(), content)
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be written: {error.strerror}.") from None


def check(saved: Mapping[str, Any]) -> Floats:
    """The answer for a row of gaps. If it changes, another scikit-learn has misread the model."""
    row = inputs.frame(saved["columns"], {name: [None] for name in saved["columns"]})
    return np.ravel(saved["model"].predict_proba(row) if saved["classes"] else saved["model"].predict(row))


def _write(path: Path, content: bytes) -> None:
    """In one step, so that a server never reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
