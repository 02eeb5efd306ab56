"""Runs the examples that each language carries, and holds its glossary to the catalogue."""

import re
from pathlib import Path

import pytest
import yaml

from leakward import detect
from leakward.catalog.categories import load_categories
from leakward.catalog.files import DATA, read
from leakward.detection import words

FILES = sorted((DATA / "languages").glob("*.yaml"))
LANGUAGES = {path.stem: read(path) for path in FILES}
MATCHES = [
    pytest.param(category, example, id=f"{code}-{category}-{number}")
    for code, language in LANGUAGES.items()
    for category, examples in language["matches"].items()
    for number, example in enumerate(examples)
]
IGNORES = [
    pytest.param(example, id=f"{code}-{number}")
    for code, language in LANGUAGES.items()
    for number, example in enumerate(language["ignores"])
]


def english_entries():
    lists = read(Path(words.__file__).with_name("words.yaml"))
    texts = [lists["neutral"], *lists["support"].values(), *(entry["keys"] for entry in lists["against"].values())]
    entries = {word for text in texts for word in text.split()}
    for category in load_categories().values():
        entries.update(category.keys, category.not_of)
        for form in category.forms:
            entries.update(form.keys, form.hints, form.phrases, form.not_of)
    return entries


def found_in(text):
    return [(found.category, text[found.start : found.end]) for found in detect(text)]


@pytest.mark.parametrize(("category", "example"), MATCHES)
def test_marked_values_are_found_exactly(category, example):
    expected = [(category, value) for value in re.findall("«(.*?)»", example, re.DOTALL)]
    assert expected
    assert found_in(re.sub("[«»]", "", example)) == expected


@pytest.mark.parametrize("example", IGNORES)
def test_lookalikes_are_ignored(example):
    assert found_in(example) == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_english_entry_is_one_that_the_detector_uses(code):
    assert LANGUAGES[code]["glossary"].keys() - english_entries() == set()


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_translation_is_lower_case_and_has_a_word(code):
    listed = [word.strip() for entry in LANGUAGES[code]["glossary"].values() for word in entry.split(",")]
    assert [word for word in listed if word != word.lower() or not words.split(word)] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_entry_hides_an_earlier_one(path):
    for _, section in yaml.compose(path.read_text(encoding="utf-8")).value:
        if isinstance(section, yaml.MappingNode):
            keys = [key.value for key, _ in section.value]
            assert [key for key in keys if keys.count(key) > 1] == []
