"""Splits XML and HTML into tags and text. Unlike a parser it keeps offsets, and takes fragments that sit in prose."""

from collections.abc import Iterator
from typing import NamedTuple

from leakward.detection.tables.cells import Cell, Escapes
from leakward.payloads.patterns import lazy

_TAG = lazy(
    r"""<(?:(/?)(?:[^\W\d][\w.-]{0,60}+:)?([^\W\d][\w.-]{0,100}+)(\s(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+|/?)>"""
    r"|!\[CDATA\[)"
)
_ATTRIBUTE = lazy(r"""(?<=[\s"'])(?:[\w.-]++:)?([\w.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")


def _entity(written: str) -> str:
    from html import unescape

    return unescape(written).replace("\u00a0", " ") or " "


_ENTITIES = Escapes(lazy(r"&(?:#\d{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z]\w{1,30});"), _entity)


class Text(NamedTuple):
    text: str
    start: int
    escapes: Escapes | None = _ENTITIES

    def under(self, keys: tuple[str, ...]) -> Cell:
        return Cell(keys, self.text, self.start, self.escapes)


class Tag(NamedTuple):
    name: str
    """Without its namespace prefix."""
    closes: bool
    rest: str
    rest_start: int
    content: Text | None
    """What stands between this tag and the next, unless that is blank."""

    @property
    def is_empty(self) -> bool:
        return self.rest.endswith("/")

    def attributes(self) -> dict[str, Text]:
        found = {}
        for attribute in _ATTRIBUTE.finditer(self.rest.removesuffix("/")):
            group = attribute.lastindex or 1
            found[attribute[1]] = Text(attribute[group] if group > 1 else "", self.rest_start + attribute.start(group))
        return found


def tags(text: str) -> Iterator[Tag]:
    tag = _TAG.search(text)
    while tag:
        start = tag.end()
        following = _TAG.search(text, start)
        written = text[start : following.start() if following else len(text)]
        content = Text(written, start) if written and not written.isspace() else None
        while following and not following[2]:
            start = following.end()
            end = text.find("]]>", start) % (len(text) + 1)  # the end of the text, if it is never closed
            content = content or Text(text[start:end], start, None)
            following = _TAG.search(text, end)
        if tag[2]:
            yield Tag(tag[2], bool(tag[1]), tag[3], tag.start(3), content)
        tag = following
