"""Finds where a value stands that was seen only after decoding: as it is, or spelled with escapes."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from leakward.gateway.guard.literals import Literals
from leakward.gateway.guard.scalars import Scalar, Spot
from leakward.gateway.guard.shapes import Path
from leakward.gateway.tokens import Held
from leakward.payloads import read_text
from leakward.payloads.escapes import undo_backslashes, undone

Spots = dict[tuple[Path, Held], set[Spot]]
_Occurrence = tuple[int, int, str]

_ESCAPE = re.compile(
    r"""\\{1,8}+(?:u[dD][89abAB]\w\w\\{1,8}+u[dD][c-fC-F]\w\w|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt"'/])"""
    r"|&#?\w{1,8};|%[0-7][0-9a-fA-F]|%[c-fC-F][0-9a-fA-F](?:%[89abAB][0-9a-fA-F]){1,3}"
)
_BACKSLASHES = re.compile(r"\\+")


def locate(encoded: Sequence[tuple[Path, Held]], places: Sequence[Scalar], spots: Spots) -> None:
    """Adds to ``spots``. A value gets none if it would still be there after they are replaced, as in base64."""
    literals = Literals(held.value for _, held in encoded)
    holders = {path[:end] for path, _ in encoded for end in range(len(path) + 1)}
    standing: dict[tuple[Path, str], set[Spot]] = defaultdict(set)
    disguised: set[tuple[Path, str]] = set()
    for scalar in places:
        if scalar.path in holders:
            occurrences = list(_apart(_occurrences(scalar.text, literals)))
            for start, end, value in occurrences:
                standing[scalar.path, value].add(scalar.spot(start, end))
            for leaf in read_text("[X]".join(_between(scalar.text, occurrences))).leaves:
                disguised.update((scalar.path, value) for value, _, _ in literals.find(leaf.text))
    for path, held in encoded:
        around = [(path[:end], held.value) for end in range(len(path) + 1)]
        found = {spot for key in around for spot in standing.get(key, ())}
        spots[path, held] = spots.get((path, held), set()) | found if found and disguised.isdisjoint(around) else set()


def _occurrences(text: str, literals: Literals) -> Iterator[_Occurrence]:
    yield from ((start, end, value) for value, start, end in literals.find(text))
    plain, place = undone(_ESCAPE, _meaning, text)
    for reading in {plain, plain.replace("+", " ")} - {text}:
        yield from ((place(start), place(end), value) for value, start, end in literals.find(reading))


def _meaning(escape: str) -> str:
    if escape[0] == "\\":
        return undo_backslashes(_BACKSLASHES.sub(r"\\", escape))
    return html.unescape(escape) if escape[0] == "&" else unquote(escape)


def _apart(occurrences: Iterable[_Occurrence]) -> Iterator[_Occurrence]:
    reached = 0
    for start, end, value in sorted(occurrences, key=lambda each: (each[0], -each[1])):
        if start >= reached:
            reached = end
            yield start, end, value


def _between(text: str, occurrences: Iterable[_Occurrence]) -> Iterator[str]:
    position = 0
    for start, end, _ in occurrences:
        yield text[position:start]
        position = end
    yield text[position:]
