"""Reads the images and pairs the copies."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

from leakward.datasets.images import index
from leakward.datasets.images.aligning import align
from leakward.datasets.images.decoding import UnreadableError, decode
from leakward.datasets.images.geometry import SKETCH, Array
from leakward.datasets.images.verifying import CloseUp, close_up, verify
from leakward.model.errors import InputError

Progress = Callable[[str, int, int], None]
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_PARTNERS = 10
"""Of one test image. A thousand equal placeholders on each side would otherwise make a million pairs."""
_BATCH = 500


@dataclass(frozen=True, slots=True)
class Sketched:
    path: Path
    digest: bytes
    sketch: Array
    frames: bool


@dataclass(frozen=True, slots=True)
class Copy:
    train: Path
    test: Path
    note: str


def in_threads(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> Iterator[_Result]:
    pool = ThreadPoolExecutor(min(8, os.cpu_count() or 1))
    try:
        for start in range(0, len(items), _BATCH):
            yield from pool.map(work, items[start : start + _BATCH])
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def quietly() -> Iterator[None]:
    """Pillow warns of odd metadata, and of sizes that are refused here anyway."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield


def sketch(path: Path) -> Sketched | UnreadableError:
    try:
        decoded = decode(path)
    except UnreadableError as error:
        return type(error)(*error.args)  # without the traceback, which holds on to the pixels
    grey = decoded.image.convert("L").resize((SKETCH, SKETCH), Image.Resampling.BICUBIC)
    return Sketched(path, decoded.digest, np.asarray(grey), decoded.frames)


def exact_copies(train: Sequence[Sketched], test: Sequence[Sketched]) -> list[Copy]:
    known = _by_pixels(train)
    return [
        Copy(original.path, image.path, "the same pixels")
        for image in test
        for original in known.get(image.digest, [])[:_MOST_PARTNERS]
    ]


def near_copies(train: Sequence[Sketched], test: Sequence[Sketched], progress: Progress) -> list[Copy]:
    progress("Indexing", 0, len(test))
    originals = list(_by_pixels(train).values())
    sketches = np.stack([equal[0].sketch for equal in originals])
    known = index.build(sketches)

    @lru_cache(maxsize=128)
    def look(path: Path) -> CloseUp:
        try:
            return close_up(decode(path).image)
        except UnreadableError as error:
            raise InputError(f"{path}: changed while the images were compared: {error}. Run it again.") from None

    def confirmed(task: tuple[Sketched, list[tuple[int, int, Array]]]) -> list[Copy]:
        image, proposed = task
        notes: dict[int, str] = {}
        for number, turn, box in proposed:
            original = originals[number][0]
            if number in notes or original.digest == image.digest:
                continue
            if note := verify(look(original.path), look(image.path), turn, box):
                notes[number] = note
        copies = [Copy(equal.path, image.path, note) for number, note in notes.items() for equal in originals[number]]
        return copies[:_MOST_PARTNERS]

    copies: list[Copy] = []
    for start in range(0, len(test), _BATCH):
        batch = test[start : start + _BATCH]
        theirs = np.stack([image.sketch for image in batch])
        found = align(index.search(known, theirs), sketches, theirs)
        proposals: list[list[tuple[int, int, Array]]] = [[] for _ in batch]
        for place, number, turn, box in zip(found.test, found.train, found.turn, found.box, strict=True):
            proposals[place].append((int(number), int(turn), box))
        for done, some in enumerate(in_threads(confirmed, list(zip(batch, proposals, strict=True))), start + 1):
            copies += some
            progress("Comparing", done, len(test))
    return copies


def _by_pixels(images: Sequence[Sketched]) -> dict[bytes, list[Sketched]]:
    groups = defaultdict(list)
    for image in images:
        groups[image.digest].append(image)
    return groups
