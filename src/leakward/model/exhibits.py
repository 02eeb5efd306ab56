"""What a report can show of a dataset to back a finding."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    shown: str
    """The value in words."""


@dataclass(frozen=True, slots=True)
class Plot:
    """It holds counts, shares and scores, and no cell of the data but a class's name."""

    title: str
    bars: tuple[Bar, ...]
    top: float
    """The value of a bar that fills its row."""


@dataclass(frozen=True, slots=True)
class Picture:
    file: str
    thumbnail: bytes = field(default=b"", metadata={"json": "never"})
    """A JPEG, for the HTML report alone."""


@dataclass(frozen=True, slots=True)
class Pair:
    train: Picture
    test: Picture
    note: str
