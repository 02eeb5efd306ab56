"""Streamable HTTP on both sides. Each request of a client goes to the server as one request."""

from collections.abc import Callable
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web
from multidict import CIMultiDict

from leakward.catalog.hosts import is_loopback
from leakward.gateway.guard import Screening
from leakward.gateway.mcp import messages, mirroring, streamable
from leakward.gateway.mcp.mediator import Mediator, Parties
from leakward.gateway.mcp.messages import Message
from leakward.gateway.mcp.streamable import STREAM, Endpoint
from leakward.gateway.opening import Gateway
from leakward.gateway.replies.framing import ServerSent
from leakward.gateway.serving.headers import CREDENTIALS, OF_THE_BYTES, OWN_PREFIX, caller_of, end_to_end, keys_in
from leakward.gateway.serving.listener import Listener
from leakward.gateway.serving.origin import web_url
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.serving.services import Services

CONVERSATION_HEADER = "x-leakward-conversation"

_AS_THEY_ARE = CREDENTIALS | {mirroring.SESSION, "last-event-id"}
_DROPPED = OF_THE_BYTES | {"host", "expect", "accept-encoding"}


@dataclass(slots=True)
class _Headers:
    """Of a request, on their way through the guard."""

    request: web.BaseRequest
    sent: CIMultiDict[str] = field(default_factory=CIMultiDict)
    mirrors: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.mirrors = [
            (name, value) for name, _, value in end_to_end(self.request.headers) if mirroring.is_mirror(name)
        ]

    def screen(self, screening: Screening) -> None:
        for lower, name, value in end_to_end(self.request.headers):
            if not (lower in _DROPPED or lower.startswith(OWN_PREFIX) or mirroring.is_mirror(lower)):
                self.sent.add(name, value if lower in _AS_THEY_ARE else screening.header(lower, value))

    def following(self, before: bytes, after: bytes) -> list[tuple[str, str]]:
        if not self.mirrors:
            return []
        old, new = (next(iter(messages.split(data)[0]), Message("", {})) for data in (before, after))
        try:
            return [(name, mirroring.followed(name, value, old, new)) for name, value in self.mirrors]
        except mirroring.MismatchError as error:
            raise RefusalError(400, "header_mismatch", str(error)) from None


class Relay(Listener):
    def __init__(self, gateway: Gateway, endpoint: Endpoint, parties: Parties, say: Callable[[str], None]) -> None:
        super().__init__(Services(gateway, "mcp", say), endpoint, parties.server.vendor.id)
        self._endpoint, self._parties = endpoint, parties

    async def relay(self, request: web.BaseRequest) -> web.StreamResponse:
        self._check(request)
        keys, headers = keys_in(request.headers), _Headers(request)
        conversation = request.headers.get(mirroring.SESSION) or request.headers.get(CONVERSATION_HEADER)
        client = self.client(keys, request.headers)
        mediator = Mediator(self.services, self._parties, client, caller_of(keys), conversation)
        onward = None
        if request.method == "POST":
            body = (await self.read(request))[1] or b""
            headers.following(body, body)
            onward, back = await mediator.from_client(body, headers.screen)
            if onward is None:
                status = 202 if back is None else 200 if messages.split(body)[0] else 400
                return web.Response(status=status, body=back, content_type="application/json")
            headers.sent.extend(headers.following(body, onward))
        else:
            await mediator.bodiless(headers.screen)
        headers.sent.update(self._endpoint.headers)
        async with await self._send(request.method, headers.sent, onward) as reply:
            self.services.metrics.count_reply(reply.status)
            streamable.check_status(reply)
            if reply.content_type == STREAM:
                return await self._stream(request, reply, mediator, headers.sent)
            return await self._whole(reply, mediator)

    def error_body(self, request: web.BaseRequest, refusal: RefusalError) -> object:
        return messages.error(
            None, messages.HEADER_MISMATCH if refusal.code == "header_mismatch" else refusal.status, str(refusal)
        )

    def _check(self, request: web.BaseRequest) -> None:
        if request.raw_path.partition("?")[0] not in ("/", "/mcp", "/mcp/", self._endpoint.path):
            raise RefusalError(404, "bad_target", "Leakward serves MCP at /mcp.")
        if request.method not in ("POST", "GET", "DELETE"):
            raise RefusalError(405, "bad_method", "MCP takes POST, GET and DELETE.")
        # The server no longer sees the client's Host, so it cannot stop DNS rebinding itself.
        if "Origin" in request.headers and not (
            (origin := web_url(request.headers["Origin"])) and is_loopback(origin.host_subcomponent or "")
        ):
            raise RefusalError(403, "bad_origin", "Leakward takes no calls from a web page of another origin.")

    async def _send(self, method: str, headers: CIMultiDict[str], body: bytes | None) -> aiohttp.ClientResponse:
        return await self.session.request(
            method, self._endpoint.whole, headers=headers, data=body, allow_redirects=False
        )

    async def _whole(self, reply: aiohttp.ClientResponse, mediator: Mediator) -> web.Response:
        data, body = await streamable.document(reply, self.services.limit), None
        if data and (reply.ok or (isinstance(data, bytes) and messages.split(data)[0])):
            body = (await mediator.from_server(data)).onward
        if body is None and reply.ok and (lost := mediator.abandon("The MCP server gave no answer that can be read.")):
            return web.Response(body=lost[0], content_type="application/json")
        return web.Response(status=reply.status, headers=_reply_headers(reply), body=body)

    async def _stream(
        self, request: web.BaseRequest, reply: aiohttp.ClientResponse, mediator: Mediator, headers: CIMultiDict[str]
    ) -> web.StreamResponse:
        response, framing = web.StreamResponse(status=reply.status, headers=_reply_headers(reply)), ServerSent()
        await response.prepare(request)
        is_idle, resumable, reason = request.method == "GET", False, "The MCP server closed the connection."
        self.in_flight -= is_idle  # it never ends, so a shutdown does not wait for it
        try:
            async for frame in streamable.events(reply, framing, self.services.limit):
                resumable = resumable or frame.raw.startswith(b"id:") or b"\nid:" in frame.raw
                onward, back = await mediator.from_server(frame.data) if frame.data else (frame.data, None)
                if onward is not None:
                    await response.write(framing.kept(frame, onward))
                if back:
                    answer = CIMultiDict({**headers, "Content-Type": "application/json"})
                    answer["Accept"] = f"application/json, {STREAM}"
                    (await self._send("POST", answer, back)).release()
        except (aiohttp.ClientPayloadError, RefusalError) as error:
            resumable, reason = False, str(error) if isinstance(error, RefusalError) else reason
        finally:
            self.in_flight += is_idle
        await response.write_eof(b"" if resumable else b"".join(map(framing.added, mediator.abandon(reason))))
        return response


def _reply_headers(reply: aiohttp.ClientResponse) -> CIMultiDict[str]:
    return CIMultiDict((name, value) for lower, name, value in end_to_end(reply.headers) if lower not in OF_THE_BYTES)
