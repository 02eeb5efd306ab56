"""A folder in memory that both Python and DuckDB can read. For a worker, which does one job at a time."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from fsspec import register_implementation
from fsspec.implementations.memory import MemoryFileSystem
from upath import UPath


class _Memory(MemoryFileSystem):  # type: ignore[misc]
    def _open(self, path: str, mode: str = "rb", *others: Any, **options: Any) -> Any:
        """Left to itself, it gives all readers of a file one object, and so one position."""
        file = super()._open(path, mode, *others, **options)
        return io.BytesIO(file.getvalue()) if mode == "rb" else file


@contextmanager
def memory_folder() -> Iterator[Path]:
    register_implementation("memory", _Memory, clobber=True)
    folder = UPath("memory://work")
    folder.mkdir(exist_ok=True)
    try:
        yield cast("Path", folder)
    finally:
        folder.fs.rm(folder.path, recursive=True)
