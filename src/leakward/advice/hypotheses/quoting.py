"""A statement as evidence. Like a trace, it shows names, and no literal but a key that is a plain word."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from leakward.advice.hypotheses import instructions
from leakward.catalog.detection import DetectionSettings
from leakward.inspection.text import detector_for
from leakward.static.ir import is_word
from leakward.static.python import syntax

HIDDEN = "..."
_LONGEST = 100
_MANY_HIDDEN = re.compile(r"\.\.\.(?:, \.\.\.)+$")
_SPACED = ("binary_operator", "comparison_operator", "boolean_operator", "assignment", "augmented_assignment")


def quote(node: Node) -> str:
    shown = ""
    for token in _tokens(node):
        if len(shown) + len(token) > _LONGEST:
            shown += HIDDEN
            break
        shown = _MANY_HIDDEN.sub(HIDDEN, shown + token)
    return HIDDEN if any(instructions.find(shown)) else " ".join(shown.split())


def key(name: str) -> str:
    """A column's name that was a literal in the code."""
    return repr(name) if is_word(name) and _is_safe(name) else HIDDEN


def _is_safe(word: str) -> bool:
    return not any(instructions.find(word)) and not detector_for(DetectionSettings(), False).find(word)


def _tokens(root: Node) -> Iterator[str]:
    pending = [(root, "")]
    while pending:
        node, within = pending.pop()
        if node.type == "string":
            yield key(syntax.text(node)[1:-1]) if within == "subscript" else HIDDEN
        elif node.type in ("integer", "float"):
            yield syntax.text(node) if node.end_byte - node.start_byte == 1 else HIDDEN
        elif node.type == "identifier":
            yield syntax.text(node) if _is_safe(syntax.text(node)[:_LONGEST]) else HIDDEN
        elif node.is_error:
            yield HIDDEN
        elif node.is_extra:
            continue
        elif node.child_count:
            pending += [(child, node.type) for child in reversed(node.children)]
        elif node.is_named:
            yield node.type.title() if node.type in ("true", "false", "none") else HIDDEN
        else:
            yield f" {node.type} " if within in _SPACED or node.type.isalpha() else node.type.replace(",", ", ")
