"""Finds where each string, number and key stands in JSON's text, so that it can be replaced and nothing else."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Set
from itertools import accumulate
from typing import NamedTuple

from leakward.gateway.guard.shapes import Path, Steps
from leakward.payloads import ITEM, KEY
from leakward.payloads.json_text import DECODER

_TOKEN = re.compile(r'[{}\[\],"]|-?\d[\d.eE+-]*+')
_ESCAPE = re.compile(r"(\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|.))", re.DOTALL)
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DEEPEST = 8  # JSON in strings; below that, a string is plain text


class Spot(NamedTuple):
    """A stretch of a document's text."""

    start: int
    end: int
    depth: int
    """How many JSON strings it lies in."""
    bare: bool = False
    """It is a number, so text in its place needs quotes."""

    def moved(self, offset: int) -> "Spot":
        return Spot(self.start + offset, self.end + offset, self.depth, self.bare)

    def spell(self, text: str) -> str:
        if self.bare:
            text = json.dumps(text)
        for _ in range(self.depth):
            text = json.dumps(text)[1:-1]
        return text


class Scalar(NamedTuple):
    path: Path
    text: str
    place: Callable[[int], int]
    """From an offset in ``text`` to one in the document."""
    depth: int
    bare: bool = False

    def spot(self, start: int, end: int) -> Spot:
        if self.bare:
            start, end = 0, len(self.text)
        return Spot(self.place(start), self.place(end), self.depth, self.bare)


def whole_text(text: str, path: Path) -> list[Scalar]:
    """Of a text that may or may not be JSON."""
    return list(_within(Scalar(path, text, int, 0)))


def in_json(source: str, path: Path, hidden: Set[Steps] = frozenset()) -> list[Scalar]:
    """``source`` is known to be JSON. What lies under ``hidden`` is left out."""
    return list(_walk(Scalar(path, source, int, 0), hidden))


def _walk(document: Scalar, hidden: Set[Steps]) -> Iterator[Scalar]:
    source, path = document.text, document.path
    outer: list[tuple[Path, bool]] = []  # the path to each open bracket, and whether it is an object's
    steps: list[int] = []
    expects_key, position = False, 0
    hiding = 0 if () in hidden else None  # how many brackets were open where the hiding began
    while token := _TOKEN.search(source, position):
        sign, start, position = token[0], token.start(), token.end()
        if sign in "}]":
            path = outer.pop()[0]
            steps.pop()
            expects_key, hiding = False, None if hiding and hiding > len(steps) else hiding
        elif sign in "{[,":
            if sign == ",":
                steps[-1] += 1
                hiding = None if hiding == len(steps) else hiding
            else:
                outer.append((path, sign == "{"))
                steps.append(0)
            expects_key = outer[-1][1]
            path = outer[-1][0] if expects_key else (*outer[-1][0], ITEM)
            if hidden and hiding is None and tuple(steps) in hidden:
                hiding = len(steps)
        elif sign == '"':
            text, position = DECODER.raw_decode(source, start)
            if hiding is None:
                place = _Escaped(source, start + 1, position - 1, document.place)
                string = Scalar((*path, KEY) if expects_key else path, text, place, document.depth + 1)
                yield from [string] if expects_key else _within(string)
            if expects_key:
                path, expects_key = (*path, text), False
        elif hiding is None:
            yield Scalar(path, sign, _Escaped(source, start, position, document.place), document.depth, bare=True)


def _within(string: Scalar) -> Iterator[Scalar]:
    if string.depth < _DEEPEST and _is_json(string.text):
        return _walk(string, frozenset())
    return iter([string])


def _is_json(text: str) -> bool:
    """One document, or one on each line."""
    if not text.lstrip(" \t\r\n").startswith(("{", "[", '"')):
        return False
    position = 0
    try:
        while rest := _NOT_SPACE.search(text, position):
            if position and rest[0] not in "{[":
                return False
            position = DECODER.raw_decode(text, rest.start())[1]
    except (ValueError, RecursionError):
        return False
    return True


class _Escaped:
    """Maps offsets through one layer of escapes. Few strings are ever asked, so that work waits."""

    __slots__ = ("_end", "_outer", "_source", "_start", "_stretches")

    def __init__(self, source: str, start: int, end: int, outer: Callable[[int], int]) -> None:
        self._source, self._start, self._end, self._outer = source, start, end, outer
        self._stretches: tuple[list[int], list[int]] | None = None

    def __call__(self, offset: int) -> int:
        if self._stretches is None:
            lengths = list(map(len, _ESCAPE.split(self._source[self._start : self._end])))
            in_source = list(accumulate(lengths))
            lengths[1::2] = [1] * (len(lengths) // 2)  # plain stretches and escapes take turns
            self._stretches = list(accumulate(lengths)), in_source
        in_text, in_source = self._stretches
        index = bisect_left(in_text, offset)
        return self._outer(self._start + in_source[index] - (in_text[index] - offset))
