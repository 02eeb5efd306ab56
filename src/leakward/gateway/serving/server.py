"""Listens, and stops without cutting calls short."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
from collections.abc import AsyncIterator, Callable

from aiohttp import web

from leakward.gateway.serving.listener import Listener
from leakward.gateway.serving.origin import LONGEST_LINE
from leakward.model.errors import InputError

_BACKLOG = 2048
_POLL_SECONDS = 0.02


def serve(relay: Listener, host: str, port: int, grace: float) -> None:
    """Until SIGTERM or SIGINT."""
    relay.services.warm()
    gc.freeze()
    gc.set_threshold(20_000)  # a call makes thousands of objects, and frees them without the collector
    with asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(_serve(relay, host, port, grace))


@contextlib.asynccontextmanager
async def listening(relay: Listener, host: str, port: int) -> AsyncIterator[web.ServerRunner]:
    silent = logging.Logger("silent", logging.CRITICAL + 1)  # aiohttp quotes the requests that it cannot parse
    server = web.Server(
        relay.handle,
        handler_cancellation=True,
        auto_decompress=False,
        access_log=None,
        logger=silent,
        max_line_size=LONGEST_LINE,
        max_field_size=LONGEST_LINE,
    )
    runner = web.ServerRunner(server, shutdown_timeout=_POLL_SECONDS)
    async with relay.opened():
        await runner.setup()
        try:
            await _bind(runner, host, port)
            yield runner
        finally:
            await runner.cleanup()


async def _bind(runner: web.ServerRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port, backlog=_BACKLOG).start()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"cannot listen on {host}:{port}: {reason}. Change --host or --port.") from None


async def _serve(relay: Listener, host: str, port: int, grace: float) -> None:
    loop, signals, console = asyncio.get_running_loop(), asyncio.Queue[None](), relay.services.console
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(signals.put_nowait, None))
    loop.set_exception_handler(console.loop_error)
    async with listening(relay, host, port) as runner:
        name, port = runner.addresses[0][:2]
        address = f"[{name}]" if ":" in name else name
        console.say(f"listening on http://{address}:{port}, for {relay.vendor} at {relay.origin.address}")
        await signals.get()
        # aiohttp's own shutdown stops reading at once, which strands a request that is still being uploaded.
        relay.stopping = True
        for site in runner.sites:
            await site.stop()
        if relay.in_flight:
            console.say(f"stopping: calls in flight ({relay.in_flight}) get {grace:g} s. A second signal cuts them.")
        deadline = loop.time() + grace
        while (relay.in_flight or _has_unsent(runner)) and signals.empty() and loop.time() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
    console.flush()


def _has_unsent(runner: web.ServerRunner) -> bool:
    connections = runner.server.connections if runner.server else []
    return any(each.transport and each.transport.get_write_buffer_size() for each in connections)


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop
