"""Carries a watched block into the threads that work for it. Tasks inherit it by themselves, and threads do not."""

from typing import Any

from leakward.monitor.capture import ACTIVE, Capture
from leakward.record.shims.python.leakward_shim.patching import Function, when_imported, wrap


def install() -> None:
    when_imported("threading", _patch_threads)
    when_imported("concurrent.futures.thread", _patch_pools)


def _within(captures: tuple[Capture, ...], work: Function, /, *args: Any, **kwargs: Any) -> Any:
    token = ACTIVE.set(captures)
    try:
        return work(*args, **kwargs)
    finally:
        ACTIVE.reset(token)


def _patch_threads(threading: Any) -> None:
    @wrap(threading.Thread, "start")
    def start(original: Function, thread: Any, *args: Any, **kwargs: Any) -> Any:
        if captures := tuple(each.for_thread(thread) for each in ACTIVE.get() if each.is_open):
            own, work = vars(thread).get("run"), thread.run

            def run() -> Any:
                # As it was, so that the thread does not keep itself alive.
                vars(thread).update(run=own) if own else vars(thread).pop("run", None)
                return _within(captures, work)

            thread.run = run
        return original(thread, *args, **kwargs)


def _patch_pools(pools: Any) -> None:
    @wrap(pools.ThreadPoolExecutor, "submit")
    def submit(original: Function, pool: Any, /, *args: Any, **kwargs: Any) -> Any:
        captures = ACTIVE.get()
        # A subclass may send the work to another interpreter, where a capture cannot go.
        if not captures or not args or type(pool).__name__ == "InterpreterPoolExecutor":
            return original(pool, *args, **kwargs)
        # The job belongs to the block. A worker that is started for it goes on to serve others, and does not.
        return _within((), original, pool, _within, captures, *args, **kwargs)
