"""Anthropic's Messages, with its batches and files."""

import re
from collections.abc import Iterator
from functools import partial

from leakward.gateway.apis.interface import Api, Channel, Delta, Dialect, Json, has_text, member, under
from leakward.gateway.guard import Shape

THINKING = ("thinking", "redacted_thinking")
"""These blocks are signed, and the provider refuses one that has changed."""

_BLOCK = (
    "id tool_use_id file_id source.file_id content[].source.file_id content[].encrypted_content "
    "citations[].encrypted_index"
)
_REPLY_BLOCKS = ["content[]", "content_block", "message.content[]", "result.message.content[]"]
REPLY_OPAQUE = [*under(_REPLY_BLOCKS, _BLOCK), "message.id", "message.model", "delta.citation.encrypted_index"]
REPLY_SEALED = {**dict.fromkeys(_REPLY_BLOCKS, THINKING), "delta": ("thinking_delta", "signature_delta")}

_ERROR_TYPES = {400: "invalid_request_error", 403: "permission_error", 413: "request_too_large"}


def _error(status: int, _code: str, message: str) -> Json:
    return {"type": "error", "error": {"type": _ERROR_TYPES.get(status, "api_error"), "message": message}}


def _api(operation: str, prefix: str = "") -> Api:
    blocks = under([prefix], "messages[].content[]")
    return Api(
        operation=operation,
        request=Shape(
            [*under([prefix], "model container container.id"), *under(blocks, _BLOCK)], dict.fromkeys(blocks, THINKING)
        ),
        error=_error,
        references=("messages[].content[].source.file_id",),
        in_path=re.compile(r"/(?:batches|files)/(\w+)"),
        begins=lambda reply: [reply.get("id")] if reply.get("type") in ("message_batch", "file") else [],
    )


MESSAGES = _api("messages")
BATCHES = _api("batches", "requests[].params")
FILES = _api("files")
OTHER = Api(operation="other", request=Shape(), error=_error)


def _deltas(event: Json) -> Iterator[Delta]:
    if event.get("type") == "content_block_delta":
        delta = member(event, "delta")
        for key in ("text", "partial_json"):
            if has_text(delta, key):
                yield Delta(("0", str(event.get("index"))), f"delta.{key}", delta, key, partial(_carrier, event, key))


def _carrier(event: Json, key: str, text: str) -> Json:
    return {**event, "delta": {**event["delta"], key: text}}


def _ended(event: Json) -> list[Channel]:
    if event.get("type") == "content_block_stop":
        return [("0", str(event.get("index")))]
    return [()] if event.get("type") in ("message_delta", "message_stop") else []


DIALECT = Dialect("type", _deltas, _ended)
