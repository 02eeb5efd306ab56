"""What the checks ask of an engine: to run their SQL, and the few things that its dialect spells differently.

No name or value of the user's is ever in that SQL. Columns are renamed by position as they are opened.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from leakward.datasets.tables.files import Part


class EngineError(Exception):
    """It could not read or convert its input."""


class Raw(NamedTuple):
    """A part as it was opened. Its columns are ``r0``, ``r1`` and so on."""

    part: Part
    view: str
    names: list[str]
    types: list[str]
    """``text``, ``number``, ``single`` (a float of 32 bits), ``flag``, ``time`` or ``other``."""


class Engine(Protocol):
    def open(self, part: Part, view: str) -> Raw: ...

    def rows(self, sql: str) -> list[tuple[Any, ...]]: ...

    def store(self, name: str, sql: str) -> None:
        """Work a query out once, and keep it where memory does not limit it."""

    def close(self) -> None: ...

    def hash(self, values: Sequence[str]) -> str:
        """Of 64 bits. It tells a missing value in one place from one in another."""

    def replace(self, text: str, pattern: str, by: str) -> str:
        """Every match of a regular expression."""

    def seconds(self, time: str) -> str: ...

    def time(self, text: str, formats: Sequence[str]) -> str:
        """By the first ``strptime`` format that fits. With none, as ISO 8601."""

    def word_pairs(self, text: str) -> str:
        """The distinct pairs of neighbouring words in text whose words are parted by one space."""

    def least_hash(self, items: str, seed: int) -> str: ...

    def shared(self, first: str, second: str) -> str:
        """How many items two lists have in common."""

    def size(self, items: str) -> str: ...


def number(value: float) -> str:
    return f"CAST('{float(value)!r}' AS DOUBLE)"


def finite(value: str) -> str:
    return f"CASE WHEN abs({value}) < {number(1e150)} THEN {value} END"
