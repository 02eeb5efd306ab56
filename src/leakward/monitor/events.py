"""What is recorded by hand becomes a request, so that it is inspected like any other."""

import dataclasses
import json
from collections.abc import Mapping
from urllib.parse import urlsplit

from leakward.catalog.hosts import join_host
from leakward.catalog.vendors import Recipient
from leakward.inspection.recipients import LOG, recipient_named
from leakward.model.errors import InputError, nearest
from leakward.policy.settings import Policy

JSON = (("content-type", "application/json"),)


def addressed(policy: Policy, to: str) -> tuple[str, Recipient]:
    """With its host, or else a name in brackets, which no host has."""
    name = to.lower()
    if "://" in name:
        try:
            url = urlsplit(name)
            name = join_host(url.hostname or "", url.port)
        except ValueError:
            raise InputError("`to` is not a valid URL.") from None
        return name, policy.directory.recipient(name)
    try:
        recipient = Recipient(LOG) if name == LOG.id else recipient_named(policy, name)
    except InputError:  # it quotes the name, which may be a person's or a phone number
        raise InputError(f"`to` is no vendor's id, host or URL. {nearest(name, policy.directory.vendors)}") from None
    return f"({name})" if recipient.known and name == recipient.vendor.id else name, recipient


def body_of(kind: str, content: object) -> bytes:
    return json.dumps({kind: _keyed(content)}, default=_plain).encode()


def _keyed(value: object) -> object:
    """JSON refuses keys other than text and numbers."""
    if isinstance(value, Mapping):
        return {str(key): _keyed(item) for key, item in value.items()}
    return [_keyed(item) for item in value] if isinstance(value, list | tuple | set | frozenset) else value


def _plain(value: object) -> object:
    if isinstance(value, bytes | bytearray):
        return value.decode()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return _keyed({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if callable(dump := getattr(value, "model_dump", None)):
        return _keyed(dump())
    if hasattr(value, "__next__") or hasattr(value, "read") or hasattr(value, "shape"):
        raise _unreadable(value)
    attributes = {name: item for name, item in getattr(value, "__dict__", {}).items() if not name.startswith("_")}
    if not attributes and type(value).__str__ is object.__str__:
        slots = (name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ()))
        attributes = {name: getattr(value, name, None) for name in slots if not name.startswith("_")}
        if not attributes and type(value).__repr__ is object.__repr__:
            raise _unreadable(value)
    return _keyed(attributes) if attributes else str(value)


def _unreadable(value: object) -> InputError:
    return InputError(f"a {type(value).__name__} cannot be recorded. Give its content as lists, mappings or text.")
