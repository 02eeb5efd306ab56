"""Finds names that no label announces: by the lists, beside other personal data, and where a known one recurs."""

import re
import string
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from leakward.detection.folding import unaccented
from leakward.detection.names.lexicon import (
    FAMILY,
    FAMILY_ENDINGS,
    GIVEN,
    GIVEN_OR_WORD,
    RENOWNED,
    Sort,
    cues,
    key_of,
    sort_of,
)
from leakward.detection.names.reading import TITLES, WORD, Name, Span, read
from leakward.detection.rules import Candidate
from leakward.detection.search import Automaton, Hit, hits
from leakward.model.detection import Detection
from leakward.model.terms import Confidence
from leakward.payloads.patterns import lazy

_CATEGORY = "person_name"
_BESIDE = frozenset("email phone address ssn date_of_birth card passport aadhaar driving_licence health_id".split())
_REACH = 64  # characters
_SHORT = 120  # characters; a short text is not worth building the automaton for
_MOST_RECURRING = 2000  # words

_BUSINESS, _EPONYMS, _BEFORE_THINGS = cues("business"), cues("eponyms"), cues("before_things")
_BEFORE_PLACES, _ROLES = cues("before_places"), cues("roles")
_BEFORE_OTHERS = _BEFORE_THINGS | _BEFORE_PLACES
_BEFORE_PEOPLE, _AFTER_PEOPLE = cues("before_people"), cues("after_people")

_CAPITAL = re.compile("[A-ZÀ-ÞĀ-Ž]")
_CAPITALISED = re.compile(rf"(?=[A-ZÀ-ÞĀ-Ž])(?<![\w'\u2019./@\\-]){WORD}")
# Between lower-case words that are no particles, "April" or "Page" is not worth reading.
_LONE = lazy(r"([A-Z][a-z]++)(?:\.|,?[ ][a-z]{4}|,?[ ](?:the|has|had|is|was|to|in|and|by|for|on|at|if|so|but)\b)")
_PLAIN = lazy(r"[A-Z][a-z]++(?=[ .,\n])")
_SELDOM_ALONE = (Sort.GIVEN_OR_WORD, Sort.FAMILY_OR_WORD, Sort.PLACE, Sort.WORD)
_LETTERS = lazy(r"[^\W\d_]+")
# Matched backwards: the word before, with any initials between.
_PREVIOUS = lazy(r"(?P<gap>(?:[ ]?\.?[A-Z](?=[ .]))*[ ],?|[ ]\.)(?P<word>[^\W\d_](?:[^\W\d_]|['\u2019-]){0,30}+)")
_CLAUSE = lazy(r"[^\n,;:()\"]{0,60}")
_POSSESSIVE = lazy(r"['\u2019]s?[ ]([a-z]+)")
_VERSION = lazy(r"[ -]v?\d")
_ADDRESSED = lazy(r"[,:!][ ]|[ ]\(")
_TO_CONTACT = lazy(
    r"[ ]{0,2}(?:[-,|/(<\t\u2013\u2022]|\n{1,2}|[ ](?:at|on|of|from|lives[ ](?:at|in|on))(?=[ ]))[ ]{0,8}"
    r"(?:(?i:dob|ssn|born(?:[ ]on)?|e-?mail|phone|tel|mobile|address)[:.]?[ ]{1,8})?"
)


def in_prose(text: str, known: Sequence[Candidate]) -> list[Candidate]:
    if text.islower() or not _CAPITAL.search(text):
        return []
    anchors = _anchors(text)
    if not (anchors or known):
        return []
    sure = [found for found, _ in known if found.confidence is not Confidence.LOW]
    labelled = {(found.start, found.end) for found in sure if found.category == _CATEGORY}
    spans = set(_listed(text, anchors, {start for start, _ in labelled}))
    reached = 0  # what lies within another value, or before it, has been looked at
    for start, end, category in sorted(
        [*((d.start, d.end, d.category) for d in sure), *((*span, "") for span in spans)]
    ):
        if category in _BESIDE and start > reached + 2:
            spans.update(_before_contact(text, max(start - _REACH, reached), start))
        reached = max(reached, end)
    named = spans | labelled
    if named and len(text) > _REACH:
        spans.update(_recurring(text, named))
    return [Candidate(Detection(_CATEGORY, start, end, Confidence.MEDIUM), False) for start, end in sorted(spans)]


@cache
def _automaton() -> tuple[Automaton, int, int]:
    """Finds names, then surnames' endings and middle initials, then roles. With where each kind's patterns end."""
    names = [word.capitalize() for word in sorted(GIVEN | GIVEN_OR_WORD | FAMILY) if len(word) > 2]
    marks = [ending + sign for ending in FAMILY_ENDINGS for sign in " ,.'\n)"]
    marks += [f" {letter}. " for letter in string.ascii_uppercase]
    roles = [f"{spelling} " for role in sorted(_ROLES) for spelling in (role, role.capitalize())]
    patterns = [pattern.encode() for pattern in (*names, *marks, *roles)]
    return Automaton(patterns, overlapping=True), len(names), len(names) + len(marks)


def _search(text: str) -> list[Hit]:
    return _automaton()[0].find(unaccented(text).encode("ascii", "replace") + b" ")


def _anchors(text: str) -> list[int]:
    """Where a capitalised word starts that is worth a closer look, in order."""
    if len(text) <= _SHORT:
        return [word.start() for word in _CAPITALISED.finditer(text) if sort_of(key_of(word[0])) > Sort.PLACE]
    _, first_mark, first_role = _automaton()
    found = set()
    for index, start, end in hits(_search, text):
        if index >= first_role:
            start = end
        elif index >= first_mark:
            start = max(text.rfind(" ", max(start - 30, 0), start), text.rfind("\n", max(start - 30, 0), start)) + 1
        elif text[end : end + 1].isalnum():
            continue
        if _CAPITALISED.match(text, start):
            found.add(start)
    return sorted(found)


def _listed(text: str, anchors: list[int], labelled: set[int]) -> Iterator[Span]:
    reached = 0
    for anchor in anchors:
        if anchor < reached or anchor in labelled:
            continue
        if _is_lone_word(text, anchor):
            continue
        start, before = anchor, _previous(text, anchor)
        name = None
        if before and before.word[0].isupper() and before.key not in _BEFORE_PLACES:
            longer = read(text, before.start)
            if longer and longer.end > anchor and longer.is_full:
                name, start = longer, longer.start
                before = _previous(text, start)
        if not name and (word := _PLAIN.match(text, anchor)) and _starts_no_name(word[0].lower()):
            continue
        name = name or read(text, start)
        if name:
            reached = name.end if name.is_full else reached
            if _is_person(text, name, before) and not _is_public(text, name):
                yield name.start, name.end


def _is_lone_word(text: str, start: int) -> bool:
    if not (lone := _LONE.match(text, start)) or sort_of(key := lone[1].lower()) not in _SELDOM_ALONE or key in TITLES:
        return False
    return text[max(start - 32, 0) : start].removesuffix(" ").rpartition(" ")[2].islower()


def _starts_no_name(key: str) -> bool:
    return sort_of(key) <= Sort.PLACE and key not in TITLES


class _Previous(NamedTuple):
    start: int
    word: str
    key: str
    adjoins: bool
    """No comma stands between."""


def _previous(text: str, position: int) -> _Previous | None:
    match = _PREVIOUS.match(text[max(position - 48, 0) : position][::-1])
    if not match or (match["gap"] == " ." and len(match["word"]) > 2):
        return None
    word = match["word"][::-1]
    return _Previous(position - match.end(), word, key_of(word), "," not in match["gap"])


def _is_person(text: str, name: Name, before: _Previous | None) -> bool:
    key = before.key if before and before.adjoins else ""
    if key in _BEFORE_THINGS or (key in _BEFORE_PLACES and before and before.word[0].isupper()):
        return False
    if (owned := _POSSESSIVE.match(text, name.end)) and owned[1] in _EPONYMS:
        return False
    following = _LETTERS.match(text, name.end + 1) if text.startswith(" ", name.end) else None
    after = following[0] if following else ""
    if after in _EPONYMS:
        return False
    if name.is_full:
        return True
    if name.cut_short or text[name.start : name.end].isupper():
        return False
    if key in _ROLES and min(name.sorts) > Sort.PLACE and (len(name.sorts) > 1 or name.sorts[0] >= Sort.FAMILY):
        return True
    if name.sorts != (Sort.GIVEN,) or _VERSION.match(text, name.end):
        return False
    if before and key and before.word[0].isupper() and key not in _BEFORE_PEOPLE:
        return False  # the end of a longer title
    starts_line = name.start == 0 or text[name.start - 1] == "\n"
    addressed = starts_line and _ADDRESSED.match(text, name.end) is not None
    return key in _BEFORE_PEOPLE or after in _AFTER_PEOPLE or owned is not None or addressed


def _is_public(text: str, name: Name) -> bool:
    """A business, or someone whom a text names only as its topic."""
    if " ".join(_LETTERS.findall(key_of(text[name.start : name.end]))) in RENOWNED:
        return True
    before = _CLAUSE.match(text[max(name.start - 40, 0) : name.start][::-1])
    after = _CLAUSE.match(text, name.end)
    around = f"{before[0][::-1].rpartition('. ')[2] if before else ''} {after[0].partition('. ')[0] if after else ''}"
    return not _BUSINESS.isdisjoint(_LETTERS.findall(around.lower()))


def _before_contact(text: str, first: int, position: int) -> Iterator[Span]:
    """A name that the lists are not sure of, or do not know, right before a contact detail."""
    reached = 0
    for word in _CAPITALISED.finditer(text, first, position):
        if word.start() < reached or sort_of(key_of(word[0])) is Sort.WORD:
            continue
        if not (name := read(text, word.start())) or name.end > position:
            continue
        reached = name.end
        before = _previous(text, name.start)
        if name.cut_short or (before and before.adjoins and before.key in _BEFORE_OTHERS):
            continue
        spelled = text[name.start : name.end]
        if name.is_full or (name.sorts == (Sort.GIVEN,) and not spelled.isupper()):
            yield name.start, name.end
        elif _TO_CONTACT.fullmatch(text, name.end, position) and not spelled.isupper():
            captioned = text[max(name.start - 6, 0) : name.start].lower() == "name: "
            in_title = before is not None and before.adjoins and before.word[0].isupper()
            plausible = min(name.sorts) > Sort.PLACE and (len(name.sorts) in (2, 3) or name.sorts[0] > Sort.UNKNOWN)
            if (captioned and not _previous(text, name.start - 6)) or (plausible and not in_title):
                yield name.start, name.end


def _recurring(text: str, named: set[Span]) -> Iterator[Span]:
    """After "Tamsin Okonkwo", a lone "Tamsin" or "Okonkwo" in the same text is the same person."""
    words = {word for start, end in sorted(named)[:_MOST_RECURRING] for word in _CAPITALISED.findall(text, start, end)}
    telling = sorted(word for word in words if len(word) > 2 and _stands_alone(sort_of(key_of(word))))
    if not telling:
        return
    search = AhoCorasick(telling, MatchKind.LeftmostLongest, False, Implementation.NoncontiguousNFA)
    starts = {start for start, _ in named}
    ends = {end for _, end in named}
    for _, start, end in hits(
        lambda part: search.find_matches_as_indexes(part.encode(errors="replace").decode()), text
    ):
        if start in starts or end in ends or not (word := _CAPITALISED.match(text, start)) or word.end() != end:
            continue
        if (name := read(text, start)) and not name.cut_short:
            yield name.start, name.end


def _stands_alone(sort: Sort) -> bool:
    return sort >= Sort.FAMILY or sort is Sort.UNKNOWN
