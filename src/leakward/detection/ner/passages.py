"""The parts of a text that are worth a model's time: words, and not ids, numbers, base64 or JSON's punctuation."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from leakward.detection.ner.letters import UNSPACED
from leakward.detection.structure import holds_object, pieces, unescape

_STRINGS_IN_STRINGS = 8
# Two words in a row, the first perhaps an initial; or a script without spaces.
_WORDS = re.compile(rf"[^\W\d_][^\w\s]{{0,3}}\s{{1,8}}[^\w\s]?[^\W\d_][^\s\d_]|[{UNSPACED}]{{2}}")
# Starts only where a run does, so that a run just too short is not read once for each of its characters.
_BLOB = re.compile(r"(?<![\w+/=-])[\w+/=-]{60,}", re.ASCII)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Passage(NamedTuple):
    text: str
    place: Callable[[int], int]
    """From an offset in the passage to the offset in the text that it came from."""


def passages(text: str) -> Iterator[Passage]:
    return _passages(text, lambda offset: offset, _STRINGS_IN_STRINGS)


def _passages(text: str, place: Callable[[int], int], depth: int) -> Iterator[Passage]:
    if not (depth and holds_object(text)):
        yield from _between_blobs(text, place)
        return
    for start, end, keys in pieces(text, ()):
        if keys is None:
            yield from _between_blobs(text[start:end], _shifted(place, start))
        else:
            content, within = unescape(text[start:end])
            yield from _passages(content, _through(within, _shifted(place, start)), depth - 1)


def _between_blobs(text: str, place: Callable[[int], int]) -> Iterator[Passage]:
    if not _WORDS.search(text):
        return
    edges = [0, *(edge for blob in _BLOB.finditer(text) for edge in blob.span()), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if _WORDS.search(text, start, end):
            # Tokenizers refuse a lone surrogate, which JSON allows.
            yield Passage(_SURROGATE.sub("\ufffd", text[start:end]), _shifted(place, start))


def _shifted(place: Callable[[int], int], by: int) -> Callable[[int], int]:
    return lambda offset: place(offset + by)


def _through(first: Callable[[int], int], second: Callable[[int], int]) -> Callable[[int], int]:
    return lambda offset: second(first(offset))
