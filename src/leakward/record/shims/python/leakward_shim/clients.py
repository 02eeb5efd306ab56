"""Hooks in HTTP clients, above the level where mock libraries answer. ``leakward.watch`` uses them too."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from .bodies import Reader, as_bytes, header_pairs, of_aiohttp, of_httpx
from .callers import Callers
from .calls import Call, Mocked, current_call, making
from .patching import Function, when_imported, wrap

Parts = tuple[str, str, list[tuple[str, str]], "bytes | None"]
# Transports that call the application under test, which is no third party.
_IN_PROCESS = ("asgi", "wsgi", "testclient", "djangotest")


def install(callers: Callers, report: Callable[[Mocked], None]) -> None:
    hooks = _MockHooks(callers, report)
    hooks.install()
    when_imported("aiohttp.client", hooks.patch_aiohttp)


def _is_in_process(find_transport: Callable[[], Any]) -> bool:
    try:
        kinds = type(find_transport()).__mro__
    except Exception:  # no transport for this URL: the client will say so
        return True
    return any(word in kind.__name__.lower() for kind in kinds for word in _IN_PROCESS)


class Hooks:
    """A subclass says what becomes of a call."""

    def __init__(self, read: Reader) -> None:
        self._read = read

    def install(self) -> None:
        when_imported("requests.sessions", self.patch_requests)
        when_imported("httpx._client", self.patch_httpx)
        when_imported("httpx2._client", self.patch_httpx)
        when_imported("botocore.endpoint", self.patch_botocore)
        when_imported("aioresponses.core", self.patch_aioresponses)
        when_imported("vcr.cassette", self.patch_vcr)

    def is_on(self) -> bool:
        """Asked before anything else is done for a call."""
        return True

    def watching(self, url: object, describe: Callable[[], Parts]) -> AbstractContextManager[Call]:
        raise NotImplementedError

    def patch_requests(self, sessions: Any) -> None:
        @wrap(sessions.Session, "send")
        def send(original: Function, session: Any, request: Any, **kwargs: Any) -> Any:
            if not self.is_on() or _is_in_process(lambda: session.get_adapter(url=request.url)):
                return original(session, request, **kwargs)
            with self.watching(request.url, partial(_of_requests, request, self._read)):
                return original(session, request, **kwargs)

    def patch_httpx(self, httpx: Any) -> None:
        @wrap(httpx.Client, "_send_single_request")
        def send(original: Function, client: Any, request: Any) -> Any:
            if not self.is_on() or _is_in_process(lambda: client._transport_for_url(request.url)):
                return original(client, request)
            with self.watching(request.url, partial(_of_httpx, request, self._read)):
                return original(client, request)

        @wrap(httpx.AsyncClient, "_send_single_request")
        async def send_async(original: Function, client: Any, request: Any) -> Any:
            if not self.is_on() or _is_in_process(lambda: client._transport_for_url(request.url)):
                return await original(client, request)
            with self.watching(request.url, partial(_of_httpx, request, self._read)) as call:
                response = await original(client, request)
                call.touched_network |= "network_stream" in response.extensions  # uvloop sends unseen
                return response

    def patch_botocore(self, endpoint: Any) -> None:
        """moto answers from an event handler within this method."""

        @wrap(endpoint.Endpoint, "_do_get_response")
        def send(original: Function, this: Any, request: Any, *args: Any, **kwargs: Any) -> Any:
            if not self.is_on():
                return original(this, request, *args, **kwargs)
            with self.watching(request.url, partial(_of_botocore, request, self._read)):
                return original(this, request, *args, **kwargs)

    def patch_aioresponses(self, core: Any) -> None:
        @wrap(core.aioresponses, "match")
        async def match(original: Function, mock: Any, method: str, url: Any, *args: Any, **kwargs: Any) -> Any:
            if not self.is_on():
                return await original(mock, method, url, *args, **kwargs)
            with self.watching(url, partial(_of_aioresponses, method, url, kwargs)) as call:
                response = await original(mock, method, url, *args, **kwargs)
                call.touched_network = response is None and getattr(mock, "passthrough_unmatched", False)
                return response

    def patch_vcr(self, cassette: Any) -> None:
        """For the clients that have no hook of their own above VCR's: urllib, urllib3, aiohttp, tornado."""

        @wrap(cassette.Cassette, "play_response")
        def play(original: Function, tape: Any, request: Any) -> Any:
            if not self.is_on() or current_call():
                return original(tape, request)
            with self.watching(request.uri, partial(_of_vcr, request)):
                return original(tape, request)


class _MockHooks(Hooks):
    """A call that ends without having touched the network was mocked, and is reported.

    A real one is left for the tap, so nothing is counted twice.
    """

    def __init__(self, callers: Callers, report: Callable[[Mocked], None]) -> None:
        super().__init__(as_bytes)
        self._callers = callers
        self._report = report

    @contextmanager
    def watching(self, url: object, describe: Callable[[], Parts]) -> Iterator[Call]:
        call = Call(self._callers.current(), url)
        try:
            with making(call):
                yield call
        finally:
            if not call.touched_network:
                self._report_mocked(str(url), describe, call)

    def _report_mocked(self, url: str, describe: Callable[[], Parts], call: Call) -> None:
        if not url.lower().startswith(("http://", "https://")):
            return
        try:
            method, _, headers, body = describe()
            mocked = Mocked(str(method).upper(), url, headers, body, call.caller)
        except Exception:  # never the application's problem, and never a silent pass: no body is a blind spot
            mocked = Mocked("POST", url, [], None, call.caller)
        self._report(mocked)

    def patch_aiohttp(self, client: Any) -> None:
        """Its mocks replace this very method, so here a call is only made known to the socket hooks."""

        @wrap(client.ClientSession, "_request")
        async def request(original: Function, *args: Any, **kwargs: Any) -> Any:
            with making(Call(self._callers.current(), args[2] if len(args) > 2 else kwargs.get("str_or_url"))):
                return await original(*args, **kwargs)


def _of_requests(request: Any, read: Reader) -> Parts:
    return request.method, request.url, header_pairs(request.headers), read(request.body)


def _of_botocore(request: Any, read: Reader) -> Parts:
    headers, body = header_pairs(request.headers), request.body
    if hasattr(body, "_raw"):  # a stream that adds aws-chunked framing, and cannot be rewound
        headers, body = [(name, value.replace("aws-chunked", "")) for name, value in headers], body._raw
    return request.method, request.url, headers, read(body)


def _of_httpx(request: Any, read: Reader) -> Parts:
    return request.method, str(request.url), header_pairs(request.headers.raw), of_httpx(request, read)


def _of_aioresponses(method: str, url: Any, options: dict[str, Any]) -> Parts:
    headers = header_pairs(options.get("headers"))
    headers += [("cookie", f"{name}={value}") for name, value in header_pairs(options.get("cookies"))]
    headers += [("authorization", options["auth"].encode())] if options.get("auth") else []
    return method, str(url), headers, of_aiohttp(options)


def _of_vcr(request: Any) -> Parts:
    body = request.body
    if hasattr(body, "__next__") and not hasattr(body, "seek"):  # VCR gives a new iterator each time
        body = b"".join(as_bytes(piece) or b"" for piece in body)
    content = of_aiohttp({"data": body})
    return request.method, request.uri, header_pairs(request.headers), content
