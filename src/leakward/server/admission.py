"""Decides whether a request is let in, before anything parses it."""

import asyncio
import ipaddress
import math
import re
import time
from collections import Counter, OrderedDict
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leakward.server.settings import MIB, Settings
from leakward.store import projects
from leakward.store.database import DatabaseError

_FRAMING = 16 << 10
"""Room for a form's boundaries and other fields, beside a file of the largest size."""
_CLIENTS_REMEMBERED = 50_000
_READS = ("GET", "HEAD", "OPTIONS")
_OF_A_PROJECT = re.compile(r"/api/projects/([0-9a-f]{16})/\w+$")


class Admission:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._origins, self._limits = app, settings.origins, settings.limits
        self._checks_host, self._database = not settings.public, settings.database
        self._in_flight: Counter[str] = Counter()
        self._due: OrderedDict[str, float] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, client = Headers(scope=scope), _client(scope)
        try:
            self._check_caller(scope, headers)
            if scope["method"] in _READS:
                return await self._app(scope, receive, send)
            # Strangers must not keep a failed run from being uploaded, so a project has room of its own.
            project = await self._project(scope, headers)
            client = project or client
            self._check_load(client, is_shared=not project)
            self._in_flight[client] += 1
            try:
                if (body := await self._body(headers, receive)) is not None:
                    await self._app(scope, _replay(body, receive), send)
            finally:
                self._in_flight -= Counter([client])
        except HTTPException as refusal:
            await JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)(scope, receive, send)

    def _check_caller(self, scope: Scope, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        is_listed = any(each.partition("://")[2] == host for each in self._origins)
        # A web page can point a name of its own at loopback, and would then count as this server's page.
        if self._checks_host and _is_loopback((scope.get("server") or [""])[0]) and _is_a_name(host) and not is_listed:
            raise HTTPException(403, "This server is not known by that name. List it with --allow-origin.")
        is_foreign = origin is not None and origin not in self._origins and origin.partition("://")[2] != host
        if is_foreign and scope["method"] not in _READS:
            raise HTTPException(403, "Pages of that origin may not use this server. List it with --allow-origin.")

    async def _project(self, scope: Scope, headers: Headers) -> str | None:
        """The one that the request is for, if it has its token."""
        route, token = _OF_A_PROJECT.search(scope["path"]), headers.get("authorization", "").partition(" ")[2]
        if not route or not self._database:
            return None
        with suppress(DatabaseError):  # the route reports it
            if await asyncio.to_thread(projects.admits, self._database, route[1], token):
                return f"project {route[1]}"
        return None

    def _check_load(self, client: str, *, is_shared: bool) -> None:
        limits = self._limits
        is_full = is_shared and self._in_flight.total() >= limits.in_flight
        if is_full or self._in_flight[client] >= limits.in_flight_per_client:
            raise HTTPException(429, "The server is busy. Try again shortly.", {"Retry-After": "5"})
        if limits.per_minute:
            now = time.monotonic()
            due = max(self._due.get(client, now), now) + 60 / limits.per_minute
            if (wait := due - now - 60) > 1e-6:
                message = f"The limit is {limits.per_minute} requests a minute. Try again in {math.ceil(wait)} s."
                raise HTTPException(429, message, {"Retry-After": str(math.ceil(wait))})
            self._due[client] = due
            self._due.move_to_end(client)
            if len(self._due) > _CLIENTS_REMEMBERED:
                self._due.popitem(last=False)

    async def _body(self, headers: Headers, receive: Receive) -> bytes | None:
        """``None`` if the client has gone."""
        most = self._limits.upload_bytes + _FRAMING
        too_large = HTTPException(
            413, f"The request is over {self._limits.upload_bytes / MIB:g} MiB, which is the limit."
        )
        declared = headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > most:
            raise too_large
        if headers.get("content-encoding", "identity").lower() != "identity":
            raise HTTPException(400, "A request may not be compressed. Upload a .gz file instead.")
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.seconds):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    if len(body) > most:
                        raise too_large
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            raise HTTPException(408, f"The request did not arrive within {self._limits.seconds} s.") from None
        return None


def _replay(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replayed() -> Message:
        return waiting.pop() if waiting else await receive()

    return replayed


def _client(scope: Scope) -> str:
    """One subscriber has a whole /64 of IPv6."""
    name = str((scope.get("client") or [""])[0])
    with suppress(ValueError):
        address = ipaddress.IPv6Address(name)
        return str(address.ipv4_mapped or int(address) >> 64)
    return name


def _is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(name.removeprefix("::ffff:")).is_loopback
    return False


def _is_a_name(host: str) -> bool:
    """One that somebody else may control."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    with suppress(ValueError):
        return not ipaddress.ip_address(name)
    return name not in ("", "localhost") and not name.endswith(".localhost")
