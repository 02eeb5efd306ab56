"""A form made ready to run, and the confidence that each kind of evidence gives it."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache, cached_property
from typing import NamedTuple

from leakward.catalog.categories import Category, Form, Link
from leakward.catalog.glossary import translated
from leakward.detection.checks import check_named
from leakward.detection.names import reading
from leakward.detection.placeholders import is_placeholder
from leakward.detection.words import in_any_language, run_together
from leakward.model.detection import Detection
from leakward.model.terms import Confidence

# A value does not stop in the middle of a word, an id, a decimal or a file name.
_END = r"(?![A-Za-z0-9_]|[-@][A-Za-z0-9]|\.[a-z0-9])"
_NO_LETTER = re.compile(r"\\[dsb.]|\(\?P[<=]\w+|\(\?i:x\|ext")
_LOWER_CASE = re.compile(r"[a-z.]|\\[SDW]|\[\^")


class Candidate(NamedTuple):
    """A detection that may still lose its span to a better one."""

    detection: Detection
    labelled: bool

    def at(self, start: int, end: int) -> "Candidate":
        return Candidate(moved(self.detection, start, end), self.labelled)


def moved(found: Detection, start: int, end: int) -> Detection:
    return Detection(found.category, start, end, found.confidence, found.variant)


class Rule:
    """Its expressions compile on first use, so that a start does not pay for all of them."""

    def __init__(self, category: Category, form: Form) -> None:
        self.category = category
        self.form = form

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self.form.pattern}){_END}", re.VERBOSE)

    @cached_property
    def may_start_in_lower_case(self) -> bool:
        """False only where the expression has no way to match such a letter."""
        return _LOWER_CASE.search(_NO_LETTER.sub("", self.form.pattern)) is not None

    @cached_property
    def lead(self) -> re.Pattern[str] | None:
        return re.compile(f"{self.form.lead}*") if self.form.lead else None

    @cached_property
    def not_after(self) -> re.Pattern[str] | None:
        return re.compile(rf"(?:{self.form.not_after})\Z", re.VERBOSE) if self.form.not_after else None

    @cached_property
    def reader(self) -> Callable[[str, int], tuple[int, int] | None] | None:
        return getattr(reading, self.form.reader) if self.form.reader else None

    @cached_property
    def not_of_keys(self) -> frozenset[str]:
        return in_any_language(self.category.not_of)

    @cached_property
    def not_of_hints(self) -> frozenset[str]:
        return self.not_of_keys | in_any_language(self.form.not_of)

    @cached_property
    def _value_group(self) -> int:
        return self.pattern.groupindex.get("value", 0)

    def span(self, match: re.Match[str]) -> tuple[int, int]:
        return match.span(self._value_group)

    def admits(self, value: str, label: str = "") -> bool:
        required = self.form.require
        return (required is None or check_named(required)(value)) and not is_placeholder(value, label)

    def verifies(self, value: str) -> bool:
        return self.form.check is None or check_named(self.form.check)(value)

    def detection(self, start: int, end: int, confidence: Confidence) -> Detection:
        return Detection(self.category.id, start, end, confidence, self.form.variant)


class Kind(Enum):
    KEY = "key"
    HINT = "hint"
    PHRASE = "phrase"


class Clue(NamedTuple):
    """A label that speaks for a rule."""

    rule: Rule
    kind: Kind
    label: str
    """Run together, as ``firstname``."""
    loosest_link: Link
    generic: bool = False
    """The label names the category, and the form has narrower ones of its own."""

    def holds_after(self, word: str) -> bool:
        """Whether the label keeps its meaning after this word."""
        if self.kind is Kind.PHRASE:
            return True
        return not word or word not in (self.rule.not_of_keys if self.kind is Kind.KEY else self.rule.not_of_hints)

    def judge(self, match: re.Match[str], offset: int = 0) -> Candidate | None:
        rule = self.rule
        start, end = rule.span(match)
        if rule.reader:
            if not (span := rule.reader(match.string, start)):
                return None
            start, end = span
        value = match.string[start:end]
        if not rule.admits(value, self.label) or (self.generic and not (rule.form.check and rule.verifies(value))):
            return None
        if self.kind is Kind.KEY:
            confidence = rule.form.labelled if rule.verifies(value) else Confidence.MEDIUM
        elif rule.form.check:
            confidence = Confidence.HIGH if rule.verifies(value) else Confidence.LOW
        else:
            confidence = Confidence.MEDIUM
        return Candidate(rule.detection(offset + start, offset + end, confidence), True)


class Labels:
    """Each label as the catalogue spells it. Few are ever met, so a label's clues are made only when asked for."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.meanings: dict[str, list[Clue]] = {}
        """The clues without their ``label``, shared by all labels in one list of a form."""
        spelled = cache(translated)  # the forms of a category share its keys
        for rule in rules:
            form = rule.form
            for labels, kind, link, generic in (
                (form.keys or rule.category.keys, Kind.KEY, form.link, False),
                (form.hints, Kind.HINT, max(form.link, Link.SIGN), False),
                (form.phrases, Kind.PHRASE, Link.SPACE, False),
                (rule.category.keys if form.keys and form.check else (), Kind.KEY, form.link, True),
            ):
                meaning = Clue(rule, kind, "", link, generic)
                for label in spelled(labels):
                    self.meanings.setdefault(label, []).append(meaning)
        self.together = {label: run_together(label) for label in self.meanings}

    def clues(self, labels: Iterable[str]) -> list[Clue]:
        return [clue._replace(label=self.together[label]) for label in labels for clue in self.meanings[label]]
