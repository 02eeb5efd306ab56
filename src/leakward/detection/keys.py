"""What a path of keys says about the value under it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from leakward.catalog.categories import Link
from leakward.detection.rules import Candidate, Clue, Kind, Labels
from leakward.detection.words import endings, lists_against, split, word_list
from leakward.payloads import BESIDE_CONTACT

NEAREST_KEYS = 4
_KEY_END = 100  # characters
_CACHED_PATHS = 4096
_CACHED_PATH_LENGTH = 400
_SOURCE_KEYS = word_list("source_keys")
_NEXT_ITEM = re.compile(r" {0,3}(?:[,;|/] {0,3}|(?=[(<]))")


class Evidence(NamedTuple):
    clues: tuple[Clue, ...] = ()
    against: frozenset[str] = frozenset()
    source: bool = False
    """The value is a line of source code."""


class KeyReader:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._made: dict[str, list[Clue]] = {}
        self._cache: dict[tuple[str, ...], Evidence] = {}

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for label, together in self._labels.together.items():
            # `$name` is a person's, where `name` could be anything's.
            spellings.setdefault(label if label.startswith("$") else together, []).append(label)
        return spellings

    def _clues(self, key: str) -> list[Clue]:
        if key not in self._spellings:
            return []
        if key not in self._made:
            clues = self._labels.clues(self._spellings[key])
            self._made[key] = [clue for clue in clues if clue.kind is not Kind.PHRASE]
        return self._made[key]

    def read(self, keys: tuple[str, ...]) -> Evidence:
        keys = keys[-NEAREST_KEYS:]
        evidence = self._cache.get(keys)
        if evidence is None:
            evidence = self._read(keys)
            if sum(map(len, keys)) <= _CACHED_PATH_LENGTH:
                if len(self._cache) >= _CACHED_PATHS:
                    self._cache.clear()
                self._cache[keys] = evidence
        return evidence

    def _read(self, keys: tuple[str, ...]) -> Evidence:
        if keys[-1:] == (BESIDE_CONTACT,):
            return self._beside_contact(keys[:-1])
        words = [word for key in keys for word in split(key[-_KEY_END:])]
        clues = [*self._clues(keys[-1])] if keys and keys[-1].startswith("$") else []
        for ending, before in endings(words):
            listed = self._clues(ending) or self._clues(_singular(ending))
            clues += [clue for clue in listed if clue.holds_after(before)]
        return Evidence(tuple(clues), lists_against(words), not _SOURCE_KEYS.isdisjoint(keys))

    def _beside_contact(self, keys: tuple[str, ...]) -> Evidence:
        """A company has a name and a phone number too, so the key of the object still counts."""
        evidence = self.read(keys)
        owner = split(keys[-2][-_KEY_END:])[-1:] if len(keys) > 1 else []
        spellings = [*owner, *map(_singular, owner), *(word.replace("ies", "y") for word in owner)]
        added = [clue for clue in self._clues(BESIDE_CONTACT) if all(map(clue.holds_after, spellings))]
        return evidence._replace(clues=(*evidence.clues, *added))


def _singular(word: str) -> str:
    return word[:-2] if word.endswith("sses") else word.removesuffix("s")


def under_key(text: str, clues: Iterable[Clue], offset: int = 0) -> Iterator[Candidate]:
    """The values in a text that is wholly under a key: all of it, or else the items of a list like ``a, b``."""
    value = text.strip()
    offset += len(text) - len(text.lstrip())
    for clue in clues:
        whole = clue.rule.pattern.fullmatch(value)
        for match in [whole] if whole else _items(value, clue):
            candidate = clue.judge(match, offset)
            if candidate and (not clue.rule.reader or _ends_an_item(value, candidate.detection.end - offset)):
                yield candidate


def _ends_an_item(value: str, end: int) -> bool:
    return end >= len(value) - 1 or _NEXT_ITEM.match(value, end) is not None


def _items(value: str, clue: Clue) -> Iterator[re.Match[str]]:
    position = 0
    while clue.rule.form.link is not Link.KEY and (match := clue.rule.pattern.match(value, position)):
        gap = _NEXT_ITEM.match(value, match.end())
        if gap or match.end() == len(value):
            yield match
        if not gap:
            return
        position = gap.end()
