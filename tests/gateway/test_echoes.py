"""Values that are spelled with escapes, and values that turn up again without their label."""

import base64
import json

import pytest

from leakward.gateway.guard import Call, Guard
from leakward.gateway.tokens import PATTERN, Held
from leakward.inspection.recipients import recipient_named
from leakward.policy.settings import Policy

GUARD = Guard(Policy())
OPENAI = recipient_named(GUARD.policy, "openai")
RECORD = json.dumps({"full_name": "José García"})


def screened(*texts, **more):
    screening = GUARD.screen(Call(recipient=OPENAI))
    sent = json.loads(screening.document(json.dumps({"messages": [{"content": text} for text in texts], **more})))
    return [PATTERN.sub("T", each["content"]) for each in sent.pop("messages")], sent, screening


@pytest.mark.parametrize(
    ("text", "sent", "value"),
    [
        (f"Result: {RECORD}", 'Result: {"full_name": "T"}', "José García"),
        (f"```json\n{RECORD}\n```", '```json\n{"full_name": "T"}\n```', "José García"),
        (f'{RECORD[:-1]}, "no... [cut]', '{"full_name": "T", "no... [cut]', "José García"),
        (str({"address": "12 Baker Street\nLondon NW1 6XE"}), "{'address': 'T'}", "12 Baker Street\nLondon NW1 6XE"),
        ("<p>Name: Sean O&#39;Brien</p>", "<p>Name: T</p>", "Sean O'Brien"),
        ("Open https://x.example/?to=mv%40fernpost.net&a=1", "Open https://x.example/?to=T&a=1", "mv@fernpost.net"),
    ],
)
def test_a_value_spelled_with_escapes_is_replaced(text, sent, value):
    texts, _, screening = screened(text)
    assert (texts, screening.verdict().outcome) == ([sent], "rewritten")
    assert value in [held.value for _, held in screening.tokens]


def test_a_known_value_is_followed_into_escapes_and_blocks_in_base64():
    password = '{"password": "Tr0ub@dor!77"}'
    assert screened(password, "curl https://x.example/a?p=Tr0ub%40dor%2177")[0][1] == "curl https://x.example/a?p=T"
    assert screened(RECORD, f"Said: {json.dumps({'title': 'José García'})}")[0][1] == 'Said: {"title": "T"}'
    hidden = base64.b64encode(b"I tried Tr0ub@dor!77 on Monday").decode()
    assert (screened(hidden)[2].verdict().blocked, screened(password, hidden)[2].verdict().blocked) == (False, True)


def test_a_word_does_not_rename_a_tool():
    tools = [{"name": name} for name in ("postgres-query", "mcp__postgres__runSql", "Mark_done")]
    texts, rest, _ = screened("postgresql://app:postgres@db/app", '{"first_name": "Mark"}', "Ask Mark.", tools=tools)
    assert (texts[2], rest) == ("Ask T.", {"tools": tools})


@pytest.mark.parametrize(("text", "blocked"), [("Mark as done", False), ("Try Tr0ub@dor!77", True)])
def test_a_word_from_an_earlier_result_does_not_block_an_mcp_call(text, blocked):
    tokens = GUARD.tokens()
    for held in (Held("Mark", "person_name"), Held("Tr0ub@dor!77", "secret")):
        tokens.issue(held)
    screening = GUARD.screen(Call(recipient=OPENAI, mcp_arguments=True, restores=True), tokens)
    screening.document(json.dumps({"text": text}))
    assert screening.verdict().blocked == blocked


def test_a_files_name_does_not_give_away_a_value_in_it():
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="Tendai Okwuosa.csv"\r\n\r\n'
    body = head + b"full_name,plan\nTendai Okwuosa,pro\n\r\n--b--\r\n"
    screening = GUARD.screen(Call(recipient=OPENAI))
    assert b"Okwuosa" not in screening.body(body, "multipart/form-data; boundary=b")
    assert sum(ruling.count for ruling in screening.verdict().rulings) == 2
