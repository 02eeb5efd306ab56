"""The decision table: what the policy and the lock make of one flow, in any stage."""

from collections.abc import Set
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from leakward.model.flow import Flow, Sanitizers
from leakward.model.terms import Stage, Status
from leakward.policy.lock import Entry, Lock
from leakward.policy.rules import Action, Rule
from leakward.policy.settings import Policy, Treatment

_WAIVABLE = {Status.NEW: "new_flow", Status.UNSANITIZED: "unsanitized_flow"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    flow: Flow
    """The flow with its sender, purpose, status, rule and reason filled in."""
    action: Action
    undeclared: tuple[str, ...] = ()
    """What was not known, where knowing it could have changed the action."""
    new_field: bool = False
    """The lock accepts the flow, but does not list this field."""


def decide(flow: Flow, policy: Policy, lock: Lock, *, only_reports: bool = False) -> Decision:
    """Judge a flow as one observer saw it: in one stage, at one host, along one path.

    A gateway accepts a locked flow only in the fields that the lock lists. Whoever ``only_reports`` notes a new field.
    """
    entry = lock.entry_for(flow)
    vendor = policy.directory.vendors.get(flow.vendor)
    stated = flow.purpose or (vendor and vendor.purpose)
    purposes = {stated} if stated else entry.purposes if entry else set()
    flow = replace(flow, sender=flow.sender or policy.sender, purpose=", ".join(sorted(purposes)) or None)

    rule, undeclared = _first_match(flow, purposes, policy)
    action = rule.action if rule else policy.default
    required = rule.sanitizers if rule else ()
    status = _status(flow, action, required, entry)
    if (
        status is Status.ACCEPTED
        and Stage.PRODUCTION in flow.stages
        and not (only_reports or _lists(entry, flow.field))
    ):
        status = Status.NEW
    new_field = status is Status.ACCEPTED and not _lists(entry, flow.field)
    kind = "new_field" if new_field else _WAIVABLE.get(status)
    if waiver := next((waiver for waiver in flow.waivers if waiver.kind == kind), None):
        waived = replace(flow, status=Status.ALLOWED, rule=f"ignore[{kind}]", reason=waiver.reason)
        return Decision(flow=waived, action=Action.ALLOW)
    return Decision(
        flow=replace(
            flow,
            status=status,
            rule=rule.id if rule else None,
            reason=rule.reason if rule else None,
            sanitizers=Sanitizers(required, flow.sanitizers.observed),
        ),
        action=action,
        undeclared=undeclared if status.rank >= Status.NEW.rank else (),
        new_field=new_field,
    )


def treatment(decision: Decision, policy: Policy, *, mcp_arguments: bool = False) -> Treatment:
    """What a gateway does with the value behind a decision."""
    match decision.flow.status:
        case Status.DENIED:
            return Treatment.BLOCK
        case Status.UNSANITIZED:
            return Treatment.TOKENIZE if decision.action is Action.TOKENIZE else Treatment.REDACT
        case Status.NEW:
            return policy.unreviewed or (Treatment.BLOCK if mcp_arguments else Treatment.TOKENIZE)
        case _:
            return Treatment.FORWARD


def _first_match(flow: Flow, purposes: Set[str], policy: Policy) -> tuple[Rule | None, tuple[str, ...]]:
    """What is not known matches a restrictive rule and never an ``allow``.

    ``review`` is stricter than ``allow`` and milder than the rest, so an uncertain one only overrides an ``allow``.
    """
    undeclared: dict[str, None] = {}
    chosen = uncertain_review = None
    for rule in policy.rules:
        unknowns = rule.unknowns(flow, purposes, policy.directory)
        if unknowns is None:
            continue
        undeclared.update(dict.fromkeys(unknowns))
        if not unknowns or rule.action not in (Action.ALLOW, Action.REVIEW):
            chosen = rule
            break
        if rule.action is Action.REVIEW:
            uncertain_review = uncertain_review or rule
    if uncertain_review and (chosen.action if chosen else policy.default) is Action.ALLOW:
        chosen = uncertain_review
    return chosen, tuple(undeclared)


def _status(flow: Flow, action: Action, required: tuple[str, ...], entry: Entry | None) -> Status:
    if action is Action.DENY:
        return Status.DENIED
    if action is Action.ALLOW:
        return Status.ALLOWED
    if _is_sanitized(flow.sanitizers.observed, required or ("*",)):
        return Status.SANITIZED
    if action is not Action.REVIEW:
        return Status.UNSANITIZED
    return Status.NEW if entry is None else Status.ACCEPTED


def _lists(entry: Entry | None, field: str) -> bool:
    return entry is not None and (not field or field in entry.fields)


def _is_sanitized(observed: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    """Any one of the wanted sanitizers will do, under its bare name or its qualified one."""
    return any(fnmatchcase(name, want) or fnmatchcase(name, f"*.{want}") for name in observed for want in wanted)
