"""The files that some paths stand for."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from leakward.model.errors import InputError
from leakward.model.finding import BlindSpot

STANDARD_INPUT = "-"
_TOOLS_FOLDERS = frozenset({".git", ".hg", ".svn", ".leakward", "node_modules", "__pycache__"})
LEAVE_OUT = "or leave it out with --exclude."


@dataclass(slots=True)
class Listing:
    files: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Left out on purpose."""
    blind_spots: list[BlindSpot] = field(default_factory=list)


def list_files(paths: Iterable[str], exclude: Sequence[str], output: Path | None = None) -> Listing:
    """``output`` is where the result will be written. An earlier result there is no input."""
    listing = Listing()
    written = output and os.path.realpath(output)
    for path in paths:
        if written and os.path.realpath(path) == written:
            raise InputError(f"{path} is both read and written. Give --output another file.")
        if path != STANDARD_INPUT and not os.path.lexists(path):
            raise InputError(f"{path}: no such file or folder.")
        if path == STANDARD_INPUT:
            listing.files.append(path)
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            _walk(Path(path), exclude, listing)
        else:  # whatever it is: a shell's <(command) is a pipe
            (listing.skipped if _is_excluded(Path(path), exclude) else listing.files).append(str(Path(path)))
    listing.files = [file for file in dict.fromkeys(listing.files) if not written or os.path.realpath(file) != written]
    return listing


def _walk(top: Path, exclude: Sequence[str], listing: Listing) -> None:
    before = len(listing.files) + len(listing.blind_spots)
    waiting, seen, excluded = [top], set(), False
    while waiting:
        path = waiting.pop()
        try:
            if _is_excluded(path, exclude):
                excluded = True
                listing.skipped.append(str(path))
            elif path.is_file():
                listing.files.append(f"./{path}" if str(path) == STANDARD_INPUT else str(path))
            elif not path.is_dir():
                listing.blind_spots.append(unreadable(str(path), "it is a broken link, a pipe, a socket or a device"))
            elif path is not top and _is_a_tools(path):
                listing.skipped.append(str(path))
            elif not (real := path.resolve()).is_relative_to(top.resolve()):
                listing.blind_spots.append(unreadable(str(path), "it is a link to a folder elsewhere", "Name it too,"))
            elif real not in seen:
                seen.add(real)
                waiting += sorted(path.iterdir(), reverse=True)
        except OSError as error:
            listing.blind_spots.append(unreadable(str(path), error.strerror))
    if before == len(listing.files) + len(listing.blind_spots) and not excluded:
        listing.blind_spots.append(BlindSpot(kind="empty_run", where=str(top), detail="It holds no file to read."))


def _is_a_tools(folder: Path) -> bool:
    return folder.name in _TOOLS_FOLDERS or (folder / "pyvenv.cfg").exists()


def _is_excluded(path: Path, globs: Sequence[str]) -> bool:
    """A glob may match the path, a folder above it, or the name of either."""
    if not globs:
        return False
    names = [name for each in (path, *path.parents) if each.name not in ("", "..") for name in (str(each), each.name)]
    return any(fnmatch(name, str(Path(glob))) for glob in globs for name in names)


def unreadable(name: str, why: str | None, fix: str = "Repair it,") -> BlindSpot:
    detail = f"It cannot be read: {why or 'an error of the system'}."
    return BlindSpot(kind="unreadable_file", where=name, detail=detail, fix=f"{fix} {LEAVE_OUT}")
