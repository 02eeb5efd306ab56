"""Parses Python with tree-sitter, and finds what it could not make sense of."""

import contextlib
import io
import re
import tokenize
from collections.abc import Iterator
from functools import cache

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from leakward.static.ir import Ignore

_IGNORE = re.compile(rb"#[ \t]*leakward:[ \t]*ignore\b(?:\[([^\]\n]*)\])?([^\n]*)")
_BETWEEN = re.compile(rb"(?:\s*+#[^\n]*){0,20}\s*")
_CLAUSES = ("elif_clause", "else_clause", "except_clause", "finally_clause")
_NO_STATEMENT = ("module", "block", "ERROR")


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_python.language()))


def parse(source: bytes) -> Node:
    root = _parser().parse(source).root_node
    if root.has_error and (indented := _indent_continuations(source)) != source:
        second = _parser().parse(indented).root_node
        if first_error(second) is None:
            return second
    return root


def _indent_continuations(source: bytes) -> bytes:
    """The grammar ends a block at a line that is indented less, even within brackets, where Python does not."""
    lines = source.split(b"\n")
    depth = last = 0
    with contextlib.suppress(tokenize.TokenError, SyntaxError, UnicodeError):
        for token in tokenize.generate_tokens(io.StringIO(source.decode()).readline):
            if depth and token.start[0] > last:
                lines[token.start[0] - 1] = b" " * 120 + lines[token.start[0] - 1]
            if token.type == tokenize.OP:
                depth += (token.string in "([{") - (token.string in ")]}")
            last = token.end[0]
    return b"\n".join(lines)


def first_error(root: Node) -> int | None:
    """The line of the first syntax error."""
    found = None
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        # The grammar lacks defaults for type parameters, which say nothing about data.
        if node.type == "type_parameter":
            continue
        inner = [child for child in node.children if child.has_error]
        if not inner or node.is_error:
            found = node.start_point[0] + 1
            if not inner:
                return found
        pending = [*reversed(inner)] if node.is_error else [*pending, *reversed(inner)]
    return found


def parts(node: Node) -> list[Node]:
    """Its named children, without comments."""
    return [child for child in node.named_children if not child.is_extra]


def text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def ignores(root: Node, offset: int) -> Iterator[Ignore]:
    """A comment covers the statement that it is in or after, and the next one if it has a line of its own."""
    for match in _IGNORE.finditer(root.text or b""):
        start = root.start_byte + match.start()
        comment = root.descendant_for_byte_range(start, start + 1)
        if comment is None or comment.type != "comment":
            continue
        row = comment.start_point[0]
        first, last = _statement_at(root, comment, match)
        kinds = tuple(kind.strip() for kind in (match[1] or b"").decode(errors="replace").split(",") if kind.strip())
        reason = match[2].decode(errors="replace").strip(" \t:-")
        yield Ignore(min(row, first) + 1 + offset, max(row, last) + 1 + offset, kinds, reason)


def _statement_at(root: Node, comment: Node, match: re.Match[bytes]) -> tuple[int, int]:
    source, start = match.string, comment.start_byte - root.start_byte
    before = source[source.rfind(b"\n", 0, start) + 1 : start]
    if before.strip():
        position = start - len(before) + len(before.rstrip()) - 1
    else:
        following = _BETWEEN.match(source, match.end())
        position = following.end() if following else match.end()
        # One that is left at the end of a block is not about what comes after the block.
        if source[position - len(before) - 1 : position] != b"\n" + before or source[position : position + 1] == b"#":
            return comment.start_point[0], comment.start_point[0]
    node = root.descendant_for_byte_range(root.start_byte + position, root.start_byte + position + 1)
    while node and node.parent and node.parent.type not in _NO_STATEMENT and node.type not in _CLAUSES:
        node = node.parent
    if node is None or node.parent is None:
        return comment.start_point[0], comment.start_point[0]
    node = node.child_by_field_name("definition") or node
    header_end = next((child.end_point[0] for child in node.children if child.type == ":"), node.end_point[0])
    return node.start_point[0], header_end
