"""Turns a list of words into an expression that ``re`` runs quickly."""

import re
from collections.abc import Iterable


def any_of(words: Iterable[str]) -> str:
    """The lower-case words in any case, the longest first.

    ``re`` tries each choice in turn, but skips one at a glance if it starts with a class that is not case-blind.
    """
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        endings.setdefault(word[0], []).append(re.escape(word[1:]))
    choices = (f"[{re.escape(first + first.upper()[0])}](?i:{'|'.join(rest)})" for first, rest in endings.items())
    return f"(?:{'|'.join(choices)})"
