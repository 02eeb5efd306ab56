"""Precision and recall by overlap, with intervals from resampling whole documents.

A detection is right when at least 40% of it lies on labelled spans of its category. A labelled span is found when a
right detection of its category touches it.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, quantiles

from corpus import SCORED, Document, Span
from stdnum import iban, luhn
from stdnum.in_ import aadhaar, gstin
from stdnum.us import ssn

_LEAST_SHARE = 0.4
# These may be part of a detection of the category, and one that lies on nothing else counts neither way.
_HARMLESS = {
    "aadhaar": {"aadhaar_masked"},
    "address": {"city", "country", "county", "gpe", "pin_code", "postcode", "state", "zip", "zip_code"},
}
VALIDATORS: dict[str, Callable[[str], bool]] = {
    "card": lambda value: value.isdecimal() and 12 <= len(value) <= 19 and luhn.is_valid(value),
    "iban": lambda value: iban.is_valid(value, check_country=False),
    "ssn": ssn.is_valid,
    "aadhaar": aadhaar.is_valid,
    "gstin": gstin.is_valid,
}
_BITS = 32

Tally = Counter[tuple[str, str]]
"""Counts by category and kind: right, wrong, labelled, found, valid and valid found."""


def tally(document: Document, detections: Iterable[Span]) -> Tally:
    counts: Tally = Counter()
    found: set[Span] = set()
    for detection in set(detections):
        category = detection.category
        if category not in SCORED:
            continue
        fitting = [
            span
            for span in document.spans
            if _shared(span, detection) > 0 and span.category in (category, *_HARMLESS.get(category, ()))
        ]
        if sum(_shared(span, detection) for span in fitting) < _LEAST_SHARE * (detection.end - detection.start):
            counts[category, "wrong"] += 1
        elif own := [span for span in fitting if span.category == category]:
            counts[category, "right"] += 1
            found.update(own)
    for span in document.spans:
        counts[span.category, "labelled"] += 1
        counts[span.category, "found"] += span in found
        is_valid = VALIDATORS.get(span.category)
        if is_valid and is_valid(re.sub(r"[\s.-]", "", document.text[span.start : span.end])):
            counts[span.category, "valid"] += 1
            counts[span.category, "valid found"] += span in found
    return counts


def _shared(one: Span, other: Span) -> int:
    return min(one.end, other.end) - max(one.start, other.start)


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def precision(counts: Tally, category: str) -> float | None:
    return share(counts[category, "right"], counts[category, "right"] + counts[category, "wrong"])


def recall(counts: Tally, category: str) -> float | None:
    return share(counts[category, "found"], counts[category, "labelled"])


def valid_recall(counts: Tally, category: str) -> float | None:
    return share(counts[category, "valid found"], counts[category, "valid"])


def f1(counts: Tally, category: str) -> float | None:
    exact, complete = precision(counts, category), recall(counts, category)
    if complete is None:
        return None
    return 2 * exact * complete / (exact + complete) if exact and complete else 0.0


def mean_f1(counts: Tally, categories: Sequence[str]) -> float:
    return fmean(f1(counts, category) or 0.0 for category in categories)


class Sample:
    """The documents' tallies in sum, and in resamples. The seed is fixed, so all tools meet the same resamples."""

    def __init__(self, tallies: Sequence[Tally], resamples: int) -> None:
        keys = sorted({key for counts in tallies for key in counts})
        shifts = {key: _BITS * index for index, key in enumerate(keys)}
        # With all of a document's counts in one integer, a resample is one sum.
        packed = [sum(count << shifts[key] for key, count in counts.items()) for counts in tallies]

        def unpacked(total: int) -> Tally:
            return Counter({key: (total >> shift) % (1 << _BITS) for key, shift in shifts.items()})

        rng = random.Random(0)
        self.total = unpacked(sum(packed))
        self._resamples = [unpacked(sum(rng.choices(packed, k=len(packed)))) for _ in range(resamples)]

    def estimate(self, measure: Callable[..., float | None], *arguments: object, form: str = ".3f") -> str:
        """A figure and its 95% interval."""
        figure = measure(self.total, *arguments)
        if figure is None:
            return "-"
        figures = [each for counts in self._resamples if (each := measure(counts, *arguments)) is not None]
        low, *_, high = quantiles(figures, n=40, method="inclusive")
        return f"{figure:{form}} ({low:{form}}-{high:{form}})"
