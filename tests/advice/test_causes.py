import json

import pytest

import leakward
from leakward.advice.causes import analyse
from tests.support.project import EMAIL, PHONE
from tests.support.tables import clean, leaky

LATE_SPLIT = """\
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
X, y = pd.read_csv("x.csv"), pd.read_csv("y.csv")
X = SimpleImputer().fit_transform(X)
X = StandardScaler().fit_transform(X)
a, b, c, d = train_test_split(X, y)
LogisticRegression().fit(a, c).score(b, d)
"""
SHARED_STEP = """\
import sentry_sdk
from openai import OpenAI
def handle(user):
    context = f"{user.email} {user.phone_number}"
    OpenAI().responses.create(model="m", input=context)
    sentry_sdk.capture_message(context)
def other(user):
    sentry_sdk.capture_message(user.email)
"""


@pytest.fixture(autouse=True)
def _in_an_empty_project(project, monkeypatch):
    monkeypatch.chdir(project.path)


def test_steps_before_one_split_are_one_cause():
    first, second = analyse(leakward.scan_source(LATE_SPLIT, "fit.py")).causes
    assert first.title == "The split at fit.py:9 comes after 2 steps that use the rows it holds out."
    assert (first.points, first.score_after, first.fails_after, first.confidence) == (70, 95, False, "high")
    assert (second.points, second.score_after) == (5, 100)


def test_a_fix_clears_what_was_promised():
    before = leakward.scan_source(SHARED_STEP, "bot.py")
    first, second = analyse(before).causes
    assert ("bot.py:4" in first.title, len(first.findings), first.fails_after) == (True, 4, True)
    after = leakward.scan_source(SHARED_STEP.replace("{user.email} {user.phone_number}", "{user.id}"), "bot.py")
    assert tuple(finding.fingerprint for finding in after.findings) == second.findings
    assert after.trust_score == first.score_after


@pytest.mark.outside_host
def test_a_flow_that_a_run_confirms_is_surer_than_one_in_code(project):
    assert analyse(leakward.scan_source(SHARED_STEP)).causes[0].confidence == "medium"
    flags = "--intelligence", "--json"
    done = project.send({"https://api.openai.com/v1/responses": {"input": f"{EMAIL} {PHONE}"}}, *flags)
    [cause] = json.loads(done.stdout)["intelligence"]["causes"]
    assert (len(cause["findings"]), cause["reasons"][0]) == (2, "It was seen in recorded traffic.")


def test_every_finding_of_an_audit_has_one_cause_and_the_split_comes_first():
    train, test = leaky()
    report = leakward.audit(train, "y", test, group="patient", time="day")
    causes = analyse(report).causes
    assert sorted(each for cause in causes for each in cause.findings) == sorted(f.fingerprint for f in report.findings)
    assert causes[0].title == "The split does not keep the test rows apart from the training rows."
    assert [cause.points for cause in causes] == sorted((cause.points for cause in causes), reverse=True)
    assert (causes[-1].score_after, causes[-1].fails_after) == (100, False)


@pytest.mark.parametrize(("rows", "level"), [(600, "high"), (60, "medium")])
def test_few_rows_lower_the_confidence(rows, level):
    [cause] = analyse(leakward.audit(clean(rows).assign(copy=lambda t: t["y"]), "y")).causes
    assert (cause.confidence, f"only {rows} rows" in cause.reasons[-1]) == (level, level == "medium")
