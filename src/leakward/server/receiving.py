"""Takes in an uploaded run. Bad news counts whenever it comes, and good news only if it is new."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path

from leakward.model.errors import InputError
from leakward.model.summary import Summary
from leakward.model.terms import Stage, Verdict
from leakward.model.trust import Entry, Past, Standing
from leakward.server.standing import flaws, is_stale, merit, standing
from leakward.store import database
from leakward.store.history import Runs

_CLOCK_SKEW = timedelta(minutes=5)


class Outcome(StrEnum):
    CURRENT = "current"
    LATE = "late"
    DUPLICATE = "duplicate"


def receive(path: Path, project: str, summary: Summary, now: str) -> tuple[Outcome, Standing]:
    """When it returns, the run is on disk."""
    if summary.verdict is Verdict.PASS and _is_ahead(max(summary.moments), now):
        raise InputError(f"The run is dated in the future: it is {now} here. Set the clock, and record it again.")
    with database.transaction(path, writes=True) as connection:
        runs = Runs(connection, project)
        if runs.has(summary):
            return Outcome.DUPLICATE, standing(runs.current(), now)
        # A wrong clock must neither lose a failure nor make all later runs look old.
        measured = {stage: _believed(moment, now) for stage, moment in summary.measured.items()}
        newest = max(_believed(moment, now) for moment in summary.moments)
        entry = _entry(summary, measured, newest, runs.past(), now)
        runs.add(entry, measured, newest, clean=not flaws(summary))
        return Outcome.CURRENT if entry.followed else Outcome.LATE, standing(runs.current(), now)


def _entry(summary: Summary, measured: Mapping[Stage, str], newest: str, past: Past, now: str) -> Entry:
    # A pass is as old as its oldest part. Anything else is as young as the newest run, so that nobody can fade a
    # red badge to grey with an old failure.
    dated = min(measured.values()) if summary.verdict is Verdict.PASS else max(newest, past.newest)
    recent = [stage for stage, since in past.reported.items() if not is_stale(since, now)]
    missing = (stage for stage in recent if measured and stage not in measured)
    entry = Entry(summary=summary, received=now, dated=min(dated, now), followed=True, left_out=next(missing, None))
    if past.current is None or _is_new(measured, newest, past) or merit(entry) < merit(past.current):
        return entry
    return replace(entry, followed=False)


def _is_new(measured: Mapping[Stage, str], newest: str, past: Past) -> bool:
    if not measured:
        return newest > past.newest
    pairs = [(moment, past.measured.get(stage, "")) for stage, moment in measured.items()]
    moves_on = all(mine >= known for mine, known in pairs) and any(mine > known for mine, known in pairs)
    return moves_on and newest > past.newest_setback


def _believed(moment: str, now: str) -> str:
    return now if _is_ahead(moment, now) else moment


def _is_ahead(moment: str, now: str) -> bool:
    return datetime.fromisoformat(moment) - datetime.fromisoformat(now) > _CLOCK_SKEW
