"""Asks the policy and the lock about one category in one field of a call."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from leakward.catalog.vendors import Recipient
from leakward.inspection.runs import flow_of
from leakward.model.flow import Flow
from leakward.model.run import Sighting
from leakward.model.terms import Confidence, Stage, Status
from leakward.policy.decide import decide, treatment
from leakward.policy.lock import Lock
from leakward.policy.settings import Policy, Treatment

_REMEMBERED = 4096


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    recipient: Recipient
    host: str = ""
    sender: str | None = None
    """``None`` leaves it to the config. So for ``purpose``."""
    purpose: str | None = None
    mcp_arguments: bool = False
    restores: bool = False
    """A known token gives way to its value where the policy lets that through."""
    hands_over: re.Pattern[str] | None = None
    """Fields whose credentials the recipient is meant to use. A token would only break the call."""


class Subject(NamedTuple):
    category: str
    variant: str | None
    field: str


class Judge:
    def __init__(self, policy: Policy, lock: Lock) -> None:
        self._policy, self._lock = policy, lock
        self._judged: dict[object, tuple[Flow, Treatment]] = {}

    def __call__(self, call: Call, subject: Subject) -> tuple[Flow, Treatment]:
        recipient = call.recipient
        parties = recipient.vendor.id, recipient.region, call.host, call.sender, call.purpose
        key = *parties, call.mcp_arguments, call.hands_over is None, subject
        if (judged := self._judged.get(key)) is None:
            if len(self._judged) >= _REMEMBERED:
                self._judged.clear()
            judged = self._judged[key] = self._judge(call, subject)
        return judged

    def _judge(self, call: Call, subject: Subject) -> tuple[Flow, Treatment]:
        sighting = Sighting(
            host=call.host,
            data=subject.category,
            variant=subject.variant,
            field=subject.field,
            confidence=Confidence.HIGH,  # what lies below the floor never gets here
            sample="",
        )
        flow = replace(flow_of(sighting, call.recipient, Stage.PRODUCTION), sender=call.sender, purpose=call.purpose)
        decision = decide(flow, self._policy, self._lock)
        treated = treatment(decision, self._policy, mcp_arguments=call.mcp_arguments)
        is_handed_over = subject.category == "secret" and call.hands_over and call.hands_over.match(subject.field)
        if is_handed_over and decision.flow.status is Status.NEW and treated is Treatment.TOKENIZE:
            return decision.flow, Treatment.FORWARD
        return decision.flow, treated
