"""A stream of bytes as pieces of text with ``\\n`` line ends, and a blind spot for whatever is not text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO

from leakward.inspection.files.listing import LEAVE_OUT, unreadable
from leakward.model.errors import InputError
from leakward.model.finding import BlindSpot
from leakward.payloads.limits import Budget
from leakward.payloads.nodes import Blind, Blob
from leakward.payloads.opaque import known_file

_STEP = 1 << 16
_GZIP = b"\x1f\x8b\x08"
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UTF16 = re.compile(rb"((?:[\t-~]\0){6})|(?:\0[\t-~]){6}")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or 0xDC00 + byte for byte in range(128, 256)}
_UNDECODED = re.compile("[\ud800-\udfff]")
# Western text has an accent here and there. Cyrillic, Greek and East Asian code pages give whole words of stray bytes.
_NOT_WESTERN = re.compile("[\udc81\udc8d\udc8f\udc90\udc9d]|[\udc80-\udcff]{4}")
_CONTROL = re.compile(r"[\0-\x06\x0e-\x1a]")
_CONTROLS_IN_BINARY = 0.02  # random bytes have 0.08
_MARK = "leakward.mark"
codecs.register_error(_MARK, lambda error: ("\ud800", error.end))


def check_encoding(name: str) -> None:
    try:
        "a".encode(name).decode(name)
        codecs.getincrementaldecoder(name)(_MARK).decode(b"", True)
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding '{name}'. Use one such as utf-8, cp1251 or shift_jis.") from None


def decode(stream: IO[bytes], name: str, encoding: str | None) -> Iterator[str | BlindSpot]:
    try:
        head = stream.read(_STEP)
        if head.startswith(_GZIP):
            unzipped = gzip.GzipFile(fileobj=_Rejoined(head, stream))
            # Unlike read, read1 hands over what comes before a fault.
            head, rest = unzipped.read1(_STEP), iter(lambda: unzipped.read1(_STEP), b"")
        else:
            rest = iter(lambda: stream.read(_STEP), b"")
        if isinstance(known := known_file(Blob(head, ""), Budget(0)), Blind):
            yield _binary(name, known.detail)
        else:
            yield from _text(chain([head], rest), name, encoding or _evident_encoding(head))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        yield unreadable(name, "its gzip data is corrupt or cut short")
    except UnicodeError:  # UTF-16 or UTF-32 without a byte order mark
        yield _undecodable(name, 1)
    except OSError as error:
        yield unreadable(name, error.strerror)


def _evident_encoding(head: bytes) -> str | None:
    for bom, encoding in _BOMS.items():
        if head.startswith(bom):
            return encoding
    match = _UTF16.match(head)
    return ("utf-16-le" if match[1] else "utf-16-be") if match else None


def _text(blocks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str | BlindSpot]:
    """Without an encoding it is UTF-8, with any stray bytes as Windows-1252."""
    characters = codecs.getincrementaldecoder(encoding or "utf-8")(_MARK if encoding else "surrogateescape")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    line, doubted = 1, False
    for number, block in enumerate(chain(blocks, [b""])):
        text = decoder.decode(block, final=not block)
        if number == 0:
            text = text.removeprefix("\ufeff")
            if len(_CONTROL.findall(text)) > max(len(text) * _CONTROLS_IN_BINARY, 2):
                yield _binary(name, "binary")
                return
        doubt = None
        if not text.isascii() and (doubt := _UNDECODED.search(text)) and not encoding:
            doubt = _NOT_WESTERN.search(text)
            text = text.translate(_STRAY_BYTES)
        if not doubted and (place := doubt.start() if doubt else text.find("\0")) >= 0:
            doubted = True
            yield _undecodable(name, line + text.count("\n", 0, place))
        line += text.count("\n")
        yield _UNDECODED.sub("\ufffd", text) if doubt else text


def _binary(name: str, what: str) -> BlindSpot:
    fix = f"Convert it to text, {LEAVE_OUT}"
    return BlindSpot(kind="opaque_content", where=name, detail=f"It is {what}, not text.", fix=fix)


def _undecodable(name: str, line: int) -> BlindSpot:
    detail = f"From line {line} on, some bytes are not text, or are in another encoding. The rest was read."
    return BlindSpot(kind="undecodable", where=name, detail=detail, fix=f"Name its --encoding, {LEAVE_OUT}")


class _Rejoined(io.RawIOBase):
    """A stream with what was read from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._rest.read(size)
