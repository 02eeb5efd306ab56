"""Checks each word of a config against what it may name, so that a typo cannot let data through."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import TypeVar

from leakward.catalog.categories import load_categories
from leakward.catalog.countries import load_countries
from leakward.catalog.detection import OwnCategory
from leakward.catalog.hosts import HostPattern, is_pattern
from leakward.model.errors import nearest
from leakward.model.flow import LOGS
from leakward.policy.document import Document, Place
from leakward.policy.rules import GENERIC, LOCAL

_Term = TypeVar("_Term", bound=StrEnum)
_COUNTRY_SLIPS = {"UK": "GB", "USA": "US", "EL": "GR", "UAE": "AE"}


def names_a_host(word: str) -> bool:
    return word == "localhost" or any(sign in word for sign in ".:*")


def data_words(declared: Iterable[str], own: Iterable[OwnCategory] = ()) -> dict[str, set[str]]:
    """What each category, variant and group stands for in a rule."""
    words = defaultdict(set, {name: {name} for name in declared})
    for category in load_categories().values():
        for word in (category.id, *category.groups):
            words[word].add(category.id)
        for variant in category.variants:
            words[variant].add(variant)
    for added in own:
        for word in (added.id, *added.groups):
            words[word].add(added.id)
    return dict(words)


def data(document: Document, place: Place, word: str, words: Mapping[str, set[str]]) -> frozenset[str]:
    if word.lower() not in words:
        document.fail(place, f"unknown category '{word}'. {nearest(word, words)}")
    return frozenset(words[word.lower()])


def country(document: Document, place: Place, word: str) -> str:
    countries = load_countries()
    if word.upper() not in countries:
        codes = {name.upper(): code for code, name in countries.items()} | _COUNTRY_SLIPS
        meant = get_close_matches(word.upper(), codes, n=1, cutoff=0.8)
        advice = f"Did you mean '{codes[meant[0]]}'?" if meant else nearest(word, countries)
        document.fail(place, f"unknown country '{word}'. {advice} Countries are ISO 3166 codes, EU or EEA.")
    return word.upper()


def host(document: Document, place: Place, word: str) -> HostPattern:
    try:
        name = word if word.isascii() else word.encode("idna").decode()
    except UnicodeError:
        name = word
    if not is_pattern(name) or "{" in name:
        examples = "api.example.com, *.example.com or localhost:4000"
        document.fail(place, f"'{word}' is not a host. Write it without a scheme or a path, like {examples}.")
    return HostPattern(name)


def vendor(document: Document, place: Place, word: str, vendors: Iterable[str]) -> str:
    known = {*vendors, GENERIC, LOCAL, LOGS}
    if word.lower() not in known:
        document.fail(place, f"unknown vendor '{word}'. {nearest(word, known)} Declare your own under 'vendors'.")
    return word.lower()


def term(document: Document, place: Place, word: str, terms: type[_Term]) -> _Term:
    try:
        return terms(word.lower())
    except ValueError:
        document.fail(place, f"unknown {terms.__name__.lower()} '{word}'. {nearest(word, terms)}")
