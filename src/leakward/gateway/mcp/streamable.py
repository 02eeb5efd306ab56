"""Reads what a server answers over Streamable HTTP."""

from collections.abc import AsyncIterator, Mapping

import aiohttp

from leakward.gateway.mcp.messages import EDGE, Oversized
from leakward.gateway.replies.framing import Frame, ServerSent
from leakward.gateway.serving.bodies import read_up_to
from leakward.gateway.serving.origin import Origin, web_url
from leakward.gateway.serving.refusal import RefusalError
from leakward.model.errors import InputError

STREAM = "text/event-stream"


class Endpoint(Origin):
    def __init__(self, address: str, environ: Mapping[str, str], headers: Mapping[str, str]) -> None:
        """``headers`` are the operator's, and go with every request."""
        if (url := web_url(address)) is None or url.user or url.password:
            raise InputError("--url must be an http:// or https:// URL with no login. Give a credential with --header.")
        super().__init__(url, environ)
        self.path, self.whole, self.headers = url.raw_path, self.url(url.raw_path_qs), dict(headers)


def check_status(reply: aiohttp.ClientResponse) -> None:
    if 300 <= reply.status < 400:
        raise RefusalError(502, "redirected", "The MCP server redirects to another address. Give that one as --url.")


async def document(reply: aiohttp.ClientResponse, limit: int) -> bytes | Oversized:
    data = await read_up_to(reply.content, limit)
    return Oversized(data[:EDGE]) if len(data) > limit else data


async def events(reply: aiohttp.ClientResponse, framing: ServerSent, limit: int) -> AsyncIterator[Frame]:
    while chunk := await reply.content.readany():
        frames = framing.feed(chunk)
        if max([len(framing.unframed), *(len(frame.data) for frame in frames)]) > limit:
            text = f"A message is over Leakward's limit of {limit >> 20} MiB (gateway.max_body_mib)."
            raise RefusalError(502, "too_large", text)
        for frame in frames:
            yield frame
