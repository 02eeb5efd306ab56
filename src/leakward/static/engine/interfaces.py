"""What the engine asks of the files, of a language and of a rule family."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol

from leakward.static import ir
from leakward.static.engine.values import Atom, Closure, External, Key, Label, Ref, Value

if TYPE_CHECKING:
    from leakward.static.engine.program import Program
    from leakward.static.engine.state import Given, Run


class Sources(Protocol):
    roots: tuple[str, ...]
    """The folders from which the scanned packages can be imported."""

    def digest(self, path: str) -> str | None:
        """Of a file's content. ``None`` if it is not there, or is left out."""

    def is_folder(self, path: str) -> bool: ...

    def module(self, path: str) -> ir.Module: ...

    def files_with_method(self, name: str) -> tuple[str, ...]:
        """The scanned files that may have a method of this name."""


class Use(IntEnum):
    """Where a name stands."""

    VARIABLE = 0
    PARAMETER = 1
    ATTRIBUTE = 2
    KEY = 3
    FUNCTION = 4
    TYPE = 5


class Callee(NamedTuple):
    name: str
    """The last part of its name."""
    receiver: Value
    external: External | None = None
    key: str | None = None
    """Of a function or a class in the project. With neither this nor ``external``, nothing is known of it."""
    closure: Closure | None = None


class Family(Protocol):
    """The rules of one kind. The engine carries their labels, and records the hits that they ask for."""

    variables: Container[str]
    """The names that label a variable, which few do."""

    telling: Mapping[str, bool]
    """For any name, whether it has a label anywhere. It spares asking for most."""

    def label(self, name: str, owner: str, use: Use) -> Label | None:
        """What a name says about its value. ``owner`` names what it is a part of."""

    def survives(self, label: Label | None, key: Key) -> bool:
        """Whether a part of a labelled value, which is not known to have parts, has the label too."""

    def is_configuration(self, name: str) -> bool:
        """Whether a class of this name holds settings, whose names say nothing about what they hold."""

    def is_impersonal(self, name: str) -> bool:
        """Whether the parts of what has this name are not labelled by its class."""

    def hides(self, external: External) -> bool:
        """Whether it is a wrapper that does not show what it holds."""

    def knows(self, path: str) -> bool:
        """Whether a library is one that the rules are about."""

    def call(self, run: Run, callee: Callee, given: Given) -> Value | None:
        """The result of a call that the rules take over."""

    def decorate(self, run: Run, decorator: ir.Expr, value: Value) -> Value | None:
        """The result of a decorator that the rules take over."""

    def configure(self, external: External, attribute: str, value: Value) -> External:
        """What a library's object is after one of its attributes is set."""


class Domain(Protocol):
    """Rules that keep objects of their own on the heap, for one run of a whole program.

    Each is asked before the engine acts. Where it answers ``None`` or ``False``, the engine goes on as usual.
    """

    def unknown(self, name: str | None = None) -> Value:
        """Something from out of sight. The same name gives the same thing."""

    def call(self, target: Value, given: Given) -> Value | None: ...

    def call_method(self, receiver: Value, name: str, given: Given) -> Value | None: ...

    def read(self, value: Value, key: Key, line: int) -> Value | None:
        """An attribute, an item of an iteration, or a position of an unpacking."""

    def index(self, base: Value, expr: ir.Index) -> Value | None: ...

    def operate(self, operator: str, operands: list[Value], *, in_place: bool = False) -> Value | None: ...

    def is_true(self, value: Value) -> bool:
        """Whether it is sure to be."""

    def write(self, target: ir.Attribute | ir.Index, base: Value, value: Value) -> bool: ...

    def delete(self, target: ir.Attribute | ir.Index, base: Value) -> bool: ...

    def discard(self, value: Value) -> None:
        """The program has said that it has no use for a value."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Language:
    locate: Callable[[Program, str, str], str | None]
    """The file or the folder that a module's name means, when imported from a folder."""
    package_file: str
    """The file that holds the code of a folder."""
    builtins: frozenset[str]
    mutators: frozenset[str]
    """Methods that put their arguments into their receiver."""
    roles: dict[str, str]
    """Decorators that say how a method is bound."""
    records: frozenset[str]
    """The last names of base classes and decorators whose objects show every field when printed."""
    schemas: tuple[str, ...]
    """The ends of the names of base classes that take only the fields that they declare."""
    entry_points: frozenset[str]
    """The last names of decorators by which a framework gets a function to call with data from outside."""
    implied: dict[str, str]
    """For the name of a method's parameter, the attribute of its class that says what a framework passes for it."""
    views: frozenset[str]
    """Attributes under which a library's object gives all of its fields."""
    sources: tuple[str, ...]
    """Keywords with which a library's constructor takes something to fill all fields from."""
    managers: frozenset[str]
    """Attributes of a class that stand for all of its stored instances."""
    is_subclass: Callable[[str, str], bool | None]
    call_external: Callable[[Run, External, Value, Given], Value]
    call_container: Callable[[Run, Ref, str, Given], Value]
    call_unknown: Callable[[Run, Value, str, Given], Value]
    call_on_function: Callable[[Run, Closure | Ref, str, Given], Value]
    generic: Callable[[str, list[tuple[Atom, ...]]], tuple[Atom, ...]]
    """What an instance of a library's type is, given what its type arguments' instances are."""
