"""One value in a file."""

from typing import NamedTuple

from leakward.model.terms import Confidence


class Occurrence(NamedTuple):
    file: str
    line: int
    column: int
    """In characters, from 1."""
    category: str
    variant: str | None
    confidence: Confidence
    sample: str
    """Masked, always."""
    value: str | None = None
    """Only where the user asked to see values."""
