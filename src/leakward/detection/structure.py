"""Splits a text that is or holds JSON, or a Python dict, into its strings and numbers with their keys.

Unlike a parser it keeps offsets, and it gets what it can from a document that is cut short or sits in prose.
"""

import re
from collections.abc import Callable, Iterator

from leakward.detection.keys import NEAREST_KEYS
from leakward.payloads import BESIDE_CONTACT, DYNAMODB_RECORD, NAME_KEYS, is_contact_key, is_persons, is_wrapper
from leakward.payloads.escapes import undone
from leakward.payloads.patterns import lazy

_STRING = r"""[bu]?(?P<string>"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+')"""
_WHOLE_STRING = lazy(_STRING)
_OPENING = lazy(r"""\{\s*+["']""")
_TOKEN = lazy(
    rf"""
    (?P<closing>[}}\]])
    | (?P<sign>[{{\[,:]) \s*+
      (?: {_STRING} (?P<is_key>(?=\s*+:))?
        | (?P<bare>-?\d[\d.eE+-]*+ | datetime\.date(?:time)?\([\d,\ ]{{8,40}}\)) (?=\s*+[,}}\]]) )?
    """,
    re.VERBOSE,
)
_ESCAPE = lazy(r"\\(?:u([0-9a-fA-F]{4})|([\\\"'/nrt]))")
_PUNCTUATION = " \t\r\n\"',:[]{}"
_BETWEEN = 200  # characters
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


Piece = tuple[int, int, tuple[str, ...] | None]
"""A start, an end and the keys above. Those are None for what lies around the keys and values."""


def holds_object(text: str) -> bool:
    return "{" in text and _OPENING.search(text) is not None


def within_quotes(text: str) -> tuple[int, int] | None:
    """The content of a text that is one quoted string, which is how Sentry sends a local variable."""
    match = _WHOLE_STRING.fullmatch(text)
    return (match.start("string") + 1, len(text) - 1) if match else None


def pieces(text: str, keys: tuple[str, ...]) -> Iterator[Piece]:
    """All of the text but bare punctuation, in order."""
    covered = position = 0
    while opening := _OPENING.search(text, position):
        found, position = _in_object(text, opening.start(), keys)
        for piece in found:
            start = piece[0]
            if start - covered > _BETWEEN or text[covered:start].strip(_PUNCTUATION):
                yield covered, start, None
            yield piece
            covered = piece[1]
    yield covered, len(text), None


def _in_object(text: str, position: int, path: tuple[str, ...]) -> tuple[list[Piece], int]:
    """The keys and values of one outermost object, and where it ends."""
    found: list[Piece] = []
    owners: list[int] = []  # for each piece, where the object with the latest key starts
    owner, has_names, last = 0, False, len(text)
    brackets: list[tuple[bool, tuple[str, ...], int]] = []  # is it a list's, the path to it, and where it stands
    for token in _TOKEN.finditer(text, position):
        sign, kind = token["sign"], token.lastgroup
        if not sign:
            path = brackets.pop()[1]
            if not brackets:
                last = token.end()
                break
            continue
        if sign in "{[":
            subscript = sign == "[" and text[token.start() - 1] not in ":,[ \t\r\n"  # form["password"]
            brackets.append((sign == "[" and not subscript, path, token.start()))
        if kind == "is_key":
            start, end = token.span("string")
            key = text[start + 1 : end - 1]
            key = unescape(key)[0] if "\\" in key else key
            _, outer, bracket = brackets[-1]
            if sign == "{" and is_wrapper(key):
                path = tuple(above for above in outer if above != DYNAMODB_RECORD)
            else:
                path, owner = (*outer, key)[-NEAREST_KEYS:], bracket
            found.append((start + 1, end - 1, ()))
        elif kind != "sign" and (sign == ":" or brackets[-1][0]):
            start, end = token.span(kind or 0)
            found.append((start, end, path) if kind == "bare" else (start + 1, end - 1, path))
            if path and path[-1] in NAME_KEYS:
                has_names = True
        else:
            continue
        owners.append(owner)
    if has_names:
        _mark_persons(text, found, owners)
    return found, last


def _mark_persons(text: str, found: list[Piece], owners: list[int]) -> None:
    """Adds a key under each ``name`` that its object shows to be a person's."""
    names = {owners[index]: index for index, (_, _, keys) in enumerate(found) if keys and keys[-1] in NAME_KEYS}
    contacts: dict[int, list[str]] = {owner: [] for owner in names}
    for (start, end, keys), owner in zip(found, owners, strict=True):
        if keys and owner in names and is_contact_key(keys[-1]):
            contacts[owner].append(text[start:end])
    for owner, index in names.items():
        start, end, keys = found[index]
        if keys and is_persons(text[start:end], contacts[owner]):
            found[index] = start, end, (*keys, BESIDE_CONTACT)


def unescape(content: str) -> tuple[str, Callable[[int], int]]:
    """A string's text, and a function from an offset in that to the offset in ``content``."""
    return undone(_ESCAPE, _meaning, content)


def _meaning(escape: str) -> str:
    return chr(int(escape[2:], 16)) if escape[1] == "u" else _CONTROLS.get(escape[1], escape[1])
