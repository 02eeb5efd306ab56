"""All that ``leakward publish`` sends. No field can hold free text, so none can hold a finding, a name or a value."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, StrictBool, model_validator

from leakward.model.terms import Confidence, Stage, Verdict

SLUG = r"^[a-z0-9]([a-z0-9-]{0,62}[a-z0-9])?$"


def _real(moment: str) -> str:
    try:
        datetime.fromisoformat(moment)
    except ValueError:
        raise ValueError("there is no such date") from None
    return moment


Moment = Annotated[
    str,
    Field(
        pattern=r"^2[0-9]{3}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z$", json_schema_extra={"format": "date-time"}
    ),
    AfterValidator(_real),
]
"""It has one spelling, so moments sort as text."""
Count = Annotated[int, Field(strict=True, ge=0, le=1_000_000_000)]
Cause = Literal["nothing_recorded", "unreadable_result", "broken_config", "no_lock"]


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Strictness(Closed):
    """How much the policy and the lock let pass."""

    default: Literal["allow", "review", "deny"]
    catch_all: StrictBool
    """Rules or ignored hosts let nearly everything pass, whatever the default."""
    min_confidence: Confidence
    allow_rules: Count
    ignored_hosts: Count
    allowed_values: Count
    excluded_paths: Count
    ignore_comments: Count
    accepted_flows: Count
    accepted_blind_spots: Count


class Stages(Closed):
    """When each stage was measured."""

    code: Moment | None = None
    test: Moment | None = None


class Problem(Closed):
    """Why there is no result."""

    cause: Cause
    noticed: Moment


_EXAMPLE: JsonValue = {
    "format": 1,
    "verdict": "pass",
    "trust_score": 100,
    "stages": {"code": "2026-03-02T09:14:05Z", "test": "2026-03-02T09:15:40Z"},
    "tiers": ["rules"],
    "partial": False,
    "degraded": False,
    "policy": {
        **dict.fromkeys(Strictness.model_fields, 0),
        "default": "review",
        "catch_all": False,
        "min_confidence": "medium",
    },
    "problem": None,
}


class Summary(Closed):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    format: Annotated[int, Field(strict=True, ge=1, le=1)]
    verdict: Verdict
    trust_score: Annotated[int, Field(strict=True, ge=0, le=100)] | None
    stages: Stages
    tiers: Annotated[tuple[Literal["rules", "ner"], ...], Field(max_length=2)]
    partial: StrictBool
    degraded: StrictBool
    policy: Strictness | None
    problem: Problem | None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        parts = (self.trust_score is not None, self.policy, self.measured, self.tiers)
        if not self.problem and not all(parts):
            raise ValueError("a result needs a score, a policy, a stage and a tier")
        if self.problem and (any(parts) or self.verdict is not Verdict.INCOMPLETE):
            raise ValueError("with a problem the verdict is incomplete, and there is no score, policy, stage or tier")
        return self

    @property
    def measured(self) -> dict[Stage, str]:
        return {Stage(stage): moment for stage, moment in self.stages if moment}

    @property
    def moments(self) -> list[str]:
        return [self.problem.noticed] if self.problem else list(self.measured.values())
