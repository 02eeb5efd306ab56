"""Joins a client on standard input and output to its server."""

import asyncio
import contextlib
import secrets
import signal
import sys
from collections.abc import Coroutine, Iterable
from typing import Any, Protocol

from leakward.gateway.mcp.mediator import Mediator, Parties
from leakward.gateway.mcp.messages import EDGE, Oversized
from leakward.gateway.mcp.pipes import LineWriter, lines
from leakward.gateway.serving.services import LARGEST_INLINE, Services
from leakward.policy.settings import Client

_PATIENCE = 30.0  # seconds for open calls, once the client has closed its end
_MOST_LARGE = 8  # results that are judged at a time
_POLL_SECONDS = 0.02


class Server(Protocol):
    async def send(self, message: bytes) -> None: ...

    async def serve(self, bridge: "Bridge") -> str:
        """Hands its messages to the bridge until it is gone, and says why it is."""

    async def stop(self) -> int:
        """Gives the exit status."""


class Bridge:
    def __init__(self, services: Services, parties: Parties, server: Server) -> None:
        self.limit, self.services, self._server = services.limit, services, server
        self._mediator = Mediator(services, parties, Client(), "", secrets.token_hex(16))
        self._client = LineWriter(sys.stdout.fileno())
        self._tasks: set[asyncio.Task[None]] = set()
        self._room = asyncio.Semaphore(_MOST_LARGE)

    async def run(self) -> int:
        loop, interrupted = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(interrupted.set))
        loop.set_exception_handler(self.services.console.loop_error)
        self.services.warm()
        async with contextlib.aclosing(self.services):
            serving, reading = asyncio.create_task(self._server.serve(self)), asyncio.create_task(self._read_client())
            tasks: list[asyncio.Task[Any]] = [serving, reading, asyncio.create_task(interrupted.wait())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            reason = serving.result() if serving.done() else None
            for task in tasks[1:]:
                task.cancel()
            if reason:
                self.services.console.say(reason)
            await self.abandon(reason or "Leakward is shutting down.")
            status = await self._server.stop()
            serving.cancel()
        self.services.console.flush()
        return status

    async def from_server(self, data: bytes | Oversized, alone: bool = False) -> None:
        """Smaller messages may overtake a large answer, unless it has a connection ``alone``."""
        if alone or isinstance(data, Oversized) or len(data) <= LARGEST_INLINE or b'"method"' in data[: EDGE // 8]:
            await self._deliver(data)
        else:
            await self._room.acquire()
            self._spawn(self._deliver(data)).add_done_callback(lambda _: self._room.release())

    def awaits(self, keys: Iterable[str]) -> bool:
        return any(key in self._mediator.pending for key in keys)

    async def abandon(self, reason: str, keys: Iterable[str] | None = None) -> None:
        if keys is None and self._tasks:  # answers that have come are still delivered
            await asyncio.wait(self._tasks, timeout=_PATIENCE)
        for error in self._mediator.abandon(reason, keys):
            await self._client.write(error)

    async def _read_client(self) -> None:
        async for line in lines(sys.stdin.fileno(), self.limit):
            onward, back = await self._mediator.from_client(line)
            if back:
                await self._client.write(back)
            if onward:
                await self._server.send(onward)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while any(each.operation != "subscriptions/listen" for each in self._mediator.pending.values()):
                    await asyncio.sleep(_POLL_SECONDS)

    async def _deliver(self, data: bytes | Oversized) -> None:
        task = self._spawn(self._pass_on(data))
        await asyncio.shield(task)

    async def _pass_on(self, data: bytes | Oversized) -> None:
        onward, back = await self._mediator.from_server(data)
        if onward:
            await self._client.write(onward)
        elif isinstance(data, Oversized) and b'"result"' in data.ends[:EDGE]:  # the answer to who knows which call
            for error in self._mediator.abandon("A result is over Leakward's limit (gateway.max_body_mib)."):
                await self._client.write(error)
        if back:  # not awaited: a server that is busy writing does not read
            self._spawn(self._server.send(back))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
