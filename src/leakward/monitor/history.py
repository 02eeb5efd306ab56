"""What a deployment has produced so far, and the alerts that one more run gives. No I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from leakward.model.errors import InputError
from leakward.model.terms import Severity
from leakward.monitor.alerts import Alert
from leakward.monitor.drift import Drift
from leakward.policy.judge import NEVER_ACCEPTED

MOST_FLOWS = 5_000
BLIND_RUNS = 30
_SEEING_RUNS = 5
_LONGEST_NAME = 255
_NAMED = 5
_REVIEWED = ("accepted", "allowed", "sanitized")


class Outcome(NamedTuple):
    """What a monitor needs of a report."""

    project: str | None
    verdict: str
    score: int | None
    """``None`` for a run that was not checked, whose 100 would flatter."""
    severities: set[str]
    flows: dict[tuple[str, str], bool]
    """Each with whether it is reviewed."""

    @classmethod
    def of(cls, report: Mapping[str, Any]) -> "Outcome":
        score = report.get("trust_score")
        if not isinstance(score, int | float) or not 0 <= score <= 100:
            raise InputError("record() takes a report, or its to_dict(), with a trust_score from 0 to 100.")
        findings, verdict = report.get("findings") or (), report.get("verdict")
        flows: dict[tuple[str, str], bool] = {}
        for flow in report.get("flows") or ():
            pair = str(flow["vendor"])[:_LONGEST_NAME], str(flow["data"])[:_LONGEST_NAME]
            flows[pair] = flows.get(pair, True) and flow.get("status") in _REVIEWED
        is_void = report.get("degraded") or any(
            s.get("kind") in NEVER_ACCEPTED for s in report.get("blind_spots") or ()
        )
        is_empty = verdict == "incomplete" and not (findings or flows)
        return cls(
            str(report["scope"][0])[:_LONGEST_NAME] if report.get("scope") else None,
            verdict if verdict in ("pass", "fail", "incomplete") else "unknown",
            None if is_void or is_empty else round(score),
            {Severity(finding["severity"]).value for finding in findings},
            flows,
        )


@dataclass(slots=True)
class History:
    drift: Drift = field(default_factory=Drift)
    severities: set[str] = field(default_factory=set)
    flows: set[tuple[str, str]] = field(default_factory=set)
    is_blind: bool = False
    streak: int = 0
    """The latest runs in a row that speak for changing ``is_blind``."""

    def add(self, outcome: Outcome, drop: float) -> Iterator[Alert]:
        yield from self._first_seen(outcome)
        yield from self._sight(outcome.score is not None)
        if outcome.score is not None and (change := self.drift.add(outcome.score, drop)):
            words = f"{change.score:.1f} over the last {change.runs} runs, against {change.level:.1f} before."
            if change.has_fallen:
                yield Alert(kind="drift", message=f"The trust score has fallen to {words}")
            else:
                yield Alert(kind="recovery", message=f"The trust score is back at {words}", ends="drift")

    def _first_seen(self, outcome: Outcome) -> Iterator[Alert]:
        severities = sorted(outcome.severities - self.severities, key=lambda name: -Severity(name).rank)
        new = sorted(outcome.flows.keys() - self.flows)[: MOST_FLOWS - len(self.flows)]
        # In the very first run, what has been reviewed is no news.
        flows = [pair for pair in new if self.flows or self.drift.count or not outcome.flows[pair]]
        self.severities.update(severities)
        self.flows.update(new)
        news = [f"a finding of severity {name}" for name in severities]
        news += [f"{data} to {vendor}" for vendor, data in flows[:_NAMED]]
        news += [f"and {len(flows) - _NAMED} more"] * (len(flows) > _NAMED)
        if news:
            message = f"Seen for the first time: {', '.join(news)}."
            if new and len(self.flows) == MOST_FLOWS:
                message += f" That makes {MOST_FLOWS:,} flows, so no later one is announced."
            yield Alert(kind="first_seen", message=message, severities=tuple(severities), flows=tuple(flows))

    def _sight(self, was_checked: bool) -> Iterator[Alert]:
        self.streak = self.streak + 1 if was_checked == self.is_blind else 0
        if self.streak >= (_SEEING_RUNS if self.is_blind else BLIND_RUNS):
            self.is_blind, self.streak = not self.is_blind, 0
            if self.is_blind:
                message = f"None of the last {BLIND_RUNS} runs could be checked. Their blind spots say why."
                yield Alert(kind="blind", message=message)
            else:
                yield Alert(kind="recovery", message="Runs are being checked again.", ends="blind")
