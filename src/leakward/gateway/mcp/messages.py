"""What the gateway knows of JSON-RPC and of MCP's revisions 2025-03-26 to 2026-07-28. No I/O."""

import json
import re
from typing import Any, NamedTuple

from leakward.gateway.apis.interface import Json, member
from leakward.gateway.guard import Shape
from leakward.gateway.guard.shapes import Path
from leakward.payloads.json_text import DECODER

CONNECTION_CLOSED, INVALID_REQUEST, PARSE_ERROR, HEADER_MISMATCH = -32000, -32600, -32700, -32020
TOOL_CALL, CANCELLED = "tools/call", "notifications/cancelled"
EDGE = 512
"""So many bytes are kept of each end of a message that is too large."""

_META = "io.modelcontextprotocol/"
_IDS = "id jsonrpc method params.requestId params.progressToken params._meta.progressToken params.elicitationId"
_STATE = "params.requestState result.requestState params.cursor result.nextCursor"
_TASKS = "params.taskId result.taskId result.task.taskId"
_PROGRAMS: list[Path] = [
    ("params", "clientInfo"),
    ("result", "serverInfo"),
    ("params", "_meta", f"{_META}clientInfo"),
    ("result", "_meta", f"{_META}serverInfo"),
]
SHAPE = Shape(
    [
        *f"{_IDS} {_STATE} {_TASKS}".split(),
        *((*program, key) for program in _PROGRAMS for key in ("name", "title", "version")),
        *((part, "_meta", f"{_META}subscriptionId") for part in ("params", "result")),
    ]
)

_METHODS = frozenset(
    "initialize ping server/discover completion/complete logging/setLevel subscriptions/listen roots/list "
    "tools/list tools/call prompts/list prompts/get sampling/createMessage elicitation/create "
    "resources/list resources/read resources/templates/list resources/subscribe resources/unsubscribe "
    "tasks/get tasks/result tasks/list tasks/cancel notifications/initialized notifications/cancelled "
    "notifications/progress notifications/message notifications/resources/updated".split()
)
_ID = rb'"id"\s*:\s*(-?\d{1,30}|"[\w .:/-]{1,200}")'
_WORDS = rb'"(?:jsonrpc|method)"\s*:\s*"[^"]*"'
_ID_FIRST = re.compile(rb"\A\s*\{\s*(?:%s\s*,\s*)*%s" % (_WORDS, _ID))
_ID_LAST = re.compile(rb"%s\s*(?:,\s*%s\s*)*\}\s*\Z" % (_ID, _WORDS))
_BETWEEN = re.compile(r"[\s,]*")


class Oversized(NamedTuple):
    """The two ends of a message."""

    ends: bytes


class Message(NamedTuple):
    source: str
    body: Json

    @property
    def method(self) -> str | None:
        return method if isinstance(method := self.body.get("method"), str) else None

    @property
    def key(self) -> str | None:
        """Its id, as text."""
        return None if self.body.get("id") is None else json.dumps(self.body["id"])

    @property
    def params(self) -> Json:
        return member(self.body, "params")

    @property
    def revision(self) -> str | None:
        """From 2026-07-28 on, each request states it."""
        return word if isinstance(word := member(self.params, "_meta").get(f"{_META}protocolVersion"), str) else None


class Asked(NamedTuple):
    """What is kept of a request until its answer."""

    id: Any
    operation: str = "other"
    tool: str = ""
    takes_tool_error: bool = False


def split(data: bytes) -> tuple[list[Message], bool]:
    """The messages, and whether they are a batch. Empty for what is not JSON-RPC."""
    try:
        source = data.decode()
        node = json.loads(source)
        if isinstance(node, dict):
            return [Message(source, node)], False
        if not isinstance(node, list) or not all(isinstance(item, dict) for item in node):
            return [], False
        messages, position = [], source.index("[") + 1
        for item in node:
            start = between.end() if (between := _BETWEEN.match(source, position)) else position
            position = DECODER.raw_decode(source, start)[1]
            messages.append(Message(source[start:position], item))
    except (ValueError, RecursionError):
        return [], False
    return messages, True


def id_at_an_end(data: bytes) -> Any:
    """Of a message that cannot be parsed. SDKs write it first or last."""
    match = _ID_FIRST.search(data[:EDGE]) or _ID_LAST.search(data[-EDGE:])
    try:
        return json.loads(match[1]) if match else None
    except ValueError:
        return None


def asked(request: Message) -> Asked:
    is_call, tool = request.method == TOOL_CALL, request.params.get("name")
    return Asked(
        request.body.get("id"),
        request.method if request.method in _METHODS else "other",
        tool if is_call and isinstance(tool, str) else "",
        is_call and "task" not in request.params,
    )


def error(identifier: Any, code: int, text: str) -> Json:
    return {"jsonrpc": "2.0", "id": identifier, "error": {"code": code, "message": text}}


def refusal(request: Asked, code: int, text: str) -> Json:
    """A tool error reaches the model, which can then try something else. A protocol error often does not."""
    if not request.takes_tool_error:
        return error(request.id, code, text)
    result = {"resultType": "complete", "isError": True, "content": [{"type": "text", "text": text}]}
    return {"jsonrpc": "2.0", "id": request.id, "result": result}


def encoded(bodies: list[Json], batch: bool = False) -> bytes | None:
    return json.dumps(bodies if batch else bodies[0], separators=(",", ":")).encode() if bodies else None
