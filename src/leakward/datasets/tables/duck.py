"""DuckDB, the default engine. What does not fit in its share of memory goes to a temporary folder."""

import glob
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from leakward.datasets.tables.delimited import LONGEST_ROW
from leakward.datasets.tables.engine import EngineError, Raw
from leakward.datasets.tables.files import Part
from leakward.model.errors import InputError, TooLargeError

_MEMORY = 900 << 20
_MOST_THREADS = 4
"""Each needs memory that cannot be spilled."""
_KEYS_OF_A_MAP, _SHARE_OF_A_RARE_KEY = 200, 0.1
"""DuckDB's defaults."""
_TYPES = {
    "text": r"VARCHAR|ENUM.*|UUID|JSON|TIME|\"?NULL\"?",
    "single": "FLOAT",
    "number": r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DOUBLE|DECIMAL\([\d, ]+\)",
    "flag": "BOOLEAN",
    "time": r"DATE|TIMESTAMP[\w ]*",
}


class Duck:
    def __init__(self, scratch: Path) -> None:
        """Given a folder in memory, it touches no disk."""
        memory = getattr(scratch, "fs", None)
        self._is_in_memory = bool(memory)
        settings: dict[str, Any] = {
            "memory_limit": f"{_memory() >> 20}MiB",
            "temp_directory": "" if memory else str(scratch / "spill"),
            "threads": min(os.cpu_count() or 1, _MOST_THREADS),
            "autoinstall_known_extensions": False,
        }
        self._db = duckdb.connect(config=settings)
        self._db.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
        if memory:
            self._db.register_filesystem(memory)
            self._db.execute("SET disabled_filesystems = 'LocalFileSystem'")

    def open(self, part: Part, view: str) -> Raw:
        try:
            relation = self._relation(part, f"{view}_frame")
            names = list(part.header or _names(part.frame) or relation.columns)
            relation.create_view(f"{view}_named")
            columns = ", ".join(f"r{index}" for index in range(len(names)))
            self._db.execute(f"CREATE OR REPLACE VIEW {view} AS SELECT * FROM {view}_named AS t({columns})")
        except duckdb.Error as error:
            raise _failure(error, self._is_in_memory) from None
        return Raw(part, view, names, [_type(str(each)) for each in relation.types])

    def _relation(self, part: Part, name: str) -> duckdb.DuckDBPyRelation:
        path = glob.escape(str(part.path))
        if part.format == "frame":
            self._db.register(name, part.frame)
            return self._db.table(name)
        if part.format == "parquet":
            return self._db.read_parquet(path, hive_partitioning=False)
        if part.format != "csv":
            return self._json(part, path)
        return self._db.read_csv(
            path,
            header=True,
            delimiter=part.delimiter,
            quotechar='"',
            escapechar='"',
            auto_detect=False,
            hive_partitioning=False,
            max_line_size=LONGEST_ROW,
            buffer_size=2 * LONGEST_ROW,
            columns={f"r{index}": "VARCHAR" for index in range(len(part.header))},
        )

    def _json(self, part: Part, path: str) -> duckdb.DuckDBPyRelation:
        """DuckDB takes an object with many or rare keys for a map. That suits a cell, and must spare the records."""
        ((rows, columns, cells),) = self._db.execute(
            "SELECT count(*) - count(key), count(DISTINCT key), count(key) FROM ("
            "SELECT unnest(list_append(json_keys(json), NULL)) AS key FROM ("
            "SELECT json FROM read_json_objects(?, format = 'auto', hive_partitioning = false) LIMIT ?))",
            [path, part.bounds.rows and part.bounds.rows + 1],
        ).fetchall()
        part.bounds.check(part.name, rows=rows, columns=columns)  # before the types, which take far longer to find
        return self._db.read_json(
            path,
            records="true",
            sample_size=-1,
            hive_partitioning=False,
            map_inference_threshold=max(_KEYS_OF_A_MAP, columns + 1),
            field_appearance_threshold=min(_SHARE_OF_A_RARE_KEY, cells / max(rows * columns, 1) / 2),
        )

    def to_parquet(self, raw: Raw, path: Path) -> None:
        self._db.table(raw.view).write_parquet(str(path))

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        try:
            return self._db.execute(sql).fetchall()
        except duckdb.Error as error:
            raise _failure(error, self._is_in_memory) from None

    def store(self, name: str, sql: str) -> None:
        self.rows("SET preserve_insertion_order = false")
        self.rows(f"CREATE OR REPLACE TABLE {name} AS {sql}")

    def close(self) -> None:
        self._db.close()

    def hash(self, values: Sequence[str]) -> str:
        return f"hash({', '.join(values)})"

    def replace(self, text: str, pattern: str, by: str) -> str:
        return f"regexp_replace({text}, '{pattern}', '{by}', 'g')"

    def seconds(self, time: str) -> str:
        return f"epoch({time})"

    def time(self, text: str, formats: Sequence[str]) -> str:
        return f"try_strptime({text}, {list(formats)})" if formats else f"TRY_CAST({text} AS TIMESTAMPTZ)"

    def word_pairs(self, text: str) -> str:
        words = f"string_split({text}, ' ')"
        return (
            f"list_distinct(list_transform(list_zip({words}[:-2], {words}[2:]), lambda p: hash(p[1] || ' ' || p[2])))"
        )

    def least_hash(self, items: str, seed: int) -> str:
        return f"list_min(list_transform({items}, lambda item: hash(xor(item, hash({seed})))))"

    def shared(self, first: str, second: str) -> str:
        return f"len(list_intersect({first}, {second}))"

    def size(self, items: str) -> str:
        return f"len({items})"


def _memory() -> int:
    """Under a limit on address space it takes less, since libraries and threads reserve much that they never use."""
    if sys.platform == "win32":
        return _MEMORY
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return _MEMORY if limit == resource.RLIM_INFINITY else min(_MEMORY, limit // 6)


def _names(frame: Any) -> list[str]:
    """DuckDB renames those that differ only in case."""
    return [str(name) for name in frame.columns] if hasattr(frame, "dtypes") else []


def _type(name: str) -> str:
    return next((kind for kind, pattern in _TYPES.items() if re.fullmatch(pattern, name)), "other")


def _failure(error: duckdb.Error, is_in_memory: bool) -> Exception:
    """Without its text, which quotes the data."""
    if isinstance(error, duckdb.OutOfMemoryException):
        if is_in_memory:
            return TooLargeError("The table needs more memory than this server gives to one request. Send less of it.")
        return InputError("the table needs more memory or temporary space than there is. Set TMPDIR to a larger disk.")
    if isinstance(error, duckdb.ParserException | duckdb.CatalogException):
        return error
    line = re.search(r"(?i)\bline:? (\d+)", str(error).partition("\n")[0])
    return EngineError(f"line {line[1]}" if line else "")
