"""Holds requests until the model has time for them, so that traffic never waits for it.

A request is inspected once, by rules and model together: only then is it known which of its keys are names.
"""

import queue
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from leakward.detection.ner import require_extra
from leakward.detection.ner.process import ModelGoneError, ModelProcess, NotReadError
from leakward.detection.ner.source import DEFAULT_REVISION, LOCAL
from leakward.inspection.inspector import Inspection, Inspector
from leakward.model.request import Request
from leakward.model.run import NER_SKIPPED, NER_UNAVAILABLE, Gap, Run
from leakward.policy.settings import Policy

BACKLOG_BYTES = 64 << 20
_REQUEST_OVERHEAD = 1024
_PROGRESS_SECONDS = 30

Inspect = Callable[[Request], Inspection]


class NerTier:
    """A ``patient`` one makes its caller wait for room, which is right where there is no traffic to hold up."""

    def __init__(self, policy: Policy, say: Callable[[str], None], *, patient: bool = False) -> None:
        require_extra()
        self._say, self._patient = say, patient
        self._model = ModelProcess(policy.detection.ner)
        self._with_model, self._rules = Inspector(policy, self._model), Inspector(policy)
        self._backlog: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._room = threading.Condition()
        self._waiting = self._bytes = 0
        self._name: str | None = None
        self._revision = policy.detection.ner.revision
        self._failure: str | None = None
        self._abandoned = False

    def start(self, keep: Callable[[Request, Inspect], None]) -> None:
        """``keep`` is called for each request that was taken, from another thread, with the way to inspect it."""
        self._thread = threading.Thread(target=self._work, args=(keep,), name="leakward-ner", daemon=True)
        self._thread.start()

    def take(self, request: Request) -> bool:
        """False if the backlog is full."""
        size = _size(request)
        with self._room:
            timeout = None if self._patient else 0
            if not self._room.wait_for(lambda: not self._waiting or self._bytes + size <= BACKLOG_BYTES, timeout):
                return False
            self._waiting += 1
            self._bytes += size
        self._backlog.put(request)
        return True

    def abandon(self) -> None:
        """Leave what still waits to the rules. Safe in a signal handler."""
        self._abandoned = True
        self._model.stop()

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Within this, Ctrl-C abandons the model and is put off to the end, so that the rules' results are saved."""
        numbers = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]
        caught = []

        def restore() -> None:
            for number, handler in before.items():
                signal.signal(number, handler)

        def on_signal(number: int, _: object) -> None:
            caught.append(number)
            self.abandon()
            restore()  # a second one is not put off

        before = {number: signal.getsignal(number) for number in numbers}
        for number in numbers:
            signal.signal(number, on_signal)
        try:
            yield
        finally:
            restore()
        if caught:
            self._say("stopped. What the model had not read was left to the rules; see `leakward report`.")
            signal.raise_signal(caught[0])

    def drain(self) -> None:
        self._backlog.put(None)
        while self._thread.is_alive():
            if self._waiting and not (self._abandoned or self._failure):
                left = f"{self._waiting} request{'s' * (self._waiting != 1)}"
                self._say(f"waiting for the model to read {left}. Ctrl-C stops it.")
            self._thread.join(_PROGRESS_SECONDS)
        self._model.close()
        if self._failure:
            self._say(self._failure)

    def noted_in(self, run: Run) -> Run:
        if self._name and not self._failure:
            return replace(run, ner=self._name, notices=(*run.notices, *self._unpinned(self._name)))
        # The cause can name folders on this machine, so it is printed and not stored.
        if self._name:
            detail = "the model ended before it had read everything"
        else:
            detail = "the model could not be loaded" if self._failure else "the run was interrupted as the model loaded"
        return replace(run, gaps=(*run.gaps, Gap("--ner", NER_UNAVAILABLE, detail)))

    def _unpinned(self, name: str) -> Iterator[str]:
        model, _, commit = name.rpartition("@")
        if commit not in (self._revision, DEFAULT_REVISION, LOCAL):
            yield f"{model} is not pinned, and was at commit {commit}. Set that as `detect.ner.revision` to keep it."

    def _work(self, keep: Callable[[Request, Inspect], None]) -> None:
        try:
            self._name = self._model.wait_until_loaded()
        except ModelGoneError as error:
            self._lost(error)
        while request := self._backlog.get():
            keep(request, self._inspect)
            with self._room:
                self._waiting -= 1
                self._bytes -= _size(request)
                self._room.notify()

    def _inspect(self, request: Request) -> Inspection:
        why = "the run was interrupted"
        if not (self._abandoned or self._failure):
            try:
                return self._with_model.inspect(request)
            except NotReadError as error:
                why = str(error)
            except ModelGoneError as error:
                self._lost(error)
        inspection = self._rules.inspect(request)
        if self._failure or not self._name:  # one blind spot says that for the whole run
            return inspection
        gap = Gap(inspection.host, NER_SKIPPED, f"only the rules read a request, since {why}")
        return replace(inspection, gaps=(*inspection.gaps, gap))

    def _lost(self, error: ModelGoneError) -> None:
        if not self._abandoned:
            self._failure = str(error)


def _size(request: Request) -> int:
    headers = sum(len(name) + len(value) for name, value in request.headers)
    return _REQUEST_OVERHEAD + len(request.target) + headers + len(request.body)
