"""From 2026-07-28 on, HTTP headers repeat parts of a request. They must follow what the guard did to it. No I/O."""

import binascii
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator

from leakward.gateway.apis.interface import Json, at, member
from leakward.gateway.guard.shapes import Path
from leakward.gateway.mcp.messages import TOOL_CALL, Message

SESSION, REVISION, METHOD, NAME, PARAM = (
    "mcp-session-id",
    "mcp-protocol-version",
    "mcp-method",
    "mcp-name",
    "mcp-param-",
)

_NAMED_BY = ("uri", "name", "taskId")
_ENCODED = re.compile(r"=\?base64\?(.*)\?=", re.DOTALL)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class MismatchError(Exception):
    """The message names no header, since that is the client's text."""


def is_mirror(name: str) -> bool:
    return name in (METHOD, NAME) or name.startswith(PARAM)


def mirrored(schema: Json, path: Path = ()) -> Iterator[tuple[str, Path]]:
    """The header of each argument that a tool's input schema marks."""
    for key in member(schema, "properties"):
        inner = member(schema["properties"], key)
        if isinstance(name := inner.get("x-mcp-header"), str) and _HEADER_NAME.fullmatch(name):
            yield f"{PARAM}{name}", (*path, key)
        yield from mirrored(inner, (*path, key))


def headers_for(message: Message, arguments: Iterable[tuple[str, Path]] = ()) -> dict[str, str]:
    values = {REVISION: message.revision, METHOD: message.method, NAME: _name(message)}
    for header, path in arguments:
        values[header] = _text(next(at(message.params, ("arguments", *path)), None))
    return {name: _encoded(value) for name, value in values.items() if value is not None}


def followed(name: str, value: str, before: Message, after: Message) -> str:
    """A client's header, for the message as it is sent."""
    if name == METHOD:
        pairs = [(before.method, after.method)]
    elif name == NAME:
        pairs = [(_name(before), _name(after))]
    else:
        pairs = list(_pairs(before.params.get("arguments"), after.params.get("arguments")))
    said = _decoded(value)
    if not (results := [new for old, new in pairs if old == said and new is not None]):
        raise MismatchError("An Mcp-Method, Mcp-Name or Mcp-Param header does not match the request's body.")
    return next((_encoded(new) for new in results if new != said), value)


def _name(message: Message) -> str | None:
    keys = ("name",) if message.method == TOOL_CALL else _NAMED_BY
    return next((value for key in keys if isinstance(value := message.params.get(key), str)), None)


def _pairs(before: object, after: object) -> Iterator[tuple[str | None, str | None]]:
    """By position, since a key may have been rewritten too."""
    if isinstance(before, dict) and isinstance(after, dict):
        for old, new in zip(before.values(), after.values(), strict=False):
            yield from _pairs(old, new)
    else:
        yield _text(before), _text(after)


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else json.dumps(value) if isinstance(value, int | float) else None


def _encoded(text: str) -> str:
    if text.isascii() and text.isprintable() and text == text.strip() and not _ENCODED.fullmatch(text):
        return text
    return f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="


def _decoded(value: str) -> str:
    try:
        return b64decode(match[1], validate=True).decode() if (match := _ENCODED.fullmatch(value)) else value
    except (binascii.Error, ValueError):
        return value
