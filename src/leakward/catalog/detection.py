"""What a config adds to the built-in detection."""

from dataclasses import dataclass

from leakward.catalog.categories import load_categories
from leakward.model.terms import Confidence


@dataclass(frozen=True, slots=True, kw_only=True)
class NerSettings:
    model: str | None = None
    """A name on the Hugging Face hub, or a folder. ``None`` is the default model."""
    revision: str | None = None
    threshold: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnCategory:
    """A user's category, or one more form of the built-in category with the same id."""

    id: str
    name: str | None = None
    groups: tuple[str, ...] = ()
    pattern: str | None = None
    """For RE2. Without one, whatever stands under a label is a value."""
    labels: tuple[str, ...] = ()
    needs_label: bool = False
    validator: str | None = None
    confidence: Confidence = Confidence.HIGH


@dataclass(frozen=True, slots=True, kw_only=True)
class Allowed:
    """Values that are nobody's personal data. Each part that is given must hold."""

    values: tuple[str, ...] = ()
    """``*`` stands for any text."""
    pattern: str | None = None
    fields: tuple[str, ...] = ()
    data: frozenset[str] | None = None
    """Categories and variants; ``None`` means all."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DetectionSettings:
    categories: tuple[OwnCategory, ...] = ()
    allow: tuple[Allowed, ...] = ()
    ner: NerSettings = NerSettings()

    def name_of(self, category: str) -> str:
        own = next((own.name for own in self.categories if own.id == category), None)
        known = load_categories().get(category)
        return own or (known.name if known else category)
