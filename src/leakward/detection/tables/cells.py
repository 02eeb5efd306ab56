"""What every kind of structure comes down to: records of values, each under a path of keys."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from leakward.catalog.categories import load_categories
from leakward.detection.keys import NEAREST_KEYS, KeyReader, under_key
from leakward.detection.rules import Candidate, Clue, Rule
from leakward.detection.words import split
from leakward.model.terms import Confidence
from leakward.payloads import BESIDE_CONTACT, NAME_KEYS, is_contact_key, is_persons
from leakward.payloads.escapes import undone

_LONGEST_LABEL = 100
_SHORTEST_SHAPE = 7
_MOST_SIBLINGS = 4
# Run together. Under a caption, a bare word is the id of a menu's option: {"label": "Surname", "value": "lname"}.
_CAPTION_KEYS = frozenset("label title question type".split())
_NAMING_KEYS = _CAPTION_KEYS | frozenset(
    """
    name key field fieldname fieldid fieldkey attribute attributename attr attrname property propertyname column
    columnname parameter parametername parameterkey metakey system
    """.split()
)
_VALUE_KEYS = frozenset(
    """
    value values val answer fieldvalue attributevalue attrvalue propertyvalue parametervalue metavalue oldvalue newvalue
    stringvalue
    """.split()
)
_IDENTIFIER = re.compile(r"[a-z][A-Za-z_.-]*+\d?")


class Escapes(NamedTuple):
    """How a format writes the characters that it cannot hold."""

    pattern: re.Pattern[str]
    meaning: Callable[[str], str]


class Cell(NamedTuple):
    keys: tuple[str, ...]
    text: str
    """As it is written."""
    start: int
    escapes: Escapes | None = None
    inline: bool = False
    """The last key stands right before the value, where the reader of plain text has weighed it already."""


Record = list[Cell]


class _Role(NamedTuple):
    """What a key is to the other cells of its record."""

    names: bool
    captions: bool
    holds_value: bool
    is_contact: bool


class _Column(NamedTuple):
    """What a path says about any value under it."""

    clues: tuple[Clue, ...]
    overruled: tuple[Clue, ...]
    """A bare ``name`` speaks for these, and the key before it says no: a product's. Its author is still a person."""
    doubted: tuple[Rule, ...]
    """Shapes that mean nothing here: a card's under an order id."""
    role: _Role


def in_record(record: Record, keys: KeyReader) -> Iterator[Candidate]:
    """A candidate that is not labelled is a doubt: what its shape alone found there should not count."""
    columns = [(cell, _column(keys, cell.keys, cell.inline)) for cell in record]
    names, values = [], []
    for cell, column in columns:
        if column.clues or column.overruled or column.doubted:
            yield from _weigh(cell, column)
        if cell.keys[-1] in NAME_KEYS:
            names.append(cell)
        elif column.role.holds_value:
            values.append(cell)
    if names:
        contacts = [cell.text.strip() for cell, column in columns if column.role.is_contact][:_MOST_SIBLINGS]
        for cell in names:
            if is_persons(cell.text, contacts):
                yield from _weigh(cell, _column(keys, (*cell.keys, BESIDE_CONTACT), False))
    if values:
        labels = [(cell.text.strip(), column.role) for cell, column in columns if column.role.names]
        for (label, role), cell in product(labels[:_MOST_SIBLINGS], values):
            if len(label) <= _LONGEST_LABEL and not (role.captions and _IDENTIFIER.fullmatch(cell.text.strip())):
                yield from _weigh(cell, _column(keys, under(cell.keys[:-1], label), False))


def under(path: tuple[str, ...], key: str) -> tuple[str, ...]:
    return (*path[1 - NEAREST_KEYS :], key[-_LONGEST_LABEL:])


def is_telling(path: tuple[str, ...], keys: KeyReader) -> bool:
    """Whether the values under a path need reading at all."""
    column = _column(keys, path, False)
    return bool(column.clues or column.overruled or column.doubted or any(column.role))


@lru_cache(maxsize=1024)
def _column(keys: KeyReader, path: tuple[str, ...], inline: bool) -> _Column:
    last = path[-1]
    clues, own = keys.read((*map(_one_of, path[:-1]), last)).clues, keys.read((last,)).clues
    rules = {clue.rule for clue in clues}
    word = "".join(split(last))
    return _Column(
        tuple(clue for clue in clues if not (inline and clue in own)),
        tuple(clue for clue in own if clue.rule not in rules and last in NAME_KEYS),
        _doubted(keys.read(path).against),
        _Role(word in _NAMING_KEYS, word in _CAPTION_KEYS, word in _VALUE_KEYS, is_contact_key(last)),
    )


def _one_of(collection: str) -> str:
    """A row of ``customers`` is a customer."""
    word = collection.lower()
    if word.endswith(("people", "staff")):
        return "person"
    if word.endswith("ies"):
        return f"{collection[:-3]}y"
    if word.endswith(("sses", "ches", "xes")):
        return collection[:-2]
    return collection[:-1] if len(word) > 3 and word.endswith("s") and word[-2] not in "siu" else collection


@cache
def _doubted(against: frozenset[str]) -> tuple[Rule, ...]:
    return tuple(rule for rule in _doubtful() if not against.isdisjoint(rule.form.against))


@cache
def _doubtful() -> list[Rule]:
    return [Rule(category, form) for category in load_categories().values() for form in category.forms if form.against]


def _weigh(cell: Cell, column: _Column) -> Iterator[Candidate]:
    if column.clues:
        yield from _values(cell, column.clues)
    if column.overruled or (column.doubted and len(cell.text) >= _SHORTEST_SHAPE):
        value = cell.text.strip()
        start = cell.start + len(cell.text) - len(cell.text.lstrip())
        for clue in column.overruled:
            yield Candidate(clue.rule.detection(start, start + len(value), Confidence.LOW), labelled=False)
            if (match := clue.rule.pattern.match(value)) and (candidate := clue.judge(match, start)):
                yield Candidate(replace(candidate.detection, confidence=Confidence.LOW), labelled=False)
        for rule in column.doubted:
            if match := rule.pattern.fullmatch(value):
                first, last = rule.span(match)
                yield Candidate(rule.detection(start + first, start + last, Confidence.LOW), labelled=False)


def _values(cell: Cell, clues: tuple[Clue, ...]) -> Iterator[Candidate]:
    if not (cell.escapes and cell.escapes.pattern.search(cell.text)):
        yield from under_key(cell.text, clues, cell.start)
        return
    text, place = undone(*cell.escapes, cell.text)
    for candidate in under_key(text, clues):
        found = candidate.detection
        yield candidate.at(cell.start + place(found.start), cell.start + place(found.end))
