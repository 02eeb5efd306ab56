"""An audit from start to end: loads the tables, runs each check, and says what was not checked."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from leakward.datasets.tables import binning, columns, copies, files, formulas, overlap, splits
from leakward.datasets.tables.duck import Duck
from leakward.datasets.tables.engine import Engine, finite
from leakward.datasets.tables.features import Features
from leakward.datasets.tables.findings import quoted, skipped
from leakward.datasets.tables.loading import load
from leakward.datasets.tables.profile import MOST_CLASSES, Profile
from leakward.datasets.tables.scores import LEAST_OF_A_CLASS
from leakward.datasets.tables.table import Column, Options, key
from leakward.detection.detector import Detector
from leakward.detection.masking import mask
from leakward.model.finding import BlindSpot, Finding
from leakward.model.report import Report
from leakward.model.terms import Severity
from leakward.policy.settings import Policy
from leakward.store.stamps import now

Progress = Callable[[str, int, int], None]
ENGINES = ("duckdb", "spark")
_LEAST_ROWS = 20
_CLASSES_SHOWN = 30


def audit_tables(
    train: object,
    test: object,
    options: Options,
    policy: Policy,
    threshold: float,
    engine: str = "duckdb",
    master: str | None = None,
    progress: Progress = lambda *_: None,
    scratch: Path | None = None,
) -> Report:
    parts = files.parts(train, "train"), [] if test is None else files.parts(test, "test")
    with (
        nullcontext(scratch) if scratch else _temporary() as folder,
        closing(_engine(engine, folder, master)) as started,
    ):
        progress("Loading", 0, 1)
        loaded = load(started, *parts, options, folder)
        audit = _Audit(Profile(started, loaded, options, has_test=test is not None), policy, threshold, progress)
        results = list(audit.run())
        stats = audit.statistics()
    file = parts[0][0].name if len(parts[0]) == 1 and parts[0][0].format != "frame" else None
    return Report(
        created=now(),
        stages=(),
        scope=tuple(
            given.name if isinstance(given, files.Part) else str(given)
            for given in (train, test)
            if isinstance(given, str | Path | files.Part)
        ),
        findings=tuple(replace(each, file=file) for each in results if isinstance(each, Finding)),
        blind_spots=(*loaded.blind_spots, *(each for each in results if isinstance(each, BlindSpot))),
        notices=(*policy.notices, *loaded.notices, *audit.notices),
        stats=stats,
    )


@contextmanager
def _temporary() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="leakward-") as folder:
        yield Path(folder)


def _engine(name: str, scratch: Path, master: str | None) -> Engine:
    if name == "duckdb":
        return Duck(scratch)
    from leakward.datasets.tables.spark import Spark

    return Spark(scratch, master)


class _Audit:
    def __init__(self, profile: Profile, policy: Policy, threshold: float, progress: Progress) -> None:
        self.notices: list[str] = []
        self._profile, self._threshold, self._progress = profile, threshold, progress
        self._detector = Detector(policy.detection)
        self._known = set(map(key, policy.known_columns))
        self._classes = _classes(profile)

    def run(self) -> Iterator[Finding | BlindSpot]:
        profile = self._profile
        candidates = [column for column in profile.features if column is not profile.group]
        identifiers = list(columns.identifiers(profile))
        names = {each.column for each in identifiers}
        naming = [column for column in profile.features if column.name in names]
        copied = copies.find(profile, naming)
        for result in (
            *self._against_the_target(copies.originals(profile, copied) if copied else profile, candidates),
            *([copies.reported(profile, copied)] if copied else []),
            *identifiers,
            *self._of_the_split(naming, candidates),
        ):
            is_answered = (
                isinstance(result, Finding) and result.columns and self._known.issuperset(map(key, result.columns))
            )
            if isinstance(result, Finding) and is_answered and _is_about_knowing(result):
                self.notices.append(f"Known when you predict, by the config: {result.detail}")
            else:
                yield result
        yield from columns.personal_data(profile, self._detector)

    def _against_the_target(self, profile: Profile, candidates: list[Column]) -> Iterator[Finding | BlindSpot]:
        has_copies = profile is not self._profile
        classes = _classes(profile) if has_copies else self._classes
        target = binning.target_of(profile, classes)
        if cause := self._why_not(profile, target):
            yield skipped(
                "target_leakage",
                f"No feature was checked against the target: {'without the duplicates, ' * has_copies}{cause}.",
                "Check --target, or give more rows.",
            )
            return
        if has_copies:
            self.notices.append(f"The features were checked against the target in the {profile.rows:,} original rows.")
        if rare := len(classes) - len(target.classes) if profile.has_classes else 0:
            self.notices.append(
                f"{rare:,} of the classes have fewer than {LEAST_OF_A_CLASS} rows, and count in no score."
            )
        labels = (
            list(map(self._label, target.classes))
            if profile.has_classes
            else ["not its most common value", "its most common value"]
        )
        features = Features(profile, target, labels, self._threshold)
        found: dict[Column, Finding] = {}
        for done, column in enumerate(candidates):
            self._progress("Checking columns", done, len(candidates))
            if result := features.check(column):
                found[column] = result
        numeric = [
            c for c in candidates if c.type != "text" and not (c in found and found[c].severity is Severity.HIGH)
        ]
        most = formulas.MOST_COLUMNS
        if len(numeric) > most:
            detail = f"Formulas were looked for among only the first {most} of the {len(numeric):,} numeric columns."
            yield skipped("formulas", detail, "Audit the other columns in a table of their own.")
        several = [
            *formulas.linear(profile, numeric[:most]),
            *formulas.of_pairs(profile, target, features, numeric[:most]),
        ]
        explained = {name for each in several for name in each.columns}
        yield from (*several, *(each for each in found.values() if each.column not in explained))

    def _why_not(self, profile: Profile, target: binning.Target) -> str:
        facts, name = profile.facts[profile.target], profile.target.name
        if not profile.features:
            return "there is no other column"
        if facts.distinct < 2:
            return f"'{name}' has {'only one value' if facts.distinct else 'no values'}"
        if facts.present < _LEAST_ROWS:
            return f"only {facts.present} rows have one, and it takes {_LEAST_ROWS}"
        if profile.has_classes and facts.distinct > MOST_CLASSES:
            return f"'{name}' has {facts.distinct:,} classes, and the limit is {MOST_CLASSES:,}"
        if profile.has_classes and len(target.classes) < 2:
            return f"fewer than two classes of '{name}' have {LEAST_OF_A_CLASS} rows"
        return ""

    def _of_the_split(self, identifiers: list[Column], candidates: list[Column]) -> Iterator[Finding | BlindSpot]:
        profile = self._profile
        if profile.test_rows:
            self._progress("Comparing the splits", 0, 1)
            if absent := [column for column in profile.features if not column.in_test]:
                detail = (
                    f"The test rows lack {quoted(absent[:5])}{' and more' * (len(absent) > 5)}, so rows were compared "
                    "without."
                )
                yield skipped("split_overlap", detail, "Give both files the same features.")
            if len(absent) < len(profile.features):
                yield from overlap.rows(profile, identifiers)
        if profile.time:
            yield from splits.times(profile, profile.time, candidates)
        if profile.group:
            yield from splits.groups(profile, profile.group)

    def _label(self, value: Any) -> str:
        value = value if isinstance(value, str) else f"{value:.15g}"
        found = self._detector.find(value, (self._profile.target.name,))
        return mask(value, found[0].category) if found else value[:40]

    def statistics(self) -> dict[str, Any]:
        profile = self._profile
        distribution: dict[str, Any] = {}
        if profile.has_classes:
            common = sorted(self._classes.items(), key=lambda pair: -pair[1])[:_CLASSES_SHOWN]
            for place, (name, count) in enumerate(common, 1):
                label = self._label(name) if count >= LEAST_OF_A_CLASS else "a rare class"
                distribution[label if label not in distribution else f"{label} ({place})"] = count
        else:
            y = finite(profile.target.sql)
            (row,) = profile.engine.rows(f"SELECT avg({y}), stddev_pop({y}) FROM train")
            distribution = {
                name: float(f"{value or 0:.6g}") for name, value in zip(("mean", "deviation"), row, strict=True)
            }
        return {
            "rows": profile.rows,
            "columns": len(profile.columns),
            **({"test_rows": profile.test_rows} if profile.test_rows else {}),
            **({"group": profile.group.name} if profile.group else {}),
            **({"time": profile.time.name} if profile.time else {}),
            "duplicate_rows": profile.duplicates,
            "target": {
                "column": profile.target.name,
                "task": "classification" if profile.has_classes else "regression",
                "distribution": distribution,
            },
            "column_stats": [
                {
                    "name": column.name,
                    "type": column.type,
                    "null_rate": round(1 - facts.present / profile.rows, 6),
                    "distinct": facts.distinct,
                    "distinct_is_estimate": facts.is_estimate,
                    **({"in_test": column.in_test} if profile.test_rows else {}),
                    **({"known": True} if key(column.name) in self._known else {}),
                }
                for column, facts in profile.facts.items()
            ],
        }


def _classes(profile: Profile) -> dict[Any, int]:
    if not profile.has_classes or profile.facts[profile.target].distinct > MOST_CLASSES:
        return {}
    y = profile.target.sql
    counted = f"SELECT {y}, count(*) FROM {profile.table} WHERE {y} IS NOT NULL GROUP BY {y}"
    return dict(sorted(profile.engine.rows(counted)))


def _is_about_knowing(found: Finding) -> bool:
    is_a_date = found.kind == "temporal_leakage" and found.severity is Severity.MEDIUM
    return is_a_date or found.kind in ("target_leakage", "categorical_target_leakage", "id_like")
