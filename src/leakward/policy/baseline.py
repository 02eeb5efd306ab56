"""Changes to the lock: accepting what was seen, and dropping what no longer is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from leakward.model.errors import InputError
from leakward.model.flow import LOGS
from leakward.model.report import Report
from leakward.model.scan import PIPELINE
from leakward.model.terms import Stage, Status
from leakward.policy.judge import NEVER_ACCEPTED, decide_all, judge
from leakward.policy.lock import Entry, FlowKey, Lock, SpotKey, merged
from leakward.policy.settings import Policy

_Key = TypeVar("_Key", FlowKey, SpotKey)


def updated(observed: Report, policy: Policy, lock: Lock, *, prune: bool = False, blind_spots: bool = False) -> Lock:
    lock = _accept_flows(observed, policy, lock)
    if blind_spots:
        lock = _accept_blind_spots(observed, lock)
    if not prune:
        return lock
    refusal = "--prune would drop reviews on the strength of a run that {}. The lock is unchanged."
    if kinds := sorted({spot.kind for spot in judge(observed, policy, lock).blind_spots if not spot.accepted}):
        raise InputError(refusal.format(f"is incomplete ({', '.join(kinds)}; see `leakward report`)"))
    if observed.partial:
        some = " or ".join("files" if stage is Stage.CODE else "tests" for stage in observed.stages)
        raise InputError(refusal.format(f"is partial, since it selected only some {some}"))
    if observed.stats.get("rules") == PIPELINE:
        raise InputError(refusal.format("is partial, since its scan ran only the pipeline rules"))
    if observed.stats.get("mode") == "import":
        raise InputError(refusal.format("is partial, since it holds only imported recordings"))
    return _prune(observed, lock)


def changes(before: Lock, after: Lock) -> list[str]:
    """A line for each entry that was added, dropped or given other fields."""
    lines = []
    for key in sorted({*before.flows, *after.flows}):
        old, new = before.flows.get(key), after.flows.get(key)
        if old is None or new is None or old.fields != new.fields:
            sign = "+" if old is None else "-" if new is None else "~"
            fields = f": {', '.join(sorted(new.fields))}" if new and new.fields else ""
            country = f" ({key.country or 'country unknown'})" if key.country or key.vendor != LOGS else ""
            lines.append(f"{sign} {key.data} to {key.vendor}{country}{fields}")
    for spot in sorted(before.blind_spots.keys() ^ after.blind_spots.keys()):
        lines.append(f"{'+' if spot in after.blind_spots else '-'} blind spot {spot.kind} at {spot.where}")
    return lines


def left_open(observed: Report, policy: Policy, lock: Lock) -> list[str]:
    """Why a check will still not pass."""
    report = judge(observed, policy, lock)
    return [
        *(f"not accepted: {finding.detail}" for finding in report.findings if finding.flows),
        *(f"not checked: {s.where}: {s.detail} {s.fix}" for s in report.blind_spots if not s.accepted),
    ]


def _accept_flows(observed: Report, policy: Policy, lock: Lock) -> Lock:
    """Add the raw flows that are under review. Nothing is dropped, since a partial run must not erase reviews."""
    flows = [decision.flow for decision in decide_all(observed.flows, policy, lock)]
    flows = [flow for flow in flows if flow.status in (Status.NEW, Status.ACCEPTED)]
    # An entry for a host moves to its vendor and country once they are known. Left, it would accept any country.
    moved = {key: FlowKey.of(flow) for flow in flows for key in lock.keys_for(flow)}
    kept = [(moved.get(key, key), entry) for key, entry in lock.flows.items()]
    return replace(lock, flows=merged([*kept, *((FlowKey.of(f), _sighting(f.field, f.stages)) for f in flows)]))


def _accept_blind_spots(observed: Report, lock: Lock) -> Lock:
    seen = [
        (SpotKey.of(spot), _sighting("", observed.stages))
        for spot in observed.blind_spots
        if spot.kind not in NEVER_ACCEPTED
    ]
    return replace(lock, blind_spots=merged([*lock.blind_spots.items(), *seen]))


def _prune(observed: Report, lock: Lock) -> Lock:
    """Drop what the observed stages no longer show. What another stage saw is not this observation's to drop."""
    stages = frozenset(observed.stages)
    flows = merged((key, _sighting(flow.field, flow.stages)) for flow in observed.flows for key in lock.keys_for(flow))
    spots = {SpotKey.of(spot): Entry() for spot in observed.blind_spots}
    return replace(lock, flows=_kept(lock.flows, flows, stages), blind_spots=_kept(lock.blind_spots, spots, stages))


def _sighting(field: str, stages: tuple[Stage, ...]) -> Entry:
    return Entry(fields=frozenset({field} - {""}), stages=frozenset(stages))


def _kept(entries: Mapping[_Key, Entry], seen: Mapping[_Key, Entry], stages: frozenset[Stage]) -> dict[_Key, Entry]:
    kept = {}
    for key, entry in entries.items():
        elsewhere = entry.stages - stages
        if key in seen:
            kept[key] = entry if elsewhere else replace(entry, fields=entry.fields & seen[key].fields)
        elif elsewhere:
            kept[key] = replace(entry, stages=elsewhere)
    return kept
