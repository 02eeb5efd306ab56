"""A process that does one job at a time. A job comes in pickled; its status and text go back as a line and bytes."""

import os
import pickle
import re
import sys
from contextlib import suppress
from pathlib import Path
from traceback import extract_tb
from typing import BinaryIO

from leakward.model.errors import InputError, TooLargeError
from leakward.server.settings import Settings

_FLAG = re.compile(r"(?<![\w'-])--(target|test|group|time|date-order|decimal)\b")


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get into a reply
    settings: Settings = pickle.load(sys.stdin.buffer)
    _confine(settings)
    with suppress(EOFError, BrokenPipeError):  # the server has gone
        while True:
            _serve_one(settings, replies)


def _serve_one(settings: Settings, replies: BinaryIO) -> None:
    job, arguments = pickle.load(sys.stdin.buffer)
    try:
        status, text = 200, job(settings, *arguments)
    except InputError as error:
        status = 413 if isinstance(error, TooLargeError) else 400
        text = _FLAG.sub(lambda flag: f"`{flag[1].replace('-', '_')}`", str(error))
    except MemoryError:
        status, text = 413, "It needs more memory than this server gives to one request."
    except Exception as error:  # its message may quote the upload
        frame = extract_tb(error.__traceback__)[-1]
        status, text = (
            500,
            f"Leakward failed with {type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}.",
        )
    body = text.encode(errors="backslashreplace")
    replies.write(b"%d %d\n" % (status, len(body)) + body)
    replies.flush()


def _confine(settings: Settings) -> None:
    if sys.platform == "win32":
        return
    import resource

    wanted = {resource.RLIMIT_CORE: 0, resource.RLIMIT_AS: settings.limits.memory_bytes}
    if settings.public:
        wanted[resource.RLIMIT_FSIZE] = 0  # so that not even a fault can put an upload on a disk
    for kind, most in wanted.items():
        with suppress(ValueError, OSError):  # it is lower already, or the system has no such limit
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main()
