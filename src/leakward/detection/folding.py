"""Rewrites a text so that the way a character is encoded cannot hide a value."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cache
from typing import NamedTuple

from leakward.payloads.patterns import lazy

# Zero-width characters, direction marks, soft hyphens and variation selectors.
_INVISIBLE = "\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff"
_ACCENTS = "\u0300-\u036f"
_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
_HYPHENS = "\u2010-\u2012\u2212"
_WIDE = "\u0983\uff01-\uff5e\U0001d400-\U0001d7ff"  # the Bengali visarga as a colon; full-width and mathematical forms
_ZEROS = (0x660, 0x6F0, 0x7C0, *range(0x966, 0xDE7, 0x80), 0xE50, 0xED0, 0xF20, 0x1040, 0x17E0, 0x1810)
_DIGITS = "".join(f"{chr(zero)}-{chr(zero + 9)}" for zero in _ZEROS)
_GREEK = "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03b9\u03bd\u03bf\u03c1"
_CYRILLIC = (
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0405\u0406\u0408"
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0455\u0456\u0458"
)
_LOOKALIKES = _GREEK + _CYRILLIC
_AS_LATIN = str.maketrans(_LOOKALIKES, "ABEZHIKMNOPTYXivop" + "ABEKMHOPCTXSIJaeopcyxsij")

_ANY = lazy(f"[{_INVISIBLE}{_ACCENTS}{_SPACES}{_HYPHENS}{_WIDE}{_DIGITS}{_LOOKALIKES}]")
_REPLACED = lazy(f"[{_SPACES}{_HYPHENS}{_WIDE}{_DIGITS}]")
_REMOVED = lazy(f"[{_INVISIBLE}{_ACCENTS}][{_INVISIBLE}{_ACCENTS}]*")  # searched for faster than with a +
_LOOKALIKE = lazy(f"[{_LOOKALIKES}]")
# Greek and Russian words stay as they are. Only a letter that touches a Latin one or a digit is in disguise.
_DISGUISED = lazy(f"[{_LOOKALIKES}](?:(?<=[A-Za-z0-9].)[{_LOOKALIKES}]*+|[{_LOOKALIKES}]{{0,8}}+(?=[A-Za-z0-9]))")
_ACCENTED = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
_ASCII = bytes(range(128))
_FEW = 16
_SHORT = 100  # characters
_STROKED = dict(zip("øØłŁđĐðÐ\u0131ßæÆœŒ", "oOlLdDdDisaAoO", strict=True))


class Folded(NamedTuple):
    text: str
    places: list[int]
    """Where in ``text`` something was taken out."""
    shifts: list[int]
    """How much was taken out before each of those places, and in all."""
    accents: frozenset[int] = frozenset()
    """The places where it belonged to the letter before."""

    def original(self, start: int, end: int) -> tuple[int, int]:
        before_end = bisect_right if end in self.accents else bisect_left
        return start + self.shifts[bisect_right(self.places, start)], end + self.shifts[before_end(self.places, end)]


def fold(text: str) -> Folded:
    places: list[int] = []
    shifts = [0]
    rare = beyond_ascii(text)
    if not _ANY.search(rare):
        return Folded(text, places, shifts)
    accents = set()

    def remove(run: re.Match[str]) -> str:
        places.append(run.start() - shifts[-1])
        shifts.append(shifts[-1] + len(run[0]))
        if unicodedata.combining(run[0][0]):
            accents.add(places[-1])
        return ""

    if _REPLACED.search(rare):
        text = _REPLACED.sub(lambda char: _plain(char[0]), text)
    if _REMOVED.search(rare):
        text = _REMOVED.sub(remove, text)
    if _LOOKALIKE.search(beyond_ascii(text)):
        text = _DISGUISED.sub(lambda run: run[0].translate(_AS_LATIN), text)
    return Folded(text, places, shifts, frozenset(accents))


@cache
def _plain(char: str) -> str:
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if char == "\u0983":
        return ":"
    if char.isspace():
        return " "
    return "-" if "\u2010" <= char <= "\u2212" else unicodedata.normalize("NFKC", char)[0]


def unaccented(text: str) -> str:
    """Of the same length, so offsets carry over."""
    if text.isascii():
        return text
    if len(text) < _SHORT or len(accented := set(_ACCENTED.findall(beyond_ascii(text)))) > _FEW:
        return _ACCENTED.sub(lambda char: _base(char[0]), text)
    for char in accented:
        text = text.replace(char, _base(char))
    return text


def beyond_ascii(text: str) -> str:
    """Only the characters that are not ASCII. Most texts have few, and this is ten times as fast as a search."""
    return text.encode(errors="ignore").translate(None, _ASCII).decode()


@cache
def _base(char: str) -> str:
    return _STROKED.get(char) or unicodedata.normalize("NFD", char)[0]
