"""A client that follows an address in a reply sends its raw body there, so such addresses must lead back here."""

from aiohttp import web
from yarl import URL

from leakward.gateway.serving.refusal import RefusalError

_MAY_RESEND = frozenset([301, 302, 307, 308])


def location(value: str, status: int, asked: URL, request: web.BaseRequest) -> str:
    """``asked`` is the URL that the upstream answered."""
    url = _resolved(value, asked)
    if (url.scheme, url.host, url.port) == (asked.scheme, asked.host, asked.port):
        return _here(url, request)
    if status in _MAY_RESEND and request.body_exists:
        raise RefusalError(
            502,
            "redirected",
            "The upstream redirects to another address, where the client would send its request unscanned. "
            "Give that address as --upstream.",
        )
    return str(url)


def upload_url(value: str, asked: URL, request: web.BaseRequest) -> str:
    """Where Gemini takes a file's content. It names its public host even behind another relay."""
    return _here(_resolved(value, asked), request)


def _resolved(value: str, asked: URL) -> URL:
    try:
        return asked.join(URL(value, encoded=True))
    except ValueError:
        raise RefusalError(502, "redirected", "The upstream points to an address that is not a URL.") from None


def _here(url: URL, request: web.BaseRequest) -> str:
    secured = request.headers.get("X-Forwarded-Proto", "").lower().startswith("https")
    return f"{'https' if secured else 'http'}://{request.host}{url.raw_path_qs}"
