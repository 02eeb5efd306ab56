"""Each rule's before and after are scanned, and run with the real libraries."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import leakward
from leakward.catalog.learning import kinds, preamble
from leakward.reports.kinds import manual

ROOT = Path(__file__).parents[3]
IMPLIED = {"test_set_reuse": {"no_independent_test"}}
ERRORS = {"group_cv_missing_groups": ValueError, "parse_error": SyntaxError}


def scanned(code):
    if "# In[" not in code:
        return leakward.scan_source(preamble() + code, only="pipeline").findings
    cells = [{"cell_type": "code", "source": preamble()}]
    cells += [
        {"cell_type": "code", "source": source, "execution_count": int(count)}
        for count, source in re.findall(r"# In\[(\d)\]:\n(.*)", code)
    ]
    return leakward.scan_source(json.dumps({"cells": cells}), "a.ipynb", only="pipeline").findings


@pytest.fixture(autouse=True)
def customers(write):
    rng = np.random.default_rng(0)
    table = {
        "customer": np.arange(200) // 2,
        "signed_up_date": pd.date_range("2020-01-01", periods=200),
        "age": rng.integers(18, 80, 200),
        "income": rng.normal(size=200),
        "region": rng.integers(0, 4, 200),
        "churn": (rng.random(200) < 0.3).astype(int),
    }
    write({"customers.csv": pd.DataFrame(table).to_csv(index=False)})


def test_there_are_thirty():
    assert len(kinds()) == 30


@pytest.mark.parametrize("kind", kinds().values(), ids=list(kinds()))
def test_the_before_has_its_finding_and_the_after_has_none(kind):
    (finding,) = [found for found in scanned(kind.before) if found.kind not in IMPLIED.get(kind.name, ())]
    assert (finding.kind, finding.severity, finding.why, finding.fix) == (kind.name, kind.severity, kind.why, kind.fix)
    assert not scanned(kind.after)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", kinds().values(), ids=list(kinds()))
def test_both_are_code_that_runs(kind):
    after = {}
    exec(preamble() + kind.after, after)
    assert len(after["df"]) == 200
    if kind.name in ERRORS:
        with pytest.raises(ERRORS[kind.name]):
            exec(preamble() + kind.before, {})
    else:
        exec(preamble() + kind.before, {})


def test_the_manual_is_made_from_the_rules():
    page = (ROOT / "docs" / "pipeline-rules.md").read_text(encoding="utf-8")
    assert page == manual(list(kinds().values())), "Run `leakward explain --format md -o docs/pipeline-rules.md`."


def test_the_walkthrough_shows_three_inflated_scores_and_the_scan_finds_their_cells(capsys):
    notebook = json.loads((ROOT / "examples" / "walkthrough.ipynb").read_text(encoding="utf-8"))
    scores, variables = {}, {}
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), variables)
            if printed := capsys.readouterr().out:
                scores[number] = float(printed.split()[1])
                assert scores[number] == pytest.approx(float(cell["outputs"][0]["text"][0].split()[1]), abs=0.03)
    inflated = [number for number, score in scores.items() if score > 0.75]
    assert sorted(abs(score - 0.5) < 0.1 for score in scores.values()) == [False] * 3 + [True] * 3

    report = leakward.scan_source(json.dumps(notebook), "walkthrough.ipynb")
    assert [(f.cell, f.kind) for f in report.findings if f.severity.value != "low"] == list(
        zip(
            inflated,
            ["feature_selection_before_split", "resample_before_split", "target_encode_before_split"],
            strict=True,
        )
    )
    fixed = [cell for number, cell in enumerate(notebook["cells"], 1) if number not in inflated]
    fixed = [{**cell, "source": ["forest = RandomForestClassifier()\n", *cell["source"]]} for cell in fixed]
    assert leakward.scan_source(json.dumps({"cells": fixed}), "fixed.ipynb").verdict.value == "pass"
