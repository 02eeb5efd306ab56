"""Reads a Feather or Excel file in a process of its own first, since their readers abort on some damaged files.

They also expand all that they are given. That process runs this file as a script, with the table as its input.
"""

import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal

Outcome = Literal["read", "damaged", "too large"]

_TOO_LARGE = 3
_OF_SIZE = (b"memory allocation of", b"Cell limit exceeded")
_OF_PYTHON = 128 << 20
_FOR_EACH_BYTE = 8
"""A cell of a sheet takes more room in memory than in its XML."""


def tried(path: Path, form: str, most_bytes: int | None) -> Outcome:
    with path.open("rb") as file:
        in_memory = isinstance(file, io.BytesIO)
        done = subprocess.run(
            [sys.executable, "-P", "-B", __file__, form, str(most_bytes or 0)],
            stdin=None if in_memory else file,
            input=file.read() if in_memory else None,
            capture_output=True,  # a panic may quote the data
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path))), "RUST_BACKTRACE": "0"},
            check=False,
        )
    if done.returncode == _TOO_LARGE or (done.returncode and any(words in done.stderr for words in _OF_SIZE)):
        return "too large"
    return "damaged" if done.returncode else "read"


def _confine(most_bytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if most_bytes:  # one batch or one sheet is expanded whole before it can be measured
        with suppress(ValueError, OSError):  # it is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_OF_PYTHON + _FOR_EACH_BYTE * most_bytes,) * 2)


def _feather(file: BinaryIO, most_bytes: int) -> None:
    from arro3.core import DataType
    from arro3.io import read_ipc

    size = 0
    for number, batch in enumerate(read_ipc(file)):
        if most_bytes:
            # Batches share a dictionary, so it counts once.
            size += sum(each.nbytes for each in batch.columns if not (number and DataType.is_dictionary(each.type)))
            if size > most_bytes:
                raise MemoryError


def _excel(file: BinaryIO) -> None:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(file)
    for name in book.sheet_names:
        book.get_sheet_by_name(name)


def _main(form: str, most_bytes: int) -> None:
    _confine(most_bytes)
    file = sys.stdin.buffer if sys.stdin.buffer.seekable() else io.BytesIO(sys.stdin.buffer.read())
    try:
        if form == "feather":
            _feather(file, most_bytes)
        else:
            _excel(file)
    except MemoryError:
        sys.exit(_TOO_LARGE)


if __name__ == "__main__":
    _main(sys.argv[1], int(sys.argv[2]))
