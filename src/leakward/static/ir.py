"""The small language that front ends lower source code to.

A line is counted from the start of its unit: the outermost function, or else the file. So an edit that only moves a
function changes nothing that was worked out about it.

Objects follow one protocol, whose hooks have Python's names (``__init__``, ``__call__``, ``__enter__``). A front end
for another language maps its own onto them.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

Scalar: TypeAlias = str | int | float | None
Shape: TypeAlias = Literal["list", "tuple", "set", "dict"]
PLAIN, STAR, DOUBLE_STAR, KEYWORD_ONLY = range(4)
QUOTED = 1 << 32
"""Code that stands in a string has its lines counted from the string's own line times this."""
EVERYTHING = "*"
"""The name to which an import of all of a module's names assigns."""


class Const(NamedTuple):
    value: Scalar


class Name(NamedTuple):
    id: str
    line: int


class Attribute(NamedTuple):
    base: Expr
    name: str
    line: int


class Index(NamedTuple):
    base: Expr
    key: Expr
    line: int


class Slice(NamedTuple):
    bounds: tuple[Expr, Expr, Expr]


class Argument(NamedTuple):
    value: Expr
    name: str | None = None
    spread: int = PLAIN


class Call(NamedTuple):
    callee: Expr
    arguments: tuple[Argument, ...]
    line: int


class Operation(NamedTuple):
    """Arithmetic, a comparison or ``not``."""

    operator: str
    operands: tuple[Expr, ...]


class Logical(NamedTuple):
    operator: str
    left: Expr
    right: Expr


class Choice(NamedTuple):
    test: Expr
    then: Expr
    otherwise: Expr


class Template(NamedTuple):
    parts: tuple[Expr, ...]


class Item(NamedTuple):
    value: Expr
    key: Expr | None = None
    spread: bool = False


class Collection(NamedTuple):
    shape: Shape
    items: tuple[Item, ...]
    line: int


class Clause(NamedTuple):
    target: Expr
    iterable: Expr
    conditions: tuple[Expr, ...]


class Comprehension(NamedTuple):
    shape: Shape
    item: Item
    clauses: tuple[Clause, ...]
    line: int


class Bind(NamedTuple):
    """An assignment that is an expression."""

    target: Name
    value: Expr


class Yield(NamedTuple):
    value: Expr
    spread: bool


class Fixed(NamedTuple):
    """A literal that is too long to keep, or of a kind that cannot be a key."""


class Mixed(NamedTuple):
    """Syntax with no form of its own here. Its value may hold anything of its parts."""

    parts: tuple[Expr, ...]


class Parameter(NamedTuple):
    name: str
    kind: int = PLAIN
    default: Expr | None = None
    annotation: Expr | None = None


class Function(NamedTuple):
    key: str
    """``file::qualified.name``, with ``#2`` where a name is used again."""
    unit: str
    name: str
    line: int
    parameters: tuple[Parameter, ...]
    body: tuple[Stmt, ...]
    returns: Expr | None
    owner: str | None
    """The key of the class that it is written in."""
    outer: dict[str, bool]
    """Names that it assigns in another scope: the module's (true) or an enclosing function's."""
    mentions: tuple[str, ...]
    """The names that it may take from around it."""
    nested: bool
    generator: bool


class Class(NamedTuple):
    key: str
    name: str
    bases: tuple[Expr, ...]
    body: tuple[Stmt, ...]
    nested: bool
    """It is within a function, and is made anew by each call."""
    metaclass: Expr | None = None


class Imported(NamedTuple):
    module: str
    """Dotted, with leading dots where it is relative."""
    member: str | None = None


class Decorated(NamedTuple):
    value: Function | Class
    decorators: tuple[Expr, ...]
    """The innermost first."""


Expr: TypeAlias = (
    Const
    | Name
    | Attribute
    | Index
    | Slice
    | Call
    | Operation
    | Logical
    | Choice
    | Template
    | Collection
    | Comprehension
    | Bind
    | Yield
    | Fixed
    | Mixed
    | Function
    | Class
    | Imported
    | Decorated
)
DEFINITIONS = (Function, Class, Imported, Decorated)


class Assign(NamedTuple):
    """Definitions and imports are assignments too."""

    targets: tuple[Expr, ...]
    value: Expr | None
    line: int
    annotation: Expr | None = None


class Update(NamedTuple):
    target: Expr
    operator: str
    value: Expr
    line: int


class Evaluate(NamedTuple):
    value: Expr


class Delete(NamedTuple):
    targets: tuple[Expr, ...]


class Return(NamedTuple):
    value: Expr
    line: int


class Raise(NamedTuple):
    value: Expr | None
    line: int


class Jump(NamedTuple):
    leaves_loop: bool


class If(NamedTuple):
    branches: tuple[tuple[Expr, tuple[Stmt, ...]], ...]
    otherwise: tuple[Stmt, ...]


class Loop(NamedTuple):
    target: Expr | None
    """Without one, it goes round while ``over`` is true."""
    over: Expr
    body: tuple[Stmt, ...]
    otherwise: tuple[Stmt, ...]
    line: int


class Handler(NamedTuple):
    types: Expr | None
    target: Expr | None
    body: tuple[Stmt, ...]
    line: int


class Try(NamedTuple):
    body: tuple[Stmt, ...]
    handlers: tuple[Handler, ...]
    otherwise: tuple[Stmt, ...]
    final: tuple[Stmt, ...]


class With(NamedTuple):
    items: tuple[tuple[Expr, Expr | None], ...]
    body: tuple[Stmt, ...]
    line: int


Stmt: TypeAlias = Assign | Update | Evaluate | Delete | Return | Raise | Jump | If | Loop | Try | With


class Ignore(NamedTuple):
    """A ``leakward: ignore[kind] reason`` comment, and the lines of the file that it covers."""

    first: int
    last: int
    kinds: tuple[str, ...]
    reason: str


class Layout(NamedTuple):
    """What a report needs of a file."""

    units: dict[str, int]
    """What to add to a unit's lines to get the file's."""
    cells: tuple[tuple[int, int], ...] = ()
    """In a notebook, the line at which each cell's code starts, and the cell's number."""
    ignores: tuple[Ignore, ...] = ()
    problems: tuple[tuple[int, str], ...] = ()
    """What could not be read, by line; 0 means the file as a whole."""
    lines: int = 0
    turns: tuple[tuple[int, int], ...] = ()
    """Of each cell that a notebook says was run: its number, and its place in the order of running."""


class Module(NamedTuple):
    file: str
    body: Function
    functions: dict[str, Function]
    classes: dict[str, Class]
    digests: dict[str, str]
    """Of each unit's text."""
    layout: Layout


@lru_cache(maxsize=1 << 14)
def file_of(key: str) -> str:
    return key.rpartition("::")[0]


def name_of(key: str) -> str:
    """The qualified name within its file. Empty for the file's own code."""
    return key.rpartition("::")[2].partition("#")[0]


def describe(expr: Expr, depth: int = 5) -> str:
    """For a trace. It shows names, and no literal but a key that is a plain word, since a literal may be a value."""
    if isinstance(expr, Name):
        return expr.id
    if not depth:
        return "..."
    if isinstance(expr, Attribute):
        return f"{describe(expr.base, depth - 1)}.{expr.name}"
    if isinstance(expr, Index):
        return f"{describe(expr.base, depth - 1)}[{_key(expr.key)}]"
    if isinstance(expr, Call):
        if not expr.arguments:
            return f"{describe(expr.callee, depth - 1)}()"
        keyed = isinstance(expr.callee, Attribute) and expr.callee.name in ("get", "getlist", "pop")
        return f"{describe(expr.callee, depth - 1)}({_key(expr.arguments[0].value) if keyed else '...'})"
    return "..."


def is_word(key: object) -> bool:
    """Whether a key reads as a field's name, and not as somebody's value."""
    if not isinstance(key, str) or len(key) > 48 or key.istitle():
        return key in ("To", "Cc", "Bcc", "From", "Subject", "Email", "Phone", "Name", "Body", "Message")
    return key.lstrip("$").replace("-", "_").isidentifier() and sum(map(str.isdigit, key)) <= 2


def _key(key: Expr) -> str:
    if isinstance(key, Const):
        return repr(key.value) if is_word(key.value) or key.value in range(-9, 100) else "..."
    return describe(key, 2)
