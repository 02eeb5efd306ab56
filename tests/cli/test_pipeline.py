import json

import pytest

TRAIN = """\
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

df = pd.read_csv("a.csv")
X = StandardScaler().fit_transform(df[["a"]])
a, b, c, d = train_test_split(X, df["b"], random_state=0)
model = Ridge().fit(a, c)
print(model.score(b, d))
"""
APP = "import sentry_sdk\ndef f(user):\n    sentry_sdk.set_user({'email': user.email})\n"


@pytest.fixture(autouse=True)
def _files(project):
    project.env["LEAKWARD_CACHE_DIR"] = str(project.temp)
    project.write("train.py", TRAIN)


def saved_kinds(project):
    return sorted(finding["kind"] for finding in json.loads(project.leakward("report", "--json").stdout)["findings"])


def test_a_finding_shows_the_three_places_and_the_fix(project):
    assert project.leakward("scan", "--only", "pipeline", status=1).stdout.splitlines()[:9] == [
        "Leakward report: `.`, 1 file, 10 lines, 1 model evaluation, only the pipeline rules",
        "",
        "Findings",
        "  1. high  preprocess_before_split: StandardScaler().fit_transform(...) learns from rows that are later "
        "held out.",
        "           at train.py:7",
        "           learned    train.py:7  StandardScaler().fit_transform(...)",
        "           split      train.py:8  train_test_split(...)",
        "           evaluated  train.py:10  model.score(...)",
        "           Fix: Split first, fit it on the training rows, and only transform the test rows. A pipeline "
        "does that for you.",
    ]


@pytest.mark.parametrize("form", ["text", "md"])
def test_explain_adds_the_before_and_after(project, form):
    after = "make_pipeline(StandardScaler(), model)"
    assert after in project.leakward("scan", "--explain", "--format", form, status=1).stdout
    assert after not in project.leakward("scan", "--format", form, status=1).stdout


def test_sarif_and_html_have_the_trace(project):
    (result,) = json.loads(project.leakward("scan", "--format", "sarif", status=1).stdout)["runs"][0]["results"]
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps] == [7, 8, 10]
    page = project.leakward("scan", "--format", "html", status=1).stdout
    assert all(word in page for word in ("learned", "evaluated", "train.py:10"))


def test_a_scan_with_one_family_keeps_what_was_saved_of_the_other(project):
    project.write("app.py", APP)
    project.leakward("scan", status=1)
    for only in ("privacy", "pipeline"):
        project.leakward("scan", "--only", only, status=1)
        assert saved_kinds(project) == ["new_flow", "preprocess_before_split"]
    project.write("train.py", "x = 1\n")
    project.leakward("scan", "--only", "pipeline")
    assert saved_kinds(project) == ["new_flow"]


def test_a_scan_of_some_files_keeps_the_leaks_of_the_others(project):
    project.write("other.py", TRAIN)
    project.leakward("scan", status=1)
    project.write("other.py", "x = 1\n")
    project.leakward("scan", "other.py")
    assert saved_kinds(project) == ["preprocess_before_split"]


def test_the_lock_is_not_pruned_after_a_scan_without_the_privacy_rules(project):
    project.leakward("scan", "--only", "pipeline", status=1)
    assert "only the pipeline rules" in project.leakward("baseline", "--prune", status=2).stderr
    project.leakward("scan", "train.py", "--only", "privacy")
    assert "partial" in project.leakward("baseline", "--prune", status=2).stderr


def test_explain(project):
    text = project.leakward("explain", "fit_on_eval_data").stdout
    assert text.startswith("fit_on_eval_data (high):")
    assert all(part in text for part in ("Severity:", "Fix:", "Before:", "After:"))
    assert "leakward.lock" in project.leakward("explain", "new_flow").stdout
    assert project.leakward("explain", "new_flow", "--format", "md").stdout.startswith("## new_flow")
    assert len(project.leakward("explain").stdout.splitlines()) == 45
    assert "Did you mean 'test_set_reuse'?" in project.leakward("explain", "test_reuse", status=2).stderr
    assert "Use text or md" in project.leakward("explain", "--format", "sarif", status=2).stderr


@pytest.mark.parametrize("only", [("--only", "pipeline"), ()])
def test_rules_that_saw_only_some_files_leave_the_saved_scan_partial(project, only):
    project.write("other.py", "x = 1\n")
    project.leakward("scan", "--only", "privacy")
    project.leakward("scan", "other.py", *only)
    assert json.loads(project.leakward("report", "--json").stdout)["partial"]
