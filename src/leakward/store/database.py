"""The server's SQLite file: its schema, and transactions that are on disk when they end."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from leakward.model.errors import InputError
from leakward.policy.textfile import shown

VERSION = 1
_APPLICATION = int.from_bytes(b"LKWD")
_WAIT_SECONDS = 5
_KEPT = "BEGIN SELECT RAISE(ABORT, 'history cannot be changed'); END"
_SCHEMA = (
    """CREATE TABLE projects (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, created TEXT NOT NULL, token_hash BLOB NOT NULL, slug TEXT UNIQUE
    )""",
    "CREATE TABLE slugs (slug TEXT PRIMARY KEY, project TEXT NOT NULL REFERENCES projects) WITHOUT ROWID",
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY, project TEXT NOT NULL REFERENCES projects, received TEXT NOT NULL,
        digest BLOB NOT NULL, verdict TEXT NOT NULL, clean INTEGER NOT NULL, followed INTEGER NOT NULL,
        code TEXT, test TEXT, newest TEXT NOT NULL, dated TEXT NOT NULL, left_out TEXT, summary TEXT NOT NULL
    )""",
    "CREATE INDEX runs_in_order ON runs (project, id, verdict)",
    "CREATE INDEX runs_by_digest ON runs (project, digest)",
    *(
        f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} {_KEPT}"
        for table in ("runs", "slugs")
        for change in ("update", "delete")
    ),
    # INSERT OR REPLACE deletes a row without firing the triggers above.
    f"CREATE TRIGGER runs_go_last BEFORE INSERT ON runs WHEN NEW.id <= (SELECT max(id) FROM runs) {_KEPT}",
    f"CREATE TRIGGER slugs_once BEFORE INSERT ON slugs WHEN NEW.slug IN (SELECT slug FROM slugs) {_KEPT}",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


class DatabaseError(InputError):
    """The message names the file, so it is for the operator and not for a visitor."""


def default_path(root: Path) -> Path:
    return root / ".leakward" / "server.db"


def check(path: Path) -> None:
    """Refuses a foreign or newer file by its header, since SQLite may write to a file merely on opening it.

    Call it before any transaction: closing a file drops all the locks that the process has on it.
    """
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return
    except OSError as error:
        raise DatabaseError(f"{shown(path)}: cannot be read: {error.strerror}.") from None
    if header:
        is_sqlite = header.startswith(b"SQLite format 3\0")
        _require_ours(path, int.from_bytes(header[68:72]) if is_sqlite else 0, int.from_bytes(header[60:64]))


def create(path: Path) -> None:
    """Unless it is there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
    except OSError as error:
        raise DatabaseError(f"{shown(path)}: cannot be created: {error.strerror}.") from None
    with _opened(path, "IMMEDIATE") as connection:
        if _is_blank(path, connection):
            _lay_out(connection)


@contextmanager
def transaction(path: Path, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
    """A database that is not there yet reads as one without projects, and is not created."""
    if path.exists():
        with _opened(path, "IMMEDIATE" if writes else "DEFERRED") as connection:
            if not _is_blank(path, connection):
                yield connection
                return
    with closing(sqlite3.connect(":memory:")) as empty:
        _lay_out(empty)
        empty.execute("PRAGMA query_only = ON")
        yield empty


@contextmanager
def _opened(path: Path, kind: str) -> Iterator[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, _WAIT_SECONDS, isolation_level=None, uri=True)) as connection:
            # With FULL the journal's removal is not synced, and a power cut could undo the commit.
            for setting in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON"):
                connection.execute(f"PRAGMA {setting}")
            connection.execute(f"BEGIN {kind}")
            yield connection
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise DatabaseError(f"{shown(path)}: cannot be used: {error}.") from None


def _lay_out(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)


def _is_blank(path: Path, connection: sqlite3.Connection) -> bool:
    names = ("application_id", "user_version", "schema_version")
    application, version, changes = (connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    if not (application or version or changes):
        return True
    _require_ours(path, application, version)
    return False


def _require_ours(path: Path, application: int, version: int) -> None:
    if application != _APPLICATION or version < 1:
        raise DatabaseError(f"{shown(path)}: not a Leakward database. Name another file with --database.")
    if version > VERSION:
        raise DatabaseError(
            f"{shown(path)}: schema {version} is newer than this Leakward reads ({VERSION}). Upgrade Leakward."
        )
