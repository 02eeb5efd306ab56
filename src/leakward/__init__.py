"""Leakward finds data going where it should not, and stops it.

The names in ``__all__`` are the public API. Every subpackage is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from leakward.model.version import __version__

if TYPE_CHECKING:
    from leakward.auditor import audit
    from leakward.inspection.text import detect
    from leakward.model.report import score
    from leakward.monitor.alerts import Alert
    from leakward.monitor.monitoring import Monitor
    from leakward.monitor.watching import watch
    from leakward.scanner import scan, scan_source

__all__ = ["Alert", "Monitor", "__version__", "audit", "detect", "scan", "scan_source", "score", "watch"]

# Imported on first use, so that importing Leakward costs an application next to nothing.
_HOMES = {
    "Alert": "leakward.monitor.alerts",
    "Monitor": "leakward.monitor.monitoring",
    "audit": "leakward.auditor",
    "detect": "leakward.inspection.text",
    "scan": "leakward.scanner",
    "scan_source": "leakward.scanner",
    "score": "leakward.model.report",
    "watch": "leakward.monitor.watching",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'leakward' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
