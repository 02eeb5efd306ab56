"""A server over Streamable HTTP, for a client that knows only standard input and output."""

import asyncio
import contextlib
import json
import re
from collections.abc import Coroutine
from typing import Any

import aiohttp

from leakward.gateway.apis.interface import member, objects
from leakward.gateway.guard.shapes import Path
from leakward.gateway.mcp import messages, mirroring, streamable
from leakward.gateway.mcp.bridge import Bridge
from leakward.gateway.mcp.messages import Message, Oversized
from leakward.gateway.mcp.streamable import STREAM, Endpoint
from leakward.gateway.replies.framing import ServerSent
from leakward.gateway.serving.origin import explained
from leakward.gateway.serving.refusal import RefusalError

_EVENT_FIELD = re.compile(rb"(?:\A|[\r\n])(id|retry): ?([\x20-\x7e]+)")
_PAUSE = 1.0  # seconds before a stream is opened again, unless the server says otherwise
_PATIENCE = 2.0  # seconds for what has no answer: a notification, or the end of the session
_MOST_PAGES = 100


class _Position:
    """Where a stream that broke off can be taken up."""

    last_id: str | None = None
    pause = _PAUSE

    def follow(self, event: bytes) -> None:
        for name, value in _EVENT_FIELD.findall(event):
            if name == b"id":
                self.last_id = value.decode()
            elif value.isdigit():
                self.pause = min(int(value[:9]) / 1000, 60)


class Remote:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._state: dict[str, str] = {}
        """The session and its revision, as headers. From 2026-07-28 on there is no session."""
        self._mirrored: dict[str, list[tuple[str, Path]]] = {}
        self._calls: dict[str, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._expired, self._ready = asyncio.Event(), asyncio.Event()
        self._bridge: Bridge
        self._session: aiohttp.ClientSession

    async def serve(self, bridge: Bridge) -> str:
        self._bridge, self._session = bridge, self._endpoint.session()
        self._ready.set()
        await self._expired.wait()
        return "The MCP server has ended the session."

    async def send(self, message: bytes) -> None:
        await self._ready.wait()
        parts, _ = messages.split(message)
        first, keys = parts[0], [part.key for part in parts if part.method and part.key]
        if first.method == messages.CANCELLED and (call := self._calls.get(json.dumps(first.params.get("requestId")))):
            call.cancel()  # without a session, closing its stream is what cancels a call
            return
        task = self._spawn(self._post(message, first, keys))
        if keys and first.revision:
            self._calls[keys[0]] = task
            task.add_done_callback(lambda _: self._calls.pop(keys[0], None))
        if first.method == "initialize":  # what follows needs its session
            await asyncio.wait([task])
        elif not keys:
            await asyncio.wait([task], timeout=_PATIENCE)
        if first.method == "notifications/initialized":
            self._spawn(self._listen())

    async def stop(self) -> int:
        for task in self._tasks:
            task.cancel()
        if mirroring.SESSION in self._state and not self._expired.is_set():
            with contextlib.suppress(aiohttp.ClientError, TimeoutError):
                async with asyncio.timeout(_PATIENCE), self._request("DELETE", {}):
                    pass
        await self._session.close()
        return int(self._expired.is_set())

    async def _post(self, message: bytes, first: Message, keys: list[str]) -> None:
        position = _Position()
        try:
            async with self._request("POST", await self._headers(first), message) as reply:
                if first.method == "initialize" and mirroring.SESSION in reply.headers:
                    self._state[mirroring.SESSION] = reply.headers[mirroring.SESSION]
                await self._read(reply, first, position)
            while position.last_id and self._bridge.awaits(keys):  # a server may close a stream, to be asked again
                await asyncio.sleep(position.pause)
                async with self._request("GET", {"last-event-id": position.last_id}) as reply:
                    await self._read(reply, first, position)
            reason = "The MCP server closed the connection without an answer."
        except Exception as error:
            refusal = explained(error, self._endpoint.address)
            self._bridge.services.refused(refusal)
            reason = str(refusal)
        await self._bridge.abandon(reason, keys)

    async def _listen(self) -> None:
        """For what the server sends unasked. It need not offer that."""
        position = _Position()
        with contextlib.suppress(RefusalError, aiohttp.ClientConnectorError):
            while True:
                resume = {"last-event-id": position.last_id} if position.last_id else {}
                with contextlib.suppress(aiohttp.ClientPayloadError, aiohttp.ServerDisconnectedError):
                    async with self._request("GET", resume) as reply:
                        if reply.content_type != STREAM:
                            return
                        await self._read(reply, Message("", {}), position)
                await asyncio.sleep(max(position.pause, _PAUSE))

    async def _read(self, reply: aiohttp.ClientResponse, request: Message, position: _Position) -> None:
        streamable.check_status(reply)
        if reply.status == 404 and mirroring.SESSION in self._state:
            self._expired.set()
        if reply.content_type == STREAM:
            async for frame in streamable.events(reply, ServerSent(), self._bridge.limit):
                position.follow(frame.raw)
                if frame.data:
                    await self._take(frame.data, request)
            return
        position.last_id = None
        data = await streamable.document(reply, self._bridge.limit)
        if reply.ok and data:
            await self._take(data, request)
        elif not reply.ok:
            parts = [] if isinstance(data, Oversized) else messages.split(data)[0]
            if not (request.key and parts and "code" in member(parts[0].body, "error")):
                hint = " Give its credential with --header." if reply.status in (401, 403) else ""
                raise RefusalError(502, "upstream_failed", f"The MCP server answered with HTTP {reply.status}.{hint}")
            await self._take(json.dumps({**parts[0].body, "id": request.body["id"]}).encode(), request)

    async def _take(self, data: bytes | Oversized, request: Message) -> None:
        if request.method in ("initialize", "tools/list") and isinstance(data, bytes):
            self._learn(data)
        await self._bridge.from_server(data, alone=True)

    def _learn(self, data: bytes) -> object:
        """Gives the cursor of the next page."""
        parts, _ = messages.split(data)
        result = member(parts[0].body, "result") if parts else {}
        if isinstance(revision := result.get("protocolVersion"), str):
            self._state[mirroring.REVISION] = revision
        for tool in objects(result.get("tools")):
            self._mirrored[str(tool.get("name"))] = list(mirroring.mirrored(member(tool, "inputSchema")))
        return result.get("nextCursor")

    async def _headers(self, request: Message) -> dict[str, str]:
        if not request.revision:
            return {}
        if request.method != messages.TOOL_CALL:
            return mirroring.headers_for(request)
        if (tool := str(request.params.get("name"))) not in self._mirrored:
            await self._list_tools(request)
        return mirroring.headers_for(request, self._mirrored.get(tool, ()))

    async def _list_tools(self, call: Message) -> None:
        """A client may call a tool that it knows from an earlier connection. Its schema says which headers it needs."""
        params: dict[str, object] = {"_meta": call.params["_meta"]}
        for _ in range(_MOST_PAGES):
            request = Message("", {"jsonrpc": "2.0", "id": "leakward", "method": "tools/list", "params": params})
            async with self._request(
                "POST", mirroring.headers_for(request), json.dumps(request.body).encode()
            ) as reply:
                if reply.content_type == STREAM:
                    pages = [frame.data async for frame in streamable.events(reply, ServerSent(), self._bridge.limit)]
                else:
                    pages = (
                        [page]
                        if isinstance(page := await streamable.document(reply, self._bridge.limit), bytes)
                        else []
                    )
            if not (cursor := next(filter(None, [self._learn(each) for each in pages]), None)):
                return
            params["cursor"] = cursor

    def _request(
        self, method: str, headers: dict[str, str], body: bytes | None = None
    ) -> contextlib.AbstractAsyncContextManager[aiohttp.ClientResponse]:
        own = {"accept": f"application/json, {STREAM}", **({"content-type": "application/json"} if body else {})}
        headers = {**own, **self._state, **headers, **self._endpoint.headers}
        return self._session.request(method, self._endpoint.whole, headers=headers, data=body, allow_redirects=False)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
