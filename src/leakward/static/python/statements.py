"""Lowers Python's statements."""

import hashlib
from collections.abc import Callable, Iterable

from tree_sitter import Node

from leakward.static import ir
from leakward.static.ir import Expr, Stmt
from leakward.static.python.expressions import NONE, Lowering, Scope, annotation, function, line, lower
from leakward.static.python.patterns import match_case
from leakward.static.python.syntax import parts, text


def block(at: Lowering, node: Node | None) -> tuple[Stmt, ...]:
    statements: list[Stmt] = []
    for child in node.named_children if node else ():
        statements += statement(at, child)
    return tuple(statements)


def statement(at: Lowering, node: Node) -> Iterable[Stmt]:
    lowerer = _LOWERERS.get(node.type)
    return lowerer(at, node) if lowerer else ()


def _body(at: Lowering, node: Node | None) -> tuple[Stmt, ...]:
    """The block that ends a clause."""
    return block(at, next((part for part in reversed(node.children) if part.type == "block"), None)) if node else ()


def _expression_statement(at: Lowering, node: Node) -> Iterable[Stmt]:
    return [_expression(at, part) for part in parts(node) if part.type != "string" or part.child_count > 3]


def _expression(at: Lowering, node: Node) -> Stmt:
    if node.type == "augmented_assignment":
        operator = node.child_by_field_name("operator")
        target, value = lower(at, node.children[0]), lower(at, node.children[-1])
        return ir.Update(target, operator.type[:-1] if operator else "+", value, line(at, node))
    if node.type != "assignment":
        value = lower(at, node)
        exits = type(value) is ir.Call and ir.describe(value.callee, 1) in ("sys.exit", "os._exit")
        return ir.Raise(value, line(at, node)) if exits else ir.Evaluate(value)
    targets = []
    right: Node | None = node
    while right is not None and right.type == "assignment":
        targets.append(lower(at, right.children[0]))
        right = right.child_by_field_name("right")
    declared = annotation(at, node.child_by_field_name("type"))
    return ir.Assign(tuple(targets), lower(at, right) if right else None, line(at, node), declared)


def _type_alias(at: Lowering, node: Node) -> Iterable[Stmt]:
    target, value = lower(at, node.child_by_field_name("left")), annotation(at, node.child_by_field_name("right"))
    return [ir.Assign((target.base if isinstance(target, ir.Index) else target,), value, line(at, node))]


def _first(at: Lowering, node: Node) -> Expr | None:
    inner = parts(node)
    return lower(at, inner[0]) if inner else None


def _assert(at: Lowering, node: Node) -> Iterable[Stmt]:
    test, *message = [lower(at, part) for part in parts(node)]
    if not message:
        return [ir.Evaluate(test)]
    error = ir.Call(ir.Name("AssertionError", line(at, node)), (ir.Argument(message[0]),), line(at, node))
    return [ir.If(((test, ()),), (ir.Raise(error, line(at, node)),))]


def _delete(at: Lowering, node: Node) -> Iterable[Stmt]:
    target = _first(at, node) or NONE
    return [ir.Delete(tuple(item.value for item in target.items) if isinstance(target, ir.Collection) else (target,))]


def _outer(at: Lowering, node: Node) -> Iterable[Stmt]:
    at.scope.outer.update(dict.fromkeys(map(text, parts(node)), node.type == "global_statement"))
    return ()


def _if(at: Lowering, node: Node) -> Iterable[Stmt]:
    branches = [(lower(at, node.child_by_field_name("condition")), block(at, node.child_by_field_name("consequence")))]
    otherwise: tuple[Stmt, ...] = ()
    for clause in node.children_by_field_name("alternative"):
        if clause.type == "elif_clause":
            branches.append((lower(at, clause.child_by_field_name("condition")), _body(at, clause)))
        else:
            otherwise = _body(at, clause)
    return [ir.If(tuple(branches), otherwise)]


def _match(at: Lowering, node: Node) -> Iterable[Stmt]:
    subjects = [lower(at, subject) for subject in node.children_by_field_name("subject")]
    value = subjects[0] if len(subjects) == 1 else ir.Collection("tuple", tuple(map(ir.Item, subjects)), line(at, node))
    subject = value if isinstance(value, ir.Name) else ir.Name("match", line(at, node))
    cases = [case for case in parts(node.children[-1]) if case.type == "case_clause"]
    choice = ir.If(tuple((match_case(at, case, subject), _body(at, case)) for case in cases), ())
    return [choice] if subject is value else [ir.Assign((subject,), value, line(at, node)), choice]


def _loop(at: Lowering, node: Node) -> Iterable[Stmt]:
    target = node.child_by_field_name("left")
    over = lower(at, node.child_by_field_name("right" if target else "condition"))
    body, otherwise = block(at, node.child_by_field_name("body")), _body(at, node.child_by_field_name("alternative"))
    return [ir.Loop(lower(at, target) if target else None, over, body, otherwise, line(at, node))]


def _aliased(at: Lowering, node: Node) -> tuple[Expr, Expr | None]:
    while node.type == "parenthesized_expression" and parts(node):
        node = parts(node)[0]
    if node.type != "as_pattern":
        return lower(at, node), None
    return lower(at, node.children[0]), lower(at, node.child_by_field_name("alias"))


def _try(at: Lowering, node: Node) -> Iterable[Stmt]:
    body = block(at, node.child_by_field_name("body"))
    handlers = []
    closing: dict[str, tuple[Stmt, ...]] = {}
    for clause in parts(node)[1:]:
        if clause.type.startswith("except"):
            caught = [_aliased(at, part) for part in parts(clause) if part.type != "block"]
            types, target = caught[0] if len(caught) == 1 else (None, None)
            handlers.append(ir.Handler(types, target, _body(at, clause), line(at, clause)))
        else:
            closing[clause.type] = _body(at, clause)
    return [ir.Try(body, tuple(handlers), closing.get("else_clause", ()), closing.get("finally_clause", ()))]


def _with(at: Lowering, node: Node) -> Iterable[Stmt]:
    values = [value for item in parts(parts(node)[0]) for value in parts(item)]
    values = [inner for value in values for inner in (parts(value) if value.type == "tuple" else [value])]
    return [ir.With(tuple(_aliased(at, value) for value in values), _body(at, node), line(at, node))]


def _import(at: Lowering, node: Node) -> Iterable[Stmt]:
    origin = node.child_by_field_name("module_name")
    module = "".join(text(origin).split()) if origin else None
    imports = []
    if module and node.children[-1].type == "wildcard_import":
        imports.append((ir.EVERYTHING, ir.Imported(module)))
    for entry in node.children_by_field_name("name"):
        alias = entry.child_by_field_name("alias")
        name = text(entry.children[0] if alias else entry)
        if module:
            imports.append((text(alias) if alias else name, ir.Imported(module, name)))
        else:
            top = name.partition(".")[0]
            imports.append((text(alias), ir.Imported(name)) if alias else (top, ir.Imported(top)))
    return [ir.Assign((ir.Name(name, line(at, node)),), value, line(at, node)) for name, value in imports]


def _definition(at: Lowering, whole: Node) -> Iterable[Stmt]:
    node = whole.child_by_field_name("definition") or whole
    name = text(node.child_by_field_name("name") or node.children[0])
    decorators = [lower(at, parts(part)[0]) for part in parts(whole) if part.type == "decorator"]
    value = _class(at, node, name) if node.type == "class_definition" else _function(at, node, name)
    made = ir.Decorated(value, tuple(reversed(decorators))) if decorators else value
    return [ir.Assign((ir.Name(name, line(at, node)),), made, line(at, node))]


def _function(at: Lowering, node: Node, name: str) -> ir.Function:
    qualified, around = at.qualified(name), (at.unit, at.shift)
    if not at.scope.in_function:
        at.unit, at.shift = f"{at.file}::{qualified}", -node.start_point[0]
        at.units[at.unit] = node.start_point[0] + 1 + at.offset
        at.digests[at.unit] = hashlib.blake2b(node.text or b"", digest_size=12).hexdigest()
    result = function(at, node, name, qualified, lambda: block(at, node.child_by_field_name("body")))
    at.unit, at.shift = around
    return result


def _class(at: Lowering, node: Node, name: str) -> ir.Class:
    given = node.child_by_field_name("superclasses")
    bases = tuple(lower(at, base) for base in (parts(given) if given else ()) if base.type != "keyword_argument")
    maker = next(
        (lower(at, p.children[-1]) for p in (parts(given) if given else ()) if text(p).startswith("metaclass")), None
    )
    around, qualified = at.scope, at.qualified(name)
    key = f"{at.file}::{qualified}"
    at.scope = Scope(qualified, around.in_function, key)
    body = block(at, node.child_by_field_name("body"))
    at.scope = around
    at.classes[key] = result = ir.Class(key, name, bases, body, around.in_function, maker)
    return result


_LOWERERS: dict[str, Callable[[Lowering, Node], Iterable[Stmt]]] = {
    "expression_statement": _expression_statement,
    "type_alias_statement": _type_alias,
    "return_statement": lambda at, node: [ir.Return(_first(at, node) or NONE, line(at, node))],
    "raise_statement": lambda at, node: [ir.Raise(_first(at, node), line(at, node))],
    "break_statement": lambda at, node: [ir.Jump(True)],
    "continue_statement": lambda at, node: [ir.Jump(False)],
    "print_statement": lambda at, node: [ir.Evaluate(lower(at, node))],
    "assert_statement": _assert,
    "delete_statement": _delete,
    "if_statement": _if,
    "match_statement": _match,
    "try_statement": _try,
    "with_statement": _with,
    **dict.fromkeys(("global_statement", "nonlocal_statement"), _outer),
    **dict.fromkeys(("for_statement", "while_statement"), _loop),
    **dict.fromkeys(("import_statement", "import_from_statement"), _import),
    **dict.fromkeys(("function_definition", "class_definition", "decorated_definition"), _definition),
    # What the parser could still make of the code around a syntax error.
    **dict.fromkeys(("ERROR", "block"), block),
    **dict.fromkeys(("call", "assignment"), lambda at, node: [_expression(at, node)]),
}
