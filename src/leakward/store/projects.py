"""A server's projects, with their tokens and slugs."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from leakward.model.errors import InputError
from leakward.policy.textfile import shown
from leakward.store import database
from leakward.store.stamps import now

_LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    name: str
    created: str
    slug: str | None
    runs: int


def check_name(name: str) -> None:
    if not name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise InputError(f"a project's name must have from 1 to {_LONGEST_NAME} printable characters.")


def create(path: Path, name: str) -> tuple[str, str]:
    """Its id, and its token, which cannot be read back."""
    check_name(name)
    project, token = secrets.token_hex(8), _new_token()
    database.create(path)
    with database.transaction(path, writes=True) as connection:
        connection.execute("INSERT INTO projects VALUES (?, ?, ?, ?, NULL)", (project, name, now(), _hashed(token)))
    return project, token


def listed(path: Path) -> list[Listed]:
    runs = "SELECT count(*) FROM runs WHERE project = projects.id"
    with database.transaction(path) as connection:
        rows = connection.execute(f"SELECT id, name, created, slug, ({runs}) FROM projects ORDER BY rowid")
        return [Listed(*row) for row in rows]


def rotate(path: Path, project: str) -> str:
    """A new token. The old one stops working at once."""
    token = _new_token()
    with database.transaction(path, writes=True) as connection:
        if _token_hash(connection, project) is None:
            raise InputError(f"{shown(path)}: no project has that id. See `leakward projects list`.")
        connection.execute("UPDATE projects SET token_hash = ? WHERE id = ?", (_hashed(token), project))
    return token


def admits(path: Path, project: str, token: str) -> bool:
    with database.transaction(path) as connection:
        known = _token_hash(connection, project)
    # An unknown project takes the same steps as a wrong token.
    return hmac.compare_digest(known or bytes(32), _hashed(token)) and known is not None


def publish(path: Path, project: str, slug: str) -> bool:
    """Whether the slug could be had. It stays with its first project, or old badges would show another's result."""
    with database.transaction(path, writes=True) as connection:
        owner = connection.execute("SELECT project FROM slugs WHERE slug = ?", (slug,)).fetchone()
        if owner is None:
            connection.execute("INSERT INTO slugs VALUES (?, ?)", (slug, project))
        elif owner != (project,):
            return False
        connection.execute("UPDATE projects SET slug = ? WHERE id = ?", (slug, project))
    return True


def unpublish(path: Path, project: str) -> None:
    with database.transaction(path, writes=True) as connection:
        connection.execute("UPDATE projects SET slug = NULL WHERE id = ?", (project,))


def _token_hash(connection: Connection, project: str) -> bytes | None:
    if not project.isascii():  # SQLite cannot take a lone surrogate
        return None
    row = connection.execute("SELECT token_hash FROM projects WHERE id = ?", (project,)).fetchone()
    return row[0] if row else None


def _new_token() -> str:
    return f"lwp_{secrets.token_urlsafe(32)}"


def _hashed(token: str) -> bytes:
    """A token has 256 random bits, so a salt or a slow hash would add nothing."""
    return hashlib.sha256(token.encode()).digest()
