"""Reads a saved scan with today's config and catalogue."""

from collections.abc import Iterator

from leakward.catalog.hosts import is_loopback
from leakward.catalog.learning import kinds
from leakward.catalog.vendors import Recipient, Vendor
from leakward.inspection.recipients import LOG
from leakward.model.finding import BlindSpot, Finding
from leakward.model.fingerprint import fingerprint
from leakward.model.flow import LOGS, Flow, Location, Sanitizers, Waiver
from leakward.model.report import Report
from leakward.model.scan import Leak, Passage, Problem, Scan
from leakward.model.terms import Severity, Stage, Zone
from leakward.policy.rules import GENERIC, LOCAL
from leakward.policy.settings import Policy

_ACCEPT = "accept it with `leakward baseline --blind-spots`."
_FIXES = {
    "parse_error": f"Repair the file, leave it out with --exclude, or {_ACCEPT}",
    "unreadable_file": f"Scan it by its own path or make it readable, leave it out with --exclude, or {_ACCEPT}",
    "budget_exhausted": f"Split the function, or read the rest of it yourself and {_ACCEPT}",
    "scan_error": f"This is a fault in Leakward, so please report it. Read the function yourself and {_ACCEPT}",
}
_UNFINISHED = {"budget_exhausted": "ran out of steps", "scan_error": "failed"}
_UNKNOWN: dict[str | None, str] = {
    "models": "an unknown model",
    "messaging": "a mail server",
    "tracing": "a tracing service",
}
_BUILT_IN = {
    LOGS: LOG,
    LOCAL: Vendor(id=LOCAL, name="a local model", service="models", zone=Zone.LOCAL),
}


def observe(scan: Scan, policy: Policy) -> Report:
    """A report whose flows are not yet judged."""
    passages = [passage for passage in scan.passages if not (passage.host and policy.ignores(passage.host))]
    spots = [_blind_spot(problem) for problem in scan.problems if problem.kind in _FIXES]
    if not scan.files:
        detail = "No Python file or notebook was found" + (", but for test code." if scan.tests_left_out else ".")
        fix = "Check the paths, --exclude and .gitignore. Test code needs --include-tests."
        spots.append(BlindSpot(kind="empty_run", detail=detail, where="scan", fix=fix))
    return Report(
        created=scan.created,
        commit=scan.commit,
        stages=(Stage.CODE,),
        scope=scan.scope,
        partial=scan.partial,
        flows=tuple(_flow(passage, policy) for passage in passages),
        findings=(
            *(_finding(leak) for leak in scan.leaks if not _waiver(leak)),
            *(_parse_error(problem) for problem in scan.problems if problem.kind == "parse_error"),
        ),
        blind_spots=tuple({spot.fingerprint: spot for spot in reversed(spots)}.values())[::-1],
        notices=tuple(dict.fromkeys(_notices(scan, policy))),
        stats=_stats(scan),
    )


def _stats(scan: Scan) -> dict[str, int | str]:
    stats: dict[str, int | str] = {"files": scan.files, "lines": scan.lines}
    if scan.evaluations:
        stats["evaluations"] = scan.evaluations
    if len(scan.families) == 1:
        stats["rules"] = scan.families[0]
    return stats


def _recipient(passage: Passage, policy: Policy) -> Recipient:
    if passage.host:
        recipient = policy.directory.recipient(passage.host)
        if recipient.known or not is_loopback(passage.host):
            return recipient
        return Recipient(Vendor(id=passage.host, zone=Zone.LOCAL), known=False)
    vendor = policy.directory.vendors.get(passage.vendor) or _BUILT_IN.get(passage.vendor)
    where = passage.vendor.removeprefix(f"{GENERIC}:")
    name = (
        f"{_UNKNOWN.get(passage.service, 'an unknown recipient')} called by {where}"
        if where != passage.vendor
        else None
    )
    return Recipient(vendor or Vendor(id=passage.vendor, name=name, service=passage.service))


def _flow(passage: Passage, policy: Policy) -> Flow:
    recipient, source, sink = _recipient(passage, policy), passage.trace[0], passage.trace[-1]
    vendor = recipient.vendor
    return Flow(
        vendor=vendor.id,
        vendor_name=vendor.name,
        service=vendor.service,
        hosts=(passage.host,) if passage.host else (),
        country=recipient.country,
        headquarters=vendor.country,
        region=recipient.region,
        zone=Zone(passage.zone) if passage.zone else vendor.zone,
        data=passage.data,
        field=passage.field,
        stages=(Stage.CODE,),
        sanitizers=Sanitizers(observed=passage.sanitizers),
        trace=passage.trace,
        locations=(Location(sink.file, sink.line, cell=sink.cell),),
        route=f"{source.file} > {sink.file}:{passage.function}",
        waivers=passage.waivers,
    )


def _place(problem: Problem) -> str:
    if problem.cell is not None:
        return f"{problem.file}, cell {problem.cell}, line {problem.line}"
    return f"{problem.file}:{problem.line}" if problem.line else problem.file


def _where(problem: Problem) -> str:
    """Without the line, so that an accepted blind spot stays accepted when lines move."""
    if problem.kind in _UNFINISHED and problem.detail:
        return f"{problem.file}:{problem.detail}"
    return problem.file if problem.cell is None else f"{problem.file}, cell {problem.cell}"


def _blind_spot(problem: Problem) -> BlindSpot:
    detail = problem.detail
    if ended := _UNFINISHED.get(problem.kind):
        detail = f"the analysis of {detail or 'its top-level code'} {ended}, so the rest of it was not checked"
    return BlindSpot(
        kind=problem.kind,
        detail=f"{_place(problem)}: {detail}.",
        where=_where(problem),
        fix=_FIXES[problem.kind],
        file=problem.file,
        line=problem.line if problem.line and problem.cell is None else None,
    )


def _parse_error(problem: Problem) -> Finding:
    return Finding(
        kind="parse_error",
        severity=Severity.LOW,
        detail=f"Not fully read: {problem.detail}",
        fix=kinds()["parse_error"].fix,
        why=kinds()["parse_error"].why,
        file=problem.file,
        line=problem.line or None,
        cell=problem.cell,
        fingerprint=fingerprint("parse_error", _where(problem)),
    )


def _finding(leak: Leak) -> Finding:
    kind = kinds().get(leak.kind)
    return Finding(
        kind=leak.kind,
        severity=leak.severity,
        detail=leak.detail,
        fix=kind.fix if kind else "",
        why=kind.why if kind else "",
        file=leak.at.file,
        line=leak.at.line,
        cell=leak.at.cell,
        trace=leak.trace,
        fingerprint=fingerprint(leak.kind, leak.at.file, leak.key),
    )


def _waiver(leak: Leak) -> Waiver | None:
    return next((waiver for waiver in leak.waivers if waiver.kind == leak.kind), None)


def _notices(scan: Scan, policy: Policy) -> Iterator[str]:
    for leak in scan.leaks:
        if waiver := _waiver(leak):
            place = _place(Problem(leak.kind, leak.at.file, leak.at.line, leak.at.cell, ""))
            yield f"{place}: {leak.kind} is ignored by a comment: {waiver.reason}"
    for problem in scan.problems:
        if problem.kind == "bad_ignore":
            yield f"{_place(problem)}: this comment does nothing. Write `# leakward: ignore[kind] reason`."
        elif problem.kind == "unknown_ignore":
            yield f"{_place(problem)}: this comment names no kind of finding. {problem.detail}"
    for passage in scan.passages:
        if passage.host and policy.ignores(passage.host):
            yield f"Left out because of ignore_hosts: {passage.host}."
        elif passage.host and is_loopback(passage.host) and not policy.directory.recipient(passage.host).known:
            yield (
                f"A client is pointed at {passage.host}. If that is a relay, list it under the `hosts` of the vendor "
                "behind it, so that the data is judged by where it ends up."
            )
        for waiver in passage.waivers:
            if waiver.kind == "denied_flow":
                sink = passage.trace[-1]
                yield (
                    f"{sink.file}:{sink.line}: ignore[{waiver.kind}] does not apply to a flow. A comment can ignore "
                    "new_flow, new_field and unsanitized_flow; only the policy can lift a denial."
                )
