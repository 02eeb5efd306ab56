"""The policy, the lock and the detector that watched runs share. They are loaded again when a file changes."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from leakward.inspection.inspector import Inspector
from leakward.model.errors import InputError
from leakward.policy.lock import Lock
from leakward.policy.project import open_project, project_files
from leakward.policy.settings import Policy
from leakward.record.shims.python.leakward_shim.callers import Callers
from leakward.store.stamps import commit

RECHECK_SECONDS = 1.0
_MOST_KEPT = 32
_PACKAGE = f"{Path(__file__).resolve().parents[1]}{os.sep}"


@dataclass(frozen=True, slots=True)
class Setup:
    policy: Policy
    lock: Lock
    inspector: Inspector
    callers: Callers
    commit: str | None


@dataclass(slots=True)
class _Kept:
    outcome: Setup | str
    """Or why there is none."""
    versions: list[tuple[int, ...]]
    checked: float


_kept: dict[tuple[str, tuple[Path, ...]], _Kept] = {}


def setup_for(configs: tuple[Path, ...]) -> Setup:
    """Threads that race here each load one, which does no harm."""
    key, now = (os.getcwd(), configs), time.monotonic()  # noqa: PTH109 - it is asked for each run
    kept = _kept.get(key)
    if kept is None or now - kept.checked >= RECHECK_SECONDS:
        versions = list(map(_version, (*project_files(Path(key[0])), *configs)))
        outcome = kept.outcome if kept and kept.versions == versions else _load(Path(key[0]), configs)
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        kept = _kept[key] = _Kept(outcome, versions, now)
    if isinstance(kept.outcome, str):
        raise InputError(kept.outcome)
    return kept.outcome


def _load(start: Path, configs: tuple[Path, ...]) -> Setup | str:
    try:
        project = open_project(start, configs)
    except InputError as error:
        return str(error)
    callers = Callers(str(project.root), (_PACKAGE,))
    return Setup(project.policy, project.lock or Lock(), Inspector(project.policy), callers, commit(project.root))


def _version(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
