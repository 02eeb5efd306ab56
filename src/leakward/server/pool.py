"""Hands jobs to worker processes, so that slow or crashing work can be ended, and never holds up the server."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException

from leakward.server.settings import Settings

_Arguments = ParamSpec("_Arguments")
_JOBS_OF_A_WORKER = 200
_FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
"""Threads and arenas reserve address space, which is limited."""


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self.jobs = 0
        self.is_late = False
        self._first = pickle.dumps(settings)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-B", "-m", "leakward.server.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a library's warning may quote the upload
            env={**os.environ, **_FRUGAL},
            start_new_session=True,  # Ctrl-C is for the server, which lets the work finish
        )

    def ask(self, job: bytes, seconds: float) -> tuple[int, bytes] | None:
        """``None`` if it died, or ran out of time."""
        jobs, replies = self.process.stdin, self.process.stdout
        assert jobs
        assert replies
        timer = threading.Timer(seconds, self._cut_short)
        timer.daemon = True
        timer.start()
        try:
            jobs.write(job if self.jobs else self._first + job)
            jobs.flush()
            self.jobs += 1
            status, length = map(int, replies.readline().split())
            return (status, body) if len(body := replies.read(length)) == length else None
        except (OSError, ValueError):
            return None
        finally:
            timer.cancel()

    def _cut_short(self) -> None:
        self.is_late = True
        self.process.kill()

    def end(self) -> None:
        with suppress(OSError, ValueError), suppress(subprocess.TimeoutExpired):
            self.process.communicate(timeout=2)
        self.process.kill()
        self.process.wait()


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: list[_Worker] = []
        self._turns = CapacityLimiter(settings.limits.workers)

    async def run(
        self, job: Callable[Concatenate[Settings, _Arguments], str], *given: _Arguments.args, **_: _Arguments.kwargs
    ) -> bytes:
        status, body = await to_thread.run_sync(self._run, (job, given), limiter=self._turns)
        if status != 200:
            raise HTTPException(status, body.decode())
        return body

    def _run(self, job: object) -> tuple[int, bytes]:
        try:
            packed = pickle.dumps(job)
        except RecursionError:
            return 400, b"The request is nested too deeply."
        worker, seconds = self._worker(), self._settings.limits.seconds
        reply = worker.ask(packed, seconds)
        if reply and reply[0] < 500 and worker.jobs < _JOBS_OF_A_WORKER and not worker.is_late:
            self._idle.append(worker)
        else:
            worker.end()
        if reply:
            return reply
        if worker.is_late:
            return 413, f"It takes more than the {seconds} s that this server gives to one request.".encode()
        if worker.process.returncode == 1:  # Python's own status, where a library that is out of memory aborts
            return 500, b"The server's worker failed. Check the install."
        return 413, b"It ended the server's worker. It needs more memory than one request is given, or it is damaged."

    def _worker(self) -> _Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.end()
            return worker
        return _Worker(self._settings)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().end()
