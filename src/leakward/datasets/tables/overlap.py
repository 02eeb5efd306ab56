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


def rows(profile: Profile, identifiers: Sequence[Column]) -> Iterator[Finding]:
    engine = profile.engine
    shared = [column for column in profile.features if column.in_test]
    stamps = [c for c in shared if c.type == "time" and profile.facts[c].distinct >= 0.7 * profile.rows]
    features = [column for column in shared if column not in (*identifiers, *stamps)] or shared
    label = profile.target.sql
    has_labels = profile.target.in_test and engine.rows(f"SELECT count({label}) FROM test")[0][0] > 0
    labels = [label] if has_labels else []
    keys = {
        "whole": engine.hash([*(column.sql for column in shared), *labels]),
        "labelled": engine.hash([*(column.sql for column in features), *labels]),
        "features": engine.hash([column.sql for column in features]),
        "loose": engine.hash([_loose(profile, column) for column in features]),
    }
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
        if (similar := _similar_texts(profile, column, keys["loose"])) > 0:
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


def _similar_texts(profile: Profile, column: Column, row_key: str) -> int:
    """MinHash puts similar texts into one bucket. One training text stands for its bucket, so the work stays linear."""
    engine = profile.engine
    words = f"trim({engine.replace(f'lower({column.sql})', _NOT_A_WORD, ' ')})"
    least = [engine.least_hash("pairs", seed) for seed in range(_BANDS * _HASHES_A_BAND)]
    bands = [f"{engine.hash(least[band::_BANDS])} AS b{band}" for band in range(_BANDS)]
    for side in ("train", "test"):
        unseen = f" AND {row_key} NOT IN (SELECT loose FROM train_keys)" if side == "test" else ""
        present = f"FROM {side} WHERE {column.sql} IS NOT NULL{unseen}"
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
    similar = (
        f"SELECT DISTINCT a.id, a.n FROM ({candidates}) c JOIN test_texts a ON a.id = c.ours JOIN train_texts b "
        "ON b.id = c.theirs "
        f"WHERE {common} >= {_SIMILAR} * ({engine.size('a.pairs')} + {engine.size('b.pairs')} - {common})"
    )
    return int(engine.rows(f"SELECT coalesce(sum(n), 0) FROM ({similar}) s")[0][0])
