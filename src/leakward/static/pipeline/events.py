"""What a program did with models, in the order in which it did it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from leakward.static.engine.values import Step, Value
from leakward.static.pipeline.rows import Rows, Side
from leakward.static.pipeline.tables import Table


class Tool(NamedTuple):
    """An object of a library's class."""

    name: str
    role: str
    """From the catalogue. Empty if it is not there."""
    library: str
    step: Step
    options: dict[str, Value]
    parts: tuple[Value, ...]
    """The tools that it was given."""


class Fit:
    __slots__ = (
        "after",
        "clock",
        "depth",
        "features",
        "goes_on",
        "model",
        "seen",
        "step",
        "takes_every_column",
        "target",
        "tool",
    )

    def __init__(
        self, model: int, tool: Tool | None, step: Step, features: Table, target: Table | None, clock: int, depth: int
    ) -> None:
        self.model = model
        """The same for every fit of one object."""
        self.tool = tool
        self.step = step
        self.features = features
        self.target = target
        self.seen: Rows = features.rows
        """With those of earlier fits, for a model that goes on from where it was."""
        self.after: frozenset[Hashable] = frozenset()
        """The clocks of the validations that ran before it."""
        self.goes_on = False
        self.takes_every_column = False
        self.clock = clock
        self.depth = depth
        """How many loops it is in."""

    @property
    def is_supervised(self) -> bool:
        """A network can be given its labels along with its features."""
        return self.target is not None or (self.goes_on and self.tool is not None and self.tool.library != "sklearn")


class Use:
    """A model is run on rows."""

    __slots__ = ("compared", "features", "fit", "model", "scored", "step", "trains")

    def __init__(self, model: Value, fit: Fit | None, step: Step, features: Table) -> None:
        self.model = model
        self.fit = fit
        self.step = step
        self.features = features
        self.scored: Step | None = None
        self.compared = False
        """Its predictions met true values, or went to code out of sight together with them."""
        self.trains = False
        """It was the forward pass of a training step."""


class Validation(NamedTuple):
    """A cross-validation, or a search that runs one."""

    step: Step
    features: Table
    clock: int
    searches: bool


class Split(NamedTuple):
    step: Step
    clock: int
    depth: int
    table: Table | None = None
    """What a splitting function was given."""
    shuffles: bool = False


class Remark(NamedTuple):
    """A finding that one call shows by itself."""

    kind: str
    step: Step
    other: Step | None = None


class Log:
    def __init__(self) -> None:
        self.fits: list[Fit] = []
        self.uses: list[Use] = []
        self.validations: list[Validation] = []
        self.remarks: list[Remark] = []
        self.splits: dict[int, list[Split]] = {}
        """By their numbers. Where rows that were loaded apart are taken apart again, by their origin, negated."""
        self.origins: dict[int, Step] = {}
        self.discarded: set[Side] = set()
        self.handed_over: set[int] = set()
        """Models that went to code out of sight, which may have saved them."""
        self.self_checked: set[int] = set()
        """Models whose out-of-bag score was read."""
        self.looped: set[int] = set()
        """Origins that were made in a loop, and so stand for many, which may each be one sample."""
        self.keys: dict[int, frozenset[str]] = {}
        """For a split, the columns whose values decide it."""
        self.bounds: dict[int, int] = {}
        """For a cut, its position, where that is written out."""
        self.seeded = False
        self.inherited: frozenset[int] = frozenset()
        """The splits that were made before this log began."""

    def next(self) -> Log:
        """For a function that is run after the program, and may use what that has loaded and split."""
        log = Log()
        log.splits = {number: list(splits) for number, splits in self.splits.items()}
        log.origins, log.discarded, log.seeded = self.origins, self.discarded, self.seeded
        log.looped, log.keys, log.bounds = self.looped, self.keys, self.bounds
        log.inherited = frozenset(self.splits)
        return log

    def split(self, number: int, before: int) -> Split | None:
        made = self.splits.get(number, [])
        return next((split for split in reversed(made) if split.clock <= before), made[0] if made else None)
