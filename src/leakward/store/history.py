"""The runs that a server has been sent. They are only ever added to."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from sqlite3 import Connection

from leakward.model.summary import Summary
from leakward.model.terms import Stage
from leakward.model.trust import Entry, History, Past
from leakward.store import database

_RECENT = 30


class Runs:
    """One project's, within a transaction."""

    def __init__(self, connection: Connection, project: str) -> None:
        self._connection, self._project = connection, project

    def current(self) -> Entry | None:
        return next(iter(self._last(1, "followed")), None)

    def recent(self) -> list[Entry]:
        return self._last(_RECENT, "1")

    def has(self, summary: Summary) -> bool:
        query = "SELECT 1 FROM runs WHERE project = ? AND digest = ?"
        return self._connection.execute(query, (self._project, _digest(summary))).fetchone() is not None

    def past(self) -> Past:
        query = "SELECT max(code), max(test), max(newest), max(CASE WHEN NOT clean THEN newest END) FROM runs"
        code, test, newest, setback = self._connection.execute(
            f"{query} WHERE project = ?", (self._project,)
        ).fetchone()
        measured = {stage: moment for stage, moment in ((Stage.CODE, code), (Stage.TEST, test)) if moment}
        return Past(
            current=self.current(),
            measured=measured,
            reported={stage: self._reported(stage) for stage in measured},
            newest=newest or "",
            newest_setback=setback or "",
        )

    def add(self, entry: Entry, measured: Mapping[Stage, str], newest: str, *, clean: bool) -> None:
        row = {
            "project": self._project,
            "received": entry.received,
            "digest": _digest(entry.summary),
            "verdict": entry.summary.verdict,
            "clean": clean,
            "followed": entry.followed,
            "code": measured.get(Stage.CODE),
            "test": measured.get(Stage.TEST),
            "newest": newest,
            "dated": entry.dated,
            "left_out": entry.left_out,
            "summary": entry.summary.model_dump_json(),
        }
        # A trigger checks the id, and cannot see one that SQLite picks.
        values = "(SELECT coalesce(max(id), 0) + 1 FROM runs)" + "".join(f", :{name}" for name in row)
        self._connection.execute(f"INSERT INTO runs (id, {', '.join(row)}) VALUES ({values})", row)

    def _reported(self, stage: Stage) -> str:
        query = f"SELECT max(received) FROM runs WHERE project = ? AND {stage} NOT NULL"
        return str(self._connection.execute(query, (self._project,)).fetchone()[0])

    def _last(self, most: int, condition: str) -> list[Entry]:
        query = f"SELECT summary, received, dated, followed, left_out FROM runs WHERE project = ? AND {condition}"
        rows = self._connection.execute(f"{query} ORDER BY id DESC LIMIT ?", (self._project, most))
        return [
            Entry(
                summary=Summary.model_validate_json(summary),
                received=received,
                dated=dated,
                followed=bool(followed),
                left_out=Stage(left_out) if left_out else None,
            )
            for summary, received, dated, followed, left_out in rows
        ]


def published(path: Path, slug: str) -> History | None:
    with database.transaction(path) as connection:
        found = connection.execute("SELECT id, name FROM projects WHERE slug = ?", (slug,)).fetchone()
        if found is None:
            return None
        project, name = found
        totals = "SELECT count(*), count(CASE WHEN verdict = 'fail' THEN 1 END) FROM runs WHERE project = ?"
        count, failures = connection.execute(totals, (project,)).fetchone()
        runs = Runs(connection, project)
        return History(name=name, current=runs.current(), recent=tuple(runs.recent()), runs=count, failures=failures)


def _digest(summary: Summary) -> bytes:
    return hashlib.sha256(summary.model_dump_json().encode()).digest()
