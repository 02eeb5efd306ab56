"""What a scan of source code saw, before any policy is applied. It holds names, and no literal of the source."""

from dataclasses import dataclass

from leakward.model.flow import Step, Waiver
from leakward.model.terms import Severity

PRIVACY, PIPELINE = FAMILIES = "privacy", "pipeline"


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """One way by which personal data reaches a call that sends."""

    vendor: str
    """Empty where the code names a host instead."""
    host: str = ""
    zone: str | None = None
    """Where the config gives one for the call."""
    service: str | None = None
    data: str
    field: str
    sanitizers: tuple[str, ...] = ()
    function: str
    """The one that the call is in."""
    found_in: str
    """The file whose scan shows it."""
    trace: tuple[Step, ...]
    waivers: tuple[Waiver, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Leak:
    """What a pipeline rule found."""

    kind: str
    severity: Severity
    detail: str
    at: Step
    key: str
    """Tells it from the others of its kind in its file, wherever its line moves."""
    found_in: str
    trace: tuple[Step, ...]
    waivers: tuple[Waiver, ...] = ()


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    file: str
    line: int
    """0 for the file as a whole."""
    cell: int | None
    detail: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Scan:
    created: str
    commit: str | None = None
    scope: tuple[str, ...] = ()
    """Files and folders, from the project's root."""
    partial: bool = False
    excluded: bool = False
    """By ``--exclude``. What the config excludes is no part of the project."""
    files: int = 0
    lines: int = 0
    tests_left_out: int = 0
    evaluations: int = 0
    """The places at which the pipeline rules saw a model scored."""
    families: tuple[str, ...] = FAMILIES
    """The rules that were run."""
    passages: tuple[Passage, ...] = ()
    leaks: tuple[Leak, ...] = ()
    problems: tuple[Problem, ...] = ()
