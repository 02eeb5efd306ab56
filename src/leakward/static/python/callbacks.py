"""Functions that are handed to a library: callbacks, threads and task queues."""

from leakward.static.engine import access, calls, classes, data
from leakward.static.engine.state import Given, Run
from leakward.static.engine.values import ANYTHING, NOTHING, PLAIN, Closure, Ref, Value, join, join_all
from leakward.static.python.registry import MODELS

_CALLS_IT = frozenset("delay send s si run call_local call defer defer_async kiq remote spawn enqueue aenqueue".split())
_CALLS_WITH_OPTIONS = frozenset("apply_async apply send_with_options signature subtask schedule".split())
_OPTIONS = frozenset("target func function fn callback args kwargs daemon name".split())


def call_on_function(run: Run, function: Closure | Ref, name: str, given: Given) -> Value:
    """A method of a function is one that a task queue's decorator gave it."""
    if name in _CALLS_IT or name == "__call__":
        return (
            calls.call_value(run, {function: ()}, given.dropping(0))
            if name[0] == "_"
            else _queued(run, function, given)
        )
    if name in _CALLS_WITH_OPTIONS:
        return _queued(run, function, _unpacked(run, given.get(0, "args"), given.get(1, "kwargs"), given.line))
    return {function: ()} if name in ("using", "options", "configure", "with_options") else ANYTHING


def _queued(run: Run, function: Closure | Ref, given: Given) -> Value:
    written = run.program.function(function.key) if isinstance(function, Closure) else None
    takes_task = written and written.parameters and written.parameters[0].name in ("self", "task") and not written.owner
    calls.call_value(run, {function: ()}, given.dropping(0).after(PLAIN) if takes_task else given.dropping(0))
    return PLAIN


def _unpacked(run: Run, positional: Value, named: Value, line: int) -> Given:
    given = Given([], {}, line)
    if positional:
        calls.spread(run, given, positional)
    calls.spread_named(run, given, named)
    return given


def call_for_library(run: Run, receiver: Value, name: str, given: Given) -> Value | None:
    """The methods of threads and pools that are known by their names."""
    if name == "start" and not given.all():
        return classes.call_hook(run, receiver, "run", [], given.line)
    if name in ("map", "imap", "imap_unordered") and len(given.positional) > 1 and calls.callables(run, given.get(0)):
        return MODELS["builtins.map"](run, given)
    return None


def hand_over(run: Run, receiver: Value, given: Given) -> Value:
    """Call the functions among the arguments of unknown code, as it most likely will. Gives what they return."""
    results = []
    for position, argument in enumerate(given.all()):
        functions = calls.callables(run, argument)
        if not functions:
            continue
        later = [value for value in given.positional[position + 1 :] if not calls.callables(run, value)]
        if "args" in given.named or "kwargs" in given.named:
            passed = _unpacked(run, given.named.get("args", NOTHING), given.named.get("kwargs", NOTHING), given.line)
        elif position < len(given.positional) and (later or given.rest or given.extra or _takes(run, functions, given)):
            named = {name: value for name, value in given.named.items() if name not in _OPTIONS}
            passed = Given(later, named, given.line, given.rest, given.extra)
        else:
            others = [value for value in given.positional if not calls.callables(run, value)]
            held = data.derive_all(run, [receiver, *others])
            if not held and all(type(atom) is Closure and not atom.scope for atom in functions):
                # It is analysed on its own, or else later, with nothing from here.
                run.unused.update({a: None for a in functions if type(a) is Closure and "<lambda>" in a.key})
                continue
            passed = Given(
                [], {}, given.line, join(join(ANYTHING, held), access.each(run, receiver) if held else NOTHING)
            )
        results.append(calls.call_value(run, functions, passed))
    return join_all(results)


def _takes(run: Run, functions: Value, given: Given) -> bool:
    written = [run.program.function(atom.key) for atom in functions if type(atom) is Closure]
    return any(parameter.name in given.named for function in written if function for parameter in function.parameters)
