"""What each statement takes part in, by names and their order alone: a rough and cheap stand-in for the scan."""

from collections.abc import Sequence
from dataclasses import dataclass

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


def roles(statements: Sequence[Statement]) -> list[Role]:
    sides: dict[str, frozenset[str]] = {}
    makers: dict[str, str] = {}
    fitted: dict[str, tuple[str, frozenset[str]]] = {}
    wholes: dict[str, tuple[str, ...]] = {}
    result = []
    for statement, feeds in zip(statements, _uses(statements), strict=True):
        read = _NONE.union(*(_named(name) or sides.get(name, _NONE) for name in statement.reads if name not in makers))
        scores = ""
        for call in reversed(statement.calls):
            rows = next(iter(call.arguments), "")
            side = _named(rows) or sides.get(rows, _NONE)
            if call.name == "fit" and rows:
                fitted |= dict.fromkeys([call.receiver, *statement.writes], (rows, side))
            elif call.name in _PREDICTS and rows and call.receiver in fitted:
                learned, its_side = fitted[call.receiver]
                is_seen = rows == learned or learned in wholes.get(rows, ()) or side == its_side == {"test"}
                scores = "seen" if is_seen else "unseen"
        known = tuple(makers[call.receiver] for call in statement.calls if call.receiver in makers)
        result.append(Role(statement, feeds, read, known, scores))
        split = next((call for call in statement.calls if is_split(call)), None)
        maker = _class_made(statement, makers)
        for place, name in enumerate(statement.writes):
            if split and len(statement.writes) > 1:
                sides[name] = frozenset([("train", "test")[place % 2]])
                wholes[name] = tuple(each for each in split.arguments if each not in statement.writes)
            else:
                sides[name] = read if statement.rebinds else read | sides.get(name, _NONE)
            if statement.rebinds:
                makers.pop(name, None)
                makers |= {name: maker} if maker else {}
    return result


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
