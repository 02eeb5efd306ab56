"""Formats that no engine reads become ones that all do."""

import codecs
import json
import shutil
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from leakward.datasets.tables import delimited
from leakward.datasets.tables.files import Part, is_compressed, is_named_truly, opened
from leakward.datasets.tables.trial import tried
from leakward.model.errors import InputError, missing_extra

_LARGEST_DOCUMENT = 256 << 20


def prepared(part: Part, copy: Path, notices: list[str], *, plain: bool = True) -> Part:
    """``copy`` is where it may write, with any suffix."""
    if part.format == "csv":
        return delimited.prepared(part, copy.with_suffix(".csv"), plain=plain)
    if part.format in ("parquet", "feather", "excel") and is_compressed(part.path):
        part = _unpacked(part, copy.with_suffix(f".{part.format}"))
    if part.format == "excel":
        return _excel(part, copy.with_suffix(".csv"), notices)
    if part.format in ("json", "jsonl"):
        return _json(part, copy.with_suffix(".json"))
    if part.format == "frame" and hasattr(part.frame, "iloc"):
        return replace(part, frame=_in_plain_types(part.frame))
    if part.format == "feather":
        return _feather(part)
    return part


def _unpacked(part: Part, copy: Path) -> Part:
    """These formats are read from their end, which gzip does not allow."""
    with opened(part.path) as file, copy.open("wb") as plain:
        shutil.copyfileobj(file, plain)
    return replace(part, path=copy)


def _try(part: Part, called: str) -> None:
    outcome = tried(part.path, part.format, part.bounds.size)
    if outcome == "too large" and part.bounds.size:
        part.bounds.check(part.name, size=part.bounds.size + 1)
    if outcome != "read":
        cause = "It is damaged" + ", or needs more memory than there is" * (outcome == "too large")
        raise InputError(f"{part.name}: it cannot be read as {called}. {cause}. Save it again, or as CSV.")


def _feather(part: Part) -> Part:
    from arro3.io import read_ipc

    _try(part, "Feather")
    with part.path.open("rb") as file:
        return replace(part, format="frame", frame=read_ipc(file).read_all())


def _in_plain_types(frame: Any) -> Any:
    """A pandas frame without the types that only pandas has."""
    frame = frame.copy(deep=False)
    for position, dtype in enumerate(frame.dtypes):
        column = frame.iloc[:, position]
        if str(dtype).startswith("timedelta"):
            frame.isetitem(position, column.dt.total_seconds())
        elif str(dtype).startswith("period"):
            frame.isetitem(position, column.dt.to_timestamp())
        elif str(dtype).startswith("Sparse"):
            frame.isetitem(position, column.sparse.to_dense())
        elif str(dtype).startswith(("category", "interval", "complex", "float16")):
            frame.isetitem(position, column.astype(object).map(str, na_action="ignore"))
    return frame


def _excel(part: Part, copy: Path, notices: list[str]) -> Part:
    try:
        from python_calamine import CalamineWorkbook
    except ImportError:
        raise missing_extra(f"{part.name}: an Excel file", "excel") from None
    _try(part, "an Excel file")
    with part.path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    if not book.sheet_names:
        raise InputError(f"{part.name}: the workbook has no sheets.")
    sheet = max(map(book.get_sheet_by_name, book.sheet_names), key=lambda each: each.height * each.width)
    if len(book.sheet_names) > 1:
        notices.append(f"{part.name}: only its largest sheet, '{sheet.name}', was read.")
    rows = ([_cell(value) for value in row] for row in (sheet.iter_rows() if sheet.height else ()))
    return delimited.written(part, enumerate(rows, 1), copy)


def _cell(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _json(part: Part, copy: Path) -> Part:
    """Records, in an array or one to a line, are left to the engine. Any other layout is rewritten as those."""
    encoding = delimited.encoding_of(part.path)
    with delimited.text_of(part.path, encoding) as file:
        text = file.read(1 << 20).lstrip()
        try:
            is_lines = text.startswith("{") and text[json.JSONDecoder().raw_decode(text)[1] :].strip() != ""
        except (ValueError, RecursionError):
            is_lines = False
        if part.format == "json" and not is_lines and not text.startswith("["):
            return _document(part, text + file.read(_LARGEST_DOCUMENT), copy)
        part = replace(part, format="json" if text.startswith("[") else "jsonl")
        if encoding == "utf-8-sig" and not _has_a_mark(part.path) and is_named_truly(part.path):
            return part
        with copy.open("w", encoding="utf-8") as plain:
            plain.write(text)
            shutil.copyfileobj(file, plain)
    return replace(part, path=copy)


def _has_a_mark(path: Path) -> bool:
    with opened(path) as file:
        return file.read(3) == codecs.BOM_UTF8


def _document(part: Part, text: str, copy: Path) -> Part:
    try:
        records = list(islice(_records(json.loads(text)), part.bounds.rows and part.bounds.rows + 1))
    except json.JSONDecodeError as error:
        cause = (
            "is larger than 256 MiB. Save it as JSON Lines" if len(text) > _LARGEST_DOCUMENT else "is not valid JSON"
        )
        raise InputError(f"{part.name}:{error.lineno}: it {cause}.") from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{part.name}: it holds no table. Give a list of records, or one record to a line.") from None
    part.bounds.check(part.name, rows=len(records))
    copy.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return replace(part, format="jsonl", path=copy)


def _records(document: Any) -> Iterable[Any]:
    """Of pandas' layouts, or of records under one key."""
    if "columns" in document and "data" in document:
        return (dict(zip(document["columns"], row, strict=True)) for row in document["data"])
    listed = [value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(listed) == 1:
        return listed[0]
    if all(key.isdecimal() for key in document):
        return list(document.values())
    columns = [value.values() if isinstance(value, dict) else [*value] for value in document.values()]
    return (dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True))
