"""Tells credentials from the words, variables and examples that stand where they would."""

import re

from leakward.detection.checks import check_named

_PHRASE_LENGTHS = (12, 15, 18, 21, 24, 25)
# No wallet's word list has these, and few sentences of twelve words do without them.
_GRAMMAR = frozenset("the and for with are was were your not from which should has its their".split())
_VARIABLE = re.compile(r"[$%{<@-]|(?i:(?:my|the|your|db|new)?[_-]?(?:pass(?:word|wd)?|pwd?|secret)\Z)|[A-Z_]+\Z")
_STATES = frozenset(
    """bad blank broken correct different easy empty fine gone good here invalid long lost new okay old reset right safe
    same secret secure set short simple still strong there unique useless weak wrong""".split()
)


def issued(value: str) -> bool:
    """The end of a real key is random, unlike that of a name which starts the same way: ``hf_hub_download_timeout``."""
    tail = value[-20:]
    return re.search(r"\d", tail) is not None or re.search(r"[A-Z]{2}|[A-Z][a-z]?[A-Z]", tail) is not None


def literal(value: str) -> bool:
    """Where a command or a connection string has a password, even a word is one, but a variable is not."""
    return not _VARIABLE.match(value) and check_named("password")(value)


def spoken(value: str) -> bool:
    """The word after "my password is", unless it says how the password is doing."""
    return value.lower() not in _STATES and not value.endswith(("ed", "ing", "ble", "ect", "ly", "en"))


def recovery_phrase(value: str) -> bool:
    words = value.split()
    return len(words) in _PHRASE_LENGTHS and _GRAMMAR.isdisjoint(words)
