"""Checks of a column by itself: identifiers, and personal data."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from leakward.datasets.tables.findings import finding, percent, shares
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.table import Column
from leakward.detection.detector import Detector
from leakward.model.finding import Finding
from leakward.model.terms import Confidence, Severity

_UNIQUE = 0.98
_LEAST_ROWS = 20
_VALUES_READ = 100
_ID = re.compile(r"(?:^|[^A-Za-z])(?i:id|uuid|guid|key|index|no|number)$|[a-z](?:Id|ID)$|^(?i:id)[^A-Za-z]")


def texts(profile: Profile, column: Column) -> list[str]:
    """Some of its values, from all over the sample."""
    values = [value for value in profile.values(column) if value is not None]
    values = values[:: len(values) // _VALUES_READ + 1]
    if column.type == "time":
        return [str(np.datetime64(int(value), "s"))[:10] for value in values if abs(value) < 1e12]
    return values if column.type == "text" else [f"{value:.15g}" for value in values]


def is_prose(profile: Profile, column: Column) -> bool:
    words = sorted(len(value.split()) for value in texts(profile, column)) if column.type == "text" else []
    return bool(words) and words[len(words) // 2] >= 4


def is_named_as_identifier(column: Column) -> bool:
    return bool(_ID.search(column.name))


def identifiers(profile: Profile) -> Iterator[Finding]:
    for column in profile.features:
        facts = profile.facts[column]
        rows = facts.present - profile.duplicates
        if (
            column in (profile.group, profile.time)
            or rows < max(_LEAST_ROWS, profile.rows / 4)
            or facts.distinct < 0.6 * rows
        ):
            continue
        if _could_name_a_row(profile, column) and profile.count_exactly(column) >= _UNIQUE * rows:
            detail = (
                f"'{column.name}' looks like an identifier: {percent(facts.distinct / facts.present)} of its values "
                "are distinct."
            )
            yield finding(
                "id_like",
                Severity.MEDIUM,
                detail,
                [column],
                shares("Its values", [("Distinct", facts.distinct, facts.present)]),
            )


def _could_name_a_row(profile: Profile, column: Column) -> bool:
    """A measurement is unique too. Numbers must be named as identifiers, or fill their range as no measurement does."""
    facts = profile.facts[column]
    if column.type == "text":
        return not is_prose(profile, column)
    if column.type == "time" or not facts.is_whole or facts.low is None or facts.high is None:
        return False
    return is_named_as_identifier(column) or facts.high - facts.low < 3 * facts.present


def personal_data(profile: Profile, detector: Detector) -> Iterator[Finding]:
    for column in profile.columns:
        values = texts(profile, column)
        counts = Counter(
            category
            for value in values
            for category in {
                each.category
                for each in detector.find(value[:2000], (column.name,))
                if each.confidence is not Confidence.LOW
            }
        )
        found = [(category, count) for category, count in sorted(counts.items()) if count >= 0.05 * len(values)]
        if found:
            detail = f"'{column.name}' holds personal data: {', '.join(category for category, _ in found)}."
            plot = shares("Of the values that were read", [(category, count, len(values)) for category, count in found])
            yield finding("personal_data", Severity.INFO, detail, [column], plot)
