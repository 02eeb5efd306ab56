"""From what observers saw to the flows, findings and blind spots of a report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from leakward.model.flow import Flow
from leakward.model.report import Report
from leakward.policy.decide import Decision, decide
from leakward.policy.findings import findings
from leakward.policy.lock import Lock, SpotKey
from leakward.policy.settings import Policy

# These mean that the observation as a whole is missing or cut short, which no reviewer can vouch for.
NEVER_ACCEPTED = frozenset(
    {"empty_run", "command_failed", "unfinished_run", "not_recorded", "ner_unavailable", "not_watched"}
)


def decide_all(flows: Iterable[Flow], policy: Policy, lock: Lock) -> list[Decision]:
    least = policy.min_confidence.rank
    return [decide(flow, policy, lock, only_reports=True) for flow in flows if flow.confidence.rank >= least]


def judge(observed: Report, policy: Policy, lock: Lock) -> Report:
    """Complete an observer's report, whose flows are not yet judged or merged."""
    decisions = decide_all(observed.flows, policy, lock)
    alike: dict[tuple[str, ...], list[Flow]] = defaultdict(list)
    for decision in decisions:
        flow = decision.flow
        alike[flow.vendor, flow.country or "", flow.data, flow.field, flow.route].append(flow)
    return replace(
        observed,
        home_country=policy.home_country,
        notices=(*policy.notices, *observed.notices),
        flows=tuple(_merge(alike[key]) for key in sorted(alike)),
        findings=(*findings(decisions, policy), *observed.findings),
        blind_spots=tuple(
            replace(spot, accepted=spot.kind not in NEVER_ACCEPTED and SpotKey.of(spot) in lock.blind_spots)
            for spot in observed.blind_spots
        ),
    )


def _merge(flows: Sequence[Flow]) -> Flow:
    """One flow seen at several hosts, stages or paths. It is as bad as the worst of them."""
    worst = max(flows, key=lambda flow: (flow.status.rank, flow.confidence.rank))
    return replace(
        worst,
        hosts=tuple(sorted({host for flow in flows for host in flow.hosts})),
        region=", ".join(sorted({flow.region for flow in flows if flow.region})) or None,
        count=sum(flow.count for flow in flows),
        mocked=all(flow.mocked for flow in flows),
        stages=tuple(sorted({stage for flow in flows for stage in flow.stages}, key=lambda stage: stage.rank)),
        locations=tuple(sorted({place for flow in flows for place in flow.locations}, key=lambda place: place.order)),
    )
