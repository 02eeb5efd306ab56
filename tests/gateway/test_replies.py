"""Restoring and judging replies, with no socket."""

import base64
import json
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leakward.gateway.apis import api_for
from leakward.gateway.guard import Call, Guard
from leakward.gateway.opening import application
from leakward.gateway.replies import StreamRewriter, inspect_document, restore_document
from leakward.gateway.replies.holding import LOOKAHEAD
from leakward.gateway.tokens import PATTERN, Held
from leakward.policy.settings import Policy
from tests.support import providers
from tests.support.project import CARD, EMAIL, PHONE

ADDRESS = '14 "Rose" Lane\\2,\nZürich 🏠'
GUARD = Guard(Policy(), key=b"k" * 32)
TOKENS = GUARD.tokens("caller")
MAIL, HOME = TOKENS.issue(Held(EMAIL, "email")), TOKENS.issue(Held(ADDRESS, "address"))
FOREIGN = GUARD.tokens("another").issue(Held(EMAIL, "email"))
SAID = f"é [{MAIL}{HOME}, not {FOREIGN} or {MAIL[:-2]}"
TOOLS = [{"name": "f", "function": {"name": "f"}, "functionDeclarations": [{"name": "f"}]}]
ROUTES = {
    "_chat": "/v1/chat/completions",
    "_responses": "/v1/responses",
    "_messages": "/v1/messages",
    "_gemini": "/v1beta/models/m:streamGenerateContent",
}
SSE = "text/event-stream"
each_stream = pytest.mark.parametrize("tools", [None, TOOLS], ids=["text", "tool"])
each_api = pytest.mark.parametrize("route", ROUTES)


def restored(text):
    return text.replace(MAIL, EMAIL).replace(HOME, ADDRESS)


def inspector():
    return partial(GUARD.screen, Call(recipient=application(GUARD.policy)), GUARD.tokens("caller"))


def events_of(route, text, tools=None, cuts=None):
    """The provider's own events, with the model's text cut at these places."""

    def pieces(whole):
        places = sorted({0, len(whole), *(cut for cut in cuts if cut < len(whole))})
        return [whole[start:end] for start, end in zip(places, places[1:], strict=False)]  # noqa: RUF007

    with pytest.MonkeyPatch.context() as patch:
        if cuts is not None:
            patch.setattr(providers, "_pieces", pieces)
        asked = {"messages": [text], "contents": [text], "input": text, "tools": tools}
        return getattr(providers.Provider(), route)(asked, 1)[1]


def wire(events):
    return b"".join(map(providers.event_bytes, events))


def through(route, chunks, kind=SSE, inspect=None):
    rewriter = StreamRewriter(api_for(ROUTES[route]), TOKENS, kind, inspect)
    return b"".join(map(rewriter.feed, chunks)) + rewriter.close()


def parse(data):
    return [json.loads(line[6:]) for line in data.splitlines() if line.startswith(b"data: {")]


def heard(events, tools=None):
    """As a client puts it together. A tool's arguments must be JSON."""
    text = ""
    for event in events:
        for choice in event.get("choices", ()):
            text += choice["delta"].get("content") or ""
            text += "".join(call["function"]["arguments"] for call in choice["delta"].get("tool_calls", ()))
        for part in (part for each in event.get("candidates", ()) for part in each["content"]["parts"]):
            text += part["text"] if "text" in part else json.dumps(part["functionCall"]["args"])
        delta = event.get("delta", "")
        text += delta if isinstance(delta, str) else delta.get("text", delta.get("partial_json", ""))
    return json.loads(text)["text"] if tools else text


@each_api
@each_stream
def test_every_split_of_the_text(route, tools):
    for cuts in [range(200), *([cut] for cut in range(len(SAID) + 20))]:
        assert heard(parse(through(route, [wire(events_of(route, SAID, tools, cuts))])), tools) == restored(SAID)


@each_api
@each_stream
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_every_split_of_the_bytes(route, tools, ending):
    data = wire(events_of(route, SAID, tools, [9, 30])).replace(b'"\\u00e9', '"é'.encode()).replace(b"\n", ending)
    whole = parse(through(route, [data]))
    assert heard(whole, tools) == restored(SAID)
    assert parse(through(route, [bytes([byte]) for byte in data])) == whole
    for cut in range(len(data) if ending == b"\r\n" else 0):
        assert parse(through(route, [data[:cut], data[cut:]])) == whole


def test_every_split_of_a_json_list():
    text = f'}} \\" {SAID}'
    data = b"".join(providers._json_list(events_of("_gemini", text, cuts=[12, 33])))
    for cut in range(len(data)):
        assert heard(json.loads(through("_gemini", [data[:cut], data[cut:]], "application/json"))) == restored(text)


@settings(max_examples=150)
@given(
    route=st.sampled_from(list(ROUTES)),
    tools=st.sampled_from([None, TOOLS]),
    parts=st.lists(st.sampled_from([MAIL, HOME, FOREIGN, MAIL[:7], *'[]"\\{\n é']), max_size=12),
    cuts=st.sets(st.integers(0, 150)),
    size=st.integers(1, 300),
    inspected=st.booleans(),
)
def test_any_text_in_any_pieces(route, tools, parts, cuts, size, inspected):
    text = "So " + "".join(parts)
    data = wire(events_of(route, text, tools, cuts))
    chunks = [data[start : start + size] for start in range(0, len(data), size)]
    assert heard(parse(through(route, chunks, inspect=inspector() if inspected else None)), tools) == restored(text)


@each_api
def test_a_stream_with_no_token_stays_byte_for_byte(route):
    data = b": hello\n\n" + wire(events_of(route, "See [1] and [note].", cuts=[6])) + b"data: half"
    assert through(route, [data]) == data


def chunk(text, index=0):
    return providers.event_bytes({"choices": [{"index": index, "delta": {"content": text}}]})


def test_only_what_could_still_be_a_token_is_held():
    rewriter = StreamRewriter(api_for("/v1/chat/completions"), TOKENS, SSE)
    pieces = ["a [EMA", "X [PHONE_", " [", MAIL[1:-1], "]"]
    assert [heard(parse(rewriter.feed(chunk(piece)))) for piece in pieces] == ["a ", "[EMAX [PHONE_", " ", "", EMAIL]


def test_choices_are_restored_apart_and_held_text_comes_before_an_error():
    error = providers.event_bytes({"error": {"message": "Overloaded"}})
    out = parse(through("_chat", [chunk(MAIL[:5]), chunk(HOME[:5], 1), chunk(MAIL[5:]), error]))
    assert [(each["choices"][0]["index"], heard([each])) for each in out[2:4]] == [(0, EMAIL), (1, HOME[:5])]
    assert out[4] == {"error": {"message": "Overloaded"}}


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_json_in_a_text_stays_json(layers):
    def wrapped(text):
        for _ in range(layers):
            text = json.dumps([{"to": text}], ensure_ascii=False)
        return text

    assert heard(parse(through("_chat", [chunk(sign) for sign in wrapped(HOME)]))) == wrapped(ADDRESS)
    assert json.loads(restore_document(json.dumps({"text": wrapped(HOME)}), TOKENS)) == {"text": wrapped(ADDRESS)}


def test_json_in_a_fence_stays_json_and_the_prose_around_it_prose():
    text = f'Here: "{HOME}"\n```json\n{{"a": "{HOME}"}}\n```\n"{HOME}"'
    expected = f'Here: "{ADDRESS}"\n```json\n{json.dumps({"a": ADDRESS}, ensure_ascii=False)}\n```\n"{ADDRESS}"'
    for cut in range(len(text)):
        assert heard(parse(through("_chat", [chunk(text[:cut]), chunk(text[cut:])]))) == expected


def test_a_document_keeps_what_is_signed():
    thinking = {"type": "thinking", "thinking": MAIL, "signature": "c2ln"}
    reply = {"content": [thinking, {"type": "tool_use", "input": {MAIL: [HOME]}}]}
    assert json.loads(restore_document(json.dumps(reply), TOKENS))["content"] == [
        thinking,
        {"type": "tool_use", "input": {EMAIL: [ADDRESS]}},
    ]
    screening = inspector()()
    inspect_document(json.dumps(reply), TOKENS, screening)
    assert [item.field for item in screening.verdict().uninspected] == ["content[].thinking"]


FILLER = "Let me see what there is to say about it. " * 9
SECRET = base64.encodebytes(bytes(number * 37 % 251 for number in range(600))).decode()
KEY = f"-----BEGIN PRIVATE KEY-----\n{SECRET}-----END PRIVATE KEY-----"


@each_api
@each_stream
def test_an_inspected_stream_hides_a_value_wherever_it_lies(route, tools):
    for shift in range(0, 100, 11):
        text = f"{FILLER[shift:]}Call {PHONE} or {MAIL}. {FILLER}Date of birth:\n1988-04-17. {FILLER}"
        out = parse(through(route, [wire(events_of(route, text, tools, range(0, 2000, 23)))], inspect=inspector()))
        assert PATTERN.sub("T", heard(out, tools)) == restored(text).replace(PHONE, "T").replace("1988-04-17", "T")
        assert PHONE not in json.dumps(out)


def test_an_inspected_stream_flows_and_holds_a_private_key_whole():
    rewriter, got = StreamRewriter(api_for("/v1/chat/completions"), TOKENS, SSE, inspector()), ""
    for sign in FILLER * 3:
        got += heard(parse(rewriter.feed(chunk(sign))))
    assert len(got) > len(FILLER) * 3 - 2 * LOOKAHEAD
    got += heard(parse(b"".join(rewriter.feed(chunk(sign)) for sign in f"\n{KEY}\n{FILLER}") + rewriter.close()))
    assert PATTERN.sub("T", got) == f"{FILLER * 3}\nT\n{FILLER}"
    assert [ruling.count for verdict in rewriter.take_verdicts() for ruling in verdict.rulings] == [1]


@each_api
def test_a_value_that_cannot_be_replaced_ends_the_stream_with_an_error(route):
    hidden = base64.b64encode(f"card {CARD}, mail {EMAIL}".encode()).decode()
    out = through(route, [wire(events_of(route, f"{FILLER}{hidden} {FILLER}"))], inspect=inspector())
    assert "cannot be replaced" in parse(out)[-1]["error"]["message"]
    assert hidden[:8] not in heard(parse(out)[:-1])
