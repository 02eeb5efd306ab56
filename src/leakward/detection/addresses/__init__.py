"""Finds postal addresses by their grammar, with no label."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from leakward.detection.rules import Candidate
from leakward.model.detection import Detection
from leakward.model.terms import Confidence

_SHORT_TEXT = 200
_has_digit = re.compile("[0-9]").search
_has_word = re.compile(r"[^\W\d_]{2}").search


def unlabelled_addresses(text: str) -> list[Candidate]:
    if " " not in text or (len(text) < _SHORT_TEXT and not (_has_digit(text) and _has_word(text))):
        return []
    return [
        Candidate(Detection("address", start, end, Confidence.HIGH if keyed else Confidence.MEDIUM), labelled=keyed)
        for start, end, keyed in _grammar()(text)
    ]


@cache
def _grammar() -> Callable[[str], Iterable[tuple[int, int, bool]]]:
    """Loaded on first use, so that a start does not pay for its words and expressions."""
    from leakward.detection.addresses.grammar import addresses

    return addresses
