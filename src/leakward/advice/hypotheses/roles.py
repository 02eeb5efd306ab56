"""What each statement takes part in, by names and their order alone: a rough and cheap stand-in for the scan."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leakward.advice.hypotheses.names import words
from leakward.advice.hypotheses.statements import Call, Statement, bare

_SIDES = {"train": "train", "training": "train", "tr": "train", "trn": "train"} | dict.fromkeys(
    "test testing te tst val valid validation holdout dev eval".split(), "test"
)
_JOINED = {f"{head}{side}": side for head in "xy" for side in ("train", "test")}
_CROSS_VALIDATES = ("cross_val_score", "cross_validate", "cross_val_predict")
_PREDICTS = ("predict", "predict_proba", "decision_function", "score", "evaluate")
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Role:
    statement: Statement
    feeds: frozenset[str]
    """What its result goes on to: ``split``, ``folds`` and ``model``."""
    sides: frozenset[str]
    """Whose rows it reads: ``train`` and ``test``."""
    makers: tuple[str, ...]
    """The classes of the objects whose methods it calls."""
    scores: str
    """If it asks a model about rows, whether those are ``seen`` in its fit or ``unseen``."""


class _Fit(NamedTuple):
    variable: str
    binding: int
    """How often the variable had been given a new value."""
    source: str
    """Of the argument, since ``X[:n]`` and ``X[n:]`` share a variable and no row."""


def roles(statements: Sequence[Statement]) -> list[Role]:
    names = _Names()
    result = []
    for statement, feeds in zip(statements, _uses(statements), strict=True):
        sides = _NONE.union(*(names.sides_of(name) for name in statement.reads if name not in names.makers))
        makers = tuple(names.makers[call.receiver] for call in statement.calls if call.receiver in names.makers)
        result.append(Role(statement, feeds, sides, makers, names.scores(statement)))
        names.write(statement, sides)
    return result


class _Names:
    """What the statements so far say of each variable."""

    def __init__(self) -> None:
        self.makers: dict[str, str] = {}
        self._sides: dict[str, frozenset[str]] = {}
        self._fits: dict[str, _Fit] = {}
        self._wholes: dict[str, str] = {}
        self._bindings: Counter[str] = Counter()

    def sides_of(self, name: str) -> frozenset[str]:
        return _named(name) or self._sides.get(name, _NONE)

    def scores(self, statement: Statement) -> str:
        result = ""
        for call in reversed(statement.calls):
            rows = next(iter(call.arguments), "")
            # A fit without labels is a clustering or the like, which is meant to be asked about its own rows.
            if call.name == "fit" and rows and (len(call.arguments) > 1 or "y" in call.keywords):
                fit = _Fit(rows, self._bindings[rows], call.first)
                self._fits |= dict.fromkeys([call.receiver, *statement.writes], fit)
            elif call.name in _PREDICTS and rows and call.receiver in self._fits:
                fit = self._fits[call.receiver]
                is_current = bool(fit.source) and fit.binding == self._bindings[fit.variable]
                is_seen = is_current and fit.source in (call.first, self._wholes.get(rows))
                result = "seen" if is_seen else "unseen"
        return result

    def write(self, statement: Statement, sides: frozenset[str]) -> None:
        split = next(filter(is_split, statement.calls), None) if len(statement.writes) > 1 else None
        maker = _class_made(statement, self.makers)
        for place, name in enumerate(statement.writes):
            if statement.rebinds:
                self._forget(name)
            if maker and statement.rebinds:
                self.makers[name] = maker
            if split and split.arguments and split.arguments[0] not in statement.writes:
                self._wholes[name] = split.first
            side = frozenset([("train", "test")[place % 2]])
            self._sides[name] = side if split else sides | self._sides.get(name, _NONE)

    def _forget(self, name: str) -> None:
        for known in (self.makers, self._sides, self._wholes):
            known.pop(name, None)
        self._bindings[name] += 1


def is_split(call: Call) -> bool:
    if call.name == "split":  # of folds, and not of a string
        return bool(call.arguments) and bool(call.arguments[0]) and call.receiver not in ("re", "os", "np", "tf")
    return "split" in words(call.name) and call.name.islower()


def cross_validates(call: Call) -> bool:
    return call.name in _CROSS_VALIDATES


def _named(name: str) -> frozenset[str]:
    return frozenset(filter(None, (_SIDES.get(word) or _JOINED.get(word) for word in words(bare(name)))))


def _class_made(statement: Statement, makers: dict[str, str]) -> str:
    if not statement.calls:
        return ""
    outer, *inner = statement.calls
    if outer.name == "fit":
        return makers.get(outer.receiver) or next((call.name for call in inner if call.name[:1].isupper()), "")
    is_a_class = outer.name[:1].isupper() and outer.name not in ("DataFrame", "Series")
    return outer.name if is_a_class or outer.name == "make_pipeline" else ""


def _uses(statements: Sequence[Statement]) -> list[frozenset[str]]:
    wanted: dict[str, frozenset[str]] = {}
    result = []
    for statement in reversed(statements):
        feeds = _NONE.union(*(wanted.get(name, _NONE) for name in statement.writes if name))
        result.append(feeds)
        for name in statement.writes if statement.rebinds else ():
            wanted.pop(name, None)
        for name in statement.reads if feeds else ():
            wanted[name] = wanted.get(name, _NONE) | feeds
        for call in statement.calls:
            # Only the features: labels and the model itself are beside the point.
            use, place = ("split", 0) if is_split(call) else ("folds", 1) if cross_validates(call) else ("model", 0)
            if use != "model" or call.name in ("fit", *_PREDICTS):
                for name in call.arguments[place : place + 1]:
                    wanted[name] = wanted.get(name, _NONE) | {use}
    return result[::-1]
