import base64
import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leakward.gateway import tokens as token_module
from leakward.gateway.guard import Call, Guard, Shape, scanning
from leakward.gateway.identity import UndeclarableError, digest, identify
from leakward.gateway.tokens import PATTERN, Held, Tokens
from leakward.model.errors import InputError
from leakward.policy.lock import Entry, FlowKey, Lock, SpotKey
from leakward.policy.settings import Client, Policy
from tests.support.policies import policy_from

EMAIL, CARD, HOST = "mira.voss@fernpost.net", "4111111111111111", "api.openai.com"
KEY = b"k" * 32
PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8).decode()


def screening(policy=None, lock=None, tokens=None, dry_run=False, **call):
    policy = policy or Policy()
    guard = Guard(policy, lock, KEY, dry_run)
    return guard.screen(Call(recipient=policy.directory.recipient(HOST), host=HOST, **call), tokens)


def chat(*contents, **fields):
    return json.dumps({"messages": [{"role": "user", "content": content} for content in contents], **fields})


def typed(text):
    """Without the keyed part of each token."""
    return PATTERN.sub(lambda token: token[0].rpartition("_")[0] + "]", text)


def rulings(screen):
    return [(each.flow.data, each.flow.field, each.treatment, each.count) for each in screen.verdict().rulings]


def test_with_no_config_values_become_tokens_and_every_other_byte_stays():
    source = '{ "n" :1.50e0,"messages":[ {"content":"\\u00e9\\n%s, %s"} ] ,"n":12345678901234567890123}\n'
    screen = screening()
    result = screen.document(source % (EMAIL, EMAIL))
    ((token, held),) = screen.tokens
    assert (result, held) == (source % (token, token), Held(EMAIL, "email"))
    assert rulings(screen) == [("email", "messages[].content", "tokenize", 2)]
    assert screen.verdict().outcome == "rewritten"


def test_an_untouched_body_is_the_same_object():
    body, screen = chat("Sum up the release notes").encode(), screening()
    assert screen.body(body, "application/json") is body
    assert screen.verdict().outcome == "forwarded"


def test_arguments_stay_json_with_a_number_a_line_break_and_a_key():
    arguments = json.dumps({"note": f"hi\n{EMAIL}", "card": int(CARD), "seen": {EMAIL: 1}})
    result = json.loads(typed(screening().document(json.dumps({"arguments": arguments}))))
    assert json.loads(result["arguments"]) == {"note": "hi\n[EMAIL]", "card": "[CARD]", "seen": {"[EMAIL]": 1}}


@given(
    st.lists(st.sampled_from(["object", "list", "string"]), max_size=6),
    st.text('"\\/\n\t{[,:é€\U0001f600 ', max_size=6),
    st.booleans(),
)
def test_a_value_is_replaced_at_any_nesting(layers, noise, ascii_only):
    def wrapped(value):
        for layer in layers:
            inner = {"k": value, "z": None}
            value = {"object": inner, "list": [1, value], "string": json.dumps(inner, ensure_ascii=ascii_only)}[layer]
        return json.dumps({"messages": [{"a": "\U0001f600"}, {"content": value}]}, ensure_ascii=ascii_only)

    assert typed(screening().document(wrapped(f"say {noise} . {EMAIL} ."))) == wrapped(f"say {noise} . [EMAIL] .")


@pytest.mark.parametrize(
    "text",
    [
        "<user><email>{}</email></user>",
        "https://shop.example/find?user={}&page=2",
        "Cats &amp; {} \\n done",
        "id,email\n1,{}\n",
        '{{"cut": "short", "email": "{}',
        "\ud800 {}",
    ],
)
def test_a_value_that_stands_as_it_is_within_another_format_is_replaced(text):
    screen = screening()
    assert typed(screen.document(chat(text.format(EMAIL)))) == chat(text.format("[EMAIL]"))
    assert not screen.verdict().blocked


@pytest.mark.parametrize("also_plain", ["", f"{EMAIL} and "])
@pytest.mark.parametrize(
    "hidden",
    [
        base64.b64encode(f"write to {EMAIL} today".encode()).decode(),
        base64.b64encode(gzip.compress(f"write to {EMAIL} today".encode(), mtime=0)).decode(),
    ],
)
def test_a_value_inside_an_encoding_is_blocked(hidden, also_plain):
    screen = screening()
    screen.document(chat(also_plain + hidden))
    assert screen.verdict().blocked
    assert "cannot be replaced" in screen.verdict().reasons()[0]


def test_a_compressed_body_is_read_and_blocked_only_if_it_needs_rewriting():
    for content, blocked in ("hello", False), (EMAIL, True):
        screen = screening()
        screen.body(gzip.compress(chat(content).encode()), "application/json", "gzip")
        assert screen.verdict().blocked is blocked


def test_a_value_that_a_label_gave_away_is_replaced_where_it_has_none():
    result = screening().document(chat("My passport no. is K4821937", "Noted: K4821937, not XK4821937."))
    assert typed(result) == chat("My passport no. is [PASSPORT]", "Noted: [PASSPORT], not XK4821937.")


def test_a_plain_word_as_a_password_leaves_the_protocol_alone():
    source = json.dumps({"role": "assistant", "metadata": {"password": "assistant"}})
    assert json.loads(typed(screening().document(source))) == {
        "role": "assistant",
        "metadata": {"password": "[SECRET]"},
    }


def test_only_the_listed_paths_are_opaque():
    shape = Shape(["messages[].id"], {"messages[].content[]": ["thinking"]})
    blocks = [{"type": "thinking", "thinking": EMAIL, "more": [[EMAIL]]}, {"type": "text", "id": EMAIL}]
    document = {"messages": [{"id": EMAIL, "content": blocks}, {"id": {"a": EMAIL}}], "id": EMAIL}
    result = json.loads(typed(screening().document(json.dumps(document), shape)))
    blocks[1]["id"] = document["id"] = document["messages"][1]["id"]["a"] = "[EMAIL]"
    assert result == document


def test_a_repeated_key_hides_nothing():
    source = (
        f'{{"messages":[{{"content":"{EMAIL}","content":"hi"}}],"messages":[{{"type":"thinking","type":"{EMAIL}"}}]}}'
    )
    assert EMAIL not in screening().document(source, Shape(sealed={"messages[]": ["thinking"]}))


def test_each_action_of_the_policy(tmp_path):
    policy = policy_from(
        tmp_path,
        """
        rules:
          - {data: email, from: support, purpose: reply, action: allow}
          - {data: email, action: redact}
          - {id: no-cards, data: card, action: deny, reason: Cards stay here}
        """,
    )
    assert screening(policy, sender="support", purpose="reply").document(chat(EMAIL)) == chat(EMAIL)
    redacting = screening(policy, sender="support")
    assert redacting.document(chat(EMAIL)) == chat("[REDACTED_EMAIL]")
    assert not redacting.tokens
    denying = screening(policy)
    denying.document(chat(CARD))
    verdict = denying.verdict()
    assert verdict.reasons() == [
        "card in messages[].content may not go to openai, by rule 'no-cards': Cards stay here."
    ]
    assert "{data: card, to: openai, action: allow}` above rule 'no-cards'" in verdict.remedies()[0]


def test_the_lock_passes_a_value_only_in_its_fields():
    lock = Lock(flows={FlowKey("openai", "email", "US"): Entry(fields=frozenset({"user"}))})
    assert typed(screening(lock=lock).document(chat(EMAIL, user=EMAIL))) == chat("[EMAIL]", user=EMAIL)


def test_a_dry_run_changes_and_blocks_nothing(tmp_path):
    screen = screening(policy_from(tmp_path, "rules: [{data: card, action: deny}]"), dry_run=True)
    assert screen.document(chat(EMAIL, CARD)) == chat(EMAIL, CARD)
    assert (screen.verdict().outcome, screen.verdict().intended) == ("forwarded", "blocked")


def test_an_image_is_counted_and_follows_the_setting_and_the_lock(tmp_path):
    source = json.dumps({"image": f"data:image/png;base64,{PNG}"})
    strict = policy_from(tmp_path, "gateway: {uninspected: block}")
    accepted = Lock(blind_spots={SpotKey("opaque_content", f"{HOST} image"): Entry()})
    for policy, lock, blocked in (None, None, False), (strict, None, True), (strict, accepted, False):
        screen = screening(policy, lock)
        assert screen.document(source) is source
        assert [(item.field, item.blocks) for item in screen.verdict().uninspected] == [("image", blocked)]


@pytest.mark.parametrize("depth", [300, 100_000])
def test_what_is_too_deep_to_read_is_blocked(depth):
    screen = screening()
    screen.document('{"a":' + "[" * depth + "1" + "]" * depth + "}")
    assert screen.verdict().blocked


def test_a_fault_of_our_own_blocks_and_quotes_nothing(monkeypatch):
    def fail(*_):
        raise KeyError(EMAIL)

    monkeypatch.setattr(scanning.Detector, "find", fail)
    screen = screening()
    screen.document(chat(EMAIL))
    assert screen.verdict().blocked
    assert EMAIL not in repr(screen.verdict())


def test_a_verdict_holds_no_value_even_as_a_key():
    screen = screening()
    screen.document(json.dumps({"users": {EMAIL: {"phone": "+14155550132"}}}))
    assert not re.search("mira|0132", repr(screen.verdict()) + repr(screen.tokens))


def test_an_uploaded_file_of_json_lines_is_rewritten_in_place():
    lines = "".join(json.dumps({"custom_id": str(n), "body": json.loads(chat(EMAIL))}) + "\n" for n in range(3))
    files = {"file": ("a.jsonl", lines), "picture": ("a.png", base64.b64decode(PNG))}
    request = httpx.Request("POST", "http://localhost", data={"purpose": "batch"}, files=files)
    screen = screening()
    result = screen.body(request.read(), request.headers["content-type"])
    ((token, _),) = screen.tokens
    assert result == request.read().replace(EMAIL.encode(), token.encode())
    assert rulings(screen) == [("email", "file.body.messages[].content", "tokenize", 3)]
    assert [item.field for item in screen.verdict().uninspected] == ["picture"]


def test_headers_urls_and_plain_text():
    screen = screening()
    assert typed(screen.header("X-User", EMAIL)) == "[EMAIL]"
    assert typed(screen.target(f"/v1/find?who={EMAIL}")) == "/v1/find?who=[EMAIL]"
    assert typed(screen.body(f"to {EMAIL}".encode(), "text/plain").decode()) == "to [EMAIL]"
    assert [field for _, field, _, _ in rulings(screen)] == ["header.x-user", "url.query.who", "body"]


@pytest.mark.parametrize(
    ("action", "expected"), [("allow", 'a "b"\nc'), ("redact", "[REDACTED_CVV]"), ("tokenize", "[CVV]"), ("deny", None)]
)
def test_a_token_that_comes_back_is_judged_as_its_value(tmp_path, action, expected):
    tokens = Tokens(KEY)
    token = tokens.issue(Held('a "b"\nc', "cvv"))
    screen = screening(policy_from(tmp_path, f"rules: [{{data: cvv, action: {action}}}]"), tokens=tokens, restores=True)
    result = json.loads(typed(screen.document(json.dumps({"x": token, "y": json.dumps({"z": token})}))))
    assert screen.verdict().blocked if expected is None else result["x"] == json.loads(result["y"])["z"] == expected


def test_tokens_are_stable_within_a_caller_and_differ_between_callers_and_keys():
    held = Held(EMAIL, "email")
    first, again, other, rekeyed = (
        Tokens(key, caller).issue(held) for key, caller in ((KEY, "a"), (KEY, "a"), (KEY, "b"), (b"x", "a"))
    )
    assert PATTERN.fullmatch(first)
    assert first == again
    assert len({first, other, rekeyed}) == 3


def test_colliding_tokens_are_told_apart(monkeypatch):
    monkeypatch.setattr(token_module, "_SHORTEST", 1)
    tokens = Tokens(KEY)
    issued = {tokens.issue(Held(f"u{n}@fernpost.net", "email")): n for n in range(200)}
    assert [tokens.get(token).value for token in issued] == [f"u{n}@fernpost.net" for n in range(200)]


def test_a_message_is_scanned_once_however_often_it_is_resent(monkeypatch):
    guard, seen, find = Guard(Policy(), key=KEY), [], scanning.Detector.find
    call = Call(recipient=guard.policy.directory.recipient(HOST))
    first = guard.screen(call).document(chat(f"I am {EMAIL}"))
    monkeypatch.setattr(
        scanning.Detector, "find", lambda self, text, keys=(): seen.append(text) or find(self, text, keys)
    )
    second = guard.screen(call).document(chat("Earlier", f"I am {EMAIL}"))
    assert json.loads(second)["messages"][1] == json.loads(first)["messages"][0]
    assert "Earlier" in seen
    assert f"I am {EMAIL}" not in seen


def test_threads_share_a_guard_whose_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(scanning, "_REMEMBERED", 20_000)
    guard = Guard(Policy())
    call = Call(recipient=guard.policy.directory.recipient(HOST))
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda n: typed(guard.screen(call).document(chat(f"u{n}@fernpost.net"))), range(300))
    assert set(results) == {chat("[EMAIL]")}
    assert len(guard.scanner._scans) < 30


def test_sender_and_purpose_come_from_the_credential_or_an_allowed_header(tmp_path):
    config = (
        f"gateway: {{clients: [{{key_sha256: {digest('key-1')}, sender: billing}}], declare: {{purpose: [reply]}}}}"
    )
    settings = policy_from(tmp_path, config).gateway
    assert identify(settings, digest("key-1"), purpose="reply") == Client(sender="billing", purpose="reply")
    assert identify(settings, digest("key-2")) == Client()
    for credential, sender, purpose in ("key-1", "support", None), ("key-2", "billing", None), ("key-1", None, EMAIL):
        with pytest.raises(UndeclarableError) as error:
            identify(settings, digest(credential), sender, purpose)
        assert EMAIL not in str(error.value)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("clients: [{key_sha256: sk-wren}]", "64 hex digits"),
        ("declare: {purpose: '*'}", "list each purpose"),
        ("uninspected: blok", "Did you mean 'block'"),
        ("max_body_mib: 0", "max_body_mib"),
    ],
)
def test_a_bad_gateway_section_is_named(tmp_path, section, message):
    with pytest.raises(InputError, match=rf"config\.yaml:1.*{message}") as error:
        policy_from(tmp_path, f"gateway: {{{section}}}")
    assert "wren" not in str(error.value)
