"""What Python's type annotations say about a value."""

import builtins

from leakward.static.engine.values import FLAG, Atom, External, Many

_COLLECTIONS = frozenset(
    """list List set Set frozenset FrozenSet tuple Tuple deque Sequence MutableSequence Iterable Iterator Collection
    AsyncIterable AsyncIterator QuerySet""".split()
)
_GENERATORS = frozenset({"Generator", "AsyncGenerator"})
_SAME_AS_ARGUMENTS = frozenset(
    "Optional Union Annotated Final ClassVar Mapped Required NotRequired ReadOnly Awaitable Promise InitVar".split()
)
_SILENT = ("builtins.", "typing.", "typing_extensions.", "collections.", "decimal.", "datetime.", "uuid.")


def generic(path: str, arguments: list[tuple[Atom, ...]]) -> tuple[Atom, ...]:
    name = path.rpartition(".")[2]
    types = tuple(dict.fromkeys(atom for argument in arguments for atom in argument))
    if name in _SAME_AS_ARGUMENTS:
        return types
    if name in _COLLECTIONS or name in _GENERATORS:
        items = arguments[0] if arguments and name in _GENERATORS else types
        return (Many(items),) if items and FLAG not in items else ()
    if path == "builtins.bool" or name == "StrictBool":
        return (FLAG,)
    return () if path.startswith(_SILENT) or path.endswith(")") else (External(f"{path}()"),)


def is_subclass(error: str, caught: str) -> bool | None:
    """Only the built-in exceptions are known."""
    first, second = (getattr(builtins, path.removeprefix("builtins."), None) for path in (error, caught))
    return issubclass(first, second) if isinstance(first, type) and isinstance(second, type) else None
