"""Spark, for tables that one machine should not hold."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from leakward.datasets.tables.duck import Duck
from leakward.datasets.tables.engine import EngineError, Raw
from leakward.datasets.tables.files import Part
from leakward.model.errors import InputError, missing_extra

_SETTINGS = {
    "spark.sql.ansi.enabled": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.legacy.timeParserPolicy": "CORRECTED",
    "spark.sql.csv.parser.columnPruning.enabled": "false",  # with it, a row of the wrong length goes unseen
}
_TYPES = {
    "text": "string|void",
    "single": "float",
    "number": r"(tiny|small|big)?int|double|decimal.*",
    "flag": "boolean",
    "time": "date|timestamp.*",
}
_FIELDS = {
    "Y": "yyyy",
    "y": "yy",
    "m": "M",
    "d": "d",
    "b": "MMM",
    "B": "MMMM",
    "H": "H",
    "I": "h",
    "M": "mm",
    "S": "ss",
    "p": "a",
}


class Spark:
    def __init__(self, scratch: Path, master: str | None) -> None:
        try:
            from pyspark.sql import SparkSession
        except ImportError:
            raise missing_extra("--engine spark", "spark") from None
        self._scratch = scratch
        self._kept: list[Any] = []
        self._is_ours = SparkSession.getActiveSession() is None
        builder = SparkSession.Builder().appName("leakward")
        if self._is_ours:
            builder = builder.config("spark.ui.showConsoleProgress", "false").config("spark.log.level", "OFF")
            builder = builder.config("spark.ui.enabled", "false").config("spark.sql.warehouse.dir", str(scratch))
        try:
            self._shared = (builder.master(master) if master else builder).getOrCreate()
        except Exception as error:  # from Java, or from the lack of it
            cause = "Check the master's URL" if master else "It needs Java 17 or newer"
            raise InputError(f"Spark did not start ({type(error).__name__}). {cause}.") from None
        self._spark = self._shared.newSession()
        partitions = str(max(2 * self._shared.sparkContext.defaultParallelism, 4))
        tuned = {"spark.sql.shuffle.partitions": partitions} if (master or "local").startswith("local") else {}
        for key, value in {**_SETTINGS, **tuned}.items():
            self._spark.conf.set(key, value)

    def open(self, part: Part, view: str) -> Raw:
        names: Sequence[str] = part.header
        if part.format in ("frame", "json"):
            with closing(Duck(self._scratch)) as duck:
                duck.to_parquet(raw := duck.open(part, view), path := self._scratch / f"{view}.parquet")
            part, names = replace(part, format="parquet", path=path), raw.names
        with _reading():
            reader = self._spark.read.option("mode", "FAILFAST")
            place = re.sub(r"([*?\[\]{}\\])", r"\\\1", f"file:///{part.path.as_posix().lstrip('/')}")
            if part.format == "csv":
                schema = ", ".join(f"r{index} STRING" for index in range(len(names)))
                frame = reader.csv(place, schema, sep=part.delimiter, escape='"', header=True, multiLine=part.multiline)
            else:
                frame = reader.parquet(place) if part.format == "parquet" else reader.json(place)
            frame.toDF(*(f"r{index}" for index in range(len(frame.columns)))).createOrReplaceTempView(view)
        types = [
            next((k for k, pattern in _TYPES.items() if re.fullmatch(pattern, t)), "other") for _, t in frame.dtypes
        ]
        return Raw(part, view, list(names or frame.columns), types)

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        with _reading():
            return [tuple(row) for row in self._spark.sql(sql).collect()]

    def store(self, name: str, sql: str) -> None:
        with _reading():
            self._kept.append(frame := self._spark.sql(sql).persist())
            frame.createOrReplaceTempView(name)
            frame.count()

    def close(self) -> None:
        for frame in self._kept:
            frame.unpersist()
        if self._is_ours:
            self._shared.stop()

    def hash(self, values: Sequence[str]) -> str:
        return f"xxhash64({', '.join(f'isnull({value}), {value}' for value in values)})"

    def replace(self, text: str, pattern: str, by: str) -> str:
        return f"regexp_replace({text}, r'{pattern}', '{by}')"

    def seconds(self, time: str) -> str:
        return f"CAST(CAST({time} AS TIMESTAMP) AS DOUBLE)"

    def time(self, text: str, formats: Sequence[str]) -> str:
        patterns = [re.sub("%(.)", lambda field: _FIELDS[field[1]], each) for each in formats]
        tried = [f"try_to_timestamp({text}, '{pattern}')" for pattern in patterns]
        return f"coalesce({', '.join(tried)})" if tried else f"TRY_CAST({text} AS TIMESTAMP)"

    def word_pairs(self, text: str) -> str:
        words = f"split({text}, ' ')"
        pairs = (
            f"zip_with(slice({words}, 1, size({words}) - 1), slice({words}, 2, size({words})), (a, b) -> xxhash64(a, "
            "b))"
        )
        return f"array_distinct({pairs})"

    def least_hash(self, items: str, seed: int) -> str:
        return f"array_min(transform({items}, item -> xxhash64({seed}, item)))"

    def shared(self, first: str, second: str) -> str:
        return f"size(array_intersect({first}, {second}))"

    def size(self, items: str) -> str:
        return f"size({items})"


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # its text quotes the data
        if re.search(r"MALFORMED|FAILED_READ_FILE|CANNOT_READ_FILE|UNABLE_TO_INFER|INVALID_JSON", str(error)):
            raise EngineError from None
        raise
