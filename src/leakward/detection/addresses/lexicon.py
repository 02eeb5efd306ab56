"""The words of addresses, and what each kind of word counts for."""

from pathlib import Path

from leakward.catalog.files import read

# Evidence adds up, and an address needs as much as one sure sign gives.
SURE, LIKELY, POSSIBLE = 3, 2, 1

_LISTS = read(Path(__file__).with_name("words.yaml"))


def listed(*names: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for name in names for word in _LISTS[name].split())


def _weights(**weights: int) -> dict[str, int]:
    return {word: weight for name, weight in weights.items() for word in listed(name)}


TYPES = _weights(possible_types=POSSIBLE, likely_types=LIKELY, area_types=LIKELY, sure_types=SURE)
LEADING_TYPES = _weights(likely_leading_types=POSSIBLE, sure_leading_types=SURE)
ENDINGS = _weights(likely_endings=POSSIBLE, sure_endings=SURE)
UNITS = _weights(units=POSSIBLE, dwellings=LIKELY)
CUES = _weights(prepositions=POSSIBLE, likely_cues=LIKELY, sure_cues=SURE)
SHORT_ENDINGS = listed("short_endings")
OTHER_ENDINGS = tuple(listed("other_endings"))
AREAS = listed("area_types")
BUILDINGS = listed("building_types")
ABBREVIATIONS = listed("abbreviations")
PARTICLES = listed("particles")
FUNCTION_WORDS = listed("function_words")
OTHER_FIELDS = listed("other_fields")
COUNTED = listed("counted")
NUMBERED = listed("numbered")

# Scripts that put spaces between words. `\w` leaves out the vowel signs of the Indian ones.
LETTERS = r"A-Za-zÀ-ÖØ-öø-\u0963\u0971-\u09e5\u09f0-\u0dff\u1e00-\u1fff"
WORD = rf"[{LETTERS}]{{1,40}}+(?:['\u2019.-][{LETTERS}]{{1,30}}+){{0,5}}+"
ORDINAL = r"\d{1,3}(?i:st|nd|rd|th)\b"
MILITARY_CODE = r"(?i:[afd]po,?[ ]a[aep])[ ]{1,2}\d{5}(?:-\d{4})?"
# A value does not stop inside a word, an email address, an amount, a time or a path.
BOUNDARY = rf"(?![{LETTERS}\d_@%=]|[-.:/]\d|[-/.][a-z]|\()"


def is_lower(word: str) -> bool:
    """Not so for ``d'Alembert``, nor in a script without case."""
    return word[2].islower() if word[1:2] in ("'", "\u2019") else word[0].islower()
