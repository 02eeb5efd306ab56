"""One kind of personal data reaching one recipient in one field."""

import dataclasses
from dataclasses import dataclass

from leakward.model.fingerprint import fingerprint
from leakward.model.terms import Confidence, Stage, Status, Zone

LOGS = "logs"
"""The recipient of what a program logs."""


@dataclass(frozen=True, slots=True)
class Location:
    file: str | None = None
    line: int | None = None
    test: str | None = None
    uncertain: bool = False
    """It was sent in the background, so the test that was running may not be the one that caused it."""
    cell: int | None = dataclasses.field(default=None, metadata={"json": "if set"})

    @property
    def order(self) -> tuple[bool, bool, str, int, int, str, bool]:
        """Sorts those that say the most first."""
        place = self.file or "", self.cell or 0, self.line or 0
        return self.file is None, self.test is None, *place, self.test or "", self.uncertain


@dataclass(frozen=True, slots=True)
class Step:
    """One hop of a trace through source code."""

    file: str
    line: int
    text: str
    cell: int | None = None
    """In a notebook, where ``line`` is counted within the cell."""


@dataclass(frozen=True, slots=True)
class Waiver:
    """A comment in source code that asks for one kind of finding to be ignored."""

    kind: str
    reason: str


@dataclass(frozen=True, slots=True)
class Sanitizers:
    required: tuple[str, ...] = ()
    observed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Flow:
    """An observer says what it saw; the policy fills in ``status``, ``rule`` and ``reason``."""

    vendor: str
    """A catalogue or config id. An unknown vendor's id is its host."""
    vendor_name: str | None = None
    service: str | None = None
    hosts: tuple[str, ...] = ()
    country: str | None = None
    """The country of the region that the host names, or else ``headquarters``. May be ``EU``."""
    headquarters: str | None = None
    region: str | None = None
    zone: Zone = Zone.EXTERNAL
    data: str
    variant: str | None = None
    field: str = ""
    sample: str = ""
    """Masked, always."""
    confidence: Confidence = Confidence.HIGH
    count: int = 1
    """How many requests held it."""
    mocked: bool = False
    """Every one of them was answered by a mock in the tests."""
    stages: tuple[Stage, ...]
    sender: str | None = None
    purpose: str | None = None
    status: Status = Status.NEW
    rule: str | None = None
    reason: str | None = None
    sanitizers: Sanitizers = Sanitizers()
    trace: tuple[Step, ...] = ()
    locations: tuple[Location, ...] = ()
    route: str = ""
    """For a flow in source code: the file that it starts in, and the function that sends it."""
    waivers: tuple[Waiver, ...] = ()

    @property
    def is_logged(self) -> bool:
        """Logs have no country, unless the config gives them one."""
        return self.vendor == LOGS and self.country is None

    @property
    def sink(self) -> str:
        """For a flow in source code: the function that sends it."""
        return self.route.rpartition(" > ")[2]

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.vendor, self.data, self.country, self.field, *filter(None, [self.route]))


@dataclass(frozen=True, slots=True, kw_only=True)
class Contact:
    """A recipient that got requests, whether or not they held personal data."""

    vendor: str
    vendor_name: str | None = None
    country: str | None = None
    hosts: tuple[str, ...]
    requests: int
