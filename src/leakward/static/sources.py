"""The project's files, read once and lowered when the engine first asks for them."""

import hashlib
import os
import pickle
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from leakward.static import ir
from leakward.static.cache import Cache
from leakward.static.files import Selection
from leakward.static.python import modules
from leakward.static.python.imports import PACKAGE_FILE

MAX_FILE = 512 << 20
"""A notebook can be large for its outputs alone."""


class Files:
    """A file that is not scanned is still read if a scanned one imports it, unless it is excluded."""

    def __init__(
        self,
        selection: Selection | None,
        scanned: Sequence[str],
        cache: Cache | None,
        texts: Mapping[str, bytes],
        words: Iterable[str] = (),
    ) -> None:
        self.digests: dict[str, str | None] = {}
        self._selection = selection
        self._scanned = frozenset(scanned)
        self._cache = cache
        self._texts = texts
        self._words = [word.encode() for word in words]
        self._mentioning: set[str] = set()
        self._modules: dict[str, ir.Module] = {}
        self._indexed: set[str] = set()
        self._definers: dict[bytes, set[str]] = defaultdict(set)
        self._folders = {file[:end] for file in scanned for end, sign in enumerate(file) if sign == "/"}
        self.roots = tuple(sorted({self.import_root(file) for file in scanned if file.endswith(PACKAGE_FILE)}))

    def _content(self, path: str) -> bytes | str:
        """Or why it cannot be read."""
        if self._selection is None:
            return self._texts.get(path, "it does not exist")
        full = f"{self._selection.root}/{path}" if not os.path.isabs(path) else path  # noqa: PTH117
        try:
            # Most of the paths that imports could mean do not exist, and pathlib takes far longer to find that out.
            if not os.path.isfile(full):  # noqa: PTH113
                return "it is not a regular file, or is a link to nothing"
            with open(full, "rb", buffering=0) as file:  # noqa: PTH123
                too_large = os.fstat(file.fileno()).st_size > MAX_FILE
                return f"it is larger than {MAX_FILE >> 20} MiB" if too_large else file.read()
        except (OSError, ValueError) as error:
            return f"it cannot be read ({getattr(error, 'strerror', None) or 'its name is not valid'})"

    def digest(self, path: str) -> str | None:
        if path not in self.digests:
            content = self._content(path)
            if path not in self._scanned and (isinstance(content, str) or self._is_excluded(path)):
                self.digests[path] = None
            else:
                whole = content.encode() if isinstance(content, str) else content
                self.digests[path] = hashlib.sha256(path.encode(errors="replace") + b"\0" + whole).hexdigest()[:32]
                if path in self._scanned:
                    self._indexed.add(path)
                    if any(word in whole for word in self._words):
                        self._mentioning.add(path)
                    for name in modules.method_names(whole):
                        self._definers[name].add(path)
        return self.digests[path]

    def text(self, path: str) -> bytes:
        content = self._content(path)
        return content if isinstance(content, bytes) else b""

    def mentioning(self) -> set[str]:
        """The scanned files that have one of the ``words`` somewhere."""
        for path in self._scanned - self._indexed:
            self.digest(path)
        return self._mentioning

    def _is_excluded(self, path: str) -> bool:
        return self._selection is not None and self._selection.excludes(self._selection.root / path)

    def is_folder(self, path: str) -> bool:
        if path in self._folders or self._selection is None:
            return path in self._folders
        try:
            return any(name.endswith(".py") for name in os.listdir(os.path.join(self._selection.root, path)))  # noqa: PTH118, PTH208
        except (OSError, ValueError):
            return False

    def module(self, path: str) -> ir.Module:
        module = self._modules.get(path)
        if module is None:
            digest = self.digest(path) or ""
            packed = self._cache.read(digest) if self._cache else None
            module = self._modules[path] = pickle.loads(packed) if packed else self._lower(path, digest)
        return module

    def _lower(self, path: str, digest: str) -> ir.Module:
        content = self._content(path)
        module = modules.unread(path, content) if isinstance(content, str) else modules.load(path, content)
        if self._cache:
            self._cache.write(digest, pickle.dumps(module, pickle.HIGHEST_PROTOCOL))
        return module

    def files_with_method(self, name: str) -> tuple[str, ...]:
        if len(self._indexed) < len(self._scanned):
            for path in self._scanned - self._indexed:
                self.digest(path)
        return tuple(sorted(self._definers.get(name.encode(errors="replace"), ())))

    def import_root(self, file: str) -> str:
        """The folder from which a file's outermost package is imported."""
        folder = file[: file.rfind("/") + 1]
        while folder.strip("/") and self.digest(folder + PACKAGE_FILE):
            folder = folder[: folder.rfind("/", 0, -1) + 1]
        return folder

    def module_name(self, file: str) -> str:
        """It does not depend on where the project is, since it is a part of keys in the lock."""
        start = len(self.import_root(file)) if Path(file).is_absolute() else 0
        return file[start:].removesuffix(Path(file).suffix).removesuffix("/__init__").replace("/", ".")
