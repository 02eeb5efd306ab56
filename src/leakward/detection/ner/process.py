"""A model in a process of its own, where it cannot hold the interpreter's lock, and can be stopped at any moment."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict
from typing import IO, Any

from leakward.catalog.detection import NerSettings
from leakward.detection.ner.loading import load
from leakward.detection.ner.passages import passages
from leakward.model.detection import Detection
from leakward.model.errors import InputError
from leakward.model.terms import Confidence

MAX_CHARACTERS = 1_000_000
"""Of free text in one call, which is minutes of work."""


class ModelGoneError(Exception):
    """It never loaded, or its process has ended."""


class NotReadError(Exception):
    """These texts were not read, and others still can be. The message quotes none of them."""


class ModelProcess:
    """Starts loading at once. One thread may use it, and any may ``stop`` it."""

    def __init__(self, settings: NerSettings) -> None:
        threads = str(max((os.cpu_count() or 2) // 2, 1))  # the rest are for the program that is being watched
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", json.dumps(asdict(settings))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a library's warning may quote the text
            env={"OMP_NUM_THREADS": threads, **os.environ},
            process_group=0,  # signals to the user's command are not for it
        )

    def wait_until_loaded(self) -> str:
        """The model's name."""
        reply = self._receive()
        if "error" in reply:
            raise ModelGoneError(reply["error"])
        return str(reply["name"])

    def find_all(self, texts: Sequence[str]) -> list[list[Detection]]:
        sizes = {text: size for text in set(texts) if (size := sum(len(part.text) for part in passages(text)))}
        if sum(sizes.values()) > MAX_CHARACTERS:
            raise NotReadError(f"it holds over {MAX_CHARACTERS:,} characters of free text")
        free = [text for text in dict.fromkeys(texts) if text in sizes]
        found = dict(zip(free, self._ask(free), strict=True)) if free else {}
        return [found.get(text, []) for text in texts]

    def stop(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with contextlib.suppress(OSError), self._process:
            self.stop()

    def _ask(self, texts: list[str]) -> list[list[Detection]]:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # the missing reply says it better
            _send(self._process.stdin, texts)
        reply = self._receive()
        if "error" in reply:
            raise NotReadError(f"the model failed on it with {reply['error']}")
        return [
            [Detection(category, start, end, Confidence(confidence)) for category, start, end, confidence in some]
            for some in reply["found"]
        ]

    def _receive(self) -> Any:
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line.endswith(b"\n"):
            raise ModelGoneError(f"the model's process ended with status {self._process.wait()}.")
        return json.loads(line)


def serve() -> None:
    """The other end: a line of JSON out for each line in."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Windows console tells every process
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries print
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(lines,), daemon=True).start()
    try:
        ner = load(NerSettings(**json.loads(sys.argv[1])))
    except InputError as error:
        _send(replies, {"error": str(error)})
        return
    _send(replies, {"name": ner.name})
    while True:
        try:
            found = ner.find_all(json.loads(lines.get()))
        except Exception as error:
            _send(replies, {"error": type(error).__name__})
        else:
            _send(replies, {"found": [[(d.category, d.start, d.end, d.confidence) for d in some] for some in found]})


def _listen(lines: queue.SimpleQueue[bytes]) -> None:
    with os.fdopen(os.dup(0), "rb") as requests:
        for line in requests:
            lines.put(line)
    os._exit(0)  # Leakward is gone, perhaps killed, and nobody waits for the work in hand


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(json.dumps(message).encode() + b"\n")
    stream.flush()
