"""Brings the calls of HTTP clients to the blocks that are being watched.

The hooks are the recorder's, with more for the clients that it leaves to its tap. They stay for the life of the
process, and outside a block they do nothing but look at one context variable.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from leakward.catalog.hosts import join_host
from leakward.model.flow import Location
from leakward.model.request import Request
from leakward.monitor import threads
from leakward.monitor.bodies import peek
from leakward.monitor.capture import ACTIVE, LARGEST_BODY, Capture
from leakward.monitor.faults import tell
from leakward.record.shims.python.leakward_shim.bodies import as_bytes, header_pairs
from leakward.record.shims.python.leakward_shim.calls import Call, current_call, making
from leakward.record.shims.python.leakward_shim.clients import Hooks, Parts
from leakward.record.shims.python.leakward_shim.patching import Function, when_imported, wrap

_installing = threading.RLock()
_installed: list["_Watching"] = []


def install() -> None:
    if not _installed:
        with _installing:
            if not _installed:
                hooks = _Watching(peek)
                try:
                    hooks.install()
                finally:
                    _installed.append(hooks)  # never twice, or calls would be counted twice
    if not _installed[0].is_whole:
        raise RuntimeError("a client could not be hooked")


class _Watching(Hooks):
    is_whole = False

    def install(self) -> None:
        super().install()
        when_imported("urllib3.connectionpool", self._patch_urllib3)
        when_imported("http.client", self._patch_http_client)
        when_imported("aiohttp.client_reqrep", self._patch_aiohttp)
        threads.install()
        self.is_whole = True

    def is_on(self) -> bool:
        return bool(ACTIVE.get())

    @contextmanager
    def watching(self, url: object, describe: Callable[[], Parts], *, is_beneath: bool = False) -> Iterator[Call]:
        """A hook that ``is_beneath`` others leaves a call to them.

        A call counts before it is made: one that fails, or is still waiting when the block ends, may have got out.
        """
        host, outer = _host(url), current_call()
        call = Call({}, f"//{host}")
        if host and not (is_beneath and outer and outer.site == call.site):
            for capture in ACTIVE.get():
                _hand_over(capture, host, describe)
        with making(call):
            yield call

    def _patch_urllib3(self, pools: Any) -> None:
        @wrap(pools.HTTPConnectionPool, "urlopen")
        def urlopen(original: Function, pool: Any, *args: Any, **kwargs: Any) -> Any:
            if not ACTIVE.get():
                return original(pool, *args, **kwargs)
            with self._sending(partial(_whole_url, pool.host, pool.port), getattr(pool, "headers", None), args, kwargs):
                return original(pool, *args, **kwargs)

    def _patch_http_client(self, client: Any) -> None:
        """For urllib and httplib2."""

        @wrap(client.HTTPConnection, "request")
        def request(original: Function, link: Any, *args: Any, **kwargs: Any) -> Any:
            if not ACTIVE.get():
                return original(link, *args, **kwargs)
            tunnel = getattr(link, "_tunnel_host", None)
            origin = (tunnel, link._tunnel_port) if tunnel else (link.host, link.port)
            with self._sending(partial(_whole_url, *origin), None, args, kwargs):
                return original(link, *args, **kwargs)

    def _sending(self, whole: Callable[[object], str], usual: Any, args: Any, kwargs: Any) -> Any:
        given = {**dict(zip(("method", "url", "body", "headers"), args, strict=False)), **kwargs}
        url = whole(given.get("url"))

        def describe() -> Parts:
            return given["method"], url, header_pairs(given.get("headers") or usual), peek(given.get("body"))

        return self.watching(url, describe, is_beneath=True)

    def _patch_aiohttp(self, module: Any) -> None:
        name = "send" if hasattr(module.ClientRequest, "send") else "_send"

        @wrap(module.ClientRequest, name)
        async def send(original: Function, request: Any, *args: Any, **kwargs: Any) -> Any:
            if not ACTIVE.get() or request.method == "CONNECT":
                return await original(request, *args, **kwargs)
            describe = partial(_of_aiohttp, request, await _aiohttp_body(request))
            with self.watching(request.url, describe, is_beneath=True):
                return await original(request, *args, **kwargs)


def _whole_url(host: str, port: int | None, target: object) -> str:
    """A plain request through a proxy has its whole URL as the target."""
    target = str(target)
    if target.lower().startswith(("http://", "https://")):
        return target
    return f"http://{join_host(str(host).strip('[]'), port)}/{target.removeprefix('/')}"


async def _aiohttp_body(request: Any) -> bytes | None:
    """Only one of known size can be read without taking it from the request."""
    with suppress(Exception):
        body = request.body
        if not hasattr(body, "size"):
            return peek(body)
        if type(getattr(body, "_value", None)) is bytes:
            return as_bytes(body._value)
        if body.size is not None and body.size <= LARGEST_BODY:
            return as_bytes(await body.as_bytes())
    return None


def _of_aiohttp(request: Any, body: bytes | None) -> Parts:
    # With `compress`, the header is set now and the body is compressed later.
    later = "content-encoding" if request.compress else ""
    headers = [(name, value) for name, value in header_pairs(request.headers) if name.lower() != later]
    return request.method, str(request.url), headers, body


def _host(url: object) -> str:
    with suppress(Exception):  # no client can send to it
        parts = urlsplit(str(url))
        if parts.scheme in ("http", "https", "ws", "wss"):
            return join_host(parts.hostname or "", parts.port)
    return ""


def _hand_over(capture: Capture, host: str, describe: Callable[[], Parts]) -> None:
    try:
        if not capture.wants(host):
            return
        method, url, pairs, body = describe()
        headers = tuple((name.lower(), value) for name, value in pairs)
        parts, line = urlsplit(str(url)), capture.setup.callers.line(sys._getframe())
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        request = Request(str(method).upper(), host, target, headers, body or b"", Location(**line) if line else None)
        capture.add(request)
        if body is None or (not body and request.header("content-length").strip("0")):
            capture.gap(host, "unread_body", "a body is a stream, too large, or unreadable", "body")
        if request.header("upgrade"):
            capture.gap(host, "not_inspected", "the messages of a WebSocket are not watched")
    except Exception as error:
        try:
            capture.fault(host, error)
        except Exception as worse:
            tell("a watched call was not checked", worse)
