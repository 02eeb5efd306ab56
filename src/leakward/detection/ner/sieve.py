"""Turns a model's guesses into detections, and drops the kinds that it is known to get wrong."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from leakward.catalog.categories import load_categories
from leakward.catalog.files import read
from leakward.catalog.vendors import load_vendors
from leakward.detection.ner.backend import Guess
from leakward.detection.ner.labels import NAME
from leakward.detection.ner.letters import splits_word
from leakward.model.detection import Detection
from leakward.model.terms import Confidence

_LISTS = {name: frozenset(words.split()) for name, words in read(Path(__file__).with_name("words.yaml")).items()}
_LONGEST = 200
_CONTEXT = 24
_WORD = re.compile(r"\S+")
_PUNCTUATION = ".,:;!?\"'()[]"
# Part of an identifier, a path, an email address or a call; or a thing that is named after someone.
_NOT_BEFORE = re.compile(r"(?:[_/\\@$#<]|\w\.|\b(?:[Tt]he|import|class|new|def|extends)[ ])\Z")
_NOT_AFTER = re.compile(r"[_/\\@(\[]|\.\w|[ ]?=|-\d")
_NEXT_WORD = re.compile(r"[ ](?:&[ ])?(\w+)")
_CAMEL_CASE = re.compile(r"[a-z]{3}[A-Z]|\b[a-z]{2,}[A-Z]")  # McAllister and DiMaggio pass
_LONG_PREFIX = re.compile(r"\b(?:Fitz|Della|Vander)")


def sifted(text: str, guesses: Iterable[Guess], threshold: float) -> Iterator[Detection]:
    """A model is never more than fairly sure, since a report cannot show its evidence."""
    for guess in _united(_whole(text, guess) for guess in guesses if guess.score >= threshold):
        if guess.end - guess.start > _LONGEST:
            continue
        if guess.category == NAME:
            if name := _name(text, guess, threshold):
                yield name
        elif sum(map(str.isalpha, text[guess.start : guess.end])) > 1:  # a house number alone says nothing
            yield Detection(guess.category, guess.start, guess.end, Confidence.MEDIUM)


def _whole(text: str, guess: Guess) -> Guess:
    start, end = guess.start, guess.end
    while splits_word(text, start) and end - start <= _LONGEST:
        start -= 1
    while splits_word(text, end) and end - start <= _LONGEST:
        end += 1
    return guess._replace(start=start, end=end)


def _united(guesses: Iterable[Guess]) -> list[Guess]:
    """Two windows may each have seen a value, or a part of it."""
    united: list[Guess] = []
    for guess in sorted(guesses):
        if united and guess.start < united[-1].end:
            last = united.pop()
            guess = max(last, guess, key=lambda g: g.score)._replace(start=last.start, end=max(last.end, guess.end))
        united.append(guess)
    return united


def _name(text: str, guess: Guess, threshold: float) -> Detection | None:
    words = list(_WORD.finditer(text, guess.start, guess.end))
    while words and _bare(words[0]) in _LISTS["around"]:
        words.pop(0)
    while words and _bare(words[-1]) in _LISTS["around"]:
        words.pop()
    if not words:
        return None
    start, end = words[0].start(), words[-1].end()
    name = text[start:end]
    if sum(map(str.isalpha, name)) < 2 or any(map(str.isdigit, name)) or _in_a_thing(text, start, end, words):
        return None
    if all(_bare(word) in _things() for word in words) or _CAMEL_CASE.search(_LONG_PREFIX.sub("", name)):
        return None
    # Most false alarms are single words, so one must be nearer to certain.
    sure = len(words) > 1 or (guess.score >= (1 + threshold) / 2 and not name.isupper())
    return Detection(NAME, start, end, Confidence.MEDIUM if sure else Confidence.LOW)


def _in_a_thing(text: str, start: int, end: int, words: list[re.Match[str]]) -> bool:
    if _NOT_BEFORE.search(text, max(start - _CONTEXT, 0), start) or _NOT_AFTER.match(text, end):
        return True
    if _bare(words[-1]) in _LISTS["endings"] - _LISTS["surnames"]:
        return True
    following = _NEXT_WORD.match(text, end, end + _CONTEXT)
    # In lower case the word may be a verb: "Mira shares her screen", "let Mira drive".
    return following is not None and following[1][0].isupper() and following[1].lower() in _LISTS["endings"]


def _bare(word: re.Match[str]) -> str:
    return word[0].strip(_PUNCTUATION).lower()


@cache
def _things() -> frozenset[str]:
    """Products, vendors, and the names of kinds of data, such as Aadhaar."""
    categories = load_categories().values()
    labels = (hint for category in categories for form in category.forms for hint in form.hints)
    return _LISTS["things"].union(load_vendors(), load_categories(), labels)
