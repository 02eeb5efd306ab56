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
    if not (anchors := _anchors()(text)):
        return []
    return [
        Candidate(Detection("address", start, end, Confidence.HIGH if keyed else Confidence.MEDIUM), labelled=keyed)
        for start, end, keyed in _grammar()(text, anchors)
    ]


# Both are loaded on first use, so that a start does not pay for their words and expressions.
@cache
def _anchors() -> Callable[[str], list[int]]:
    from leakward.detection.addresses.anchors import anchors

    return anchors


@cache
def _grammar() -> Callable[[str, list[int]], Iterable[tuple[int, int, bool]]]:
    from leakward.detection.addresses.grammar import addresses

    return addresses
