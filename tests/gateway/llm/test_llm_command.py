"""`leakward llm-proxy` as a process."""

import asyncio
import contextlib
import json
import re
import signal
import socket
import threading

import httpx
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.project import CARD, EMAIL
from tests.support.providers import event_bytes, stream


@contextlib.contextmanager
def running(project, upstream, *options):
    with project.start("llm-proxy", "--upstream", upstream.url, "--port", 0, *options) as process:
        try:
            said = ""
            while not (address := re.search(r"listening on (\S+),", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            with httpx.Client(base_url=address[1], trust_env=False, timeout=30) as client:
                yield process, client, said
        finally:
            process.kill()


def slow_stream(upstream):
    """It ends once the event that this gives is set."""
    go_on = threading.Event()

    async def script(request):
        response = await stream(request, [event_bytes("first")])
        while not go_on.is_set():
            await asyncio.sleep(0.01)
        await response.write(event_bytes("last"))
        return response

    upstream.script = script
    return go_on


def test_the_options_reach_the_gateway(project, upstream):
    key = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    project.write("key.pem", key.decode()).chmod(0o600)
    project.write("more.yaml", "rules: [{data: card, to: anthropic, action: deny}]")
    options = ["--config", "more.yaml", "--recipient", "anthropic", "--evidence", "log.jsonl", "--sign", "key.pem"]
    with running(project, upstream, *options, "--inspect-responses", "--vault", "memory") as (process, client, said):
        assert "for anthropic at" in said
        assert client.post("/v1/notes", json={"note": EMAIL}).json() == {"note": EMAIL}
        assert client.post("/v1/notes", json={"note": CARD}).status_code == 403
        with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
            connection.sendall(f"GET / HTTP/1.1\r\n{EMAIL}\r\n\r\n".encode())
            assert connection.recv(12).endswith(b"400")
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, out) == (0, "")
    assert "blocked a request" in err
    assert EMAIL not in err
    entries = [json.loads(line) for line in project.read("log.jsonl").splitlines()]
    assert [entry["direction"] for entry in entries] == ["request", "reply", "request"]
    assert all(entry["signature"] for entry in entries)
    project.leakward("evidence", "log.jsonl")


def test_sigterm_lets_calls_finish_and_takes_no_new_ones(project, upstream):
    go_on = slow_stream(upstream)
    with running(project, upstream, "--dry-run") as (process, client, said):
        assert "dry run" in said
        assert "name that with --recipient" in said
        with client.stream("GET", "/v1/events") as reply:
            assert client.get("/healthz").is_success  # its connection stays open
            process.terminate()
            assert "calls in flight (1)" in process.stderr.readline()
            assert client.get("/healthz").status_code == 503
            assert client.get("/v1/models").status_code == 503
            with pytest.raises(httpx.ConnectError):
                client.get("/v1/models")
            go_on.set()
            assert reply.read() == event_bytes("first") + event_bytes("last")
        assert process.wait(20) == 0


@pytest.mark.parametrize("grace", [0.1, 600])
def test_the_end_of_the_grace_or_a_second_signal_cuts_a_stream_visibly(project, upstream, grace):
    slow_stream(upstream)
    with running(project, upstream, "--grace", grace) as (process, client, _), client.stream("GET", "/") as reply:
        process.terminate()
        assert "stopping" in process.stderr.readline()
        if grace > 1:
            process.terminate()
        with pytest.raises(httpx.TransportError):
            reply.read()
        assert process.wait(20) == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--upstream", "localhost:4000"], "must be an http:// or https:// URL"),
        (["--upstream", "http://me:plum-harbour@127.0.0.1:1"], "takes no login"),
        (["--recipient", "opnai"], "openai"),
        (["--config", "bad.yaml"], "bad.yaml:1"),
        (["--evidence", "."], "not a regular file"),
        (["--vault", "redis://:plum-harbour@127.0.0.1:1"], "needs LEAKWARD_TOKEN_KEY"),
        ([], "Change --host or --port"),
    ],
)
def test_a_start_that_cannot_work_says_why(project, upstream, options, message):
    project.write("bad.yaml", "rulez: []")
    taken = upstream.url.rpartition(":")[2]
    done = project.leakward("llm-proxy", "--upstream", upstream.url, "--port", taken, *options, status=2)
    assert message in done.stderr
    assert "plum-harbour" not in done.stderr
