"""Which files of two folders are to be compared."""

import os
from dataclasses import dataclass
from pathlib import Path

from leakward.model.errors import InputError

SUFFIXES = frozenset(".avif .bmp .gif .jfif .jpe .jpeg .jpg .pbm .pgm .png .pnm .ppm .tif .tiff .webp".split())
_UNSUPPORTED = frozenset(".arw .cr2 .cr3 .dcm .dng .exr .heic .heif .jp2 .jxl .nef .psd .svg .tga".split())
"""Listed all the same, so that each becomes a blind spot."""


@dataclass(frozen=True, slots=True)
class Listing:
    files: tuple[Path, ...]
    closed: tuple[tuple[Path, str], ...]
    """The folders that could not be listed, each with the reason."""


def list_both(train: Path, test: Path) -> tuple[Listing, Listing]:
    for folder in (train, test):
        if not os.path.isdir(folder):  # noqa: PTH112  (Path.is_dir raises on some errors)
            problem = "is not a folder" if os.path.lexists(folder) else "no such folder"
            raise InputError(f"{folder}: {problem}. Give the folder of training images, then that of test images.")
    if train.samefile(test):
        raise InputError(f"{train} and {test} are the same folder, so every image would match itself.")
    for inner, outer in ((train, test), (test, train)):
        if inner.resolve().is_relative_to(outer.resolve()):
            raise InputError(f"{inner} is inside {outer}, so its images would match themselves. Give separate folders.")
    return _list(train), _list(test)


def _list(root: Path) -> Listing:
    files: list[Path] = []
    closed: list[tuple[Path, str]] = []
    seen = set(root.resolve().parents)  # a link that leads up would bring in the other folder
    waiting = [root]
    while waiting:
        folder = waiting.pop()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        try:
            paths = sorted(folder.iterdir(), reverse=True)
        except OSError as error:
            closed.append((folder, error.strerror or "it cannot be listed"))
            continue
        for path in paths:
            if path.name.startswith("."):  # such as .ipynb_checkpoints, and the ._ files of macOS
                continue
            if os.path.isdir(path):  # noqa: PTH112
                waiting.append(path)
            elif path.suffix.lower() in SUFFIXES or path.suffix.lower() in _UNSUPPORTED:
                files.append(path)
    if not files and closed:
        raise InputError(f"{closed[0][0]}: cannot be read: {closed[0][1]}.")
    if not files:
        raise InputError(f"{root}: holds no images. Looked for {', '.join(sorted(SUFFIXES))}, in its subfolders too.")
    return Listing(tuple(sorted(files)), tuple(closed))
