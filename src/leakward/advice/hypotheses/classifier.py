"""The small model: a logistic regression over the features of a statement. ``training/`` makes its weights."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from leakward.advice.hypotheses import features
from leakward.advice.hypotheses.kinds import DATA
from leakward.advice.hypotheses.roles import Role

CLASSES = ("clean", "learned_from_held_out", "train_test_overlap")
THRESHOLD = 0.8
BIAS = "bias"
WEIGHTS = DATA / "weights.json"
Weights = Mapping[str, Sequence[float]]
"""For each feature, a weight for each class."""


class Guess(NamedTuple):
    role: Role
    kind: str
    probability: float
    place: str
    signs: tuple[str, ...]
    """The features that weighed most. They are words of the model's own, and never new text from the code."""


@cache
def shipped() -> Weights:
    return dict(json.loads(WEIGHTS.read_bytes()))


def probabilities(present: Iterable[str], weights: Weights) -> list[float]:
    rows = [weights[name] for name in (BIAS, *sorted(present)) if name in weights]
    sums = [math.fsum(column) for column in zip(*rows, strict=True)]
    powers = [math.exp(each - max(sums)) for each in sums]
    return [each / sum(powers) for each in powers]


def guesses(program: Sequence[Role], weights: Weights) -> Iterator[Guess]:
    for role, place, present in features.describe(program):
        for index, probability in enumerate(probabilities(present, weights)):
            if index and probability >= THRESHOLD:
                ranked = sorted((weights[name][0] - weights[name][index], name) for name in present if name in weights)
                signs = tuple(name.partition(" ")[2] for against, name in ranked if against < 0 and name != place)
                yield Guess(role, CLASSES[index], round(probability, 2), place, signs[:3])
