"""Splits a text that is or holds JSON, or a Python dict, into its strings and numbers with their keys.

Unlike a parser it keeps offsets, and it gets what it can from a document that is cut short or sits in prose.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from leakward.detection.keys import NEAREST_KEYS
from leakward.payloads import BESIDE_CONTACT, DYNAMODB_RECORD, NAME_KEYS, is_contact_key, is_persons, is_wrapper

_STRING = r"""[bu]?(?P<string>"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+')"""
_WHOLE_STRING = re.compile(_STRING)
_OPENING = re.compile(r"""\{\s*+["']""")
_TOKEN = re.compile(
    rf"""
    (?P<closing>[}}\]])
    | (?P<sign>[{{\[,:]) \s*+
      (?: {_STRING} (?P<is_key>(?=\s*+:))?
        | (?P<bare>-?\d[\d.eE+-]*+ | datetime\.date(?:time)?\([\d,\ ]{{8,40}}\)) (?=\s*+[,}}\]]) )?
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([\\\"'/nrt]))")
_PUNCTUATION = " \t\r\n\"',:[]{}"
_BETWEEN = 200  # characters
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


class Piece(NamedTuple):
    start: int
    end: int
    keys: tuple[str, ...] | None
    """None for what lies around the keys and values."""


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
        leaves = _Object(keys)
        position = len(text)
        found: list[tuple[Piece, int]] = []
        for token in _TOKEN.finditer(text, opening.start()):
            if piece := leaves.read(token):
                found.append((piece, leaves.owner))
            if leaves.closed:
                position = token.end()
                break
        for piece in _with_siblings(text, found):
            if piece.start - covered > _BETWEEN or text[covered : piece.start].strip(_PUNCTUATION):
                yield Piece(covered, piece.start, None)
            yield piece
            covered = piece.end
    yield Piece(covered, len(text), None)


def _with_siblings(text: str, found: list[tuple[Piece, int]]) -> Iterator[Piece]:
    """Marks each ``name`` that its object shows to be a person's."""
    names = {owner: piece for piece, owner in found if piece.keys and piece.keys[-1] in NAME_KEYS}
    contacts: dict[int, list[str]] = {owner: [] for owner in names}
    for piece, owner in found:
        if owner in names and piece.keys and is_contact_key(piece.keys[-1]):
            contacts[owner].append(text[piece.start : piece.end])
    for piece, owner in found:
        if piece.keys and names.get(owner) is piece and is_persons(text[piece.start : piece.end], contacts[owner]):
            yield piece._replace(keys=(*piece.keys, BESIDE_CONTACT))
        else:
            yield piece


class _Object:
    """Follows the path of keys through the tokens of one outermost object."""

    def __init__(self, keys: tuple[str, ...]) -> None:
        self._path = keys
        # For each bracket: is it a list's, the path to it, and where it stands.
        self._open: list[tuple[bool, tuple[str, ...], int]] = []
        self.owner = 0
        """Where the object with the latest key starts."""

    @property
    def closed(self) -> bool:
        return not self._open

    def read(self, token: re.Match[str]) -> Piece | None:
        sign = token["sign"]
        if not sign:
            self._path = self._open.pop()[1]
            return None
        if sign in "{[":
            subscript = sign == "[" and token.string[token.start() - 1] not in ":,[ \t\r\n"  # form["password"]
            self._open.append((sign == "[" and not subscript, self._path, token.start()))
        in_list, outer, bracket = self._open[-1]
        if token["string"]:
            start, end = token.start("string") + 1, token.end("string") - 1
        elif token["bare"]:
            start, end = token.span("bare")
        else:
            return None
        if token["is_key"] is not None:
            key = token.string[start:end]
            if sign == "{" and is_wrapper(key):
                self._path = tuple(above for above in outer if above != DYNAMODB_RECORD)
            else:
                self._path, self.owner = (*outer, key)[-NEAREST_KEYS:], bracket
            return Piece(start, end, ())
        return Piece(start, end, self._path) if in_list or sign == ":" else None


def unescape(content: str) -> tuple[str, Callable[[int], int]]:
    """A string's text, and a function from an offset in that to the offset in ``content``."""
    places: list[int] = []
    shifts = [0]

    def decode(escape: re.Match[str]) -> str:
        places.append(escape.start() - shifts[-1])
        shifts.append(shifts[-1] + len(escape[0]) - 1)
        return chr(int(escape[1], 16)) if escape[1] else _CONTROLS.get(escape[2], escape[2])

    return _ESCAPE.sub(decode, content), lambda offset: offset + shifts[bisect_left(places, offset)]
