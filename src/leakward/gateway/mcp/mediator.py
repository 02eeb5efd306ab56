"""Judges each message between one client and its server, and says what goes where."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from leakward.catalog.vendors import Recipient
from leakward.gateway.guard import Call, Screening
from leakward.gateway.mcp import messages
from leakward.gateway.mcp.messages import Asked, Message, Oversized
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.serving.services import Services, blocked
from leakward.policy.settings import Client


@dataclass(frozen=True, slots=True)
class Parties:
    server: Recipient
    host: str
    model: Recipient
    """Who gets what the server says."""


class Passage(NamedTuple):
    onward: bytes | None = None
    back: bytes | None = None
    """For the side that the message came from."""


class Mediator:
    def __init__(
        self, services: Services, parties: Parties, client: Client, caller: str, conversation: str | None
    ) -> None:
        """Outside a ``conversation``, no token is restored."""
        self.pending: dict[str, Asked] = {}
        """The client's requests that the server has, and has not answered."""
        self._asked_by_server: dict[str, Asked] = {}
        self._services, self._caller = services, caller
        self._conversations = [f"mcp:{conversation}"] if conversation else []
        call = Call(recipient=parties.model, sender=client.sender, purpose=client.purpose, restores=True)
        self._calls = {
            "reply": call,
            "request": replace(call, recipient=parties.server, host=parties.host, mcp_arguments=True),
        }

    async def from_client(self, data: bytes | Oversized, also: Callable[[Screening], None] | None = None) -> Passage:
        """``also`` screens what travels with the message, under the same verdict."""
        return await self._mediate(data, "request", self.pending, self._asked_by_server, also)

    async def from_server(self, data: bytes | Oversized) -> Passage:
        return await self._mediate(data, "reply", self._asked_by_server, self.pending, None)

    async def bodiless(self, also: Callable[[Screening], None]) -> None:
        """For an HTTP request that has only headers. ``RefusalError`` if it may not be sent."""
        await self._screened([], "request", Asked(None), also)

    def abandon(self, text: str, keys: Iterable[str] | None = None) -> list[bytes]:
        """Errors for the requests that the server will never answer."""
        lost = [self.pending.pop(key) for key in list(self.pending if keys is None else keys) if key in self.pending]
        return [json.dumps(messages.error(each.id, messages.CONNECTION_CLOSED, text)).encode() for each in lost]

    async def _mediate(
        self,
        data: bytes | Oversized,
        direction: str,
        own: dict[str, Asked],
        others: dict[str, Asked],
        also: Callable[[Screening], None] | None,
    ) -> Passage:
        """``own`` are the open requests of the side that sent this."""
        if isinstance(data, Oversized):
            text = f"A message is over Leakward's limit of {self._services.limit >> 20} MiB (gateway.max_body_mib)."
            return self._unreadable(data.ends, direction, others, RefusalError(413, "too_large", text))
        parts, batch = await self._services.compute(len(data), partial(messages.split, data))
        if not parts:
            text = f"The {'client' if direction == 'request' else 'server'} sent what is not JSON-RPC. It was dropped."
            return self._unreadable(data, direction, others, RefusalError(messages.PARSE_ERROR, "bad_message", text))
        about = [
            messages.asked(part) if part.method else others.pop(part.key or "", Asked(part.body.get("id")))
            for part in parts
        ]
        try:
            texts, tool = await self._screened(parts, direction, Asked(None, "batch") if batch else about[0], also)
        except RefusalError as refusal:
            self._services.refused(refusal)
            return _refused(parts, about, batch, refusal)
        for part, each in zip(parts, about, strict=True):
            if part.method and part.key:
                own[part.key] = each._replace(tool=tool)
            elif part.method == messages.CANCELLED:
                own.pop(json.dumps(part.params.get("requestId")), None)
        if all(text is part.source for text, part in zip(texts, parts, strict=True)):
            return Passage(data)
        return Passage((f"[{','.join(texts)}]" if batch else texts[0]).encode())

    async def _screened(
        self, parts: list[Message], direction: str, about: Asked, also: Callable[[Screening], None] | None
    ) -> tuple[list[str], str]:
        """What may be sent, and the tool's name if the evidence may hold it."""
        services = self._services
        earlier = await services.recall(self._caller, self._conversations)
        screening = services.guard.screen(self._calls[direction], services.guard.tokens(self._caller, earlier))

        def screen() -> list[str]:
            texts = [screening.document(part.source, messages.SHAPE) for part in parts]
            if also:
                also(screening)
            return texts

        texts = await services.screen(sum(len(part.source) for part in parts), screen)
        verdict = screening.verdict()
        tool = "" if any(ruling.flow.field == "params.name" for ruling in verdict.rulings) else about.tool
        services.record(verdict, about.operation, direction, tool)
        if verdict.blocked:
            raise blocked(verdict, "call" if direction == "request" else "message from the server")
        if len(screening.tokens) > len(earlier):
            await services.remember(self._caller, self._conversations, screening.tokens)
            if not self._conversations:
                services.console.tell("a call outside any session got tokens, which will not be restored.")
        return texts, tool

    def _unreadable(self, data: bytes, direction: str, others: dict[str, Asked], refusal: RefusalError) -> Passage:
        self._services.refused(refusal)
        identifier = messages.id_at_an_end(data)
        is_request = b'"method"' in data[: messages.EDGE]
        if not is_request and (request := others.pop(json.dumps(identifier), None)):
            return Passage(onward=messages.encoded([messages.refusal(request, refusal.status, str(refusal))]))
        if direction == "reply" and not (is_request and identifier is not None):
            return Passage()  # most likely a line that the server meant for its log
        return Passage(back=messages.encoded([messages.error(identifier, refusal.status, str(refusal))]))


def _refused(parts: list[Message], about: list[Asked], batch: bool, refusal: RefusalError) -> Passage:
    """A request is answered, an answer is replaced, and a notification is dropped."""
    onward, back = [], []
    for part, request in zip(parts, about, strict=True):
        if part.method and part.key:
            back.append(messages.refusal(request, refusal.status, f"{refusal} Nothing was sent."))
        elif not part.method:
            ran = " The tool has run; only its result is withheld." if request.takes_tool_error else ""
            onward.append(messages.refusal(request, refusal.status, f"{refusal}{ran}"))
    return Passage(messages.encoded(onward, batch), messages.encoded(back, batch))
