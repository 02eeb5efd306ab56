"""Lowers Python's expressions."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tree_sitter import Node

from leakward.static import ir
from leakward.static.ir import Const, Expr
from leakward.static.python.syntax import parse, parts, text

NONE, FIXED = Const(None), ir.Fixed()
_LONGEST_LITERAL = 300
_MOST_LITERAL_ITEMS = 64
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[0-7]{1,3}|[\n\\'\"abfnrtv])")
_SILENT_TYPE = re.compile(
    rb"(?:(?:\b(?:str|int|float|bytes|None|list|dict|set|tuple|object|(?:typing\.)?(?:Any|Optional))\b)|[\[\], |])+"
)
_SPLATS = ("list_splat", "list_splat_pattern", "parenthesized_list_splat", "splat_type")
_new = tuple.__new__
"""Makes the commonest nodes in half the time that their constructors take."""


class _Words(dict[bytes | None, str]):
    """One string for each name, which is also stored only once."""

    def __missing__(self, written: bytes | None) -> str:
        word = self[written] = (written or b"").decode(errors="replace")
        return word


@dataclass(slots=True)
class Scope:
    name: str = ""
    in_function: bool = False
    owner: str | None = None
    outer: dict[str, bool] = field(default_factory=dict)
    generator: bool = False


class Lowering:
    """What is known while one file is lowered."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.unit = f"{file}::"
        self.shift = 1
        """From tree-sitter's row to a line of the unit."""
        self.offset = 0
        """Lines that come before this piece of the file."""
        self.scope = Scope()
        self.names: list[str] = []
        self.words = _Words()
        self.annotations: dict[bytes, Expr] = {}
        self.functions: dict[str, ir.Function] = {}
        self.classes: dict[str, ir.Class] = {}
        self.digests: dict[str, str] = {}
        self.units = {self.unit: 0}
        self._uses: dict[str, int] = {}

    def qualified(self, name: str) -> str:
        name = f"{self.scope.name}.{name}" if self.scope.name else name
        uses = self._uses[name] = self._uses.get(name, 0) + 1
        return name if uses == 1 else f"{name}#{uses}"


def lower(at: Lowering, node: Node | None) -> Expr:
    if node is None:
        return NONE
    return _LOWERERS.get(node.type, _mixed)(at, node)


def line(at: Lowering, node: Node) -> int:
    return node.start_point[0] + at.shift


def _mixed(at: Lowering, node: Node) -> Expr:
    return ir.Mixed(tuple([lower(at, part) for part in parts(node)]))


def _inner(at: Lowering, node: Node) -> Expr:
    inner = parts(node)
    return lower(at, inner[0]) if inner else NONE


def _name(at: Lowering, node: Node) -> Expr:
    name = at.words[node.text]
    at.names.append(name)
    return _new(ir.Name, (name, node.start_point[0] + at.shift))


def _attribute(at: Lowering, node: Node) -> Expr:
    children = node.children
    name = children[-1]
    return _new(ir.Attribute, (lower(at, children[0]), at.words[name.text], name.start_point[0] + at.shift))


def _subscript(at: Lowering, node: Node) -> Expr:
    base, *keys = parts(node)
    return _indexed(at, lower(at, base), keys, node)


def _generic_type(at: Lowering, node: Node) -> Expr:
    base, arguments = parts(node)
    return _indexed(at, lower(at, base), parts(arguments), node)


def _indexed(at: Lowering, base: Expr, keys: list[Node], node: Node) -> Expr:
    generic = base.id if isinstance(base, ir.Name) else base.name if isinstance(base, ir.Attribute) else ""
    if generic == "Literal":
        return FIXED
    if len(keys) == 1 or (keys and generic == "Annotated"):
        return ir.Index(base, lower(at, keys[0]), line(at, node))
    key = ir.Collection("tuple", tuple([ir.Item(lower(at, key)) for key in keys]), line(at, node))
    return ir.Index(base, key, line(at, node))


def _slice(at: Lowering, node: Node) -> Expr:
    bounds: list[Expr] = [NONE, NONE, NONE]
    position = 0
    for child in node.children:
        if child.type == ":":
            position += 1
        elif not child.is_extra:
            bounds[min(position, 2)] = lower(at, child)
    return ir.Slice((bounds[0], bounds[1], bounds[2]))


def _is_spread(node: Node) -> bool:
    """The grammar can bind a star more tightly than a dot, so that it is found deep within ``*a.b()``."""
    kind = node.type
    while kind in ("call", "attribute", "subscript", "binary_operator") and (first := node.child(0)):
        node, kind = first, first.type
    return kind in _SPLATS


def _call(at: Lowering, node: Node) -> Expr:
    children = node.children
    callee, given = lower(at, children[0]), children[-1]
    if given.type != "argument_list":
        return ir.Call(callee, (ir.Argument(lower(at, given)),), line(at, given))
    arguments = []
    for part in given.named_children:
        kind = part.type
        if kind == "keyword_argument":
            pair = part.children
            arguments.append(_new(ir.Argument, (lower(at, pair[-1]), at.words[pair[0].text], ir.PLAIN)))
        elif kind == "dictionary_splat":
            arguments.append(ir.Argument(_inner(at, part), None, ir.DOUBLE_STAR))
        elif not part.is_extra:
            arguments.append(_new(ir.Argument, (lower(at, part), None, ir.STAR if _is_spread(part) else ir.PLAIN)))
    return _new(ir.Call, (callee, tuple(arguments), given.start_point[0] + at.shift))


def _number(at: Lowering, node: Node) -> Expr:
    written = text(node)
    try:
        return Const(int(written, 0) if node.type == "integer" else float(written)) if len(written) < 24 else FIXED
    except ValueError:
        return FIXED


def _string(at: Lowering, node: Node) -> Expr:
    children = node.children
    pieces: list[Expr] = []
    for child in children[1:-1]:
        if child.type == "interpolation":
            pieces.append(lower(at, child.child_by_field_name("expression")))
            if spec := child.child_by_field_name("format_specifier"):
                pieces += [_inner(at, part) for part in parts(spec)]
        else:
            pieces.append(_content(child, children[0]))
    if len(pieces) == 1 and children[1].type != "interpolation":
        return pieces[0]
    return ir.Template(tuple(pieces)) if pieces else Const("")


def _content(node: Node, opening: Node) -> Expr:
    if node.end_byte - node.start_byte > _LONGEST_LITERAL:
        return FIXED
    value = text(node)
    if node.child_count:
        prefix = text(opening).lower()
        if "f" in prefix or "t" in prefix:
            value = value.replace("{{", "{").replace("}}", "}")
        if "r" not in prefix:
            value = _ESCAPE.sub(lambda escape: codecs.decode(escape[0], "unicode_escape"), value)
    return Const(value)


def _concatenated(at: Lowering, node: Node) -> Expr:
    return ir.Template(tuple([lower(at, part) for part in parts(node)]))


def _binary(at: Lowering, node: Node) -> Expr:
    """A long chain like ``a + b + c`` leans left. It is kept flat, so that its length costs no depth."""
    operator = _operator(node)
    rights = [node.children[-1]]
    left = node.children[0]
    while left.type == "binary_operator" and _operator(left) == operator:
        rights.append(left.children[-1])
        left = left.children[0]
    return ir.Operation(operator, tuple([lower(at, operand) for operand in (left, *reversed(rights))]))


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator else ""


def _unary(at: Lowering, node: Node) -> Expr:
    operator, operand = node.children[0].type, lower(at, node.children[-1])
    if operator == "-" and isinstance(operand, Const) and isinstance(operand.value, int | float):
        return Const(-operand.value)
    return ir.Operation(operator, (operand,))


def _comparison(at: Lowering, node: Node) -> Expr:
    operands = [lower(at, part) for part in parts(node)]
    operators = [operator.type for operator in node.children_by_field_name("operators")]
    tests: list[Expr] = [ir.Operation(op, (a, b)) for op, a, b in zip(operators, operands, operands[1:], strict=False)]
    result = tests.pop() if tests else ir.Mixed(tuple(operands))
    for test in reversed(tests):
        result = ir.Logical("and", test, result)
    return result


def _logical(at: Lowering, node: Node) -> Expr:
    return ir.Logical(_operator(node), lower(at, node.children[0]), lower(at, node.children[-1]))


def _conditional(at: Lowering, node: Node) -> Expr:
    then, test, otherwise = [lower(at, part) for part in parts(node)]
    return ir.Choice(test, then, otherwise)


def _item(at: Lowering, node: Node) -> ir.Item:
    if node.type == "pair":
        key = lower(at, node.children[0])
        return ir.Item(lower(at, node.children[-1]), key)
    if node.type == "dictionary_splat":
        return ir.Item(_inner(at, node), None, True)
    return ir.Item(lower(at, node), None, _is_spread(node))


def _collection(shape: ir.Shape) -> Callable[[Lowering, Node], Expr]:
    def collection(at: Lowering, node: Node) -> Expr:
        names = len(at.names)
        items = tuple([_item(at, part) for part in parts(node)])
        if len(items) > _MOST_LITERAL_ITEMS and len(at.names) == names:
            return FIXED
        return ir.Collection(shape, items, line(at, node))

    return collection


def _tuple_pattern(at: Lowering, node: Node) -> Expr:
    only_brackets = len(parts(node)) == 1 and all(child.type != "," for child in node.children)
    return _inner(at, node) if only_brackets else _collection("tuple")(at, node)


def _comprehension(shape: ir.Shape) -> Callable[[Lowering, Node], Expr]:
    def comprehension(at: Lowering, node: Node) -> Expr:
        body, *rest = parts(node)
        clauses: list[ir.Clause] = []
        for part in rest:
            if part.type == "for_in_clause":
                target, iterable = part.child_by_field_name("left"), part.child_by_field_name("right")
                clauses.append(ir.Clause(lower(at, target), lower(at, iterable), ()))
            elif clauses:
                clauses[-1] = clauses[-1]._replace(conditions=(*clauses[-1].conditions, _inner(at, part)))
        return ir.Comprehension(shape, _item(at, body), tuple(clauses), line(at, node))

    return comprehension


def _named(at: Lowering, node: Node) -> Expr:
    return ir.Bind(ir.Name(text(node.children[0]), line(at, node)), lower(at, node.children[-1]))


def _yield(at: Lowering, node: Node) -> Expr:
    at.scope.generator = True
    return ir.Yield(_inner(at, node), any(child.type == "from" for child in node.children))


def _union_type(at: Lowering, node: Node) -> Expr:
    return ir.Operation("|", tuple([lower(at, part) for part in parts(node)]))


def annotation(at: Lowering, node: Node | None) -> Expr | None:
    """Most say nothing about data, and most others are written many times in a file."""
    if node is None:
        return None
    written = node.text or b""
    if _SILENT_TYPE.fullmatch(written):
        return NONE
    if at.scope.in_function:  # where it may name a local class
        return _unquoted(at, lower(at, node))
    if written not in at.annotations:
        at.annotations[written] = _unquoted(at, lower(at, node))
    return at.annotations[written]


def _unquoted(at: Lowering, expr: Expr) -> Expr:
    """A type that is written as a string, as the expression that it spells."""
    if isinstance(expr, Const) and isinstance(expr.value, str):
        root = parse(expr.value.strip().encode(errors="replace"))
        statements = [] if root.has_error else parts(root)
        return _inner(at, statements[0]) if statements and "lambda" not in expr.value else FIXED
    if isinstance(expr, ir.Index):
        return expr._replace(key=_unquoted(at, expr.key))
    if isinstance(expr, ir.Collection):
        return expr._replace(items=tuple([ir.Item(_unquoted(at, item.value)) for item in expr.items]))
    if isinstance(expr, ir.Operation):
        return expr._replace(operands=tuple([_unquoted(at, operand) for operand in expr.operands]))
    return expr


def parameters(at: Lowering, node: Node | None) -> tuple[ir.Parameter, ...]:
    result = []
    usual = ir.PLAIN
    for part in parts(node) if node else ():
        if part.type in ("keyword_separator", "positional_separator"):
            usual = ir.KEYWORD_ONLY if part.type == "keyword_separator" else usual
            continue
        named = part.children[0] if part.type.endswith("_parameter") else part
        kind = {"list_splat_pattern": ir.STAR, "dictionary_splat_pattern": ir.DOUBLE_STAR}.get(named.type, usual)
        default = part.child_by_field_name("value")
        declared = annotation(at, part.child_by_field_name("type"))
        result.append(ir.Parameter(text(named).lstrip("* "), kind, lower(at, default) if default else None, declared))
        usual = ir.KEYWORD_ONLY if kind == ir.STAR else usual
    return tuple(result)


def function(
    at: Lowering, node: Node, name: str, qualified: str, body: Callable[[], tuple[ir.Stmt, ...]]
) -> ir.Function:
    around, first_name = at.scope, len(at.names)
    given = parameters(at, node.child_by_field_name("parameters"))
    returns = annotation(at, node.child_by_field_name("return_type"))
    at.scope = Scope(qualified, in_function=True, owner=around.owner)
    statements = body()
    scope, at.scope = at.scope, around
    nested = around.in_function or name == "<lambda>"
    mentions = tuple(dict.fromkeys(at.names[first_name:]))
    key = f"{at.file}::{qualified}"
    at.functions[key] = result = ir.Function(
        *(key, at.unit, name, line(at, node), given, statements, returns, around.owner),
        *(scope.outer, mentions, nested, scope.generator),
    )
    return result


def _lambda(at: Lowering, node: Node) -> Expr:
    def body() -> tuple[ir.Stmt, ...]:
        return (ir.Return(lower(at, node.child_by_field_name("body")), line(at, node)),)

    return function(at, node, "<lambda>", at.qualified("<lambda>"), body)


def _constant(value: Expr) -> Callable[[Lowering, Node], Expr]:
    return lambda at, node: value


_LOWERERS: dict[str, Callable[[Lowering, Node], Expr]] = {
    "identifier": _name,
    "attribute": _attribute,
    "member_type": _attribute,
    "subscript": _subscript,
    "generic_type": _generic_type,
    "union_type": _union_type,
    "slice": _slice,
    "call": _call,
    "integer": _number,
    "float": _number,
    "string": _string,
    "concatenated_string": _concatenated,
    "true": _constant(Const(True)),
    "false": _constant(Const(False)),
    "none": _constant(NONE),
    "ellipsis": _constant(FIXED),
    "binary_operator": _binary,
    "unary_operator": _unary,
    "not_operator": _unary,
    "comparison_operator": _comparison,
    "boolean_operator": _logical,
    "conditional_expression": _conditional,
    "named_expression": _named,
    "yield": _yield,
    "lambda": _lambda,
    "dictionary": _collection("dict"),
    "set": _collection("set"),
    "tuple_pattern": _tuple_pattern,
    **dict.fromkeys(("list", "list_pattern"), _collection("list")),
    **dict.fromkeys(("tuple", "expression_list", "pattern_list"), _collection("tuple")),
    **dict.fromkeys(("list_comprehension", "generator_expression"), _comprehension("list")),
    "set_comprehension": _comprehension("set"),
    "dictionary_comprehension": _comprehension("dict"),
    **dict.fromkeys(("parenthesized_expression", "await", "type", "as_pattern_target", *_SPLATS), _inner),
}
