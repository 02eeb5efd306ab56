"""What a server keeps of the uploaded runs, and what a trust page shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from leakward.model.summary import Summary
from leakward.model.terms import Stage

FRESH_DAYS = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A summary, and what the server knew when it came. It never changes."""

    summary: Summary
    received: str
    dated: str
    """What its age is counted from."""
    followed: bool
    """The page turned to it. If not, it came after a newer run and was no worse."""
    left_out: Stage | None
    """A stage that it lacks, and that a recent run had."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Past:
    """What the next upload of a project is held against."""

    current: Entry | None
    measured: Mapping[Stage, str]
    """The newest measurement of each stage."""
    reported: Mapping[Stage, str]
    """When the last run with each stage came."""
    newest: str
    newest_setback: str
    """The newest moment of any run that was no clean pass. This and ``newest`` are empty if there is none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class History:
    name: str
    current: Entry | None
    recent: tuple[Entry, ...]
    """The last to come is first."""
    runs: int
    failures: int


class State(StrEnum):
    """The word on a badge."""

    FAIL = "fail"
    INCOMPLETE = "incomplete"
    DEGRADED = "degraded"
    LAX = "lax policy"
    PARTIAL = "partial"
    PASS = "pass"
    STALE = "stale"
    EMPTY = "no runs"


class Color(StrEnum):
    RED = "red"
    AMBER = "amber"
    GREEN = "green"
    GREY = "grey"


@dataclass(frozen=True, slots=True)
class Standing:
    state: State
    color: Color
    entry: Entry | None = None
    flaws: tuple[State, ...] = ()
    """All that keeps it from being green, age aside. The worst is first."""
