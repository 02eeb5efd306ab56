"""The CPU that `leakward.watch` adds to a call, beside the same call with no hooks, in one run.

A call over a socket varies by more than an idle hook costs. So for that figure, the function under each hook is
replaced by one that does nothing. The other figures are of real calls to a server in another process.
"""

import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from pathlib import Path

import aiohttp
import httpx
import requests
import urllib3
from detection.prompts import prompt

import leakward

SERVER = """
import socket
from aiohttp import web
async def answer(request):
    await request.read()
    return web.json_response({})
app = web.Application()
app.router.add_post("/{path:.*}", answer)
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
web.run_app(app, sock=listener, print=None)
"""
HEADERS = {"Authorization": "Bearer benchmark", "Content-Type": "application/json"}
HOOKED = {
    "requests": [(requests.Session, "send"), (urllib3.HTTPConnectionPool, "urlopen")],
    "httpx": [(httpx.Client, "_send_single_request")],
    "urllib3": [(urllib3.HTTPConnectionPool, "urlopen")],
    "aiohttp": [(aiohttp.ClientRequest, "send")],
}
ROUNDS, CALLS = 15, 100
RNG = random.Random(1)


def body() -> bytes:
    """Fresh each time, and with an address and a number to find."""
    text = prompt(RNG, 2000)[:1880] + f" Reach me at mira.voss{RNG.randrange(10**6)}@fernpost.net or +91 98450 21736."
    return json.dumps({"model": "gpt-4o-mini", "messages": [{"role": "user", "content": text}]}).encode()


def idle_cost(name: str) -> None:
    """In a process of its own, since it takes the client apart."""

    def nothing(*_: object, **__: object) -> None: ...

    async def nothing_awaited(*_: object, **__: object) -> None: ...

    def cost() -> float:
        hooks = [getattr(owner, method) for owner, method in HOOKED[name]]
        call = "next(hook(0, 0, timeout=1).__await__(), 0)" if name == "aiohttp" else "hook(0, 0, timeout=1)"
        call = call.replace(", timeout=1", "") if name == "httpx" else call
        return sum(min(timeit.repeat(call, number=20_000, repeat=9, globals={"hook": hook})) / 20_000 for hook in hooks)

    for owner, method in HOOKED[name]:
        setattr(owner, method, nothing_awaited if name == "aiohttp" else nothing)
    bare = cost()
    with leakward.watch():
        pass
    print(cost() - bare)


def clients(url: str, stack: ExitStack) -> dict[str, Callable[[bytes], object]]:
    session, client, pool, runner = requests.Session(), httpx.Client(), urllib3.PoolManager(), asyncio.new_event_loop()
    session.trust_env = False

    async def opened() -> aiohttp.ClientSession:
        return aiohttp.ClientSession()

    async def post(data: bytes) -> None:
        async with other.post(url, data=data, headers=HEADERS) as reply:
            await reply.read()

    other = runner.run_until_complete(opened())
    stack.callback(lambda: runner.run_until_complete(other.close()))
    return {
        "requests": lambda data: session.post(url, data=data, headers=HEADERS),
        "httpx": lambda data: client.post(url, content=data, headers=HEADERS),
        "urllib3": lambda data: pool.request("POST", url, body=data, headers=HEADERS),
        "aiohttp": lambda data: runner.run_until_complete(post(data)),
    }


def cpu(send: Callable[[bytes], object], per_block: int | None) -> tuple[float, float]:
    """For each call: while it is made, and in all, with entering the block, inspecting, judging and the report."""
    bodies, during = [body() for _ in range(CALLS)], 0.0
    size, start = per_block or 1, time.process_time()
    for first in range(0, CALLS, size):
        with leakward.watch() if per_block else nullcontext() as run:
            during -= time.process_time()
            for data in bodies[first : first + size]:
                send(data)
            during += time.process_time()
        assert not run or sum(flow.count for flow in run.report.flows if flow.data == "email") >= size
    return during / CALLS, (time.process_time() - start) / CALLS


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, text=True) as server,
        ExitStack() as stack,
    ):
        try:
            host = f"127.0.0.1:{server.stdout.readline().strip()}"
            Path(folder, "leakward.yaml").write_text(f"vendors: {{openai: {{hosts: ['{host}']}}}}")
            os.chdir(folder)
            print("| Client | A bare call | Unwatched | Watched, the call | With its report, of ten calls | Of one |")
            print("|---|---|---|---|---|---|")
            for name, send in clients(f"http://{host}/v1/chat/completions", stack).items():
                idle = float(subprocess.check_output([sys.executable, __file__, name]))
                cpu(send, 10)
                rounds = [[cpu(send, size) for size in (None, 10, 1)] for _ in range(ROUNDS)]
                bare = statistics.median(each[0][1] for each in rounds)
                added = [
                    statistics.median(each[size][part] - each[0][part] for each in rounds)
                    for size, part in ((2, 0), (1, 1), (2, 1))
                ]
                cells = " | ".join(f"{each * 1e3:.2f} ms ({each / bare:.1f})" for each in added)
                print(f"| {name} | {bare * 1e3:.2f} ms | {idle * 1e6:.1f} µs | {cells} |", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    idle_cost(sys.argv[1]) if sys.argv[1:] else main()
