"""Checks for the values that follow a label for an address."""

import re

from leakward.detection.addresses import unlabelled_addresses
from leakward.detection.addresses.lexicon import COUNTED, LEADING_TYPES, LIKELY, OTHER_FIELDS, PARTICLES, TYPES
from leakward.detection.checks import check_named

_LABEL = "address: "
_NOT_IN_AN_ADDRESS = (OTHER_FIELDS | COUNTED).difference(TYPES)
_FIRST_LETTER = re.compile(r"(?<![^\s,/(#])[^\W\d_]")


def is_line(value: str) -> bool:
    """Whether the rest of a labelled line is an address and no more.

    Where the grammar reads an address in it, the grammar knows better where that ends.
    """
    if found := unlabelled_addresses(_LABEL + value):
        return found[0].detection.end - found[0].detection.start == len(value)
    words = value.replace(",", " ").split()
    if any(word.lower() in _NOT_IN_AN_ADDRESS for word in words):
        return False
    if any(word[0].islower() and word not in PARTICLES for word in words):
        return False
    # Without a number or a street's type, it takes a list of places to tell an address from a name or a caption.
    parts = value.count(",") + 1
    has_number = any(word[0].isdigit() for word in words)
    enough = parts >= 3 or (parts == 2 and (has_number or _has_type(words)))
    return enough and len(_FIRST_LETTER.findall(value)) >= 2 and check_named("place")(value)


def _has_type(words: list[str]) -> bool:
    return any(max(TYPES.get(word.lower(), 0), LEADING_TYPES.get(word.lower(), 0)) >= LIKELY for word in words)
