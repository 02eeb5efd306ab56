"""A real Redis on loopback. Import the fixture ``redis_server``, and mark the test ``needs("redis-server")``."""

import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import redis

PASSWORD = "plum-harbour-lantern"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    def __init__(self, *arguments):
        self._folder = tempfile.TemporaryDirectory(prefix="redis")  # a short path, as a Unix socket needs
        self._arguments = [*map(str, arguments)]
        self.port, self.socket = free_port(), Path(self._folder.name) / "socket"
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self.unix_url = f"unix://:{PASSWORD}@{self.socket}"
        self.client = redis.Redis(unix_socket_path=str(self.socket), password=PASSWORD)

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--unixsocket", str(self.socket)]
        command += ["--requirepass", PASSWORD, "--save", "", "--dir", self._folder.name, "--loglevel", "warning"]
        self.process = subprocess.Popen([*command, *self._arguments], stdout=subprocess.PIPE, text=True)
        while not self.socket.exists():
            assert self.process.poll() is None, self.process.stdout.read()
            time.sleep(0.01)

    def stop(self):
        self.client.close()
        self.process.kill()
        self.process.communicate()
        self.socket.unlink(missing_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server
