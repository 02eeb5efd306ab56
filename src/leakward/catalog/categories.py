"""Categories of personal data, and the forms in which each is written.

Keys, hints and phrases are lower-case words with spaces between them. They match in any case style.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from types import MappingProxyType
from typing import Any, Literal

from leakward.catalog.files import read_folder
from leakward.model.terms import Confidence


class Link(IntEnum):
    """How firmly a label is tied to the value after it, from loose to firm."""

    SPACE = 0  # passport K4821937
    VERB = 1  # passport is K4821937
    SIGN = 2  # passport: K4821937
    KEY = 3  # "passport": "K4821937", where it is also known where the value ends


@dataclass(frozen=True, slots=True, kw_only=True)
class Form:
    """One way to write a value, and the evidence that it needs."""

    pattern: str
    """A verbose regular expression. Where it has a group named ``value``, that is the span."""
    check: str | None = None
    """A checksum or registry: a ``stdnum`` module or a name in ``detection.checks``. A labelled value may fail it."""
    require: str | None = None
    """Like ``check``, but no value may fail it."""
    reader: str | None = None
    """Where no expression can tell how far a value goes, a function in ``detection.names.reading`` that does."""
    variant: str | None = None

    labelled: Confidence = Confidence.HIGH
    """The confidence under one of the category's keys."""
    link: Link = Link.SPACE
    """The loosest link to one of the category's keys that counts."""
    keys: tuple[str, ...] = ()
    """Keys for this form alone (``pesel``). Under the category's own keys such a form then needs its checksum."""
    hints: tuple[str, ...] = ()
    """Keys with other meanings too (``to``, ``name``). They count for this form only, and not in a sentence."""
    not_of: tuple[str, ...] = ()
    """Words that, just before a hint, give it another meaning: the ``page`` of ``page_token``."""
    phrases: tuple[str, ...] = ()
    """Words that lead up to a value in a sentence (``born on``)."""
    near: bool = False
    """A few words may stand between a label and the value. They always may where the value passes a ``check``."""

    alone: Confidence | None = None
    """The confidence without a label. Such a form is tried only where one of its shapes or prefixes occurs."""
    shapes: tuple[str, ...] = ()
    """How a value starts, with ``9`` for a digit, ``a`` for a letter and a space for any sign but ``+-.:@_``.

    ``[9a]`` is a choice, ``?`` makes the character before it optional, and a leading ``*`` means "within a word".
    """
    prefixes: tuple[str, ...] = ()
    """Literal text that a value starts with."""
    lead: str | None = None
    """A character class for the part of the value that comes before its shape."""
    against: tuple[str, ...] = ()
    """Lists in ``detection/words.yaml`` of keys under which an unlabelled value is something else."""
    support: str | None = None
    """A list in ``detection/words.yaml``. An unlabelled value counts only near one of its words."""
    beside: tuple[str, ...] = ()
    """Categories whose values, right beside this one, do as well as ``support``."""
    not_after: str | None = None
    """A verbose regular expression for text after which an unlabelled value is something else."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Category:
    id: str
    name: str
    """For people. It reads well in the middle of a sentence."""
    groups: tuple[str, ...]
    variants: tuple[str, ...] = ()
    """Ids of narrower kinds that rules can select."""
    keys: tuple[str, ...] = ()
    """What a key, a label or an identifier that holds such a value ends with."""
    not_of: tuple[str, ...] = ()
    """Words that, just before a key or a hint, give it another meaning: the ``server`` of ``server_ip``."""
    sample: Literal["none", "start", "end", "email"] = "none"
    """Which part of a value its masked sample may show."""
    forms: tuple[Form, ...] = ()


@cache
def load_categories() -> Mapping[str, Category]:
    entries = {category_id: entry for file in read_folder("categories") for category_id, entry in file.items()}
    return MappingProxyType({key: _category(key, entries[key]) for key in sorted(entries)})


def _category(category_id: str, entry: dict[str, Any]) -> Category:
    values = _fields(entry)
    values["forms"] = forms = tuple(_form(form) for form in entry["forms"])
    return Category(id=category_id, variants=tuple(sorted({form.variant for form in forms if form.variant})), **values)


def _form(entry: dict[str, Any]) -> Form:
    values = _fields(entry)
    for field in values.keys() & {"alone", "labelled"}:
        values[field] = Confidence(values[field])
    if "link" in values:
        values["link"] = Link[values["link"].upper()]
    return Form(**values)


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in entry.items()
        if key not in ("source", "matches", "ignores")  # for readers and for the tests
    }
