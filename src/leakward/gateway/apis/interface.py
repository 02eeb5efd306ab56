"""What a provider's module supplies."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from leakward.gateway.guard.shapes import Path, Shape, parse_path
from leakward.payloads import ITEM

Json = dict[str, Any]
Channel = tuple[str, ...]
"""One text that a stream delivers in pieces. Its first part is the choice or candidate that it belongs to."""

_MOST_CONVERSATIONS = 64
_COLLECTION = re.compile(r"\A(?:.*/)?(?:files|batches|cachedContents)/")


class Delta(NamedTuple):
    """A piece of text in an event, at ``holder[key]``."""

    channel: Channel
    field: str
    holder: Json
    key: str
    carrier: Callable[[str], Json]
    """Makes an event that adds more text to the same channel."""


class Dialect(NamedTuple):
    """How one API streams. It finds nothing in another's events."""

    key: str
    """Each of its events has this."""
    deltas: Callable[[Json], Iterable[Delta]]
    ended: Callable[[Json], Iterable[Channel]]
    """The channels that start with one of these get nothing after this event."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Api:
    operation: str
    request: Shape
    error: Callable[[int, str, str], Json]
    """From a status, a code and a message."""
    references: tuple[str, ...] = ()
    """Fields of a request that name something which the provider keeps."""
    in_path: re.Pattern[str] | None = None
    begins: Callable[[Json], Iterable[object]] | None = None
    """The names under which the provider keeps this call, by its reply or one event of it."""

    def continues(self, target: str, body: bytes) -> list[str]:
        """The conversations whose earlier turns the provider has, and the request has not."""
        names: list[object] = self.in_path.findall(target.partition("?")[0]) if self.in_path else []
        paths = [path for path, key in _keyed(self.references) if key in body]
        if paths and (request := parsed(body)):
            names += (name for path in paths for name in at(request, path))
        return conversations(names) if names else []

    def begun(self, reply: Json | str) -> list[str]:
        if self.begins is None:
            return []
        return conversations(self.begins(parsed(reply) or {} if isinstance(reply, str) else reply))


@cache
def _keyed(references: tuple[str, ...]) -> list[tuple[Path, bytes]]:
    return [(path, f'"{path[-1]}"'.encode()) for path in map(parse_path, references)]


def conversations(names: Iterable[object]) -> list[str]:
    """A file may be named by its URL or its id."""
    ids = (_COLLECTION.sub("", name) for name in names if isinstance(name, str) and name)
    return list(dict.fromkeys(ids))[:_MOST_CONVERSATIONS]


def growing(names: Iterable[str]) -> list[str]:
    """OpenAI's conversation objects gain each call that names them, whatever its reply says."""
    return [name for name in names if name.startswith("conv_")]


def parsed(source: str | bytes) -> Json | None:
    try:
        node = json.loads(source)
    except (ValueError, RecursionError):
        return None
    return node if isinstance(node, dict) else None


def at(node: object, path: Path) -> Iterator[Any]:
    if not path:
        yield node
    elif path[0] == ITEM and isinstance(node, list):
        for item in node:
            yield from at(item, path[1:])
    elif isinstance(node, dict) and path[0] in node:
        yield from at(node[path[0]], path[1:])


def objects(node: object) -> list[Json]:
    return [item for item in node if isinstance(item, dict)] if isinstance(node, list) else []


def member(node: Json, key: str) -> Json:
    return value if isinstance(value := node.get(key), dict) else {}


def has_text(node: Json, key: str) -> bool:
    return isinstance(text := node.get(key), str) and text != ""


def under(prefixes: Iterable[str], fields: str) -> list[str]:
    return [f"{prefix}.{field}" for prefix in prefixes for field in fields.split()]
