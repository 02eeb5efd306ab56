"""Tells what a person wrote in a field from the field's caption, its description or a refusal to answer."""

import re
from functools import cache, partial

from leakward.catalog.countries import load_countries
from leakward.detection.checks import check_named
from leakward.detection.folding import unaccented
from leakward.detection.validators.lists import lists_of, words_of

_LISTS = lists_of(__file__)
_not_remark = check_named("not_remark")
_IDENTIFIER = re.compile(r"[a-z]{2}[A-Z][a-z]|[a-z]_[a-z]|^\w+\.[a-z]")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def answer(value: str) -> bool:
    words = words_of(value)
    if words and (_LISTS["of_forms"].issuperset(words) or not _LISTS["refusals"].isdisjoint(words)):
        return False
    return _not_remark(value) and not _IDENTIFIER.search(value)


def finding(value: str) -> bool:
    return answer(value) and (re.search(r"\d", value) is not None or not _LISTS["findings"].isdisjoint(words_of(value)))


def nationality(value: str) -> bool:
    words = words_of(value)
    if len(value) == 2:
        return value in load_countries() or value == "UK"
    return " ".join(words) in _country_names() or _LISTS["nationalities"].issuperset(words)


def _abroad(name: str, value: str) -> bool:
    """A word of another language, in either grammatical gender."""
    word = unaccented(value).lower()
    return not _LISTS[f"{name}_abroad"].isdisjoint([word, word.removesuffix("a") + "o", word[:-1], word[:-2]])


gender_abroad = partial(_abroad, "gender")
religion_abroad = partial(_abroad, "religion")
marital_status_abroad = partial(_abroad, "marital_status")
nationality_abroad = partial(_abroad, "nationality")


def country_code(value: str) -> bool:
    """Three capitals, as in a passport's machine-readable zone."""
    return value.lower() not in _LISTS["of_forms"] | _LISTS["refusals"]


def username(value: str) -> bool:
    """Unlike the account of a database, a service or a bot."""
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", value))
    if not words or _UUID.match(value) or not _LISTS["machines"].isdisjoint(words):
        return False
    return not _LISTS["roles"].issuperset(words) and not words[-1].endswith(("bot", "admin", "user"))


def bare_username(value: str) -> bool:
    """Without quotes, a name has to be told from a variable or a word."""
    has_name = len(words := words_of(value)) > 1 and check_named("given_name")(words[0])
    return (has_name or re.search(r"\d", value) is not None) and username(value)


def reference(value: str) -> bool:
    """A number that an organisation gave someone, unlike a date, a version or a row of zeros."""
    digits = re.sub(r"\D", "", value)
    return len(digits) >= 3 and bool(digits.strip("0")) and check_named("not_date")(value)


@cache
def _country_names() -> frozenset[str]:
    return frozenset(" ".join(words_of(name)) for name in load_countries().values())
