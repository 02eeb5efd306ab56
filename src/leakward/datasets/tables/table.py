"""What an audit was asked, and the columns that it has loaded."""

from dataclasses import dataclass, field

from leakward.model.finding import BlindSpot


@dataclass(frozen=True, slots=True)
class Options:
    target: str
    group: str | None = None
    time: str | None = None
    date_order: str | None = None
    decimal: str | None = None
    most_rows: int | None = None
    """Of each file."""
    most_columns: int = 2000


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    sql: str
    type: str
    """``number``, ``text`` or ``time``, which is a number of seconds."""
    in_test: bool


@dataclass(slots=True)
class Loaded:
    """The engine now has the tables ``train`` and, if one was given, ``test``."""

    columns: list[Column] = field(default_factory=list)
    blind_spots: list[BlindSpot] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def named(self, name: str) -> Column:
        found = [column for column in self.columns if column.name == name]
        return (found or [column for column in self.columns if key(column.name) == key(name)])[0]


def key(name: str) -> str:
    return " ".join(name.split()).casefold()
