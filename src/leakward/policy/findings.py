"""Turns decisions into findings: one for each kind, vendor, category and country, and function that sends."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from leakward.model.finding import Finding
from leakward.model.fingerprint import fingerprint
from leakward.model.flow import Flow, Location
from leakward.model.terms import Severity, Stage, Status, Zone
from leakward.policy.decide import Decision
from leakward.policy.lock import FlowKey
from leakward.policy.rules import GENERIC
from leakward.policy.settings import Policy

_KINDS = {Status.DENIED: "denied_flow", Status.UNSANITIZED: "unsanitized_flow", Status.NEW: "new_flow"}
WHY = {
    "denied_flow": "The policy forbids this data to go to this recipient. Neither the lock nor a sanitizer lifts that.",
    "unsanitized_flow": "The policy lets this data go to this recipient only after it is redacted or tokenized, "
    "and it went as it was.",
    "new_flow": "Nobody has reviewed this kind of data going to this company in this country: "
    "it is not in leakward.lock, and no rule allows it.",
    "new_field": "The flow is in leakward.lock, but the data now travels in a field that the lock does not list.",
}
_ACCEPT = "accept it with `leakward baseline` and commit leakward.lock."
_DECLARE = {
    "sender": "The sender is not known: set `sender` in leakward.yaml.",
    "purpose": "The purpose is not known: give {vendor} a `purpose` under `vendors` in leakward.yaml.",
    "country": "The country is not known: give {vendor} a `country` under `vendors` in leakward.yaml.",
}
_FIELDS_NAMED = 3


def findings(decisions: Iterable[Decision], policy: Policy) -> tuple[Finding, ...]:
    """The worst come first."""
    groups: dict[tuple[str, FlowKey, str], list[Decision]] = defaultdict(list)
    for decision in decisions:
        if kind := "new_field" if decision.new_field else _KINDS.get(decision.flow.status):
            groups[kind, FlowKey.of(decision.flow), decision.flow.sink].append(decision)
    found = [_finding(kind, key, groups[kind, key, sink], policy) for kind, key, sink in sorted(groups)]
    return tuple(sorted(found, key=lambda finding: -finding.severity.rank))


def _finding(kind: str, key: FlowKey, decisions: Sequence[Decision], policy: Policy) -> Finding:
    flows = [decision.flow for decision in decisions]
    places = [(location, flow) for flow in flows for location in flow.locations]
    location, located = min(
        places, key=lambda place: (place[0].order, len(place[1].trace)), default=(Location(), flows[0])
    )
    undeclared = {unknown for decision in decisions for unknown in decision.undeclared}
    hints = [hint.format(vendor=key.vendor) for unknown, hint in _DECLARE.items() if unknown in undeclared]
    return Finding(
        kind=kind,
        severity=_severity(kind, flows, policy),
        detail=_detail(kind, flows, policy),
        fix=" ".join([_fix(kind, flows[0]), *hints]),
        why=WHY[kind],
        file=location.file,
        line=location.line,
        test=location.test,
        cell=location.cell,
        trace=located.trace,
        flows=tuple(sorted({flow.fingerprint for flow in flows})),
        fingerprint=fingerprint(kind, key.vendor, key.data, key.country, *filter(None, [located.sink])),
    )


def _severity(kind: str, flows: Sequence[Flow], policy: Policy) -> Severity:
    if kind == "denied_flow":
        return Severity.CRITICAL
    if kind == "new_field":
        return Severity.HIGH if policy.strict_fields else Severity.INFO
    if kind == "new_flow" and all(flow.zone is not Zone.EXTERNAL for flow in flows):
        return Severity.MEDIUM
    return Severity.HIGH


def _detail(kind: str, flows: Sequence[Flow], policy: Policy) -> str:
    flow = flows[0]
    country = flow.country or ("local" if flow.zone is Zone.LOCAL else "country unknown")
    verb = "now also goes" if kind == "new_field" else "goes"
    detail = f"{policy.detection.name_of(flow.data)} {verb} to {flow.vendor_name or flow.vendor}"
    detail += "" if flow.is_logged or (flow.vendor.startswith(f"{GENERIC}:") and not flow.country) else f" ({country})"
    if fields := sorted({flow.field for flow in flows} - {""}):
        more = f" and {len(fields) - _FIELDS_NAMED} more" if len(fields) > _FIELDS_NAMED else ""
        detail += f" in {', '.join(fields[:_FIELDS_NAMED])}{more}"
    if kind == "denied_flow" and not flow.rule:
        return f"{detail}; no rule allows it, and the default is deny"
    if kind in ("denied_flow", "unsanitized_flow"):
        return f"{detail}, against rule {flow.rule}" + (f": {flow.reason}" if flow.reason else "")
    return detail


def _fix(kind: str, flow: Flow) -> str:
    if kind == "denied_flow":
        return "Stop sending it, or change the policy. The lock cannot accept a denied flow."
    if kind == "unsanitized_flow":
        if named := [name for name in flow.sanitizers.required if name != "*"]:
            return f"Pass it through {' or '.join(named)} before it is sent."
        return "Sanitize it on every path." if Stage.CODE in flow.stages else "Redact or tokenize it before it is sent."
    if flow.is_logged:
        return f"Leave it out of the log, pass it through one of `scan.sanitizers`, or {_ACCEPT}"
    if flow.sink:
        return f"Stop sending it, pass it through one of `scan.sanitizers`, or {_ACCEPT}"
    return f"Stop sending it, or {_ACCEPT}"
