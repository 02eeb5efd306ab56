"""Keeps lowered files by their content, and the engine's answers, from one scan to the next.

It lives in the user's cache folder and not in the project: it holds literals of the source, and a repository must not
be able to bring a cache of its own. Whatever goes wrong with it, the scan goes on without it.
"""

import contextlib
import hashlib
import marshal
import os
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from leakward.static.engine.queries import Record

_ANSWERS = "answers-"
_PROJECTS_KEPT = 8
_SCOPES_KEPT = 8


def home() -> Path:
    if chosen := os.environ.get("LEAKWARD_CACHE_DIR"):
        return Path(chosen).absolute()
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(usual or Path.home() / ".cache") / "leakward"


@cache
def _build() -> str:
    """Changes with any code or catalogue entry that a cached answer could come from."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(sys.version.encode())
    grammar = find_spec("tree_sitter_python")
    digest.update(str(Path(grammar.origin).stat().st_size if grammar and grammar.origin else 0).encode())
    for path in sorted(
        [*package.glob("static/**/*.py"), *package.glob("catalog/**/*.py"), *package.glob("catalog/**/*.yaml")]
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _name(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def of_project(cls, root: Path) -> "Cache | None":
        try:
            scans = home() / "scans"
            scans.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder = scans / _name(str(root), _build())
            folder.mkdir(exist_ok=True)
            os.utime(folder)
        except (OSError, RuntimeError):
            return None
        with contextlib.suppress(OSError):
            for old in _oldest(scans.iterdir(), _PROJECTS_KEPT):
                shutil.rmtree(old, ignore_errors=True)
        return cls(folder)

    def read(self, name: str) -> bytes | None:
        try:
            stored = (self.folder / name).read_bytes()
        except OSError:
            return None
        content = stored[4:]
        return content if content and zlib.crc32(content).to_bytes(4) == stored[:4] else None

    def write(self, name: str, content: bytes) -> None:
        draft = self.folder / f"draft-{secrets.token_hex(8)}"
        with contextlib.suppress(OSError):
            try:
                draft.write_bytes(zlib.crc32(content).to_bytes(4) + content)
                draft.replace(self.folder / name)
            finally:
                draft.unlink(missing_ok=True)

    def names(self) -> set[str]:
        try:
            return {entry.name for entry in os.scandir(self.folder)}
        except OSError:
            return set()

    def answers(self, question: str) -> dict[str, Record]:
        """``question`` holds all but the files that the answers depend on."""
        stored = self.read(_ANSWERS + _name(question))
        answers: dict[str, Record] = marshal.loads(stored) if stored else {}
        return answers

    def keep(self, question: str, answers: dict[str, Record], digests: Iterable[str | None]) -> None:
        self.write(_ANSWERS + _name(question), marshal.dumps(answers))
        used = {digest for digest in digests if digest}
        others = self.names() - used
        scopes = [self.folder / name for name in others if name.startswith(_ANSWERS)]
        files = [self.folder / name for name in others if not name.startswith(_ANSWERS)]
        with contextlib.suppress(OSError):
            for old in (*_oldest(scopes, _SCOPES_KEPT), *_oldest(files, max(len(used), 4000))):
                old.unlink()


def _oldest(paths: Iterable[Path], spared: int) -> list[Path]:
    paths = list(paths)
    return sorted(paths, key=lambda path: -path.stat().st_mtime)[spared:] if len(paths) > spared else []
