"""Who gets a value back, and who does not."""

import pytest

from leakward.gateway.tokens import PATTERN
from tests.support.project import EMAIL, PHONE
from tests.support.redis import PASSWORD, RedisServer, redis_server  # noqa: F401


def respond(client, text, stream=False, **more):
    reply = client.responses.create(model="echo", input=text, stream=stream, **more)
    return list(reply)[-1].response if stream else reply


@pytest.mark.parametrize("key", ["key-one", "key-two"])
@pytest.mark.parametrize("stream", [False, True])
def test_a_replayed_token_yields_nothing(proxy, upstream, key, stream):
    respond(proxy.openai(), EMAIL)
    token = upstream.received[0].json["input"]
    assert PATTERN.fullmatch(token)
    assert respond(proxy.openai(key), f"{token} {PHONE}", stream).output_text == f"{token} {PHONE}"


def test_each_credential_has_tokens_of_its_own(proxy, upstream):
    for key in ("key-one", "key-one", "key-two"):
        respond(proxy.openai(key), EMAIL)
    first, again, other = (each.json["input"] for each in upstream.received)
    assert first == again != other


@pytest.mark.parametrize("stream", [False, True])
def test_a_conversation_kept_at_the_provider_gets_its_earlier_values_back(proxy, stream):
    client = proxy.openai()
    first = respond(client, EMAIL, stream)
    second = respond(client, "and", stream, previous_response_id=first.id)
    assert respond(client, PHONE, stream, previous_response_id=second.id).output_text == f"{EMAIL} and {PHONE}"
    assert client.responses.retrieve(first.id).output_text == EMAIL
    assert PATTERN.fullmatch(proxy.openai("key-two").responses.retrieve(first.id).output_text)


def test_an_earlier_turn_does_not_gain_a_later_turns_values(proxy, upstream):
    client = proxy.openai()
    first = respond(client, PHONE)
    respond(client, EMAIL, previous_response_id=first.id)
    token = upstream.received[1].json["input"]
    assert respond(client, token, previous_response_id=first.id).output_text == f"{PHONE} {token}"


@pytest.mark.parametrize("stream", [False, True])
def test_a_conversation_object_gathers_the_values_of_its_turns(proxy, stream):
    client = proxy.openai()
    conversation = client.conversations.create(items=[{"role": "user", "content": EMAIL}]).id
    respond(client, PHONE, stream, conversation=conversation)
    assert respond(client, "end", stream, conversation=conversation).output_text == f"{EMAIL} {PHONE} end"


@pytest.mark.needs("redis-server")
def test_two_replicas_share_only_conversations_through_redis(start, redis_server):  # noqa: F811
    one, two = (start(vault=redis_server.url) for _ in range(2))
    assert one.chat(EMAIL).json()["choices"][0]["message"]["content"] == EMAIL
    assert redis_server.client.dbsize() == 0
    with one.openai().responses.create(model="echo", input=EMAIL, stream=True) as events:
        first = next(events).response.id  # the other replica may be asked as soon as the id is out
        second = respond(two.openai(), PHONE, previous_response_id=first)
    assert respond(one.openai(), "end", previous_response_id=second.id).output_text == f"{EMAIL} {PHONE} end"
    assert EMAIL not in respond(two.openai("key-two"), "end", previous_response_id=second.id).output_text
    assert [each["seq"] for each in one.decisions()] == [1, 2, 3, 4, 5]


@pytest.mark.needs("redis-server")
def test_without_its_vault_only_a_kept_conversation_is_refused(start, upstream):
    with RedisServer() as server:
        proxy = start(vault=server.url)
    first = respond(proxy.openai(), EMAIL)
    assert first.output_text == EMAIL
    reply = proxy.http.post("/v1/responses", json={"input": "and", "previous_response_id": first.id})
    assert (reply.status_code, reply.headers["x-leakward-error"]) == (503, "vault_unavailable")
    assert len(upstream.received) == 1
    assert "were not kept" in proxy.said[0]
    assert PASSWORD not in f"{proxy.said} {reply.text}"
