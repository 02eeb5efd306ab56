"""The Python in a Jupyter notebook or a percent-format script, cell by cell."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from leakward.static.python.syntax import parse

_RUNS_ITS_CELL = ("time", "timeit", "capture", "prun", "memit", "debug", "px")
_PERCENT = re.compile(r"(?m)^(?=# ?%%(?:\s|$)|# In ?\[[ \d]*\]:)")
_MAGIC_LINE = re.compile(r"(?m)^[ \t]*(?:%%?|!)\w")
_EXPORTED = re.compile(rb"(?s)get_ipython\(\)\.run_(cell|line)_magic\((.*)\)")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_HOLDS_PYTHON = re.compile(r"python[23]?\b|script\s+python|(?:writefile|file)\s.*\.py\b")
_TIMED = re.compile(r"(\s*)((?:\w+\s*=\s*)?)%(?:time|timeit|prun|memit)\s+(?:-[nrp]\s*\d+\s+|-\w\s+)*(.*)")
_RUN = re.compile(r"(\s*)%run\s+(?:-i\s+)?(?:\./)?([A-Za-z_]\w*(?:/[A-Za-z_]\w*)*)\.py\s*")
_CAPTURED = re.compile(r"([\w,\s]++=\s*)[!%].*")
_NOT_PYTHON = re.compile(
    r"(\s*)(?:(?:!(?!=)|%(?=\w)|\?).*|[\w.*\[\]'\"()]+\?\??\s*"
    r"|(?:pip|conda|cd|ls|pwd|cat|mkdir|cp|mv|rm|run|matplotlib)[ \t]+[\w\-./~'\"].*)"
)


class Cell(NamedTuple):
    number: int
    """Counted from 1, over cells of every kind."""
    source: str
    turn: int | None = None
    """Its execution count."""


class NotebookError(Exception):
    pass


def code_cells(content: bytes) -> list[Cell]:
    try:
        notebook = json.loads(content)
        metadata = notebook.get("metadata") or {}
        language = (metadata.get("kernelspec") or {}).get("language") or (metadata.get("language_info") or {}).get(
            "name"
        )
        if language and "python" not in language.lower():
            raise NotebookError("its code is not Python")
        return list(_cells(notebook))
    except json.JSONDecodeError as error:
        raise NotebookError(f"it is not valid JSON (line {error.lineno})") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise NotebookError("it is not a notebook of format 3 or 4") from None


def _cells(notebook: Any) -> Iterator[Cell]:
    sheets = notebook["worksheets"] if "cells" not in notebook else [notebook]
    for number, cell in enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1):
        if cell["cell_type"] == "code":
            source = "".join(cell["source"] if "source" in cell else cell["input"])
            turn = cell.get("execution_count", cell.get("prompt_number")) if source.strip() else None
            code = plain_python(source.replace("\r\n", "\n").replace("\r", "\n"))
            yield Cell(number, code, turn if type(turn) is int else None)


def script_cells(source: str) -> list[Cell]:
    """A script in the percent format is read cell by cell if it is not plain Python. Its lines stay the file's."""
    pieces = _PERCENT.split(source)
    if len(pieces) == 1 or not (_MAGIC_LINE.search(source) or parse(source.encode(errors="replace")).has_error):
        return [Cell(0, source)]
    if _MAGIC_LINE.search(source) and _are_within_text(source):
        return [Cell(0, source)]
    cells = []
    for piece in filter(None, pieces):
        marker, end, code = piece.partition("\n") if _PERCENT.match(piece) else ("", "", piece)
        plain = plain_python(code)
        cells.append(Cell(0, marker + end + plain + "\n" * (code.count("\n") - plain.count("\n"))))
    return cells


def _are_within_text(source: str) -> bool:
    """Whether all that looks like a magic is in a string."""
    content = source.encode(errors="replace")
    root = parse(content)
    starts = [match.end() - 1 for match in re.finditer(_MAGIC_LINE.pattern.encode(), content)]
    nodes = [root.descendant_for_byte_range(start, start) for start in starts]
    return not root.has_error and all(node and node.type == "string_content" for node in nodes)


def exported_magic(statement: bytes) -> str:
    """The Python that a call like ``get_ipython().run_cell_magic(...)`` runs, if any."""
    match = _EXPORTED.fullmatch(statement)
    try:
        name, line, *cell = ast.literal_eval(f"[{match[2].decode()}]") if match else ("", "")
        code = f"%%{name} {line}\n{cell[0]}" if cell else f"%{name} {line}"
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ""
    return plain_python(code) if name in _RUNS_ITS_CELL else ""


def plain_python(source: str) -> str:
    """Without IPython's magics, shell lines and help requests. Every line keeps its number."""
    if magic := _CELL_MAGIC.match(source):
        is_python = magic[1] in _RUNS_ITS_CELL or _HOLDS_PYTHON.match(magic[1] + magic[2])
        return "\n" * magic[0].count("\n") + plain_python(source[magic.end() :]) if is_python else ""
    plain = _without_magics(source)
    if plain == source or _MAGIC_LINE.search(source):
        return plain
    return plain if parse(source.encode(errors="replace")).has_error else source


def _without_magics(source: str) -> str:
    lines, continued = [], False
    for line in source.split("\n"):
        if continued:
            rewritten = ""
        elif match := _TIMED.fullmatch(line):
            lines.append("".join(match.groups()))
            continue
        elif match := _RUN.fullmatch(line):
            rewritten = f"{match[1]}from {match[2].replace('/', '.')} import *"
        elif match := _CAPTURED.fullmatch(line):
            rewritten = f"{match[1]}get_ipython()"
        elif match := _NOT_PYTHON.fullmatch(line):
            rewritten = f"{match[1]}pass"
        else:
            lines.append(line)
            continue
        continued = line.endswith("\\")
        lines.append(rewritten)
    return "\n".join(lines)
