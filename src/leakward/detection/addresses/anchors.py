"""Finds the few places in a text where the grammar is worth trying: numbers near a word of addresses."""

import re
import string
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from leakward.detection.addresses.lexicon import ENDINGS, LEADING_TYPES, SHORT_ENDINGS, SURE, TYPES, listed
from leakward.detection.search import Automaton, Hit, hits
from leakward.payloads.patterns import lazy

_KEPT = {**{letter: letter for letter in string.ascii_letters + "?"}, **dict.fromkeys(string.digits, "9")}
_FOLD = "".join(_KEPT.get(chr(byte), " ") for byte in range(256)).encode()
_NUMBER = lazy(r"[0-9](?<![0-9_$€£₹%+=@\\].)(?<![0-9][-.:/].)(?<![A-Za-z]{2}.)[0-9]{0,5}+(?![0-9]|[.:][0-9])")
_DIGIT = lazy("[0-9]")
_NOT_LATIN = lazy(rb"\?\?\?[? ]*+")
_NAME_BEFORE = lazy(r"(?<![\w.'-])(?:[A-Z][\w.'-]{0,30}+ ){1,3}\Z")


class _Reach(NamedTuple):
    """How far from a word the number of its address can start."""

    before: int
    after: int
    names_street: bool = False


def anchors(text: str) -> list[int]:
    """Where a number, or a street without one, starts."""
    found: set[int] = set()
    searched_from = searched_to = 0  # the reaches of neighbours overlap
    for index, start, end in hits(_search, text):
        before, after, names_street = _REACHES[index]
        limit = end + after
        first = start - before if start > before else 0
        if not searched_from <= first <= searched_to:
            searched_from = searched_to = first
        if limit > searched_to:
            if _DIGIT.search(text, searched_to, limit):
                numbers = map(re.Match.start, _NUMBER.finditer(text, searched_to, limit + 8))
                found.update(number for number in numbers if number < limit)
            searched_to = limit
        if names_street and (name := _NAME_BEFORE.search(text, max(start - 48, 0), start)):
            found.add(name.start())
    return sorted(found)


def _search(text: str) -> list[Hit]:
    folded = _fold(text)
    if b"9" not in folded:
        return []
    # The space in front moves each hit onto its word's start.
    found = _LATIN.find(b" %b " % folded)
    if not text.isascii() and b"???" in folded:
        for run in _NOT_LATIN.finditer(folded):
            base = max(run.start() - 4, 0)
            words = text[base : run.end()].encode(errors="replace").decode()
            found += [(-1, base + start, base + end) for _, start, end in _OTHERS.find_matches_as_indexes(words)]
    return found


def _fold(text: str) -> bytes:
    """One byte a character, so offsets carry over. Digits become 9, and signs a space."""
    return text.encode("ascii", "replace").translate(_FOLD)


def _searches() -> tuple[Automaton, AhoCorasick, list[_Reach]]:
    """A search for the words in Latin script and one for the rest, which share the last reach."""
    latin: dict[bytes, _Reach] = {}
    others = set()
    for spelling, reach in _triggers():
        if not spelling.isascii() and max(spelling) > "\u0370":
            others.add(spelling.strip(" 9"))
            continue
        folded = _fold(spelling)
        known = latin.setdefault(folded, reach)
        if known != reach:
            before, after = max(known.before, reach.before), max(known.after, reach.after)
            latin[folded] = _Reach(before, after, known.names_street or reach.names_street)
    automaton = Automaton(list(latin), overlapping=True)
    return automaton, AhoCorasick(sorted(others)), [*latin.values(), _Reach(48, 48)]


def _triggers() -> Iterator[tuple[str, _Reach]]:
    """A word that prose is full of counts only with a capital. In lower case its address has a label or a postcode."""
    for word, weight in TYPES.items():
        yield from _spelt(" {} ", word, _Reach(44, 0, weight == SURE), lower=weight == SURE)
    for word, weight in LEADING_TYPES.items():
        yield from _spelt(" {} ", word, _Reach(12, 44), lower=weight == SURE)
        yield from ((f"9{gap}{word} ", _Reach(8, 0)) for gap in (" ", "  "))
    for word, gap in product((*ENDINGS, *SHORT_ENDINGS), (" ", "  ")):
        yield from _spelt(f"{{}}{gap}9", word, _Reach(0, 0))
    for word, gap in product((*listed("units", "boxes"), "box", "no"), (" ", "  ")):
        yield from _spelt(f" {{}}{gap}9", word, _Reach(0, 0))
    for word in listed("dwellings"):
        yield from _spelt(" {} ", word, _Reach(40, 8))
    for word in listed("sure_cues", "likely_cues"):
        yield from _spelt(" {} ", word, _Reach(0, 40))
    for word in ("highway", "hwy", "route", "fm"):
        yield from _spelt(" {} 9", word, _Reach(24, 0))
    for ending in _postcodes():
        yield ending, _Reach(90, 0)


def _spelt(frame: str, word: str, reach: _Reach, lower: bool = True) -> Iterator[tuple[str, _Reach]]:
    for spelling in dict.fromkeys((word.capitalize(), word.title(), word.upper(), *([word] if lower else []))):
        yield frame.format(spelling), reach


def _postcodes() -> Iterator[str]:
    for code, gap in product(listed("state_codes", "australian_state_codes"), (" ", "  ")):
        yield from (f" {code}{gap}99999", f" {code.upper()}{gap}9999")
    for region in listed("regions", "countries"):
        yield f"  {region.title()} "
        yield f" {region.title()} 9999"
    for first in string.ascii_uppercase:
        yield f" 9{first}9 "
        yield from (f" 9{first}{second} " for second in "ABDEFGHJLNPQRSTUWXYZ")
        yield f"9  99999 {first}"


_LATIN, _OTHERS, _REACHES = _searches()
