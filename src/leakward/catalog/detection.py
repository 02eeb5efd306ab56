"""What a config adds to the built-in detection."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class NerSettings:
    model: str | None = None
    """A name on the Hugging Face hub, or a folder. ``None`` is the default model."""
    revision: str | None = None
    threshold: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class DetectionSettings:
    ner: NerSettings = NerSettings()
