"""One run of the interpreter: its heap, its call stack, and what it has found out."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from leakward.static import ir
from leakward.static.engine.values import (
    MAYBE_UNSET,
    NOTHING,
    Atom,
    ClassRef,
    Closure,
    Fields,
    Input,
    Key,
    Mark,
    Path,
    Ref,
    Step,
    Text,
    Trace,
    Value,
    join,
)

if TYPE_CHECKING:
    from leakward.static.engine.interfaces import Domain
    from leakward.static.engine.program import Program

Location: TypeAlias = int | str | tuple[str, Path]
"""An object's id; the file or the key of a module or a class; or the root and the path of an input."""
Heap: TypeAlias = dict[Location, Fields]
NO_FIELDS: Fields = {}


class OutOfStepsError(Exception):
    pass


class Hit(NamedTuple):
    """Data that reaches a call which the rule family watches."""

    event: Hashable
    field: Path
    data: Mark | Input
    address: Text | None = None


class Want(NamedTuple):
    """An input of which a caller may know more than a summary can use: what it calls, or which constant it is."""

    root: str
    path: Path
    method: str | None
    """Empty where the input itself is called, and ``None`` where it decides a branch or a key."""
    seen: tuple[str, ...] = ()
    """The functions and classes that were called for it."""


@dataclass(slots=True)
class Given:
    """The arguments of a call."""

    positional: list[Value]
    named: dict[str, Value]
    line: int
    rest: Value = field(default_factory=dict)
    """Each of any number of further positional arguments."""
    extra: Value = field(default_factory=dict)
    """A mapping of further named arguments."""
    syntax: ir.Call | None = None

    def after(self, *first: Value) -> Given:
        return Given([*first, *self.positional], self.named, self.line, self.rest, self.extra, self.syntax)

    def dropping(self, count: int) -> Given:
        return Given(self.positional[count:], self.named, self.line, self.rest, self.extra)

    def get(self, position: int, name: str = "") -> Value:
        return self.positional[position] if position < len(self.positional) else self.named.get(name, self.rest)

    def all(self) -> list[Value]:
        return [*self.positional, *self.named.values(), *filter(None, (self.rest, self.extra))]


class Frame:
    __slots__ = ("file", "function", "home", "jumps", "lazy", "own", "returns", "scope", "unit", "yields")

    def __init__(self, function: ir.Function, scope: int | str) -> None:
        self.function = function
        self.unit = function.unit
        self.file = ir.file_of(function.unit)
        self.own = scope
        self.scope = scope
        """Where assignments go: a call's or a class body's variables, or the module's. Or a comprehension's."""
        self.home = scope if isinstance(scope, int) else 0
        """The variables that a function which is defined here can see."""
        self.returns: list[tuple[Heap, Value]] = []
        self.jumps: list[tuple[Heap, bool]] = []
        self.yields: Ref | None = None
        self.lazy: dict[str, list[ir.Stmt]] | None = None
        """Where only a few statements of the function are run, those that set each of its variables."""


class Run:
    def __init__(self, program: Program, frame: Frame, budget: int) -> None:
        self.program = program
        self.family = program.family
        self.language = program.language
        self.frame = frame
        self.stack: list[str] = [frame.function.key]
        self.heap: Heap = {}
        self.steps = 0
        self.budget = budget
        self.steps_in_place = 0
        self.loop_depth = 0
        self.comprehensions = 0
        self.next_id = 1
        self.line = frame.function.line
        """Of the statement that is being run."""

        self.domain: Domain | None = None
        """With one, this is a run of a whole program: it uses no summaries, and runs each module that it imports."""
        self.imported: set[str] = set()

        self.lasting: Heap = {}
        """The objects that modules and classes hold, as they are before this run writes to them."""
        self.loaded: dict[tuple[str, str], Value] = {}
        self.declared: dict[tuple[Atom, Key], Value] = {}
        self.holders: dict[int, tuple[str, str]] = {}
        self.shared: dict[tuple[str, str], None] = {}
        """The variables of modules and classes that were used, and can change."""
        self.dirty: set[tuple[str, str]] = set()

        self.changed_a_class = False

        self.hits: dict[Hit, tuple[Trace, int]] = {}
        """Each with its trace, and the number of calls through which it has come up."""
        self.wants: dict[Want, int] = {}
        self.called: dict[str, None] = {}
        self.unused: dict[Closure, None] = {}
        """Nested functions that were handed to code out of sight, which may call them."""
        self.raised: list[tuple[Heap, Value]] = []
        self.catching = 0
        self.caught: Value = NOTHING
        self.sent: Value = NOTHING
        self.cut_short: dict[str, str] = {}
        """Units that were not run to their end, each with the name of the fault, or nothing if it was a limit."""

    def fields(self, location: Location) -> Fields:
        fields = self.heap.get(location)
        return self.lasting.get(location, NO_FIELDS) if fields is None else fields

    def put(self, location: Location, key: Key, value: Value) -> None:
        fields = self.heap.get(location)
        self.heap[location] = {**(self.lasting.get(location, NO_FIELDS) if fields is None else fields), key: value}
        if location in self.holders:
            self.dirty.add(self.holders[location])

    def replace(self, location: Location, fields: Fields) -> None:
        self.heap[location] = fields
        if location in self.holders:
            self.dirty.add(self.holders[location])

    def new(self, kind: str, fields: Fields, of: ClassRef | None = None) -> Ref:
        self.next_id += 1
        self.heap[self.next_id] = fields
        return tuple.__new__(Ref, (self.next_id, kind, of))

    def new_scope(self, fields: Fields) -> int:
        self.next_id += 1
        self.heap[-self.next_id] = fields
        return -self.next_id

    def step(self, line: int, text: str, names: bool = False) -> Step:
        return Step(self.frame.unit, line, text, names)

    def give_up(self, unit: str, error: Exception) -> None:
        self.cut_short[unit] = "" if isinstance(error, OutOfStepsError | RecursionError) else type(error).__name__

    def want(self, value: Value, method: str | None, seen: tuple[str, ...] = ()) -> None:
        for atom in value:
            if type(atom) is Input and not atom.reach:
                self.wants[Want(atom.root, atom.path, method, seen)] = 0

    def merge(self, heaps: list[Heap]) -> bool:
        """Go on from wherever any of these paths ended. False if there is none."""
        if not heaps:
            return False
        merged = heaps[0] if len(heaps) == 1 else dict(heaps[0])
        for heap in heaps[1:]:
            self._merge_into(merged, heap)
        self.heap = merged
        return True

    def _merge_into(self, merged: Heap, other: Heap) -> None:
        shared = 0
        size = len(merged)
        for location, theirs in other.items():
            ours = merged.get(location)
            if ours is theirs:
                shared += 1
            elif ours is not None:
                shared += 1
                merged[location] = _merged(ours, theirs, location)
            elif type(location) is int and location not in self.lasting:
                merged[location] = theirs
            else:
                merged[location] = _merged(self.lasting.get(location, NO_FIELDS), theirs, location)
        if shared < size:
            for location in merged.keys() - other.keys():
                if type(location) is not int or location in self.lasting:
                    merged[location] = _merged(merged[location], self.lasting.get(location, NO_FIELDS), location)


def _merged(ours: Fields, theirs: Fields, location: Location) -> Fields:
    result = dict(ours)
    missing = NOTHING if type(location) is int and location < 0 else MAYBE_UNSET
    for key, value in theirs.items():
        own = ours.get(key)
        if own is not value:
            result[key] = join(value, missing) if own is None else join(own, value)
    if missing and len(result) > len(theirs):
        for key in ours.keys() - theirs.keys():
            result[key] = join(ours[key], missing)
    return result


def single(atom: Atom) -> Value:
    return {atom: ()}
