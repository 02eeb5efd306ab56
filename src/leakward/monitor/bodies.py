"""Reads the body of a call that is about to be made, and leaves it as it was."""

import io
import tempfile
from typing import Any

from leakward.monitor.capture import LARGEST_BODY
from leakward.record.shims.python.leakward_shim.bodies import as_bytes


def peek(body: object, start: int | None = None) -> bytes | None:
    """``None`` for a stream or a large file. A file is read from ``start``, or from where it stands."""
    if not hasattr(body, "read"):
        return as_bytes(body)
    file = _plain_file(body)
    if file is None:
        return None
    position = file.tell()
    try:
        first = position if start is None else start
        if file.seek(0, io.SEEK_END) - first > LARGEST_BODY:
            return None
        file.seek(first)
        return as_bytes(file.read(LARGEST_BODY + 1))
    finally:
        file.seek(position)


def _plain_file(body: object) -> Any:
    """Any other may fail to rewind though it has ``seek``, or may count, hash or report what is read."""
    if isinstance(body, tempfile.SpooledTemporaryFile):
        body = body._file
    if isinstance(body, tempfile._TemporaryFileWrapper):
        body = body.file
    beneath = body.buffer if type(body) is io.TextIOWrapper else body
    if type(beneath) is io.BufferedReader or type(beneath) is io.BufferedRandom:
        beneath = beneath.raw
    if type(beneath) not in (io.BytesIO, io.StringIO, io.FileIO) or not isinstance(body, io.IOBase):
        return None
    try:
        body.tell()
    except (OSError, ValueError):  # a pipe, a closed file, or text that is being iterated
        return None
    return body
