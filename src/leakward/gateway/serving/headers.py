"""Which headers belong to one connection, to the gateway, or to the credential."""

from collections.abc import Iterator

from multidict import CIMultiDictProxy

from leakward.gateway.identity import digest

CREDENTIALS = frozenset(["authorization", "x-api-key", "api-key", "x-goog-api-key"])
OWN_PREFIX = "x-leakward-"
OF_THE_BYTES = frozenset("content-encoding content-length content-md5 content-digest repr-digest digest".split())
"""These no longer hold once a body is decoded or changed."""

_OF_ONE_HOP = frozenset(
    "connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer transfer-encoding "
    "upgrade alt-svc".split()
)


def end_to_end(headers: CIMultiDictProxy[str]) -> Iterator[tuple[str, str, str]]:
    """Each with its name in lower case first."""
    named = {name.strip() for value in headers.getall("Connection", ()) for name in value.lower().split(",")}
    for name, value in headers.items():
        if (lower := name.lower()) not in _OF_ONE_HOP and lower not in named:
            yield lower, name, value if value.isascii() else _writable(value)


def keys_in(headers: CIMultiDictProxy[str]) -> list[str]:
    """The credentials themselves, without a scheme such as ``Bearer``."""
    return [value.rpartition(" ")[2] for name in CREDENTIALS if name in headers for value in headers.getall(name)]


def caller_of(keys: list[str]) -> str:
    """All keys count, since a client may send a placeholder beside its real one."""
    return digest("\n".join(sorted(set(filter(None, keys)))))


def for_reading(headers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Asks for a reply that can be rewritten as it comes: uncompressed, and not a range of it."""
    kept = [header for header in headers if header[0].lower() not in ("accept-encoding", "range", "if-range")]
    return [*kept, ("Accept-Encoding", "identity")]


def _writable(value: str) -> str:
    """aiohttp reads bytes that are not UTF-8 as surrogates, and cannot write those."""
    try:
        value.encode()
    except UnicodeEncodeError:
        return value.encode(errors="surrogateescape").decode("latin-1")
    return value
