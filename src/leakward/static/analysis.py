"""Runs the engine over files: in this process, or for a large scan first in several."""

import contextlib
import gc
import marshal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from leakward.model.scan import PRIVACY
from leakward.policy.settings import Policy
from leakward.static.cache import Cache
from leakward.static.engine.program import Program
from leakward.static.engine.queries import Record
from leakward.static.files import Selection
from leakward.static.python.language import PYTHON
from leakward.static.sources import Files
from leakward.static.workers import Pool, cores

Progress = Callable[[str, int, int], None]
"""What is being done, and how many files of how many are."""
_T = TypeVar("_T")
_FILES_A_WORKER = 60
_FILES_A_TASK = 8
_MOST_ANALYSERS = 8
"""Each holds the code that all of them call, so more of them cost more memory than they save time."""
_STACK = 512 << 20
_LARGE_FRAME = (1 << 16) + 64
_DEEP = threading.Lock()


def deeply(work: Callable[[], _T]) -> _T:
    """Run with room for long chains of calls, and without the collector, which would search the IR over and over."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:  # raised again in the caller's thread
            outcome.set_exception(error)

    # CPython keeps frames in small chunks, and maps and unmaps one whenever a call crosses into it. A frame this large
    # gets a chunk with room for all the calls below it.
    run.__code__ = run.__code__.replace(co_stacksize=_LARGE_FRAME)
    with _DEEP, contextlib.ExitStack() as restore:
        restore.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        if gc.isenabled():
            restore.callback(gc.enable)
        gc.disable()
        sys.setrecursionlimit(100_000)
        usual = threading.stack_size(_STACK if sys.platform != "win32" else 255 << 20)
        thread = threading.Thread(target=run, daemon=True)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
        thread.join()
    return outcome.result()


@dataclass(frozen=True, slots=True)
class Job:
    selection: Selection | None
    files: Sequence[str]
    policy: Policy
    """Of it, only ``scan`` and ``detection`` count."""
    cache: Cache | None
    texts: Mapping[str, bytes]
    families: tuple[str, ...]


class Worker:
    def __init__(self, selection: Selection, files: Sequence[str], settings: dict[str, Any], cache: Cache) -> None:
        from leakward.static.privacy.family import Privacy

        gc.disable()
        policy = Policy(**settings)
        self._sources = Files(selection, files, cache, {})
        self._program = Program(self._sources, PYTHON, Privacy(policy), {}, keep=True)

    def lower(self, files: list[str], news: object) -> None:
        deeply(lambda: [self._sources.module(file) for file in files])

    def analyse(self, files: list[str], news: list[bytes]) -> bytes:
        """``news`` is what the others have worked out, which need not be worked out again."""
        queries = self._program.queries
        for packed in news:
            queries.records.update(marshal.loads(packed))
        deeply(lambda: [(self._program.results(file), self._program.layout(file)) for file in files])
        computed, queries.computed = queries.computed, []
        return marshal.dumps({key: queries.records[key] for key in computed})


def prepare(job: Job, sources: Files, earlier: dict[str, Record], progress: Progress) -> dict[str, Record]:
    """Have workers do what there is much of. Gives the answers to start from."""
    if job.cache is None or job.selection is None:
        return earlier
    stored = job.cache.names()
    new = [file for file in job.files if sources.digest(file) not in stored]
    afresh = not earlier or len(new) > len(job.files) // 2
    count = min(cores(), len(job.files if afresh else new) // _FILES_A_WORKER)
    if count < 2:
        return earlier
    settings = {"scan": job.policy.scan, "detection": job.policy.detection}
    with contextlib.closing(Pool(count, Worker, job.selection, job.files, settings, job.cache)) as pool:
        for _ in _shared(pool, "lower", new, count, lambda done: progress("Reading", done, len(new))):
            pass
        if not afresh or PRIVACY not in job.families:
            return earlier
        answers: dict[str, Record] = {}
        total = len(job.files)
        for packed in _shared(
            pool, "analyse", job.files, _MOST_ANALYSERS, lambda done: progress("Tracing", done, total)
        ):
            answers.update(marshal.loads(packed))
        return answers


def _shared(
    pool: Pool, method: str, files: Sequence[str], most: int, advance: Callable[[int], None]
) -> Iterator[bytes]:
    tasks = [list(files[start : start + _FILES_A_TASK]) for start in range(0, len(files), _FILES_A_TASK)]
    done = 0
    for task, result in pool.each(method, tasks, most):
        done += len(task)
        advance(done)
        yield result
