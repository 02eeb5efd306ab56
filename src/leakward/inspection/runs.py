"""Reads a saved run with today's config and catalogue, so that changing either needs no new run."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from leakward.catalog.vendors import Recipient
from leakward.model.finding import BlindSpot
from leakward.model.flow import Contact, Flow
from leakward.model.report import Report
from leakward.model.run import NER_SKIPPED, NER_UNAVAILABLE, Run, Sighting
from leakward.model.terms import Stage
from leakward.policy.settings import Policy

_ACCEPT = "accept it with `leakward baseline --blind-spots`."
_LIST_LOOPBACK = "list a loopback address under a vendor's `hosts`."
_IF_EMPTY = {
    "import": "Import recordings that hold requests to outside services.",
    "watch": "Make the calls inside the block, add them with `run.record`, or " + _LIST_LOOPBACK,
}
_FIXES = {
    "tls_refused": "Point the client at the certificates in SSL_CERT_FILE. If it pins its own, list the host under "
    "`pass_through` in leakward.yaml.",
    "unreadable_file": "Repair or remove the file, or " + _ACCEPT,
    "too_large": "Send less at once, or " + _ACCEPT,
    NER_UNAVAILABLE: "The result is degraded. Mend the cause, which the run printed, and run it again.",
    NER_SKIPPED: "The result is degraded. Run it again, with less text or in shards if need be, or " + _ACCEPT,
}


def observe(
    run: Run, policy: Policy, stage: Stage = Stage.TEST, named: Mapping[str, Recipient] | None = None
) -> Report:
    """A report whose flows are not yet judged. ``named`` has the recipients that stand in the run without a host."""

    def recipient(host: str) -> Recipient:
        return (named or {}).get(host) or policy.directory.recipient(host)

    requests = {host: count for host, count in run.requests.items() if not policy.ignores(host)}
    stats: dict[str, int | str] = {"requests": sum(requests.values()), "mode": run.mode}
    if run.exit_status is not None:
        stats["exit_status"] = run.exit_status
    if run.ner:
        stats["ner_model"] = run.ner
    blind_spots = (*_about_the_run(run, bool(requests)), *_about_hosts(run, policy))
    notices = list(run.notices)
    if ignored := sorted(host for host in {*run.ignored, *run.requests} if policy.ignores(host)):
        notices.append(f"Left out because of ignore_hosts: {', '.join(ignored)}.")
    return Report(
        created=run.created,
        commit=run.commit,
        stages=(stage,),
        scope=(run.program,),
        partial=run.selection,
        tiers=("rules", "ner") if run.ner else ("rules",),
        degraded=any(spot.kind in (NER_UNAVAILABLE, NER_SKIPPED) for spot in blind_spots),
        flows=tuple(
            flow_of(sighting, recipient(sighting.host), stage)
            for sighting in run.sightings
            if sighting.host in requests
        ),
        blind_spots=blind_spots,
        contacts=_contacts(requests, recipient),
        notices=tuple(notices),
        stats=stats,
    )


def flow_of(sighting: Sighting, recipient: Recipient, stage: Stage) -> Flow:
    vendor = recipient.vendor
    return Flow(
        vendor=vendor.id,
        vendor_name=vendor.name,
        service=vendor.service,
        hosts=(sighting.host,),
        country=recipient.country,
        headquarters=vendor.country,
        region=recipient.region,
        zone=vendor.zone,
        data=sighting.data,
        variant=sighting.variant,
        field=sighting.field,
        sample=sighting.sample,
        confidence=sighting.confidence,
        count=sighting.count,
        mocked=sighting.mocked,
        locations=sighting.locations,
        stages=(stage,),
    )


def _contacts(requests: dict[str, int], recipient_of: Callable[[str], Recipient]) -> tuple[Contact, ...]:
    hosts: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for host in sorted(requests):
        recipient = recipient_of(host)
        hosts[recipient.vendor.id, recipient.vendor.name or "", recipient.country or ""].append(host)
    return tuple(
        Contact(
            vendor=vendor,
            vendor_name=name or None,
            country=country or None,
            hosts=tuple(theirs),
            requests=sum(requests[host] for host in theirs),
        )
        for (vendor, name, country), theirs in sorted(hosts.items())
    )


def _about_the_run(run: Run, saw_requests: bool) -> Iterator[BlindSpot]:
    if run.exit_status is None:
        detail = "The run has not finished, or was killed before it could save what it saw."
        yield BlindSpot(kind="unfinished_run", where=run.program, detail=detail, fix="Run it again.")
        return
    if run.exit_status != 0:
        detail = f"The command {ending(run.exit_status)}, so it may have stopped before it sent everything."
        yield BlindSpot(kind="command_failed", where=run.program, detail=detail, fix="Make it pass, and run it again.")
    if not saw_requests:
        fix = _IF_EMPTY.get(run.mode, "Run tests that call outside services, or " + _LIST_LOOPBACK)
        yield BlindSpot(kind="empty_run", where=run.program, detail="No request was inspected.", fix=fix)


def ending(exit_status: int) -> str:
    return f"was ended by signal {-exit_status}" if exit_status < 0 else f"exited with status {exit_status}"


def _about_hosts(run: Run, policy: Policy) -> Iterator[BlindSpot]:
    details: dict[tuple[str, str], list[str]] = defaultdict(list)
    for gap in run.gaps:
        if not policy.ignores(gap.host):
            details[gap.kind, f"{gap.host} {gap.field}".strip()].append(gap.detail.rstrip("."))
    for (kind, where), phrases in sorted(details.items()):
        detail = " ".join(f"{phrase[:1].upper()}{phrase[1:]}." for phrase in phrases)
        fix = _FIXES.get(kind, "Review what is sent there, then " + _ACCEPT)
        yield BlindSpot(kind=kind, where=where, detail=detail, fix=fix)
    for host in run.ignored:
        if not policy.ignores(host):
            detail = "It was under ignore_hosts when the run was recorded."
            yield BlindSpot(kind="not_recorded", where=host, detail=detail, fix="Record the run again.")
