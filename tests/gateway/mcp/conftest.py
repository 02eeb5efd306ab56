import contextlib
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support.project import LEAKWARD
from tests.support.redis import free_port

SERVER = [sys.executable, str(Path(__file__).parents[2] / "support" / "mcp_server.py")]
OPTIONS = ["--recipient", "hubspot", "--result-recipient", "anthropic", "--evidence", "log.jsonl"]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def running():
    """Kills each process that it is given, at the end."""
    with contextlib.ExitStack() as closing:

        def keep(process):
            closing.enter_context(process)
            closing.callback(process.kill)
            return process

        yield keep


@pytest.fixture
def http_server(project, running):
    def start(*options):
        port = free_port()
        server = running(subprocess.Popen([*SERVER, str(port), *options], cwd=project.path, stderr=subprocess.DEVNULL))
        while server.poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        return f"http://127.0.0.1:{port}/mcp"

    return start


@pytest.fixture
def listen(project, running):
    def start(url, *options):
        process, said = running(project.start("proxy", *OPTIONS, "--url", url, "--port", 0, *options)), ""
        while not (address := re.search(r"listening on (\S+),", said)):
            said += (line := process.stderr.readline())
            assert line, said
        return f"{address[1]}/mcp"

    return start


@pytest.fixture
def connect(project, http_server, listen):
    """The SDK's client, through the gateway, to a real server."""

    def connect(way, config="", server=SERVER, **options):
        project.write("leakward.yaml", f"version: 1\n{config}")
        if way.startswith("http"):
            http = httpx2.AsyncClient(headers={"x-leakward-conversation": "one"}, trust_env=False, timeout=30)
            return Client(streamable_http_client(listen(http_server(*way.split()[1:])), http_client=http), **options)
        target = ["--", *server] if way == "stdio" else ["--url", http_server(*way.split()[1:])]
        arguments = [*LEAKWARD[1:], "proxy", *OPTIONS, *target]
        command = StdioServerParameters(command=LEAKWARD[0], args=arguments, cwd=project.path, env=project.env)
        return Client(command, **options)

    return connect
