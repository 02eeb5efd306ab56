"""The ``detect`` section: users' own categories, the allow-list and the model."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from leakward.catalog.categories import load_categories
from leakward.catalog.checksums import CHECKSUMS, validator, validator_names
from leakward.catalog.detection import Allowed, NerSettings, OwnCategory
from leakward.catalog.expressions import Expression, any_of, expression
from leakward.model.errors import nearest
from leakward.policy import vocabulary
from leakward.policy.document import Document, Place
from leakward.policy.schema import AllowEntry, CategoryEntry, DetectSection

Sections = Sequence[tuple[Document, DetectSection]]

_LABEL_WORDS, _LABEL_LENGTH = 4, 48
_LABEL_WORD = re.compile(r"[^\s\d_./-]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# What fits all of these, which have nothing in common, is taken to fit everything.
_UNLIKE = ("mira@fernpost.net", "4929175038261147", "ABCPE1234F")
_NOT_IN_RE2 = re.compile(r"\(\?<?[=!>]|\\[1-9]")


def own_categories(sections: Sections) -> tuple[OwnCategory, ...]:
    merged: dict[str, OwnCategory] = {}
    last: dict[str, tuple[Document, Place]] = {}
    for document, section in sections:
        for key, entry in section.categories.items():
            place, category_id = ("detect", "categories", key), key.lower()
            merged[category_id] = _extended(merged.get(category_id) or _new(document, place), document, place, entry)
            _try_examples(merged[category_id], document, place, entry)
            last[category_id] = document, place
    for own in merged.values():
        _check_complete(own, *last[own.id])
    return tuple(merged.values())


def _new(document: Document, place: tuple[str, str, str]) -> OwnCategory:
    key = place[-1]
    if not re.fullmatch(r"\w[\w-]{0,63}", key):
        document.fail(place, f"'{key}' cannot be a category. Choose one like loyalty_id.")
    if key.lower() not in load_categories() and key.lower() in vocabulary.data_words(()):
        document.fail(place, f"'{key}' already selects built-in categories in a rule. Choose another id.")
    return OwnCategory(id=key.lower())


def _extended(own: OwnCategory, document: Document, place: Place, entry: CategoryEntry) -> OwnCategory:
    groups = [_group(document, [*place, "groups", index], word) for index, word in enumerate(entry.groups)]
    labels = [_label(document, [*place, "labels", index], word) for index, word in enumerate(entry.labels)]
    if entry.pattern and _expression(document, [*place, "pattern"], entry.pattern).fits(""):
        document.fail([*place, "pattern"], "this pattern matches empty text. Make some part of it required.")
    return replace(
        own,
        name=entry.name or own.name,
        groups=tuple(dict.fromkeys([*own.groups, *groups])),
        pattern=entry.pattern or own.pattern,
        labels=tuple(dict.fromkeys([*own.labels, *labels])),
        needs_label=own.needs_label if entry.needs_label is None else entry.needs_label,
        validator=_validator(document, [*place, "validator"], entry.validator) if entry.validator else own.validator,
        confidence=entry.confidence or own.confidence,
    )


def _group(document: Document, place: Place, word: str) -> str:
    groups = sorted({group for category in load_categories().values() for group in category.groups})
    if word.lower() not in groups:
        document.fail(place, f"unknown group '{word}'. {nearest(word, groups)}")
    return word.lower()


def _label(document: Document, place: Place, label: str) -> str:
    """As the catalogue spells its keys: lower-case words, which digits only separate."""
    words = [word for part in _LABEL_WORD.findall(_HUMP.sub(" ", label).lower()) if (word := part.strip(":#$="))]
    if not 0 < len(words) <= _LABEL_WORDS or len(label) > _LABEL_LENGTH or not any(map(str.isalpha, label)):
        document.fail(place, f"a label is 1 to {_LABEL_WORDS} words, of at most {_LABEL_LENGTH} characters in all.")
    if "*" in label or "," in label:
        document.fail(place, "a label is plain words, which match the end of a key. List several as [one, another].")
    return " ".join(words)


def _expression(document: Document, place: Place, pattern: str) -> Expression:
    if re.search(r"[\0-\x1f]", pattern):
        advice = "Write it on one line in single quotes: in double quotes, YAML reads \\b as a backspace."
        document.fail(place, f"this pattern holds a control character or a line break. {advice}")
    try:
        return expression(pattern)
    except ValueError as error:
        hint = " Patterns run in RE2, which has no lookaround or backreferences." if _NOT_IN_RE2.search(pattern) else ""
        document.fail(place, f"not a valid pattern: {str(error)[:200]}.{hint}")


def _validator(document: Document, place: Place, word: str) -> str:
    names = {re.sub("[-_ ]", "", name): name for name in validator_names()}
    name = names.get(re.sub("[-_ ]", "", word.lower()))
    if name is None:
        advice = nearest(f"stdnum.{word.removeprefix('stdnum.')}", names.values()) if "." in word else ""
        document.fail(place, f"unknown validator '{word}'. {advice or nearest(word, CHECKSUMS)}")
    return name


def _try_examples(own: OwnCategory, document: Document, place: Place, entry: CategoryEntry) -> None:
    for key, examples in (("matches", entry.matches), ("ignores", entry.ignores)):
        for index, value in enumerate(examples):
            if own.pattern is None:
                document.fail([*place, key], f"'{key}' are examples for a 'pattern', and there is none.")
            fits = expression(own.pattern).fits(value)
            valid = fits and (own.validator is None or validator(own.validator)(value))
            if valid != (key == "matches"):
                problem = "is matched" if valid else f"fails {own.validator}" if fits else "does not fit the pattern"
                document.fail([*place, key, index], f"example {index + 1} of '{key}' {problem}.")


def _check_complete(own: OwnCategory, document: Document, place: Place) -> None:
    if own.validator and not own.pattern:
        document.fail([*place, "validator"], "a 'validator' needs a 'pattern' that says what to validate.")
    if not own.pattern and not own.labels:
        document.fail(place, f"'{own.id}' needs a 'pattern' or 'labels', or nothing can be found.")
    if own.needs_label and not own.labels and own.id not in load_categories():
        document.fail([*place, "needs_label"], "'needs_label' needs 'labels'.")


def allow_list(sections: Sections, words: Mapping[str, set[str]]) -> tuple[Allowed, ...]:
    return tuple(
        _allowed(document, ("detect", "allow", index), entry, words)
        for document, section in sections
        for index, entry in enumerate(section.allow)
    )


def _allowed(document: Document, place: Place, entry: AllowEntry, words: Mapping[str, set[str]]) -> Allowed:
    if entry.values and entry.pattern:
        document.fail([*place, "pattern"], "an entry has 'values' or a 'pattern'. Make two entries of it.")
    if not (entry.values or entry.pattern or entry.fields):
        document.fail(place, "an entry of 'allow' needs 'values', a 'pattern' or 'fields'.")
    if entry.pattern:
        _expression(document, [*place, "pattern"], entry.pattern)
    if wildcards := [value for value in entry.values if "*" in value]:
        _expression(document, [*place, "values"], any_of(wildcards))
    for index, value in enumerate(entry.values):
        if re.fullmatch(r"@[\w-]+(?:\.[\w-]+)+|[\d.]{7,15}/\d\d?", value):
            document.fail(
                [*place, "values", index], "a value must match whole. Write '*@example.com' or '203.0.113.*'."
            )
    for index, field in enumerate(entry.fields):
        if "*" in field or not any(map(str.isalnum, field)):
            document.fail([*place, "fields", index], "a field is a key, like build_id, or a path's end, like app.id.")
    named = [vocabulary.data(document, [*place, "data", i], w, words) for i, w in enumerate(entry.data) if w != "*"]
    data = None if "*" in entry.data else frozenset[str]().union(*named)
    allowed = Allowed(values=tuple(entry.values), pattern=entry.pattern, fields=tuple(entry.fields), data=data)
    if _takes_any_value(allowed) and (data is None or data >= load_categories().keys()):
        document.fail(place, "this entry allows every value, so nothing would be found. Narrow it, or give it 'data'.")
    return allowed


def _takes_any_value(allowed: Allowed) -> bool:
    wildcards = [value for value in allowed.values if "*" in value]
    pattern = any_of(wildcards) if wildcards else allowed.pattern
    return not allowed.fields and pattern is not None and all(map(expression(pattern).fits, _UNLIKE))


def switched_off(allow: Sequence[Allowed]) -> Iterator[str]:
    """A notice, since a report without these categories would otherwise read as a clean one."""
    if data := sorted({category for entry in allow if _takes_any_value(entry) for category in entry.data or ()}):
        yield f"Not looked for, because detect.allow takes every value: {', '.join(data)}."


def ner_settings(sections: Sections) -> NerSettings:
    settings = NerSettings()
    for document, section in sections:
        entry = section.ner
        if entry.model:
            folder = document.path.parent / entry.model
            is_folder = entry.model.startswith(".") or os.path.isdir(folder)  # noqa: PTH112 (Path.is_dir can raise)
            model = str(folder.absolute()) if is_folder else entry.model
            # A revision belongs to its model.
            settings = replace(settings, model=model, revision=settings.revision if model == settings.model else None)
        if entry.revision:
            settings = replace(settings, revision=entry.revision)
        if entry.threshold is not None:
            settings = replace(settings, threshold=entry.threshold)
    return settings
