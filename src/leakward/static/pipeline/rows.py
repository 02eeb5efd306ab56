"""Which rows a value holds: where they were loaded, and which side of each split they took since."""

from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

_LONGEST_PATH = 24
_MOST_PARTS = 16


class Way(IntEnum):
    """How a split chooses."""

    RANDOM = 0
    FOLDS = 1
    CUT = 2
    """By position."""
    MASK = 3
    PART = 4
    """By something out of sight, which may as well keep every row."""


TRAIN, HELD = "train", "held"
"""The sides of a split that says which is which. Those of any other are ``True`` and ``False``, or keys."""


class Side(NamedTuple):
    split: int
    """Splits that are made from the same arguments have the same number."""
    side: Hashable
    way: Way

    def other(self) -> "Side":
        opposite: dict[Hashable, Hashable] = {TRAIN: HELD, HELD: TRAIN, True: False, False: True}
        return self._replace(side=opposite.get(self.side, ("not", self.side)))


class Part(NamedTuple):
    origin: int
    path: tuple[Side, ...] = ()


Rows: TypeAlias = tuple[Part, ...]
"""In the order in which they were put together."""


def narrowed(rows: Rows, *sides: Side) -> Rows:
    def within(part: Part) -> Part:
        path = part.path + tuple(side for side in sides if side.way < Way.MASK or side not in part.path)
        # A loop can narrow rows without end. The first splits and the latest tell them apart.
        return Part(part.origin, path if len(path) <= _LONGEST_PATH else path[: _LONGEST_PATH - 4] + path[-4:])

    return tuple(map(within, rows))


def united(*several: Rows) -> Rows:
    parts = list(dict.fromkeys(part for rows in several for part in rows))
    if len(parts) > 1:
        parts = [part for part in parts if not any(other != part and holds(other, part) for other in parts)]
    return tuple(parts if len(parts) <= _MOST_PARTS else parts[:2] + parts[2 - _MOST_PARTS :])


def certain(rows: Rows) -> Rows:
    """Without the sides that may have kept every row."""
    return tuple(Part(part.origin, tuple(side for side in part.path if side.way is not Way.PART)) for part in rows)


def depth(rows: Rows) -> int:
    """How often they were split. The same call splits them anew each time that it is made on its own result."""
    return sum(side.way < Way.MASK for side in rows[0].path) if rows else 0


def holds(outer: Part, inner: Part) -> bool:
    return outer.origin == inner.origin and inner.path[: len(outer.path)] == outer.path


def includes(outer: Rows, inner: Rows) -> bool:
    return bool(inner) and all(any(holds(whole, part) for whole in outer) for part in inner)


def share(first: Rows, second: Rows) -> bool:
    """Whether they are sure to have rows in common."""
    return any(holds(one, other) or holds(other, one) for one in first for other in second)


def _common(first: Part, second: Part) -> int:
    pairs = enumerate(zip(first.path, second.path, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first.path), len(second.path)))


def parting(trained: Rows, held: Part) -> Side | None:
    """The side that took held-out rows away from the training rows. ``None`` if they were loaded apart."""
    depths = [_common(part, held) for part in trained if part.origin == held.origin]
    return held.path[max(depths)] if depths and max(depths) < len(held.path) else None


def saw(seen: Rows, held: Part, trained: Rows) -> bool:
    """Whether what was computed from ``seen`` took in rows of ``held``, which is kept out of ``trained``."""
    apart = parting(trained, held)
    return any(part.origin == held.origin and _saw(part, held, apart, trained) for part in seen)


def _saw(seen: Part, held: Part, apart: Side | None, trained: Rows) -> bool:
    fork = _common(seen, held)
    if fork in (len(seen.path), len(held.path)):
        return True
    ours, theirs = seen.path[fork], held.path[fork]
    if apart is None or ours.split == theirs.split or ours.way == theirs.way:
        return False
    if any(part.origin == seen.origin and _common(part, seen) > fork for part in trained):
        return False
    # A selection by value knows nothing of a random split, and so has rows of both of its sides.
    blind = (Way.PART, Way.MASK) if apart.way in (Way.RANDOM, Way.FOLDS) else (Way.PART,)
    return apart in held.path[fork:] and all(side.way in blind for side in seen.path[fork:])


def are_kept_apart(first: Rows, second: Rows) -> bool:
    """Whether a split is known to keep them from having rows in common."""
    return all(_are_apart(one, other) for one in first for other in second)


def _are_apart(first: Part, second: Part) -> bool:
    sides = {side.split: side.side for side in first.path}
    return first.origin != second.origin or any(sides.get(s.split, s.side) != s.side for s in second.path)
