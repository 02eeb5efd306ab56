import contextlib
import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

import anthropic
import httpx
import openai
import pytest
from google import genai

from leakward.gateway.llm.relay import Relay
from leakward.gateway.llm.upstream import Upstream
from leakward.gateway.opening import KEY_VARIABLE, open_gateway
from leakward.gateway.serving.server import listening
from leakward.inspection.recipients import recipient_named
from tests.support.providers import background_loop, provider


@dataclass
class Proxy:
    """A running gateway, and the official clients pointed at it."""

    url: str
    port: int
    said: list
    evidence: Path
    relay: Relay
    http: httpx.Client
    closing: contextlib.ExitStack

    def openai(self, key="key-one", **options):
        return self.closing.enter_context(openai.OpenAI(base_url=f"{self.url}/v1", api_key=key, **options))

    def anthropic(self):
        return self.closing.enter_context(anthropic.Anthropic(base_url=self.url, api_key="key-one"))

    def gemini(self):
        return self.closing.enter_context(genai.Client(api_key="key-one", http_options={"base_url": self.url}))

    def chat(self, text, headers=None, **fields):
        body = {"model": "echo", "messages": [{"role": "user", "content": text}], **fields}
        return self.http.post("/v1/chat/completions", json=body, headers=headers)

    def decisions(self):
        entries = map(json.loads, self.evidence.read_text().splitlines())
        return [entry for entry in entries if "outcome" in entry]


@pytest.fixture(scope="module")
def _provider():
    with provider() as running:
        yield running


@pytest.fixture
def upstream(_provider):
    _provider.reset()
    return _provider


@pytest.fixture
def start(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "k" * 32)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    (tmp_path / ".git").mkdir()
    with background_loop() as run, contextlib.ExitStack() as closing:

        def start(config="", url=None, inspect=False, environ=None, **options):
            (tmp_path / "leakward.yaml").write_text(f"version: 1\n{textwrap.dedent(config)}")
            evidence, said = tmp_path / "evidence.jsonl", []
            gateway = open_gateway(tmp_path, evidence=evidence, **options)
            recipient = recipient_named(gateway.guard.policy, "openai")
            relay = Relay(gateway, Upstream(url or upstream.url, environ or {}), recipient, said.append, inspect)
            server = listening(relay, "127.0.0.1", 0)
            port = run(server.__aenter__()).addresses[0][1]
            closing.callback(lambda: run(server.__aexit__(None, None, None)))
            http = closing.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", verify=False, timeout=30))
            return Proxy(f"http://127.0.0.1:{port}", port, said, evidence, relay, http, closing)

        yield start


@pytest.fixture
def proxy(start):
    return start()
