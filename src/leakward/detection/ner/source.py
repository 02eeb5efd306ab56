"""From a model's name to a folder with its files."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from leakward.catalog.detection import NerSettings
from leakward.model.errors import InputError

DEFAULT_MODEL = "dslim/bert-base-NER"
DEFAULT_REVISION = "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
LOCAL = "local"
GLINER_CONFIG = "gliner_config.json"
_COMMIT = re.compile(r"[0-9a-f]{40}")
_HUB_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)?", re.ASCII)
# Never Python files, and one copy of the weights: repositories often hold four.
_DESCRIPTIONS = ["*.json", "*.txt", "*.model"]
_WEIGHTS = (["model.safetensors", "model-*.safetensors"], ["pytorch_model.bin", "pytorch_model-*.bin"])
_EXPORTS = ["onnx/*", "openvino/*", "runs/*", "checkpoint-*"]


class Source(NamedTuple):
    name: str
    """``model@commit``, or a folder's own name with ``@local``."""
    folder: Path


def locate(settings: NerSettings) -> Source:
    """Downloads what is not yet cached. A model that is pinned to a commit and cached needs no network."""
    model = settings.model or DEFAULT_MODEL
    if settings.model and (folder := Path(model).expanduser()).is_dir():
        if settings.revision:
            raise InputError("it is a folder, and `revision` is only for a model on the hub")
        return Source(f"{folder.resolve().name}@{LOCAL}", folder)
    if not _HUB_NAME.fullmatch(model):
        raise InputError("there is no such folder")
    revision = settings.revision or (DEFAULT_REVISION if model == DEFAULT_MODEL else "main")
    found = _cached(model, revision) or _snapshot(model, revision, offline=False)
    if found is None:
        raise InputError("it has no weights for PyTorch")
    return Source(f"{model}@{found.name}", found)


def _cached(model: str, revision: str) -> Path | None:
    if _COMMIT.fullmatch(revision):
        with contextlib.suppress(OSError):
            return _snapshot(model, revision, offline=True)
    return None


def _snapshot(model: str, revision: str, *, offline: bool) -> Path | None:
    from huggingface_hub import snapshot_download

    for weights in _WEIGHTS:
        folder = Path(
            snapshot_download(
                model,
                revision=revision,
                allow_patterns=[*_DESCRIPTIONS, *weights],
                ignore_patterns=_EXPORTS,
                local_files_only=offline,
            )
        )
        if any(any(folder.glob(pattern)) for pattern in weights):
            return folder
    return None
