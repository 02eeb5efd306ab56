"""The official clients, through the gateway, to a local provider."""

import io
import json

import anthropic
import openai
import pytest
from google.genai import errors as gemini_errors

from leakward.gateway.tokens import PATTERN
from tests.support.project import CARD, EMAIL, PHONE
from tests.support.providers import SIGNATURE

TEXT = f'Write to "{EMAIL}",\nor call {PHONE}. Grüße [sic'
ASKED = {"model": "echo", "messages": [{"role": "user", "content": TEXT}]}
SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}}
NO_CARDS = "rules: [{id: no-cards, data: card, action: deny, reason: Cards stay here}]"


@pytest.fixture
def hidden(upstream):
    """Afterwards: the provider got tokens, and no value."""
    yield
    sent = " ".join(f"{each.target} {each.headers} {each.body.decode()}" for each in upstream.received)
    assert PATTERN.search(sent)
    assert EMAIL not in sent
    assert PHONE not in sent


@pytest.mark.usefixtures("hidden")
class TestOpenAI:
    def test_chat(self, proxy, upstream):
        reply = proxy.openai().chat.completions.create(**ASKED, user=EMAIL, metadata={"contact": PHONE})
        assert reply.choices[0].message.content == TEXT
        assert reply._request_id.startswith("req_")
        assert upstream.received[0].headers["Authorization"] == "Bearer key-one"

    def test_chat_stream_keeps_its_usage(self, proxy):
        chunks = list(proxy.openai().chat.completions.create(**ASKED, stream=True))
        assert "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices) == TEXT
        assert chunks[-1].usage.total_tokens == 12

    def test_chat_tools(self, proxy):
        chat, tools = proxy.openai().chat.completions, [{"type": "function", "function": {"name": "send"}}]
        with chat.stream(**ASKED, tools=tools) as stream:
            streamed = stream.get_final_completion()
        for reply in (chat.create(**ASKED, tools=tools), streamed):
            assert json.loads(reply.choices[0].message.tool_calls[0].function.arguments) == {"text": TEXT}

    def test_a_second_turn_starts_with_the_same_bytes(self, proxy, upstream):
        chat = proxy.openai().chat.completions
        answer = {"role": "assistant", "content": chat.create(**ASKED).choices[0].message.content}
        chat.create(model="echo", messages=[*ASKED["messages"], answer, {"role": "user", "content": "Thanks"}])
        first, second = (each.json["messages"] for each in upstream.received)
        assert second[0]["content"] == second[1]["content"] == first[0]["content"]

    def test_responses(self, proxy):
        responses = proxy.openai().responses
        assert responses.create(model="echo", input=TEXT).output_text == TEXT
        with responses.stream(model="echo", input=TEXT) as stream:
            assert "".join(event.delta for event in stream if event.type == "response.output_text.delta") == TEXT
            assert stream.get_final_response().output_text == TEXT

    def test_responses_tools(self, proxy):
        tools = [{"type": "function", "name": "send", "parameters": SCHEMA}]
        events = list(proxy.openai().responses.create(model="echo", input=TEXT, tools=tools, stream=True))
        pieces = "".join(event.delta for event in events if event.type.endswith("arguments.delta"))
        assert json.loads(pieces) == json.loads(events[-1].response.output[0].arguments) == {"text": TEXT}

    def test_embeddings(self, proxy):
        reply = proxy.openai().embeddings.create(model="echo", input=[TEXT, "plain"], encoding_format="float")
        assert [each.embedding for each in reply.data] == [[0.25, 0.5]] * 2

    def test_a_batch_from_its_upload_to_its_results(self, proxy, upstream):
        client = proxy.openai()
        lines = [
            {"custom_id": f"job-{n}", "method": "POST", "url": "/v1/chat/completions", "body": ASKED} for n in "ab"
        ]
        content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
        file = client.files.create(file=("jobs.jsonl", content), purpose="batch")
        batch = client.batches.create(input_file_id=file.id, endpoint="/v1/chat/completions", completion_window="24h")
        results = client.batches.retrieve(batch.id).output_file_id
        assert list(map(json.loads, client.files.content(results).text.splitlines())) == lines
        assert EMAIL not in proxy.openai("key-two").files.content(results).text


@pytest.mark.usefixtures("hidden")
class TestAnthropic:
    def both(self, proxy, **more):
        messages = proxy.anthropic().messages
        with messages.stream(**ASKED, max_tokens=9, **more) as stream:
            return stream.get_final_message(), messages.create(**ASKED, max_tokens=9, **more)

    def test_messages(self, proxy, upstream):
        for message in self.both(proxy, system=f"The user is {EMAIL}"):
            assert (message.content[0].text, message.usage.output_tokens) == (TEXT, 7)
        assert upstream.received[0].headers["Authorization"] == "Bearer key-one"

    def test_tools(self, proxy):
        for message in self.both(proxy, tools=[{"name": "send", "input_schema": SCHEMA}]):
            assert message.content[0].input == {"text": TEXT}

    def test_signed_thinking_stays_as_the_model_wrote_it(self, proxy, upstream):
        for message in self.both(proxy, thinking={"type": "enabled", "budget_tokens": 1024}):
            thinking, text = message.content
            assert thinking.thinking == upstream.received[0].json["messages"][0]["content"]
            assert (thinking.signature, text.text) == (SIGNATURE, TEXT)


@pytest.mark.usefixtures("hidden")
class TestGemini:
    def test_content(self, proxy):
        models = proxy.gemini().models
        assert models.generate_content(model="echo", contents=TEXT).text == TEXT
        assert "".join(each.text or "" for each in models.generate_content_stream(model="echo", contents=TEXT)) == TEXT

    def test_tools(self, proxy):
        config = {"tools": [{"function_declarations": [{"name": "send"}]}]}
        models = proxy.gemini().models
        whole = models.generate_content(model="echo", contents=TEXT, config=config)
        for reply in (whole, *models.generate_content_stream(model="echo", contents=TEXT, config=config)):
            assert reply.function_calls[0].args == {"text": TEXT}

    def test_a_stream_that_is_a_json_list_with_the_key_in_the_query(self, proxy, upstream):
        target = "/v1beta/models/echo:streamGenerateContent?key=AIzaSyD4mQ8vT2xLp0Rk7Wc3Nb6Hj9Zf1Ye5UaG"
        events = proxy.http.post(target, json={"contents": [{"parts": [{"text": TEXT}]}]}).json()
        assert "".join(p["text"] for each in events for p in each["candidates"][0]["content"]["parts"]) == TEXT
        assert upstream.received[0].target == target

    def test_an_upload_does_not_go_round_the_gateway(self, proxy, upstream):
        file = proxy.gemini().files.upload(file=io.BytesIO(TEXT.encode()), config={"mime_type": "text/plain"})
        assert file.name.startswith("files/")
        assert len(upstream.received) == len(proxy.decisions()) == 2


def test_each_client_raises_a_block_at_once_and_nothing_is_sent(start, upstream):
    proxy, text = start(NO_CARDS), f"Charge {CARD}"
    asked = {"model": "echo", "messages": [{"role": "user", "content": text}]}
    calls = [
        (openai.PermissionDeniedError, lambda: proxy.openai().chat.completions.create(**asked)),
        (openai.PermissionDeniedError, lambda: proxy.openai().responses.create(model="echo", input=text, stream=True)),
        (openai.PermissionDeniedError, lambda: proxy.openai().files.create(file=text.encode(), purpose="batch")),
        (anthropic.PermissionDeniedError, lambda: proxy.anthropic().messages.create(**asked, max_tokens=9)),
        (gemini_errors.ClientError, lambda: proxy.gemini().models.generate_content(model="echo", contents=text)),
    ]
    for kind, call in calls:
        with pytest.raises(kind, match=r"card in .* may not go to openai.*Cards stay here") as raised:
            call()
        assert CARD not in str(raised.value)
    assert [each["outcome"] for each in proxy.decisions()] == ["blocked"] * len(calls)
    assert upstream.received == []
    assert "To allow it, add `{data: card, to: openai, action: allow}` above rule 'no-cards'" in proxy.said[0]
    assert CARD not in f"{proxy.said} {proxy.evidence.read_text()} {proxy.http.get('/metrics').text}"


def test_each_client_raises_a_block_within_an_inspected_stream(start, upstream):
    proxy, upstream.says = start(NO_CARDS, inspect=True), f"It is {CARD}."
    calls = [
        (openai.APIError, lambda: proxy.openai().responses.create(model="echo", input="Which?", stream=True)),
        (anthropic.APIStatusError, lambda: proxy.anthropic().messages.create(**ASKED, max_tokens=9, stream=True)),
        (
            gemini_errors.APIError,
            lambda: proxy.gemini().models.generate_content_stream(model="echo", contents="Which?"),
        ),
    ]
    for kind, call in calls:
        got = []
        with pytest.raises(kind, match="Cards stay here"):
            got.extend(call())
        assert CARD not in str(got)
