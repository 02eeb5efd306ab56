"""Splits keys into words, and holds the word lists of ``words.yaml``."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from leakward.catalog.files import read
from leakward.catalog.glossary import translated
from leakward.detection.folding import unaccented

_LISTS = read(Path(__file__).with_name("words.yaml"))
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?(?:[^\W\dA-Z_]|[\u0900-\u0963\u0981-\u09e3])+")  # vowel signs are no \w
_LONGEST_KEY = 4  # words


def word_list(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


def split(key: str) -> list[str]:
    """The lower-case words of a key in any case style, without accents. Digits only separate them."""
    return list(map(str.lower, _WORD.findall(unaccented(key))))


def run_together(label: str) -> str:
    together = unaccented(label).replace(" ", "")
    return together if together.isalpha() and together.islower() else "".join(split(label))


def in_any_language(words: Iterable[str]) -> frozenset[str]:
    """As ``split`` would give them."""
    return frozenset(map(run_together, translated(words)))


def with_abroad(name: str) -> frozenset[str]:
    """A list of English words, and the list of the same name for the other languages."""
    return word_list(name) | word_list(f"{name}_abroad")


_OF = word_list("postpositions")
_NEUTRAL = in_any_language(word_list("neutral")) | word_list("neutral_abroad")
_AGAINST = {
    name: (in_any_language(entry["keys"].split()), frozenset(entry.get("within", "").split()))
    for name, entry in _LISTS["against"].items()
}
_ANY_AGAINST = frozenset().union(*(words for pair in _AGAINST.values() for words in pair))
KEYS_ONLY = frozenset(name for name, entry in _LISTS["against"].items() if entry.get("keys_only"))
SUPPORT = {name: in_any_language(words.split()) for name, words in _LISTS["support"].items()}


def owner(words: Sequence[str]) -> str:
    """Of the words before a label, the one that says whose it is. In Hindi an "of" stands between them."""
    for word in words[:-3:-1]:
        if word not in _OF:
            return word
    return ""


def endings(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to read the end of a key, run together, with the word before it. The longest come first."""
    for end in range(len(words), max(len(words) - _LONGEST_KEY, 0), -1):
        for start in range(max(end - _LONGEST_KEY, 0), end):
            yield "".join(words[start:end]), owner(words[:start])
        if words[end - 1] not in _NEUTRAL:
            return


def lists_against(words: Sequence[str]) -> frozenset[str]:
    """The names of the ``against`` lists that a key, or the words before a value, fall under."""
    if words and words[-1] not in _NEUTRAL:  # as nearly always
        last = {"".join(words[start:]) for start in range(-_LONGEST_KEY, 0)}
    else:
        last = {ending for ending, _ in endings(words)}
    if _ANY_AGAINST.isdisjoint(words) and _ANY_AGAINST.isdisjoint(last):
        return frozenset()
    if words and words[-1] in ("id", "code"):
        last.update(words[-2:-1])  # an order id says what an order does
    return frozenset(
        name for name, (keys, within) in _AGAINST.items() if not (keys.isdisjoint(last) and within.isdisjoint(words))
    )
