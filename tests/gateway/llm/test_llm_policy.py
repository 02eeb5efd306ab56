"""Senders, evidence, dry runs and inspected replies."""

import errno
import gzip
import json

import openai
import pytest
from aiohttp import web

from leakward.gateway.evidence import files
from leakward.gateway.guard import Screening
from leakward.gateway.identity import digest
from leakward.gateway.llm import delivery
from leakward.gateway.tokens import PATTERN
from tests.support.project import AADHAAR, CARD, EMAIL, PHONE

NO_CARDS = "rules: [{data: card, action: deny}]"
SENDERS = f"""
    gateway:
      clients: [{{key_sha256: {digest("key-support")}, sender: support}}]
      declare: {{sender: [billing], purpose: [tickets]}}
    rules: [{{data: email, from: [support, billing], purpose: tickets, action: allow}}]
"""


def ask(proxy, text, stream):
    reply = proxy.openai().chat.completions.create(
        model="echo", messages=[{"role": "user", "content": text}], stream=stream
    )
    if not stream:
        yield reply.choices[0].message.content
    else:
        yield from (choice.delta.content or "" for chunk in reply for choice in chunk.choices)


def fill_disk(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "_write_some", full)


def answer(upstream, **response):
    async def script(_):
        return web.Response(**response)

    upstream.script = script


@pytest.mark.parametrize(
    ("headers", "sender", "raw"),
    [
        ({"Authorization": "Bearer key-support", "x-leakward-purpose": "tickets"}, "support", True),
        ({"x-api-key": "key-support", "x-leakward-purpose": "tickets"}, "support", True),
        ({"x-leakward-sender": "billing", "x-leakward-purpose": "tickets"}, "billing", True),
        ({"Authorization": "Bearer key-support"}, "support", False),
        ({"Authorization": "Bearer key-other", "x-leakward-purpose": "tickets"}, None, False),
    ],
)
def test_sender_and_purpose_come_from_the_credential_or_a_header(start, upstream, headers, sender, raw):
    proxy = start(SENDERS)
    assert proxy.chat(EMAIL, headers).is_success
    assert (proxy.decisions()[0]["sender"], EMAIL.encode() in upstream.received[0].body) == (sender, raw)
    assert not [name for name in upstream.received[0].headers if "leakward" in name]


@pytest.mark.parametrize(
    "headers",
    [
        {"x-leakward-sender": "support"},
        {"x-leakward-purpose": EMAIL},
        {"Authorization": "Bearer key-support", "x-leakward-sender": "billing"},
    ],
)
def test_a_header_cannot_declare_what_the_config_does_not_allow(start, upstream, headers):
    proxy = start(SENDERS)
    reply = proxy.chat("Hello", headers)
    assert (reply.status_code, upstream.received) == (403, [])
    assert EMAIL not in f"{reply.text} {proxy.said}"


def test_evidence_is_on_disk_before_the_call_arrives_and_says_what_left(start, upstream):
    proxy, seen = start("rules: [{data: phone, action: redact}, {data: card, action: allow}]"), []

    async def script(_):
        seen.extend(proxy.decisions())
        return web.json_response({})

    upstream.script = script
    proxy.chat(f"{EMAIL}, {PHONE}, {CARD}")
    assert {flow["data"]: flow["sent"] for flow in seen[0]["flows"]} == {
        "email": "token",
        "phone": "redacted",
        "card": "raw",
    }
    assert PATTERN.sub("T", upstream.received[0].json["messages"][0]["content"]) == f"T, [REDACTED_PHONE], {CARD}"


def test_a_full_disk_blocks_calls_until_there_is_room(proxy, upstream, monkeypatch):
    with monkeypatch.context() as patch:
        fill_disk(patch)
        reply = proxy.chat("Hello")
    assert (reply.status_code, upstream.received) == (503, [])
    assert "No space left on device" in proxy.said[0]
    assert str(proxy.evidence) not in reply.text
    assert proxy.chat("Hello").is_success
    assert len(proxy.decisions()) == 1


def test_a_dry_run_changes_nothing_and_says_what_it_would_do(start, upstream):
    proxy = start(NO_CARDS, dry_run=True)
    for text in (EMAIL, CARD):
        assert proxy.chat(text, {"x-leakward-sender": "nobody"}).request.content == upstream.received[-1].body
    assert [(each["outcome"], each["intended"], each["flows"][0]["sent"]) for each in proxy.decisions()] == [
        ("forwarded", "rewritten", "raw"),
        ("forwarded", "blocked", "raw"),
    ]
    for words in ("would refuse", "would tokenize email in messages[].content", "would block"):
        assert words in " ".join(proxy.said)


def test_values_in_the_query_and_in_headers_are_replaced_on_any_route(proxy, upstream):
    reply = proxy.http.put(f"/v9/notes?to={EMAIL}", headers={"X-Note": EMAIL}, json={"a": [{"b": EMAIL}]})
    (got,) = upstream.received
    token = got.json["a"][0]["b"]
    assert (got.method, got.target, got.headers["X-Note"]) == ("PUT", f"/v9/notes?to=%5B{token[1:-1]}%5D", token)
    assert reply.json() == {"a": [{"b": EMAIL}]}
    proxy.http.get("/v9/notes", params={"to": EMAIL})  # percent-encoded
    assert upstream.received[1].target == got.target


def test_a_compressed_request_is_scanned(proxy, upstream):
    plain, personal = (gzip.compress(json.dumps({"note": text}).encode()) for text in ("Hello", EMAIL))
    for body in (plain, personal):
        proxy.http.post("/v1/notes", content=body, headers={"Content-Encoding": "gzip"})
    assert upstream.received[0].body == plain
    assert PATTERN.fullmatch(upstream.received[1].json["note"])
    assert "Content-Encoding" not in upstream.received[1].headers


@pytest.mark.parametrize(
    ("encoding", "body"), [("gzip", gzip.compress(b"Hello " * 99, mtime=0)[:-12]), ("rot13", b"\x01\xff")]
)
def test_a_request_that_cannot_be_decoded_is_blocked(proxy, upstream, encoding, body):
    reply = proxy.http.post("/v1/notes", content=body, headers={"Content-Encoding": encoding})
    assert (reply.status_code, upstream.received) == (403, [])


def test_a_slice_of_a_file_is_never_rewritten_and_counts_as_not_inspected(proxy):
    headers = {"X-Goog-Upload-Command": "upload", "X-Goog-Upload-Offset": "0"}
    replies = [proxy.http.post("/upload/v1beta/files", content=text, headers=headers) for text in ("Hello", EMAIL)]
    assert [reply.status_code for reply in replies] == [200, 403]
    assert proxy.decisions()[0]["uninspected"][0]["sent"] == "raw"


@pytest.mark.parametrize(
    ("place", "status", "calls"), [((Screening, "_document"), 403, 0), ((delivery, "restore_document"), 500, 1)]
)
def test_a_fault_of_its_own_fails_closed_and_quotes_nothing(proxy, upstream, monkeypatch, place, status, calls):
    def broken(*_):
        raise KeyError(EMAIL)

    monkeypatch.setattr(*place, broken)
    reply = proxy.chat(EMAIL)
    assert (reply.status_code, len(upstream.received)) == (status, calls)
    assert "KeyError" in reply.text
    assert EMAIL not in f"{reply.text} {proxy.said}"


@pytest.mark.parametrize("stream", [False, True])
class TestInspectedReplies:
    def test_what_the_model_adds_is_hidden_and_the_requests_own_values_come_back(self, start, upstream, stream):
        proxy = start(inspect=True)
        assert "".join(ask(proxy, f"Mail {EMAIL} now", stream)) == f"Mail {EMAIL} now"
        upstream.says = f"{upstream.received[0].json['messages'][0]['content']}, or call {PHONE} today."
        assert PATTERN.sub("T", "".join(ask(proxy, EMAIL, stream))) == f"Mail {EMAIL} now, or call T today."
        found = [(each["vendor"], f["data"]) for each in proxy.decisions() for f in each["flows"]]
        assert set(found) == {("openai", "email"), ("local", "phone")}

    def test_a_denied_value_never_reaches_the_client(self, start, upstream, stream):
        proxy, got = start(NO_CARDS, inspect=True), []
        upstream.says = f"{'Let me look that up. ' * 40}It is {CARD}, I think."
        with pytest.raises(openai.APIError, match="card in"):
            got.extend(ask(proxy, "Which card?", stream))
        assert CARD[:4] not in "".join(got)
        assert (len(upstream.received), proxy.decisions()[-1]["outcome"]) == (1, "blocked")

    def test_the_application_is_in_the_home_country(self, start, upstream, stream):
        rules = "[{data: aadhaar, country_not: IN, action: deny}, {to: local, action: allow}]"
        upstream.says = f"Her Aadhaar is {AADHAAR}."
        assert "".join(ask(start(f"home_country: IN\nrules: {rules}", inspect=True), "Hi", stream)) == upstream.says

    def test_a_dry_run_only_records(self, start, upstream, stream):
        proxy, upstream.says = start(NO_CARDS, inspect=True, dry_run=True), f"It is {CARD}."
        assert "".join(ask(proxy, "Which card?", stream)) == upstream.says
        assert ("reply", "blocked") in [(each["direction"], each["intended"]) for each in proxy.decisions()]

    def test_without_the_option_a_reply_is_not_judged(self, start, upstream, stream):
        upstream.says = f"It is {CARD}."
        assert "".join(ask(start(NO_CARDS), EMAIL, stream)) == upstream.says


@pytest.mark.parametrize(
    ("config", "response", "status"),
    [
        ("", {"body": b"ID3\xff", "content_type": "audio/mpeg"}, 200),
        ("gateway: {uninspected: block}", {"body": b"ID3\xff", "content_type": "audio/mpeg"}, 403),
        ("", {"body": b"abc", "headers": {"Content-Encoding": "rot13"}}, 403),
        ("", {"body": EMAIL.encode("utf-16"), "content_type": "text/plain"}, 403),
        ("gateway: {max_body_mib: 1}", {"body": b"word " * 300_000}, 403),
    ],
)
def test_an_inspected_reply_that_cannot_be_read_or_rewritten(start, upstream, config, response, status):
    proxy = start(config, inspect=True)
    answer(upstream, **response)
    assert proxy.chat("Hello").status_code == status
    assert proxy.decisions()[-1]["direction"] == "reply"


def test_metrics_count_decisions_values_and_replies(start):
    proxy = start(NO_CARDS)
    proxy.chat(f"{EMAIL} {EMAIL}")
    proxy.chat(CARD)
    assert set(proxy.http.get("/metrics").text.splitlines()) >= {
        'leakward_decisions_total{direction="request",operation="chat",outcome="rewritten"} 1.0',
        'leakward_values_total{data="email",direction="request",treatment="tokenize"} 2.0',
        'leakward_upstream_replies_total{status="200"} 1.0',
        'leakward_errors_total{code="blocked"} 1.0',
        "leakward_screening_seconds_count 2.0",
        "leakward_calls_in_flight 0.0",
    }
    assert proxy.http.get("/healthz").json() == {"status": "ok"}
    assert len(proxy.decisions()) == 2
