"""The one server that calls go to: its address, and the connections to it."""

import ssl
from collections.abc import Mapping
from pathlib import Path
from traceback import extract_tb
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import certifi
from aiohttp.http import HttpProcessingError
from yarl import URL

from leakward.catalog.hosts import is_loopback, join_host
from leakward.gateway.serving.refusal import RefusalError
from leakward.model.errors import InputError

CONNECT_SECONDS = 15
LONGEST_LINE = 64 * 1024  # of a request line or a header


class Origin:
    """The environment is read once, here."""

    def __init__(self, url: URL, environ: Mapping[str, str]) -> None:
        self.address, self.host = str(url.origin()), join_host(url.raw_host or "", url.port)
        self._proxy = None if is_loopback(self.host) else _proxy(url, environ)
        secured = url.scheme == "https" or (self._proxy and self._proxy.scheme == "https")
        self._context = _trust(environ) if secured else None

    def url(self, target: str) -> URL:
        """``target`` starts with a slash, so it cannot reach into the authority."""
        return URL(self.address + target, encoded=True)

    def session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=self._context or True),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=None, connect=CONNECT_SECONDS),
            skip_auto_headers=("Accept", "Accept-Encoding", "Content-Type", "User-Agent"),
            proxy=self._proxy,
            max_line_size=LONGEST_LINE,
            max_field_size=LONGEST_LINE,
        )


def explained(error: Exception, address: str) -> RefusalError:
    """An exception's own message may quote the call."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, aiohttp.ClientError | HttpProcessingError | TimeoutError):
        message = f"Leakward got no whole reply from {address}: {_trouble(error)}."
        return RefusalError(504 if isinstance(error, TimeoutError) else 502, "upstream_failed", message)
    frame = extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return RefusalError(500, "internal_error", f"Leakward failed with {type(error).__name__} at {place}.")


def _trouble(error: BaseException) -> str:
    """aiohttp's own messages quote the URL."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "its certificate is not trusted; add its CA to SSL_CERT_FILE"
    if isinstance(error, aiohttp.ClientSSLError):
        return "TLS with it failed"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy refused the connection with {error.status}"
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return "the proxy cannot be reached"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "its name does not resolve"
    if isinstance(error, aiohttp.ClientConnectorError):
        return "the connection failed"
    if isinstance(error, TimeoutError):
        return f"no connection in {CONNECT_SECONDS} s"
    return "its reply is not valid HTTP" if isinstance(error, aiohttp.ClientResponseError) else "its reply broke off"


def web_url(text: str) -> URL | None:
    try:
        url = URL(text)
        return url if url.scheme in ("http", "https") and url.host and url.port else None
    except ValueError:
        return None


def _proxy(url: URL, environ: Mapping[str, str]) -> URL | None:
    variables = (f"{url.scheme}_proxy", f"{url.scheme.upper()}_PROXY", "all_proxy", "ALL_PROXY")
    name = next((name for name in variables if environ.get(name)), None)
    exempt = environ.get("no_proxy") or environ.get("NO_PROXY") or ""
    if name is None or proxy_bypass_environment(f"{url.raw_host}:{url.port}", {"no": exempt}):
        return None
    if (proxy := web_url(environ[name] if "://" in environ[name] else f"http://{environ[name]}")) is None:
        raise InputError(f"{name} is not an http:// or https:// proxy. Unset it, or list the upstream in NO_PROXY.")
    return proxy


def _trust(environ: Mapping[str, str]) -> ssl.SSLContext:
    file, folder = environ.get("SSL_CERT_FILE") or None, environ.get("SSL_CERT_DIR") or None
    try:
        context = ssl.create_default_context(cafile=file, capath=folder)
    except OSError:
        raise InputError(f"SSL_CERT_FILE: {file} cannot be read as PEM certificates.") from None
    if not (file or folder or Path(ssl.get_default_verify_paths().openssl_cafile).is_file()):
        context.load_verify_locations(certifi.where())
    context.set_alpn_protocols(["http/1.1"])
    return context
