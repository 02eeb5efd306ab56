"""What the engine knows about a value: a few atoms, each a thing that it may be or may hold.

Atoms are tuples, and so compare by content alone. Where two kinds could otherwise be equal, one has a ``tag``.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from leakward.static.ir import Const, Scalar

Key: TypeAlias = Scalar
Path: TypeAlias = tuple[Key, ...]

# Fields that no program can name.
ANY = "\0any"
"""What is under keys that are not known."""
EACH = "\0each"
"""In a path: what iteration yields."""
KEYS = "\0keys"
BASE = "\0base"
"""Something unknown that the object is a copy of, and that answers for the fields it lacks."""
SIZE = "\0size"
PARENT = "\0parent"
TARGET = "\0target"
"""What a partial application calls."""
CURSOR = "\0cursor"
AGAIN = "\0again"
"""In a generator: the call that made it."""
BASES = "\0bases"
DEFAULT = "\0default "
"""Before the name of a nested function's parameter, its default as it was when the function was made."""
HIDDEN = frozenset({ANY, EACH, KEYS, BASE, SIZE, PARENT, TARGET, CURSOR, AGAIN, BASES})

SAME, PART, HELD, DUMP = range(4)
"""How much of an input a value has: it is the input; it was made from the input but not from its fields; from its
fields too; or from every field that its class declares."""
MOST_CONSTANTS = 8
MOST_STEPS = 24


class Step(NamedTuple):
    unit: str
    line: int
    text: str
    names: bool = False
    """This is where a name says what the value is."""


Trace: TypeAlias = tuple[Step, ...]


class Label(NamedTuple):
    name: str
    firm: bool = False
    """It holds whatever is known about the value, and for every part of it."""


class Mark(NamedTuple):
    """The value holds labelled data. With no label, it only came out of the functions in ``via``."""

    label: Label | None
    via: tuple[str, ...] = ()


class Input(NamedTuple):
    """Whatever a caller passes for a parameter, or has under a path within it."""

    root: str
    path: Path = ()
    reach: int = SAME
    guess: Label | None = None
    """The label that it has, unless the caller knows better."""
    via: tuple[str, ...] = ()
    without: Path = ()
    """Fields that were replaced or removed."""
    firm_only: bool = False


class ClassRef(NamedTuple):
    key: str
    scope: int = 0
    """For a class that is made in a function, the object that holds its members."""
    tag: str = "class"


class Ref(NamedTuple):
    """An object on the heap. The variables of a call are one too, and have a negative id."""

    id: int
    kind: str
    """A shape, or ``object``, ``foreign`` (made by a library), ``partial``, ``super``, ``scope`` or a domain's own."""
    of: ClassRef | None = None


class Closure(NamedTuple):
    key: str
    scope: int = 0
    role: str = "function"
    """Or ``static``, ``class``, ``property`` or ``setter``."""
    wrappers: tuple[Hashable, ...] = ()
    """What the rule family made of its decorators, the outermost last."""
    tag: str = "closure"


class Instance(NamedTuple):
    """Some object of a class or of a subclass, of which nothing more is known."""

    of: ClassRef
    tag: str = "instance"


class Many(NamedTuple):
    """A collection of values of these types."""

    types: tuple[Atom, ...]
    tag: str = "many"


class Alias(NamedTuple):
    """A type, as a value. It holds what an instance of it is."""

    types: tuple[Atom, ...]
    tag: str = "alias"


class ModuleRef(NamedTuple):
    path: str
    """A file, or a folder with a slash at its end."""
    tag: str = "module"


class Text(NamedTuple):
    """A string that may be an address: how it reads, with ``*`` for what is not known, or the input it starts with."""

    start: str | Input
    tag: str = "text"


class External(NamedTuple):
    """Something of a library, by the way to it: ``openai.OpenAI().responses``."""

    path: str
    address: Text | None = None
    """Where the client that it belongs to was pointed."""
    tag: str = "external"


class Fact(NamedTuple):
    """What a domain keeps in a field of one of its objects. The engine only carries it."""

    about: Hashable
    tag: str = "fact"


class Unknown(NamedTuple):
    kind: str
    tag: str = "unknown"


Atom: TypeAlias = (
    Const
    | Mark
    | Input
    | ClassRef
    | Ref
    | Closure
    | Instance
    | Many
    | Alias
    | ModuleRef
    | Text
    | External
    | Fact
    | Unknown
)
Value: TypeAlias = dict[Atom, Trace]
"""Never changed once it is made. Only data has a trace."""
Fields: TypeAlias = dict[Key, Value]
"""Never changed either, so that the heaps of two branches share what neither wrote."""

OPAQUE = Unknown("opaque")
"""Could be anything, so its name decides what it is."""
SCALAR = Unknown("scalar")
"""Holds nothing but what the other atoms of the value say."""
FLAG = Unknown("flag")
REPLY = Unknown("reply")
"""Neither it nor any part of it is ever labelled by a name."""
UNSET = Unknown("unset")
"""In a field: on some path it was not written."""

ANYTHING: Value = {OPAQUE: ()}
PLAIN: Value = {SCALAR: ()}
BOOLEAN: Value = {FLAG: ()}
NONE: Value = {Const(None): ()}
NOTHING: Value = {}
MAYBE_UNSET: Value = {UNSET: ()}


def const(value: Scalar) -> Value:
    return {Const(value): ()}


def join(first: Value, second: Value) -> Value:
    """Of two traces for one atom, the first is kept."""
    if first is second or not second:
        return first
    if not first:
        return second
    if first.keys() >= second.keys():
        return first
    joined = {**first, **second}
    if len(joined) < len(first) + len(second):
        joined.update(first)
    if len(joined) > MOST_CONSTANTS and sum(type(atom) is Const for atom in joined) > MOST_CONSTANTS:
        return {SCALAR if type(atom) is Const else atom: trace for atom, trace in joined.items()}
    return joined


def join_all(values: list[Value]) -> Value:
    result = NOTHING
    for value in values:
        result = join(result, value)
    return result


def only_const(value: Value) -> Const | None:
    if len(value) == 1:
        for atom in value:
            if type(atom) is Const:
                return atom
    return None


def only_ref(value: Value) -> Ref | None:
    if len(value) == 1:
        for atom in value:
            if type(atom) is Ref:
                return atom
    return None


def without(value: Value, atom: Atom) -> Value:
    return {other: trace for other, trace in value.items() if other != atom} if atom in value else value


def unsure(value: Value) -> Value:
    """For constants that code out of sight could change: no branch may be ruled out by them."""
    for atom in value:
        if type(atom) is not Const:
            return value
    return {**value, SCALAR: ()}


def extend(trace: Trace, more: Trace) -> Trace:
    joined = trace + more
    return joined if len(joined) <= MOST_STEPS else joined[: MOST_STEPS // 2] + joined[-MOST_STEPS // 2 :]


def stepped(value: Value, unit: str, line: int, text: str) -> Value:
    """With one more hop in the trace of its data."""
    result = value
    step = None
    for atom, trace in value.items():
        if type(atom) is Input or type(atom) is Mark:
            if step is None:
                step, result = (tuple.__new__(Step, (unit, line, text, False)),), dict(value)
            result[atom] = trace + step if len(trace) < MOST_STEPS else trace
    return result


def from_its_name(trace: Trace) -> Trace:
    """What came before the first name that labels a value was not yet data."""
    return next((trace[index:] for index, step in enumerate(trace) if step.names), trace)
