"""Joins the three kinds of evidence (keys, labels in the text, the value itself) into one list of detections."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import Protocol

from leakward.catalog.categories import load_categories
from leakward.catalog.detection import DetectionSettings, OwnCategory
from leakward.detection.allowing import AllowList
from leakward.detection.keys import Evidence
from leakward.detection.plain import PlainReader
from leakward.detection.ranking import best, with_cells
from leakward.detection.rules import Rule, moved
from leakward.detection.structure import holds_object, pieces, unescape, within_quotes
from leakward.detection.tables import in_tables
from leakward.model.detection import Detection
from leakward.model.terms import Confidence

_SHORTEST = 5  # sex:M
_SHORTEST_KEY_OF_LETTERS = 20
_PASSAGE = 100  # characters of prose around JSON
_BREAK = "\n\n;\n\n"  # no label reaches over it
_STRINGS_IN_STRINGS = 8  # anything deeper is read as plain text
_UUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_IDENTIFIER = re.compile(r"[A-Za-z_]{1,19}")
_HARMLESS = re.compile(r"[^\W\d]+|-?\d{1,6}(?:\.\d+)?|\d{4}-\d\d-\d\d")
# The key right before a value in YAML, an INI or .env file, or XML.
_OWN_FIELD = re.compile(r"""(?:^[ \t]*+(?:-[ ]|export[ ])?([\w-]++)[ ]?[:=][ ]*+["']?|<([\w-]++)>)\Z""", re.MULTILINE)
_FIELD_REACH = 120
_PUNCTUATION = " \t\r\n\"',:[]{}"
# An allowed value keeps its span under this category to the end, so that nothing else is found in its place.
_ALLOWED = ""


class Model(Protocol):
    """What finds values in free text besides the rules."""

    def find_all(self, texts: Sequence[str]) -> list[list[Detection]]: ...


class Detector:
    """May be shared by threads."""

    def __init__(self, settings: DetectionSettings | None = None, ner: Model | None = None) -> None:
        self._ner = ner
        settings = settings or DetectionSettings()
        self._plain = _reader(settings.categories)
        self._allowed = AllowList(settings.allow) if settings.allow else None
        self.allows_fields = any(entry.fields for entry in settings.allow)
        # A user's pattern may be just what the built-in rules skip: a word, a UUID or a few characters.
        self._skips = not any(own.pattern and not own.needs_label for own in settings.categories)
        self._keys = self._plain.keys

    def find(self, text: str, keys: tuple[str, ...] = ()) -> list[Detection]:
        """Every value that the rules see in ``text``, at any confidence, in order and without overlap.

        ``keys`` is the path to the text in its document, outermost first.
        """
        found = self._find(text, keys, _STRINGS_IN_STRINGS)
        return _not_allowed(found) if self._allowed else found

    def find_all(self, items: Sequence[tuple[str, tuple[str, ...]]]) -> list[list[Detection]]:
        """``find`` for each text and its keys, with what the model adds, if there is one."""
        if self._ner is None:
            return [self.find(text, keys) for text, keys in items]
        results = []
        for (text, keys), guesses in zip(items, self._ner.find_all([text for text, _ in items]), strict=True):
            found = self._find(text, keys, _STRINGS_IN_STRINGS)
            results.append(_not_allowed(_merged(found, self._marked(guesses, text, keys), len(text))))
        return results

    def allows(self, found: Detection, value: str, keys: tuple[str, ...]) -> bool:
        """For a caller that learns a value's keys only after it was found."""
        return self._allowed is not None and self._allowed.allows(found, value, keys)

    def _marked(self, found: list[Detection], text: str, keys: tuple[str, ...]) -> list[Detection]:
        def is_allowed(each: Detection) -> bool:
            value, first = text[each.start : each.end], max(each.start - _FIELD_REACH, 0)
            field = _OWN_FIELD.search(text, first, each.start) if self.allows_fields else None
            return self.allows(each, value, keys) or bool(field and self.allows(each, value, (field[1] or field[2],)))

        return [replace(each, category=_ALLOWED) if is_allowed(each) else each for each in found]

    def _find(self, text: str, keys: tuple[str, ...], depth: int) -> list[Detection]:
        evidence = self._keys.read(keys)
        if self._skips and not evidence.clues and _needs_a_key(text):
            return []
        if depth and text.endswith(("'", '"')) and (span := within_quotes(text)):
            return self._in_string(text[span[0] : span[1]], span[0], keys, depth)
        if depth and "{" in text and holds_object(text):
            found = self._in_document(text, keys, depth, Evidence(source=evidence.source))
        else:
            found = self._in_plain(text, evidence)
        if cells := in_tables(text, self._keys):
            found = with_cells(found, cells, len(text))
        return self._marked(found, text, keys) if self._allowed and found else found

    def _in_document(self, text: str, keys: tuple[str, ...], depth: int, around: Evidence) -> list[Detection]:
        found: list[Detection] = []
        prose: list[tuple[int, int]] = []
        for start, end, path in pieces(text, keys):
            if path is None:
                if end - start >= _PASSAGE:
                    prose.append((start, end))
                elif len((part := text[start:end]).strip(_PUNCTUATION)) >= (_SHORTEST if self._skips else 1):
                    found += [moved(d, start + d.start, start + d.end) for d in self._in_plain(part, around)]
            elif path or not (self._skips and _IDENTIFIER.fullmatch(text, start, end)):
                found += self._in_string(text[start:end], start, path, depth)
        if prose:
            found += self._in_passages(text, prose, around)
            found.sort(key=lambda each: each.start)
        return found

    def _in_passages(self, text: str, spans: list[tuple[int, int]], evidence: Evidence) -> Iterator[Detection]:
        """Reads them as one text, which is quicker and lets a name from one be known in the next."""
        starts = [0, *accumulate(end - start + len(_BREAK) for start, end in spans)]
        for found in self._in_plain(_BREAK.join([text[start:end] for start, end in spans]), evidence):
            index = bisect_right(starts, found.start) - 1
            first, last = spans[index]
            if (start := first + found.start - starts[index]) < last:
                yield moved(found, start, min(start + found.end - found.start, last))

    def _in_string(self, content: str, start: int, keys: tuple[str, ...], depth: int) -> list[Detection]:
        if "\\" in content:
            content, place = unescape(content)
            found = self._find(content, keys, depth - 1)
            return [moved(d, start + place(d.start), start + place(d.end)) for d in found]
        found = self._find(content, keys, depth - 1)
        return found and [moved(d, start + d.start, start + d.end) for d in found]

    def _in_plain(self, text: str, evidence: Evidence) -> list[Detection]:
        candidates = self._plain.find(text, evidence)
        return best(candidates, len(text)) if candidates else []


def _not_allowed(found: list[Detection]) -> list[Detection]:
    return [each for each in found if each.category != _ALLOWED]


def _merged(found: list[Detection], guesses: list[Detection], length: int) -> list[Detection]:
    """Where they overlap, a rule that is fairly sure wins over the model, and the model over one that is not."""
    if not guesses:
        return found
    sure = [each for each in found if each.confidence is not Confidence.LOW]
    unsure = [each for each in found if each.confidence is Confidence.LOW]
    taken, kept = bytearray(length), []
    for each in (*sure, *guesses, *unsure):
        if taken.find(1, each.start, each.end) < 0:
            taken[each.start : each.end] = b"\1" * (each.end - each.start)
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)


def _needs_a_key(text: str) -> bool:
    """Whether this is one of the commonest leaves, which say nothing by themselves: a word, a number, a date."""
    if len(text) < _SHORTEST_KEY_OF_LETTERS:
        return len(text) < _SHORTEST or _HARMLESS.fullmatch(text) is not None
    return _UUID.fullmatch(text) is not None


@cache
def _built_in() -> list[Rule]:
    return [Rule(category, form) for category in load_categories().values() for form in category.forms]


@lru_cache(maxsize=16)
def _reader(categories: tuple[OwnCategory, ...]) -> PlainReader:
    if not categories:
        return PlainReader(_built_in())
    from leakward.detection.own import OwnReader

    return OwnReader(categories, _built_in())
