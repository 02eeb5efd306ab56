"""Lowers the patterns of ``match`` to tests and assignments."""

from tree_sitter import Node

from leakward.static import ir
from leakward.static.ir import Const, Expr
from leakward.static.python.expressions import FIXED, Lowering, line, lower
from leakward.static.python.syntax import parts, text

_TRUE = Const(True)
_UNKNOWN = ir.Operation("not", (FIXED,))


def all_of(tests: list[Expr]) -> Expr:
    result: Expr = _TRUE
    for test in reversed([test for test in tests if test is not _TRUE]):
        result = test if result is _TRUE else ir.Logical("and", test, result)
    return result


def match_case(at: Lowering, case: Node, subject: Expr) -> Expr:
    """A test that is true where the case matches, and binds the names that the case captures."""
    patterns = [part for part in parts(case) if part.type == "case_pattern"]
    several = len(patterns) > 1 or any(child.type == "," for child in case.children)
    test = _sequence(at, patterns, subject) if several else _pattern(at, patterns[0], subject)
    guard = case.child_by_field_name("guard")
    return all_of([test, lower(at, parts(guard)[0])]) if guard else test


def _capture(at: Lowering, name: Node, value: Expr) -> Expr:
    return ir.Operation("matched", (ir.Bind(ir.Name(text(name), line(at, name)), value),))


def _dotted(at: Lowering, node: Node) -> Expr:
    first, *rest = parts(node)
    result = lower(at, first)
    for name in rest:
        result = ir.Attribute(result, text(name), line(at, name))
    return result


def _pattern(at: Lowering, node: Node, subject: Expr) -> Expr:
    inner = parts(node)
    match node.type:
        case "case_pattern":
            return _pattern(at, inner[0], subject) if inner else _TRUE
        case "dotted_name" if len(inner) == 1:
            return _capture(at, node, subject)
        case "dotted_name":
            return ir.Operation("==", (subject, _dotted(at, node)))
        case "as_pattern":
            return all_of([_pattern(at, inner[0], subject), _capture(at, inner[-1], subject)])
        case "union_pattern":
            result: Expr = _TRUE if node.children[-1].type == "_" else Const(False)
            for option in reversed(inner):
                result = ir.Logical("or", _pattern(at, option, subject), result)
            return result
        case "tuple_pattern" if len(inner) == 1 and all(child.type != "," for child in node.children):
            return _pattern(at, inner[0], subject)
        case "list_pattern" | "tuple_pattern":
            return _sequence(at, inner, subject)
        case "dict_pattern":
            return _mapping(at, node, subject)
        case "class_pattern":
            return _instance(at, inner, subject)
    return ir.Operation("==", (subject, _literal(at, node)))


def _literal(at: Lowering, node: Node) -> Expr:
    value = _dotted(at, node) if node.type == "dotted_name" else lower(at, node)
    negative = node.prev_sibling is not None and node.prev_sibling.type == "-"
    return ir.Operation("-", (value,)) if negative else value


def _sequence(at: Lowering, patterns: list[Node], subject: Expr) -> Expr:
    star = next((index for index, node in enumerate(patterns) if text(node).startswith("*")), None)
    size = len(patterns)
    tests: list[Expr] = [
        ir.Operation("has length", (subject, Const(size)))
        if star is None
        else ir.Operation("has at least", (subject, Const(size - 1)))
    ]
    for index, node in enumerate(patterns):
        if index != star:
            position = index if star is None or index < star else index - size
            tests.append(_pattern(at, node, ir.Index(subject, Const(position), line(at, node))))
        elif names := parts(parts(node)[0]):
            rest = ir.Slice((Const(index), Const(index + 1 - size or None), Const(None)))
            tests.append(_capture(at, names[0], ir.Index(subject, rest, line(at, node))))
    return all_of(tests)


def _mapping(at: Lowering, node: Node, subject: Expr) -> Expr:
    tests: list[Expr] = []
    for key, value in zip(
        [key for key in node.children_by_field_name("key") if key.is_named],
        node.children_by_field_name("value"),
        strict=False,
    ):
        tests.append(ir.Operation("in", (_literal(at, key), subject)))
        tests.append(_pattern(at, value, ir.Index(subject, _literal(at, key), line(at, key))))
    for rest in parts(node):
        if rest.type == "splat_pattern":
            tests += [_capture(at, name, subject) for name in parts(rest)]
    return all_of(tests or [_UNKNOWN])


def _instance(at: Lowering, inner: list[Node], subject: Expr) -> Expr:
    kind, *arguments = inner
    tests: list[Expr] = [ir.Operation("is instance", (subject, _dotted(at, kind)))]
    for position, argument in enumerate(arguments):
        keyword = next((part for part in parts(argument) if part.type == "keyword_pattern"), None)
        if keyword:
            name, *pattern = parts(keyword)
            field = ir.Attribute(subject, text(name), line(at, name))
            tests += [_pattern(at, node, field) for node in pattern]
        elif text(kind) in ("str", "bytes", "int", "float", "list", "tuple", "set", "dict"):
            tests.append(_pattern(at, argument, subject))
        else:
            tests.append(_pattern(at, argument, ir.Index(subject, Const(position), line(at, argument))))
    return all_of(tests)
