"""Uploaded tables become files in memory, unless they would expand too far or name a place outside."""

import gzip
import io
import re
import zipfile
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from leakward.datasets.tables.bounds import Bounds
from leakward.datasets.tables.engine import EngineError
from leakward.datasets.tables.files import Part, format_of
from leakward.model.errors import InputError, TooLargeError
from leakward.server.settings import Limits

_LONGEST_NAME = 255
_MOST_ENTRIES = 1000
_GZIP = b"\x1f\x8b"


class Upload(NamedTuple):
    name: str
    content: bytes


def check_name(name: str, what: str) -> None:
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise InputError(f"{what} must have from 1 to {_LONGEST_NAME} printable characters.")
    if re.match(r"[/\\]|[A-Za-z]:", name) or ".." in re.split(r"[/\\]", name):
        raise InputError(f"{what} must not lead out of its folder.")


def as_part(upload: Upload, path: Path, limits: Limits) -> Part:
    """``path`` gains the upload's suffix, and nothing else of its name."""
    name, content = upload
    if content.startswith(_GZIP):
        content = _gunzipped(upload, limits)
    if content.startswith(b"PK\x03\x04"):
        _check_archive(Upload(name, content), limits)
    suffix = PurePosixPath(name.lower().removesuffix(".gz")).suffix
    path = path.with_suffix(suffix if re.fullmatch(r"\.(?!gz|zst)[a-z]{1,8}", suffix) else "")
    path.write_bytes(content)
    part = Part(name, format_of(path, name), path, bounds=Bounds(size=limits.expanded_bytes))
    if part.format == "parquet":
        _check_parquet(part)
    return part


def _check_size(name: str, size: int, limits: Limits) -> None:
    Bounds(size=limits.expanded_bytes).check(name, size=size)


def _gunzipped(upload: Upload, limits: Limits) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(upload.content)).read(limits.expanded_bytes + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{upload.name}: it is damaged, and cannot be read as gzip.") from None
    _check_size(upload.name, len(content), limits)
    if content.startswith(_GZIP):
        raise InputError(f"{upload.name}: it is compressed twice. Take one layer off.")
    return content


def _check_archive(upload: Upload, limits: Limits) -> None:
    """A workbook is a ZIP archive. An entry that is larger than it says fails its checksum here."""
    try:
        with zipfile.ZipFile(io.BytesIO(upload.content)) as archive:
            entries = archive.infolist()
            if len(entries) > _MOST_ENTRIES:
                raise TooLargeError(f"{upload.name}: it has over {_MOST_ENTRIES:,} entries, which is the limit.")
            for entry in entries:
                check_name(entry.filename, f"{upload.name}: the name of each entry")
            _check_size(upload.name, sum(entry.file_size for entry in entries), limits)
            is_whole = all(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries)
            is_whole = is_whole and archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        is_whole = False
    if not is_whole:
        raise InputError(f"{upload.name}: it is not an Excel file, or is damaged.")


def _check_parquet(part: Part) -> None:
    from leakward.datasets.tables.duck import Duck

    try:
        with closing(Duck(part.path.parent)) as engine:
            ((size,),) = engine.rows(f"SELECT sum(total_uncompressed_size) FROM parquet_metadata('{part.path}')")
    except EngineError:
        return  # loading it says what is wrong
    part.bounds.check(part.name, size=size or 0)
