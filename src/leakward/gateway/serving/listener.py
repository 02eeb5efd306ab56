"""What each gateway does when it is an HTTP server: health, metrics, limits, and answers to failures."""

import contextlib
import json
import socket
import struct
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from functools import partial

import aiohttp
from aiohttp import web
from aiohttp.http import HttpProcessingError
from multidict import CIMultiDictProxy

from leakward.gateway.identity import PURPOSE_HEADER, SENDER_HEADER, UndeclarableError, digest, identify
from leakward.gateway.serving import bodies, metrics
from leakward.gateway.serving.origin import Origin, explained
from leakward.gateway.serving.refusal import RefusalError
from leakward.gateway.serving.services import Services
from leakward.policy.settings import Client

HEALTH, METRICS = "/healthz", "/metrics"
ERROR_HEADER = "x-leakward-error"


class Listener(ABC):
    def __init__(self, services: Services, origin: Origin, vendor: str) -> None:
        self.services, self.origin, self.vendor = services, origin, vendor
        self.in_flight, self.stopping = 0, False
        self.session: aiohttp.ClientSession
        services.metrics.in_flight.set_function(lambda: self.in_flight)

    @abstractmethod
    async def relay(self, request: web.BaseRequest) -> web.StreamResponse: ...

    @abstractmethod
    def error_body(self, request: web.BaseRequest, refusal: RefusalError) -> object: ...

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with contextlib.aclosing(self.services), self.origin.session() as self.session:
            yield

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.raw_path.partition("?")[0]
        if path in (HEALTH, METRICS) and request.method in ("GET", "HEAD"):
            return self._own_page(path)
        self.in_flight += 1
        try:
            self._admit(request)
            response = await self.relay(request)
        except Exception as error:
            response = self._failed(request, error)
        finally:
            self.in_flight -= 1
        if self.stopping:
            response.force_close()
        return response

    def client(self, keys: list[str], headers: CIMultiDictProxy[str]) -> Client:
        guard = self.services.guard
        settings = guard.policy.gateway
        listed = next(filter(settings.clients.__contains__, map(digest, keys)), "") if settings.clients else ""
        try:
            return identify(settings, listed, headers.get(SENDER_HEADER), headers.get(PURPOSE_HEADER))
        except UndeclarableError as error:
            if not guard.dry_run:
                raise RefusalError(403, "undeclared", str(error)) from None
            self.services.console.tell(f"dry run: would refuse a request: {error}")
            return identify(settings, listed)

    async def read(self, request: web.BaseRequest) -> tuple[bytes, bytes | None]:
        """The body, and the same without its content encoding, if that can be undone."""
        limit = self.services.limit
        if request.headers.get("Expect", "").lower() == "100-continue" and request.version >= aiohttp.HttpVersion11:
            await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
            request.writer.output_size = 0  # the reply itself has not begun
        try:
            body = await bodies.read_up_to(request.content, limit)
        except (web.RequestPayloadError, HttpProcessingError):
            raise RefusalError(400, "bad_body", "The request's body is not valid HTTP.") from None
        if len(body) > limit:
            raise bodies.too_large(limit)
        if body and (encoding := bodies.content_encoding(request.headers)):
            return body, await self.services.compute(limit, partial(bodies.inflated, body, encoding, limit))
        return body, body

    def _admit(self, request: web.BaseRequest) -> None:
        if self.stopping:
            raise RefusalError(503, "stopping", "Leakward is shutting down. Try again.")
        if "websocket" in request.headers.get("Upgrade", "").lower():
            message = "Leakward does not relay WebSockets, since it cannot scan them. Use the HTTP API."
            raise RefusalError(400, "websocket", message)
        if (request.content_length or 0) > self.services.limit:
            raise bodies.too_large(self.services.limit)

    def _failed(self, request: web.BaseRequest, error: Exception) -> web.Response:
        if request.transport is None or request.transport.is_closing():
            return web.Response(status=499)  # the client has gone, and nobody reads this
        refusal = explained(error, self.origin.address)
        self.services.refused(refusal)
        if request.writer.output_size:
            _cut(request)
        return web.Response(
            status=refusal.status,
            body=json.dumps(self.error_body(request, refusal)).encode(),
            headers={"Content-Type": "application/json", ERROR_HEADER: refusal.code},
        )

    def _own_page(self, path: str) -> web.Response:
        if path == METRICS:
            return web.Response(body=self.services.metrics.page(), headers={"Content-Type": metrics.CONTENT_TYPE})
        status, word = (503, "stopping") if self.stopping else (200, "ok")
        return web.json_response({"status": word}, status=status)


def _cut(request: web.BaseRequest) -> None:
    """Ends a reply so that the client can tell that it is not whole."""
    if (transport := request.transport) is None:
        return
    if request.version >= aiohttp.HttpVersion11:
        transport.close()  # before the last chunk, or short of the length
        return
    with contextlib.suppress(OSError):  # in HTTP/1.0 a plain close means the end, so it takes a reset
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    transport.abort()
