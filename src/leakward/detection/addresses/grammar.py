"""Weighs a street, what follows it and what leads up to it."""

from collections.abc import Iterator
from typing import NamedTuple

from leakward.catalog.categories import load_categories
from leakward.detection.addresses.lexicon import (
    AREAS,
    BUILDINGS,
    CUES,
    LETTERS,
    LIKELY,
    NUMBERED,
    POSSIBLE,
    SURE,
)
from leakward.detection.addresses.localities import Locality, locality
from leakward.detection.addresses.streets import Shape, Street, readings
from leakward.detection.alternatives import any_of
from leakward.payloads.patterns import lazy

_WORDS = lazy(rf"[{LETTERS}]+(?:/o)?")
_SIGN = lazy(r"[:=][\s*_\"'>-]*\Z")
_VERBS = frozenset({"is", "was", "ist", "lautet", "est", "es", "é", "è", "hai"})
_LINKS = _VERBS | {"to", "as", "line", "of", "with", "now"}
_OPENS_FIELD = lazy(r"(?:\A|[\n|,;:\t\"'(>]|[ ]-)[ ]*\Z")
_CLOSES_FIELD = lazy(r"[ ]*(?:\Z|[\r\n|,;\t\"')<]|[.!?](?:\s|\Z)|-[ ])")
_TITLE_GOES_ON = lazy(r"(?:[ ](?:(?:to|of|for)[ ])?|-)[A-Z][a-z]+\b(?![ ]?:)")
_TITLE_BEFORE = lazy(r"[A-Z]\w*[ ]\Z")
_YEAR = lazy(r"(?:19[5-9]|20[0-4])\d")
_BUILDING = lazy(rf"(?<![\w'])(?:[A-Z][\w']{{1,20}}[ ]){{1,2}}(?=[A-Z]){any_of(AREAS | BUILDINGS)},\s{{1,2}}\Z")
_LICENCE = lazy(r"Foundation\W{1,12}(?:Inc\W{1,12}(?:51\s+)?)?\Z")  # the notice of the GNU licences
_CATEGORY = load_categories()["address"]
_KEYS = frozenset(_CATEGORY.keys)
_NOT_OF = frozenset(_CATEGORY.not_of)


class Address(NamedTuple):
    start: int
    end: int
    keyed: bool
    """It follows a label with no other meaning, such as ``home address``."""


def addresses(text: str, anchors: list[int]) -> Iterator[Address]:
    reached = 0
    for position in anchors:
        if position < reached:
            continue
        found = [each for street in readings(text, position) if (each := _judge(text, street, reached))]
        if found:
            longest = max(found, key=lambda each: (each.end, -each.start))
            reached = longest.end
            if not _LICENCE.search(text, max(longest.start - 48, 0), longest.start):
                yield longest


def _judge(text: str, street: Street, reached: int) -> Address | None:
    if street.start < reached:
        return None
    rest = locality(text, street)
    before = text[max(street.start - 48, 0) : street.start]
    words = _WORDS.findall(before.lower())[-4:] if not before.rstrip()[-1:].isdigit() else []
    cue = _cue(before, words)
    if not _is_complete(street, rest, cue):
        return None
    weight = street.weight + sum(rest.weights.values()) + _setting(text, street, rest, before, cue)
    if street.lower:
        weight -= LIKELY
    if words and words[-1] in NUMBERED and before[-2:-1].isalpha():
        weight -= LIKELY
    if weight < SURE:
        return None
    building = _BUILDING.search(text, max(street.start - 60, reached), street.start) if "," in before[-3:] else None
    keyed = cue == SURE and any(" ".join(words[start:][:2]) in _KEYS for start in (-2, -3))
    return Address(building.start() if building else street.start, rest.end, keyed)


def _cue(before: str, words: list[str]) -> int:
    """What the words just before an address count for."""
    if not words or before.rstrip().endswith((".", "!", ";")):
        return 0
    if len(words) > 1 and (weight := CUES.get(" ".join(words[-3:])) or CUES.get(" ".join(words[-2:]))):
        return weight
    *earlier, last = words
    if last in _LINKS and earlier and CUES.get(earlier[-1]) == SURE:
        return 0 if _NOT_OF.intersection(earlier[-2:]) else SURE if last in _VERBS else LIKELY
    weight = CUES.get(last, 0)
    if weight <= POSSIBLE:
        return weight
    if _NOT_OF.intersection(earlier[-1:]):
        return 0
    return weight if _SIGN.search(before) else 0 if "\n" in before[-4:] and earlier else weight - POSSIBLE


def _is_complete(street: Street, rest: Locality, cue: int) -> bool:
    """Whether it has the parts without which no weight of other evidence makes an address."""
    parts = rest.weights
    if street.shape is Shape.UNNUMBERED:
        return parts.get("postcode", 0) >= LIKELY
    if street.shape is Shape.PREMISES:
        placed = "region" in parts or "postcode" in parts or cue >= LIKELY
        return (
            parts.get("street", 0) >= LIKELY
            or parts.get("area", 0) + placed >= LIKELY
            or (street.weight > 0 and "postcode" in parts and placed and len(parts) > 1)
        )
    if street.shape is Shape.UNTYPED:
        if cue == SURE or parts.get("postcode", 0) >= SURE or parts.get("unit", 0) >= LIKELY:
            return True
        return "postcode" in parts and (cue >= LIKELY or "region" in parts)
    return True


def _setting(text: str, street: Street, rest: Locality, before: str, cue: int) -> int:
    """What the house number and the text on both sides count for."""
    if street.shape is not Shape.TYPED:
        return cue
    stands_alone = _OPENS_FIELD.search(before) and _CLOSES_FIELD.match(text, rest.end)
    weight = max(cue, POSSIBLE if stands_alone else 0)
    if rest.end == street.end and _TITLE_GOES_ON.match(text, rest.end) and cue < LIKELY:
        weight -= LIKELY
    if not cue and street.weight < SURE and _TITLE_BEFORE.search(before) and not _CLOSES_FIELD.match(text, rest.end):
        weight -= POSSIBLE
    number = street.number
    if _YEAR.fullmatch(number):
        return weight - POSSIBLE - (not cue)
    # Quantities tend to be small, round or powers of two.
    if number.isdecimal() and len(number) > 2 and not number.endswith("00") and int(number).bit_count() > 1:
        return weight + POSSIBLE
    return weight
