"""Checks of government numbers: those that ``stdnum`` lacks or reads in another spelling, and those with no format."""

import re
from collections.abc import Iterable
from itertools import cycle
from operator import mul

from stdnum import luhn
from stdnum.es import dni
from stdnum.fi import hetu
from stdnum.gb import utr

_SIGNS = re.compile(r"[ ./-]")
_NRIC_SERIES = {
    "S": (0, "JZIHGFEDCBA"),
    "T": (4, "JZIHGFEDCBA"),
    "F": (0, "XWUTRQPNMLK"),
    "G": (4, "XWUTRQPNMLK"),
    "M": (3, "XWUTRQPNJLK"),
}
_NINO = re.compile(r"(?!BG|GB|KN|NK|NT|TN|ZZ)[^DFIQUV][^DFIOQUV]\d{6}[A-D]")
_PERIOD = re.compile(
    r"""
    (?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d(?:[ ]\d\d)? | [0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d
    | [0-3]?\d/[0-3]?\d/\d\d | [0-3]?\d-(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)-\d{2,4}
    | (?:FY)?(?:19|20)\d\d[-/](?:(?:19|20)\d\d|\d\d) | FY\d{2,4}
    """,
    re.VERBOSE,
)
_TERM = re.compile(r"[A-Z]+-\d\d?")


def _compact(value: str) -> str:
    return _SIGNS.sub("", value).upper()


def _products(digits: str, weights: Iterable[int]) -> Iterable[int]:
    return map(mul, map(int, digits), weights)


def _cross_sum(digits: str, weights: Iterable[int]) -> int:
    return sum(sum(divmod(product, 10)) for product in _products(digits, weights))


def _place_in_alphabet(letter: str) -> str:
    return f"{int(letter, 36) - 9:02}"


def serial(value: str) -> bool:
    """Unlike what else follows the name of a document: a date, a span of years, or a word such as ICD-10."""
    return not (_PERIOD.fullmatch(value) or _TERM.fullmatch(value))


def long_serial(value: str) -> bool:
    """Some words away from its label, a number must also be unlike a count, a round sum or a date without signs."""
    return (
        sum(map(str.isdigit, value)) >= 7
        and not re.fullmatch(r"\d+0000|(?:19|20)\d\d[01]\d[0-3]\d", value)
        and serial(value)
    )


def au_medicare(value: str) -> bool:
    """The card's issue number, and the holder's line on the card, follow the check digit."""
    number = _compact(value)
    return sum(_products(number[:8], cycle((1, 3, 7, 9)))) % 10 == int(number[8])


def br_cns(value: str) -> bool:
    return sum(_products(_compact(value), range(15, 0, -1))) % 11 == 0


def br_pis(value: str) -> bool:
    number = _compact(value)
    return -sum(_products(number, (3, 2, 9, 8, 7, 6, 5, 4, 3, 2))) % 11 % 10 == int(number[10])


def ca_ohip(value: str) -> bool:
    """The letters of the card's version code are not checked."""
    return luhn.is_valid(_compact(value)[:10])


def de_kvnr(value: str) -> bool:
    return _cross_sum(_place_in_alphabet(value[0]) + value[1:9], cycle((1, 2))) % 10 == int(value[9])


def de_rvnr(value: str) -> bool:
    number = _compact(value)
    digits = number[:8] + _place_in_alphabet(number[8]) + number[9:11]
    return _cross_sum(digits, (2, 1, 2, 5, 7, 1, 2, 1, 2, 1, 2, 1)) % 10 == int(number[11])


def es_dni(value: str) -> bool:
    return dni.is_valid(_compact(value))


def fi_hetu(value: str) -> bool:
    """Its hyphen gives the century, so it must not be stripped."""
    return hetu.is_valid(value)


def sg_nric(value: str) -> bool:
    number = value.upper()
    offset, letters = _NRIC_SERIES[number[0]]
    return letters[(offset + sum(_products(number[1:8], (2, 7, 6, 5, 4, 3, 2)))) % 11] == number[8]


def uk_nino(value: str) -> bool:
    """It has no check digit, but many prefixes are never issued."""
    return _NINO.fullmatch(_compact(value)) is not None


def uk_utr(value: str) -> bool:
    """Payment slips put a K after it."""
    return utr.is_valid(value.removesuffix("K"))


def us_dea(value: str) -> bool:
    return sum(_products(value[2:8], cycle((1, 2)))) % 10 == int(value[8])


def us_npi(value: str) -> bool:
    """The check digit covers the prefix that the number has on a health card."""
    return luhn.is_valid(f"80840{value}")
