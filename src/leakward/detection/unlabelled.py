"""Finds values that speak for themselves, by a checksum or a distinctive shape.

No expression scans the text. It is mapped to its shape (``AB-12`` is ``aa-99``), one search finds where any
form's shape or prefix occurs, and only that form is tried, only there.
"""

import re
import string
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from leakward.detection.rules import Candidate, Rule
from leakward.detection.search import Automaton, Hit, hits
from leakward.detection.words import KEYS_ONLY, SUPPORT, lists_against, split
from leakward.model.terms import Confidence
from leakward.payloads.patterns import lazy

_KEPT = {**dict.fromkeys(string.ascii_letters, "a"), **dict.fromkeys(string.digits, "9"), **{c: c for c in "+-.:@_"}}
_SHAPE = "".join(_KEPT.get(chr(byte), " ") for byte in range(256)).encode()
_SHAPE_PART = lazy(r"(?:\[([^]]+)\]|(.))(\??)")
_LOOK_BACK = 128
_UNIT = lazy(r"[ ]?(?:%|[nmuµ]?s|[kKMG]?B|bytes|seconds|times|units|tokens|rows|USD|EUR|INR)\b|,\d")
_WORDS_BEFORE = lazy(r"[^\n,;!?\d]{0,32}")
_CLAUSE_BEFORE = lazy(r"(?:[^\n;\d ]++|[ ](?![.!?]\w{4}))*+")  # matched backwards
_WORDS_AFTER = lazy(r"[ (-]{1,3}(?:is my |is the |is his |is her )?[^\W\d]{2,12}+(?![:=]|[ ]?\d)")


class Unsupported(NamedTuple):
    rule: Rule
    match: re.Match[str]
    against: frozenset[str]

    def judged(self) -> Candidate | None:
        return _judge(*self)


class Unlabelled:
    def __init__(self, rules: Iterable[Rule]) -> None:
        shapes: dict[str, list[Rule]] = {}
        prefixes: dict[str, list[Rule]] = {}
        for rule in rules:
            for spelling in (spelling for shape in rule.form.shapes for spelling in _spellings(shape)):
                shapes.setdefault(spelling, []).append(rule)
            for prefix in rule.form.prefixes:
                prefixes.setdefault(prefix, []).append(rule)
        self._shapes = Automaton([shape.encode() for shape in shapes], overlapping=True)
        self._prefixes = Automaton([prefix.encode() for prefix in prefixes], overlapping=False)
        self._rules = [*shapes.values(), *prefixes.values()]
        self._first_prefix = len(shapes)

    def _search(self, text: str) -> list[Hit]:
        # One byte a character, so offsets carry over. The space in front moves each hit onto its value's start.
        raw = text.encode("ascii", "replace")
        found = self._shapes.find(b" %b " % raw.translate(_SHAPE))
        for index, start, end in self._prefixes.find(raw):
            found.append((self._first_prefix + index, start, end))
        return found

    def find(self, text: str, against: frozenset[str]) -> tuple[list[Candidate], list[Unsupported]]:
        """Those that stand, and those that need a value beside them. ``against`` is what the keys above say."""
        found, unsupported = [], []
        reached: dict[Rule, int] = {}  # no rule reads a stretch twice, which keeps the time linear
        for index, position, _ in hits(self._search, text):
            for rule in self._rules[index]:
                if position >= reached.get(rule, 0) and (match := _match(rule, text, position)):
                    reached[rule] = match.end()
                    if rule.form.support and not _supported(match, SUPPORT[rule.form.support]):
                        if rule.form.beside:
                            unsupported.append(Unsupported(rule, match, against))
                    elif candidate := _judge(rule, match, against):
                        found.append(candidate)
        return found, unsupported


def _supported(match: re.Match[str], words: frozenset[str]) -> bool:
    text, start = match.string, match.start()
    before = _CLAUSE_BEFORE.match(text[max(start - 48, 0) : start][::-1])
    after = _WORDS_AFTER.match(text, match.end())
    around = f"{before[0][::-1] if before else ''} {after[0] if after else ''}"
    return not words.isdisjoint(split(around))


def _spellings(shape: str) -> Iterator[str]:
    """Every string that a shape stands for, each starting one character before the place to try."""
    choices = [
        [*(several or one), *([""] if optional else [])] for several, one, optional in _SHAPE_PART.findall(shape)
    ]
    choices = choices[1:] if shape.startswith("*") else [[" ", ":"], *choices]
    return iter(dict.fromkeys(map("".join, product(*choices))))


def _match(rule: Rule, text: str, position: int) -> re.Match[str] | None:
    is_led = rule.lead and position and rule.lead.fullmatch(text[position - 1])
    if rule.lead and is_led and (backwards := rule.lead.match(text[max(position - _LOOK_BACK, 0) : position][::-1])):
        lead = backwards[0].rstrip("'.+-%")
        match = rule.pattern.match(text, position - len(lead))
        if match and "'" in lead and text.startswith("'", match.end()):  # an opening quote, as in b'…', not O'Neil
            match = rule.pattern.match(text, position - lead.index("'"))
        if match:
            return match
    return rule.pattern.match(text, position)


def _judge(rule: Rule, match: re.Match[str], against: frozenset[str]) -> Candidate | None:
    text, form = match.string, rule.form
    start, end = rule.span(match)
    value = text[start:end]
    if rule.not_after and start and rule.not_after.search(text, max(start - _LOOK_BACK, 0), start):
        return None
    if not (form.alone and rule.admits(value) and rule.verifies(value)):
        return None
    # Keys speak of a whole value. Within a longer text, the words before it do.
    if form.against and len(text) - len(value) > 2:
        before = _WORDS_BEFORE.match(text[max(start - 32, 0) : start][::-1])
        against = lists_against(split(before[0][::-1].removesuffix(" at "))[-3:] if before else []) - KEYS_ONLY
    if form.support and _UNIT.match(text, end):
        return None
    confidence = form.alone if against.isdisjoint(form.against) else Confidence.LOW
    return Candidate(rule.detection(start, end, confidence), labelled=False)
