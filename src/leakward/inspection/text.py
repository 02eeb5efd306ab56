"""``leakward.detect``, and the detector that a config asks for."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from leakward.catalog.detection import DetectionSettings, NerSettings
from leakward.detection import Detector
from leakward.detection.detector import Model
from leakward.model.detection import Detection
from leakward.model.terms import Confidence

_Path = str | os.PathLike[str]
_BUILT_IN = DetectionSettings()


def detect(
    text: str, min_confidence: str = "medium", *, config: _Path | Iterable[_Path] | None = None, ner: bool = False
) -> list[Detection]:
    """The personal data in ``text``, in order. Where the text is or holds JSON, its keys count as labels.

    ``config`` is one or several files whose ``detect`` sections apply; no other file is read. ``ner`` adds the model.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}. Decode bytes, or serialise data as JSON.")
    if min_confidence not in tuple(Confidence):
        raise ValueError(f"min_confidence is {min_confidence!r}. Use one of: {', '.join(Confidence)}.")
    floor = Confidence(min_confidence).rank
    settings = _BUILT_IN if config is None else _settings(tuple(map(_version, _paths(config))))
    [detections] = detector_for(settings, bool(ner)).find_all([(text, ())])
    return [found for found in detections if found.confidence.rank >= floor]


@lru_cache(maxsize=16)
def detector_for(settings: DetectionSettings, ner: bool) -> Detector:
    return Detector(settings, _model(settings.ner) if ner else None)


@lru_cache(maxsize=2)  # each may take a gigabyte
def _model(settings: NerSettings) -> Model:
    from leakward.detection.ner import load

    return load(settings)


def _paths(config: object) -> list[Path]:
    paths: list[Any] = (
        list(config) if isinstance(config, Iterable) and not isinstance(config, str | Mapping) else [config]
    )
    if wrong := [path for path in paths if not isinstance(path, str | os.PathLike)]:
        raise TypeError(f"config must be a path or several paths, not {type(wrong[0]).__name__}.")
    return [Path(path).absolute() for path in paths]


def _version(path: Path) -> tuple[Path, tuple[int, ...]]:
    """What changes when the file does."""
    try:
        status = path.stat()
    except OSError:  # loading it says why
        return path, ()
    return path, (status.st_ino, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=16)
def _settings(versions: tuple[tuple[Path, tuple[int, ...]], ...]) -> DetectionSettings:
    from leakward.policy.config import load_policy

    return load_policy(path for path, _ in versions).detection
