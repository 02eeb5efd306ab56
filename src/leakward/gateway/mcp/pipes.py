"""Lines on a pipe. Threads do the waiting, since an event loop cannot watch a file, or a pipe on Windows."""

import asyncio
import contextlib
import os
import queue
import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TypeVar

from leakward.gateway.mcp.messages import EDGE, Oversized

_CHUNK = 1 << 18
_Result = TypeVar("_Result")


class Waiter:
    """One thread for blocking calls. Unlike an executor's, it does not keep the process from ending."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def __call__(self, work: Callable[[], _Result]) -> "asyncio.Future[_Result]":
        loop = asyncio.get_running_loop()
        future: asyncio.Future[_Result] = loop.create_future()

        def job() -> None:
            try:
                settle = partial(future.set_result, work())
            except OSError as error:
                settle = partial(future.set_exception, error)
            with contextlib.suppress(RuntimeError):  # the loop has ended
                loop.call_soon_threadsafe(lambda: future.done() or settle())

        self._jobs.put(job)
        return future

    def _work(self) -> None:
        while True:
            self._jobs.get()()


async def lines(file: int, limit: int) -> AsyncIterator[bytes | Oversized]:
    wait, line, too_long = Waiter(), bytearray(), False
    while True:
        try:
            chunk = await wait(partial(os.read, file, _CHUNK))
        except OSError:
            chunk = b""
        *endings, rest = (chunk or b"\n").split(b"\n")
        for ending in endings:
            line += ending
            if too_long or len(line) > limit:
                yield Oversized(bytes(line[:EDGE] + line[-EDGE:]))
            elif line and not line.isspace():
                yield bytes(line)
            line, too_long = bytearray(), False
        line += rest
        if len(line) > limit:
            line, too_long = line[:EDGE] + line[-EDGE:], True
        if not chunk:
            return


class LineWriter:
    def __init__(self, file: int) -> None:
        self._file, self._wait = file, Waiter()

    async def write(self, message: bytes) -> None:
        """A line break in JSON is only space. If the reader has gone, its own end of the talk says so."""
        line = message.strip().replace(b"\r", b" ").replace(b"\n", b" ") + b"\n"
        with contextlib.suppress(OSError):
            await self._wait(partial(self._write, memoryview(line)))

    def _write(self, data: memoryview) -> None:
        while data:
            data = data[os.write(self._file, data) :]
