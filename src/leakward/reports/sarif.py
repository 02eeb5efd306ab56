"""SARIF 2.1.0, within what GitHub code scanning reads."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any
from urllib.parse import quote

from leakward.model.finding import BlindSpot, Finding
from leakward.model.flow import Flow, Step
from leakward.model.report import Report
from leakward.model.terms import Severity
from leakward.model.version import __version__
from leakward.reports import ordering, origins, traces, wording
from leakward.reports.escaping import printable
from leakward.reports.json import dump
from leakward.reports.markdown import prose

_Object = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LOCK = "leakward.lock"
# GitHub tells alerts apart by this key alone. Left out, it is a hash of the line, which several flows can share.
_GITHUB_KEY = "primaryLocationLineHash"
_LEVELS = {
    Severity.CRITICAL: "error",
    Severity.HIGH: "error",
    Severity.MEDIUM: "warning",
    Severity.LOW: "note",
    Severity.INFO: "note",
}
_LONGEST_DESCRIPTION = 1024
_MOST_RELATED = 100
_BLIND_SPOT = "Leakward could not check something, so personal data may have left without being reported."


def render(report: Report) -> str:
    findings, spots = ordering.findings(report), ordering.blind_spots(report)
    flows = ordering.by_fingerprint(report)
    # Code scanning raises an alert for every result, even a suppressed one, so an accepted blind spot is not one.
    unaccepted = [spot for spot in spots if not spot.accepted]
    rules = [
        *(_finding_rule(group) for group in ordering.grouped(findings, lambda finding: finding.kind).values()),
        *(_spot_rule(group[0]) for group in ordering.grouped(unaccepted, lambda spot: spot.kind).values()),
    ]
    notifications = [
        *({"level": "note" if spot.accepted else "warning", "message": _spot_message(spot)} for spot in spots),
        *({"level": "note", "message": _message(notice)} for notice in report.notices),
    ]
    run = {
        "tool": {"driver": {"name": "Leakward", "semanticVersion": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [*(_finding_result(finding, flows) for finding in findings), *map(_spot_result, unaccepted)],
        "properties": {"verdict": report.verdict.value, "trust_score": report.trust_score},
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule_id: str, title: str, why: str, level: str) -> _Object:
    return {
        "id": printable(rule_id),
        "shortDescription": {"text": printable(title)[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": printable(why)[:_LONGEST_DESCRIPTION]},
        "help": {"text": printable(why), "markdown": prose(why)},
        "defaultConfiguration": {"level": level},
    }


def _finding_rule(findings: Sequence[Finding]) -> _Object:
    # No security-severity: code scanning would show the rule's in place of each result's own level.
    worst, title = findings[0], wording.kind_title(findings[0].kind)
    return _rule(worst.kind, title, worst.why or title, _LEVELS[worst.severity])


def _spot_rule(spot: BlindSpot) -> _Object:
    return _rule(f"blind_spot/{spot.kind}", f"Not checked: {wording.kind_title(spot.kind)}", _BLIND_SPOT, "warning")


def _finding_result(finding: Finding, flows: Mapping[str, Flow]) -> _Object:
    # A line within a notebook's cell is not a line of its file.
    line = finding.line if finding.cell is None else None
    message = _message(_detail(finding, flows), finding.fix)
    result = _result(finding.kind, _LEVELS[finding.severity], message, finding.fingerprint, finding.file, line)
    if finding.file and line and not finding.flows:
        del result["partialFingerprints"][_GITHUB_KEY]  # it is about that line alone
    if related := _related(finding, flows):
        result["relatedLocations"] = related
    if finding.trace:
        result["codeFlows"] = [{"threadFlows": [{"locations": [_step(step) for step in finding.trace]}]}]
    return {**result, "properties": {"severity": finding.severity.value}}


def _detail(finding: Finding, flows: Mapping[str, Flow]) -> str:
    if finding.flows:
        origin = origins.of_finding(finding, flows)
        return f"{finding.detail}; {_words(origin)}" if origin else finding.detail
    position = wording.position(finding) if finding.cell is not None or finding.column or not finding.file else ""
    return finding.detail + (f" ({position})" if position else "")


def _related(finding: Finding, flows: Mapping[str, Flow]) -> list[_Object]:
    """The other lines that sent it, each once."""
    lines = ordering.grouped(origins.locations(finding, flows), lambda place: (place.file, place.cell, place.line))
    others = [place for key, (place, *_) in lines.items() if key != (finding.file, finding.cell, finding.line)]
    return [
        {
            "id": number,
            **_location(place.file, place.line if place.cell is None else None),
            "message": _message(f"Also sent {_words(origins.of_location(place))}"),
        }
        for number, place in enumerate([place for place in others if place.file][:_MOST_RELATED], 1)
    ]


def _words(origin: origins.Origin) -> str:
    return " ".join(piece.text for piece in origin)


def _spot_result(spot: BlindSpot) -> _Object:
    return _result(f"blind_spot/{spot.kind}", "warning", _spot_message(spot), spot.fingerprint, spot.file, spot.line)


def _spot_message(spot: BlindSpot) -> _Object:
    if spot.accepted:
        return _message(f"Not checked, and accepted ({spot.where}): {spot.detail}")
    return _message(f"Not checked ({spot.where}): {spot.detail}", spot.fix)


def _result(rule: str, level: str, message: _Object, fingerprint: str, file: str | None, line: int | None) -> _Object:
    return {
        "ruleId": printable(rule),
        "level": level,
        "message": message,
        "locations": [_location(file, line)],
        "partialFingerprints": {"leakward/v1": fingerprint, _GITHUB_KEY: f"{fingerprint}:1"},
    }


def _step(step: Step) -> _Object:
    if step.cell is None:
        return {"location": {**_location(step.file, step.line), "message": _message(step.text)}}
    return {"location": {**_location(step.file, None), "message": _message(f"{step.text} ({traces.place(step)})")}}


def _location(file: str | None, line: int | None) -> _Object:
    region = {"startLine": max(line or 1, 1) if file else 1}
    return {"physicalLocation": {"artifactLocation": {"uri": _uri(file or _LOCK)}, "region": region}}


def _uri(file: str) -> str:
    path = PureWindowsPath(file) if "\\" in file or PureWindowsPath(file).drive else PurePosixPath(file)
    if path.is_absolute():
        return "file:///" + quote(path.as_posix().lstrip("/"), safe="/:", errors="backslashreplace")
    return quote(path.as_posix(), errors="backslashreplace")


def _message(text: str, fix: str = "") -> _Object:
    """Plain text can embed ``[links](target)`` and ``{0}`` placeholders; escaping keeps captured text from both."""
    if fix:
        text = f"{text.removesuffix('.')}. {fix}"
    text = re.sub(r"\](?=\()", "] ", printable(text))
    return {"text": re.sub(r"\{\d+\}", r"{\g<0>}", text)}
