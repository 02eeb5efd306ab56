"""Prometheus metrics. Each label is one of a fixed list of words, never text from a call."""

from functools import lru_cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from leakward.gateway.verdict import Verdict

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


@lru_cache(maxsize=4096)
def _child(counter: Counter, *labels: str) -> Counter:
    return counter.labels(*labels)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.in_flight = Gauge("leakward_calls_in_flight", "Calls not yet answered in full.", registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"leakward_{name}", meaning, labels, registry=registry)

        self._decisions = counter("decisions", "Requests and replies judged.", "direction", "operation", "outcome")
        self._values = counter("values", "Values found.", "direction", "data", "treatment")
        self._uninspected = counter("uninspected", "Parts that could not be read.", "direction", "kind")
        self._replies = counter("upstream_replies", "Replies from the upstream.", "status")
        self.errors = counter("errors", "Calls that the gateway refused or could not finish.", "code")
        self.screening = Histogram(
            "leakward_screening_seconds", "Time to screen a request.", buckets=_SECONDS, registry=registry
        )

    def count(self, verdict: Verdict, operation: str, direction: str) -> None:
        """A dry run counts what would have been done."""
        _child(self._decisions, direction, operation, verdict.intended).inc()
        for ruling in verdict.rulings:
            _child(self._values, direction, ruling.flow.data, ruling.treatment).inc(ruling.count)
        for item in verdict.uninspected:
            self._uninspected.labels(direction, item.kind).inc()

    def count_reply(self, status: int) -> None:
        _child(self._replies, str(status)).inc()

    def page(self) -> bytes:
        return generate_latest(self._registry)
