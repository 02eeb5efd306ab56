"""What a monitor tells, and how it reaches the application's callback."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from leakward.model.errors import InputError
from leakward.model.report import plain
from leakward.monitor.capture import ACTIVE
from leakward.monitor.faults import log, tell

KINDS = ("first_seen", "drift", "blind", "recovery")


@dataclass(frozen=True, slots=True, kw_only=True)
class Alert:
    """It holds ids of vendors and categories, and no value."""

    kind: str
    """``first_seen``, ``drift``, ``blind`` or ``recovery``."""
    message: str
    project: str | None = None
    score: float | None = None
    """The rolling score."""
    baseline: float | None = None
    severities: tuple[str, ...] = ()
    flows: tuple[tuple[str, str], ...] = ()
    """Each a vendor and a category."""
    ends: str | None = None
    """Of a recovery: ``drift`` or ``blind``."""

    def __str__(self) -> str:
        return f"{self.project}: {self.message}" if self.project else self.message

    def to_dict(self) -> dict[str, Any]:
        return dict(plain(self))


_pending: set[asyncio.Task[None]] = set()
"""A loop holds its tasks only weakly."""


def deliver(alert: Alert, callback: Callable[[Alert], object] | None, failed: Callable[[], None]) -> None:
    def fail(error: BaseException) -> None:
        failed()
        tell("on_alert failed", error)
        _write_down(alert)

    async def awaited(result: Awaitable[object]) -> None:
        try:
            await result
        except (Exception, SystemExit) as error:
            fail(error)

    def ended(task: asyncio.Task[None]) -> None:
        _pending.discard(task)
        if task.cancelled():
            if inspect.iscoroutine(result):
                result.close()
            fail(InputError("the event loop ended before it did."))

    token = ACTIVE.set(())  # the callback's own calls are no part of a run
    try:
        if callback is None:
            _write_down(alert)
        elif inspect.isawaitable(result := callback(alert)):
            if loop := asyncio._get_running_loop():
                _pending.add(task := loop.create_task(awaited(result)))
                task.add_done_callback(ended)
            else:
                # With a factory, it leaves the thread's current loop alone.
                with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
                    runner.run(awaited(result))
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        fail(error)
    finally:
        ACTIVE.reset(token)


def _write_down(alert: Alert) -> None:
    with suppress(Exception):  # a log handler can fail too
        log.warning("%s", alert)
