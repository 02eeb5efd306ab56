"""Runs code when a module has been imported, and wraps its functions."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Function = Callable[..., Any]
_COROUTINE = 0x80  # inspect.CO_COROUTINE; inspect is slow to import
_waiting: dict[str, list[Callable[[Any], None]]] = {}


def when_imported(name: str, patch: Callable[[Any], None]) -> None:
    if not _waiting:
        sys.meta_path.insert(0, _Finder())
    _waiting.setdefault(name, []).append(patch)  # kept, for a module that is reloaded
    if name in sys.modules:
        patch(__import__(name, fromlist=["_"]))  # which waits, if another thread is in the middle of importing it


def wrap(owner: Any, name: str) -> Callable[[Function], None]:
    """A decorator that replaces ``owner.name``, if it exists, with a function that takes the original first."""

    def replace(wrapper: Function) -> None:
        original = getattr(owner, name, None)
        if original is None:
            return

        def plain(*args: Any, **kwargs: Any) -> Any:
            return wrapper(original, *args, **kwargs)

        async def awaited(*args: Any, **kwargs: Any) -> Any:
            return await wrapper(original, *args, **kwargs)

        # Mock libraries look at whether what they replace is a coroutine function.
        setattr(owner, name, functools.wraps(original)(awaited if wrapper.__code__.co_flags & _COROUTINE else plain))

    return replace


class _Finder:
    def __init__(self) -> None:
        self._searching: set[str] = set()

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _waiting or name in self._searching:  # a tracer's finder asks all the others in its turn
            return None
        self._searching.add(name)
        try:
            finders = [finder for finder in sys.meta_path if hasattr(finder, "find_spec")]
            spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        finally:
            self._searching.discard(name)
        if spec and hasattr(spec.loader, "exec_module"):
            spec.loader = _Loader(spec)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, spec: ModuleSpec) -> None:
        self._spec = spec
        self._real: Any = spec.loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def exec_module(self, module: ModuleType) -> None:
        if self._spec.loader is self:  # type: ignore[comparison-overlap]
            module.__loader__ = self._spec.loader = self._real
        self._real.exec_module(module)
        for patch in _waiting[self._spec.name]:
            patch(module)
