"""``leakward.audit``."""

import os
from collections.abc import Iterable
from pathlib import Path

from leakward.datasets.tables.auditing import ENGINES, Progress, audit_tables
from leakward.datasets.tables.table import Options
from leakward.model.errors import InputError, nearest
from leakward.model.report import Report
from leakward.policy.project import open_policy
from leakward.policy.settings import Policy

_Path = str | os.PathLike[str]


def audit(
    train: object,
    target: str,
    test: object = None,
    group: str | None = None,
    time: str | None = None,
    threshold: float = 0.95,
    config: _Path | Iterable[_Path] | None = None,
    *,
    engine: str = "duckdb",
    master: str | None = None,
    date_order: str | None = None,
    decimal: str | None = None,
) -> Report:
    """Look for leakage in a table, as ``leakward audit`` does.

    ``train`` and ``test`` are files, globs or folders, or pandas, polars or Arrow frames. The config is that of the
    working directory, and ``config`` is loaded after it.
    """
    configs = [config] if isinstance(config, str | os.PathLike) else config or ()
    group, time = (None if name is None else str(name) for name in (group, time))
    options = Options(str(target), group, time, date_order, decimal)
    return checked(train, test, options, open_policy(Path.cwd(), map(Path, configs)), threshold, engine, master)


def checked(
    train: object,
    test: object,
    options: Options,
    policy: Policy,
    threshold: float,
    engine: str,
    master: str | None,
    progress: Progress = lambda *_: None,
    scratch: Path | None = None,
) -> Report:
    choices = [
        ("engine", engine, ENGINES),
        ("date order", options.date_order, ("day", "month")),
        ("decimal mark", options.decimal, (".", ",")),
    ]
    for name, value, valid in choices:
        if value is not None and value not in valid:
            raise InputError(f"there is no {name} '{value}'. {nearest(value, valid)}")
    if not 0.5 < threshold <= 1:
        raise InputError(f"the threshold is {threshold}. It must be over 0.5, and at most 1.")
    if master and engine != "spark":
        raise InputError("--master is for --engine spark.")
    return audit_tables(train, test, options, policy, threshold, engine, master, progress, scratch)
