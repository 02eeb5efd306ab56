"""Sends one request, and reads a bounded reply."""

import asyncio
from http import HTTPStatus

import aiohttp
from aiohttp.http import HttpProcessingError

from leakward.advice.llm.endpoint import KEY, Endpoint
from leakward.advice.llm.failure import NoNoteError
from leakward.catalog.hosts import is_loopback
from leakward.gateway.serving.origin import explained

LARGEST_REPLY = 256 * 1024


async def ask(session: aiohttp.ClientSession, endpoint: Endpoint, body: bytes, seconds: float) -> bytes:
    # A compressed reply could grow far beyond the limit before its size is seen.
    headers = {"Content-Type": "application/json", "Accept": "application/json", "Accept-Encoding": "identity"}
    headers["User-Agent"] = "leakward"
    if endpoint.authorization:
        headers["Authorization"] = endpoint.authorization
    url, limit = endpoint.origin.url(endpoint.path), asyncio.timeout(seconds)
    try:
        async with (
            limit,
            session.post(url, data=body, headers=headers, allow_redirects=False, auto_decompress=False) as response,
        ):
            if response.status != HTTPStatus.OK:
                raise _refused(response.status, endpoint)
            return await _read(response, endpoint.host)
    except (aiohttp.ClientError, HttpProcessingError, TimeoutError) as error:
        if limit.expired():
            late = f"{endpoint.host} did not answer in {seconds:.0f} s. Name a smaller model with --llm-model."
            raise NoNoteError(late, final=True) from None
        remedy = "Start the server (`ollama serve`), or check" if is_loopback(endpoint.host) else "Check"
        unreachable = isinstance(error, aiohttp.ClientConnectorError | aiohttp.ClientHttpProxyError | TimeoutError)
        raise NoNoteError(f"{explained(error, endpoint.host)} {remedy} --llm-url.", final=unreachable) from None


async def _read(response: aiohttp.ClientResponse, host: str) -> bytes:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > LARGEST_REPLY:
            raise NoNoteError(
                f"{host} sent a reply of over {LARGEST_REPLY >> 10} KiB. Check --llm-url and --llm-model."
            )
    return bytes(data)


def _refused(status: int, endpoint: Endpoint) -> NoNoteError:
    """The server's own words are left unread: they often repeat a part of the key."""
    final = True
    if 300 <= status < 400:
        advice = "a redirect, which is never followed. Give the final address as --llm-url."
    elif status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        advice = f"so it wants {'other credentials' if endpoint.authorization else 'a key'}. Set {KEY}."
    elif status == HTTPStatus.NOT_FOUND:
        advice = (
            f"so it lacks the model or the path. Get the model (`ollama pull {endpoint.model}`), name another with "
            "--llm-model, or check that --llm-url is the API's base, which mostly ends in /v1."
        )
    elif status in (HTTPStatus.PAYMENT_REQUIRED, HTTPStatus.TOO_MANY_REQUESTS):
        advice = "so a rate limit or a quota is used up. Try again later."
    elif status >= 500:
        advice, final = "a failure of its own. Look into its log.", False
    else:
        advice, final = "so it did not take the request. Check that --llm-model names a chat model.", False
    return NoNoteError(f"{endpoint.host} answered {status}, {advice}", final=final)
