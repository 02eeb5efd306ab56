"""Reads and writes the text files that people keep in git and edit by hand."""

import codecs
import os
import re
import secrets
import shutil
from pathlib import Path

from leakward.model.errors import InputError

MAX_BYTES = 16 * 2**20
_MERGE_MARKER = re.compile(r"^(<{7}|={7}|>{7}|\|{7})( |$)", re.MULTILINE)


def shown(path: Path) -> str:
    """A path as short as it can be typed from here."""
    try:
        return min(os.path.relpath(path), str(path), key=len)
    except ValueError:  # another drive
        return str(path)


def read_text(path: Path, *, on_conflict: str = "Resolve it.") -> str:
    """The file's text with ``\\n`` line ends, whichever byte order mark an editor gave it."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{shown(path)}: larger than the limit of {MAX_BYTES >> 20} MiB.")
    encoding = "utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(f"{shown(path)}:{line}: not UTF-8 text. Save the file as UTF-8.") from None
    if marker := _MERGE_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError(f"{shown(path)}:{line}: an unresolved merge conflict. {on_conflict}")
    return text


def write_text(path: Path, text: str, *, durable: bool = True) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    target = path.resolve()  # through a symbolic link, not over it
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        try:
            with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
                file.write(text)
                if durable:  # through a power cut too, which takes milliseconds
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be written: {error.strerror}.") from None
