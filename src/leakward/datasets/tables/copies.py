"""Training rows that are copies of one another. A copy is no evidence about the target, so it must count once."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from leakward.datasets.tables.findings import finding, percent, quoted, shares
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.table import Column
from leakward.model.finding import Finding
from leakward.model.terms import Severity

KIND = "duplicate_rows"
COMMON = 0.1
_LEAST_SHARE = 0.05
_FEW_VALUES = 10
_NEARLY_ALL = 0.8
_ABOUT_HALF = 0.55


@dataclass(frozen=True, slots=True)
class Copies:
    compared: list[Column]
    """What a copy has in common with its original, the target included."""
    varied: Column
    """Rows in which it has a ``COMMON`` value, as a zero or a gap may be, are alike without being copies."""
    count: int


def find(profile: Profile, identifiers: Sequence[Column]) -> Copies | None:
    """If there are enough to matter, and more than columns of so few values would give by chance."""
    labels = [column for column in profile.features if column in identifiers or _labels_rows(profile, column)]
    unlabelled = [column for column in profile.features if column not in labels]
    return (_among(profile, unlabelled) if labels else None) or _among(profile, profile.features)


def originals(profile: Profile, copies: Copies) -> Profile:
    """Of the training rows, with one of each set of copies."""
    names = [column.sql for column in profile.columns]
    same = profile.engine.hash([column.sql for column in copies.compared])
    order = ", ".join(f"{c.sql} NULLS LAST" for c in profile.columns if c not in copies.compared) or names[0]
    place = f"row_number() OVER (PARTITION BY {same} ORDER BY {order})"
    placed = f"SELECT *, {place} AS place, {_is_common(profile, copies.varied)} AS is_common FROM train"
    profile.engine.store("originals", f"SELECT {', '.join(names)} FROM ({placed}) t WHERE place = 1 OR is_common")
    return profile.of("originals")


def reported(profile: Profile, copies: Copies) -> Finding:
    others = [column for column in profile.columns if column not in copies.compared]
    detail = (
        f"{copies.count:,} of the {profile.rows:,} training rows ({percent(copies.count / profile.rows)}) are "
        f"duplicates of another{f', but for {quoted(others)}' if others else ''}. A split at random would put them on "
        "both sides."
    )
    plot = shares("Training rows", [("Duplicates of another", copies.count, profile.rows)])
    return finding(KIND, Severity.MEDIUM, detail, (), plot)


def _labels_rows(profile: Profile, column: Column) -> bool:
    """A timestamp, or a column of --group or --time, that is another in most rows."""
    could = column.type == "time" or column in (profile.group, profile.time)
    return could and profile.facts[column].distinct >= 0.7 * profile.rows


def _is_common(profile: Profile, column: Column) -> str:
    return f"count(*) OVER (PARTITION BY {column.sql}) >= {math.ceil(COMMON * profile.rows)}"


def _among(profile: Profile, features: list[Column]) -> Copies | None:
    compared = [*features, profile.target]
    if len(features) < 2 or _repeated(profile, compared) < _LEAST_SHARE * profile.rows:
        return None
    few = max(_FEW_VALUES, profile.facts[profile.target].distinct + 1 if profile.has_classes else 0)
    chances = {column: _chance(profile, column) for column in features}
    ordered = sorted(features, key=lambda column: (profile.facts[column].distinct <= few, chances[column]))
    if profile.facts[ordered[0]].distinct <= few:
        return None
    count, twins = _alike(profile, compared, ordered[0])
    if count < _LEAST_SHARE * profile.rows:
        return None
    # The test: rows that agree in the most varied columns go on to agree in the others, where they need not.
    pairs, size = profile.rows * (profile.rows - 1) * chances[ordered[0]], 1
    while pairs > twins / 10 and math.prod(map(chances.__getitem__, ordered[size + 1 :])) <= _ABOUT_HALF:
        pairs, size = pairs * chances[ordered[size]], size + 1
    if math.prod(map(chances.__getitem__, ordered[size:])) > _ABOUT_HALF:
        return None
    if twins < _NEARLY_ALL * _alike(profile, ordered[:size], ordered[0])[1]:
        return None
    # A rare class leaves most twins with the same label, but only copies have it far more often than any two rows.
    conflicts = 1 - twins / _alike(profile, features, ordered[0])[1]
    is_chance = conflicts > (1 - _NEARLY_ALL) * (1 - _chance(profile, profile.target))
    return None if is_chance else Copies(compared, ordered[0], count)


def _repeated(profile: Profile, columns: Sequence[Column]) -> int:
    """At most how many rows repeat another in these columns. Most tables need no pass over their rows for it."""
    if len(columns) == len(profile.columns):
        return profile.duplicates
    facts = [profile.facts[column] for column in columns]
    most = profile.rows - max((each.distinct for each in facts if not each.is_estimate), default=0)
    if most < _LEAST_SHARE * profile.rows:
        return int(most)
    same = profile.engine.hash([column.sql for column in columns])
    return int(profile.rows - profile.engine.rows(f"SELECT count(DISTINCT {same}) FROM train")[0][0])


def _chance(profile: Profile, column: Column) -> float:
    """That two rows have the same value."""
    counts = Counter(profile.values(column)).values()
    size = sum(counts)
    return max(sum(n * (n - 1) for n in counts) / max(size * (size - 1), 1), 1 / profile.rows**2)


def _alike(profile: Profile, columns: Sequence[Column], varied: Column) -> tuple[int, float]:
    """How many rows repeat another in these columns, and how many ordered pairs of rows agree in them."""
    same = profile.engine.hash([column.sql for column in columns])
    keyed = f"SELECT {same} AS same, {_is_common(profile, varied)} AS is_common FROM train"
    sizes = f"SELECT count(*) AS n FROM ({keyed}) k WHERE NOT is_common GROUP BY same"
    ((count, pairs),) = profile.engine.rows(f"SELECT sum(n - 1), sum(CAST(n AS DOUBLE) * (n - 1)) FROM ({sizes}) t")
    return int(count or 0), float(pairs or 0)
