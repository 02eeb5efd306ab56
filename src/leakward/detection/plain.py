"""Reads a text that has no structure of its own, with what the keys above it say."""

import re
from collections.abc import Sequence

from leakward.detection.addresses import unlabelled_addresses
from leakward.detection.display_names import display_names
from leakward.detection.keys import Evidence, KeyReader, under_key
from leakward.detection.labelled import Labelled
from leakward.detection.rules import Candidate, Rule, clues_by_label
from leakward.detection.unlabelled import Unlabelled

_COMBINING_ACCENT = re.compile(r"(?<=[A-Za-z\u0300-\u036f])[\u0300-\u036f]")


class PlainReader:
    def __init__(self, rules: Sequence[Rule]) -> None:
        clues = clues_by_label(rules)
        self.keys = KeyReader(clues)
        self._labelled = Labelled(clues)
        self._unlabelled = Unlabelled(rules)

    def find(self, text: str, evidence: Evidence) -> list[Candidate]:
        """Every reading, overlapping or not."""
        # Replacements keep the length, and so the offsets.
        if not text.isascii():
            text = text.replace("\u00a0", " ").replace("\u202f", " ")
            text = _COMBINING_ACCENT.sub("é", text)  # macOS writes an accent after its letter; any letter can stand in
        candidates = list(under_key(text, evidence.clues)) if evidence.clues else []
        if "\\" in text:  # the n of an undecoded line break is no part of the next word
            text = text.replace("\\n", " \n").replace("\\r", " \n").replace("\\t", "  ")
        candidates += self._labelled.find(text, evidence.source)
        candidates += self._unlabelled.find(text, evidence.against)
        candidates += unlabelled_addresses(text)
        if candidates and "<" in text:
            candidates += list(display_names(text, candidates, self.keys))
        return candidates
