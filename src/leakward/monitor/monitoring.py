"""``leakward.Monitor``."""

import os
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from leakward.model.report import Report
from leakward.monitor import state as state_file
from leakward.monitor.alerts import KINDS, Alert, deliver
from leakward.monitor.drift import Drift
from leakward.monitor.faults import tell
from leakward.monitor.history import History, Outcome
from leakward.policy.textfile import write_text

if TYPE_CHECKING:
    from prometheus_client import Metric

_COUNTERS = {
    "runs": ("Runs recorded.", "verdict", ("pass", "fail", "incomplete", "unknown")),
    "alerts": ("Alerts raised.", "kind", KINDS),
    "errors": ("Errors that were kept from the application.", "source", ("report", "callback", "state")),
}
_CHANCE = random.SystemRandom()
"""It differs in each forked worker, and leaves the application's seed alone."""
_LOCK = threading.Lock()
"""One for all monitors, so that a fork can wait for it. A child would inherit a held lock with no thread to free it."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)


class Monitor:
    """Follows the reports of sampled runs, and calls ``on_alert`` on drift and on what is seen for the first time.

    ``sample`` is the share of runs to watch, ``drop`` the fall in points that counts as drift, and ``state`` a file
    through which it remembers over a restart. Only the constructor raises, for a bad argument. Threads may share one.
    """

    def __init__(
        self,
        sample: float = 0.05,
        drop: float = 10,
        on_alert: Callable[[Alert], object] | None = None,
        state: str | os.PathLike[str] | None = None,
    ) -> None:
        if not 0 <= sample <= 1:
            raise ValueError(f"sample is {sample}. It is a share, from 0 to 1.")
        if not 0 < drop <= 100:
            raise ValueError(f"drop is {drop}. It is in points of the trust score: over 0, and at most 100.")
        if on_alert is not None and not callable(on_alert):
            raise TypeError(f"on_alert must be a function, not {type(on_alert).__name__}.")
        self._sample, self._drop, self._on_alert = sample, drop, on_alert
        self._counts: Counter[tuple[str, str]] = Counter()
        self._history = History()
        self._path = None if state is None else Path(state).absolute()
        try:
            self._history = state_file.read(self._path) if self._path else self._history
        except Exception as error:
            self._path = None  # what cannot be read is not overwritten
            self._failed("state", "the monitor starts afresh, and saves nothing", error)

    def should_sample(self) -> bool:
        return _CHANCE.random() < self._sample

    def record(self, report: Report | Mapping[str, Any]) -> list[Alert]:
        """Gives the alerts that the run raised, which ``on_alert`` has had by then."""
        try:
            outcome = Outcome.of(report.to_dict() if isinstance(report, Report) else report)
            with _LOCK:
                raised = list(self._history.add(outcome, self._drop))
                drift = self._history.drift
                alerts = [replace(a, project=outcome.project, score=drift.score, baseline=drift.level) for a in raised]
                self._counts.update([("runs", outcome.verdict), *(("alerts", alert.kind) for alert in alerts)])
        except Exception as error:
            self._failed("report", "a run could not be recorded", error)
            return []
        for alert in alerts:
            deliver(alert, self._on_alert, lambda: self._count("errors", "callback"))
        self._save()  # last, so that a crash repeats an alert and does not lose it
        return alerts

    @property
    def score(self) -> float | None:
        """The mean trust score of the last 30 runs that were checked."""
        with _LOCK:
            return self._history.drift.score

    def reset_baseline(self) -> None:
        """Accept that the score has changed for good. A drift that is open ends, without a recovery notice."""
        with _LOCK:
            self._history.drift = Drift()
        self._save()

    def metrics(self) -> str:
        """In Prometheus's text format. A monitor can also be registered as a collector."""
        from prometheus_client import generate_latest

        return generate_latest(self).decode()  # type: ignore[arg-type,unused-ignore]

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        with _LOCK:
            counts, history = self._counts.copy(), self._history
            gauges = {
                "score": ("The rolling trust score.", history.drift.score),
                "baseline": ("The score that it is compared with.", history.drift.level),
                "drifting": ("1 from a drift alert until its recovery.", int(bool(history.drift.before))),
                "blind": ("1 while runs cannot be checked.", int(history.is_blind)),
                "flows": ("Pairs of a vendor and a category ever seen.", len(history.flows)),
            }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"leakward_monitor_{name}", meaning, value)
        for name, (meaning, label, values) in _COUNTERS.items():
            family = CounterMetricFamily(f"leakward_monitor_{name}", meaning, labels=[label])
            for each in values:
                family.add_metric([each], counts[name, each])
            yield family

    def _save(self) -> None:
        if self._path is None:
            return
        try:
            with _LOCK:  # or an older state could be written last
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_text(self._path, state_file.as_text(self._history), durable=False)
        except Exception as error:
            self._failed("state", "the monitor's state is not saved", error)

    def _failed(self, source: str, what: str, error: Exception) -> None:
        self._count("errors", source)
        tell(what, error)

    def _count(self, name: str, label: str) -> None:
        with _LOCK:
            self._counts[name, label] += 1
