from dataclasses import replace

import pytest

from leakward.model.arena import Arena, Contender, Score
from leakward.model.report import Report
from leakward.reports.advice import sections

FOLDS = "5 folds, stratified by class"
LEVEL = Contender(name="linear", as_given=Score(0.7, 0.01), honest=Score(0.7, 0.01), inflation=0)
OVERLAP = replace(LEVEL, as_given=Score(0.7, 0.01, 0.9), honest=Score(0.7, 0.01, 0.65), test_inflation=0.25)
GROUPED = replace(LEVEL, random_folds=Score(0.98, 0.01), random_inflation=0.28)


def report(model, **facts):
    facts = {"validation": FOLDS, "validation_as_given": FOLDS, **facts}
    return Report(created="", stages=(), arena=Arena(metric="ROC AUC", models=(model,), **facts))


def shown(model, **facts):
    return next(sections(report(model, **facts)))


@pytest.mark.parametrize(
    ("model", "rows", "headline"),
    [
        (LEVEL, 0, "linear"),
        (LEVEL, 9, "linear: not inflated"),
        (replace(LEVEL, inflation=0.1), 9, "linear: inflated by 0.100"),
        (OVERLAP, 9, "linear: inflated by 0.250 on the test rows"),
        (replace(OVERLAP, inflation=0.1), 9, "linear: inflated by 0.100 in the folds and by 0.250 on the test rows"),
        (replace(LEVEL, as_given=Score(0.7, 0.01, 1.0)), 9, "linear: not inflated in the folds"),
        (GROUPED, 0, "linear: inflated by 0.280 with random folds"),
    ],
)
def test_the_headline_says_where_a_score_is_inflated(model, rows, headline):
    assert shown(model, dropped_rows=rows).entries[0].head == headline


def test_the_test_rows_are_in_the_plot_and_the_json():
    bars = {bar.label: bar.value for bar in shown(OVERLAP, dropped_rows=9).plot.bars}
    assert (bars["linear, as given, test rows"], bars["linear, honest, test rows"]) == (0.9, 0.65)
    assert report(OVERLAP).to_dict()["arena"]["models"][0]["test_inflation"] == 0.25


def test_random_folds_are_shown_though_nothing_is_flagged():
    section = shown(GROUPED)
    assert [label for label, _ in section.entries[0].lines] == ["Random folds", "Honest"]
    assert [bar.value for bar in section.plot.bars] == [0.98, 0.7]


def test_both_kinds_of_folds_are_named():
    intro = shown(LEVEL, validation="5 folds, with no 'patient' on both sides").intro
    assert intro == f"ROC AUC, by 5 folds, with no 'patient' on both sides. As given, by {FOLDS}."
