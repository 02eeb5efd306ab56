"""Base64 in either alphabet, padded or not, on one line or wrapped, alone or in running text."""

import binascii
from collections.abc import Iterator
from functools import partial

from leakward.payloads import charsets
from leakward.payloads.limits import Budget
from leakward.payloads.nodes import Blob, Group, Guess, Later, Layer, Node, Origin
from leakward.payloads.opaque import LONGEST_TOKEN
from leakward.payloads.patterns import lazy

ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"
SHORTEST = b"a" * 12
"""The shape of the shortest run worth trying, which holds nine digits."""

_SHAPES = bytes(ord("a") if byte in ALPHABET else ord(" ") for byte in range(256))
_STANDARD = bytes.maketrans(b"-_", b"+/")
_NOT_BASE64 = bytes(byte for byte in range(256) if byte not in ALPHABET)
_COMPRESSED = (b"H4sI", b"KLUv")  # How gzip and Zstandard start.
_LINE_WIDTHS = (60, 64, 72, 76, 80)
_NEXT_LINE = lazy(rb"\r?\n[ \t]{0,16}+([\w+/-]{1,80}+)(?![\w+/-])")
_SHORT_PADDED = lazy(rb"(?:[\w+/-]{4}){1,2}(?:[\w+/-]{2}==|[\w+/-]{3}=)")
_WORDS = lazy(rb"(?:[A-Z]?[a-z]{2,}+|[A-Z]{2,}+(?![a-z])|[_/-]\d*+)++")
_NUMERIC = lazy(rb"\d++|\d{4}-\d\d-\d\dT\d\d")  # a number, or a time up to its first colon
_NUMBERED = lazy(rb"[a-z]{2,}+\d{4,}+")
_HEX = lazy(rb"[0-9a-f]+|[0-9A-F]+")
_UUID = lazy(rb"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_DATA_URI = lazy(rb"data:([\w.+/;=-]{0,200});base64,\Z")
# Dense runs of short tokens must not make a small body slow.
_RUN_COST = 10


def to_bytes(data: bytes) -> bytes:
    """Decode, skipping padding, line breaks and a character that a cut left over."""
    data = data.translate(_STANDARD, _NOT_BASE64)
    return binascii.a2b_base64((data[:-1] if len(data) % 4 == 1 else data) + b"==")


def find(data: bytes, budget: Budget) -> list[Node]:
    """What each run in the text may hold."""
    if len(data) <= len(SHORTEST) and _SHORT_PADDED.fullmatch(data):
        value = to_bytes(data)  # So short, only a number or a name stands out from chance.
        return [Layer("base64", value.decode())] if value.isdigit() or (value.isalpha() and value.istitle()) else []
    found: list[Node] = []
    seen: set[bytes] = set()
    for start, end, last_line in _runs(data):
        run = data[start:end]
        if run in seen:
            continue
        seen.add(run)
        if data.endswith(b";base64,", 0, start) and (uri := _DATA_URI.search(data[max(0, start - 220) : start])):
            node: Node = Layer("base64", Blob(to_bytes(run), uri[1].decode()))
        elif last_line and data[end : end + 1] not in (b"", b"="):  # That line may be the next word instead.
            node = Guess(_layer(run), _layer(data[start:last_line]))
        else:
            node = guess(run)
        if node is not None:
            budget.spend_values(_RUN_COST)
            found.append(node)
    return found


def _runs(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Start and end of each run, and where the short last line of a wrapped one begins."""
    shape = data.translate(_SHAPES)
    end = 0
    while (start := shape.find(SHORTEST, end)) >= 0:
        end = shape.find(b" ", start)
        if end < 0:
            end = len(data)
        width, last_line = end - start, 0
        while width in _LINE_WIDTHS and (line := _NEXT_LINE.match(data, end)) and len(line[1]) <= width:
            end = line.end()
            if len(line[1]) < width:
                last_line = line.start()
                break
        yield start, end, last_line


def guess(run: bytes) -> Node:
    """Try a run whole, then in pieces, since ``/``, ``-`` and ``_`` also join words to encoded values."""
    start = run[:256]
    if _NUMERIC.fullmatch(run) or (len(run) == 36 and _UUID.fullmatch(run)):
        return None
    if start.isalpha() and (start.islower() or start.istitle()):
        return None
    # Words, hex and the like are no binary content, and only worth a look if they happen to spell text.
    worthwhile = _is_mixed(start) or _spells_text(start) or (run != start and _is_mixed(run))
    whole = _layer(run) if worthwhile or _is_one_case_by_chance(run) else None
    if len(run) > LONGEST_TOKEN * 4 // 3 or run.isalnum() or run.startswith(_COMPRESSED):
        return whole
    pieces = _pieces(run)
    if not pieces:
        return whole
    return Guess(whole, Guess(Later(partial(_guess_each, pieces)), whole))


def _pieces(run: bytes) -> list[bytes]:
    standard = run.replace(b"_", b"-").split(b"-")
    url_safe = run.replace(b"+", b"/").split(b"/")
    neither = run.translate(_STANDARD).replace(b"+", b"/").split(b"/")
    unprefixed = run[len(neither[0]) + 1 :]
    pieces = dict.fromkeys([*standard, *url_safe, unprefixed, *neither])
    likely = [piece for piece in pieces if len(SHORTEST) <= len(piece) < len(run) and _is_mixed(piece)]
    # A stream knows its own end, and a shorter piece of it would be reported as corrupt.
    streams = [piece for piece in likely if piece.startswith(_COMPRESSED)]
    return [piece for piece in likely if not any(other != piece and other.startswith(piece) for other in streams)]


def _is_mixed(run: bytes) -> bool:
    return not (run.islower() or run.isupper() or run.isdigit() or _WORDS.fullmatch(run))


def _is_one_case_by_chance(run: bytes) -> bool:
    """Short base64 can lack either case."""
    return (
        len(run) <= 32
        and run.count(b"-") + run.count(b"_") < 2
        and not (_HEX.fullmatch(run) or _WORDS.fullmatch(run) or _NUMBERED.fullmatch(run))
    )


def _spells_text(run: bytes) -> bool:
    return bool(charsets.clean_text(Blob(to_bytes(run), origin=Origin.GUESS)))


def _guess_each(pieces: list[bytes], budget: Budget) -> Node:
    budget.spend_values(_RUN_COST * len(pieces))
    return Group(map(_layer, pieces))


def _layer(run: bytes) -> Node:
    return Layer("base64", Blob(to_bytes(run), origin=Origin.GUESS))
