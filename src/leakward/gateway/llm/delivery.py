"""Returns the upstream's reply: as it is, or with the request's tokens restored and the model's words judged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import aiohttp
from aiohttp import web
from multidict import CIMultiDict

from leakward.gateway.apis import Api
from leakward.gateway.guard import Screening
from leakward.gateway.llm import redirects
from leakward.gateway.replies import StreamRewriter, inspect_document, restore_document
from leakward.gateway.serving.bodies import read_up_to
from leakward.gateway.serving.headers import OF_THE_BYTES, end_to_end
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.serving.services import Services, blocked
from leakward.gateway.tokens import Tokens

_MEDIA = ("audio/", "image/", "video/")
_DECODED = frozenset(["", "identity", "gzip", "deflate", "br", "zstd"])  # by aiohttp


@dataclass(frozen=True, slots=True)
class Exchange:
    """What a reply needs of its request."""

    api: Api
    caller: str
    tokens: Tokens
    inspect: Callable[[], Screening] | None

    @property
    def reads_reply(self) -> bool:
        return bool(self.tokens or self.inspect)


class Delivery:
    def __init__(
        self, services: Services, exchange: Exchange, request: web.BaseRequest, reply: aiohttp.ClientResponse
    ) -> None:
        self._services, self._exchange, self._request, self._reply = services, exchange, request, reply
        self._type = reply.headers.get("Content-Type", "").lower()

    async def response(self) -> web.StreamResponse:
        reply = self._reply
        if not self._exchange.reads_reply or self._request.method == "HEAD" or reply.status in (204, 304):
            return await self._untouched(decoded=False)
        if reply.headers.get("Content-Encoding", "").lower() not in _DECODED:
            self._unreadable("undecodable", "its content encoding is unknown")
            return await self._untouched(decoded=False)
        if self._type.startswith(_MEDIA):
            self._unreadable("opaque_content", f"it is {self._type.partition('/')[0]}")
            return await self._untouched(decoded=True)
        is_list = reply.ok and ":streamgeneratecontent" in self._request.path.lower()
        return await (self._stream() if is_list or self._type.startswith("text/event-stream") else self._whole())

    async def _untouched(self, decoded: bool, start: bytes = b"") -> web.StreamResponse:
        reply = self._reply
        headers = self._headers(changed=decoded and "Content-Encoding" in reply.headers)
        if reply.content.is_eof() and not start and self._request.method != "HEAD":
            return self._response(headers, reply.content.read_nowait())
        response = await self._begin(headers)
        if start:
            await response.write(start)
        while chunk := await reply.content.readany():
            await response.write(chunk)
        await response.write_eof()
        return response

    async def _whole(self) -> web.StreamResponse:
        services, exchange = self._services, self._exchange
        data = await read_up_to(self._reply.content, services.limit)
        if len(data) > services.limit:
            reason = f"over the limit of {services.limit >> 20} MiB (gateway.max_body_mib)"
            self._unreadable("too_large", f"it is {reason}")
            services.metrics.errors.labels("reply_not_restored").inc()
            services.console.tell(f"a reply is {reason}, so its tokens were not restored.")
            return await self._untouched(decoded=True, start=data)
        screening = exchange.inspect() if exchange.inspect else None
        body, begun = await services.compute(len(data), partial(self._rewritten, data, screening))
        if screening:
            self._settle(screening)
        await services.remember(exchange.caller, begun, exchange.tokens)
        return self._response(self._headers(body is not data or "Content-Encoding" in self._reply.headers), body)

    def _rewritten(self, data: bytes, screening: Screening | None) -> tuple[bytes, list[str]]:
        """With the conversations that it begins."""
        api, tokens = self._exchange.api, self._exchange.tokens
        try:
            source = data.decode()
        except UnicodeDecodeError:
            return screening.body(data, self._type) if screening else data, []
        text = inspect_document(source, tokens, screening) if screening else restore_document(source, tokens)
        begun = api.begun(source) if tokens and self._reply.ok else []
        return data if text is source else text.encode(errors="surrogatepass"), begun

    async def _stream(self) -> web.StreamResponse:
        services, exchange = self._services, self._exchange
        rewriter = StreamRewriter(exchange.api, exchange.tokens, self._type, exchange.inspect)
        response, saved = await self._begin(self._headers(changed=True)), 0
        while True:
            chunk = await self._reply.content.readany()
            step = partial(rewriter.feed, chunk) if chunk else rewriter.close
            data = await services.compute(len(chunk), step)
            if rewriter.held > services.limit:
                raise RefusalError(502, "too_large", "One event of a reply is over the limit (gateway.max_body_mib).")
            for verdict in rewriter.take_verdicts():
                services.record(verdict, exchange.api.operation, "reply")
            if exchange.tokens and (begun := rewriter.conversations[saved:]):
                await services.remember(exchange.caller, begun, exchange.tokens)
                saved += len(begun)
            if not chunk or rewriter.blocked:
                await response.write_eof(data)
                return response
            if data:
                await response.write(data)

    def _unreadable(self, kind: str, detail: str) -> None:
        if self._exchange.inspect:
            screening = self._exchange.inspect()
            screening.unreadable(kind, "body", detail)
            self._settle(screening)

    def _settle(self, screening: Screening) -> None:
        verdict = screening.verdict()
        self._services.record(verdict, self._exchange.api.operation, "reply")
        if verdict.blocked:
            raise blocked(verdict, "reply")

    def _headers(self, changed: bool) -> CIMultiDict[str]:
        reply, headers = self._reply, CIMultiDict[str]()
        for lower, name, value in end_to_end(reply.headers):
            if lower == "location":
                headers.add(name, redirects.location(value, reply.status, reply.url, self._request))
            elif lower == "x-goog-upload-url":
                headers.add(name, redirects.upload_url(value, reply.url, self._request))
            elif not (changed and lower in OF_THE_BYTES):
                headers.add(name, value)
        return headers

    def _response(self, headers: CIMultiDict[str], body: bytes) -> web.Response:
        return web.Response(status=self._reply.status, headers=headers, body=body)

    async def _begin(self, headers: CIMultiDict[str]) -> web.StreamResponse:
        response = web.StreamResponse(status=self._reply.status, headers=headers)
        await response.prepare(self._request)
        return response
