"""A monitor's history as a file."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from leakward.model.errors import InputError
from leakward.monitor.drift import Drift
from leakward.monitor.history import MOST_FLOWS, History
from leakward.policy.textfile import read_text, shown

FORMAT = 1
_MARK = "leakward_monitor"


def as_text(history: History) -> str:
    return json.dumps(
        {
            _MARK: FORMAT,
            "drift": {each.name: getattr(history.drift, each.name) for each in fields(Drift)},
            "severities": sorted(history.severities),
            "flows": sorted(history.flows),
            "is_blind": history.is_blind,
            "streak": history.streak,
        }
    )


def read(path: Path) -> History:
    if not path.exists() or not (text := read_text(path)).strip():  # a power cut can leave it empty
        return History()
    try:
        saved = json.loads(text)
        if saved[_MARK] > FORMAT:
            raise InputError(f"{shown(path)}: a newer Leakward wrote it. Upgrade, or name another file.")
        return _history(saved)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise InputError(
            f"{shown(path)}: it is damaged, or is not a monitor's state. Remove it, or name another."
        ) from None


def _history(saved: dict[str, Any]) -> History:
    scores, best, before = ([int(each) for each in saved["drift"][name]] for name in ("scores", "best", "before"))
    return History(
        Drift(scores, int(saved["drift"]["count"]), best, before, int(saved["drift"]["since"])),
        set(map(str, saved["severities"])),
        {(str(vendor), str(data)) for vendor, data in saved["flows"][:MOST_FLOWS]},
        bool(saved["is_blind"]),
        int(saved["streak"]),
    )
