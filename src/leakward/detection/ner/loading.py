"""Loads a model quietly, or says why it cannot."""

import logging
import os
import warnings
from importlib.util import find_spec
from pathlib import Path

from leakward.catalog.detection import NerSettings
from leakward.detection.ner.backend import Backend
from leakward.detection.ner.finder import Ner
from leakward.detection.ner.source import DEFAULT_MODEL, GLINER_CONFIG, locate
from leakward.model.errors import InputError

_LIBRARIES = ("torch", "transformers", "huggingface_hub")
_INSTALL = "Install it with: pip install '/path/to/leakward[ner]' (the checkout that Leakward came from)."
_LONGEST_CAUSE = 300


def require_extra() -> None:
    """Quick: it imports nothing."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise InputError(f"--ner needs the extra `ner`, and {missing[0]} is missing. {_INSTALL}")


def load(settings: NerSettings) -> Ner:
    require_extra()
    failed = f"the model {settings.model or DEFAULT_MODEL} cannot be loaded"
    try:
        with warnings.catch_warnings(action="ignore"):
            _silence_hub()
            name, folder = locate(settings)
            return Ner(name, _backend(folder), settings.threshold)
    except InputError as error:
        raise InputError(f"{failed}: {error}.") from None
    except ImportError as error:
        raise InputError(f"{failed}, for want of the extra `ner`: {_cause(error)}. {_INSTALL}") from None
    except Exception as error:  # the libraries raise every kind, for files that can hold anything
        raise InputError(f"{failed}: {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:_LONGEST_CAUSE]}".rstrip(".: ")


def _silence_hub() -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read on import, and by the native downloader
    from huggingface_hub import constants
    from huggingface_hub.utils import disable_progress_bars

    constants.HF_HUB_DISABLE_TELEMETRY = True
    disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)


def _backend(folder: Path) -> Backend:
    is_gliner = (folder / GLINER_CONFIG).is_file()
    if not is_gliner and not (folder / "config.json").is_file():
        raise InputError(f"it has neither config.json nor {GLINER_CONFIG}")
    from transformers.utils.logging import disable_progress_bar, set_verbosity_error

    disable_progress_bar()
    set_verbosity_error()
    if is_gliner:
        from leakward.detection.ner.open_labels import OpenLabels

        return OpenLabels(folder)
    from leakward.detection.ner.classifier import Classifier

    return Classifier(folder)
