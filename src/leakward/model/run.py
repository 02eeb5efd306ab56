"""What a recorded run saw, before any policy is applied. It holds no raw value."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from leakward.model.flow import Location
from leakward.model.terms import Confidence

NER_UNAVAILABLE, NER_SKIPPED = "ner_unavailable", "ner_skipped"
"""The kinds of gap that a model leaves when it was asked for: it did not run, or did not read everything."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sighting:
    """Personal data in one field of requests to one host."""

    host: str
    data: str
    variant: str | None = None
    field: str
    confidence: Confidence
    sample: str
    count: int = 1
    mocked: bool = False
    locations: tuple[Location, ...] = ()


@dataclass(frozen=True, slots=True, order=True)
class Gap:
    """Traffic to a host that could not be read."""

    host: str
    kind: str
    detail: str
    field: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    created: str
    commit: str | None = None
    program: str
    """The command's name. Its arguments may hold values, so they are not kept."""
    mode: str
    """``stub``, ``forward``, ``import``, or ``mixed`` for merged runs that differ."""
    selection: bool = False
    """The command asked for only some of the tests."""
    ner: str | None = None
    """The model that ran beside the rules, as ``model@revision``."""
    exit_status: int | None = None
    """Negative for a signal, and ``None`` while the command has not ended."""
    requests: Mapping[str, int] = field(default_factory=dict)
    """How many were inspected, by host."""
    ignored: tuple[str, ...] = ()
    """Hosts that were contacted, and not inspected because of ``ignore_hosts``."""
    sightings: tuple[Sighting, ...] = ()
    gaps: tuple[Gap, ...] = ()
    notices: tuple[str, ...] = ()
