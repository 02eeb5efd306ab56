"""What ``leakward detect`` prints."""

from collections import Counter
from collections.abc import Mapping, Sequence

from leakward.model.finding import BlindSpot, Finding
from leakward.model.fingerprint import fingerprint
from leakward.model.occurrence import Occurrence
from leakward.model.report import FORMAT, plain
from leakward.model.terms import Severity, Verdict
from leakward.model.version import __version__
from leakward.reports.escaping import printable
from leakward.reports.json import dump
from leakward.reports.wording import count

SEVERITY = Severity.HIGH
_WHY = "A file holds what looks like personal data."
_FIX = "Remove it, or list it under `detect.allow` in leakward.yaml."
_SKIPPED_NAMED = 5


def line(found: Occurrence) -> str:
    shown = found.sample if found.value is None else found.value
    return printable(f"{found.file}:{found.line}:{found.column} {found.category} {shown} {found.confidence}") + "\n"


def summary(categories: Counter[str], files: int, spots: Sequence[BlindSpot], skipped: Sequence[str]) -> list[str]:
    lines = [f"not checked: {spot.where}: {spot.detail} {spot.fix}".strip() for spot in spots]
    if skipped:
        more = f" and {len(skipped) - _SKIPPED_NAMED:,} more" if len(skipped) > _SKIPPED_NAMED else ""
        lines.append(f"left out: {', '.join(skipped[:_SKIPPED_NAMED])}{more}.")
    total = f"{count(categories.total(), 'value') if categories else 'nothing'} found in {count(files, 'file')}"
    if categories:
        total += f" ({', '.join(f'{category} {number:,}' for category, number in categories.most_common())})"
    return [*lines, total + (f", but not everything was checked: {count(len(spots), 'blind spot')}." if spots else ".")]


def as_json(
    found: Sequence[Occurrence], spots: Sequence[BlindSpot], verdict: Verdict, about: Mapping[str, object]
) -> str:
    detections = [{k: v for k, v in each._asdict().items() if k != "value" or v is not None} for each in found]
    head = {"format": FORMAT, "tool": "leakward", "version": __version__, "verdict": verdict}
    return dump({**head, **about, "detections": detections, "blind_spots": plain(spots)})


def as_findings(found: Sequence[Occurrence]) -> tuple[Finding, ...]:
    """Always masked. A fingerprint counts the values before it, so that it survives moved lines and tells nothing."""
    earlier: Counter[tuple[str, str]] = Counter()
    findings = []
    for each in found:
        earlier[each.file, each.category] += 1
        findings.append(
            Finding(
                kind="personal_data",
                severity=SEVERITY,
                detail=f"{each.category} {each.sample} at column {each.column}, with {each.confidence} confidence",
                fix=_FIX,
                why=_WHY,
                file=each.file,
                line=each.line,
                fingerprint=fingerprint(each.file, each.category, str(earlier[each.file, each.category])),
            )
        )
    return tuple(findings)
