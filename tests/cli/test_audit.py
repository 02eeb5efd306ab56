import json

import pytest

from tests.support.tables import clean, leaky


@pytest.fixture(autouse=True)
def _tables(project):
    table = clean()
    project.write(
        "strong.csv", table.assign(**{"risk score": table["y"] * 2.7 + clean(seed=1)["a"]}).to_csv(index=False)
    )


def test_a_leaky_split_fails_in_every_format(project):
    train, test = (table.rename(columns={"refund": "<b>refund"}) for table in leaky())
    project.write("train.csv", train.to_csv(index=False))
    project.write("test.csv", test.to_csv(index=False))
    arguments = "audit train.csv --test test.csv --target y --group patient --time day".split()
    text = project.leakward(*arguments, "--explain", "--badge", "badge.svg", status=1).stdout
    assert text.startswith("Leakward report: `train.csv test.csv`, 700 rows, 11 columns, 216 test rows")
    assert "split_overlap: 7 of the 216 test rows (3%) are also in the training rows." in text
    report = json.loads(project.leakward(*arguments, "--json", status=1).stdout)
    assert (report["trust_score"], report["stats"]["target"]["task"]) == (0, "classification")
    page = project.leakward(*arguments, "--format", "html", status=1).stdout
    assert page.count('<figure class="plot">') == len(report["findings"])
    assert "<b>refund" not in page
    sarif = json.loads(project.leakward(*arguments, "--format", "sarif", status=1).stdout)
    assert len(sarif["runs"][0]["results"]) == len(report["findings"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, 'version: 1\naudit:\n  known_at_prediction:\n    - "risk score"\n'),
        ("# Ours\nsender: app", '# Ours\nsender: app\naudit:\n  known_at_prediction:\n    - "risk score"\n'),
        ("audit: {known_at_prediction: [a]} # Ours\n", 'audit: {known_at_prediction: [a, "risk score"]} # Ours\n'),
        (
            "audit:\n  known_at_prediction:\n  - a # Ours\nsender: app\n",
            'audit:\n  known_at_prediction:\n  - a # Ours\n  - "risk score"\nsender: app\n',
        ),
    ],
)
def test_an_answer_is_saved_and_ends_the_question(project, before, after):
    if before:
        project.write("leakward.yaml", before)
    arguments = "audit strong.csv --target y --fail-on medium".split()
    assert "Is this known when you predict?" in project.leakward(*arguments, status=1).stdout
    project.leakward(*arguments, "--known", "Risk Score")
    assert (project.path / "leakward.yaml").read_text() == after
    assert "Known when you predict, by the config: 'risk score'" in project.leakward(*arguments).stdout


def test_mistakes_are_exit_2_and_save_nothing(project):
    project.write("empty.csv", "")
    assert "empty" in project.leakward("audit", "empty.csv", "--target", "y", status=2).stderr
    assert (
        "Did you mean 'risk score'?"
        in project.leakward(*"audit strong.csv --target y --known risk_scor".split(), status=2).stderr
    )
    assert not (project.path / "leakward.yaml").exists()
