"""Finds the config, the lock and the state folder that belong to a working directory."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from leakward.model.errors import InputError
from leakward.policy.lock import Lock
from leakward.policy.lockfile import read_lock
from leakward.policy.settings import Policy
from leakward.policy.textfile import shown

LOCK_NAME = "leakward.lock"
_CONFIG_NAMES = ("leakward.yaml", "leakward.yml", ".leakward.yaml")


@dataclass(frozen=True, slots=True)
class Project:
    root: Path
    """The folder of the lock and of ``.leakward/``."""
    policy: Policy
    lock: Lock | None

    @property
    def lock_path(self) -> Path:
        return self.root / LOCK_NAME


def open_project(start: Path, configs: Iterable[Path] = ()) -> Project:
    root = _root(start)
    lock = root / LOCK_NAME
    return Project(root, open_policy(start, configs), read_lock(lock) if lock.exists() else None)


def open_policy(start: Path, configs: Iterable[Path] = ()) -> Policy:
    """The nearest config file, then each of ``configs``."""
    nearest = next(filter(None, map(config_in, (start, *start.parents))), None)
    paths = list(configs)
    if nearest and nearest.resolve() not in [path.resolve() for path in paths]:
        paths.insert(0, nearest)
    if not paths:
        return Policy()
    from leakward.policy.config import load_policy  # brings in pydantic, a tenth of a second

    return load_policy(paths)


def project_files(start: Path) -> list[Path]:
    """Every file whose coming, going or change could change what ``open_project`` gives."""
    return [folder / name for folder in (start, *start.parents) for name in (*_CONFIG_NAMES, LOCK_NAME)]


def config_in(folder: Path) -> Path | None:
    # A broken link counts: it must be an error, not a policy that silently is not there.
    found = [path for name in _CONFIG_NAMES if (path := folder / name).exists() or path.is_symlink()]
    if len(found) > 1:
        raise InputError(f"Both {shown(found[0])} and {shown(found[1])} exist. Keep one.")
    return found[0] if found else None


def _root(start: Path) -> Path:
    """The nearest folder of this repository that has a config or a lock, or else ``start``."""
    for folder in (start, *start.parents):
        if (folder / LOCK_NAME).exists() or config_in(folder):
            return folder
        if (folder / ".git").exists():
            break
    return start
