"""What needs action, and what was not checked."""

from dataclasses import dataclass, field

from leakward.model.exhibits import Pair, Plot
from leakward.model.fingerprint import fingerprint
from leakward.model.flow import Step
from leakward.model.terms import Severity


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    kind: str
    severity: Severity
    detail: str
    fix: str
    why: str = ""
    """What this kind of finding means; the same for every finding of the kind."""
    file: str | None = None
    line: int | None = None
    test: str | None = None
    cell: int | None = None
    column: str | None = None
    columns: tuple[str, ...] = field(default=(), metadata={"json": "if set"})
    """All the columns of a dataset that it is about."""
    plot: Plot | None = field(default=None, metadata={"json": "if set"})
    pairs: tuple[Pair, ...] = field(default=(), metadata={"json": "if set"})
    trace: tuple[Step, ...] = ()
    flows: tuple[str, ...] = ()
    """Fingerprints of the flows behind it."""
    fingerprint: str


@dataclass(frozen=True, slots=True, kw_only=True)
class BlindSpot:
    """Something that was not checked. Until it is accepted, the verdict cannot be ``pass``."""

    kind: str
    detail: str
    where: str
    """A host, a host and a field, or a file. With ``kind`` it identifies the blind spot in the lock."""
    fix: str = ""
    accepted: bool = False
    file: str | None = None
    line: int | None = None

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.kind, self.where)
