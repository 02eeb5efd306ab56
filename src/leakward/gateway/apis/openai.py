"""OpenAI's Chat Completions, Responses, embeddings, files and batches, and what others add to them."""

import re
from collections.abc import Iterator
from functools import partial

from leakward.gateway.apis.anthropic import THINKING
from leakward.gateway.apis.interface import Api, Channel, Delta, Dialect, Json, has_text, member, objects, under
from leakward.gateway.guard import Shape

_MESSAGE = (
    "tool_call_id tool_calls[].id audio.id content[].file.file_id tool_calls[].extra_content.google.thought_signature "
    "tool_calls[].provider_specific_fields.thought_signature reasoning_details[].signature reasoning_details[].data"
)
_ITEM = "id call_id approval_request_id container_id encrypted_content content[].file_id output[].file_id"
_REQUEST = [
    *"model previous_response_id conversation conversation.id prompt.id input_file_id".split(),
    *"tools[].vector_store_ids[] tools[].container tools[].container.file_ids[]".split(),
    *under(["messages[]"], _MESSAGE),
    *under(["input[]", "items[]"], _ITEM),
]
_CHOICE = ["choices[].message", "choices[].delta"]
REPLY_OPAQUE = [
    *"id model system_fingerprint obfuscation item_id".split(),
    *under(["", "response"], "id model previous_response_id conversation.id"),
    *under(_CHOICE, _MESSAGE),
    *under(["output[]", "response.output[]", "item", "data[]"], _ITEM),
]
REPLY_SEALED = dict.fromkeys(under(_CHOICE, "thinking_blocks[]"), THINKING)

_KEPT = frozenset(["response", "conversation", "file", "batch"])
_ERROR_TYPES = {400: "invalid_request_error", 403: "permission_error", 413: "invalid_request_error"}
# Where a choice holds text. Other providers call the model's thoughts by either name.
_TEXTS = (
    *(("delta", key) for key in ("reasoning_content", "reasoning", "content", "refusal")),
    ("delta", "function_call", "arguments"),
    ("delta", "audio", "transcript"),
    ("text",),
)


def _error(status: int, code: str, message: str) -> Json:
    kind = _ERROR_TYPES.get(status, "server_error")
    return {"error": {"message": message, "type": kind, "param": None, "code": f"leakward_{code}"}}


def _begins(reply: Json) -> list[object]:
    kept = member(reply, "response") or reply
    if str(kept.get("object")) not in _KEPT or kept.get("store") is False:
        return []
    return [kept.get(key) for key in ("id", "output_file_id", "error_file_id")]


def _api(operation: str, *references: str) -> Api:
    keeps = operation not in ("chat", "embeddings")
    prefixes = ["", "body"] if operation == "files" else [""]  # a line of a batch holds a request under "body"
    return Api(
        operation=operation,
        request=Shape(
            under(prefixes, " ".join(_REQUEST)),
            dict.fromkeys(under(prefixes, "messages[].thinking_blocks[]"), THINKING),
        ),
        error=_error,
        references=references,
        in_path=re.compile(r"/(?:responses|conversations|batches|files)/([\w-]*[_-][\w-]+)") if keeps else None,
        begins=_begins if keeps else None,
    )


CHAT = _api("chat", "messages[].content[].file.file_id")
RESPONSES = _api("responses", "previous_response_id", "conversation", "conversation.id", "input[].content[].file_id")
CONVERSATIONS = _api("conversations")
EMBEDDINGS = _api("embeddings")
FILES = _api("files")
BATCHES = _api("batches", "input_file_id")
OTHER = Api(operation="other", request=Shape(), error=_error)


def _chat_deltas(event: Json) -> Iterator[Delta]:
    for choice in objects(event.get("choices")):
        lane = str(choice.get("index", 0))
        delta = member(choice, "delta")
        for path in _TEXTS:
            if path[0] == "delta" and path[1] not in delta:
                continue
            holder = choice
            for key in path[:-1]:
                holder = member(holder, key)
            if has_text(holder, path[-1]):
                carrier = partial(_chunk, event, choice, path)
                yield Delta((lane, *path), ".".join(("choices[]", *path)), holder, path[-1], carrier)
        for call in objects(delta.get("tool_calls")):
            for kind, key in (("function", "arguments"), ("custom", "input")):
                if has_text(holder := member(call, kind), key):
                    carrier = partial(_call_chunk, event, choice, call.get("index", 0), kind, key)
                    field = f"choices[].delta.tool_calls[].{kind}.{key}"
                    yield Delta((lane, "call", str(call.get("index", 0))), field, holder, key, carrier)


def _chunk(event: Json, choice: Json, path: tuple[str, ...], content: object) -> Json:
    for key in reversed(path[1:]):
        content = {key: content}
    head: Json = {key: event[key] for key in ("id", "object", "created", "model") if key in event}
    return {**head, "choices": [{"index": choice.get("index", 0), path[0]: content, "finish_reason": None}]}


def _call_chunk(event: Json, choice: Json, index: object, kind: str, key: str, text: str) -> Json:
    return _chunk(event, choice, ("delta", "tool_calls"), [{"index": index, kind: {key: text}}])


def _chat_ended(event: Json) -> list[Channel]:
    return [(str(choice.get("index", 0)),) for choice in objects(event.get("choices")) if choice.get("finish_reason")]


def _response_channel(event: Json) -> Channel:
    place = event.get("output_index"), event.get("content_index", event.get("summary_index"))
    return "0", str(place[0]), event["type"].rpartition(".")[0], str(place[1])


def _response_deltas(event: Json) -> Iterator[Delta]:
    kind = str(event.get("type"))
    if kind.endswith(".delta") and not kind.endswith("audio.delta") and has_text(event, "delta"):
        bare: Json = {"logprobs": []} if "logprobs" in event else {}
        yield Delta(_response_channel(event), "delta", event, "delta", lambda text: {**event, **bare, "delta": text})


def _response_ended(event: Json) -> list[Channel]:
    kind = str(event.get("type"))
    if kind in ("response.completed", "response.incomplete", "response.failed"):
        return [()]
    if kind == "response.output_item.done":
        return [_response_channel(event)[:2]]
    return [_response_channel(event)] if kind.endswith(".done") else []


DIALECTS = Dialect("choices", _chat_deltas, _chat_ended), Dialect("type", _response_deltas, _response_ended)
