"""The result of a check, with its score and verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum
from typing import Any

from leakward.model.advice import Ai, Intelligence, Llm
from leakward.model.arena import Arena
from leakward.model.countries import members
from leakward.model.finding import BlindSpot, Finding
from leakward.model.flow import Contact, Flow
from leakward.model.terms import Severity, Stage, Verdict, Zone
from leakward.model.version import __version__

FORMAT = 1
_PENALTY = {Severity.CRITICAL: 50, Severity.HIGH: 35, Severity.MEDIUM: 15, Severity.LOW: 5, Severity.INFO: 0}


def score(findings: Iterable[Finding]) -> int:
    """The trust score: 100, less 50 a critical finding, 35 a high, 15 a medium and 5 a low one; at least 0."""
    return max(0, 100 - penalty(findings))


def penalty(findings: Iterable[Finding]) -> int:
    return sum(_PENALTY[finding.severity] for finding in findings)


@dataclass(frozen=True, slots=True)
class Gate:
    """When a report fails. With ``fail_on=None`` no severity fails it."""

    fail_on: Severity | None = Severity.HIGH
    fail_under: int | None = None

    def stops(self, finding: Finding) -> bool:
        return self.fail_on is not None and finding.severity.rank >= self.fail_on.rank


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    created: str
    """When the observation was made, as ISO 8601 in UTC."""
    commit: str | None = None
    stages: tuple[Stage, ...]
    scope: tuple[str, ...] = ()
    partial: bool = False
    """Only part of the project was looked at, such as a few of its tests."""
    tiers: tuple[str, ...] = ("rules",)
    degraded: bool = False
    """A tier that was asked for did not run, or did not read everything."""
    home_country: str | None = None
    gate: Gate = Gate()
    flows: tuple[Flow, ...] = ()
    findings: tuple[Finding, ...] = ()
    blind_spots: tuple[BlindSpot, ...] = ()
    contacts: tuple[Contact, ...] = ()
    notices: tuple[str, ...] = ()
    """Worth knowing, and of no weight in the verdict."""
    stats: Mapping[str, Any] = field(default_factory=dict)
    intelligence: Intelligence | None = field(default=None, metadata={"json": "if set"})
    ai: Ai | None = field(default=None, metadata={"json": "if set"})
    llm: Llm | None = field(default=None, metadata={"json": "if set"})
    arena: Arena | None = field(default=None, metadata={"json": "if set"})

    @property
    def trust_score(self) -> int:
        return score(self.findings)

    @property
    def verdict(self) -> Verdict:
        too_low = self.gate.fail_under is not None and self.trust_score < self.gate.fail_under
        if too_low or any(map(self.gate.stops, self.findings)):
            return Verdict.FAIL
        return Verdict.PASS if all(spot.accepted for spot in self.blind_spots) else Verdict.INCOMPLETE

    def is_abroad(self, flow: Flow) -> bool:
        """Whether a flow is not known to stay in the home country."""
        if self.home_country is None or flow.is_logged or (flow.zone is Zone.LOCAL and flow.country is None):
            return False
        return flow.country is None or not members(flow.country) <= members(self.home_country)

    def to_dict(self) -> dict[str, Any]:
        """What ``--format json`` prints."""
        head = {"format": FORMAT, "tool": "leakward", "version": __version__}
        return {**head, "verdict": self.verdict.value, "trust_score": self.trust_score, **plain(self)}


def plain(value: object) -> Any:
    """A model value as JSON types."""
    if isinstance(value, Enum):
        return value.value
    if is_dataclass(value):
        shown = [(item.name, getattr(value, item.name), item.metadata.get("json")) for item in fields(value)]
        result = {name: plain(part) for name, part, when in shown if when is None or (when == "if set" and part)}
        return {**result, "fingerprint": value.fingerprint} if isinstance(value, Flow | BlindSpot) else result
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value
