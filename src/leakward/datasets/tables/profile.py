"""What every check needs to know of the training rows: counts for each column, a sample, and the kind of target."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leakward.datasets.tables.engine import Engine, finite
from leakward.datasets.tables.table import Column, Loaded, Options
from leakward.model.errors import InputError

Floats = NDArray[np.float64]
SAMPLE = 10_000
"""The most rows that leave the engine."""
_SAMPLED_CELLS = 2_000_000
_COUNTED_EXACTLY = 200_000
_MOST_NUMERIC_CLASSES = 20
MOST_CLASSES = 1000


@dataclass(slots=True)
class Facts:
    present: int
    distinct: int
    is_estimate: bool
    low: float | None
    high: float | None
    is_whole: bool
    """All of its values are integers."""


class Profile:
    def __init__(
        self, engine: Engine, loaded: Loaded, options: Options, *, has_test: bool, table: str = "train"
    ) -> None:
        self.engine, self.table = engine, table
        self._loaded, self._options = loaded, options
        self.columns = loaded.columns
        self.target = loaded.named(options.target)
        self.group = loaded.named(options.group) if options.group else None
        self.time = loaded.named(options.time) if options.time else None
        if self.time and self.time.type == "text":
            raise InputError(
                f"the column '{self.time.name}' of --time holds neither times nor numbers. Write its dates like "
                "2024-01-31."
            )
        self.features = [column for column in self.columns if column is not self.target]
        self.row_hash = engine.hash([column.sql for column in self.columns])
        ((self.rows, distinct),) = engine.rows(f"SELECT count(*), count(DISTINCT {self.row_hash}) FROM {self.table}")
        self.duplicates: int = self.rows - distinct
        self.test_rows: int = engine.rows("SELECT count(*) FROM test")[0][0] if has_test else 0
        self.facts: dict[Column, Facts] = {}
        for start in range(0, len(self.columns), 50):
            self._count(self.columns[start : start + 50])
        self.count_exactly(self.target)
        self._sample = self._drawn()
        target = self.facts[self.target]
        is_coded = target.distinct <= 2 or (target.is_whole and target.distinct <= _MOST_NUMERIC_CLASSES)
        self.has_classes = self.target.type == "text" or is_coded

    def of(self, table: str) -> "Profile":
        """Of some of the training rows, which the engine has under this name."""
        return Profile(self.engine, self._loaded, self._options, has_test=False, table=table)

    def _count(self, columns: list[Column]) -> None:
        is_estimate = self.rows > _COUNTED_EXACTLY
        measures = []
        for column in columns:
            x, value = column.sql, finite(column.sql)
            measures += [f"count({x})", f"approx_count_distinct({x})" if is_estimate else f"count(DISTINCT {x})"]
            fraction = f"count(CASE WHEN {value} <> round({value}) THEN 1 END)"
            measures += ["NULL", "NULL", "1"] if column.type == "text" else [f"min({value})", f"max({value})", fraction]
        (row,) = self.engine.rows(f"SELECT {', '.join(measures)} FROM {self.table}")
        for index, column in enumerate(columns):
            present, distinct, low, high, fractions = row[5 * index : 5 * index + 5]
            self.facts[column] = Facts(present, min(distinct, present), is_estimate, low, high, not fractions)

    def count_exactly(self, column: Column) -> int:
        facts = self.facts[column]
        if facts.is_estimate:
            facts.distinct = self.engine.rows(f"SELECT count(DISTINCT {column.sql}) FROM {self.table}")[0][0]
            facts.is_estimate = False
        return facts.distinct

    def _drawn(self) -> dict[Column, list[Any]]:
        """By a hash of each row and sorted, so that the order of the rows changes nothing."""
        most = min(SAMPLE, _SAMPLED_CELLS // len(self.columns))
        names = ", ".join(column.sql for column in self.columns)
        every = (self.rows - self.duplicates) // (2 * most) + 1
        chosen = (
            "" if self.rows <= most else f" WHERE {self.row_hash} % {every} = 0 ORDER BY {self.row_hash} LIMIT {most}"
        )
        source = self.table
        if self.duplicates > self.rows // 2 and chosen:
            source = f"(SELECT DISTINCT {names} FROM {self.table}) t"
        rows = self.engine.rows(f"SELECT {names} FROM {source}{chosen}")
        if not chosen:
            rows.sort(key=repr)
        return dict(zip(self.columns, map(list, zip(*rows, strict=True)), strict=True))

    def values(self, column: Column) -> list[Any]:
        return self._sample[column]

    @cached_property
    def _numbers(self) -> dict[Column, Floats]:
        return {c: np.array(self._sample[c], dtype=np.float64) for c in self.columns if c.type != "text"}

    def numbers(self, column: Column) -> Floats:
        """Of the sample, with NaN for what is missing or infinite."""
        values = self._numbers[column]
        return np.where(np.abs(values) < 1e150, values, np.nan)
