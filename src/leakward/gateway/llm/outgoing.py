"""Takes one request through the guard, and gives what may be sent. No I/O."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from multidict import CIMultiDictProxy

from leakward.gateway.guard import Screening, Shape
from leakward.gateway.serving.bodies import content_encoding
from leakward.gateway.serving.headers import CREDENTIALS, OF_THE_BYTES, OWN_PREFIX, end_to_end, keys_in
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.tokens import PATTERN

_KEY_PARAMETER = re.compile(r"(?<=[?&]key=)[^&]+")
_UPWARD = re.compile(r"[/\\]\.\.(?:[/\\;]|$)")
# Gemini's header announces the size of a file that is still to come, and that may be rewritten.
_DROPPED = frozenset(["host", "content-length", "expect", "x-goog-upload-header-content-length"])


class Incoming(NamedTuple):
    target: str
    """At the upstream."""
    headers: CIMultiDictProxy[str]
    body: bytes
    plain: bytes | None
    """The body without its content encoding, if that could be undone."""

    @property
    def size(self) -> int:
        return len(self.target) + sum(map(len, self.headers.values())) + len(self.plain or self.body)


class Outgoing(NamedTuple):
    target: str
    headers: list[tuple[str, str]]
    body: bytes


def check_target(asked: str) -> None:
    if not asked.startswith("/"):
        raise RefusalError(400, "bad_target", "Leakward is no forward proxy. Set the client's base URL to it instead.")
    if _UPWARD.search(unquote(asked.partition("?")[0])):
        raise RefusalError(400, "bad_target", "Leakward does not relay a path with '..' in it.")


def credentials(target: str, headers: CIMultiDictProxy[str]) -> list[str]:
    in_query = _KEY_PARAMETER.findall(target.removeprefix(target.partition("?")[0]))
    return sorted([*keys_in(headers), *map(unquote, in_query)])


def screened(screening: Screening, incoming: Incoming, shape: Shape) -> Outgoing:
    body = _body(screening, incoming, shape)
    headers = []
    for lower, name, value in end_to_end(incoming.headers):
        if lower in CREDENTIALS:
            headers.append((name, value))
        elif not (
            lower in _DROPPED or lower.startswith(OWN_PREFIX) or (lower in OF_THE_BYTES and body is not incoming.body)
        ):
            headers.append((name, screening.header(lower, value)))
    return Outgoing(_target(screening, incoming.target), headers, body)


def _body(screening: Screening, incoming: Incoming, shape: Shape) -> bytes:
    if not incoming.body:
        return incoming.body
    content_type = incoming.headers.get("Content-Type", "")
    if incoming.plain is None:
        return screening.body(incoming.body, content_type, content_encoding(incoming.headers))
    if _is_slice(incoming.headers):
        # A value may lie across two slices, and a change in length would shift the offsets of the later ones.
        screening.unreadable("opaque_content", "body", "it is one slice of a file")
        screening.body(incoming.plain, content_type, "identity")
        return incoming.body
    result = screening.body(incoming.plain, content_type, "", shape)
    return incoming.body if result is incoming.plain else result


def _is_slice(headers: CIMultiDictProxy[str]) -> bool:
    command = headers.get("X-Goog-Upload-Command", "").lower()
    return "upload" in command and ("finalize" not in command or headers.get("X-Goog-Upload-Offset", "0") != "0")


def _target(screening: Screening, target: str) -> str:
    path, mark, query = target.partition("?")
    keys = _KEY_PARAMETER.findall(mark + query)
    keyless = path + _KEY_PARAMETER.sub("", mark + query)
    if (result := screening.target(keyless)) is keyless:
        return target
    result = PATTERN.sub(_escaped, re.sub(r"\[REDACTED_\w+\]", _escaped, result))
    return re.sub(r"(?<=[?&]key=)(?=&|$)", lambda _: keys.pop(0) if keys else "", result)


def _escaped(stand_in: re.Match[str]) -> str:
    return f"%5B{stand_in[0][1:-1]}%5D"
