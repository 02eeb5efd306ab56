"""How one server is set up. Nothing in it comes from a request."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from leakward.model.errors import InputError, missing_extra
from leakward.policy.lock import Lock
from leakward.policy.project import open_project
from leakward.policy.settings import Policy
from leakward.store.database import check, default_path

MIB = 1 << 20
_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


@dataclass(frozen=True, slots=True)
class Limits:
    upload_bytes: int = 8 * MIB
    """Of a request's files together, or of its JSON."""
    rows: int = 50_000
    columns: int = 2_000
    seconds: int = 300
    """To receive a request, and again to work on it."""
    memory_bytes: int = 4096 * MIB
    """The address space of a worker."""
    workers: int = 2
    in_flight: int = 32
    in_flight_per_client: int = 32
    per_minute: int | None = None
    """For each client."""

    @property
    def expanded_bytes(self) -> int:
        return 8 * self.upload_bytes


PUBLIC = Limits(4 * MIB, 5_000, 200, 30, 2048 * MIB, in_flight=8, in_flight_per_client=3, per_minute=30)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    public: bool
    limits: Limits
    origins: tuple[str, ...]
    policy: Policy
    lock: Lock
    models: Path
    database: Path | None
    """Of trust pages. It need not exist yet."""

    @classmethod
    def of(
        cls,
        environ: Mapping[str, str],
        *,
        public: bool,
        configs: Sequence[Path] = (),
        origins: Sequence[str] = (),
        models: Path | None = None,
        database: Path | None = None,
        limits: Mapping[str, int | None] | None = None,
    ) -> "Settings":
        """A public server leaves the project's config and lock alone, since its replies would show them."""
        if database is None and (named := environ.get("LEAKWARD_DATABASE")):
            database = Path(named)
        if not public:
            project = open_project(Path.cwd(), configs)
            policy, lock = project.policy, project.lock
            database = database or default_path(project.root)
        else:
            from leakward.policy.config import load_policy

            policy, lock = load_policy(configs) if configs else Policy(), None
        if database:
            check(database)
        listed = origins or environ.get("LEAKWARD_ALLOW_ORIGINS", "").replace(",", " ").split()
        changed = {name: value for name, value in (limits or {}).items() if value is not None}
        return cls(
            public=public,
            limits=replace(PUBLIC if public else Limits(), **changed),
            origins=tuple(map(_origin, listed)),
            policy=policy,
            lock=lock or Lock(),
            models=(models or Path(environ.get("LEAKWARD_MODELS") or "models")).absolute(),
            database=database and database.absolute(),
        )


def require() -> None:
    if not all(map(find_spec, ("fastapi", "uvicorn", "python_multipart", "upath"))):
        raise missing_extra("the server", "server")


def _origin(text: str) -> str:
    """As a browser sends it."""
    origin = text.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise InputError(f"'{text}' is not an origin. Write it like https://tools.example.com, with no path or *.")
    return origin.removesuffix(":443" if origin.startswith("https") else ":80")
