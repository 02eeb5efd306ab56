"""Reads a text that has no structure of its own, with what the keys above it say."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from leakward.detection.addresses import unlabelled_addresses
from leakward.detection.display_names import display_names
from leakward.detection.folding import fold
from leakward.detection.keys import Evidence, KeyReader, under_key
from leakward.detection.labelled import Labelled
from leakward.detection.names.prose import in_prose
from leakward.detection.rules import Candidate, Labels, Rule
from leakward.detection.unlabelled import Unlabelled, Unsupported
from leakward.model.terms import Confidence

_SEPARATOR = re.compile(r"\)?[ ]{0,3}[-,;|/(\n\t\u2013\u2022]?[ ]{0,3}")


class PlainReader:
    def __init__(self, rules: Sequence[Rule]) -> None:
        labels = Labels(rules)
        self.keys = KeyReader(labels)
        self._labelled = Labelled(labels)
        self._unlabelled = Unlabelled(rules)

    def find(self, text: str, evidence: Evidence) -> list[Candidate]:
        """Every reading, overlapping or not."""
        if text.isascii():
            return self._find(text, evidence)
        folded = fold(text)
        candidates = self._find(folded.text, evidence)
        if not folded.places:
            return candidates
        return [each.at(*folded.original(each.detection.start, each.detection.end)) for each in candidates]

    def _find(self, text: str, evidence: Evidence) -> list[Candidate]:
        candidates = list(under_key(text, evidence.clues)) if evidence.clues else []
        if "\\" in text:  # the n of an undecoded line break is no part of the next word
            text = text.replace("\\n", " \n").replace("\\r", " \n").replace("\\t", "  ")
        standing, unsupported = self._unlabelled.find(text, evidence.against)
        if text.isdigit():
            return candidates + standing
        candidates += self._labelled.find(text, evidence.source)
        candidates += standing
        candidates += unlabelled_addresses(text)
        if candidates and "<" in text:
            candidates += list(display_names(text, candidates, self.keys))
        if not evidence.source and "things" not in evidence.against:
            candidates += in_prose(text, candidates)
        if unsupported and candidates:
            candidates += list(_beside_others(text, unsupported, candidates))
        return candidates


def _beside_others(text: str, unsupported: list[Unsupported], others: list[Candidate]) -> Iterator[Candidate]:
    """Ten digits between a name and an email address are a phone number."""
    sure = [found for found, _ in others if found.confidence is not Confidence.LOW]
    ends, starts = sorted((d.end, d.category) for d in sure), sorted((d.start, d.category) for d in sure)
    for each in unsupported:
        first, last = each.match.span()
        before, after = bisect_left(ends, (first + 1, "")), bisect_left(starts, (last, ""))
        gaps = [(end, first, category) for end, category in ends[max(before - 1, 0) : before]]
        gaps += [(last, start, category) for start, category in starts[after : after + 1]]
        beside = any(category in each.rule.form.beside and _SEPARATOR.fullmatch(text, a, b) for a, b, category in gaps)
        if beside and (candidate := each.judged()):
            yield candidate
