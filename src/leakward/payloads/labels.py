"""Which keys describe a value, and what they say about it."""

import re
from collections.abc import Sequence

from leakward.payloads import people
from leakward.payloads.charsets import well_formed
from leakward.payloads.nodes import Fields, Node, Placed, Verbatim
from leakward.payloads.patterns import lazy
from leakward.payloads.reading import ITEM

_NAME_KEYS = frozenset("name Name key Key field Field ParameterKey ParameterName AttributeName TagKey".split())
_VALUE_KEYS = frozenset([None, *"value Value values Values ParameterValue AttributeValue TagValue".split()])
_TYPES = "string int integer long double number bytes binary blob array map kvlist stringList".split()
_WRAPPERS = frozenset(
    spelling for kind in _TYPES for spelling in (f"{kind}Value", f"{kind[0].upper()}{kind[1:]}Value", f"{kind}_value")
)
# DynamoDB's and Avro's wrappers are ordinary keys unless they stand alone.
_LONE_WRAPPERS = frozenset("S N B SS NS BS L M string long".split())
DYNAMODB_RECORD = "Item"
"""Around wrapped values it is any record, and does not say that a ``name`` is a product's."""
_NOTABLE = _VALUE_KEYS | _WRAPPERS | _LONE_WRAPPERS | people.NAME_KEYS | {ITEM, DYNAMODB_RECORD, "data"}

_MOST_CONTACTS = 8

_PAIR_NAME = lazy(r"[A-Za-z][\w.-]{0,63}")
_WORDS = lazy(r"[A-Za-z_]{0,11}|[a-z_]*|(?:[A-Z]?[a-z]{2,}+)++")
_SEALED = lazy(r"signature|encrypted|cipher|(?:token|cursor|request_?state)$", re.IGNORECASE)


def of_fields(fields: Fields) -> Sequence[tuple[str | None, str | None, Node]]:
    """Give each field as key, label and value. A label of ``None`` leaves the enclosing one in force."""
    plain = [(key, key, value) for key, value in fields if key not in _NOTABLE and key and key.isascii()]
    if len(plain) == len(fields):
        return plain
    name = next((value for key, value in fields if key in _NAME_KEYS and _is_name(value)), None)
    redacted = ("type", "redacted_thinking") in fields
    contacts: list[str] | None = None
    labelled: list[tuple[str | None, str | None, Node]] = []
    for key, value in fields:
        label = key = key and well_formed(key)
        if isinstance(name, str) and (key in _VALUE_KEYS or key in _WRAPPERS):
            label = well_formed(name)
        elif key == ITEM or key in _WRAPPERS or (key in _LONE_WRAPPERS and len(fields) == 1) or _is_record(key, value):
            label = None
        elif key in people.NAME_KEYS and (text := _text(value))[:1].isupper():
            if contacts is None:
                contacts = [_text(inner) for other, inner in fields if other and people.is_contact_key(other)]
            if people.is_persons(text, contacts[:_MOST_CONTACTS]):
                value = Placed((), (people.BESIDE_CONTACT,), value)
        elif redacted and key == "data" and type(value) is str:
            value = Verbatim(well_formed(value))  # Encrypted, under a key that does not say so.
        labelled.append((key, label, value))
    return labelled


def is_wrapper(key: str | None) -> bool:
    """Whether a key, alone in its object, only gives the type of its value."""
    return key in _LONE_WRAPPERS or key in _WRAPPERS


def _is_wrapped(value: Node) -> bool:
    return type(value) is Fields and len(value) == 1 and is_wrapper(value[0][0])


def _is_record(key: str | None, value: Node) -> bool:
    return key == DYNAMODB_RECORD and type(value) is Fields and any(_is_wrapped(inner) for _, inner in value)


def _text(value: Node) -> str:
    """What a field holds, through a wrapper or as the first of a list."""
    if isinstance(value, list) and value:
        value = value[0][1] if _is_wrapped(value) else value[0]
    return str(value) if type(value) in (str, Verbatim, int) else ""


def _is_name(value: Node) -> bool:
    return type(value) is str and 0 < len(value) <= 200


def of_pair(items: list[Node], path: tuple[str, ...]) -> str | None:
    """The name in ``["email", value]``. Right under a key, two strings are more likely just two strings."""
    if len(items) == 2 and type(name := items[0]) is str and path[-1:] in ((), (ITEM,)) and _PAIR_NAME.fullmatch(name):
        return name
    return None


def may_hold_value(key: str) -> bool:
    return key != ITEM and not _WORDS.fullmatch(key)


def is_sealed(keys: tuple[str, ...]) -> bool:
    """Whether the key announces something signed or encrypted, which the sender only hands back."""
    return bool(keys and _SEALED.search(keys[-1][-64:]))
