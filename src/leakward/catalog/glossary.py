"""Labels and telling words in other languages, each filed under the English one that the catalogue uses."""

from collections.abc import Iterable, Mapping
from functools import cache

from leakward.catalog.files import read_folder


@cache
def _glossary() -> Mapping[str, list[str]]:
    merged: dict[str, list[str]] = {}
    for language in read_folder("languages"):
        for english, translations in language["glossary"].items():
            merged.setdefault(english, []).extend(map(str.strip, translations.split(",")))
    return merged


def translated(words: Iterable[str]) -> list[str]:
    """The words, and what each is in every language."""
    glossary = _glossary()
    return list(dict.fromkeys([each for word in words for each in (word, *glossary.get(word, ()))]))
