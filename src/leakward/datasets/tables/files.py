"""From what the user named to files of known formats."""

import glob
import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, cast

from leakward.datasets.tables.bounds import Bounds
from leakward.model.errors import InputError

_MAGIC = {b"PAR1": "parquet", b"ARROW1": "feather", b"PK\x03\x04": "excel", b"\xd0\xcf\x11\xe0": "excel"}
_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".pq", ".feather", ".arrow", ".xlsx", ".xls")
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True, slots=True)
class Part:
    """One file, or a frame in memory."""

    name: str
    format: str
    """``csv``, ``json``, ``jsonl``, ``parquet``, ``feather``, ``excel`` or ``frame``."""
    path: Path = Path()
    frame: Any = None
    header: tuple[str, ...] = ()
    delimiter: str = ","
    multiline: bool = False
    bounds: Bounds = field(default_factory=Bounds)


def parts(given: object, role: str) -> list[Part]:
    if isinstance(given, Part):
        return [given]
    if not isinstance(given, str | os.PathLike):
        given = given.collect() if hasattr(given, "sink_parquet") and hasattr(given, "collect") else given  # a lazy one
        if not (hasattr(given, "columns") or hasattr(given, "__arrow_c_stream__")):
            raise TypeError(f"{role} must be a path, or a pandas, polars or Arrow frame, not {type(given).__name__}.")
        return [Part(role, "frame", frame=given)]
    path = Path(given)
    if path.is_dir():
        found = [each for each in path.rglob("*") if _is_a_part(each, path)]
        if not found:
            raise InputError(f"{path}: the folder has no file that ends with {', '.join(_SUFFIXES)}.")
    elif path.exists():
        found = [path]
    elif not (found := [Path(name) for name in glob.glob(str(path), recursive=True) if Path(name).is_file()]):  # noqa: PTH207
        raise InputError(f"{path}: there is no such file or folder.")
    return [Part(str(each), format_of(each, str(each)), each.absolute()) for each in sorted(found)]


def _is_a_part(path: Path, folder: Path) -> bool:
    hidden = any(name.startswith((".", "_", "~$")) for name in path.relative_to(folder).parts)
    return not hidden and path.name.lower().removesuffix(".gz").endswith(_SUFFIXES) and path.is_file()


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Its content, out of gzip if it is in that."""
    try:
        with path.open("rb") as file:
            yield cast("IO[bytes]", gzip.GzipFile(fileobj=file) if is_compressed(path) else file)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path.name}: cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def is_compressed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == _GZIP


def is_named_truly(path: Path) -> bool:
    """An engine goes by the name to tell whether text is in gzip."""
    return is_compressed(path) == path.name.endswith(".gz")


def format_of(path: Path, shown: str) -> str:
    if not path.is_file():
        raise InputError(f"{shown}: it is not a regular file. Save it as one first.")
    with opened(path) as file:
        start = file.read(4096)
    if not start.strip(b"\xef\xbb\xbf\xff\xfe \t\r\n\0"):
        raise InputError(f"{shown}: the file is empty.")
    by_content = next((name for magic, name in _MAGIC.items() if start.startswith(magic)), None)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if by_content is None and suffix in _SUFFIXES[5:]:
        raise InputError(f"{shown}: it is not a {suffix} file, or is damaged.")
    return by_content or {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}.get(suffix, "csv")
