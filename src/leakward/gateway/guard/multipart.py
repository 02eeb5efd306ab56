"""Cuts a form with files into its parts, so that each can be rewritten and the rest kept byte for byte."""

import re
from typing import NamedTuple

_BOUNDARY = re.compile(r'multipart/form-data\s*;.*?\bboundary=(?:"([^"]{1,200})"|([^;\s]{1,200}))', re.IGNORECASE)
_NAME = re.compile(rb'[;\s]name="([^"\r\n]{1,200})"', re.IGNORECASE)
_TYPE = re.compile(rb"\r\ncontent-type:[ ]*([^\r\n]*)", re.IGNORECASE)
_MOST_PARTS = 1000


class Part(NamedTuple):
    delimiter: bytes
    head: bytes
    content: bytes
    name: str = "body"
    content_type: str = ""

    @property
    def raw(self) -> bytes:
        return self.delimiter + self.head + self.content


def split(data: bytes, content_type: str) -> list[Part]:
    """Empty for what is not plainly such a form. That can still be read whole, only not rewritten."""
    if not (boundary := _BOUNDARY.match(content_type)):
        return []
    opening = b"--" + (boundary[1] or boundary[2]).encode("latin-1", "replace")
    if not data.startswith(opening):
        return []
    *sections, closing = data[len(opening) :].split(b"\r\n" + opening, _MOST_PARTS)
    if closing.rstrip(b"\r\n") != b"--":
        return []
    parts: list[Part] = []
    for section in sections:
        head, blank, content = section.partition(b"\r\n\r\n")
        name, declared = _NAME.search(head), _TYPE.search(head)
        if not blank or not name or b"-encoding" in head.lower():
            return []
        delimiter = b"\r\n" + opening if parts else opening
        kind = declared[1].decode("latin-1") if declared else ""
        parts.append(Part(delimiter, head + blank, content, name[1].decode(errors="replace"), kind))
    return [*parts, Part(b"\r\n" + opening + closing, b"", b"")]
