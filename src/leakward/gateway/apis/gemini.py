"""Gemini's API. It takes each key in camel case and in snake case."""

import re
from collections.abc import Iterator
from functools import partial

from leakward.gateway.apis.interface import Api, Channel, Delta, Dialect, Json, has_text, member, objects, under
from leakward.gateway.guard import Shape

_PART = "thoughtSignature functionCall.id functionResponse.id"
REPLY_OPAQUE = ["responseId", "modelVersion", *under(["candidates[].content.parts[]"], _PART)]

# A request alone, to be counted, in a batch's file, and in a batch.
_REQUESTS = ["", "generateContentRequest", "request", "batch.inputConfig.requests.requests[].request"]
_STATUSES = {400: "INVALID_ARGUMENT", 403: "PERMISSION_DENIED", 413: "INVALID_ARGUMENT", 500: "INTERNAL"}
_KEPT = ("files/", "cachedContents/", "batches/")


def _in_both_cases(paths: list[str]) -> list[str]:
    spellings = [[""] for _ in paths]
    for place, path in enumerate(paths):
        for key in path.split("."):
            forms = dict.fromkeys([key, re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", key)])
            spellings[place] = [f"{start}.{form}" for start in spellings[place] for form in forms]
    return [spelling for each in spellings for spelling in each]


def _error(status: int, _code: str, message: str) -> Json:
    return {"error": {"code": status, "message": message, "status": _STATUSES.get(status, "UNAVAILABLE")}}


def _begins(reply: Json) -> list[object]:
    names = member(reply, "file").get("name"), reply.get("name"), member(reply, "response").get("responsesFile")
    return [name for name in names if str(name).startswith(_KEPT)]


_SHAPE = Shape(
    _in_both_cases(under(_REQUESTS, " ".join(["model cachedContent", *under(["contents[].parts[]"], _PART)])))
)
_REFERENCES = _in_both_cases(["cachedContent", "contents[].parts[].fileData.fileUri", "batch.inputConfig.fileName"])


def _api(operation: str) -> Api:
    return Api(
        operation=operation,
        request=_SHAPE,
        error=_error,
        references=tuple(_REFERENCES),
        in_path=re.compile(r"/(?:batches|files|cachedContents)/([\w-]+)"),
        begins=_begins,
    )


CONTENT = _api("generate_content")
EMBEDDINGS = _api("embeddings")
FILES = _api("files")
BATCHES = _api("batches")
OTHER = _api("other")


def _deltas(event: Json) -> Iterator[Delta]:
    for candidate in objects(event.get("candidates")):
        index = candidate.get("index", 0)
        for part in objects(member(candidate, "content").get("parts")):
            if has_text(part, "text"):
                kind = {"thought": True} if part.get("thought") else {}
                carrier = partial(_carrier, index, kind)
                yield Delta((str(index), str(kind)), "candidates[].content.parts[].text", part, "text", carrier)


def _carrier(index: object, kind: Json, text: str) -> Json:
    return {"candidates": [{"index": index, "content": {"role": "model", "parts": [{"text": text, **kind}]}}]}


def _ended(event: Json) -> Iterator[Channel]:
    for candidate in objects(event.get("candidates")):
        parts = objects(member(candidate, "content").get("parts"))
        if candidate.get("finishReason") or any("functionCall" in part for part in parts):
            yield (str(candidate.get("index", 0)),)


DIALECT = Dialect("candidates", _deltas, _ended)
