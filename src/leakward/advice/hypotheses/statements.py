"""Python as a flat list of statements, each with the names that it reads and writes, and what it calls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from leakward.static.python import syntax
from leakward.static.python.notebooks import Cell

# A statement of more nodes is data. With the bound on a chain, this keeps the work linear in the size of a file.
MOST_NODES = 2_000
_MOST_LINKS = 40
_SIMPLE = ("expression_statement", "return_statement")
_ASSIGNMENTS = ("assignment", "augmented_assignment")
_INNER = {"attribute": "object", "subscript": "value", "call": "function"}
_SEQUENCES = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")
# To ask for these is not to read the rows.
_ABOUT_A_TABLE = ("shape", "columns", "dtypes", "dtype", "ndim")


class Call(NamedTuple):
    name: str
    receiver: str
    """The variable that its chain of attributes starts from."""
    arguments: tuple[str, ...]
    """The same for each positional argument."""
    first: str
    """The source of its first positional argument."""
    keywords: dict[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    cell: int | None
    line: int
    last_line: int
    node: Node
    is_ignored: bool
    writes: tuple[str, ...]
    rebinds: bool
    """It replaces what it writes, and does not just change it."""
    written_keys: tuple[str, ...]
    reads: tuple[str, ...]
    strings: tuple[str, ...]
    calls: tuple[Call, ...]
    """The outermost comes first."""
    operators: frozenset[str]


@dataclass(slots=True)
class _Scope:
    """A local name is written ``function:name``, so that two functions do not share it."""

    function: str = ""
    local: set[str] = field(default_factory=set)

    def name(self, node: Node | None) -> str:
        for _ in range(_MOST_LINKS):
            if not node or node.type not in _INNER or _is_a_field(node):
                break
            node = node.child_by_field_name(_INNER[node.type])
        if not node or not (node.type == "identifier" or _is_a_field(node)):
            return ""
        name = syntax.text(node)
        return f"{self.function}:{name}" if name in self.local else name


def bare(name: str) -> str:
    return name.rpartition(":")[2]


def read(cells: Iterable[Cell]) -> Iterator[Statement]:
    """In the order of the text. A function's ``return`` writes the function's name, which its callers read."""
    module = _Scope()
    for cell in cells:
        root = syntax.parse(cell.source.encode(errors="replace"))
        ignores = [each for each in syntax.ignores(root, 0) if each.reason]
        pending = [(root, module)]
        while pending:
            node, scope = pending.pop()
            if node.type == "function_definition":
                parameters = _below(node.child_by_field_name("parameters"))
                local = {syntax.text(each) for each in parameters if each.type == "identifier"}
                scope = _Scope(_text(node.child_by_field_name("name")), local)
            if node.type in (*_SIMPLE, "for_statement") and _size(node) <= MOST_NODES:
                line = node.start_point[0] + 1
                is_ignored = any(each.first <= line <= each.last for each in ignores)
                yield _statement(node, scope, cell.number or None, is_ignored)
            if node.type not in _SIMPLE:
                pending += [(child, scope) for child in reversed(node.named_children)]


def _size(node: Node) -> int:
    body = node.child_by_field_name("body")
    return node.descendant_count - (body.descendant_count if body else 0)


def _statement(node: Node, scope: _Scope, cell: int | None, is_ignored: bool) -> Statement:
    inner = node if node.type == "for_statement" else next(iter(syntax.parts(node)), node)
    left = inner.child_by_field_name("left") if inner.type in (*_ASSIGNMENTS, "for_statement") else None
    value = inner.child_by_field_name("right") if left else inner
    targets = [] if not left else syntax.parts(left) if left.type in _SEQUENCES else [left]
    below = list(_below(value))
    reads = tuple(dict.fromkeys(scope.name(each) for each in below if each.type == "identifier" or _is_a_field(each)))
    calls = tuple(_call(each, scope) for each in below if each.type == "call")
    rebinds = bool(targets) and inner.type != "augmented_assignment"
    rebinds = rebinds and all(each.type == "identifier" or _is_a_field(each) for each in targets)
    if scope.function:
        scope.local.update(syntax.text(each) for each in targets if each.type == "identifier")
    writes = tuple(scope.name(each) for each in targets)
    if node.type == "return_statement":
        writes = (scope.function,)
    elif not targets and inner.type == "call" and _changes_its_receiver(calls[0]):
        writes = (calls[0].receiver,)
    return Statement(
        cell=cell,
        line=node.start_point[0] + 1,
        last_line=(value or node).end_point[0] + 1,
        node=(value or node) if node.type == "for_statement" else node,
        is_ignored=is_ignored,
        writes=writes,
        rebinds=rebinds,
        written_keys=_strings(_below(left)),
        reads=reads,
        strings=_strings(below),
        calls=calls,
        operators=frozenset(
            _text(each.child_by_field_name("operator")) for each in below if each.type == "binary_operator"
        ),
    )


def _below(node: Node | None) -> Iterator[Node]:
    """Without the names of attributes and of keywords, which are no variables."""
    pending = [node] if node else []
    while pending:
        yield (node := pending.pop())
        if node.type == "attribute":
            if not _is_a_field(node) and _text(node.child_by_field_name("attribute")) not in _ABOUT_A_TABLE:
                pending += node.named_children[:1]
        elif node.type == "keyword_argument":
            pending += node.named_children[-1:]
        elif node.type != "string":
            pending += reversed(node.named_children)


def _call(node: Node, scope: _Scope) -> Call:
    function, given = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    is_method = function is not None and function.type == "attribute"
    name = function.child_by_field_name("attribute") if function and is_method else function
    arguments = syntax.parts(given) if given and given.type == "argument_list" else []
    positional = [each for each in arguments if each.type != "keyword_argument"]
    return Call(
        name=_text(name) if name and name.type == "identifier" else "",
        receiver=scope.name(function) if is_method else "",
        arguments=tuple(map(scope.name, positional)),
        first=_text(positional[0]) if positional else "",
        keywords={
            _text(each.child_by_field_name("name")): _text(each.child_by_field_name("value"))
            for each in arguments
            if each.type == "keyword_argument"
        },
    )


def _changes_its_receiver(call: Call) -> bool:
    return call.name.startswith("fit") or call.name in ("adapt", "append", "extend") or "inplace" in call.keywords


def _is_a_field(node: Node) -> bool:
    return node.type == "attribute" and _text(node.child_by_field_name("object")) == "self"


def _strings(nodes: Iterable[Node]) -> tuple[str, ...]:
    contents = (part for node in nodes if node.type == "string" for part in node.named_children)
    return tuple(filter(None, (_text(part) for part in contents if part.type == "string_content")))


def _text(node: Node | None) -> str:
    """Nothing longer is a name or an option, and to copy each link of a long chain would take quadratic time."""
    return syntax.text(node).strip("'\"") if node and node.end_byte - node.start_byte <= 100 else ""
