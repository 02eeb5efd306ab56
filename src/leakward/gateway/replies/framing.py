"""Cuts a stream's bytes into events, and writes events back: server-sent events, or the items of one JSON list."""

import re
from typing import NamedTuple, Protocol

_BLANK_LINE = re.compile(rb"(?:\r\n|\r(?!\n)|\n)(?:\r\n|\r|\n)")
_DATA = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|(?<=[\r\n]))data: ?([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_SIGN = re.compile(rb'[{}"\\]')


class Frame(NamedTuple):
    raw: bytes
    data: bytes


class Framing(Protocol):
    unframed: bytearray

    def feed(self, chunk: bytes) -> list[Frame]: ...

    def close(self) -> Frame:
        """What is left at the end."""

    def kept(self, frame: Frame, data: bytes) -> bytes:
        """The frame with this data."""

    def added(self, data: bytes, name: str | None = None, last: bool = False) -> bytes: ...


class ServerSent:
    def __init__(self) -> None:
        self.unframed = bytearray()
        self._named = False

    def feed(self, chunk: bytes) -> list[Frame]:
        searched, start, frames = max(len(self.unframed) - 3, 0), 0, []
        self.unframed += chunk
        for end in [blank.end() for blank in _BLANK_LINE.finditer(self.unframed, searched)]:
            frames.append(self._frame(bytes(self.unframed[start:end])))
            start = end
        del self.unframed[:start]
        return frames

    def close(self) -> Frame:
        return self._frame(bytes(self.unframed))

    def kept(self, frame: Frame, data: bytes) -> bytes:
        if data is frame.data:
            return frame.raw
        lines = iter([_lines(data)])
        return _DATA.sub(lambda _: next(lines, b""), frame.raw)

    def added(self, data: bytes, name: str | None = None, last: bool = False) -> bytes:
        is_named = name and name.isascii() and name.isprintable() and (self._named or last)
        return (f"event: {name}\n".encode() if is_named else b"") + _lines(data) + b"\n"

    def _frame(self, raw: bytes) -> Frame:
        self._named = self._named or b"event:" in raw[:8]
        return Frame(raw, b"\n".join(_DATA.findall(raw)))


def _lines(data: bytes) -> bytes:
    return b"".join(b"data: %s\n" % line for line in data.splitlines())


class JsonList:
    """Gemini's stream without ``alt=sse``. The commas are written anew, since items may be added."""

    def __init__(self) -> None:
        self.unframed = bytearray()
        self._searched = self._depth = 0
        self._in_string = self._begun = False

    def feed(self, chunk: bytes) -> list[Frame]:
        self.unframed += chunk
        frames = []
        while sign := _SIGN.search(self.unframed, self._searched):
            found, self._searched = bytes(sign[0]), sign.end()
            if found == b"\\":
                self._searched += 1
            elif found == b'"':
                self._in_string = not self._in_string
            elif not self._in_string:
                self._depth += 1 if found == b"{" else -1
                if self._depth == 0:
                    item = bytes(self.unframed[: self._searched]).lstrip(b"[, \t\r\n")
                    frames.append(Frame(item, item))
                    del self.unframed[: self._searched]
                    self._searched = 0
        self._searched = max(self._searched, len(self.unframed))
        return frames

    def close(self) -> Frame:
        rest = bytes(self.unframed)
        return Frame(rest, rest.strip(b"[], \t\r\n"))

    def kept(self, frame: Frame, data: bytes) -> bytes:
        return self.added(data) if data else frame.raw

    def added(self, data: bytes, name: str | None = None, last: bool = False) -> bytes:
        before, self._begun = b",\r\n" if self._begun else b"[", True
        return before + data + (b"]" if last else b"")
