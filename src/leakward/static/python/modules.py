"""From the bytes of a ``.py`` or ``.ipynb`` file to a module. What cannot be read is noted, and the rest is kept."""

import codecs
import hashlib
import io
import re
import tokenize

from tree_sitter import Node

from leakward.static import ir
from leakward.static.python import statements, syntax
from leakward.static.python.expressions import Lowering, Scope
from leakward.static.python.notebooks import Cell, NotebookError, code_cells, exported_magic, script_cells

MAX_CODE = 16 << 20
MAX_DEPTH = 1000
_METHOD = re.compile(rb"def (?<=[ \t]def )(\w+)")


def load(file: str, content: bytes) -> ir.Module:
    at = Lowering(file)
    body: list[ir.Stmt] = []
    ignores: list[ir.Ignore] = []
    starts = []
    cells, problems = _pieces(file, content)
    for number, source, _ in cells:
        if number:
            starts.append((at.offset + 1, number))
        root = syntax.parse(source.encode(errors="replace"))
        if line := syntax.first_error(root):
            problems.append((at.offset + line, "it has a syntax error, so the code around that was not checked"))
        if _too_deep(root):
            problems.append((at.offset + 1, f"its code is nested more than {MAX_DEPTH:,} levels deep"))
        else:
            body += _statements(at, root, problems, damaged=bool(line))
        ignores += syntax.ignores(root, at.offset)
        at.offset += source.count("\n") + (not source.endswith("\n"))
    key = f"{file}::"
    at.functions[key] = ir.Function(key, key, "<module>", 1, (), tuple(body), None, None, {}, (), False, False)
    at.digests[key] = hashlib.blake2b(content, digest_size=12).hexdigest()
    turns = tuple((cell.number, cell.turn) for cell in cells if cell.turn is not None)
    layout = ir.Layout(at.units, tuple(starts), tuple(ignores), tuple(problems), at.offset, turns)
    return ir.Module(file, at.functions[key], at.functions, at.classes, at.digests, layout)


def snippet(code: str, line: int) -> list[ir.Stmt]:
    """Code in a string, as if it started at a line."""
    at, root = Lowering(""), syntax.parse(code.encode(errors="replace"))
    at.shift = line
    return [] if root.has_error else list(statements.block(at, root))


def method_names(content: bytes) -> list[bytes]:
    """Without parsing, so there may be more than the file has."""
    return _METHOD.findall(content)


def unread(file: str, reason: str) -> ir.Module:
    module = load(file, b"")
    return module._replace(layout=ir.Layout(module.layout.units, problems=((0, reason),)))


def _statements(at: Lowering, root: Node, problems: list[tuple[int, str]], *, damaged: bool) -> list[ir.Stmt]:
    result: list[ir.Stmt] = []
    for node in root.named_children:
        at.unit, at.shift, at.scope, at.names = f"{at.file}::", at.offset + 1, Scope(), []
        try:
            result += _quoted(at, node, problems) or statements.statement(at, node)
        except (IndexError, ValueError):  # a node that lacks a part which its kind always has
            if not damaged:
                problems.append((at.offset + node.start_point[0] + 1, "it has a statement that was not understood"))
    return result


def _quoted(at: Lowering, node: Node, problems: list[tuple[int, str]]) -> list[ir.Stmt]:
    """The code of a cell like ``%%time``, which a notebook that is exported as a script has in a string."""
    is_magic = node.type == "expression_statement" and at.offset < ir.QUOTED
    code = exported_magic(node.text or b"") if is_magic else ""
    if not code:
        return []
    offset, root = at.offset, syntax.parse(code.encode(errors="replace"))
    at.offset = (offset + node.start_point[0] + 1) * ir.QUOTED
    if damaged := root.has_error or _too_deep(root):
        problems.append((at.offset, "the code of its magic has a syntax error, so it was not checked"))
    result = [] if damaged else _statements(at, root, problems, damaged=False)
    at.offset, at.shift = offset, offset + 1
    return result


def _too_deep(root: Node) -> bool:
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            return True
        if depth + node.descendant_count > MAX_DEPTH:
            step = node.type != "binary_operator"  # lowered without recursion
            pending += [(child, depth + step) for child in node.children]
    return False


def _pieces(file: str, content: bytes) -> tuple[list[Cell], list[tuple[int, str]]]:
    try:
        cells = code_cells(content) if file.lower().endswith(".ipynb") else script_cells(_decoded(content))
    except NotebookError as error:
        return [], [(0, str(error))]
    except (SyntaxError, UnicodeError, LookupError):
        problem = "it is not text in the encoding that it declares, or UTF-8, so parts of it may have been misread"
        return [Cell(0, content.decode(errors="replace")[:MAX_CODE])], [(0, problem)]
    if sum(len(cell.source) for cell in cells) > MAX_CODE:
        return [], [(0, f"it has more than {MAX_CODE >> 20} MiB of code")]
    return cells, []


def _decoded(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else tokenize.detect_encoding(io.BytesIO(content).readline)[0]
    return content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
