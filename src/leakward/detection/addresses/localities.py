"""Reads what follows a street: units, areas, the town, the region, the postcode and the country.

A capitalised word may as well be a name or start a sentence. It joins the address when a later part vouches for
it, or when it stands between a comma and the end of a clause.
"""

import re
from dataclasses import dataclass, field

from leakward.detection.addresses.lexicon import (
    AREAS,
    BOUNDARY,
    BUILDINGS,
    FUNCTION_WORDS,
    LIKELY,
    MILITARY_CODE,
    OTHER_FIELDS,
    PARTICLES,
    POSSIBLE,
    SURE,
    TYPES,
    WORD,
    is_lower,
    listed,
)
from leakward.detection.addresses.streets import Shape, Street, is_abbreviation, number_first, unit, with_number
from leakward.detection.alternatives import any_of
from leakward.detection.names.lexicon import GIVEN
from leakward.payloads.patterns import lazy

_MOST_PARTS = 32
_MOST_UNITS = 5
_MOST_LOOSE_WORDS = 8
_GAP = lazy(
    r"""(?P<dot>\.)?[ ]{0,2}+(?:(?P<comma>,)|(?P<dash>[-\u2013](?=[ ]|\d{6}\b)))?[ ]{0,3}+
    (?P<line>(?:\r?\n|<br[ ]?/?>\n?)[ \t>]{0,24}+(?:(?:[,*\#]|//)[ \t]{1,24}+)?)?""",
    re.VERBOSE,
)
_WORD = lazy(rf"{WORD}(?![\d_@=(/]|[ ]?:)")
_LAST_WORD = lazy(rf"{WORD}\Z")
_ENDS = rf"{BOUNDARY}(?![ ]\d{{3,4}}\b(?![-/.]\d))"  # it is not the start of a phone number
_SURE_CODE = lazy(
    rf"""(?: (?P<state>{any_of(listed("state_codes"))}\.?,?[ ]{{1,2}}\d{{5}}(?:-\d{{4}})?
                     | {any_of(listed("australian_state_codes"))},?[ ]{{1,2}}\d{{4}})
    | (?i:[A-Z]{{1,2}}\d[A-Z\d]?[ ]?\d[ABD-HJLNP-UW-Z]{{2}} | [A-Z]\d[A-Z][ ]?\d[A-Z]\d)
    | {MILITARY_CODE} | (?i:singapore)[ ]\d{{6}}
    | (?P<label>(?i:pin(?:[ ]?code)?|cep|c\.?p\.?))[ :.-]{{1,3}}(?:\d{{5}}-\d{{3}}|\d{{3}}[ ]?\d{{2,3}})
    ){BOUNDARY}""",
    re.VERBOSE,
)
_CODE = lazy(
    rf"""(?: \d{{5}}-\d{{3,4}} | \d{{4}}-\d{{3}} | \d\d-\d{{3}} | \d{{4}}[ ]?[A-Z]{{2}}(?=,?[ ]{{1,2}}[A-Z'])
    | (?:[A-Z]{{1,2}}-)?\d{{4,6}} | \d{{3}}[ ]\d{{2,3}} | [A-Z]\d\d[ ][A-Z\d]{{4}} ){_ENDS}""",
    re.VERBOSE,
)
_CODE_LABELS = frozenset({"pin", "pincode", "zip", "postcode", "postal"})
_STATE_CODES = frozenset(code.upper() for code in listed("state_codes", "australian_state_codes"))
_YEAR = lazy(r"(?:19|20)\d\d")
_POSTAL_DISTRICT = lazy(r"[ ](?:(?i:cedex)(?:[ ]\d\d?)?|\([A-Z]{2}\))(?!\w)")
_COUNTRIES = listed("countries")
_REGION = lazy(rf"{any_of(listed('regions') | _COUNTRIES)}{BOUNDARY}(?![ ]?:|['\u2019]s)")
_COUNTRY_LINE = lazy(rf"\r?\n[ >]{{0,24}}+(?={any_of(_COUNTRIES)}(?:[ ]\d{{4,6}})?[ ]?(?:[\r\n]|\Z))")
_REGION_STARTS = frozenset(name.split()[0] for name in listed("regions") | _COUNTRIES)
_LANDMARK = lazy(rf"{any_of(listed('landmarks'))}\b\.?[ ](?=[^\Wa-z\d])")
_CLAUSE_END = lazy(r"""[ ]{0,3}(?:\Z|[,.;!?)\]"'|<\r\n\t*।]|[-\u2013\u2014(+]|(?<=[ ])([A-Z]?[a-z]+))""")
_GOES_ON = frozenset(
    "and or but with for on in at by from since before after until where which when so as please".split()
)
_NOT_A_PLACE = (FUNCTION_WORDS | OTHER_FIELDS) - {"on", "may"}


@dataclass(slots=True)
class Locality:
    end: int
    weights: dict[str, int] = field(default_factory=dict)
    """What each kind of part counts for."""


def locality(text: str, street: Street) -> Locality:
    return _Reader(text, street).read()


class _Reader:
    def __init__(self, text: str, street: Street) -> None:
        self._text = text
        self._street = street
        self._found = Locality(street.end)
        self._position = street.end
        self._loose: list[str] = []  # words that nothing has vouched for yet
        self._part: list[str] = []  # words since the last comma or line break
        self._opened_by = ""
        self._towns = 0
        self._units = 0
        self._town_is_due = False

    def read(self) -> Locality:
        for _ in range(_MOST_PARTS):
            gap = _GAP.match(self._text, self._position)
            if not gap or gap.end() == self._position or (gap["dot"] and not self._may_pass_dot(gap)):
                break
            if sign := "line" if gap["line"] else "comma" if gap["comma"] else "dash" if gap["dash"] else "":
                self._close_part()
                self._opened_by = "comma" if gap["comma"] and gap["line"] else sign
            # Some forms leave a line empty where a country has no regions.
            country = _COUNTRY_LINE.match(self._text, gap.end()) if gap["line"] else None
            if not self._step(country.end() if country else gap.end(), bool(sign)):
                break
        self._close_part()
        return self._found

    def _may_pass_dot(self, gap: re.Match[str]) -> bool:
        if gap["comma"] or unit(self._text, gap.end()):
            return True
        word = _LAST_WORD.search(self._text, max(self._position - 12, 0), self._position)
        return word is not None and is_abbreviation(word[0].lower())

    def _step(self, start: int, parted: bool) -> bool:
        weights = self._found.weights
        if "postcode" not in weights:
            if "region" not in weights and (found := unit(self._text, start)):
                self._units += 1
                return self._units <= _MOST_UNITS and self._take("unit", *found)
            if self._postcode(start, parted) or self._inner_street(start):
                return True
        word = _WORD.match(self._text, start)
        if not word or word[0].lower() in _CODE_LABELS:
            return False
        key = word[0].lower()
        if key in _REGION_STARTS and (region := _REGION.match(self._text, start)) and self._is_region(region[0]):
            self._take("region", region.end(), POSSIBLE + bool(self._has_place()))
            return not ("postcode" in weights and region[0].lower() in _COUNTRIES)
        if word[0] in _STATE_CODES and self._has_place() and self._ends_clause(word.end()):
            return self._take("region", word.end(), POSSIBLE)
        if parted and (landmark := _LANDMARK.match(self._text, start)):
            self._part.append("near")
            self._position = landmark.end() - 1
            return True
        return self._place_word(word, key)

    def _is_region(self, name: str) -> bool:
        return (self._street.lower and name != "us") or not is_lower(name.removeprefix("the "))

    def _has_place(self) -> bool:
        return bool(self._loose or self._towns or "region" in self._found.weights or "area" in self._found.weights)

    def _postcode(self, start: int, parted: bool) -> bool:
        placed = self._has_place()
        if code := _SURE_CODE.match(self._text, start):
            state = code["state"]
            if code["label"] and self._opened_by == "line":  # the next field of a form
                return False
            if not state or (placed and (state.isupper() or self._street.lower or parted)):
                return self._take("postcode", code.end(), SURE + (self._street.lower and (parted or not state)))
            if state.isupper():
                return self._take("postcode", code.end(), POSSIBLE)
        code = _CODE.match(self._text, start)
        if not code:
            return False
        town = _WORD.match(self._text, code.end() + 1 + self._text.startswith(", ", code.end()))
        self._town_is_due = bool(
            town and self._text[code.end()] in " ," and self._is_name(town[0]) and not (placed and not parted)
        )
        if not (placed or self._town_is_due or (parted and len(code[0]) > 4)):
            return False
        if _YEAR.fullmatch(code[0]) and not (self._town_is_due and parted):
            return False
        supported = (placed or self._town_is_due) and len(code[0]) > 4
        return self._take("postcode", code.end(), POSSIBLE + supported + (supported and self._street.lower))

    def _inner_street(self, start: int) -> bool:
        """The street of ``Flat 2, Rose Court, 14 High Street``."""
        if self._street.shape is not Shape.PREMISES or "street" in self._found.weights:
            return False
        street = number_first(self._text, start)
        if not street or (street.lower and not self._street.lower):
            return False
        return self._take("street", street.end, street.weight)

    def _is_name(self, word: str) -> bool:
        return word.lower() not in _NOT_A_PLACE and (self._street.lower or not is_lower(word))

    def _place_word(self, word: re.Match[str], key: str) -> bool:
        joins = bool(self._part) and key in PARTICLES
        if not (joins or (self._is_name(word[0]) and word[0] != "on")) or len(self._loose) >= _MOST_LOOSE_WORDS:
            return False
        self._loose.append(key)
        self._part.append(key)
        self._position = word.end()
        if self._street.shape is Shape.PREMISES and len(self._part) > 1 and TYPES.get(key) == SURE:
            end = with_number(self._text, word.end())  # Bedok North Ave 2
            if 0 < end - word.end() <= 3:
                return self._take("area", end, LIKELY)
        if self._town_is_due and not joins and (district := _POSTAL_DISTRICT.match(self._text, word.end())):
            self._town_is_due = False
            return self._take("town", district.end(), POSSIBLE)
        if self._town_is_due and not joins and len(self._part) <= 3 and not self._street.lower:
            self._found.end = word.end()
        return True

    def _close_part(self) -> None:
        part, self._part = self._part, []
        if not part:
            return
        due, self._town_is_due = self._town_is_due, False
        weights = self._found.weights
        if part[-1] in PARTICLES or not (due or self._ends_clause(self._position)):
            return
        if due:
            self._towns += 1
            self._take("town", self._position, 0)
        elif "postcode" in weights or "region" in weights:
            return
        elif weight := self._area_weight(part):
            self._take("area", self._position, weight)
        elif self._opened_by == "comma" and self._towns < 2 and len(self._loose) == len(part) and _is_town(part):
            self._towns += 1
            self._take("town", self._position, POSSIBLE)

    def _ends_clause(self, position: int) -> bool:
        ending = _CLAUSE_END.match(self._text, position)
        if ending and ending[1]:
            return ending[1] in _GOES_ON or ending[1].lower() in OTHER_FIELDS
        return ending is not None

    def _area_weight(self, part: list[str]) -> int:
        if self._street.shape is Shape.TYPED and self._opened_by != "comma":
            return 0
        if part[0] == "near" or (len(part) > 1 and part[-1] in BUILDINGS):
            return POSSIBLE
        if len(part) < 2:
            return 0
        weight = TYPES.get(part[-1], 0)
        return LIKELY if weight == SURE or part[-1] in AREAS else min(weight, POSSIBLE)

    def _take(self, kind: str, end: int, weight: int) -> bool:
        weights = self._found.weights
        if kind in ("region", "postcode") and self._loose:
            self._towns += 1
        weights[kind] = max(weights.get(kind, 0), weight)
        self._found.end = self._position = end
        self._loose, self._part = [], []
        if kind == "unit":
            self._opened_by = ""
        return True


def _is_town(part: list[str]) -> bool:
    return len(part) <= 3 and not (len(part) > 1 and part[0] in GIVEN)
