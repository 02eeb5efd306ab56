import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import leakward.arena
from leakward.arena import reading
from leakward.arena.families import FAMILIES
from leakward.arena.opening import open_model
from leakward.model.errors import InputError
from tests.arena.tables import customers, leaky, task_of, told, visits


def test_asking_for_the_extra_imports_none_of_it():
    code = "import sys, leakward.arena as a; a.require(); print({'mlflow', 'sklearn', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "skops", None)
    with pytest.raises(InputError, match="--arena needs the extra 'arena'"):
        leakward.arena.require()


def test_a_leak_inflates_all_three_families_and_the_best_honest_one_is_saved(run, tmp_path):
    arena = run(leaky().assign(row_id=range(200)), test=leaky(80, seed=1).assign(row_id=range(200, 280)))
    assert (arena.metric, arena.validation) == ("ROC AUC", "5 folds, stratified by class")
    assert arena.dropped_columns == ("refund", "row_id")
    assert [each.name for each in arena.models] == ["linear", "random forest", "gradient boosting"]
    for each in arena.models:
        assert each.as_given.mean > 0.99
        assert 0.6 < each.honest.mean < 0.9
        assert each.as_given.test > each.honest.test > 0.55
        assert each.inflation == pytest.approx(each.as_given.mean - each.honest.mean)
    assert arena.best == max(arena.models, key=lambda each: each.honest.mean).name
    assert list(open_model(tmp_path / arena.model_path)["columns"]) == ["spend", "usage", "plan"]
    assert [path.name for path in (tmp_path / "models").iterdir()] == ["best.skops"]


def test_a_clean_table_is_trained_once_whatever_the_order_of_its_rows(quick):
    arena = quick(customers())
    assert arena.models[0].as_given == arena.models[0].honest
    assert told(arena, "trained once")
    assert quick(customers().iloc[::-1]) == arena


def test_a_column_that_is_known_at_prediction_stays(quick, tmp_path):
    (tmp_path / "known.yaml").write_text("audit: {known_at_prediction: [refund]}\n")
    arena = quick(leaky(), config=tmp_path / "known.yaml")
    assert arena.dropped_columns == ()
    assert arena.models[0].honest.mean == 1


def test_with_every_feature_flagged_the_honest_score_is_a_guess(quick, tmp_path):
    arena = quick(leaky()[["refund", "churn"]])
    assert (arena.models[0].as_given.mean, arena.models[0].honest.mean) == (1, 0.5)
    assert (arena.best, arena.model_path) == (None, None)
    assert told(arena, "Every feature is flagged")
    assert not (tmp_path / "models").exists()


def test_copies_inflate_both_the_folds_and_the_test_score(run, only):
    only("random forest")
    train = pd.concat([customers(120)] * 2)
    arena = run(train, test=pd.concat([customers(120).head(60), customers(60, seed=1)]))
    assert arena.dropped_rows == 120 + 60
    assert arena.models[0].inflation > 0.1
    assert arena.models[0].as_given.test > arena.models[0].honest.test + 0.05
    assert arena.models[0].test_inflation == pytest.approx(arena.models[0].as_given.test - arena.models[0].honest.test)


def test_copies_under_new_ids_and_timestamps_go_and_the_columns_stay():
    table = pd.concat([customers(100)] * 3).assign(id=range(300), loaded=pd.date_range("2024-01-01", periods=300))
    task = task_of(table, test=customers(50, seed=1))
    assert (task.flagged_columns, task.train.flagged.sum(), task.test.flagged.sum()) == (("id",), 200, 0)


@pytest.mark.parametrize("split", [{"group": "patient"}, {"time": "day"}])
def test_random_folds_are_scored_beside_those_that_were_asked_for(run, only, split):
    only("random forest")
    table = visits().assign(day=range(320))
    (model,) = run(table.drop(columns="day" if "group" in split else "patient"), **split).models
    assert model.random_folds.mean > 0.95 > 0.7 > model.honest.mean == model.as_given.mean
    assert model.random_inflation == pytest.approx(model.random_folds.mean - model.honest.mean)


def test_rows_that_are_alike_by_chance_are_no_copies():
    train, test = (customers(seed=seed).round()[["spend", "plan", "churn"]] for seed in (0, 1))
    task = task_of(train, test=test)
    assert not task.train.flagged.any()
    assert not task.test.flagged.any()


def test_copies_under_another_identifier_or_spelling_are_flagged():
    train = customers().assign(row_id=range(200))
    near = train.tail(4).assign(plan=lambda rows: rows.plan.str.upper())
    test = pd.concat([train.head(7), near, customers(50, seed=1)]).assign(row_id=range(500, 561))
    assert task_of(train, test=test).test.flagged.sum() == 11


def test_test_rows_with_nearly_the_same_text_are_flagged():
    random = np.random.default_rng(0)
    texts = [" ".join(f"word{n}" for n in random.integers(900, size=15)) for _ in range(240)]
    test = customers(45, seed=1).assign(note=[*texts[200:], *(f"{text} again" for text in texts[:5])])
    assert task_of(customers().assign(note=texts[:200]), test=test).test.flagged.sum() == 5


def test_test_rows_of_a_trained_group_or_of_the_past_are_flagged():
    train = customers().assign(shop=[f"s{n % 20}" for n in range(200)], day=range(200))
    test = customers(50, seed=1).assign(shop=["s99"] * 47 + ["S1"] * 3, day=range(194, 244))
    assert task_of(train, test=test, group="shop", time="day").test.flagged.sum() == 5 + 3


def test_the_test_rows_change_neither_the_folds_nor_the_model(quick, tmp_path):
    alone = quick(leaky())
    answer = open_model(tmp_path / alone.model_path)["check"]
    tested = quick(leaky(), test=leaky().head(50))
    assert tested.models[0].honest.mean == alone.models[0].honest.mean
    assert open_model(tmp_path / tested.model_path)["check"] == answer
    assert tested.models[0].honest.test is None
    assert told(tested, "no honest test score")


def test_test_rows_without_the_leak_still_score_the_honest_model(quick):
    arena = quick(leaky(), test=customers(80, seed=1))
    assert arena.models[0].as_given.test is None
    assert arena.models[0].honest.test > 0.6
    assert told(arena, "lack 'refund'")


@pytest.mark.parametrize("test", [customers(40, 1).drop(columns="churn"), customers(40, 1).assign(churn=None)])
def test_test_rows_without_the_target_give_no_test_score(quick, test):
    arena = quick(customers(), test=test)
    assert arena.models[0].honest.test is None
    assert told(arena, "no test scores")


def test_rows_without_a_target_or_of_a_rare_class_are_left_out(quick):
    table = customers()
    table.loc[:29, "churn"] = ["pauses"] * 20 + [None] * 7 + ["vanishes"] * 3
    arena = quick(table, test=table.head(60).assign(usage=0.5))
    assert arena.metric == "balanced accuracy"
    assert told(arena, "lack 'churn': 7 of them")
    assert told(arena, "under 5 rows, which have 3 in all")
    assert told(arena, "have a rare class: 10.")


def test_a_quantity_is_scored_by_r_squared(quick):
    table = customers().assign(bill=lambda rows: rows.spend + np.random.default_rng(5).normal(size=200))
    table = table.assign(tax=table.bill * 0.2)
    table.loc[0, "bill"] = np.inf
    arena = quick(table, target="bill")
    assert (arena.metric, arena.dropped_columns) == ("R²", ("tax",))
    assert arena.models[0].as_given.mean > 0.99 > 0.7 > arena.models[0].honest.mean > 0.2


def test_the_model_keeps_neither_personal_data_nor_a_value_of_one_row(quick, tmp_path):
    table = customers().assign(
        email=[f"asha.rao{n % 50}@mailbox.in" for n in range(200)], gender=["male", "female"] * 100
    )
    table.loc[0, "plan"] = "obsidian"
    arena = quick(table)
    saved = open_model(tmp_path / arena.model_path)
    assert list(saved["columns"]) == ["spend", "usage", "plan", "gender"]
    assert list(saved["model"]["encode"]["indicators"].categories_[0]) == ["basalt", "marble", "quartz"]
    assert told(arena, "No model uses 'email'")


def test_a_large_table_is_sampled(quick, monkeypatch):
    monkeypatch.setattr(reading, "MOST_ROWS", 100)
    assert told(quick(customers(400)), "sample of 100 of the 400 training rows")
    assert len(task_of(customers(400)).train.target) == 100


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (customers(12), "the table has 12"),
        (customers().assign(churn="stays"), "fewer than two classes"),
        (customers(606).assign(churn=[f"c{n % 101}" for n in range(606)]), "101 classes"),
        (customers()[["churn"]].assign(same=1, empty=None), "no feature"),
    ],
)
def test_what_cannot_be_trained_is_a_notice(quick, table, cause):
    arena = quick(table)
    assert arena.models == ()
    assert told(arena, cause)


def test_a_family_that_fails_leaves_the_others_and_its_message_is_not_shown(quick):
    def failing(classes, rows):
        raise ValueError("could not convert 'quartz'")

    FAMILIES["failing"] = failing
    arena = quick(customers())
    assert arena.best == "linear"
    assert "The failing model is left out: it failed with ValueError." in arena.notices


def test_scores_survive_a_folder_that_cannot_be_written(quick, tmp_path):
    (tmp_path / "models").write_text("in the way")
    arena = quick(customers())
    assert (arena.best, arena.model_path) == ("linear", None)
    assert told(arena, "was not saved")
