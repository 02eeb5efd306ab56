"""What the guard decided about one call. It holds no raw value."""

from dataclasses import dataclass
from enum import StrEnum

from leakward.model.flow import Flow
from leakward.model.terms import Status
from leakward.policy.settings import Treatment

_MOST_REASONS = 10


class Outcome(StrEnum):
    FORWARDED = "forwarded"
    REWRITTEN = "rewritten"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Ruling:
    """For one category in one field."""

    flow: Flow
    """As the policy judged it, with no sample."""
    treatment: Treatment
    count: int = 1
    unrewritable: bool = False
    """It is blocked only because it lies where it cannot be replaced."""


@dataclass(frozen=True, slots=True)
class Uninspected:
    kind: str
    field: str
    detail: str
    blocks: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    vendor: str
    host: str
    sender: str | None = None
    purpose: str | None = None
    rulings: tuple[Ruling, ...] = ()
    uninspected: tuple[Uninspected, ...] = ()
    dry_run: bool = False

    @property
    def intended(self) -> Outcome:
        """What the policy calls for."""
        treatments = {ruling.treatment for ruling in self.rulings}
        if Treatment.BLOCK in treatments or any(item.blocks for item in self.uninspected):
            return Outcome.BLOCKED
        return Outcome.REWRITTEN if treatments - {Treatment.FORWARD} else Outcome.FORWARDED

    @property
    def outcome(self) -> Outcome:
        """What is done."""
        return Outcome.FORWARDED if self.dry_run else self.intended

    @property
    def blocked(self) -> bool:
        return self.outcome is Outcome.BLOCKED

    def reasons(self) -> list[str]:
        """Why the call is blocked, for whoever made it."""
        reasons = [_reason(ruling) for ruling in self.rulings if ruling.treatment is Treatment.BLOCK]
        reasons += [f"{item.field} could not be inspected: {item.detail}." for item in self.uninspected if item.blocks]
        return reasons

    def refusal(self, subject: str) -> str:
        reasons = self.reasons()
        more = [f"And {len(reasons) - _MOST_REASONS} more."] if len(reasons) > _MOST_REASONS else []
        return " ".join([f"Leakward blocked this {subject}:", *reasons[:_MOST_REASONS], *more])

    def remedies(self) -> list[str]:
        """What would let it through, for the operator."""
        remedies = [_remedy(ruling) for ruling in self.rulings if ruling.treatment is Treatment.BLOCK]
        if any(item.blocks and item.kind == "opaque_content" for item in self.uninspected):
            remedies.append("To pass content that cannot be read, set `gateway.uninspected: allow`.")
        return list(dict.fromkeys(remedies))


def _reason(ruling: Ruling) -> str:
    flow = ruling.flow
    subject = f"{flow.data} in {flow.field}"
    if ruling.unrewritable:
        return f"{subject} may not go to {flow.vendor} as it is, and lies where it cannot be replaced."
    if flow.status is Status.NEW:
        return f"{subject} has not been reviewed for {flow.vendor}."
    rule = f"rule '{flow.rule}'" if flow.rule else "the policy"
    return (
        f"{subject} may not go to {flow.vendor}, by {rule}{f': {flow.reason}' if flow.reason else ''}".rstrip(".") + "."
    )


def _remedy(ruling: Ruling) -> str:
    flow = ruling.flow
    selectors = {"data": flow.data, "from": flow.sender, "to": flow.vendor, "purpose": flow.purpose}
    # A purpose that joins several of the lock's is no word that a rule could match.
    rule = ", ".join(f"{key}: {value}" for key, value in selectors.items() if value and ", " not in value)
    place = f" above rule '{flow.rule}'" if flow.rule else " at the top"
    return f"To allow it, add `{{{rule}, action: allow}}`{place} in the config's rules."
