"""How unlikely it is that two sets of scores come from one steady source."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from statistics import median_high

Scores = Counter[float]
"""How often each occurred."""
_STEPS = 30
_STEEPEST = 50.0


def mean(scores: Mapping[float, int]) -> float:
    return sum(score * count for score, count in scores.items()) / sum(scores.values())


def deviation(scores: Scores) -> float:
    centre = mean(scores)
    return math.sqrt(sum((score - centre) ** 2 * count for score, count in scores.items()) / scores.total())


def lower_by(recent: Scores, earlier: Scores) -> float:
    """The evidence that ``recent`` is the lower, as about minus the logarithm of the chance of so low a share by luck.

    Scores are nothing like normal: most are 100, and a few are far lower. So this is Chernoff's bound on the pooled
    scores themselves. It is also taken of their ranks, and of whether each reaches the earlier median, which show a
    shift of the usual score that the far ones would drown.
    """
    pooled = recent + earlier
    ranks, below = {}, 0
    for score in sorted(pooled):
        ranks[score] = below + pooled[score] / 2
        below += pooled[score]
    median = median_high(earlier.elements())
    views: list[Callable[[float], float]] = [float, ranks.__getitem__, lambda score: score >= median]
    return max(
        _evidence(Counter(map(view, recent.elements())), Counter(map(view, earlier.elements()))) for view in views
    )


def _evidence(recent: Scores, earlier: Scores) -> float:
    if mean(recent) >= mean(earlier):
        return 0.0
    pooled = recent + earlier
    centre, spread = mean(pooled), deviation(pooled)
    shares = [((score - centre) / spread, count / pooled.total()) for score, count in pooled.items()]
    return sum(part.total() * _rate(shares, (mean(part) - centre) / spread) for part in (recent, earlier))


def _rate(shares: list[tuple[float, float]], target: float) -> float:
    """Cramér's: the cost of tilting the shares until their mean is ``target``. Newton's method, kept in a bracket."""
    low, high, tilt, best = -_STEEPEST, _STEEPEST, 0.0, 0.0
    for _ in range(_STEPS):
        top = max(tilt * value for value, _ in shares)
        weights = [(value, share * math.exp(tilt * value - top)) for value, share in shares]
        total = sum(weight for _, weight in weights)
        centre = sum(value * weight for value, weight in weights) / total
        best = max(best, tilt * target - top - math.log(total))
        if abs(centre - target) < 1e-3:
            break
        low, high = (tilt, high) if centre < target else (low, tilt)
        variance = sum((value - centre) ** 2 * weight for value, weight in weights) / total
        tilt += (target - centre) / max(variance, 1e-9)
        tilt = tilt if low < tilt < high else (low + high) / 2
    return best
