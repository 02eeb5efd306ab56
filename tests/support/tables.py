"""Invented tables, and short forms of what an audit says of them."""

import numpy as np
import pandas as pd

import leakward

WORDS = [a + b + c for a in "bdfgklmnprst" for b in "aeiou" for c in ("n", "r", "sk", "lt", "mp")]


def clean(rows=600, seed=0):
    """With a weak honest signal."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "a": rng.normal(size=rows).round(5),
            "b": rng.lognormal(3, 1, rows).round(2),
            "visits": rng.integers(0, 12, rows),
            "plan": rng.choice(["basic", "plus", "café"], rows),
        }
    )
    return table.assign(y=(table["a"] + rng.normal(size=rows) * 2 > 0.8).astype(int))


def sentences(count, seed):
    rng = np.random.default_rng(seed)
    return [" ".join(rng.choice(WORDS, 18)) for _ in range(count)]


def leaky():
    """Training and test rows with one of nearly everything."""
    rng = np.random.default_rng(1)
    table = clean(900)
    table["day"] = pd.Timestamp("2023-01-01") + pd.to_timedelta(rng.integers(0, 300, 900), unit="D")
    table["closed"] = table["day"] + pd.to_timedelta(rng.integers(-9, 3, 900), unit="D")
    table["refund"] = np.where(table["y"] == 1, rng.integers(1, 900, 900), np.nan)
    table["patient"] = [f"p{number}" for number in rng.integers(0, 400, 900)]
    table["row_id"] = np.arange(900)
    table["note"] = sentences(900, 2)
    train, test = table[:700], table[700:].copy()
    test.loc[700:709, "note"] = [text.rsplit(" ", 1)[0] + " again" for text in train["note"][100:110]]
    twins = train[20:25].assign(row_id=range(2000, 2005), y=lambda t: 1 - t["y"])
    loose = train[30:34].assign(
        plan=lambda t: t["plan"].str.upper(), a=lambda t: t["a"].round(4), row_id=range(3000, 3004)
    )
    return train, pd.concat([test, train[:7], twins, loose])


def found(train, target="y", **options):
    """The findings that count towards the score."""
    report = leakward.audit(train, target, **options)
    assert not report.blind_spots
    return {(f.kind, f.severity.value, *f.columns) for f in report.findings if f.severity.value != "info"}


def outcome(report):
    """All that must not depend on the format or the engine."""
    findings = sorted((f.kind, f.severity.value, f.detail.casefold()) for f in report.findings)
    columns = sorted(
        (c["name"].casefold(), c["type"], c["null_rate"], c["distinct"]) for c in report.stats["column_stats"]
    )
    return findings, columns, report.stats["rows"], report.stats.get("test_rows"), [s.kind for s in report.blind_spots]
