"""Decides when the score has fallen for good, and when it is back. No I/O."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from leakward.monitor.evidence import Scores, deviation, lower_by

WINDOW = 30
"""Of the rolling score."""
_WINDOWS = (20, WINDOW, 60, 150)
_RECOVERY_WINDOWS = (*_WINDOWS, 300)
_LEAST_EARLIER = 20
_REMEMBERED = 500
_REVIEW_EVERY = 100
_EVIDENCE = 11.0
_SEEN_SHARE = 0.7
"""A fall of exactly ``drop`` measures as less half of the time, so this share of it is enough."""
_BACK_SHARE = 0.25
_SURE_ERRORS = 3.5


class Change(NamedTuple):
    has_fallen: bool
    score: float
    level: float
    runs: int


@dataclass(slots=True)
class Drift:
    scores: list[int] = field(default_factory=list)
    count: int = 0
    best: list[int] = field(default_factory=list)
    """The best stretch so far. Against the latest alone, a slow decline would never show."""
    before: list[int] = field(default_factory=list)
    """What the score fell from, while it is down."""
    since: int = 0
    """The runs since it fell."""

    @property
    def score(self) -> float | None:
        return _mean(self.scores[-WINDOW:]) if self.scores else None

    @property
    def level(self) -> float | None:
        earlier = [each for each in (self.best, self.scores[:-WINDOW]) if len(each) >= _LEAST_EARLIER]
        return _mean(self.before) if self.before else max(map(_mean, earlier), default=None)

    def add(self, score: int, drop: float) -> Change | None:
        self.scores.append(score)
        del self.scores[:-_REMEMBERED]
        self.count += 1
        if self.before:
            self.since += 1
            return self._recovery(drop)
        if self.count % _REVIEW_EVERY == 0 and len(self.scores) == _REMEMBERED:
            self.best = max(filter(None, (self.best, self.scores[: -_WINDOWS[-1]])), key=_mean)
        return self._fall(drop)

    def _fall(self, drop: float) -> Change | None:
        for runs in _WINDOWS:
            recent = self.scores[-runs:]
            for earlier in (self.scores[:-runs], self.best):
                if len(earlier) < _LEAST_EARLIER or _mean(earlier) - _mean(recent) < _SEEN_SHARE * drop:
                    continue
                if lower_by(_counted(recent), _counted(earlier)) >= _EVIDENCE:
                    self.before, self.since = earlier, 0
                    return Change(True, _mean(recent), _mean(earlier), runs)
        return None

    def _recovery(self, drop: float) -> Change | None:
        """It takes being near the old level, and surely not as low as an alert takes, or noise would end it."""
        level = _mean(self.before)
        for runs in (each for each in _RECOVERY_WINDOWS if each <= self.since):
            recent = self.scores[-runs:]
            if (short := level - _mean(recent)) > _BACK_SHARE * drop:
                continue
            # A lucky stretch has no low scores, and so no spread of its own.
            spread = max(deviation(_counted(self.before)), deviation(_counted(self.scores[-3 * runs :])))
            if _SEEN_SHARE * drop - short >= _SURE_ERRORS * spread / math.sqrt(runs):
                self.scores, self.before = (self.before + recent)[-_REMEMBERED:], []
                return Change(False, _mean(recent), level, runs)
        return None


def _mean(scores: list[int]) -> float:
    return sum(scores) / len(scores)


def _counted(scores: list[int]) -> Scores:
    return Counter(scores)
