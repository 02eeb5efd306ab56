"""Format 1 of an entry and of the checkpoint, as bytes. No I/O."""

import json
import re
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

from leakward.gateway.evidence.keys import PublicKey, SigningKey

FORMAT = 1
START = "0" * 64
"""What the very first entry follows."""
LONGEST_LINE = 8 << 20
SEAL_SIZE = 200
"""The hash and the signature lie within so many bytes of a line's end."""
CHECKPOINT_SIZE = 320
"""Always the same, so that one write replaces it and a full disk has room for it."""

_OPENING = re.compile(
    rb'\{"format":1,"seq":([1-9]\d{0,17}),"prev":"([0-9a-f]{64})",(?:"key":"([0-9a-f]{16})",)?'
    rb'"time":"[^"]{1,40}","kind":"([a-z_]{1,40})"'
)
_SEAL = re.compile(rb',"hash":"([0-9a-f]{64})"(?:,"signature":"([A-Za-z0-9+/]{85}[AQgw]==)")?\}\n\Z')
_CHECKPOINT = re.compile(
    rb'\{"format":1,"seq":(\d{1,18}),"hash":"([0-9a-f]{64})","size":(\d{1,18})'
    rb'(?:,"key":"([0-9a-f]{16})","signature":"([A-Za-z0-9+/]{86}==)")?\}\s*'
)
_VERSION = re.compile(rb'\{"format":([1-9]\d{0,5}),')

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Link(NamedTuple):
    """What a line says about its place in the chain."""

    seq: int
    prev: str
    hash: str
    kind: str
    key: str | None
    signature: str | None
    intact: bool
    """Its bytes have the hash that it states."""

    def signed_by(self, key: PublicKey) -> bool:
        return self.key == key.id and key.signed(_entry_message(self.hash), self.signature)


class Checkpoint(NamedTuple):
    """The last entry, and the size of the log up to its end."""

    seq: int = 0
    hash: str = START
    size: int = 0
    key: str | None = None
    signature: str | None = None

    def signed_by(self, key: PublicKey) -> bool:
        return self.key == key.id and key.signed(_checkpoint_message(self), self.signature)


def sealed(after: Checkpoint, kind: str, fields: str, key: SigningKey | None) -> tuple[bytes, Checkpoint]:
    """The next line, and where the log stands with it. ``fields`` is a JSON object."""
    signer = f'"key":"{key.public.id}",' if key else ""
    time = datetime.now(UTC).isoformat(timespec="milliseconds").removesuffix("+00:00")
    body = (
        f'{{"format":{FORMAT},"seq":{after.seq + 1},"prev":"{after.hash}",{signer}"time":"{time}Z","kind":"{kind}",'
        f"{fields[1:-1]}"
    )
    digest = sha256(body.encode()).hexdigest()
    signature = f',"signature":"{key.sign(_entry_message(digest))}"' if key else ""
    line = f'{body},"hash":"{digest}"{signature}}}\n'.encode()
    return line, Checkpoint(after.seq + 1, digest, after.size + len(line))


def link_of(line: bytes) -> Link | None:
    opening, seal = _OPENING.match(line), _SEAL.search(line, max(len(line) - SEAL_SIZE, 0))
    if not opening or not seal:
        return None
    seq, prev, key, kind = opening.groups()
    digest = seal[1].decode()
    intact = sha256(line[: seal.start()]).hexdigest() == digest
    return Link(int(seq), prev.decode(), digest, kind.decode(), _text(key), _text(seal[2]), intact)


def last_hash(end: bytes) -> str | None:
    """Of the line that ends these bytes."""
    seal = _SEAL.search(end)
    return seal[1].decode() if seal else None


def checkpoint_bytes(head: Checkpoint, key: SigningKey | None) -> bytes:
    signed = f',"key":"{key.public.id}","signature":"{key.sign(_checkpoint_message(head))}"' if key else ""
    text = f'{{"format":{FORMAT},"seq":{head.seq},"hash":"{head.hash}","size":{head.size}{signed}}}'
    return f"{text:{CHECKPOINT_SIZE - 1}}\n".encode()


def checkpoint_of(data: bytes) -> Checkpoint | None:
    if not (match := _CHECKPOINT.fullmatch(data)):
        return None
    return Checkpoint(int(match[1]), match[2].decode(), int(match[3]), _text(match[4]), _text(match[5]))


def later_format(data: bytes) -> int | None:
    """The version of a line or a checkpoint, if only a later release can read it."""
    match = _VERSION.match(data)
    return int(match[1]) if match and int(match[1]) > FORMAT else None


def _entry_message(digest: str) -> bytes:
    return f"leakward entry {digest}".encode()


def _checkpoint_message(head: Checkpoint) -> bytes:
    # Unlike an entry's, or whoever cuts the log could make a checkpoint from the last line that they leave.
    return f"leakward checkpoint {head.seq} {head.hash} {head.size}".encode()


def _text(data: bytes | None) -> str | None:
    return data.decode() if data else None
