"""Cuts a JSON document into pieces that can be scanned, and remembered, one by one: its messages, say."""

import re
from typing import NamedTuple

from leakward.gateway.guard.shapes import Path, Steps
from leakward.payloads import ITEM
from leakward.payloads.json_text import DECODER
from leakward.payloads.nodes import Fields, Node

_SPACE = re.compile(r"[ \t\r\n]*")
_LISTS = frozenset("messages input contents system tools requests".split())


class Piece(NamedTuple):
    start: int
    end: int
    path: Path
    node: Node
    taken: frozenset[Steps] = frozenset()
    """Where lists were cut out of it."""


def cut(source: str) -> list[Piece]:
    """The items of a document's long lists and the rest of it, or each of several documents.

    ``ValueError`` if the text is not JSON.
    """
    start = _skip(source, 0)
    if not source.startswith(("{", "["), start):
        raise ValueError("no object or list")
    items: list[Piece] = []
    taken: set[Steps] = set()
    node, end = _object(source, start, items, taken) if source[start] == "{" else DECODER.raw_decode(source, start)
    if _skip(source, end) == len(source):
        return [*items, Piece(start, end, (), node, frozenset(taken))]
    documents = []
    while start < len(source):
        node, end = DECODER.raw_decode(source, start)
        documents.append(Piece(start, end, (), node))
        start = _skip(source, end)
    return documents


def _object(source: str, position: int, items: list[Piece], taken: set[Steps]) -> tuple[Fields, int]:
    fields = Fields()
    position = _skip(source, position + 1)
    more = not source.startswith("}", position)
    while more:
        if not source.startswith('"', position):
            raise ValueError("a key is missing")
        key, position = DECODER.raw_decode(source, position)
        position = _after(":", source, position)
        value: Node
        if key in _LISTS and source.startswith("[", position) and source.startswith("{", _skip(source, position + 1)):
            value, position = None, _list(source, position, (key, ITEM), items)
            taken.add((len(fields),))
        else:
            value, position = DECODER.raw_decode(source, position)
        fields.append((key, value))
        position = _skip(source, position)
        if more := not source.startswith("}", position):
            position = _after(",", source, position)
    return fields, position + 1


def _list(source: str, position: int, path: Path, items: list[Piece]) -> int:
    position = _skip(source, position + 1)
    while True:
        node, end = DECODER.raw_decode(source, position)
        items.append(Piece(position, end, path, node))
        position = _skip(source, end)
        if source.startswith("]", position):
            return position + 1
        position = _after(",", source, position)


def _after(sign: str, source: str, position: int) -> int:
    position = _skip(source, position)
    if not source.startswith(sign, position):
        raise ValueError(f"'{sign}' is missing")
    return _skip(source, position + 1)


def _skip(source: str, position: int) -> int:
    return match.end() if (match := _SPACE.match(source, position)) else position
