"""Calls a server's routes for one project, with its token."""

import asyncio
import ipaddress
import json
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import aiohttp
from aiohttp.http import HttpProcessingError

from leakward.gateway.serving.origin import Origin, explained, web_url
from leakward.model.errors import InputError

_TOKEN = "LEAKWARD_TOKEN"
_SECONDS = 30
_PAUSES = (1, 5)
"""Before each further try. Every route is safe to repeat."""
_PASSING = (429, 502, 503, 504)
_LARGEST_REPLY = 64 << 10


class Remote:
    def __init__(self, server: str | None, project: str | None, environ: Mapping[str, str]) -> None:
        """No message quotes an argument, which may be a token in the wrong place."""
        if not server or not project:
            raise InputError("give --server and --project, or set LEAKWARD_SERVER and LEAKWARD_PROJECT.")
        url = web_url(server) if server.isprintable() and " " not in server else None
        if url is None or url.user or url.password or url.query_string or url.fragment:
            raise InputError("--server must be a URL like https://trust.example.com, with no login or query.")
        if url.scheme == "http" and not _is_this_machine(url.host or ""):
            raise InputError("the token is not sent over plain http, except to localhost. Give an https:// --server.")
        if not re.fullmatch(r"[0-9a-f]{16}", project):
            raise InputError("--project must be the id that `leakward projects create` printed: 16 hex digits.")
        self._token = environ.get(_TOKEN, "").strip()
        if not re.fullmatch(r"[!-~]+", self._token):
            raise InputError(f"set {_TOKEN} to the token that `leakward projects create` printed, and nothing else.")
        self._origin, prefix = Origin(url, environ), url.raw_path.rstrip("/")
        self._routes = f"{prefix}/api/projects/{project}"
        self.address = self._origin.address + prefix

    def call(self, method: str, route: str, body: str | None, *expected: str) -> dict[str, Any]:
        """The reply, which has the ``expected`` keys: any web server can answer 200."""
        status, content = asyncio.run(self._persist(method, route, body))
        try:
            reply = json.loads(content)
        except (ValueError, RecursionError):
            reply = None
        reply = reply if isinstance(reply, dict) else {}
        if status in (HTTPStatus.OK, HTTPStatus.CREATED) and reply.keys() >= set(expected):
            return reply
        detail = str(reply.get("detail", "")).replace(self._token, "***")[:400]
        raise InputError(f"{self._origin.host} answered {status}{_advice(status, detail)}")

    async def _persist(self, method: str, route: str, body: str | None) -> tuple[int, bytes]:
        pauses = list(_PAUSES)
        while True:
            try:
                status, content = await self._send(method, route, body)
                if status not in _PASSING or not pauses:
                    return status, content
            except (aiohttp.ClientError, HttpProcessingError, TimeoutError) as error:
                if not pauses or isinstance(error, aiohttp.ClientSSLError):
                    late = f"{self._origin.host} did not answer in time."
                    trouble = late if isinstance(error, TimeoutError) else explained(error, self._origin.host)
                    raise InputError(f"{trouble} Check --server. It is safe to try again.") from None
            await asyncio.sleep(pauses.pop(0))

    async def _send(self, method: str, route: str, body: str | None) -> tuple[int, bytes]:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        headers |= {"User-Agent": "leakward", "Accept-Encoding": "identity"}
        url, content = self._origin.url(f"{self._routes}/{route}"), b""
        async with (
            asyncio.timeout(_SECONDS),
            self._origin.session() as session,
            session.request(
                method, url, data=body, headers=headers, allow_redirects=False, auto_decompress=False
            ) as response,
        ):
            while len(content) < _LARGEST_REPLY and (chunk := await response.content.readany()):
                content += chunk
            return response.status, content


def _is_this_machine(name: str) -> bool:
    """Not a name under ``.localhost``, which some resolvers ask the network about."""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _advice(status: int, detail: str) -> str:
    if status < HTTPStatus.MULTIPLE_CHOICES:
        return ", but not as Leakward does. Check --server."
    if status < HTTPStatus.BAD_REQUEST:
        return ", a redirect, which is never followed. Give the final address as --server."
    if status == HTTPStatus.UNAUTHORIZED:
        return f": the project is unknown there, or the token is not its own. Check --project and {_TOKEN}."
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        return ": it keeps no projects. Check --server. With --public, `leakward serve` needs --database."
    return f": {detail}" if detail else "."
