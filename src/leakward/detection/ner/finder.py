"""Texts in, detections out, with as little work for the model as can be."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leakward.detection.ner.backend import Backend, Guess
from leakward.detection.ner.passages import passages
from leakward.detection.ner.sieve import sifted
from leakward.detection.ner.windows import Window, windows
from leakward.model.detection import Detection

_BATCH_TOKENS = 1024
_CACHED = 50_000  # passages


class Ner:
    """Keeps no text between calls, and may be shared by threads."""

    def __init__(self, name: str, backend: Backend, threshold: float | None = None) -> None:
        self.name = name
        """``model@revision``."""
        self._backend = backend
        self._threshold = backend.threshold if threshold is None else threshold
        self._lock = threading.Lock()
        self._salt = os.urandom(16)
        self._cache: OrderedDict[bytes, tuple[Detection, ...]] = OrderedDict()

    def find_all(self, texts: Sequence[str]) -> list[list[Detection]]:
        """The names and addresses in each text, in order and without overlap."""
        parts = [list(passages(text)) for text in texts]
        with self._lock:
            found = self._find([passage.text for some in parts for passage in some])
        return [
            [replace(d, start=place(d.start), end=place(d.end)) for text, place in some for d in found[text]]
            for some in parts
        ]

    def _find(self, texts: list[str]) -> dict[str, tuple[Detection, ...]]:
        digests = {text: hashlib.blake2b(text.encode(), digest_size=16, key=self._salt).digest() for text in texts}
        found = {text: self._cache[digest] for text, digest in digests.items() if digest in self._cache}
        for text, guesses in self._guess([text for text in digests if text not in found]).items():
            found[text] = tuple(sifted(text, guesses, self._threshold))
        for text, digest in digests.items():
            self._cache[digest] = found[text]
            self._cache.move_to_end(digest)
        while len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return found

    def _guess(self, texts: list[str]) -> dict[str, list[Guess]]:
        backend = self._backend
        cut = [(text, w) for text in texts for w in windows(backend.token_starts(text), len(text), backend.window)]
        guesses: dict[str, list[Guess]] = {text: [] for text in texts}
        for batch in _batches(cut):
            answers = backend.guess([text[window.start : window.end] for text, window in batch], self._threshold)
            for (text, window), answer in zip(batch, answers, strict=True):
                guesses[text] += window.placed(answer)
        return guesses


def _batches(cut: list[tuple[str, Window]]) -> Iterator[list[tuple[str, Window]]]:
    """Windows of like length go together, since padding costs as much as text."""
    batch: list[tuple[str, Window]] = []
    for text, window in sorted(cut, key=lambda item: item[1].tokens):
        if batch and ((len(batch) + 1) * window.tokens > _BATCH_TOKENS or window.tokens > 1.5 * batch[0][1].tokens + 8):
            yield batch
            batch = []
        batch.append((text, window))
    if batch:
        yield batch
