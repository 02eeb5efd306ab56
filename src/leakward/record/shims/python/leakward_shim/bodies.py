"""The bytes that a client would have sent for a mocked call."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

MAX_BYTES = 64 * 2**20


class Reader(Protocol):
    def __call__(self, body: Any, start: int = ..., /) -> bytes | None: ...


def as_bytes(body: Any, start: int = 0) -> bytes | None:
    """``None`` for what cannot be read without changing what the test sees, or is too large."""
    if hasattr(body, "seek"):
        try:
            position = body.tell()
            body.seek(start)
            content = body.read(MAX_BYTES + 1)
            body.seek(position)
        except (OSError, ValueError):
            return None
        body = content
    if isinstance(body, str):
        body = body.encode(errors="replace")
    if isinstance(body, (bytes, bytearray, memoryview)):
        return bytes(body) if len(body) <= MAX_BYTES else None
    return b"" if body is None else None


def header_pairs(headers: Any) -> list[tuple[str, str]]:
    pairs: Iterable[tuple[Any, Any]] = headers.items() if hasattr(headers, "items") else headers or ()
    return [(_text(name), _text(value)) for name, value in pairs]


def _text(value: Any) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def of_httpx(request: Any, read: Reader) -> bytes | None:
    """Its stream is never iterated, which would empty a file that cannot be rewound."""
    if (content := getattr(request, "_content", None)) is not None:  # there once anyone has read it
        return read(content)
    stream = request.stream
    if type(stream).__name__ == "ByteStream":  # after a redirect
        return read(stream._stream)
    if type(stream).__name__ != "MultipartStream":
        return None
    whole = bytearray()
    for field in stream.fields:
        content = read(field.file, 0) if hasattr(field, "file") else field.render_data()
        if content is None or len(whole) > MAX_BYTES:
            return None
        whole += b"--%s\r\n%s%s\r\n" % (stream.boundary, field.render_headers(), content)
    return read(whole + b"--%s--\r\n" % stream.boundary)


def of_aiohttp(options: Mapping[str, Any]) -> bytes | None:
    """aioresponses answers before aiohttp has encoded anything. As JSON, a form's fields get the same paths."""
    data: Any = options.get("json") if options.get("json") is not None else options.get("data")
    if hasattr(data, "_fields"):  # FormData
        data = [(about["name"], value) for about, _, value in data._fields]
    if options.get("json") is None and isinstance(data, (list, tuple)):
        data = dict(data)
    if options.get("json") is None and not isinstance(data, Mapping):
        return as_bytes(data)
    try:
        return json.dumps(data, default=_readable).encode()
    except (TypeError, ValueError):
        return None


def _readable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if not isinstance(value, (bytes, bytearray)) and not hasattr(value, "read"):
        return str(value)
    content = as_bytes(value)
    if content is None:
        raise ValueError
    return content.decode()
