"""Where an error goes, since it may not go to the application."""

import logging
from contextlib import suppress
from pathlib import Path
from traceback import extract_tb

from leakward.model.errors import InputError

log = logging.getLogger("leakward")
_MOST_TOLD = 100
_told: set[str] = set()


def cause(error: BaseException) -> str:
    """Only Leakward's own messages are safe to show. Any other may quote a request."""
    if isinstance(error, InputError):
        return str(error)
    frames = extract_tb(error.__traceback__)
    return type(error).__name__ + (f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "")


def tell(what: str, error: BaseException) -> None:
    """Logs each fault once, since it may come with every request."""
    with suppress(Exception):  # a log handler can fail too
        message = f"{what}: {cause(error)}"
        if message not in _told and len(_told) < _MOST_TOLD:
            _told.add(message)
            log.warning("%s", message)
