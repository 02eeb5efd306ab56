"""``leakward.watch``."""

import asyncio
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

from leakward.catalog.vendors import Recipient
from leakward.inspection.runs import observe
from leakward.model.errors import InputError
from leakward.model.finding import BlindSpot
from leakward.model.flow import Location
from leakward.model.report import Report
from leakward.model.request import Request
from leakward.model.run import Run
from leakward.model.terms import Stage
from leakward.monitor import events, hooks
from leakward.monitor.capture import ACTIVE, Capture
from leakward.monitor.faults import cause, tell
from leakward.monitor.setups import setup_for
from leakward.policy.judge import judge
from leakward.policy.rules import GENERIC
from leakward.store.stamps import now

_Path = str | os.PathLike[str]
_TOO_MUCH_FOR_THE_LOOP = 16 << 10
_SUSPENDED = (
    "it yielded, and went on in another context or among other blocks. Put it around what consumes the generator."
)


def watch(project: str = "application", config: _Path | Iterable[_Path] | None = None) -> "Watch":
    """Record the outgoing calls of a ``with`` or ``async with`` block. ``project`` names the report's scope.

    The config and the lock are those of the working directory, and ``config`` is loaded after them. Nothing is changed,
    blocked or saved, and no error of Leakward's is raised: it becomes a blind spot.
    """
    return Watch(project, config)


class Watch:
    def __init__(self, project: str, config: _Path | Iterable[_Path] | None) -> None:
        self._project, self._config = str(project), config
        self._capture: Capture | None = None
        self._named: dict[str, Recipient] = {}
        self._spots: list[BlindSpot] = []
        self._report: Report | None = None

    def __enter__(self) -> Self:
        if self._capture and self._capture.is_open:
            self._failed(InputError("each block needs a watch() of its own."))
            return self
        self._capture, self._named, self._spots, self._report = None, {}, [], None
        try:
            given = [self._config] if isinstance(self._config, str | os.PathLike) else self._config or ()
            setup = setup_for(tuple(map(Path, given)))
            hooks.install()
            self._capture = Capture(setup)
            ACTIVE.set((*(each for each in ACTIVE.get() if each.is_open), self._capture))
        except Exception as error:
            self._failed(error)
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        self._leave(kind)
        self._finish()

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        self._leave(kind)
        if kind is None and self._capture and self._capture.waiting_bytes > _TOO_MUCH_FOR_THE_LOOP:
            with suppress(RuntimeError):  # the loop is not asyncio's, or is closing
                await asyncio.get_running_loop().run_in_executor(None, self._finish)
        self._finish()

    def record(self, kind: str, content: object, to: str = GENERIC) -> None:
        """Add an event that no hook sees, such as ``record("tool_call", arguments, to="stripe")``.

        ``to`` is a vendor's id, a host, a URL, ``"logs"`` or ``"local"``. Fields are named from ``kind`` down.
        """
        capture = self._capture
        if capture is None:
            return None
        try:
            if not capture.is_open:
                return self._failed(InputError("the block had ended."), "An event could not be recorded")
            host, recipient = events.addressed(capture.setup.policy, to)
            if host.startswith("("):
                self._named[host] = recipient
            line = capture.setup.callers.line(sys._getframe())
            body = events.body_of(str(kind), content)
            capture.add(Request("POST", host, "/", events.JSON, body, Location(**line) if line else None))
        except Exception as error:
            self._failed(error, "An event could not be recorded")
        return None

    @property
    def report(self) -> Report:
        """Within the block, of the calls so far."""
        if self._capture and self._capture.is_open:
            return self._judged()
        return self._finish()

    def _leave(self, kind: type[BaseException] | None) -> None:
        active, capture = ACTIVE.get(), self._capture
        # Not reset(), which fails where a generator is closed in another context.
        ACTIVE.set(tuple(each for each in active if each is not capture))
        if capture and capture.is_open:
            later = [each for each in active[active.index(capture) + 1 :] if each.is_open] if capture in active else []
            for each in later:
                each.is_tangled = True
            if later or capture.is_tangled or capture not in active:
                self._failed(InputError(_SUSPENDED))
        if kind is not None:
            detail = f"The block ended with {kind.__name__}, so it may have stopped before it sent everything."
            self._spots.append(BlindSpot(kind="command_failed", where=self._project, detail=detail))
        try:
            if self._capture:
                self._capture.close()
        except Exception as error:
            self._failed(error)

    def _finish(self) -> Report:
        self._report = self._report or self._judged()
        return self._report

    def _judged(self) -> Report:
        report = None
        if capture := self._capture:
            try:
                setup = capture.setup
                run = Run(created=now(), commit=setup.commit, program=self._project, mode="watch", exit_status=0)
                observed = observe(capture.seen(run), setup.policy, Stage.PRODUCTION, self._named)
                report = judge(observed, setup.policy, setup.lock)
            except Exception as error:
                self._failed(error)
        elif not self._spots:
            self._failed(InputError("watch() is for a `with` statement."))
        report = report or Report(created=now(), stages=(Stage.PRODUCTION,), scope=(self._project,), tiers=())
        spots = (*dict.fromkeys(self._spots), *report.blind_spots)
        is_degraded = any(spot.kind in ("not_watched", "internal_error") for spot in spots)
        return replace(report, blind_spots=spots, degraded=is_degraded)

    def _failed(self, error: Exception, what: str = "The block could not be watched") -> None:
        tell(what, error)
        spot = BlindSpot(kind="not_watched", where=self._project, detail=f"{what}: {cause(error).rstrip('.')}.")
        if spot not in self._spots:
            self._spots.append(spot)
        self._report = None
