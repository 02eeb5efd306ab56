"""Indented YAML: the keys above a value add to what its own key says."""

import re
from collections.abc import Generator, Iterator
from typing import NamedTuple

from leakward.detection.tables.cells import Cell, Escapes, Record, under
from leakward.payloads.patterns import lazy

_KEY = r"[^\W\d][\w.-]{0,60}+(?:[ ][\w.-]{1,30}+){0,2}+"
_PYTHON = r"(?:class|if|elif|for|while|with|except|case|match)[ ]|(?:else|try|except|finally):"
# The look-ahead skips to the end of a line, which is the quickest way past one that does not end in a key.
_START = lazy(
    rf"\n[ ]*+(?:-[ ]{_KEY}:\s|(?=.*+(?<=[: \r]))(?={_KEY}:[ ]*+\r?\n)(?!{_PYTHON}).*+\n[ ]*+(?:[-\#]|{_KEY}:\s))",
)
_LINE = lazy(
    rf"""
    (?P<indent>[ ]*+)(?P<dash>-[ ]++)?(?:(?P<key>{_KEY}):(?:[ ]++|(?=\r?\n)))?
    (?: "(?P<double>(?:[^"\\\n]++|\\.)*+)" | '(?P<single>(?:[^'\n]++|'')*+)'
      | (?P<bare>(?:[^\s\#]++|[ ]++(?=[^\s\#])|(?<=\S)\#)*+) )
    [^\n]*+\n?
    """,
    re.VERBOSE,
)
_ESCAPES = Escapes(lazy(r"""''|\\["\\]"""), lambda escape: escape[1])
_DIGIT = lazy(r"\d")


class _Mapping(NamedTuple):
    indent: int
    """What is indented further belongs to it."""
    path: tuple[str, ...]
    fields: Record
    is_item: bool = False


def records(text: str) -> Iterator[Record]:
    lines = "\n" + text
    position = 0
    while start := _START.search(lines, position):
        position = yield from _block(text, start.start())


def _block(text: str, position: int) -> Generator[Record, None, int]:
    stack = [_Mapping(-1, (), [])]
    scalar_indent = len(text)  # lines indented further go on with the value above them
    while position < len(text) and (line := _LINE.match(text, position)):
        indent, group = len(line["indent"]), line.lastgroup or "bare"
        has_value = group != "bare" or bool(line["bare"])
        if (line["key"] or line["dash"] or has_value) and indent <= scalar_indent:
            if not (line["key"] or line["dash"]):
                break
            # A list may stand at the indent of its key.
            while stack[-1].indent >= indent + bool(line["dash"] and not stack[-1].is_item):
                yield stack.pop().fields
            if line["dash"]:
                stack.append(_Mapping(indent, stack[-1].path, [], is_item=True))
            indent += len(line["dash"] or "") if line["key"] else 0
            scalar_indent = indent if has_value else len(text)
            if has_value:
                stack[-1].fields.extend(_cell(line, group, stack[-1].path))
            elif line["key"]:
                stack.append(_Mapping(indent, under(stack[-1].path, line["key"]), []))
        position = line.end()
    yield from (mapping.fields for mapping in stack)
    return position


def _cell(line: re.Match[str], group: str, path: tuple[str, ...]) -> Iterator[Cell]:
    value, escapes = line[group], None if group == "bare" else _ESCAPES
    if group == "bare" and value[0] in "|>&*!{[$":  # a block, an anchor, a tag, a collection or a variable
        return
    if line["key"]:
        yield Cell(under(path, line["key"]), value, line.start(group), escapes, inline=True)
    elif path and _DIGIT.search(value):  # a list of words under `secrets` names them, and does not hold them
        yield Cell(path, value, line.start(group), escapes)
