"""The one place where a run gets its word and its colour."""

from datetime import datetime, timedelta

from leakward.model.summary import Summary
from leakward.model.terms import Stage, Verdict
from leakward.model.trust import FRESH_DAYS, Color, Entry, Standing, State

_COLORS = {State.PASS: Color.GREEN, State.FAIL: Color.RED}


def standing(entry: Entry | None, now: str) -> Standing:
    if entry is None:
        return Standing(State.EMPTY, Color.GREY)
    fresh = as_it_came(entry)
    return Standing(State.STALE, Color.GREY, entry, fresh.flaws) if is_stale(entry.dated, now) else fresh


def as_it_came(entry: Entry) -> Standing:
    """Whatever its age."""
    found = flaws(entry.summary, entry.left_out)
    state = found[0] if found else State.PASS
    return Standing(state, _COLORS.get(state, Color.AMBER), entry, found)


def flaws(summary: Summary, left_out: Stage | None = None) -> tuple[State, ...]:
    policy = summary.policy
    tests = {
        State.FAIL: summary.verdict is Verdict.FAIL,
        State.INCOMPLETE: summary.verdict is Verdict.INCOMPLETE,
        State.DEGRADED: summary.degraded,
        State.LAX: policy is not None and (policy.default == "allow" or policy.catch_all),
        State.PARTIAL: summary.partial or left_out is not None,
    }
    return tuple(state for state, holds in tests.items() if holds)


def merit(entry: Entry) -> tuple[int, int]:
    """More is better."""
    return list(State).index(as_it_came(entry).state), entry.summary.trust_score or 0


def is_stale(moment: str, now: str) -> bool:
    return datetime.fromisoformat(now) - datetime.fromisoformat(moment) > timedelta(days=FRESH_DAYS)
