"""Duplicates among the training rows, and rows that are only alike."""

import numpy as np
import pandas as pd
import pytest

import leakward
from tests.support.tables import clean, found

DUPLICATES, ID = ("duplicate_rows", "medium"), ("id_like", "medium", "id")


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def copied(table, times=3):
    rows = table.loc[table.index.repeat(times)].sample(frac=1, random_state=0)
    return rows.reset_index(drop=True).assign(id=range(len(rows)))


@pytest.mark.parametrize(("rows", "times"), [(200, 2), (200, 3), (40, 25), (900, 2), (4000, 4)])
@pytest.mark.parametrize("classes", [2, 5, None])
def test_duplicates_under_their_own_ids_are_reported_and_noise_is_not(rng, rows, times, classes):
    table = clean(rows).assign(
        code=[f"k{number}" for number in rng.integers(0, 10**6, rows)],
        amount=rng.integers(0, 10**6, rows),
        y=rng.integers(0, classes, rows) if classes else rng.normal(size=rows),
    )
    assert found(copied(table, times)) == {DUPLICATES, ID}


def test_the_duplicates_are_counted_and_what_differs_is_named():
    table = copied(clean(200)).assign(
        ref=[f"r{number}" for number in range(600)], loaded=pd.date_range("2024-01-01", periods=600, freq="s")
    )
    report = leakward.audit(table, "y")
    (finding,) = (each for each in report.findings if each.kind != "id_like")
    assert finding.detail.startswith(
        "400 of the 600 training rows (67%) are duplicates of another, but for 'id', 'ref' and 'loaded'."
    )
    assert report.stats["rows"] == sum(report.stats["target"]["distribution"].values()) == 600


@pytest.mark.parametrize("flag", ["group", "time"])
def test_the_id_may_be_the_group_or_the_time(flag):
    assert found(copied(clean(200)), **{flag: "id"}) == {DUPLICATES}


def test_an_oversampled_class():
    table = clean(280).assign(y=(np.arange(280) < 20).astype(int))
    assert found(copied(table, 1 + 14 * table["y"])) == {DUPLICATES, ID}


def test_one_varied_column_beside_a_flag(rng):
    assert found(copied(clean(200)[["b", "y"]].assign(flag=rng.random(200) < 0.5), 4)) == {DUPLICATES, ID}


def test_duplicates_hide_no_leak(rng):
    shops = rng.integers(0, 60, 600)
    table = clean().assign(shop=[f"s{shop}" for shop in shops], y=shops % 2, refund=np.where(shops % 2, 9.5, np.nan))
    leaks = {("categorical_target_leakage", "high", "shop"), ("target_leakage", "high", "refund")}
    assert found(copied(table)) == {DUPLICATES, ID, *leaks}


def test_too_few_originals_are_a_blind_spot():
    (spot,) = leakward.audit(copied(clean(15), 20), "y").blind_spots
    assert "without the duplicates, only 15 rows" in spot.detail


def test_duplicates_and_an_overlap_with_the_test_rows_are_two_findings():
    table = clean(200)
    report = leakward.audit(copied(table), "y", table[:50].assign(id=range(900, 950)))
    assert {"duplicate_rows", "feature_overlap"} <= {each.kind for each in report.findings}


def test_rows_of_few_values_are_no_duplicates(rng):
    table = clean(6000)[["visits", "plan", "y"]].assign(age=rng.integers(18, 80, 6000))
    assert found(table) == set()
    indicators = pd.get_dummies(pd.DataFrame(rng.choice(["p", "q", "r"], (6000, 3))))
    assert found(table[["age"]].join(indicators).assign(y=rng.random(6000) < 0.05)) == set()


def test_a_category_that_fixes_the_target_makes_no_duplicates(rng):
    shops = rng.integers(0, 60, 3000)
    table = clean(3000)[["plan"]].assign(shop=[f"s{shop}" for shop in shops], y=shops % 2, id=range(3000))
    assert found(table) == found(table.drop(columns="plan")) == {("categorical_target_leakage", "high", "shop"), ID}


def test_rows_that_are_all_gaps_are_no_duplicates():
    table = clean()
    table.loc[table["y"] == 0, ["a", "b"]] = None
    assert found(table[["a", "b", "y"]]) == {("target_leakage", "high", name) for name in "ab"}
