"""What the lists beside this file say of one word."""

from enum import IntEnum
from functools import lru_cache
from pathlib import Path

from leakward.catalog.files import read
from leakward.detection.folding import unaccented

_FOLDER = Path(__file__).parent
_CUES = read(_FOLDER / "cues.yaml")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))
_ABSTRACT = tuple(
    "tion tions sion ment ments ness ity ities ance ence ism ology ical able ible ware ize izer ly".split()
)


def cues(name: str) -> frozenset[str]:
    return frozenset(_CUES[name].split())


def _listed(name: str) -> frozenset[str]:
    return frozenset((_FOLDER / f"{name}.txt").read_text().partition("\n")[2].split())


_WORDS, _PLACES = _listed("words") | cues("organisations") | cues("fields"), _listed("places")
_NEVER = cues("never") | cues("fields") | cues("titles") | cues("honours")
GIVEN = _listed("given") - _NEVER
GIVEN_OR_WORD = (_listed("given_or_word") | (GIVEN & (_WORDS | _PLACES))) - _NEVER
GIVEN -= GIVEN_OR_WORD
_FAMILY = _listed("family") - _NEVER
FAMILY = _FAMILY - _WORDS - _PLACES - GIVEN_OR_WORD
RENOWNED = frozenset((_FOLDER / "renowned.txt").read_text().splitlines()[1:])
FAMILY_ENDINGS = tuple(sorted(cues("family_endings")))


class Sort(IntEnum):
    """From least like a name to most."""

    WORD = 0
    PLACE = 1
    FAMILY_OR_WORD = 2  # Baker
    UNKNOWN = 3
    GIVEN_OR_WORD = 4  # Grace
    FAMILY = 5
    GIVEN = 6


def key_of(word: str) -> str:
    return (word if word.isascii() else unaccented(word)).lower()


def is_family(key: str) -> bool:
    return key in _FAMILY


@lru_cache(maxsize=8192)
def sort_of(key: str) -> Sort:
    if key in GIVEN:
        return Sort.GIVEN
    if key in GIVEN_OR_WORD:
        return Sort.GIVEN_OR_WORD
    if key in _FAMILY:
        return Sort.FAMILY if key in FAMILY else Sort.FAMILY_OR_WORD
    if key in _WORDS or key in _NEVER:
        return Sort.WORD
    if key in _PLACES:
        return Sort.PLACE
    if not key.isalpha():
        return _joined(key)
    stems = (key[: -len(end)] + stem for end, stem in _ENDINGS if key.endswith(end) and not key.endswith("ss"))
    inflected = any(len(stem) > 2 and stem in _WORDS for stem in stems)
    derived = len(key) > 6 and (key.endswith(_ABSTRACT) or (key.endswith(("ed", "ing")) and key[-4] not in "lr"))
    if inflected or derived:
        return Sort.WORD
    return Sort.FAMILY if len(key) > 6 and key.endswith(FAMILY_ENDINGS) else Sort.UNKNOWN


def _joined(key: str) -> Sort:
    """Anne-Marie and O'Neil are names; Built-In and Don't are not."""
    if "-" in key.strip("-"):
        sorts = [sort_of(part) for part in key.split("-")]
        return max(sorts) if min(sorts) > Sort.WORD or max(sorts) is Sort.GIVEN is sorts[0] else Sort.WORD
    if key[1:2] in ("'", "\u2019") and key[0] in "od":
        return Sort.FAMILY if key[0] == "o" and len(key) > 4 and key[2:] != "clock" else Sort.UNKNOWN
    return Sort.WORD
