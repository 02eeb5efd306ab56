"""Reads the first part of an address: a street and its number, a box, or a flat."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from leakward.detection.addresses.lexicon import (
    ABBREVIATIONS,
    BOUNDARY,
    COUNTED,
    ENDINGS,
    FUNCTION_WORDS,
    LEADING_TYPES,
    LETTERS,
    LIKELY,
    MILITARY_CODE,
    NUMBERED,
    ORDINAL,
    OTHER_ENDINGS,
    OTHER_FIELDS,
    PARTICLES,
    POSSIBLE,
    SHORT_ENDINGS,
    SURE,
    TYPES,
    UNITS,
    WORD,
    is_lower,
    listed,
)
from leakward.detection.alternatives import any_of
from leakward.payloads.patterns import lazy


class Shape(Enum):
    TYPED = auto()  # 14 Alder Row, Lindenweg 4, PO Box 12
    UNTYPED = auto()  # 14 Broadmead
    PREMISES = auto()  # Flat 4B, where a street or an area has to follow
    UNNUMBERED = auto()  # Mill Lane


class Street(NamedTuple):
    start: int
    end: int
    shape: Shape
    weight: int
    lower: bool = False
    number: str = ""
    """The house number, where it comes first."""


class _Word(NamedTuple):
    text: str
    key: str
    start: int
    end: int


_LONGEST_NAME = 6  # words
_HOUSE = r"\d{1,6}[A-Za-z]?(?:[-/\u2013]\d{1,5}[A-Za-z]?){0,3}(?:/[A-Z]\b)?"
_DATE = r"(?:19|20)\d\d[-/\u2013]\d\d|\d\d?[-/]\d\d?[-/](?:19|20)\d\d"
_NUMBER_FIRST = lazy(
    rf"(?!{_DATE}|\d{{6}})({_HOUSE})(?:[ ]?(?:½|bis\b|ter\b)|[ ]1/2)?(?:(,)[ ]?|[ ]{{1,2}}|(?=[A-Z][a-z]{{2}}))"
)
_NUMBER_LAST = lazy(rf"(?!{_DATE}){_HOUSE}(?:[ ][A-H](?=,|\Z))?{BOUNDARY}")
_BEFORE_NUMBER = lazy(r"(?:(,)?[ ]{1,2}(?:(?i:n[or°º]?\.?[°º]?|núm\.|д\.|\#)[ :]{0,2})?|(?<=\.))\Z")
_NEXT_WORD = lazy(rf"((?i:c/)|{WORD}|{ORDINAL})(?![\d_@])(\.?[ ]{{1,2}})?")
_LAST_WORDS = lazy(rf"(?:(?:[{LETTERS}'\u2019-]{{1,40}}+\.?|/[cC])[ ]?\.?){{1,8}}")  # read backwards
_LETTER_BEFORE = lazy(r"(?:(?<![\w-])(?:[A-Z]{1,2}[-/]?|(?i:no)[.:]{0,2}[ ]?)|(?<![\w&])\#[ ]?)\Z")
_DIRECTION = lazy(rf"\.?[ ](?=[A-Z]){any_of(listed('directions') | {'n.w', 'n.e', 's.w', 's.e'})}{BOUNDARY}")
_ROAD_NUMBER = lazy(rf"\.?[ ]\d{{1,4}}[A-Z]?{BOUNDARY}(?![ -]\d)")
_NUMBERED_ROAD = lazy(
    rf"""(?:[NSEW]\.?[ ])?
    (?i:(?:(?:u\.?s\.?|state|county|old|ranch|farm[ ]to[ ]market)[ ])?(?:highway|hwy|route|rte)
        |(?:state|county|township|ranch|forest)[ ](?:road|rd)|fm|interstate)\.?[ ]\d{{1,4}}[A-Z]?{BOUNDARY}
    | [NSEW]\.?[ ]\d{{2,5}}[ ][NSEW]\b""",
    re.VERBOSE,
)
_BOX = lazy(
    rf"""(?<![\w.])(?:
      (?i:(?:g\.?)?p\.?[ ]?o\.?[ ]?box|p\.o\.b\.?) | {any_of(listed("boxes"))}
    | (?i:psc|cmr|unit|rr|r\.r\.|hc|rural[ ]route)[ ]\d{{1,5}},?[ ](?i:box)
    )[ ]{{1,2}}(?:(?i:no)\.?[ ]?|\#)?\Z""",
    re.VERBOSE,
)
_THEN_BOX = lazy(r",?[ ](?i:box)[ ]\d")
_SHIP = lazy(rf"\b(?i:uss|usns|usnv|uscgc)(?:[ ][\w.()-]{{1,20}}+){{1,5}}?(?=,?\s{{1,3}}{MILITARY_CODE})")
_UNIT = lazy(
    rf"""(?P<word>{any_of(UNITS)}|(?i:h\.[ ]no))\.?[ ]{{0,2}}(?:(?i:no|number|नंबर|नं|संख्या|নং)[.:]{{0,2}}[ ]?)?[\#-]?[ ]?
    (?:(?:[A-Za-z]{{1,2}}[-/]?)?{_HOUSE}(?:-[A-Z])?|(?<=[ ])(?:[A-HJ-Z]|I{{1,3}}|IV)(?![ ][a-z])){BOUNDARY}""",
    re.VERBOSE,
)
_UNIT_BEFORE = lazy(
    rf"(?<![{LETTERS}_.-])(?:{any_of(UNITS)}|(?i:h\.[ ]no))(?=[ .\#-])[^\d\n,]{{1,10}}\Z",
)
_FLOOR = lazy(
    rf"""(?:{ORDINAL}|(?i:ground|first|second|third|top))[ ](?i:floor|flr?|cross|main|block|stage|phase|sector)\b
    | \#[ ]?[A-Z]?{_HOUSE}{BOUNDARY}
    | \d{{1,2}}\.?[ºª°](?:[ ]?(?:[A-H]|(?i:andar|izq|izda|dcha|esq|dto|piso))\b)?""",
    re.VERBOSE,
)
_ALSO_SURNAMES = frozenset({"lane", "park", "hill", "ford", "brook", "brooks", "mills", "wells", "wood", "green"})
_ENDINGS = tuple(ENDINGS)
_ENDING_LENGTHS = sorted({len(ending) for ending in ENDINGS}, reverse=True)
_NOT_IN_A_NAME = (FUNCTION_WORDS | OTHER_FIELDS) - {"may", "a", "i", "us", "her", "price", "will"}


def readings(text: str, position: int) -> Iterator[Street]:
    """Each way in which an address could start around an anchor."""
    if not text[position].isdigit():
        yield from _unnumbered(text, position)
        return
    near = max(position - 28, 0)
    number = _NUMBER_LAST.match(text, position)
    if number and (box := _BOX.search(text, near, position)):
        yield Street(box.start(), number.end(), Shape.TYPED, SURE)
        return
    if text[position - 5 : position - 3].lower() == "o " and (
        ship := _SHIP.search(text, max(position - 70, 0), position + 5)
    ):
        yield Street(*ship.span(), Shape.TYPED, SURE)
    if number and _THEN_BOX.match(text, number.end()):  # the box's number reads all of "RR 2 Box 152"
        return
    if (word := _UNIT_BEFORE.search(text, near, position)) and (found := unit(text, word.start())):
        yield Street(word.start(), found[0], Shape.PREMISES, found[1] - 1, word[0].islower())
    letter = _LETTER_BEFORE.search(text, max(position - 5, 0), position)
    start = letter.start() if letter else position
    if street := number_first(text, position):
        yield street._replace(start=start) if letter else street
    if number and (street := _number_last(text, position, number.end())):
        yield street
    if floor := _FLOOR.match(text, start):
        yield Street(start, floor.end(), Shape.PREMISES, 0)
    elif number and text.startswith(",", number.end()):
        yield Street(start, number.end(), Shape.PREMISES, 0)


def unit(text: str, position: int) -> tuple[int, int] | None:
    """The end and the weight of ``Apt. 4B``, ``2nd Floor`` or ``#05-12``."""
    if found := _UNIT.match(text, position):
        return found.end(), UNITS.get(found["word"].lower(), LIKELY)
    found = _FLOOR.match(text, position)
    return (found.end(), POSSIBLE) if found else None


def number_first(text: str, position: int) -> Street | None:
    number = _NUMBER_FIRST.match(text, position)
    if not number:
        return None
    if road := _NUMBERED_ROAD.match(text, number.end()):
        return Street(position, _with_direction(text, road.end()), Shape.TYPED, LIKELY, road[0].islower(), number[1])
    words = _words_after(text, number.end())
    if not words:
        return None
    found = _type_last(text, words)
    leading = _type_first(words[1:] if len(words) > 1 and words[0].key in ("el", "la") else words)
    if leading and (not found or leading[1] > found[1]):
        found = leading
    if found:
        end, weight, lower = found
        if words[0].key in COUNTED or (number[2] and weight < SURE):
            weight -= LIKELY
        return Street(position, end, Shape.TYPED, weight, lower, number[1])
    name = _name(words[:4], is_lower(words[0].text))
    if not name or number[2] or any(word.key in COUNTED for word in name):
        return None
    if weight := _ending(name[-1].key):
        return Street(position, with_number(text, name[-1].end), Shape.TYPED, weight, is_lower(name[0].text), number[1])
    return Street(position, with_number(text, name[-1].end), Shape.UNTYPED, 0, is_lower(name[0].text), number[1])


def _words_after(text: str, position: int) -> list[_Word]:
    words: list[_Word] = []
    while len(words) < _LONGEST_NAME and (word := _NEXT_WORD.match(text, position)):
        key = word[1].lower()
        if words and key in UNITS and _UNIT.match(text, position) and key not in ("road", "रोड", "রোড"):
            break
        words.append(_Word(word[1], key, position, word.end(1)))
        if not word[2] or (word[2][0] == "." and not is_abbreviation(key)):
            break
        position = word.end()
    return words


def is_abbreviation(key: str) -> bool:
    return len(key) == 1 or key in ABBREVIATIONS or key[-2] == "." or key.endswith("str")


def _name(words: list[_Word], lower: bool) -> list[_Word]:
    """As many of the words as can be one name."""
    count = 0
    for index, word in enumerate(words):
        if word.key in PARTICLES and (index or word.key not in FUNCTION_WORDS) and is_lower(word.text):
            continue
        article = word.text in ("The", "THE") and not index
        if (word.key in _NOT_IN_A_NAME and not article) or (is_lower(word.text) and not lower):
            break
        if lower and word.text in FUNCTION_WORDS and word.text != "may":
            break
        count = index + 1
    return words[:count]


def _type_last(text: str, words: list[_Word]) -> tuple[int, int, bool] | None:
    lower = is_lower(words[0].text) or (
        words[0].text[0].isdigit() and is_lower(words[-1 if len(words) < 2 else 1].text)
    )
    name = _name(words, lower and words[0].key not in PARTICLES)
    found = None
    for index, word in enumerate(words[1 : len(name) + 1], 1):
        weight = TYPES.get(word.key, 0)
        if found and found[1] == SURE and (weight < SURE or word.key == "st"):  # Mill Road West Park, Elm Road St Ives
            break
        if index > 1 and len(words[index - 1].key) == 1 and word.key in _ALSO_SURNAMES:  # Thomas G. Lane
            break
        if weight and (index < len(name) or is_lower(word.text)):
            mixed = index == len(name)  # Alder street
            if not (mixed and found):
                found = word.end, weight - (mixed and weight < SURE), lower
    if not found:
        return None
    return _with_direction(text, found[0]), found[1], found[2]


def _type_first(words: list[_Word]) -> tuple[int, int, bool] | None:
    weight = LEADING_TYPES.get(words[0].key, 0)
    if not weight or words[0].key in FUNCTION_WORDS:
        return None
    if name := _name(words[1:], lower=False):
        return name[-1].end, weight + (weight < SURE and words[1].key in PARTICLES), False
    name = _name(words[1:], lower=True)
    return (name[-1].end, weight + (words[1].key in ("de", "du", "des")), True) if name else None


def _with_direction(text: str, end: int) -> int:
    """Not the ``North`` of ``North Haven``."""
    found = _DIRECTION.match(text, end)
    if not found or (text[end] == "." and text[end - 3 : end].isalpha() and len(found[0]) > 4):
        return end
    after = text[found.end() : found.end() + 2]
    return end if len(found[0]) > 4 and after[:1] == " " and after[1:].isupper() else found.end()


def with_number(text: str, end: int) -> int:
    found = _ROAD_NUMBER.match(text, end)
    return found.end() if found and text[end] != "." else end


def _ending(key: str) -> int:
    if not key.endswith(_ENDINGS) or key.endswith(OTHER_ENDINGS):
        return 0
    return next((ENDINGS[key[-n:]] for n in _ENDING_LENGTHS if len(key) > n + 1 and key[-n:] in ENDINGS), 0)


def _number_last(text: str, position: int, end: int) -> Street | None:
    gap = _BEFORE_NUMBER.search(text, max(position - 8, 0), position)
    words = _words_before(text, gap.start()) if gap else []
    if not gap or not words:
        return None
    last = words[-1]
    if last.key in NUMBERED or last.key in UNITS or last.key in OTHER_FIELDS:
        return None
    for index, word in enumerate(words[:-1]):
        pair = f"{word.key} {words[index + 1].key}"
        weight, skipped = (POSSIBLE, 2) if pair in LEADING_TYPES else (LEADING_TYPES.get(word.key, 0), 1)
        rest = words[index + skipped :]
        if weight and rest and (weight == SURE or not is_lower(word.text) or word.key in ("via", "al", "pl", "os")):
            lower = is_lower(last.text)
            if _name(rest, lower) == rest and len(last.key) > 1 and last.key not in COUNTED:
                proper = word.text in ("Via", "Plaza", "C/", "Largo") and rest[0].text.istitle()
                return Street(word.start, end, Shape.TYPED, weight + proper, lower)
    weight, first = _ending(last.key), last
    if last.key.endswith("str") and len(last.key) > 6 and text[last.end] == ".":
        weight = SURE
    elif last.key in ENDINGS or last.key in SHORT_ENDINGS:
        if len(words) < 2 or words[-2].key in FUNCTION_WORDS:
            return None
        weight, first = ENDINGS.get(last.key, LIKELY if last.key in ("str", "út", "tér") else POSSIBLE), words[-2]
    elif weight == POSSIBLE and len(last.key) > 7:
        weight = LIKELY
    if weight:
        return Street(first.start, end, Shape.TYPED, weight, is_lower(first.text))
    if gap[1] or is_lower(last.text) or last.key in FUNCTION_WORDS or last.key in COUNTED:
        return None
    for word in reversed(words[-3:-1]):
        if is_lower(word.text) or word.key in _NOT_IN_A_NAME:
            break
        first = word
    return Street(first.start, end, Shape.UNTYPED, 0)


def _words_before(text: str, end: int) -> list[_Word]:
    """The last words of a clause."""
    words: list[_Word] = []
    floor = max(end - 80, 0)
    start = end - len(run[0]) if (run := _LAST_WORDS.match(text[floor:end].removesuffix(".")[::-1])) else end
    start -= text[end - 1 : end] == "."
    for word in _NEXT_WORD.finditer(text, max(start, 0), end):
        key = word[1].lower()
        words.append(_Word(word[1], key, word.start(), word.end(1)))
        if text.startswith(".", word.end(1)) and not is_abbreviation(key):
            words.clear()
    return words[-_LONGEST_NAME:] if words and words[-1].end >= end - 1 else []


def _unnumbered(text: str, position: int) -> Iterator[Street]:
    words = _words_after(text, position)
    while words and (words[0].key in FUNCTION_WORDS or words[0].key in OTHER_FIELDS):
        del words[0]
    if words and (found := _type_last(text, words)) and found[1] == SURE:
        yield Street(words[0].start, found[0], Shape.UNNUMBERED, POSSIBLE)
