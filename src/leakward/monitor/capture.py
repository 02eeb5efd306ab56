"""The calls of one watched block, or of one thread that it started."""

import os
import threading
from contextvars import ContextVar
from dataclasses import replace

from leakward.inspection.tally import Tally
from leakward.model.request import Request
from leakward.model.run import Gap, Run
from leakward.monitor.faults import cause, tell
from leakward.monitor.setups import Setup

LARGEST_BODY = 8 << 20
_MOST_WAITING, _MOST_WAITING_BYTES = 64, 2 * LARGEST_BODY
_MOST_HOSTS_NAMED = 20

ACTIVE: ContextVar[tuple["Capture", ...]] = ContextVar("leakward_watch", default=())
"""Several, where one block is inside another."""

if hasattr(os, "register_at_fork"):  # a child's calls could reach no report, and might wait on a lock for ever
    os.register_at_fork(after_in_child=lambda: ACTIVE.set(()))


class Capture:
    """Calls wait to be inspected until the block ends, or many have gathered, so that each is hardly slowed."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.is_open = True
        self.is_tangled = False
        """Its block was suspended, so that calls may be missing or be another's."""
        self._lock = threading.RLock()  # a finaliser or a signal handler may make a call at any moment
        self._waiting: list[Request] = []
        self._waiting_bytes = 0
        self._tally = Tally()
        self._passed_over: set[str] = set()
        self._threads: dict[threading.Thread, Capture] = {}

    def for_thread(self, thread: threading.Thread) -> "Capture":
        with self._lock:
            self._absorb_finished()
            return self._threads.setdefault(thread, Capture(self.setup))

    def wants(self, host: str) -> bool:
        if self.setup.policy.watches(host):
            return self.is_open
        with self._lock:
            if len(self._passed_over) < _MOST_HOSTS_NAMED:
                self._passed_over.add(self.setup.inspector.safe_host(host))
        return False

    def add(self, request: Request) -> None:
        if len(request.body) > LARGEST_BODY:
            self.gap(request.host, "too_large", f"a body is larger than {LARGEST_BODY >> 20} MiB", "body")
            request = replace(request, body=b"")
        with self._lock:
            if not self.is_open:
                return
            self._waiting.append(request)
            self._waiting_bytes += len(request.body)
            if len(self._waiting) >= _MOST_WAITING or self._waiting_bytes >= _MOST_WAITING_BYTES:
                self._inspect()

    @property
    def waiting_bytes(self) -> int:
        return self._waiting_bytes

    def gap(self, host: str, kind: str, detail: str, field: str = "") -> None:
        try:
            host = self.setup.inspector.safe_host(host)
        except Exception:  # the detector is what failed, and a host name can hold a value
            host = "(a host)"
        with self._lock:
            self._tally.add_gap(Gap(host, kind, detail, field))

    def fault(self, host: str, error: Exception) -> None:
        tell("a watched call was not checked", error)
        self.gap(host, "internal_error", f"Leakward failed on this traffic with {cause(error)}")

    def close(self) -> None:
        with self._lock:
            self.is_open = False
            self._absorb_finished()
            for capture in self._threads.values():
                capture.close()
                theirs = capture.seen(Run(created="", program="", mode=""))
                # It may be an SDK's exporter or a queue's worker, which sends for other runs too.
                for host in {*theirs.requests, *(gap.host for gap in theirs.gaps)}:
                    self.gap(host, "background_call", "a thread that the block started, and that outlives it, called")
            self._threads.clear()

    def seen(self, run: Run) -> Run:
        """``run`` with what has been captured. After it, no raw value is held."""
        with self._lock:
            self._absorb_finished()
            self._inspect()
            ignored = set(filter(self.setup.policy.ignores, self._passed_over))
            loopback = ", ".join(sorted(self._passed_over - ignored))
            notice = (
                f"Calls to {loopback} were not looked at. If they are passed on, list the address under that vendor's "
                "`hosts` in leakward.yaml."
            )
            return replace(
                run,
                requests=dict(sorted(self._tally.requests.items())),
                ignored=tuple(sorted(ignored)),
                sightings=self._tally.sightings(),
                gaps=self._tally.gaps(),
                notices=(notice,) if loopback else (),
            )

    def _absorb_finished(self) -> None:
        for thread in [each for each in self._threads if each.ident is not None and not each.is_alive()]:
            capture = self._threads.pop(thread)
            capture.close()
            self._tally.add_run(capture.seen(Run(created="", program="", mode="")))
            self._passed_over |= capture._passed_over

    def _inspect(self) -> None:
        waiting, self._waiting, self._waiting_bytes = self._waiting, [], 0
        for request in waiting:
            try:
                self._tally.add(self.setup.inspector.inspect(request))
            except Exception as error:
                self.fault(request.host, error)
