"""Users' own categories. Their labels join the built-in ones, and their patterns run in RE2."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, cast

from leakward.catalog.categories import Category, Form, Link, load_categories
from leakward.catalog.checksums import validator
from leakward.catalog.detection import OwnCategory
from leakward.catalog.expressions import Expression, expression
from leakward.detection.folding import fold
from leakward.detection.keys import Evidence
from leakward.detection.plain import PlainReader
from leakward.detection.ranking import best
from leakward.detection.rules import Candidate, Rule
from leakward.model.detection import Detection
from leakward.model.terms import Confidence

_WORD = re.compile(r"\w")
_ALL = re.compile(".*", re.DOTALL)
# Without a pattern: all that a key holds, or the one word after a label and a sign.
_ANY_VALUE = (Form(pattern=r"(?s:.++)", link=Link.KEY), Form(pattern=r"\w(?:[\w.@/+-]{0,254}\w)?", link=Link.SIGN))


class OwnReader(PlainReader):
    def __init__(self, categories: Sequence[OwnCategory], built_in: Sequence[Rule]) -> None:
        rules = [rule for own in categories for rule in _rules(own)]
        # Between equal readings the first wins. A user's pattern says more than a built-in one, and a bare label less.
        patterned = [rule for rule in rules if rule.own.pattern]
        super().__init__([*patterned, *built_in, *(rule for rule in rules if not rule.own.pattern)])
        self._alone = [rule for rule in patterned if not rule.own.needs_label]
        self._shapeless = {own.id for own in categories if not own.pattern} - load_categories().keys()

    def find(self, text: str, evidence: Evidence) -> list[Candidate]:
        candidates = super().find(text, evidence)
        if self._shapeless and len(candidates) > 1:
            candidates = self._around_others(text, candidates)
        return [*self._unlabelled_own(text), *candidates] if self._alone else candidates

    def _unlabelled_own(self, text: str) -> Iterator[Candidate]:
        """In the text as it is, for a pattern that spells out an accent or a backslash, and as it reads."""
        folded = fold(text)
        plain = folded.text.replace("\\n", " \n").replace("\\r", " \n").replace("\\t", "  ")
        for rule in self._alone:
            spans = list(rule.spans(text))
            if plain != text:
                spans += [folded.original(*span) for span in rule.spans(plain)]
            for start, end in spans:
                yield Candidate(rule.detection(start, end, Confidence.HIGH), labelled=False)

    def _around_others(self, text: str, candidates: list[Candidate]) -> list[Candidate]:
        """A label alone must not swallow a card within its text, which a rule on cards would then never see."""
        kept = [each for each in candidates if each.detection.category not in self._shapeless]
        others = [found for found in best(kept, len(text)) if found.confidence is not Confidence.LOW]
        for found, labelled in candidates:
            if found.category in self._shapeless:
                first = bisect_right(others, found.start, key=lambda other: other.end)
                within = others[first : bisect_left(others, found.end, key=lambda other: other.start)]
                starts, ends = [found.start, *(d.end for d in within)], [*(d.start for d in within), found.end]
                for start, end in zip(starts, ends, strict=True):
                    if not within or _WORD.search(text, start, end):
                        kept.append(Candidate(replace(found, start=start, end=end), labelled))
        return kept


def _rules(own: OwnCategory) -> list["_OwnRule"]:
    category = load_categories().get(own.id) or Category(id=own.id, name=own.id, groups=())
    if own.pattern is None:
        return [_OwnRule(replace(category, keys=own.labels, not_of=()), form, own) for form in _ANY_VALUE]
    category = replace(category, keys=tuple(dict.fromkeys([*own.labels, *category.keys])))
    return [_OwnRule(category, Form(pattern=own.pattern), own)]


class _OwnRule(Rule):
    def __init__(self, category: Category, form: Form, own: OwnCategory) -> None:
        super().__init__(category, form)
        self.own = own

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        if self.own.pattern is None:
            return super().pattern
        return cast("re.Pattern[str]", _AsPattern(expression(self.own.pattern)))

    @cached_property
    def may_start_in_lower_case(self) -> bool:
        return True

    def verifies(self, value: str) -> bool:
        return self.own.validator is None or validator(self.own.validator)(value)

    def detection(self, start: int, end: int, confidence: Confidence) -> Detection:
        return super().detection(start, end, min(confidence, self.own.confidence, key=lambda level: level.rank))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Of the values that need no label."""
        return (
            (start, end) for start, end in expression(self.form.pattern).spans(text) if self.verifies(text[start:end])
        )


class _AsPattern:
    """What the readers of keys and labels use of an ``re.Pattern``. RE2 finds the span, and ``re`` only wraps it."""

    groupindex: ClassVar[dict[str, int]] = {}

    def __init__(self, compiled: Expression) -> None:
        self._expression = compiled

    def match(self, text: str, position: int = 0, limit: int | None = None) -> re.Match[str] | None:
        end = self._expression.end_from(text, position)
        return None if end is None or (limit is not None and end > limit) else _ALL.match(text, position, end)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return _ALL.match(text) if text and self._expression.fits(text) else None
