"""Which API a path belongs to. Replies and events are known by their own shape, whatever the path."""

import re
from collections.abc import Container
from functools import lru_cache

from leakward.gateway.apis import anthropic, gemini, openai
from leakward.gateway.apis.interface import Api
from leakward.gateway.guard import Shape

REPLY = Shape(
    [*openai.REPLY_OPAQUE, *anthropic.REPLY_OPAQUE, *gemini.REPLY_OPAQUE],
    {**openai.REPLY_SEALED, **anthropic.REPLY_SEALED},
)
DIALECTS = (*openai.DIALECTS, anthropic.DIALECT, gemini.DIALECT)

HANDED_OVER = re.compile(
    r"(?:messages\[]\.content\[]\.(?:image_url|source\.url)|input\[]\.content\[]\.(?:image|file)_url"
    r"|contents\[]\.parts\[]\.file_?[dD]ata\.file_?[uU]ri"
    r"|tools\[]\.(?:headers|authorization|server_url)|mcp_servers\[]\.(?:authorization_token|url))(?:\.|$)"
)
"""Signed addresses that the provider fetches, and its logins to remote MCP servers."""

_GEMINI = r"/v1(?:alpha|beta\d*)/(?!openai/)"
_ROUTES = [
    (re.compile(pattern, re.IGNORECASE), api)
    for pattern, api in (
        (r"/completions/?$", openai.CHAT),
        (r"/responses(?:/|$)", openai.RESPONSES),
        (r"/conversations(?:/|$)", openai.CONVERSATIONS),
        (r"/embeddings/?$", openai.EMBEDDINGS),
        (r"/messages/batches(?:/|$)", anthropic.BATCHES),
        (r"/v1/messages(?:/count_tokens)?/?$|/anthropic/.*rawPredict$", anthropic.MESSAGES),
        (r":(?:(?:stream)?GenerateContent|countTokens)$", gemini.CONTENT),
        (r":(?:embedContent|batchEmbedContents)$", gemini.EMBEDDINGS),
        (rf":batchGenerateContent$|{_GEMINI}batches(?:/|$)", gemini.BATCHES),
        (rf"{_GEMINI}files(?:/|$)", gemini.FILES),
        (_GEMINI, gemini.OTHER),
        (r"/batches(?:/|$)", openai.BATCHES),
        (r"/files(?:/|$)", openai.FILES),
    )
]


@lru_cache(maxsize=64)
def _by_path(path: str) -> Api:
    return next((api for pattern, api in _ROUTES if pattern.search(path)), openai.OTHER)


def api_for(path: str, headers: Container[str] = ()) -> Api:
    """The providers share paths such as ``/v1/files``, where a client's headers tell them apart."""
    api = _by_path(path)
    if "anthropic-version" in headers:
        return {openai.FILES: anthropic.FILES, openai.OTHER: anthropic.OTHER}.get(api, api)
    if "x-goog-api-key" in headers or "x-goog-api-client" in headers or path.startswith(("/upload/", "/download/")):
        return {openai.FILES: gemini.FILES, openai.BATCHES: gemini.BATCHES, openai.OTHER: gemini.OTHER}.get(api, api)
    return api
