"""Columns that give the target away, and honest ones that look as if they did."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

import leakward
from leakward.datasets.tables import scores
from tests.support.tables import clean, found

HIGH, MEDIUM = ("target_leakage", "high"), ("target_leakage", "medium")


@pytest.fixture
def rng():
    return np.random.default_rng(5)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rows", [40, 600])
def test_noise_is_clean(seed, rows):
    assert found(clean(rows, seed)) == set()


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_strong_honest_features_are_at_most_questions(name):
    report = leakward.audit(getattr(datasets, f"load_{name}")(as_frame=True).frame, "target")
    assert report.verdict.value == "pass"
    assert all("Is this known when you predict?" in f.fix for f in report.findings if f.severity.value == "medium")


@pytest.mark.parametrize(
    "label", [lambda codes: codes, lambda codes: [f"class {code}" for code in codes]], ids=["codes", "names"]
)
def test_a_copy_of_a_target_of_thirty_classes(rng, label):
    codes = rng.integers(0, 30, 600)
    assert found(clean().assign(y=label(codes), copy=rng.permutation(30)[codes])) == {(*HIGH, "copy")}


def test_a_sorted_quantity(rng):
    table = clean().assign(y=np.sort(rng.lognormal(size=600)))
    assert found(table) == set()
    assert found(table.assign(logged=np.log(table["y"]))) == {(*HIGH, "logged")}
    assert found(table.assign(near=table["y"] * rng.normal(1, 0.05, 600))) == {(*MEDIUM, "near")}


def test_one_infinite_value_and_some_gaps_hide_nothing(rng):
    table = clean()
    table["score"] = table["y"] * 10 + rng.random(600)
    table.loc[table["y"].idxmax(), "score"] = np.inf
    table.loc[5:25, "score"] = np.nan
    table.loc[3, "a"] = -np.inf
    assert found(table) == {(*HIGH, "score")}


def test_a_strong_feature_is_a_question_from_the_threshold_on(rng):
    table = clean()
    table["score"] = table["y"] * 2.7 + rng.normal(size=600)
    assert found(table) == {(*MEDIUM, "score")}
    assert found(table, threshold=0.995) == set()


def test_a_rare_class(rng):
    table = clean(30_000).assign(y=(np.arange(30_000) % 2500 == 0).astype(int), rarely=rng.random(30_000) < 0.3)
    assert found(table) == set()
    assert found(table.assign(blocked=table["y"] * 5 + rng.random(30_000))) == {(*HIGH, "blocked")}


def test_missingness(rng):
    table = clean()
    assert found(table.assign(left_on=np.where(table["y"] == 1, rng.random(600), np.nan))) == {(*HIGH, "left_on")}
    sometimes = (table["y"] == 1) & (rng.random(600) < 0.3)
    assert found(table.assign(reason=np.where(sometimes, "moved", None))) == {(*MEDIUM, "reason")}


def test_one_sided_purity(rng):
    table = clean()
    assert found(table.assign(alarm=table["y"] * (rng.random(600) < 0.2))) == {(*MEDIUM, "alarm")}
    assert found(table.assign(spent=table["y"] * rng.integers(1, 9999, 600))) == {(*HIGH, "spent")}


def test_a_quantity_that_is_zero_when_a_column_is_missing(rng):
    claimed = rng.random(600) < 0.4
    table = clean().assign(y=claimed * rng.lognormal(size=600), handler=np.where(claimed, "x", None))
    assert found(table) == {(*HIGH, "handler")}


@pytest.mark.parametrize(
    "formula",
    [lambda p, q: p + q, lambda p, q: 3 * p - q / 7, lambda p, q: p * q, lambda p, q: p / q],
    ids=["sum", "weighted", "product", "ratio"],
)
def test_a_formula_names_its_columns(rng, formula):
    table = clean().assign(p=rng.uniform(1, 9, 600), q=rng.uniform(1, 99, 600))
    table["y"] = formula(table["p"], table["q"])
    table.loc[:30, "p"] = table.loc[20:90, "a"] = np.nan
    assert found(table) == {(*HIGH, "p", "q")}
    noisy = table.assign(y=table["y"] + rng.normal(0, table["y"].std() / 3, 600))
    assert not any(severity == "high" for _, severity, *_ in found(noisy))


@pytest.mark.parametrize(
    "rule", [lambda p, q: p > q, lambda p, q: p / q > 1.3, lambda p, q: p + q > 110], ids=["sign", "ratio", "sum"]
)
def test_a_class_that_two_columns_decide(rng, rule):
    table = clean().assign(p=rng.uniform(1, 99, 600), q=rng.uniform(1, 99, 600))
    assert found(table.assign(y=rule(table["p"], table["q"]))) == {(*HIGH, "p", "q")}


@pytest.mark.parametrize("categories", [60, 900])
@pytest.mark.parametrize("classes", [True, False])
def test_a_category_that_fixes_the_target(rng, categories, classes):
    codes = rng.integers(0, categories, 6000)
    table = clean(6000).assign(shop=[f"s{code}" for code in codes])
    assert found(table) == set()
    outcomes = rng.integers(0, 2, categories) if classes else rng.normal(size=categories)
    assert found(table.assign(y=outcomes[codes])) == {("categorical_target_leakage", "high", "shop")}


def test_repeated_rows_do_not_make_every_column_a_leak():
    table = clean(200).assign(name=[f"n{number}" for number in range(200)])
    assert found(pd.concat([table] * 4)) == {("id_like", "medium", "name"), ("duplicate_rows", "medium")}


def test_identifiers_and_measurements(rng):
    table = clean().assign(
        row=rng.permutation(600),
        code=[f"{number:x}" for number in rng.integers(1 << 40, 1 << 41, 600)],
        customerId=rng.integers(10**8, 10**9, 600),
        income=rng.integers(10**4, 10**7, 600),
        moment=pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.permutation(600), unit="s"),
    )
    assert found(table) == {("id_like", "medium", name) for name in ("row", "code", "customerId")}


def test_personal_data_is_information_and_no_value_is_shown():
    table = clean().assign(contact=[f"maya{number % 50}@fernpost.net" for number in range(600)])
    report = leakward.audit(table, "y")
    assert [(f.kind, f.severity.value, f.column) for f in report.findings] == [("personal_data", "info", "contact")]
    assert report.trust_score == 100
    assert "fernpost" not in str(leakward.audit(table.assign(copy=table["contact"]), "contact").to_dict())


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (clean().assign(y=1), "only one value"),
        (clean().assign(y=None), "no values"),
        (clean(10), "only 10 rows"),
        (clean()[["y"]], "no other column"),
        (clean(1200).assign(y=[f"t{number}" for number in range(1200)]), "1,200 classes"),
        (clean().assign(y=[1] * 2 + [0] * 598), "fewer than two classes"),
    ],
)
def test_a_check_that_cannot_run_is_a_blind_spot(table, cause):
    report = leakward.audit(table, "y")
    assert report.verdict.value == "incomplete"
    assert cause in report.blind_spots[0].detail


def test_statistics():
    table = clean(100)
    table.loc[:9, "a"] = None
    stats = leakward.audit(pd.concat([table, table[50:53]]), "y").stats
    assert (stats["rows"], stats["columns"], stats["duplicate_rows"]) == (103, 5, 3)
    assert sum(stats["target"]["distribution"].values()) == 103
    assert stats["column_stats"][0] == {
        "name": "a",
        "type": "number",
        "null_rate": 0.097087,
        "distinct": 90,
        "distinct_is_estimate": False,
    }


def test_scores_from_counts_are_those_of_leaving_each_row_out(rng):
    from sklearn.metrics import r2_score, roc_auc_score

    bins, others = rng.integers(0, 6, 120), ~np.eye(120, dtype=bool)
    values = bins + rng.normal(size=120)
    labels = (values > 3).astype(int)
    peers = [(bins == bins[row]) & others[row] for row in range(120)]
    moments = np.array([[np.sum(values[bins == b] ** power) for power in range(3)] for b in range(6)])
    assert scores.r_squared(moments) == pytest.approx(r2_score(values, [values[mask].mean() for mask in peers]))
    counts = pd.crosstab(bins, labels).to_numpy(float)
    rates = [(labels[mask].sum() + labels.mean()) / (mask.sum() + 1) for mask in peers]
    assert scores.rate_auc(counts) == pytest.approx(roc_auc_score(labels, rates))
    assert scores.ranked_auc(counts) == pytest.approx(roc_auc_score(labels, bins))


def test_one_outlier_makes_no_formula_and_a_few_hide_none(rng):
    table = clean().assign(y=rng.normal(size=600), p=rng.normal(size=600))
    table.loc[0, ["y", "p"]] = 999_999
    assert found(table) == set()
    table["y"] = table["a"] + table["b"] + table["visits"]
    table.loc[:3, "y"] = 0
    assert found(table) == {(*HIGH, "a", "b", "visits")}


def test_yesterdays_price_is_a_question(rng):
    prices = pd.Series(rng.normal(0.5, 1, 3001).cumsum()).round(2)
    assert found(pd.DataFrame({"y": prices, "before": prices.shift(1)})[1:]) == {(*MEDIUM, "before")}


def test_many_strong_features_of_a_rare_class_make_no_formula(rng):
    labels = (np.arange(3000) < 8).astype(int)
    table = pd.DataFrame(rng.normal(size=(3000, 25)) + 3.5 * labels[:, None]).assign(y=labels)
    assert leakward.audit(table, "y").verdict.value == "pass"


def test_one_category_that_settles_the_rarer_class(rng):
    table = clean()
    table.loc[(table["y"] == 1) & (rng.random(600) < 0.3), "plan"] = "closed"
    assert found(table) == {(*MEDIUM, "plan")}


def test_a_large_table_gives_what_its_sample_would(rng):
    table = clean(40_000)
    table["score"] = table["y"] * 2.7 + rng.normal(size=40_000)
    assert found(table) == {(*MEDIUM, "score")}
    assert found(table.assign(y=table["score"] ** 3 + rng.normal(0, 0.01, 40_000)).drop(columns="a")) == {
        (*MEDIUM, "score")
    }


def test_a_wide_table_is_searched_for_pairs_or_says_that_it_was_not(rng):
    table = pd.DataFrame(rng.normal(size=(300, 201))).add_prefix("x")
    table["y"] = table["x150"] > table["x190"]
    assert found(table.drop(columns="x0")) == {(*HIGH, "x150", "x190")}
    assert [spot.where for spot in leakward.audit(table, "y").blind_spots] == ["formulas"]
