"""Checks a log from its first entry to its checkpoint."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from leakward.gateway.evidence import chain
from leakward.gateway.evidence.chain import CHECKPOINT_SIZE, LONGEST_LINE, Checkpoint, Link
from leakward.gateway.evidence.files import checkpoint_path, locked, read_at
from leakward.gateway.evidence.keys import PublicKey
from leakward.model.errors import InputError

_OUTCOME = re.compile(rb',"outcome":"([a-z]{1,20})"')


class Fault(NamedTuple):
    kind: str
    entry: int | None
    detail: str


@dataclass(slots=True)
class Audit:
    entries: int = 0
    """Those before the first fault."""
    head: str = chain.START
    key: str | None = None
    """The one that the log says it is signed with."""
    outcomes: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    fault: Fault | None = None


def verify(path: Path, key: PublicKey | None = None, expect: str | None = None) -> Audit:
    """The log may be in use. ``expect`` is the hash of an entry that it must still hold."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is not a regular file.")
        stored, size = _snapshot(path)
        if size is None:
            return Audit(fault=Fault("removed", 1, "the log is gone, and only its checkpoint is left."))
        with path.open("rb") as file:
            return _Walk(path, stored, key, expect).through(_lines(file, size))
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot be read: {error.strerror}.") from None


def _snapshot(path: Path) -> tuple[bytes | None, int | None]:
    """The checkpoint and the log's size at one moment."""
    if not checkpoint_path(path).exists():
        return None, path.stat().st_size
    with locked(checkpoint_path(path), os.O_RDONLY) as checkpoint:
        return read_at(checkpoint, CHECKPOINT_SIZE + 1, 0), path.stat().st_size if path.exists() else None


def _lines(file: BinaryIO, size: int) -> Iterator[bytes]:
    while size > 0 and (line := file.readline(min(size, LONGEST_LINE))):
        size -= len(line)
        yield line


class _Walk:
    def __init__(self, path: Path, stored: bytes | None, key: PublicKey | None, expect: str | None) -> None:
        self._path, self._stored, self._key, self._expect = path, stored, key, expect
        self._checkpoint = chain.checkpoint_of(stored or b"")
        self._audit, self._has_expected, self._size = Audit(), False, 0

    def through(self, lines: Iterator[bytes]) -> Audit:
        self._refuse_later_format(self._stored or b"")
        self._audit.fault = self._entries(lines) or self._end()
        if self._audit.key and not self._key:
            self._audit.notes.append(f"Signatures were not checked. Give the public key {self._audit.key} with --key.")
        return self._audit

    def _entries(self, lines: Iterator[bytes]) -> Fault | None:
        audit, checkpoint = self._audit, self._checkpoint
        for line in lines:
            seq, link = audit.entries + 1, chain.link_of(line)
            if not line.endswith(b"\n") and len(line) < LONGEST_LINE:
                audit.notes.append(f"The last line is torn ({len(line)} bytes). The next writer recovers it.")
                return None
            if link is None and self._checkpoint is None:
                self._refuse_later_format(line)
            if link is None or not link.intact:
                return Fault("edited", seq, f"entry {seq} was edited: its line does not match its hash.")
            if fault := self._misplaced(link, seq, lines):
                return fault
            if self._key and not link.signed_by(self._key):
                return Fault("signature", seq, f"entry {seq} is not signed with the key {self._key.id}.")
            self._size += len(line)
            if checkpoint and seq == checkpoint.seq and (link.hash, self._size) != (checkpoint.hash, checkpoint.size):
                return Fault("edited", seq, f"entry {seq}, or one before it, was edited: the checkpoint differs.")
            self._count(link, line)
        return None

    def _misplaced(self, link: Link, seq: int, later: Iterator[bytes]) -> Fault | None:
        if link.seq < seq:
            return Fault("reordered", link.seq, f"entry {link.seq} stands again, on line {seq}.")
        if link.seq > seq:
            if any((other := chain.link_of(line)) and other.seq == seq for line in later):
                return Fault("reordered", seq, f"entry {seq} was reordered: entry {link.seq} is in its place.")
            return Fault("removed", seq, f"{_entries(seq, link.seq - 1)} removed.")
        if link.prev != self._audit.head:
            first = max(seq - 1, 1)
            return Fault("edited", first, f"entry {first} was edited or replaced: the chain breaks before entry {seq}.")
        return None

    def _count(self, link: Link, line: bytes) -> None:
        audit = self._audit
        audit.entries, audit.head, audit.key = link.seq, link.hash, audit.key or link.key
        self._has_expected = self._has_expected or link.hash == self._expect
        if link.kind == "recovery":
            audit.notes.append(f"Entry {link.seq} notes a torn line, from a writer that was killed.")
        elif outcome := _OUTCOME.search(line):
            audit.outcomes[outcome[1].decode()] += 1

    def _end(self) -> Fault | None:
        audit, checkpoint, name = self._audit, self._checkpoint, checkpoint_path(self._path).name
        if checkpoint and checkpoint.seq > audit.entries:
            first = audit.entries + 1
            return Fault("cut_short", first, f"the log was cut short: {_entries(first, checkpoint.seq)} removed.")
        if self._expect and not self._has_expected:
            return Fault("unexpected", None, "no entry has the expected hash, so the log was cut short or rewritten.")
        if checkpoint is None:
            if self._stored is None and self._expect == audit.head:
                return None
            state = "is missing" if self._stored is None else "cannot be read"
            return Fault("checkpoint", None, f"its checkpoint {name} {state}, so the log may have been cut short.")
        return self._false_checkpoint(checkpoint, name)

    def _false_checkpoint(self, checkpoint: Checkpoint, name: str) -> Fault | None:
        if self._key and not checkpoint.signed_by(self._key):
            return Fault("signature", None, f"its checkpoint {name} is not signed with the key {self._key.id}.")
        if checkpoint.seq < self._audit.entries:
            self._audit.notes.append(f"The checkpoint stands at entry {checkpoint.seq}, as after a killed writer.")
        return None

    def _refuse_later_format(self, data: bytes) -> None:
        if version := chain.later_format(data):
            raise InputError(f"{self._path}: has format {version}, which needs a later release of Leakward.")


def _entries(first: int, last: int) -> str:
    return f"entry {first} was" if first == last else f"entries {first} to {last} were"
