"""A call that the catalogue names, in one form whether it was written ``np.mean(x, 0)`` or ``x.mean(0)``."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from leakward.static import ir
from leakward.static.engine.state import Given
from leakward.static.engine.values import NOTHING, Step, Value
from leakward.static.pipeline.tables import Table
from leakward.static.pipeline.world import World, constant


class Call(NamedTuple):
    world: World
    name: str
    subject: Value
    """The receiver of a method, or the first argument of a function."""
    given: Given
    """The other arguments."""
    step: Step
    library: str = ""
    """Of a function. A method has none."""
    owner: ir.Expr | None = None
    """How a method's receiver was written."""

    @property
    def table(self) -> Table:
        return self.world.table(self.subject) or self.world.data(self.subject)

    def argument(self, position: int | None, *names: str) -> Value:
        if position is not None and position < len(self.given.positional):
            return self.given.positional[position]
        return next((self.given.named[name] for name in names if name in self.given.named), NOTHING)

    def option(self, position: int | None, *names: str, default: object = None) -> object:
        return constant(self.argument(position, *names), ... if self.given.extra else default)

    def others(self) -> list[Table]:
        """The tables among the other arguments."""
        return [t for value in self.given.all() if not self.world.tools(value) and (t := self.world.table(value))]

    def signature(self) -> tuple[object, ...]:
        """Equal for calls that are sure to choose the same rows."""
        named = sorted(self.given.named.items())
        identity = self.world.identity
        return (self.name, *map(identity, self.given.positional), *((name, identity(value)) for name, value in named))


Action = Callable[[Call], Table | Value]
_A = TypeVar("_A", bound=Action)
ACTIONS: dict[str, Action] = {}
"""By the names that the catalogue uses."""


def action(*names: str) -> Callable[[_A], _A]:
    def register(function: _A) -> _A:
        ACTIONS.update(dict.fromkeys(names, function))
        return function

    return register
