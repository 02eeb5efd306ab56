"""Checks of time and of groups."""

from collections.abc import Iterator

from leakward.datasets.tables.findings import QUESTION, finding, percent, shares, skipped
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.table import Column
from leakward.model.finding import BlindSpot, Finding
from leakward.model.terms import Severity

HIGH, MEDIUM = Severity.HIGH, Severity.MEDIUM
_MANY_SHARED = 0.05
_FEW_GROUPS = 5


def _coverage(profile: Profile, column: Column, check: str, what: str) -> tuple[int, list[BlindSpot]]:
    """How many test rows have a value in the column, and a blind spot if any row has none."""
    tested = profile.engine.rows(f"SELECT count({column.sql}) FROM test")[0][0] if profile.test_rows else 0
    missing = profile.rows - profile.facts[column].present + profile.test_rows - tested
    detail = f"{missing:,} rows have no value in '{column.name}', so their {what} was not checked."
    return tested, [skipped(check, detail, "Fill in or drop those rows.")] if missing else []


def times(profile: Profile, time: Column, candidates: list[Column]) -> Iterator[Finding | BlindSpot]:
    engine, t = profile.engine, time.sql
    tested, gaps = _coverage(profile, time, "temporal_leakage", "place in time")
    yield from gaps
    if tested:
        ((late,),) = engine.rows(f"SELECT count(*) FROM train WHERE {t} > (SELECT min({t}) FROM test)")
        ((early,),) = engine.rows(f"SELECT count(*) FROM test WHERE {t} < (SELECT max({t}) FROM train)")
        if late:
            detail = (
                f"{late:,} of the {profile.rows:,} training rows ({percent(late / profile.rows)}) are later than the "
                f"first test row, by '{time.name}'."
            )
            parts = [
                ("Training rows after the first test row", late, profile.rows),
                ("Test rows before the last training row", early, tested),
            ]
            yield finding("temporal_leakage", HIGH, detail, [time], shares("Where the two periods overlap", parts))
    if time.type != "time" and any(column.type == "time" for column in candidates):
        detail = f"'{time.name}' holds numbers, so the columns of dates were not compared with it."
        yield skipped("later dates", detail, "Write it as dates, like 2024-01-31.")
    for column in (c for c in candidates if c.type == time.type == "time" and c is not time):
        # Against a day that has no clock, only the next day is later.
        margin = f"CASE WHEN {t} % 86400 = 0 THEN 86399 ELSE 0 END"
        ((later, both),) = engine.rows(
            f"SELECT count(CASE WHEN {column.sql} > {t} + {margin} THEN 1 END), count({column.sql} + {t}) FROM train"
        )
        if later:
            detail = (
                f"'{column.name}' is later than '{time.name}', the moment of prediction, in {later:,} of {both:,} "
                f"rows ({percent(later / both)})."
            )
            plot = shares("Rows that have both", [("Later than the prediction", later, both)])
            yield finding("temporal_leakage", MEDIUM, detail, [column], plot, QUESTION)


def groups(profile: Profile, group: Column) -> Iterator[Finding | BlindSpot]:
    engine, g = profile.engine, group.sql
    tested, gaps = _coverage(profile, group, "group_overlap", "group")
    yield from gaps
    if tested:
        key = f"lower({g})" if group.type == "text" else g
        ((rows, shared),) = engine.rows(
            f"SELECT count(*), count(DISTINCT {key}) FROM test WHERE {key} IN (SELECT {key} FROM train)"
        )
        if rows:
            detail = (
                f"{shared:,} of the groups in '{group.name}' are on both sides of the split. They have "
                f"{percent(rows / tested)} of the test rows."
            )
            plot = shares("Test rows", [("Of a group that was trained on", rows, tested)])
            yield finding("group_overlap", HIGH if rows >= _MANY_SHARED * tested else MEDIUM, detail, [group], plot)
    sizes = f"SELECT count(*) AS n FROM train WHERE {g} IS NOT NULL GROUP BY {g}"
    ((count, largest, repeated, total),) = engine.rows(
        f"SELECT count(*), max(n), sum(CASE WHEN n > 1 THEN n ELSE 0 END), sum(n) FROM ({sizes}) t"
    )
    if not count:
        return
    if count < _FEW_GROUPS or largest > total / 2:
        detail = (
            f"'{group.name}' has {count:,} groups, and the largest has {percent(largest / total)} of the rows. A "
            "split by group rests on few of them."
        )
    elif repeated and not profile.test_rows:
        detail = (
            f"{percent(repeated / total)} of the rows share their '{group.name}' with another. A split at random "
            "would put them on both sides."
        )
    else:
        return
    plot = shares(
        "Training rows", [("In a group of several", repeated, total), ("In the largest group", largest, total)]
    )
    yield finding("group_leakage_risk", MEDIUM, detail, [group], plot)
