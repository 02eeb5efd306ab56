"""The shape of one config file. Whether its words name real things is for ``vocabulary`` to say."""

from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, ValidationError
from pydantic_core import ErrorDetails

from leakward.model.errors import nearest
from leakward.model.terms import Confidence, Zone
from leakward.policy.document import Document, Place
from leakward.policy.rules import Action

VERSION = 1


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [] if value is None else [value]


def _mapped(value: object) -> object:
    return {} if value is None else value


def _allow_entries(value: object) -> object:
    """A bare value is short for an entry with that value."""
    entries = value if isinstance(value, list) else [] if value is None else [value]
    return [{"values": entry} if type(entry) in (str, int) else entry for entry in entries]


def _spelled(value: object) -> object:
    return str(value) if type(value) is int else value


Word = Annotated[str, Field(min_length=1)]
Words = Annotated[list[Word], BeforeValidator(_listed)]
# An empty selector is a slip, and could as well mean everything as nothing.
Selector = Annotated[list[Word], Field(min_length=1), BeforeValidator(_listed)]
# YAML reads a value of digits as a number.
Value = Annotated[Word, BeforeValidator(_spelled)]
Values = Annotated[list[Value], BeforeValidator(_listed)]
SomeValues = Annotated[list[Value], Field(min_length=1), BeforeValidator(_listed)]
ANY = ["*"]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class VendorEntry(_Section):
    name: Word | None = None
    hosts: Words = []
    country: Word | None = None
    zone: Zone | None = None
    service: Word | None = None
    purpose: Word | None = None
    credentials: Words = []


class RuleEntry(_Section):
    id: Word | None = None
    data: Selector = ANY
    sender: Selector = Field(ANY, alias="from")
    to: Selector = ANY
    purpose: Selector = ANY
    country: Selector = ANY
    country_not: Selector = []
    zone: Selector = ANY
    stages: Selector = ANY
    action: Action
    sanitizers: Words = []
    reason: str | None = None


class SinkEntry(_Section):
    id: Word | None = None
    call: Word
    arguments: Annotated[list[Any], Field(min_length=1), BeforeValidator(_listed)] = ANY
    vendor: Word = "generic"
    zone: Zone | None = None


class ScanSection(_Section):
    names: dict[str, Words] = {}
    sinks: list[SinkEntry] = []
    exclude: Words = []
    sanitizers: Words = []


class AuditSection(_Section):
    known_at_prediction: list[Annotated[str, Field(coerce_numbers_to_str=True)]] = []


class ClientEntry(_Section):
    key_sha256: Annotated[str, Field(coerce_numbers_to_str=True)]
    sender: Word | None = None
    purpose: Word | None = None


class DeclareSection(_Section):
    sender: Words = []
    purpose: Words = []


class GatewaySection(_Section):
    uninspected: Literal["allow", "block"] | None = None
    max_body_mib: Annotated[StrictInt, Field(ge=1, le=64)] | None = None
    clients: list[ClientEntry] = []
    declare: DeclareSection = DeclareSection()
    unreviewed: Literal["allow", "tokenize", "redact", "block"] | None = None


class StubEntry(_Section):
    to: Selector = ANY
    method: Selector = ANY
    path: Selector = ANY
    when: dict[str, Any] = {}
    status: Annotated[StrictInt, Field(ge=200, le=599)] = 200
    headers: dict[str, Annotated[str, Field(coerce_numbers_to_str=True)]] = {}
    json_: Any = Field(None, alias="json")
    body: str | None = None
    events: list[Any] | None = None
    file: Word | None = None


class CategoryEntry(_Section):
    name: Word | None = None
    groups: Words = []
    pattern: Value | None = None
    labels: Words = []
    needs_label: StrictBool | None = None
    validator: Word | None = None
    confidence: Confidence | None = None
    matches: Values = []
    ignores: Values = []


class AllowEntry(_Section):
    """A part that is left empty is an error: as if left out, it would widen the entry."""

    values: SomeValues = []
    pattern: Value = ""
    fields: SomeValues = []
    data: Selector = ANY
    reason: str | None = None


class NerSection(_Section):
    model: Word | None = None
    revision: Value | None = None
    threshold: Annotated[float, Field(ge=0, le=1, strict=True)] | None = None


class DetectSection(_Section):
    categories: Annotated[dict[str, CategoryEntry], BeforeValidator(_mapped)] = {}
    allow: Annotated[list[AllowEntry], BeforeValidator(_allow_entries)] = []
    ner: Annotated[NerSection, BeforeValidator(_mapped)] = NerSection()


class ConfigFile(_Section):
    version: Literal[1, "1"] = 1
    sender: Word | None = None
    home_country: Word | None = None
    min_confidence: Confidence | None = None
    ignore_hosts: Words = []
    pass_through: Words = []
    vendors: dict[str, VendorEntry] = {}
    default: Literal["review", "allow", "deny"] | None = None
    rules: list[RuleEntry] = []
    strict_fields: StrictBool | None = None
    detect: DetectSection = DetectSection()
    scan: ScanSection = ScanSection()
    audit: AuditSection = AuditSection()
    gateway: GatewaySection = GatewaySection()
    stubs: list[StubEntry] = []


def validate(document: Document) -> ConfigFile:
    version = document.root.get("version")
    if isinstance(version, int) and version > VERSION:
        document.fail(
            ["version"], f"version {version} is newer than this Leakward reads ({VERSION}). Upgrade Leakward."
        )
    # A section whose entries are all commented out reads as null.
    settings = {k: v for k, v in document.root.items() if v is not None or k not in _keys(ConfigFile)}
    try:
        config = ConfigFile.model_validate(settings)
    except ValidationError as error:
        # A mistyped key also shows as a missing one, and the typo is the cause.
        first = min(error.errors(), key=lambda found: (found["type"] == "missing", document.line(found["loc"])))
        document.fail(first["loc"], _describe(first))
    return config


_EXPECTED = {
    "string_type": "text",
    "string_too_short": "text",
    "too_short": 'a value, a list or "*"',
    "list_type": "a list",
    "dict_type": "keys with values",
    "model_type": "keys with values",
    "bool_type": "true or false",
    "int_type": "a whole number",
    "float_type": "a number",
}


def _describe(error: ErrorDetails) -> str:
    place, kind, value = error["loc"], error["type"], error["input"]
    key = next(step for step in reversed(place) if isinstance(step, str))
    if kind == "extra_forbidden":
        return f"unknown key '{place[-1]}'. {nearest(str(place[-1]), _keys(_type_at(place[:-1])))}"
    if kind == "missing":
        return f"'{key}' is missing."
    if kind in ("enum", "literal_error"):
        return f"unknown {key} {value!r}. {nearest(str(value), _choices(_type_at(place)))}"
    if kind in _EXPECTED:
        subject = f"each entry of '{key}'" if isinstance(place[-1], int) and kind == "model_type" else f"'{key}'"
        quotes = kind == "string_type" and key in ("pattern", "values", "matches", "ignores") and value is not None
        return f"{subject} must be {_EXPECTED[kind]}." + (" Put it in single quotes." if quotes else "")
    return f"'{key}': {error['msg']}."


def _keys(section: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in section.model_fields.items()}


def _type_at(place: Place) -> Any:
    kind: Any = ConfigFile
    for step in place:
        kind = get_args(kind)[-1] if get_origin(kind) in (list, dict) else _keys(kind)[str(step)]
    return kind


def _choices(kind: Any) -> list[str]:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [member.value for member in kind]
    if get_origin(kind) is Literal:
        return [str(choice) for choice in get_args(kind)]
    return [choice for part in get_args(kind) for choice in _choices(part)]
