"""Training rows beside test rows."""

import numpy as np
import pandas as pd

import leakward
from tests.support.tables import clean, found, leaky, sentences


def test_one_of_everything():
    train, test = leaky()
    report = leakward.audit(train, "y", test, group="patient", time="day")
    details = {(f.kind, f.severity.value, f.column): f.detail for f in report.findings}
    assert details.pop(("split_overlap", "high", None)).startswith("7 of the 216 test rows")
    assert "but for 'row_id', 5 of them with another label" in details.pop(("feature_overlap", "high", None))
    assert details.pop(("near_duplicate_overlap", "medium", None)).startswith("4 of")
    assert details.pop(("near_duplicate_overlap", "medium", "note")).startswith("10 of")
    assert set(details) == {
        ("target_leakage", "high", "refund"),
        ("id_like", "medium", "row_id"),
        ("temporal_leakage", "high", "day"),
        ("temporal_leakage", "medium", "closed"),
        ("group_overlap", "high", "patient"),
    }
    assert all(finding.plot.bars for finding in report.findings)


def test_a_clean_split():
    table = clean(900).assign(
        day=pd.date_range("2020-01-01", periods=900), user=np.arange(900) // 5, note=sentences(900, 0)
    )
    assert found(table[:700], test=table[700:], group="user", time="day") == set()


def test_one_blank_in_a_column_of_integers_hides_no_duplicate(tmp_path):
    table = clean()
    table[:500].to_csv("train.csv", index=False)
    test = table[451:].astype({"visits": float})
    test.loc[599, "visits"] = None
    test.to_csv("test.csv", index=False)
    (finding,) = leakward.audit("train.csv", "y", "test.csv").findings
    assert finding.detail.startswith("49 of the 149 test rows")


def test_a_gap_in_one_column_is_not_a_gap_in_another():
    train = clean().assign(p=1.0, q=np.nan)
    assert found(train, test=train[:50].assign(p=np.nan, q=1.0)) == set()


def test_test_rows_without_labels():
    table = clean()
    assert found(table, test=table[:9].drop(columns="y")) == {("split_overlap", "high")}


def test_overlap_that_chance_explains_is_low():
    table = clean(3000)[["visits", "plan", "y"]]
    assert {severity for _, severity, *_ in found(table[:2000], test=table[2000:])} == {"low"}


def test_one_duplicate_among_more_rows_than_the_sample_has():
    table = clean(60_000)
    (finding,) = leakward.audit(table[:50_000], "y", table[49_999:]).findings
    assert finding.detail.startswith("1 of the 10,001 test rows")


def test_groups_without_test_rows():
    assert found(clean().assign(user=np.arange(600) // 3), group="user") == {("group_leakage_risk", "medium", "user")}
    assert found(clean().assign(user=np.arange(600)), group="user") == set()


def test_a_few_shared_groups_and_a_few_large_ones():
    table = clean().assign(user=np.arange(600) // 2, site=np.arange(600) // 250)
    assert found(table[:301], test=table[301:], group="user") == {("group_overlap", "medium", "user")}
    assert found(table[:500], test=table[500:], group="site") == {("group_leakage_risk", "medium", "site")}


def test_what_could_not_be_compared_is_a_blind_spot():
    table = clean().assign(day=np.arange(600.0) / 7, user=np.arange(600.0) // 3, tags=[[1]] * 600)
    table.loc[3, ["day", "user"]] = None
    report = leakward.audit(table[:501], "y", table[501:].drop(columns="b"), group="user", time="day")
    assert [spot.where for spot in report.blind_spots] == ["tags", "split_overlap", "temporal_leakage", "group_overlap"]


def test_rows_of_few_values_that_go_together_are_a_question():
    rng = np.random.default_rng(0)
    ill = rng.random(3000) < 0.3
    table = pd.DataFrame(rng.random((3000, 30)) < np.where(ill, 0.93, 0.02)[:, None]).assign(y=rng.random(3000) < 0.5)
    assert leakward.audit(table[:2000], "y", table[2000:]).verdict.value == "pass"


def test_a_new_timestamp_hides_no_copy():
    table = clean().assign(loaded=pd.date_range("2024-01-01", periods=600, freq="s"))
    copies = table[:50].assign(loaded=lambda t: t["loaded"] + pd.Timedelta(days=9))
    assert found(table, test=copies) == {("feature_overlap", "medium")}
