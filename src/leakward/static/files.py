"""Which files a scan covers."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

from leakward.model.errors import InputError
from leakward.policy.textfile import shown

SUFFIXES = (".py", ".ipynb")
_NOT_THE_PROJECTS = frozenset(
    """.git .hg .svn .tox .nox .venv .eggs .leakward .ipynb_checkpoints .mypy_cache .pytest_cache .ruff_cache
    __pycache__ __pypackages__ venv node_modules site-packages dist-packages""".split()
)
_TEST_FOLDERS = frozenset({"tests", "test", "__tests__"})
_TEST_FILES = ("test_*.py", "*_test.py", "*_tests.py", "tests.py", "conftest.py")


@dataclass(slots=True)
class Listing:
    files: list[str] = field(default_factory=list)
    tests: int = 0
    """Files and folders that were left out as test code."""
    unreadable: list[tuple[str, str]] = field(default_factory=list)


class Selection:
    """Files are named by their path from the root, with slashes; one outside it by its absolute path."""

    def __init__(self, root: Path, exclude: Sequence[str] = (), *, tests: bool = False) -> None:
        self.root = root
        self._tests = tests
        self._globs = list(exclude)
        self._excluded = _spec([pattern.removeprefix("./") for pattern in exclude]) if exclude else None
        self._ignores: dict[Path, list[tuple[str, GitIgnoreSpec]]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """For a worker. Compiled patterns cannot be pickled."""
        return Selection, (self.root, self._globs)

    def name(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def find(self, paths: Sequence[Path]) -> Listing:
        listing = Listing()
        for path in paths:
            if path.is_dir():
                listing.files += self._walk(path, path, listing)
            elif not path.exists():
                raise InputError(f"{shown(path)}: no such file or folder.")
            elif path.suffix.lower() not in SUFFIXES and not _is_script(path):
                raise InputError(f"{shown(path)}: not a Python file or a notebook.")
            elif not self.excludes(path):
                listing.files.append(self.name(path))
        listing.files = sorted(set(listing.files))
        return listing

    def excludes(self, path: Path, top: Path | None = None, end: str = "") -> bool:
        """By ``--exclude``, read from the root, from the working directory and from the folder that is scanned."""
        if not self._globs:
            return False
        bases = [base for base in (self.root, Path.cwd(), top) if base and path.is_relative_to(base)]
        names = [path.relative_to(base).as_posix() for base in bases] or [path.name]
        by_glob = any(fnmatchcase(name, glob) for name in (*names, path.as_posix()) for glob in self._globs)
        return by_glob or any(self._excluded and self._excluded.match_file(name + end) for name in names)

    def _walk(self, folder: Path, top: Path, listing: Listing) -> Iterator[str]:
        try:
            with os.scandir(folder) as found:
                entries = [(entry.name, _is_folder(entry)) for entry in found]
        except OSError as error:
            listing.unreadable.append((self.name(folder), error.strerror or "it cannot be listed"))
            return
        if folder != top and any(name in ("pyvenv.cfg", "conda-meta") for name, _ in entries):
            return
        rules = self._gitignores(folder)
        if folder == top and _ignored(rules, top.as_posix() + "/"):
            rules = self._ignores[folder] = []  # it was asked for by name
        for name, is_folder in entries:
            if name in _NOT_THE_PROJECTS if is_folder else not name.lower().endswith(SUFFIXES):
                continue
            path, end = folder / name, "/" * is_folder
            if _ignored(rules, path.as_posix() + end) or self.excludes(path, top, end):
                continue
            is_test = name in _TEST_FOLDERS if is_folder else _is_a_test(name)
            if is_test and not self._tests:
                listing.tests += 1
            elif is_folder and path.is_symlink():
                if not Path(os.path.realpath(path)).is_relative_to(top.resolve()):
                    listing.unreadable.append(
                        (self.name(path), "it is a link to a folder elsewhere, which is not followed")
                    )
            elif is_folder:
                yield from self._walk(path, top, listing)
            else:
                yield self.name(path)

    def _gitignores(self, folder: Path) -> list[tuple[str, GitIgnoreSpec]]:
        """Those that hold in a folder, the nearest first. They count up to the top of the repository or the project."""
        if folder not in self._ignores:
            is_top = (folder / ".git").exists() or folder == folder.parent or not self._has_parent(folder)
            above = [] if is_top else self._gitignores(folder.parent)
            try:
                lines = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace").splitlines()
            except OSError:
                lines = []
            self._ignores[folder] = [(folder.as_posix().rstrip("/") + "/", _spec(lines)), *above] if lines else above
        return self._ignores[folder]

    def _has_parent(self, folder: Path) -> bool:
        in_project = folder != self.root and folder.is_relative_to(self.root)
        return in_project or folder.parent in self._ignores or any((up / ".git").exists() for up in folder.parents)


def _is_a_test(name: str) -> bool:
    """``train_test.py`` splits data, and tests nothing."""
    return any(fnmatchcase(name, glob) for glob in _TEST_FILES) and not name.endswith(
        ("train_test.py", "train_and_test.py")
    )


def _spec(lines: Sequence[str]) -> GitIgnoreSpec:
    """Git passes over a pattern that it cannot read."""
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        try:
            patterns += GitIgnoreSpec.from_lines([line]).patterns
        except ValueError:
            continue
    return GitIgnoreSpec(patterns)


def _ignored(rules: list[tuple[str, GitIgnoreSpec]], path: str) -> bool:
    for base, spec in rules:
        if len(path) > len(base) and (verdict := spec.check_file(path[len(base) :]).include) is not None:
            return verdict
    return False


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself
        return False


def _is_script(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            first = file.readline(200)
    except OSError:
        return False
    return first.startswith(b"#!") and b"python" in first
