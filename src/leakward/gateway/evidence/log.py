"""Appends to a log that other threads and processes append to as well."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock

from leakward.catalog.detection import DetectionSettings
from leakward.gateway.evidence import chain
from leakward.gateway.evidence.chain import CHECKPOINT_SIZE, LONGEST_LINE, SEAL_SIZE, Checkpoint
from leakward.gateway.evidence.decisions import Describer
from leakward.gateway.evidence.files import checkpoint_path, locked, open_file, read_at, write_at
from leakward.gateway.evidence.keys import SigningKey
from leakward.gateway.verdict import Verdict


class EvidenceError(Exception):
    """The decision is not on record, so the call must not be sent."""


class DamageError(Exception):
    """The log and its checkpoint disagree. Writing on would hide that."""


class EvidenceLog:
    """Keeps no file open, so each append sees a log that was moved or damaged."""

    def __init__(self, path: Path, key: SigningKey | None = None, detection: DetectionSettings | None = None) -> None:
        """Starts the log, or checks and recovers its end. ``detection`` says what must not be written."""
        self.path, self._key = path.absolute(), key
        self._names = os.fspath(self.path), os.fspath(checkpoint_path(self.path))
        self._describe = Describer(detection or DetectionSettings())
        self._turn = Lock()
        self._last = b"", Checkpoint()
        try:
            self._start()
        except (OSError, DamageError) as error:
            raise self._refusal(error) from None
        self._append(None)

    def append(self, verdict: Verdict, *, face: str, operation: str, direction: str = "request") -> None:
        self._append(self._describe(verdict, face, operation, direction))

    def _append(self, decision: str | None) -> None:
        try:
            with self._turn, locked(self._names[1], os.O_RDWR) as checkpoint:
                stored = read_at(checkpoint, CHECKPOINT_SIZE + 1, 0)
                head = self._last[1] if stored and stored == self._last[0] else self._trusted(stored)
                log = open_file(self._names[0], os.O_RDWR)
                try:
                    end = LogEnd(log, checkpoint, stored, head, self._key)
                    end.recover()
                    if decision:
                        end.add("decision", decision)
                    self._last = end.stored, end.head
                finally:
                    os.close(log)
        except (OSError, DamageError) as error:
            raise self._refusal(error) from None

    def _start(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists() and not self.path.is_file():
            raise EvidenceError(f"{self.path}: is not a regular file. Evidence needs one, with a checkpoint beside it.")
        # In this order, since another process that starts the log makes the checkpoint first.
        if self._has_content() and not checkpoint_path(self.path).exists():
            raise DamageError("its checkpoint is missing")
        with locked(self._names[1], os.O_RDWR | os.O_CREAT) as checkpoint:
            if not read_at(checkpoint, 1, 0) and not self._has_content():
                os.close(open_file(self.path, os.O_WRONLY | os.O_CREAT))
                with _undone_on_failure(checkpoint, b"", 0):
                    write_at(checkpoint, chain.checkpoint_bytes(Checkpoint(), self._key), 0)

    def _has_content(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def _trusted(self, stored: bytes) -> Checkpoint:
        """A checkpoint that another writer left."""
        head, known = chain.checkpoint_of(stored), self._last[1]
        if head is None:
            raise DamageError("its checkpoint cannot be read")
        if head.key != (self._key and self._key.public.id):
            was = f"is signed with the key {head.key}" if head.key else "is not signed"
            raise EvidenceError(f"{self.path}: {was}, and all its writers must sign alike. Or start another file.")
        if self._key and not head.signed_by(self._key.public):
            raise DamageError("its checkpoint has a false signature")
        if head.seq < known.seq or (head.seq == known.seq and head.hash != known.hash):
            raise DamageError(f"it no longer holds entry {known.seq}, which this process saw")
        return head

    def _refusal(self, error: OSError | DamageError) -> EvidenceError:
        if isinstance(error, FileNotFoundError) and error.filename in self._names:
            error = DamageError("it is missing" if error.filename == self._names[0] else "its checkpoint is missing")
        if isinstance(error, OSError):
            return EvidenceError(f"{self.path}: cannot be written: {error.strerror}.")
        return EvidenceError(
            f"{self.path}: is not continued, because {error}. Check it with `leakward evidence`, "
            "keep it with its checkpoint, and start another file."
        )


class LogEnd:
    """The end of a log, while the lock is held."""

    def __init__(self, log: int, checkpoint: int, stored: bytes, head: Checkpoint, key: SigningKey | None) -> None:
        self._log, self._checkpoint, self._key = log, checkpoint, key
        self.stored, self.head = stored, head

    def recover(self) -> None:
        """Takes in what a killed writer left past the checkpoint: whole entries, and part of one."""
        head = self.head
        length = min(head.size, SEAL_SIZE)
        around = read_at(self._log, length + 1, head.size - length)
        if len(around) < length:
            raise DamageError(f"it was cut short of entry {head.seq}, where its checkpoint stands")
        if head.seq and chain.last_hash(around[:length]) != head.hash:
            raise DamageError(f"entry {head.seq} is not where its checkpoint says")
        if len(around) == length:
            return
        if torn := self._catch_up():
            self.add("recovery", chain.encode({"torn_bytes": len(torn), "torn_sha256": sha256(torn).hexdigest()}), torn)
        else:
            self._mark(self.head)

    def add(self, kind: str, fields: str, torn: bytes = b"") -> None:
        """A torn line is written over, not cut first, so that it cannot go without a note."""
        line, head = chain.sealed(self.head, kind, fields, self._key)
        if len(line) > LONGEST_LINE:
            raise EvidenceError(f"The evidence of this call is over the limit of {LONGEST_LINE >> 20} MiB.")
        with _undone_on_failure(self._log, torn, self.head.size):
            write_at(self._log, line, self.head.size)
            if len(torn) > len(line):
                os.ftruncate(self._log, head.size)
            self._mark(head)

    def _mark(self, head: Checkpoint) -> None:
        stored = chain.checkpoint_bytes(head, self._key)
        with _undone_on_failure(self._checkpoint, self.stored, 0):
            write_at(self._checkpoint, stored, 0)
        self.stored, self.head = stored, head

    def _catch_up(self) -> bytes:
        with os.fdopen(self._log, "rb", closefd=False) as file:
            file.seek(self.head.size)
            while (line := file.readline(LONGEST_LINE)).endswith(b"\n") or len(line) == LONGEST_LINE:
                link, head = chain.link_of(line), self.head
                follows = link and link.intact and (link.seq, link.prev) == (head.seq + 1, head.hash)
                if not link or not follows or (self._key and not link.signed_by(self._key.public)):
                    raise DamageError(f"a line that is not of the chain follows entry {head.seq}")
                self.head = Checkpoint(link.seq, link.hash, head.size + len(line))
        return line


@contextmanager
def _undone_on_failure(file: int, before: bytes, offset: int) -> Iterator[None]:
    """``before`` is what the file holds from ``offset`` to its end."""
    try:
        yield
    except OSError:
        with suppress(OSError):  # what stays is a torn line, which the next append recovers
            os.ftruncate(file, offset + len(before))
            write_at(file, before, offset)
        raise
