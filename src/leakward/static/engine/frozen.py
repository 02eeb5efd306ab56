"""Takes values out of the run that made them, and puts them into another."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from leakward.static.engine import data
from leakward.static.engine.state import Heap, Run
from leakward.static.engine.values import (
    DEFAULT,
    OPAQUE,
    PARENT,
    Atom,
    ClassRef,
    Closure,
    External,
    Fields,
    Input,
    Instance,
    Mark,
    ModuleRef,
    Ref,
    Text,
    Unknown,
    Value,
    from_its_name,
    join,
)
from leakward.static.ir import Const

_MOST_OBJECTS = 24
_DEEPEST = 8
_CLOSED = frozenset({Const, Unknown, Mark, ModuleRef})
"""Atoms that are the same in any run."""


class Frozen(NamedTuple):
    value: Value
    objects: dict[int, Fields]


class Freezer:
    """Copies what values can reach, with ids counted from 1. Beyond the limits, data is kept and shape is not."""

    def __init__(self, run: Run, *, keep_inputs: bool) -> None:
        self.objects: dict[int, Fields] = {}
        self.closures: list[Closure] = []
        self._run = run
        self._keep_inputs = keep_inputs
        self._ids: dict[int, int] = {}

    def value(self, value: Value, depth: int = 0) -> Value:
        if len(value) <= data.WIDEST and _CLOSED.issuperset(map(type, value)):
            return value
        result: Value = {}
        for atom, trace in data.narrowed(self._run, value).items():
            if type(atom) is Ref:
                if atom.id in self._ids or (len(self._ids) < _MOST_OBJECTS and depth < _DEEPEST):
                    of = atom.of and self._class(atom.of, depth)
                    result[Ref(self._object(atom.id, depth), atom.kind, of)] = ()
                else:
                    flat = self.value(data.derive_all(self._run, [{atom: ()}]))
                    result = {**result, **flat, Instance(atom.of) if atom.of and not atom.of.scope else OPAQUE: ()}
            elif type(atom) is Closure and atom.scope:
                self.closures.append(atom)
                result[atom._replace(scope=self._scope(atom, depth))] = ()
            elif type(atom) is ClassRef:
                result[self._class(atom, depth)] = ()
            elif type(atom) is Instance:
                result[Instance(self._class(atom.of, depth))] = ()
            elif self._keep_inputs:
                result[atom] = trace
            elif type(atom) is Input and atom.guess:
                result.setdefault(Mark(atom.guess, atom.via), from_its_name(trace))
                result[OPAQUE] = ()
            else:
                result[_without_inputs(atom)] = () if type(atom) is Input else trace
        return result

    def _id(self, old: int) -> int:
        new = self._ids[old] = (len(self._ids) + 1) * (1 if old > 0 else -1)
        self.objects[new] = {}
        return new

    def _object(self, old: int, depth: int) -> int:
        if old not in self._ids:
            fields = self.objects[self._id(old)]
            for key, value in self._run.fields(old).items():
                fields[key] = self.value(value, depth + 1)
        return self._ids[old]

    def _class(self, cls: ClassRef, depth: int) -> ClassRef:
        return cls._replace(scope=self._object(cls.scope, depth)) if cls.scope else cls

    def _scope(self, closure: Closure, depth: int) -> int:
        """Only the variables that the function mentions are kept."""
        function = self._run.program.function(closure.key)
        wanted = [*function.mentions, *(DEFAULT + p.name for p in function.parameters if p.default)] if function else []
        chain = [closure.scope]
        while parent := self._run.fields(chain[-1]).get(PARENT):
            chain += [atom.id for atom in parent if type(atom) is Ref][:1]
        ids = [self._ids.get(scope) or self._id(scope) for scope in chain]
        for position, scope in enumerate(chain):
            fields, variables = self.objects[ids[position]], self._run.fields(scope)
            if position + 1 < len(chain):
                fields[PARENT] = {Ref(ids[position + 1], "scope"): ()}
            for name in wanted:
                if name in variables and name not in fields:
                    fields[name] = {}
                    fields[name] = self.value(variables[name], depth + 1)
        return ids[0]


def _without_inputs(atom: Atom) -> Atom:
    if type(atom) is Input or (type(atom) is Text and type(atom.start) is Input):
        return OPAQUE
    if type(atom) is External and atom.address and type(atom.address.start) is Input:
        return atom._replace(address=Text("*"))
    return atom


def freeze(run: Run, value: Value) -> Frozen:
    """For a value that outlives the call, where a guess about an input can no longer be checked."""
    freezer = Freezer(run, keep_inputs=False)
    return Frozen(freezer.value(value), freezer.objects)


class Thawer:
    """Gives frozen objects new ids in a run. ``substitute`` gives the value of each atom that is about an input."""

    def __init__(self, run: Run, objects: dict[int, Fields], substitute: Callable[[Value], Value] | None) -> None:
        self._offset = run.next_id
        self._objects = objects
        self._substitute = substitute
        run.next_id += len(objects)

    def into(self, heap: Heap) -> None:
        for old, fields in self._objects.items():
            heap[self.moved(old)] = {key: self.value(value) for key, value in fields.items()}

    def moved(self, old: int) -> int:
        return old + self._offset if old > 0 else old - self._offset

    def _class(self, cls: ClassRef) -> ClassRef:
        return cls._replace(scope=self.moved(cls.scope)) if cls.scope else cls

    def value(self, value: Value) -> Value:
        if _CLOSED.issuperset(map(type, value)):
            return value
        result: Value = {}
        open_atoms: Value = {}
        for atom, trace in value.items():
            if type(atom) is Ref:
                result[Ref(self.moved(atom.id), atom.kind, atom.of and self._class(atom.of))] = ()
            elif type(atom) is Closure and atom.scope:
                result[atom._replace(scope=self.moved(atom.scope))] = ()
            elif type(atom) is ClassRef:
                result[self._class(atom)] = ()
            elif type(atom) is Instance and atom.of.scope:
                result[Instance(self._class(atom.of))] = ()
            elif type(atom) is Input or type(atom) is Text or (type(atom) is External and atom.address):
                open_atoms[atom] = trace
            else:
                result[atom] = trace
        return join(self._substitute(open_atoms) if open_atoms and self._substitute else open_atoms, result)


def load(run: Run, holder: tuple[str, str], frozen: Frozen) -> Value:
    """The value of a module's or a class's variable, which is the same object each time that a run asks."""
    if not frozen.objects:
        return frozen.value
    if holder not in run.loaded:
        thawer = Thawer(run, frozen.objects, None)
        thawer.into(run.lasting)
        foreign = {atom.id for atom in frozen.value if type(atom) is Ref and atom.kind == "foreign"}
        run.holders.update({thawer.moved(old): holder for old in frozen.objects if old not in foreign})
        run.loaded[holder] = thawer.value(frozen.value)
    return run.loaded[holder]
