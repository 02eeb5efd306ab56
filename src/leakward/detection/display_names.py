"""The name before an email address in angle brackets: ``Mira Voss <mira@fernpost.net>``."""

import re
from collections.abc import Iterable, Iterator

from leakward.detection.keys import KeyReader, under_key
from leakward.detection.rules import Candidate
from leakward.detection.words import word_list
from leakward.payloads import BESIDE_CONTACT, is_persons
from leakward.payloads.patterns import lazy

_LOOK_BACK = 80
_OPENERS = word_list("before_names")
_NAME = lazy(
    r"""
    (?: "(?P<quoted>[^"\n]{2,70})"
      | (?<![\w'\u2019-])(?P<bare>(?:[A-ZÀ-ÞĀ-Ž][\w'\u2019-]*+(?:(?<!\w{3})\.)?[ ]
            (?:(?:van|von|der|den|de|da|del|di|la|bin|al)[ ]){0,2}){0,3}[A-ZÀ-ÞĀ-Ž][\w'\u2019-]*+) )
    [ ]?<\Z
    """,
    re.VERBOSE,
)


def display_names(text: str, candidates: Iterable[Candidate], keys: KeyReader) -> Iterator[Candidate]:
    for found, _ in candidates:
        if found.category != "email" or not text.endswith("<", 0, found.start):
            continue
        if match := _NAME.search(text, max(found.start - _LOOK_BACK, 0), found.start):
            name = _without_openers(match[match.lastgroup or 0])
            if is_persons(name, [text[found.start : found.end]]):
                start = match.end(match.lastgroup or 0) - len(name)
                yield from under_key(name, keys.read((BESIDE_CONTACT,)).clues, start)


def _without_openers(name: str) -> str:
    """A sentence's first word has a capital too."""
    first, _, rest = name.partition(" ")
    return _without_openers(rest) if first.lower() in _OPENERS else name
