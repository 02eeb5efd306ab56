"""The guardrail in a real LiteLLM proxy, which has an environment of its own."""

import contextlib
import json
import subprocess
import time
from pathlib import Path

import anthropic
import httpx
import openai
import pytest
import yaml
from google import genai

from leakward.gateway.tokens import PATTERN
from tests.conftest import GIVE_UP
from tests.support.project import CARD, EMAIL, PHONE, Project
from tests.support.providers import provider
from tests.support.redis import free_port

pytestmark = [pytest.mark.xdist_group("litellm"), pytest.mark.outside_host, pytest.mark.timeout(300)]
ENVIRONMENT = Path(__file__).parents[2] / ".venv-litellm"
KEY = "sk-plum-harbour-lantern"
TEXT = f'Write to "{EMAIL}",\nor call {PHONE}. [EMA'
ASKED = {"model": "gpt", "messages": [{"role": "user", "content": TEXT}]}
POLICY = """
gateway: {declare: {sender: [billing]}}
rules:
  - {data: card, to: anthropic, action: deny}
  - {data: card, from: billing, action: allow}
  - {data: card, action: deny, reason: Cards stay here}
"""


def launch(project, models, port, **settings):
    if not (ENVIRONMENT / "ready").exists():
        GIVE_UP("needs `make environments`")
    guardrail = {"guardrail": "leakward.litellm.LeakwardGuardrail", "mode": "pre_call", "default_on": True, **settings}
    config = {
        "model_list": [{"model_name": name, "litellm_params": {"api_key": "k", **each}} for name, each in models],
        "guardrails": [{"guardrail_name": "leakward", "litellm_params": guardrail}],
        "general_settings": {"master_key": KEY},
    }
    project.write("litellm.yaml", yaml.safe_dump(config))
    command = [ENVIRONMENT / "bin/litellm", "--config", "litellm.yaml", "--host", "127.0.0.1", "--port", str(port)]
    # Measuring slows LiteLLM's long start severalfold.
    env = {name: value for name, value in project.env.items() if not name.startswith("COVERAGE")}
    env.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_TELEMETRY="False")
    with (project.path / "output").open("w") as output:
        return subprocess.Popen(command, cwd=project.path, env=env, stdout=output, stderr=output)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    project, port = Project(tmp_path_factory.mktemp("litellm")), free_port()
    with provider() as upstream:
        gpt = {"model": "openai/gpt-4o", "api_base": f"{upstream.url}/v1"}
        models = [
            ("gpt", gpt),
            ("embed", {**gpt, "model": "openai/text-embedding-3-small"}),
            ("claude", {"model": "anthropic/claude-sonnet-4-5", "api_base": upstream.url}),
            ("flash", {"model": "gemini/gemini-2.5-flash", "api_base": f"{upstream.url}/v1beta"}),
            ("mixed", gpt),
            ("mixed", {"model": "anthropic/claude-sonnet-4-5"}),
        ]
        project.write("policy.yaml", POLICY)
        with launch(project, models, port, policy_file="policy.yaml", evidence="log.jsonl") as process:
            try:
                while True:
                    assert process.poll() is None, project.read("output")
                    with contextlib.suppress(httpx.TransportError):
                        httpx.get(f"http://127.0.0.1:{port}/health/liveliness", trust_env=False)
                        break
                    time.sleep(0.2)
                yield project, upstream, f"http://127.0.0.1:{port}"
            finally:
                process.kill()


@pytest.fixture
def upstream(running):
    running[1].reset()
    yield running[1]
    sent = " ".join(f"{each.headers} {each.body.decode()}" for each in running[1].received)
    assert EMAIL not in sent
    assert PHONE not in sent


@pytest.fixture
def client(running, upstream):
    with openai.OpenAI(base_url=f"{running[2]}/v1", api_key=KEY, max_retries=0) as client:
        yield client


@pytest.mark.parametrize("model", ["gpt", "claude", "flash"])
def test_chat(client, model):
    asked = {**ASKED, "model": model}
    assert client.chat.completions.create(**asked, metadata={"to": EMAIL}).choices[0].message.content == TEXT
    chunks = list(client.chat.completions.create(**asked, stream=True, stream_options={"include_usage": True}))
    assert "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices) == TEXT
    assert chunks[-1].usage.total_tokens


def test_tools_and_other_fields(client):
    tools = [{"type": "function", "function": {"name": "send", "description": f"Mails {EMAIL}"}}]
    more = {"tools": tools, "user": EMAIL, "extra_body": {"extra_headers": {"X-Note": PHONE}}}
    with client.chat.completions.stream(**ASKED, **more) as stream:
        streamed = stream.get_final_completion()
    for reply in (client.chat.completions.create(**ASKED, **more), streamed):
        assert json.loads(reply.choices[0].message.tool_calls[0].function.arguments) == {"text": TEXT}
    assert client.embeddings.create(model="embed", input=[TEXT], encoding_format="float").data


@pytest.mark.parametrize("stream", [False, True])
def test_responses_and_a_conversation_at_the_provider(client, stream):
    first = client.responses.create(model="gpt", input=TEXT, metadata={"to": EMAIL}, stream=stream)
    if stream:
        events = list(first)
        assert "".join(each.delta for each in events if each.type == "response.output_text.delta") == TEXT
        first = events[-1].response
    assert first.output_text == TEXT
    assert client.responses.create(model="gpt", input="and", previous_response_id=first.id).output_text == f"{TEXT} and"


@pytest.mark.parametrize("model", ["claude", "gpt"])
def test_anthropics_route(running, upstream, model):
    asked = {**ASKED, "model": model, "max_tokens": 9, "metadata": {"user_id": EMAIL}}
    with anthropic.Anthropic(base_url=running[2], api_key=KEY) as client, client.messages.stream(**asked) as stream:
        assert stream.get_final_text() == client.messages.create(**asked).content[0].text == TEXT


def test_geminis_route(running, upstream):
    with genai.Client(api_key=KEY, http_options={"base_url": running[2], "api_version": "v1beta"}) as client:
        assert client.models.generate_content(model="flash", contents=TEXT).text == TEXT
        chunks = client.models.generate_content_stream(model="flash", contents=TEXT)
        assert "".join(each.text or "" for each in chunks) == TEXT


def test_a_replayed_token_yields_nothing_even_with_the_same_call_id(client, upstream):
    def ask(text):
        messages, headers = [{"role": "user", "content": text}], {"x-litellm-call-id": "same"}
        return client.chat.completions.create(model="gpt", messages=messages, extra_headers=headers).choices[0].message

    ask(EMAIL)
    token = PATTERN.search(upstream.received[0].body.decode())[0]
    assert ask(token).content == token


def test_a_block_the_sender_and_a_group_of_two_vendors(running, client, upstream):
    def ask(model, **headers):
        messages = [{"role": "user", "content": f"Charge {CARD}"}]
        return client.chat.completions.create(model=model, messages=messages, extra_headers=headers)

    billing = {"x-leakward-sender": "billing"}
    with pytest.raises(openai.PermissionDeniedError, match="Cards stay here"):
        ask("gpt")
    with pytest.raises(openai.PermissionDeniedError, match="may not go to anthropic"):
        ask("mixed", **billing)
    assert upstream.received == []
    assert CARD in ask("gpt", **billing).choices[0].message.content
    assert "2 blocked" in running[0].leakward("evidence", "log.jsonl").stdout


def test_litellm_does_not_start_with_a_bad_policy(project):
    project.write("leakward.yaml", "rulez: []")
    with launch(project, [], free_port()) as process:
        try:
            assert process.wait(240) != 0
        finally:
            process.kill()
    assert "leakward.yaml:1" in project.read("output")


def test_without_the_extra_the_import_says_how_to_get_it():
    with pytest.raises(ModuleNotFoundError, match=r"leakward\[litellm\]"):
        __import__("leakward.litellm")
