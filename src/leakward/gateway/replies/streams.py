"""A streamed reply, from bytes to bytes. An event with nothing to change stays byte for byte."""

import re
from collections.abc import Callable

from leakward.gateway.apis import Api, Json
from leakward.gateway.apis.interface import parsed
from leakward.gateway.guard import Screening
from leakward.gateway.replies.documents import spelled
from leakward.gateway.replies.events import EventRewriter
from leakward.gateway.replies.framing import Frame, Framing, JsonList, ServerSent
from leakward.gateway.tokens import Tokens
from leakward.gateway.verdict import Verdict

_TOKEN_END = re.compile(rb"[a-z2-7](?:\]|\\u005[dD])")


class StreamRewriter:
    def __init__(
        self, api: Api, tokens: Tokens, content_type: str, inspect: Callable[[], Screening] | None = None
    ) -> None:
        self.conversations: list[str] = []
        """The names under which the provider keeps this call, so far."""
        self.blocked = False
        """The last bytes that were given end the stream with an error."""
        self._api, self._inspect, self._events = api, inspect, EventRewriter(tokens, inspect)
        self._framing: Framing = ServerSent() if content_type.startswith("text/event-stream") else JsonList()
        self._verdicts: list[Verdict] = []
        self._has_verdict = False

    @property
    def held(self) -> int:
        """How much has come in, and has not gone out."""
        return len(self._framing.unframed) + self._events.held

    def feed(self, chunk: bytes) -> bytes:
        return b"".join([self._frame(frame) for frame in self._framing.feed(chunk) if not self.blocked])

    def close(self) -> bytes:
        last = self._framing.close()
        if self.blocked:
            return b""
        data = self._frame(last, ends=True) if last.data else self._send(self._events.close(), last, last.data)
        if self._inspect and not self._has_verdict:
            self._verdicts.append(self._inspect().verdict())
        return data

    def take_verdicts(self) -> list[Verdict]:
        """To be recorded before the bytes are sent."""
        verdicts, self._verdicts = self._verdicts, []
        return verdicts

    def _frame(self, frame: Frame, ends: bool = False) -> bytes:
        if not frame.data:
            return frame.raw
        if (event := parsed(frame.data)) is None:
            before = self._events.close() if ends or frame.data == b"[DONE]" else []
            return self._send(before, frame, self._plain(frame.data))
        self.conversations += [name for name in self._api.begun(event) if name not in self.conversations]
        (*before, event), changed = self._events.feed(event, _TOKEN_END.search(frame.data) is not None)
        data = self._send(before, frame, spelled(event).encode() if changed else frame.data)
        if ends and not self.blocked and (rest := self._events.close()):
            return data + b"\n\n" + self._send(rest, Frame(b"", b""), b"")
        return data

    def _plain(self, data: bytes) -> bytes:
        result = data
        if self._inspect:
            screening = self._inspect()
            result = screening.body(data)
            self._events.note(screening)
        text = result.decode(errors="surrogateescape")
        restored = self._events.restorer.text(text)
        return result if restored is text else restored.encode(errors="replace")

    def _send(self, before: list[Json], frame: Frame, data: bytes) -> bytes:
        verdicts, self._events.verdicts = self._events.verdicts, []
        if block := next((verdict for verdict in verdicts if verdict.blocked), None):
            self.blocked, verdicts = True, [block]
        self._verdicts += verdicts
        self._has_verdict = self._has_verdict or bool(verdicts)
        if block:
            return self._error(block.refusal("reply"))
        added = [self._framing.added(spelled(event).encode(), str(event.get("type") or "")) for event in before]
        return b"".join((*added, self._framing.kept(frame, data)))

    def _error(self, message: str) -> bytes:
        event = self._api.error(403, "blocked", message)
        if self._api.operation == "responses":  # its own error event has these, and its clients raise on "error"
            event = {**event["error"], "type": "error", **event}
        return self._framing.added(spelled(event).encode(), event.get("type"), last=True)
