"""Bytes on the wire to ``(field path, text)``, through any nesting of formats. No I/O.

Each decoder peels one layer and returns ``nodes``; ``registry`` picks the decoder, and ``walk`` follows the nodes.
"""

from leakward.payloads import headers, url
from leakward.payloads.labels import DYNAMODB_RECORD, is_wrapper
from leakward.payloads.limits import MAX_BYTES, MAX_DEPTH
from leakward.payloads.nodes import Blob, Node, Placed
from leakward.payloads.people import BESIDE_CONTACT, NAME_KEYS, is_contact_key, is_persons
from leakward.payloads.reading import ITEM, KEY, Leaf, Reading, Unread, format_path
from leakward.payloads.walk import walk

__all__ = [
    "BESIDE_CONTACT",
    "DYNAMODB_RECORD",
    "ITEM",
    "KEY",
    "MAX_BYTES",
    "MAX_DEPTH",
    "NAME_KEYS",
    "Leaf",
    "Reading",
    "Unread",
    "format_path",
    "is_contact_key",
    "is_persons",
    "is_wrapper",
    "read_body",
    "read_header",
    "read_parsed",
    "read_target",
    "read_text",
]


def read_body(body: bytes, content_type: str = "", content_encoding: str = "") -> Reading:
    """Read a request body. The content type is only a hint."""
    return walk(Blob(body, content_type, content_encoding), (), len(body))


def read_target(target: str) -> Reading:
    """Read a request's path and query, still percent-encoded."""
    return walk(url.target(target), ("url",), len(target), tokens_expected=True)


def read_header(name: str, value: str) -> Reading:
    """Read one header, whose value was decoded from the wire as Latin-1."""
    return walk(headers.decode(name.lower(), value), (), len(value), tokens_expected=True)


def read_parsed(node: Node, path: tuple[str, ...], keys: tuple[str, ...], size: int) -> Reading:
    """Read a part of a document that ``json_text.DECODER`` has parsed from ``size`` characters."""
    return walk(Placed(path, keys, node), (), size)


def read_text(text: str, path: tuple[str, ...] = ()) -> Reading:
    """Read any string and whatever is nested in it. ``path`` prefixes the paths, and adds no keys."""
    return walk(text, path, len(text))
