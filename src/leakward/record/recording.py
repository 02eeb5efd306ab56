"""Takes requests from the tap as they arrive, and keeps only what inspection makes of them."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from leakward.inspection.inspector import Inspection, Inspector
from leakward.inspection.tally import Tally
from leakward.model.flow import Location
from leakward.model.request import Request
from leakward.model.run import NER_SKIPPED, Gap, Run
from leakward.payloads import MAX_BYTES
from leakward.policy.settings import Policy

if TYPE_CHECKING:
    from leakward.record.ner_tier import NerTier

NO_HOST = "(no host)"
_SMALL_BYTES = 16 * 1024
_BATCH_SIZE = 32
_HOSTS_NAMED = 10
_BACKLOG_BYTES = 2 * MAX_BYTES


@dataclass(slots=True)
class Caller:
    """Which test and line are writing to a connection, as the shim in that process last said."""

    location: Location | None = None
    once: bool = False
    """The shim sees only the connection being opened, so this holds for its first request alone."""

    def take(self) -> Location | None:
        location = self.location
        if self.once:
            self.location = None
        return location


CALLER: ContextVar[Caller] = ContextVar("caller")
"""That of the connection which the current task serves."""


def _current_caller() -> Location | None:
    caller = CALLER.get(None)
    return caller.take() if caller else None


@dataclass(slots=True, repr=False)
class Draft:
    """A request that is still arriving."""

    method: str
    host: str
    target: str
    headers: list[tuple[str, str]]
    caller: Location | None = field(default_factory=_current_caller)
    mocked: bool = False
    size: int = 0
    chunks: list[bytes] = field(default_factory=list)

    def add(self, data: bytes) -> None:
        self.size += len(data)
        if self.size <= MAX_BYTES:
            self.chunks.append(data)
        else:
            self.chunks.clear()

    def finish(self) -> Request:
        body = b"".join(self.chunks)
        self.chunks.clear()
        return Request(self.method, self.host, self.target, tuple(self.headers), body, self.caller, self.mocked)


class Recording:
    def __init__(self, policy: Policy, ner: "NerTier | None" = None) -> None:
        self.policy = policy
        self.watches = lru_cache(maxsize=1024)(self._watches)
        self._inspector = Inspector(policy)
        self._tally = Tally()
        self._lock = threading.Lock()
        self._ignored: set[str] = set()
        self._silent: set[str] = set()
        self.cassette_written = False
        self._unstubbed: set[str] = set()
        self._notices: set[str] = set()
        # Small requests are inspected in batches, which keeps the processor's caches warm. Large ones are inspected
        # aside, so that they do not hold up other connections.
        self._batch: list[Request] = []
        self._worker = ThreadPoolExecutor(1, "leakward-inspect")
        self._backlog: deque[tuple[Future[None], int]] = deque()
        self._backlog_bytes = 0
        self._ner = ner
        if ner:
            ner.start(self._keep)

    def _watches(self, host: str) -> bool:
        if self.policy.ignores(host):
            self._ignored.add(self._inspector.safe_host(host))
        return self.policy.watches(host)

    def add(self, draft: Draft, *, whole: bool = True) -> Request:
        request = draft.finish()
        if not self.watches(request.host):
            return request
        if draft.size > MAX_BYTES:
            self.gap(request.host, "too_large", f"a body is larger than {MAX_BYTES >> 20} MiB", "body")
        elif draft.size and not whole:
            self.gap(request.host, "cut_short", "a request ended part of the way through its body")
        if self._ner:
            if self._ner.take(request):
                return request
            self.gap(request.host, NER_SKIPPED, "only the rules read a request, since the model's backlog was full")
        if len(request.body) > _SMALL_BYTES:
            self._inspect_aside(request)
        else:
            self._batch.append(request)
            if len(self._batch) >= _BATCH_SIZE:
                self._inspect(self._batch)
                self._batch.clear()
        return request

    def _inspect_aside(self, request: Request) -> None:
        self._backlog.append((self._worker.submit(self._inspect, [request]), len(request.body)))
        self._backlog_bytes += len(request.body)
        while self._backlog and (self._backlog[0][0].done() or self._backlog_bytes > _BACKLOG_BYTES):
            oldest, size = self._backlog.popleft()
            oldest.result()  # holding the tap up is better than dropping a body or running out of memory
            self._backlog_bytes -= size

    def _inspect(self, requests: list[Request]) -> None:
        for request in requests:
            self._keep(request, self._inspector.inspect)

    def _keep(self, request: Request, inspect: Callable[[Request], Inspection]) -> None:
        try:
            inspection = inspect(request)
        except Exception as error:
            self.fault(request.host, error)
        else:
            with self._lock:
                self._tally.add(inspection)

    def gap(self, host: str, kind: str, detail: str, field: str = "") -> None:
        if self.watches(host):
            gap = Gap(self._inspector.safe_host(host), kind, detail, field)
            with self._lock:
                self._tally.add_gap(gap)

    def fault(self, host: str, error: Exception) -> None:
        """A bug of ours. Only the error's type is kept, since its message may quote the request."""
        self.gap(host, "internal_error", f"Leakward failed on this traffic with {type(error).__name__}")

    def silence(self, host: str) -> None:
        """A connection ended without a request: a spare one, or a client that checks pins after the handshake."""
        if self.watches(host):
            self._silent.add(self._inspector.safe_host(host))

    def unstubbed(self, host: str) -> None:
        """No stub fitted a request, so it got the fallback."""
        self._unstubbed.add(self._inspector.safe_host(host))

    def notice(self, host: str, text: str) -> None:
        if self.watches(host):
            self._notices.add(f"{self._inspector.safe_host(host)}: {text}")

    def finish(self, run: Run) -> Run:
        """``run`` with what was recorded."""
        self._inspect(self._batch)
        self._worker.shutdown()
        if self._ner:
            self._ner.drain()
        explained = {*self._tally.requests, *(gap.host for gap in self._tally.gaps())}
        for host in self._silent - explained:
            detail = "the client connected and left without a request, as one that pins certificates does"
            self._tally.add_gap(Gap(host, "no_request", detail))
        if run.exit_status and self._unstubbed:
            hosts = ", ".join(sorted(self._unstubbed)[:_HOSTS_NAMED])
            self._notices.add(f"Some requests to {hosts} were answered with {{}}. If an SDK needs more, add `stubs`.")
        if self.cassette_written and run.mode == "stub":
            self._notices.add(
                "VCR recorded stub replies into a cassette. Do not commit it; use the record mode `none`."
            )
        run = replace(
            run,
            requests=dict(sorted(self._tally.requests.items())),
            ignored=tuple(sorted(self._ignored)),
            sightings=self._tally.sightings(),
            gaps=self._tally.gaps(),
            notices=(*run.notices, *sorted(self._notices)),
        )
        return self._ner.noted_in(run) if self._ner else run
