"""The policy: everything that the config files say, merged and checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from leakward.catalog.detection import DetectionSettings
from leakward.catalog.hosts import HostPattern, is_loopback
from leakward.catalog.stubs import Stub
from leakward.catalog.vendors import Directory
from leakward.model.terms import Confidence, Zone
from leakward.policy.rules import Action, Rule


class Treatment(StrEnum):
    """What a gateway does with a value."""

    FORWARD = "forward"
    TOKENIZE = "tokenize"
    REDACT = "redact"
    BLOCK = "block"


@dataclass(frozen=True, slots=True, kw_only=True)
class Sink:
    call: str
    vendor: str
    id: str | None = None
    arguments: tuple[int | str, ...] | None = None
    """Positions and keyword names; ``None`` means all."""
    zone: Zone | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ScanSettings:
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Identifiers that always hold personal data, by category."""
    sinks: tuple[Sink, ...] = ()
    sanitizers: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Client:
    """Who is behind one credential."""

    sender: str | None = None
    purpose: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class GatewaySettings:
    blocks_uninspected: bool = False
    max_body: int = 32 << 20
    clients: Mapping[str, Client] = field(default_factory=dict)
    """By the SHA-256 of the credential, in hex."""
    senders: frozenset[str] = frozenset()
    """Those that a header may declare. So for ``purposes``."""
    purposes: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    sender: str | None = None
    home_country: str | None = None
    min_confidence: Confidence = Confidence.MEDIUM
    ignore_hosts: tuple[HostPattern, ...] = ()
    pass_through: tuple[HostPattern, ...] = ()
    directory: Directory = field(default_factory=Directory)
    default: Action = Action.REVIEW
    rules: tuple[Rule, ...] = ()
    strict_fields: bool = False
    unreviewed: Treatment | None = None
    gateway: GatewaySettings = field(default_factory=GatewaySettings)
    detection: DetectionSettings = field(default_factory=DetectionSettings)
    scan: ScanSettings = field(default_factory=ScanSettings)
    known_columns: tuple[str, ...] = ()
    """Columns of a dataset that are known when a prediction is made."""
    stubs: tuple[Stub, ...] = ()
    notices: tuple[str, ...] = ()

    def ignores(self, host: str) -> bool:
        return any(pattern.match(host) for pattern in self.ignore_hosts)

    def passes_through(self, host: str) -> bool:
        """Whether a host's TLS is left unopened, for a client that pins or has a certificate of its own."""
        return any(pattern.match(host) for pattern in self.pass_through)

    def watches(self, host: str) -> bool:
        """Whether traffic to a host is inspected. Loopback is, only where a vendor lists it."""
        return not self.ignores(host) and (not is_loopback(host) or self.directory.recipient(host).known)
