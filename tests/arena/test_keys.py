"""Several rows for each patient, and no --group."""

import numpy as np
import pandas as pd
import pytest

from leakward.arena.folds import plan
from tests.arena.tables import customers, task_of, told, visits


def numbered(table):
    return table.patient.str[1:].astype(int)


def test_a_model_that_only_knows_patients_again_is_not_called_honest(run, only):
    only("random forest")
    arena = run(visits())
    assert arena.grouped_by == arena.dropped_columns == ("patient",)
    assert arena.validation == "5 folds, with no 'patient' on both sides"
    assert arena.validation_as_given == "5 folds, stratified by class"
    assert arena.models[0].as_given.mean > 0.99 > 0.7 > arena.models[0].honest.mean
    assert arena.models[0].random_folds is None
    assert told(arena, "the honest folds keep them together")
    assert run(visits(), group="patient").models[0].honest == arena.models[0].honest


@pytest.mark.parametrize(
    "table",
    [
        visits().assign(patient=numbered),
        visits().assign(patient=numbered, churn=lambda rows: rows.patient >= 40),
        visits().assign(churn=lambda rows: np.sin(numbered(rows) * 7.3)),
        visits().assign(churn=lambda rows: numbered(rows) % 4),
        visits(400, 2).assign(patient=numbered),
        visits(12, 30),
        customers(320).assign(patient=visits().patient, churn=visits().churn),
    ],
    ids=["numbers", "sorted", "quantity", "classes", "pairs", "few", "unalike"],
)
def test_no_patient_is_on_both_sides_of_an_honest_fold(table):
    task = task_of(table)
    made = plan(task, [])
    assert made.keys == ("patient",)
    patients = task.train.features.patient
    assert not any(set(patients[fold.learned]) & set(patients[fold.scored]) for fold in made.honest)


def test_the_key_holds_together_with_time():
    made = plan(task_of(visits().assign(day=np.arange(320) % 23), time="day"), [])
    assert made.words == "5 folds, forward in time by 'day', with no 'patient' on both sides"


def test_of_nested_keys_the_wider_is_kept_together():
    table = visits(120).assign(ward=lambda rows: [f"w{n // 4}" for n in numbered(rows)])
    task = task_of(table.assign(churn=numbered(table) // 4 % 2))
    assert task.keys == ("patient", "ward")
    assert len(set(task.entities)) == 30


def test_a_key_that_cuts_across_the_first_is_named(quick):
    table = visits()
    arena = quick(table.assign(desk=[f"d{2 * (n % 17) + churn}" for n, churn in enumerate(table.churn)]))
    assert arena.grouped_by == ("patient",)
    assert told(arena, "do not keep together the rows that share their 'desk'")


def test_test_rows_of_a_trained_patient_are_flagged():
    table = visits()
    test = pd.concat([table[::4][:30], visits(10, seed=1, first=500)])
    assert task_of(table.drop(index=table.index[::4]), test=test).test.flagged.sum() == 30


@pytest.mark.parametrize(
    "leak",
    [
        lambda left, rows: left * 50 + (rows.spend * 6).round().clip(-20, 20),
        lambda left, rows: left * 50 + rows.spend.round(),
        lambda left, rows: [f"reason {2 * (n % 6) + each}" for n, each in enumerate(left)],
        lambda left, rows: left * (1 + np.arange(len(rows))),
    ],
    ids=["score", "grade", "reason", "amount"],
)
def test_a_leak_whose_values_repeat_is_no_key(leak):
    table = customers(700)
    table["leak"] = leak((table.churn == "leaves").astype(int), table)
    task = task_of(table[:600], test=table[600:])
    assert (task.flagged_columns, task.keys, task.test.flagged.sum()) == (("leak",), (), 0)


def test_a_key_that_leaves_no_two_folds_is_a_warning(quick):
    arena = quick(visits(25, 12).assign(churn=lambda rows: rows.patient == "p3"))
    assert arena.grouped_by == ()
    assert told(arena, "may still be inflated")


def test_an_identifier_that_repeats_without_a_finding_is_a_question(quick):
    table = customers().assign(shop_id=np.arange(200) % 40)
    assert told(quick(table), "share their 'shop_id'. If that says whom a row is about, give it as --group.")
    assert not told(quick(table, group="shop_id"), "--group")
