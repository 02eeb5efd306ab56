"""A server that runs as a child process, over its standard input and output."""

import asyncio
import contextlib
import os
import shutil
import subprocess
from collections.abc import Sequence
from typing import Any

from leakward.gateway.mcp.bridge import Bridge
from leakward.gateway.mcp.pipes import LineWriter, Waiter, lines
from leakward.gateway.opening import KEY_VARIABLE
from leakward.model.errors import InputError

_OWN_SECRETS = (KEY_VARIABLE, "LEAKWARD_VAULT")
_PATIENCE = 2.0  # seconds for each step of stopping
_LAST_WORDS = 0.1  # seconds of silence after its exit, since a process that it started may keep the pipe open


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        environment = {name: value for name, value in os.environ.items() if name not in _OWN_SECRETS}
        try:
            self._process = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],  # on Windows, npx is npx.cmd
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                bufsize=0,
            )
        except OSError as error:
            raise InputError(f"the server '{command[0]}' cannot be started: {error.strerror}.") from None
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._writer = LineWriter(self._input.fileno())
        self._exit: asyncio.Future[int] | None = None

    async def send(self, message: bytes) -> None:
        await self._writer.write(message)

    async def serve(self, bridge: Bridge) -> str:
        waiting_since: float | None = None
        loop = asyncio.get_running_loop()

        async def read() -> None:
            nonlocal waiting_since
            async for line in lines(self._output.fileno(), bridge.limit):
                waiting_since = None
                await bridge.from_server(line)
                waiting_since = loop.time()

        waiting_since, reading = loop.time(), asyncio.create_task(read())
        try:
            ends: list[asyncio.Future[Any]] = [reading, self._exited()]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([reading], timeout=_LAST_WORDS)
            while not reading.done() and (waiting_since is None or loop.time() - waiting_since < _LAST_WORDS):
                await asyncio.wait([reading], timeout=_LAST_WORDS)
            await asyncio.wait([self._exited()], timeout=_LAST_WORDS)
        finally:
            reading.cancel()
        status = self._process.returncode
        return "The MCP server closed its output." if status is None else f"The MCP server exited with status {status}."

    async def stop(self) -> int:
        for step in (self._input.close, self._process.terminate, self._process.kill):
            with contextlib.suppress(OSError):
                step()
            if (await asyncio.wait([self._exited()], timeout=_PATIENCE))[0]:
                status = self._exited().result() if step == self._input.close else 0
                return status if status >= 0 else 128 - status
        return 1

    def _exited(self) -> "asyncio.Future[int]":
        self._exit = self._exit or Waiter()(self._process.wait)
        return self._exit
