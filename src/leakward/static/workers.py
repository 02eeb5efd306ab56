"""Shares a large scan between processes. Whatever a worker fails to do, the main process then does itself.

They are started as new interpreters. A fork is not safe in a host with threads, and ``multiprocessing`` would import
the caller's main module again.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from queue import SimpleQueue
from typing import Any

# -P keeps the scanned folder off the path, so that nothing in it can be imported.
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); import leakward.static.workers as w; w.serve()"
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    make, arguments = pickle.load(requests)
    worker = make(*arguments)
    with contextlib.suppress(EOFError):
        while True:
            method, task, news = pickle.load(requests)
            pickle.dump(getattr(worker, method)(task, news), replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()


class Pool:
    def __init__(self, count: int, make: Callable[..., object], *arguments: object) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        path = [entry for entry in sys.path if entry not in ("", os.getcwd())]  # noqa: PTH109
        self._greeting = pickle.dumps(path) + pickle.dumps((make, arguments))
        self._greeted: set[int] = set()
        with contextlib.suppress(OSError):
            for _ in range(count if sys.executable else 0):
                pipes: dict[str, Any] = {
                    "stdin": subprocess.PIPE,
                    "stdout": subprocess.PIPE,
                    "stderr": subprocess.DEVNULL,
                }
                self._processes.append(subprocess.Popen([sys.executable, "-P", "-c", _START], **pipes))

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            with contextlib.suppress(OSError, ValueError):
                process.communicate()

    def each(self, method: str, tasks: Sequence[Any], most: int) -> Iterator[tuple[Any, Any]]:
        """Each task with its result, as they finish. Each worker begins at its own part of the tasks.

        With a task, a worker gets the results that the others have had since its last one.
        """
        processes = self._processes[:most]
        size = -(-len(tasks) // max(len(processes), 1))
        shares = [list(tasks[index * size : (index + 1) * size]) for index in range(len(processes))]
        done: SimpleQueue[tuple[Any, Any] | None] = SimpleQueue()
        lock = threading.Lock()
        results: list[tuple[int, Any]] = []

        def drive(process: subprocess.Popen[bytes], own: list[Any]) -> None:
            told = 0
            with contextlib.suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
                while True:
                    with lock:
                        if not any(shares):
                            break
                        task = own.pop(0) if own else max(shares, key=len).pop()
                        news = [result for author, result in results[told:] if author != process.pid]
                        told = len(results)
                    result = self._ask(process, (method, task, news))
                    with lock:
                        results.append((process.pid, result))
                        done.put((task, result))
            done.put(None)

        for process, share in zip(processes, shares, strict=True):
            threading.Thread(target=drive, args=(process, share), daemon=True).start()
        for _ in processes:
            yield from iter(done.get, None)

    def _ask(self, process: "subprocess.Popen[bytes]", request: object) -> Any:
        assert process.stdin
        assert process.stdout
        greeting = b"" if process.pid in self._greeted else self._greeting
        self._greeted.add(process.pid)
        process.stdin.write(greeting + pickle.dumps(request))
        process.stdin.flush()
        return pickle.load(process.stdout)
