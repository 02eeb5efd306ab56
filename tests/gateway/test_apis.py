"""What is scanned in each provider's requests, and what stays byte for byte."""

import base64
import json

import pytest

from leakward.gateway.apis import HANDED_OVER, api_for
from leakward.gateway.guard import Call, Guard
from leakward.inspection.recipients import recipient_named
from leakward.policy.settings import Policy
from tests.support.project import EMAIL

GUARD = Guard(Policy())
CHAT, RESPONSES, MESSAGES = "/v1/chat/completions", "/v1/responses", "/v1/messages"
GEMINI = "/v1beta/models/m:generateContent"
SEALED = base64.b64encode(f"the user is {EMAIL}".encode()).decode()
IMAGE = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 3).decode()[:400] + "+Mira/" + "A" * 402


def screened(path, body):
    screening = GUARD.screen(Call(recipient=recipient_named(GUARD.policy, "openai"), hands_over=HANDED_OVER))
    return screening.document(json.dumps(body), api_for(path).request), screening.verdict()


def said(*content):
    return {"messages": [{"role": "user", "content": list(content)}]}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (CHAT, {"user": EMAIL, "metadata": {"id": EMAIL}, "prediction": {"content": EMAIL}}),
        (CHAT, {"tools": [{"function": {"description": EMAIL, "parameters": {"enum": [EMAIL]}}}]}),
        (CHAT, {"messages": [{"role": "tool", "content": json.dumps({"id": EMAIL, "signature": EMAIL})}]}),
        (RESPONSES, {"instructions": EMAIL, "input": [{"type": "function_call_output", "output": EMAIL}]}),
        (MESSAGES, said({"type": "document", "source": {"type": "text", "data": EMAIL}})),
        (MESSAGES, said({"type": "tool_use", "input": {"type": "thinking", "id": EMAIL}})),
        ("/v1/messages/batches", {"requests": [{"params": said({"type": "text", "text": EMAIL})}]}),
        (GEMINI, {"contents": [{"parts": [{"functionResponse": {"response": {"thoughtSignature": EMAIL}}}]}]}),
        ("/v7/anything", {"id": EMAIL, "model": EMAIL}),
    ],
)
def test_a_value_is_found_in_any_field(path, body):
    sent, verdict = screened(path, body)
    assert (EMAIL in sent, verdict.outcome) == (False, "rewritten")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (RESPONSES, {"input": [{"type": "reasoning", "id": "rs_1", "encrypted_content": SEALED}]}),
        (MESSAGES, said({"type": "thinking", "thinking": EMAIL, "signature": SEALED})),
        (MESSAGES, said({"type": "redacted_thinking", "data": SEALED})),
        (GEMINI, {"contents": [{"parts": [{"thoughtSignature": SEALED}, {"thought_signature": SEALED}]}]}),
        ("/v1/files", {"body": {"input": [{"encrypted_content": SEALED}]}}),
    ],
)
def test_what_the_provider_signed_or_encrypted_stays(path, body):
    sent, verdict = screened(path, body)
    assert (sent, verdict.outcome, verdict.uninspected) == (json.dumps(body), "forwarded", ())


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (CHAT, said({"type": "image_url", "image_url": {"url": f"data:image/png;base64,{IMAGE}"}})),
        (MESSAGES, said({"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": IMAGE}})),
        (GEMINI, {"contents": [{"parts": [{"inlineData": {"mimeType": "image/png", "data": IMAGE}}]}]}),
    ],
)
def test_an_image_is_counted_and_stays_though_it_spells_a_name(path, body):
    sent, verdict = screened(path, {**body, "metadata": {"first_name": "Mira"}})
    assert (IMAGE in sent, verdict.outcome, len(verdict.uninspected)) == (True, "rewritten", 1)


def test_a_credential_that_the_provider_must_use_passes_and_is_on_record():
    url = "https://files.example/a.png?X-Amz-Credential=AKIAQ3EGXZ7M4KTW2PLD%2F20260101%2Fus-east-1%2Fs3%2Faws4_request"
    tool = {"type": "mcp", "headers": {"Authorization": "Bearer 9fK2mQ7xLp4Rv8Tz1Wc6Yb3Nh5Jd0Gs"}}
    body = {**said({"type": "image_url", "image_url": {"url": url}}), "tools": [tool]}
    sent, verdict = screened(CHAT, body)
    assert (sent, len(verdict.rulings), verdict.outcome) == (json.dumps(body), 2, "forwarded")
    assert "AKIA" not in screened(CHAT, said({"type": "text", "text": url}))[0]


def test_a_tools_schema_holds_no_value():
    words = "name email password phone address ssn date_of_birth gender api_key first_name diagnosis cvv".split()
    fields = {word: {"type": "string", "title": word.title(), "description": f"The user's {word}"} for word in words}
    tool = {"name": "create_user", "input_schema": {"type": "object", "properties": fields, "required": words}}
    assert screened(MESSAGES, {"tools": [tool], "max_tokens": 4096})[1].rulings == ()


def test_only_a_requests_own_fields_name_a_conversation():
    api = api_for(RESPONSES)
    assert api.continues(RESPONSES, b'{"metadata": {"previous_response_id": "resp_1"}}') == []
    assert api.continues(RESPONSES, b'{"conversation": {"id": "conv_1"}}') == ["conv_1"]
    part = {"file_data": {"file_uri": "https://host.example/v1beta/files/f1"}}
    assert api_for(GEMINI).continues(GEMINI, json.dumps({"contents": [{"parts": [part]}]}).encode()) == ["f1"]
