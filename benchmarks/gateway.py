"""The model gateway beside a bare aiohttp relay, in one run: CPU, delay of the first chunk, and many streams.

Each prompt is fresh and holds an email address and a phone number. The upstream answers with the token that it got
for the address, which must come back as the address. Evidence is on.
"""

import argparse
import asyncio
import contextlib
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import aiohttp
import psutil
import uvloop
from aiohttp import web
from detection.prompts import prompt

PATH, DOMAIN = "/v1/chat/completions", "@fernpost.net"
HEADERS = {
    "Authorization": "Bearer benchmark",
    "Content-Type": "application/json",
    "User-Agent": "OpenAI/Python 3.76.1",
    **{f"X-Stainless-{name}": value for name, value in [("Lang", "python"), ("OS", "Linux"), ("Retry-Count", "0")]},
}
TOKEN = re.compile(rb"(?<=Reach me at )\[EMAIL_\w+\]")
STREAMS = 200
RNG = random.Random(1)


async def model(request: web.BaseRequest) -> web.StreamResponse:
    body = await request.content.read()
    token = TOKEN.search(body, len(body) - 200)
    said = f"I will write to {token[0].decode() if token else 'them'} about it. " + "Here is what I found. " * 12
    if not body.startswith(b'{"stream": true'):
        return web.json_response({"id": "chatcmpl-1", "choices": [{"index": 0, "message": {"content": said}}]})
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for start in range(0, len(said), 6):
        event = {"id": "chatcmpl-1", "choices": [{"index": 0, "delta": {"content": said[start : start + 6]}}]}
        await response.write(f"data: {json.dumps(event)}\n\n".encode())
        await asyncio.sleep(float(request.headers["X-Pause"]))
    await response.write(b"data: [DONE]\n\n")
    return response


def bare_relay(upstream: str) -> Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]:
    session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def relay(request: web.BaseRequest) -> web.StreamResponse:
        body = await request.content.read()
        async with session.post(upstream + request.raw_path, data=body, headers=request.headers) as reply:
            if reply.content_type != "text/event-stream":
                return web.Response(body=await reply.read(), content_type=reply.content_type)
            response = web.StreamResponse(headers={"Content-Type": reply.content_type})
            await response.prepare(request)
            async for chunk in reply.content.iter_any():
                await response.write(chunk)
            return response

    return relay


async def serve(upstream: str) -> None:
    runner = web.ServerRunner(web.Server(bare_relay(upstream) if upstream else model, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    print(f"listening on http://127.0.0.1:{runner.addresses[0][1]},", file=sys.stderr, flush=True)
    await asyncio.Event().wait()


@dataclass
class Server:
    url: str
    process: psutil.Process
    guards: bool

    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextlib.contextmanager
def started(folder: str, *arguments: str) -> Iterator[Server]:
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found for line in process.stderr or () if (found := re.search(r"listening on (\S+),", line)))
            yield Server(address[1], psutil.Process(process.pid), "leakward" in arguments)
        finally:
            process.terminate()


def fresh(size: int, stream: bool = False) -> tuple[bytes, str]:
    email = f"user{RNG.randrange(10**9)}{DOMAIN}"
    text = f"{prompt(RNG, size - 100)}\n\nReach me at {email} or +1 415 555 {RNG.randrange(10**4):04}."
    body = {"stream": stream, "model": "gpt-4o", "messages": [{"role": "user", "content": text}]}
    return json.dumps(body).encode(), email


async def call(session: aiohttp.ClientSession, server: Server, body: bytes, email: str, pause: float = 0) -> float:
    """Gives the seconds to the first chunk."""
    start = time.perf_counter()
    async with session.post(server.url + PATH, data=body, headers={**HEADERS, "X-Pause": str(pause)}) as reply:
        data = await reply.content.readany()
        waited = time.perf_counter() - start
        data += await reply.read()
    if reply.status != 200 or (server.guards and email.encode() not in data):
        sys.exit(f"A call failed with {reply.status}: {data[:300]!r}")
    return waited


async def cpu(session: aiohttp.ClientSession, servers: list[Server], size: int, at_once: int, rounds: int) -> None:
    """The servers take turns, so that a change in the machine's speed falls on both."""
    used: list[list[float]] = [[], []]
    count = 2000 if size < 10_000 else 200

    async def client(server: Server, requests: Iterator[tuple[bytes, str]]) -> None:
        for request in requests:
            await call(session, server, *request)

    for _ in range(rounds + 1):
        before = [server.cpu() for server in servers]
        for _ in range(10):
            requests = [fresh(size) for _ in range(count // 10)]
            for server in servers:
                await asyncio.gather(*map(partial(client, server), [iter(requests)] * at_once))
        for times, server, start in zip(used, servers, before, strict=True):
            times.append((server.cpu() - start) / count * 1000)
    ours, bare = (times[1:] for times in used)  # the first round warms up
    ratios = [a / b for a, b in zip(ours, bare, strict=True)]
    print(
        f"CPU at {size // 1000} KB, {at_once} at a time: "
        f"{statistics.median(ours):.2f} ms, bare {statistics.median(bare):.2f} ms, "
        f"ratio {statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
    )


async def first_chunk(session: aiohttp.ClientSession, servers: list[Server], direct: Server) -> None:
    waits: list[list[float]] = [[], [], []]
    for _ in range(300):
        request = fresh(2000, stream=True)
        for times, server in zip(waits, [*servers, direct], strict=True):
            times.append(await call(session, server, *request, pause=0.002) * 1000)
    for name, times in zip(("gateway", "bare"), waits, strict=False):
        added = statistics.quantiles([a - b for a, b in zip(times, waits[2], strict=True)], n=100)
        print(f"Added to the first chunk, {name}: median {added[49]:.2f} ms, 99th percentile {added[98]:.2f} ms")


async def many_streams(session: aiohttp.ClientSession, gateway: Server, waves: int) -> None:
    memory = []
    for _ in range(waves):
        await asyncio.gather(*[call(session, gateway, *fresh(2000, stream=True), pause=0.02) for _ in range(STREAMS)])
        memory.append(gateway.process.memory_info().rss / 2**20)
    steps = ", ".join(f"{memory[wave - 1]:.1f} after {wave}" for wave in sorted({1, waves // 2 or 1, waves}))
    print(f"{waves} waves of {STREAMS} streams at once: no error. Resident MiB: {steps}")


async def measure(rounds: int, waves: int) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as running:
        script = str(Path(__file__).resolve())
        upstream = running.enter_context(started(folder, script, "--serve", ""))
        options = ["--upstream", upstream.url, "--port", "0", "--recipient", "openai", "--evidence", "log"]
        servers = [
            running.enter_context(started(folder, "-m", "leakward", "llm-proxy", *options)),
            running.enter_context(started(folder, script, "--serve", upstream.url)),
        ]
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            for size, at_once in product((2000, 200_000), (1, 16)):
                await cpu(session, servers, size, at_once, rounds)
            await first_chunk(session, servers, upstream)
            await many_streams(session, servers[0], waves)
        subprocess.run([sys.executable, "-m", "leakward", "evidence", "log"], cwd=folder, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--waves", type=int, default=50)
    parser.add_argument("--serve", help=argparse.SUPPRESS)
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    uvloop.run(measure(given.rounds, given.waves) if given.serve is None else serve(given.serve))
