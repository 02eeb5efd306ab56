"""Which test, and which line of the application's own code, is sending."""

from __future__ import annotations

import os
import sys
from contextvars import ContextVar
from os.path import dirname, realpath  # bound now, since tests patch them
from types import FrameType
from typing import Any

from .calls import Caller, current_call
from .patching import Function, when_imported, wrap
from .tests import Tests, frames

_LIBRARY_FOLDERS = ("site-packages", "dist-packages", "__pypackages__", "_vendor")
_NOT_OWN = (dirname(realpath(__file__)) + os.sep, dirname(realpath(os.__file__)) + os.sep)
_SCRIPTS = realpath(dirname(sys.executable or ""))
# Whatever started the event loop or the test did not make the call.
_STARTERS = frozenset({"asyncio.events", "asyncio.runners", "uvloop", "pytest_asyncio.plugin", "_pytest.runner"})
_handed_over: ContextVar[Caller | None] = ContextVar("leakward_line", default=None)
"""The line that gave a client's coroutine or function to a task or thread, as in ``gather(client.post(...))``."""


class Callers:
    def __init__(self, root: str, not_own: tuple[str, ...] = ()) -> None:
        self._not_own = _NOT_OWN + not_own
        self._root = realpath(root).rstrip(os.sep) + os.sep
        self._files: dict[str, str | None] = {}
        self._tests = Tests()

    def install(self) -> None:
        self._tests.install()
        when_imported("asyncio.base_events", self._patch_tasks)
        when_imported("asyncio.threads", self._patch_threads)

    def current(self) -> Caller:
        frame = sys._getframe(1)
        line = self.line(frame)
        call = current_call()
        if not line and call:  # a task or thread that the client started
            return call.caller
        test, uncertain = self._tests.responsible(frame)
        return {**(line or _handed_over.get() or {}), "test": test, "uncertain": uncertain}

    def line(self, start: FrameType) -> Caller | None:
        for frame in frames(start):
            if frame.f_globals.get("__name__") in _STARTERS:
                break
            if line := self._own_line(frame):
                return line
        return None

    def _own_line(self, frame: FrameType) -> Caller | None:
        name = frame.f_code.co_filename
        if name not in self._files:
            self._files[name] = self._own_file(name)
        return {"file": self._files[name], "line": frame.f_lineno} if self._files[name] else None

    def _own_file(self, name: str) -> str | None:
        path = str(realpath(name))
        if name.startswith("<") or not path.startswith(self._root) or path.startswith(self._not_own):
            return None
        parts = path[len(self._root) :].split(os.sep)
        return None if dirname(path) == _SCRIPTS or any(part in _LIBRARY_FOLDERS for part in parts) else "/".join(parts)

    def _direct_line(self) -> Caller | None:
        """The line that called into asyncio, if it is the application's. A library's own worker task gets none."""
        for frame in frames(sys._getframe(1)):
            module = str(frame.f_globals.get("__name__"))
            if module in _STARTERS:
                break
            if not module.startswith(("asyncio.", __package__ or "")):
                return self._own_line(frame)
        return None

    def _patch_tasks(self, events: Any) -> None:
        @wrap(events.BaseEventLoop, "create_task")
        def create_task(original: Function, *args: Any, **kwargs: Any) -> Any:
            token = _handed_over.set(self._direct_line())
            try:
                return original(*args, **kwargs)  # which copies the context
            finally:
                _handed_over.reset(token)

    def _patch_threads(self, threads: Any) -> None:
        @wrap(threads, "to_thread")
        async def to_thread(original: Function, /, *args: Any, **kwargs: Any) -> Any:
            outer = _handed_over.get()
            _handed_over.set(self._direct_line() or outer)
            try:
                return await original(*args, **kwargs)
            finally:
                _handed_over.set(outer)
