"""Test rows that are in the training rows too: the same, with the same features, or nearly. Every row is compared."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from leakward.datasets.tables.columns import is_prose
from leakward.datasets.tables.engine import finite
from leakward.datasets.tables.findings import finding, percent, quoted, shares
from leakward.datasets.tables.profile import Profile
from leakward.datasets.tables.table import Column
from leakward.model.finding import Finding
from leakward.model.terms import Severity

HIGH, MEDIUM, LOW = Severity.HIGH, Severity.MEDIUM, Severity.LOW
_BANDS, _HASHES_A_BAND = 20, 3
_NOT_A_WORD = r"[^\pL\pN\pM]+"
_SIMILAR = 0.6
_LEAST_PAIRS = 5


def _loose(profile: Profile, column: Column) -> str:
    if column.type == "text":
        return profile.engine.replace(f"lower({column.sql})", r"\s+", "")
    return f"round({finite(column.sql)} * 10000) + 0"


def _compared(profile: Profile, identifiers: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """The features that both sides have, and those of them that do not just name a row."""
    shared = [column for column in profile.features if column.in_test]
    stamps = [c for c in shared if c.type == "time" and profile.facts[c].distinct >= 0.7 * profile.rows]
    return shared, [column for column in shared if column not in (*identifiers, *stamps)] or shared


def _has_labels(profile: Profile) -> bool:
    return profile.target.in_test and profile.engine.rows(f"SELECT count({profile.target.sql}) FROM test")[0][0] > 0


def _keys(profile: Profile, shared: Sequence[Column], features: Sequence[Column], has_labels: bool) -> dict[str, str]:
    engine, labels = profile.engine, [profile.target.sql] * has_labels
    return {
        "whole": engine.hash([*(column.sql for column in shared), *labels]),
        "labelled": engine.hash([*(column.sql for column in features), *labels]),
        "features": engine.hash([column.sql for column in features]),
        "loose": engine.hash([_loose(profile, column) for column in features]),
    }


def conditions(profile: Profile, identifiers: Sequence[Column], findings: Sequence[Finding]) -> Iterator[str]:
    """For each of the findings that ``rows`` made, SQL that is true of the test rows that it counted."""
    engine = profile.engine
    keys = _keys(profile, *_compared(profile, identifiers), _has_labels(profile))
    names = {"split_overlap": "whole", "feature_overlap": "features", "near_duplicate_overlap": "loose"}
    for found in (each for each in findings if each.kind in names):
        if found.column is None:
            key = keys[names[found.kind]]
            yield f"{key} IN (SELECT {key} FROM train)"
        else:
            column = next(each for each in profile.features if each.name == found.column)
            engine.store(f"similar_{column.sql}", _similar_texts(profile, column))
            yield f"{engine.hash([_words(profile, column)])} IN (SELECT id FROM similar_{column.sql})"


def rows(profile: Profile, identifiers: Sequence[Column]) -> Iterator[Finding]:
    engine = profile.engine
    shared, features = _compared(profile, identifiers)
    has_labels = _has_labels(profile)
    keys = _keys(profile, shared, features, has_labels)
    hashed = ", ".join(f"{sql} AS {name}" for name, sql in keys.items())
    # Few rows pass a test on the most varied columns, and only those need their other keys.
    varied = sorted(features, key=lambda column: (column.type == "text", -min(profile.facts[column].distinct, 1000)))[
        :4
    ]
    sieve = engine.hash([_loose(profile, column) for column in varied])
    engine.store("train_keys", f"SELECT {hashed} FROM train WHERE {sieve} IN (SELECT {sieve} FROM test)")
    engine.store("test_keys", f"SELECT {hashed} FROM test WHERE {sieve} IN (SELECT {sieve} FROM train)")
    whole, labelled, same, loose = (
        engine.rows(f"SELECT count(*) FROM test_keys WHERE {name} IN (SELECT {name} FROM train_keys)")[0][0]
        for name in keys
    )
    if whole:
        yield _found(
            profile,
            "split_overlap",
            HIGH,
            whole,
            "also in the training rows",
            [*shared, *([profile.target] * has_labels)],
        )
    if same > whole:
        others = [column for column in shared if column not in features]
        what = "the same as a training row in their features" + (f", but for {quoted(others)}" if others else "")
        conflicts = f", {same - labelled:,} of them with another label" if same > labelled else ""
        yield _found(
            profile, "feature_overlap", HIGH if conflicts else MEDIUM, same - whole, what + conflicts, features
        )
    if loose > same:
        what = "the same as a training row but for case, spaces, or digits after the fourth decimal"
        yield _found(profile, "near_duplicate_overlap", MEDIUM, loose - same, what, features)
    for column in (column for column in shared if is_prose(profile, column)):
        texts = _similar_texts(profile, column, f" AND {keys['loose']} NOT IN (SELECT loose FROM train_keys)")
        if similar := int(engine.rows(f"SELECT coalesce(sum(n), 0) FROM ({texts}) s")[0][0]):
            what = f"nearly the same as a training row in the text of '{column.name}'"
            yield _found(profile, "near_duplicate_overlap", MEDIUM, similar, what, [column], named=[column])


def _by_chance(profile: Profile, columns: Sequence[Column]) -> tuple[float, float]:
    """How many test rows would have a twin if the columns were independent, and if only the two most varied were."""
    logarithms = []
    for column in columns:
        counts = Counter(profile.values(column)).values()
        size = sum(counts)
        logarithms.append(math.log(max(sum(n * (n - 1) for n in counts), 1e-3) / max(size * (size - 1), 1)))
    least, most = (-math.expm1(-profile.rows * math.exp(sum(part))) for part in (logarithms, sorted(logarithms)[:2]))
    return profile.test_rows * least, profile.test_rows * most


def _as_within_training(profile: Profile, columns: Sequence[Column]) -> float:
    """How many test rows would have a twin if they had one as often as the training rows do."""
    sizes = f"SELECT count(*) AS n FROM train GROUP BY {profile.engine.hash([column.sql for column in columns])}"
    ((twins,),) = profile.engine.rows(f"SELECT coalesce(sum(n), 0) FROM ({sizes}) t WHERE n > 1")
    return float(twins / profile.rows * profile.test_rows)


def _found(
    profile: Profile,
    kind: str,
    severity: Severity,
    count: int,
    what: str,
    columns: Sequence[Column],
    named: Sequence[Column] = (),
) -> Finding:
    def explains(expected: float) -> bool:
        return expected >= 1 and count <= 1.5 * expected + 3 * math.sqrt(expected)

    total, (expected, at_most) = profile.test_rows, _by_chance(profile, columns)
    detail = f"{count:,} of the {total:,} test rows ({percent(count / total)}) {'is' if count == 1 else 'are'} {what}."
    if explains(expected):
        severity, detail = LOW, f"{detail} The columns have so few values that chance explains this."
    elif severity is HIGH and explains(at_most) and explains(_as_within_training(profile, columns)):
        severity, detail = (
            MEDIUM,
            f"{detail} The columns have few values, and the training rows repeat as often, so they may not be copies.",
        )
    plot = shares("Test rows", [("Found", count, total), ("Expected by chance", round(expected), total)])
    return finding(kind, severity, detail, named, plot)


def _words(profile: Profile, column: Column) -> str:
    return f"trim({profile.engine.replace(f'lower({column.sql})', _NOT_A_WORD, ' ')})"


def _similar_texts(profile: Profile, column: Column, among: str = "") -> str:
    """A query for the hash of each test text that is like a training text, and its count of rows.

    MinHash puts similar texts into one bucket. One training text stands for its bucket, so the work stays linear.
    """
    engine, words = profile.engine, _words(profile, column)
    least = [engine.least_hash("pairs", seed) for seed in range(_BANDS * _HASHES_A_BAND)]
    bands = [f"{engine.hash(least[band::_BANDS])} AS b{band}" for band in range(_BANDS)]
    for side in ("train", "test"):
        present = f"FROM {side} WHERE {column.sql} IS NOT NULL{among if side == 'test' else ''}"
        texts = f"SELECT {words} AS words, count(*) AS n {present} GROUP BY 1"
        paired = f"SELECT {engine.hash(['words'])} AS id, n, {engine.word_pairs('words')} AS pairs FROM ({texts}) t"
        engine.store(
            f"{side}_texts",
            f"SELECT *, {', '.join(bands)} FROM ({paired}) p WHERE {engine.size('pairs')} >= {_LEAST_PAIRS}",
        )
    candidates = " UNION ".join(
        f"SELECT a.id AS ours, b.id AS theirs FROM test_texts a JOIN (SELECT b{band}, min(id) AS id FROM "
        f"train_texts GROUP BY b{band}) b ON a.b{band} = b.b{band}"
        for band in range(_BANDS)
    )
    common = engine.shared("a.pairs", "b.pairs")
    return (
        f"SELECT DISTINCT a.id, a.n FROM ({candidates}) c JOIN test_texts a ON a.id = c.ours JOIN train_texts b "
        "ON b.id = c.theirs "
        f"WHERE {common} >= {_SIMILAR} * ({engine.size('a.pairs')} + {engine.size('b.pairs')} - {common})"
    )
