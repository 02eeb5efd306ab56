"""The checkpoint's file, whose lock orders every process that uses a log."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 5.0  # seconds; a stopped process that holds the lock must not hang the others for good
_PAUSE = 0.0005

if sys.platform == "win32":
    import msvcrt

    _BINARY = os.O_BINARY
    _LOCKED_BYTE = 1 << 20  # past the content, since Windows keeps readers out of what is locked

    def _lock(file: int, shared: bool) -> None:
        os.lseek(file, _LOCKED_BYTE, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

    def _unlock(file: int) -> None:
        os.lseek(file, _LOCKED_BYTE, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_UNLCK, 1)

    def read_at(file: int, size: int, offset: int) -> bytes:
        os.lseek(file, offset, os.SEEK_SET)
        return os.read(file, size)

    def _write_some(file: int, data: bytes, offset: int) -> int:
        os.lseek(file, offset, os.SEEK_SET)
        return os.write(file, data)

else:
    import fcntl

    _BINARY = 0
    read_at, _write_some = os.pread, os.pwrite

    def _lock(file: int, shared: bool) -> None:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)

    def _unlock(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_UN)  # closing is not enough if a child was forked meanwhile


def checkpoint_path(log: Path) -> Path:
    return Path(f"{log}.head")


def open_file(path: Path | str, flags: int) -> int:
    return os.open(path, flags | _BINARY, 0o640)


def write_at(file: int, data: bytes, offset: int) -> None:
    while data:  # a disk that fills takes a part, and says why only when it is given the rest
        written = _write_some(file, data, offset)
        data, offset = data[written:], offset + written


@contextmanager
def locked(path: Path | str, flags: int) -> Iterator[int]:
    """Opens the file anew each time, so that the lock holds between threads and forked workers too."""
    file = open_file(path, flags)
    try:
        _wait_for(file, shared=flags == os.O_RDONLY)
        try:
            yield file
        finally:
            _unlock(file)
    finally:
        os.close(file)


def _wait_for(file: int, shared: bool) -> None:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return _lock(file, shared)
        except (BlockingIOError, PermissionError):
            if time.monotonic() > deadline:
                raise OSError(errno.ETIMEDOUT, f"another process has held its lock for {PATIENCE:g} s") from None
            time.sleep(_PAUSE)
