"""``leakward.scan`` and ``leakward.scan_source``."""

import os
from collections.abc import Iterable
from pathlib import Path

from leakward.inspection.scans import observe
from leakward.model.errors import InputError, nearest
from leakward.model.report import Report
from leakward.model.scan import FAMILIES, Scan
from leakward.policy.judge import judge
from leakward.policy.lock import Lock
from leakward.policy.project import Project, open_project
from leakward.static.scanning import scan_paths, scan_text

_Path = str | os.PathLike[str]


def scan(
    paths: _Path | Iterable[_Path], config: _Path | Iterable[_Path] | None = None, only: str | None = None
) -> Report:
    """Check files and folders as ``leakward scan`` does. ``only`` is ``"privacy"`` or ``"pipeline"``.

    The config and the lock are those of the working directory, and ``config`` is loaded after them. The code is never
    imported or run, and nothing is saved in the project.
    """
    chosen, project = families(only), _project(config)
    return judged(scan_paths(_paths(paths), project.root, project.policy, families=chosen), project)


def scan_source(
    source: str | bytes, name: str = "source.py", config: _Path | Iterable[_Path] | None = None, only: str | None = None
) -> Report:
    """Like ``scan``, for the text of one file. It is a notebook if ``name`` ends with ``.ipynb``."""
    chosen, project = families(only), _project(config)
    return judged(scan_text(source, name, project.policy, chosen), project)


def judged(result: Scan, project: Project) -> Report:
    return judge(observe(result, project.policy), project.policy, project.lock or Lock())


def families(only: str | None) -> tuple[str, ...]:
    if only is not None and only not in FAMILIES:
        raise InputError(f"there are no rules called '{only}'. {nearest(only, FAMILIES)}")
    return (only,) if only else FAMILIES


def _project(config: _Path | Iterable[_Path] | None) -> Project:
    return open_project(Path.cwd(), _paths(() if config is None else config))


def _paths(given: _Path | Iterable[_Path]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else [Path(path) for path in given]
