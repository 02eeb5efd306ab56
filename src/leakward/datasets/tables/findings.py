"""Findings and blind spots about a table, in the words of the catalogue."""

from collections.abc import Iterable, Sequence

from leakward.catalog.learning import dataset_kinds
from leakward.datasets.tables.table import Column
from leakward.model.exhibits import Bar, Plot
from leakward.model.finding import BlindSpot, Finding
from leakward.model.fingerprint import fingerprint
from leakward.model.terms import Severity

QUESTION = (
    "Is this known when you predict? If so, say it with `--known COLUMN`, which saves the answer in leakward.yaml. "
    "If not, drop the column."
)


def finding(
    kind: str, severity: Severity, detail: str, columns: Sequence[Column], plot: Plot, fix: str = ""
) -> Finding:
    names = tuple(column.name for column in columns)
    entry = dataset_kinds()[kind]
    return Finding(
        kind=kind,
        severity=severity,
        detail=detail,
        fix=fix or entry["fix"],
        why=entry["why"],
        column=names[0] if names else None,
        columns=names,
        plot=plot,
        fingerprint=fingerprint(kind, *(name.casefold() for name in names)),
    )


def skipped(check: str, detail: str, fix: str) -> BlindSpot:
    return BlindSpot(kind="skipped_check", detail=detail, where=check, fix=fix)


def shares(title: str, parts: Iterable[tuple[str, float, float]]) -> Plot:
    """Each part is a label, a count, and what it is a share of."""
    bars = [
        Bar(label, round(count / total, 4), f"{percent(count / total)} of {total:,.0f}")
        for label, count, total in parts
        if total
    ]
    return Plot(title, tuple(bars), 1.0)


def percent(share: float) -> str:
    """It never rounds to all or to nothing."""
    return f"{share:.0%}" if 0.015 <= share <= 0.985 or share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


def quoted(columns: Sequence[Column]) -> str:
    *most, last = [f"'{column.name}'" for column in columns]
    return f"{', '.join(most)} and {last}" if most else last
