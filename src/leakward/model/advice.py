"""What may be added to a finished report. None of it has any weight in the score or the verdict."""

from dataclasses import dataclass

from leakward.model.terms import Confidence, Severity


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """One thing to change, and the findings that the change clears."""

    title: str
    fix: str
    findings: tuple[str, ...]
    """Their fingerprints."""
    severity: Severity
    """Of the worst of them."""
    confidence: Confidence
    reasons: tuple[str, ...]
    """For the confidence."""
    points: int
    """What its findings take from the trust score, before that stops at 0."""
    score_after: int
    """With this cause and all those ranked above it fixed."""
    fails_after: bool


@dataclass(frozen=True, slots=True)
class Intelligence:
    causes: tuple[Cause, ...]
    """The one to fix first comes first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Hypothesis:
    kind: str
    severity: Severity
    """At most medium."""
    detail: str
    evidence: tuple[str, ...]
    limitation: str
    origin: str
    """``rule`` or ``model``."""
    probability: float | None = None
    file: str | None = None
    line: int | None = None
    cell: int | None = None
    column: str | None = None
    fingerprint: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Ai:
    experimental: bool = True
    hypotheses: tuple[Hypothesis, ...] = ()
    notices: tuple[str, ...] = ()
    """What was looked at, and what could not be."""


@dataclass(frozen=True, slots=True)
class Note:
    about: str
    """The fingerprint of a finding or a hypothesis."""
    subject: str
    """Its kind and detail."""
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Llm:
    """What a language model wrote. Nothing checks that it is true."""

    model: str
    host: str
    notes: tuple[Note, ...] = ()
    notices: tuple[str, ...] = ()
    """Why something has no note."""
