"""What a function does with its inputs, and how a call uses that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from leakward.static import ir
from leakward.static.engine import access, calls, classes, data, statements
from leakward.static.engine.frozen import Freezer, Thawer
from leakward.static.engine.state import Hit, Run, Want
from leakward.static.engine.values import (
    ANY,
    ANYTHING,
    DUMP,
    EACH,
    HELD,
    NOTHING,
    PLAIN,
    SAME,
    UNSET,
    Atom,
    ClassRef,
    Closure,
    External,
    Fields,
    Input,
    Instance,
    Key,
    Label,
    Mark,
    ModuleRef,
    Path,
    Ref,
    Step,
    Text,
    Trace,
    Value,
    extend,
    from_its_name,
    join,
    without,
)
from leakward.static.ir import Const

# How many calls up a hit is followed.
_HOPS_OF_A_GUESS = 4
"""After that the name is taken at its word."""
_HOPS_OF_A_FIELD = 3
"""For a field that has no telling name."""
_HOPS_OF_A_WANT = 2
_MOST_WANTS = 16
_BY_POSITION = ("pop", "insert", "remove", "clear", "popitem", "send")
_MOST_SHARED = 24
# The most steps that a function may have to be run in place.
_TINY = 40
"""For a constant argument, where it only passes data on."""
_SMALL = 150
"""For a constant argument where it sends, or for a variable that it shares with its caller."""
_LARGE = 400
"""For a function, a client or an object of a class that its summary does not know."""


class Results(NamedTuple):
    certain: tuple[tuple[Hit, Trace], ...] = ()
    assumed: tuple[tuple[Hit, Trace], ...] = ()
    """These hold if nothing in the project calls the function. If something does, the caller has them."""
    called: tuple[str, ...] = ()
    cut_short: tuple[tuple[str, str], ...] = ()


class Summary(NamedTuple):
    returned: Value
    raised: Value
    writes: tuple[tuple[str, Path, Key, Value], ...]
    objects: dict[int, Fields]
    hits: tuple[tuple[Hit, Trace, int], ...]
    wants: tuple[tuple[Want, int], ...]
    shared: tuple[tuple[str, str], ...]
    stores_data: bool
    """It leaves data in a variable of a module or a class."""
    results: Results


def summarise(run: Run) -> Summary:
    """Run the function of the run's frame, with symbolic inputs."""
    function = run.frame.function
    freezer = Freezer(run, keep_inputs=True)
    try:
        if function.parameters:
            inputs: Fields = {
                p.name: calls.as_input(run, function, index) for index, p in enumerate(function.parameters)
            }
            run.replace(run.frame.scope, inputs)
        returned = freezer.value(calls.run_body(run))
        writes = tuple(
            (*location, key, freezer.value(value))
            for location, fields in list(run.heap.items())
            if isinstance(location, tuple)
            for key, value in fields.items()
        )
        raised = freezer.value(statements.escaping(run))
        stores_data = _stores_data(run)
        calls.call_unused(run, freezer.closures)
    except Exception as error:  # one function becomes a blind spot, and the scan goes on
        run.give_up(function.unit, error)
        everything: Value = {Input(parameter.name, (), HELD): () for parameter in function.parameters}
        returned, raised, writes, stores_data = join(ANYTHING, everything), NOTHING, (), False
    hits, found = _sorted_hits(run)
    passes_on = writes or any(type(atom) is Input or type(atom) is Mark for atom in returned) or freezer.objects
    worth_a_constant = run.steps < _SMALL and (hits or (passes_on and run.steps < _TINY))
    wants = [
        (want, hops)
        for want, hops in run.wants.items()
        if (worth_a_constant if want.method is None else run.steps < _LARGE)
    ]
    shared = tuple(run.shared)[:_MOST_SHARED] if run.steps < _SMALL else ()
    stores_data = stores_data and run.steps < _SMALL
    return Summary(
        returned, raised, writes, freezer.objects, hits, tuple(wants[:_MOST_WANTS]), shared, stores_data, found
    )


def _stores_data(run: Run) -> bool:
    for location, name in sorted(run.dirty):
        value = run.fields(location).get(name) or run.loaded.get((location, name), NOTHING)
        if any(data.is_telling(atom) for _, atom, _ in data.contents(run, value, declared=False)) or calls.callables(
            run, value
        ):
            return True
    return False


def _sorted_hits(run: Run) -> tuple[tuple[tuple[Hit, Trace, int], ...], Results]:
    """Those that depend on a caller, and the results."""
    pending, certain, assumed = [], [], []
    for hit, (trace, hops) in run.hits.items():
        atom = hit.data
        open_address = hit.address is not None and type(hit.address.start) is Input
        settled = hit._replace(address=Text("*")) if open_address else hit
        if type(atom) is Mark and not (open_address and hops < _HOPS_OF_A_GUESS):
            certain.append((settled, trace))
        elif isinstance(atom, Mark):
            pending.append((hit, trace, hops))
            assumed.append((settled, trace))
        elif atom.guess:
            guessed = settled._replace(data=Mark(atom.guess, atom.via)), from_its_name(trace)
            if hops < _HOPS_OF_A_GUESS or atom.guess.firm:
                pending.append((hit, trace, hops))
                assumed.append(guessed)
            else:
                certain.append(guessed)
        elif hops < _HOPS_OF_A_FIELD or all(type(key) is not str or key in (ANY, EACH) for key in atom.path):
            pending.append((hit, trace, hops))
    return tuple(pending), Results(tuple(certain), tuple(assumed), tuple(run.called), tuple(run.cut_short.items()))


def results(run: Run) -> Results:
    return _sorted_hits(run)[1]


def falls_short(run: Run, summary: Summary, values: dict[str, Value]) -> bool:
    """Whether this call knows something that the summary left open."""
    if summary.stores_data or (run.dirty and not run.dirty.isdisjoint(summary.shared)):
        return True
    for want, _ in summary.wants:
        value = values.get(want.root, NOTHING)
        if want.path:
            if not any(type(atom) is Ref or type(atom) is External for atom in value):
                continue
            for key in want.path:
                value = access.read(run, value, key)
        if want.method is None:
            if all(type(atom) is Const for atom in value):
                return True
        elif any(_answers(run, atom, want) for atom in value):
            return True
    return False


def _answers(run: Run, atom: Atom, want: Want) -> bool:
    if type(atom) is External:
        return run.family.knows(atom.path) or not want.method
    if type(atom) is Closure or type(atom) is ModuleRef:
        return True
    if type(atom) is Ref and atom.kind == "foreign":
        return any(_answers(run, external, want) for external in access.externals(run, {atom: ()}))
    if type(atom) is Ref and not atom.of:
        return atom.kind == "partial" or want.method in _BY_POSITION
    cls = atom if type(atom) is ClassRef else atom.of if type(atom) is Ref or type(atom) is Instance else None
    if cls is None:
        return False
    if not want.method:
        return cls.key not in want.seen
    return any(type(other) is Closure and other.key not in want.seen for other in classes.find(run, cls, want.method))


def send(run: Run, summary: Summary, function: ir.Function, values: dict[str, Value], line: int) -> None:
    """Only what the call sends."""
    call = _Call(run, function, values, line)
    for hit, trace, hops in summary.hits:
        call.follow(hit, trace, hops + 1)


def apply(run: Run, summary: Summary, function: ir.Function, values: dict[str, Value], line: int) -> Value:
    call = _Call(run, function, values, line)
    run.steps += 1 + len(summary.objects) + len(summary.hits) // 4
    for hit, trace, hops in summary.hits:
        call.follow(hit, trace, hops + 1)
    for want, hops in summary.wants:
        if hops < _HOPS_OF_A_WANT or want.method == "":
            for atom in values.get(want.root, ()):
                if type(atom) is Input and not atom.reach and len(atom.path) + len(want.path) < 5:
                    run.wants.setdefault(Want(atom.root, atom.path + want.path, want.method, want.seen), hops + 1)
    if summary.shared:
        run.shared.update(dict.fromkeys(summary.shared))
    thawer = Thawer(run, summary.objects, call.substitute)
    if summary.objects:
        thawer.into(run.heap)
    result = thawer.value(summary.returned)
    if summary.raised:
        run.raised.append((dict(run.heap), thawer.value(summary.raised)))
    # All are worked out before any is written, since each is about the inputs as they were.
    writes = [(call.resolve(root, path), path, key, thawer.value(value)) for root, path, key, value in summary.writes]
    for target, path, key, value in writes:
        if value:
            weak = UNSET in value or ANY in path or EACH in path
            access.write(run, target, key, without(value, UNSET), weak=weak)
        else:
            access.remove(run, target, key)
    return result or PLAIN


class _Call:
    """Puts one call's arguments in the place of a summary's inputs."""

    def __init__(self, run: Run, function: ir.Function, values: dict[str, Value], line: int) -> None:
        self._run = run
        self._function = function
        self._values = values
        self._line = line
        self._resolved: dict[tuple[str, Path], Value] = {}

    def resolve(self, root: str, path: Path) -> Value:
        if not path:
            return self._values.get(root, ANYTHING)
        if (root, path) not in self._resolved:
            self._resolved[root, path] = access.read(self._run, self.resolve(root, path[:-1]), path[-1], self._line)
        return self._resolved[root, path]

    def substitute(self, atoms: Value) -> Value:
        result = NOTHING
        for atom, trace in atoms.items():
            if type(atom) is Input:
                value = self._input(atom, trace)
                if atom.without and not atom.reach:
                    value = access.copy(self._run, value)
                    for key in atom.without:
                        access.remove(self._run, value, key)
                result = join(result, value)
            elif type(atom) is Text:
                result = join(result, dict.fromkeys(self._addresses(atom), ()))
            elif type(atom) is External and atom.address:
                result = join(result, {External(atom.path, at): () for at in self._addresses_or_none(atom.address)})
        return result

    def _addresses(self, text: Text) -> list[Text]:
        start = text.start
        return [text] if isinstance(start, str) else data.addresses(self.resolve(start.root, start.path))

    def _addresses_or_none(self, text: Text | None) -> Sequence[Text | None]:
        return (self._addresses(text) if text else None) or (None,)

    def _input(self, atom: Input, trace: Trace) -> Value:
        run = self._run
        actual = value = self.resolve(atom.root, atom.path)
        if len(value) == 1 and not atom.guess and type(next(iter(value))) is Const:
            return NOTHING if atom.reach or atom.firm_only else value
        if atom.guess:
            value = data.presume(run, value, atom.guess, None)
        if atom.reach != SAME:
            if atom.reach == DUMP:
                value = classes.printed(run, value, self._line)
            if atom.without:
                found = data.contents(run, value, declared=atom.reach == DUMP, omitting=atom.without)
                value = {other: steps for _, other, steps in reversed(found)}
            value = data.derive(run, value, atom.reach)
        if atom.firm_only:
            value = {_firm_only(other): steps for other, steps in value.items() if _may_be_firm(other)}
        result: Value = {}
        tail: Trace | None = None
        for other, steps in value.items():
            if type(other) is Mark and not steps and other not in actual:  # labelled by a name within the function
                steps = from_its_name(trace)
            elif type(other) is Mark or type(other) is Input:
                tail = tail or (Step(run.frame.unit, self._line, f"{self._function.name}({atom.root})"), *trace)
                steps = extend(steps, tail)
            result[other] = steps
        return data.passed(result, atom.via) if atom.via else result

    def follow(self, hit: Hit, trace: Trace, hops: int) -> None:
        atom = hit.data
        if isinstance(atom, Input):
            if not atom.guess and all(type(other) is Const for other in self._values.get(atom.root, ())):
                return
            value = self._input(atom, trace[:-1])
            omitting = () if atom.reach else atom.without
        else:
            value, omitting = {atom: trace[:-1]}, ()
        # Data that is within an object does not get the call's steps from `_input`.
        plain: Value = {other: steps for other, steps in value.items() if type(other) is Mark or type(other) is Input}
        for address in self._addresses_or_none(hit.address):
            if plain:
                data.hit(self._run, hit.event, hit.field, plain, address, trace[-1:], hops=hops, omitting=omitting)
            if len(plain) < len(value) and isinstance(atom, Input) and not atom.reach:
                step = Step(self._run.frame.unit, self._line, f"{self._function.name}({atom.root})")
                whole = self.resolve(atom.root, atom.path)
                data.hit(self._run, hit.event, hit.field, whole, address, (step, *trace), hops=hops, omitting=omitting)


def _may_be_firm(atom: Atom) -> bool:
    return type(atom) is Input or (type(atom) is Mark and atom.label is not None and atom.label.firm)


def _firm_only(atom: Atom) -> Atom:
    if type(atom) is not Input:
        return atom
    guess: Label | None = atom.guess if atom.guess and atom.guess.firm else None
    return atom._replace(guess=guess, firm_only=True)
