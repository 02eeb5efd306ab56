"""Several files, notebooks, and what a finding shows."""

import json
import random

import pytest

import leakward
from leakward.static.python import modules
from tests.static.pipeline.test_cases import CASES, START

IMPORTS = """\
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
"""
LOAD = 'df = pd.read_csv("a.csv")\nX, y = df[["a"]], df["b"]\n'
SCALE = "X = StandardScaler().fit_transform(X)\n"
SPLIT = "a, b, c, d = train_test_split(X, y, random_state=0)\n"
SCORE = "Ridge().fit(a, c).score(b, d)\n"
LEAKY = IMPORTS + LOAD + SCALE + SPLIT + SCORE


def places(report):
    return [(f.kind, f.severity.value, f.file, f.cell, f.line) for f in report.findings]


def notebook(*sources, counts=(), version=4):
    key, count = ("source", "execution_count") if version == 4 else ("input", "prompt_number")
    cells = [{"cell_type": "markdown", "source": ["# Title"]}]
    for index, source in enumerate(sources):
        cells.append({"cell_type": "code", key: source.splitlines(True), count: counts[index] if counts else None})
    return json.dumps({"cells": cells} if version == 4 else {"worksheets": [{"cells": cells}]})


def test_a_finding_shows_where_it_was_learned_split_and_evaluated_across_modules(write):
    write(
        {
            "lab/__init__.py": "",
            "lab/data.py": IMPORTS + LOAD + SCALE,
            "lab/steps.py": IMPORTS + "def halves(X, y):\n    return train_test_split(X, y, random_state=0)\n",
            "lab/models.py": IMPORTS + "def score(a, b, c, d):\n    return " + SCORE,
            "main.py": "from lab.data import *\nfrom lab import models, steps\nmodels.score(*steps.halves(X, y))\n",
        }
    )
    report = leakward.scan(".")
    assert places(report) == [("preprocess_before_split", "high", "lab/data.py", None, 7)]
    assert [(step.file, step.line, step.text) for step in report.findings[0].trace] == [
        ("lab/data.py", 7, "learned: StandardScaler().fit_transform(...)"),
        ("lab/steps.py", 6, "split: train_test_split(...)"),
        ("lab/models.py", 6, "evaluated: Ridge().fit(...).score(...)"),
    ]
    assert report.stats["evaluations"] == 1


def test_a_helper_is_judged_by_its_callers_in_other_files(write):
    helper = IMPORTS + "def fit(X, y):\n    model = Ridge().fit(X, y)\n    print(model.score(X, y))\n    return model\n"
    write({"helper.py": helper})
    assert [f.kind for f in leakward.scan(".").findings] == ["evaluated_on_training_data"]
    write({"main.py": IMPORTS + LOAD + SPLIT + "from helper import fit\nfit(a, c).score(b, d)\n"})
    assert not leakward.scan(".").findings


def test_a_module_that_is_imported_does_not_run_its_main_block(write):
    main_block = "if __name__ == '__main__':\n    " + SCALE
    write({"data.py": IMPORTS + LOAD + main_block, "main.py": IMPORTS + "from data import X, y\n" + SPLIT + SCORE})
    assert not leakward.scan(".").findings


def test_modules_may_import_each_other(write):
    write({"one.py": "from two import *\n" + LEAKY + "print(missing)\n", "two.py": "from one import *\nimport one\n"})
    report = leakward.scan(".")
    assert (places(report), report.blind_spots) == ([("preprocess_before_split", "high", "one.py", None, 8)], ())


@pytest.mark.parametrize("version", [3, 4])
def test_a_notebook_with_magics_and_one_broken_cell(write, version):
    magics = "%matplotlib inline\n!pip install pandas\ndf.head?\nfiles = !ls\n"
    cells = IMPORTS + LOAD, magics, "print((\n", "%%time\n" + SCALE, "%%bash\nls -l | wc\n", SPLIT + "%time " + SCORE
    report = leakward.scan_source(notebook(*cells, version=version), "a.ipynb")
    assert places(report) == [
        ("preprocess_before_split", "high", "a.ipynb", 5, 2),
        ("parse_error", "low", "a.ipynb", 4, 1),
    ]
    assert [(step.cell, step.line) for step in report.findings[0].trace] == [(5, 2), (7, 1), (7, 2)]
    assert [spot.where for spot in report.blind_spots] == ["a.ipynb, cell 4"]


@pytest.mark.parametrize("version", [3, 4])
@pytest.mark.parametrize(
    ("counts", "cell"), [((1, 2, 9), None), ((4, None, 5), None), ((1, 3, 2), 4), ((2, None, 2), 4)]
)
def test_execution_counts(write, version, counts, cell):
    report = leakward.scan_source(notebook("a = 1", "b = 2", "c = 3", counts=counts, version=version), "a.ipynb")
    assert places(report) == ([("notebook_out_of_order_execution", "low", "a.ipynb", cell, 1)] if cell else [])


def test_a_percent_script_keeps_the_lines_of_its_file(write):
    cells = (
        IMPORTS + "%matplotlib inline\n",
        "%%bash\nls -l | wc\n\n",
        LOAD + "df.head?\n",
        "x = (\n",
        SCALE + SPLIT + SCORE,
    )
    source = "".join(f"# %%\n{cell}" for cell in cells)
    report = leakward.scan_source(source, "a.py")
    line = source.split("\n").index(SCALE.strip()) + 1
    assert places(report)[0] == ("preprocess_before_split", "high", "a.py", None, line)
    assert [spot.kind for spot in report.blind_spots] == ["parse_error"]


def test_a_cell_marker_within_a_string_is_text(write):
    report = leakward.scan_source('HELP = """\n# %%\n%time it\n"""\n' + LEAKY)
    assert ([f.line for f in report.findings], report.blind_spots) == ([11], ())


def test_an_exported_magic_that_is_broken_is_a_blind_spot(write):
    report = leakward.scan_source("x = 1\nget_ipython().run_cell_magic('time', '', 'print((')\n")
    assert [(spot.kind, spot.line) for spot in report.blind_spots] == [("parse_error", 2)]


def test_a_comment_ignores_one_kind_and_needs_a_reason(write):
    def scanned(comment):
        return leakward.scan_source(LEAKY.replace(SCALE, f"# leakward: {comment}\n{SCALE}"))

    ignored = scanned("ignore[preprocess_before_split] The ranges are fixed by the sensor")
    assert not ignored.findings
    assert ignored.notices == (
        "source.py:8: preprocess_before_split is ignored by a comment: The ranges are fixed by the sensor",
    )
    assert scanned("ignore[preprocess_before_split]").findings
    assert scanned("ignore[fit_on_full_data] Another kind").findings


def test_fingerprints_survive_moved_lines_and_tell_findings_apart(write):
    source = LEAKY.replace(SCALE, SCALE * 2)
    before, after = ([f.fingerprint for f in leakward.scan_source(text).findings] for text in (source, "\n\n" + source))
    assert before == after
    assert len(set(before)) == 2


def test_no_literal_of_the_source_is_shown(write):
    filled = 'X["Maya Iyer 4111"] = X["Maya Iyer 4111"].fillna(X[X.mail == "maya@fernhill.example"].a.mean())\n'
    report = leakward.scan_source(LEAKY.replace(SCALE, filled))
    assert [f.kind for f in report.findings] == ["fillna_before_split"]
    assert "maya" not in json.dumps(report.to_dict()).lower()


def test_both_families_run_over_one_parse(write, monkeypatch):
    write({"a.py": LEAKY + "import sentry_sdk\ndef f(user):\n    sentry_sdk.set_user({'email': user.email})\n"})
    parsed, load = [], modules.load
    monkeypatch.setattr(modules, "load", lambda file, content: parsed.append(file) or load(file, content))
    assert [f.kind for f in leakward.scan(".").findings] == ["new_flow", "preprocess_before_split"]
    assert parsed == ["a.py"]
    assert [f.kind for f in leakward.scan(".", only="privacy").findings] == ["new_flow"]
    assert [f.kind for f in leakward.scan(".", only="pipeline").findings] == ["preprocess_before_split"]


def test_a_rescan_sees_an_edit_to_an_imported_module(write):
    write({f"other_{number}.py": "x = 1\n" for number in range(25)})
    write({"main.py": IMPORTS + "from data import X, y\n" + SPLIT + SCORE})
    for data, kinds in (
        (LOAD, []),
        (LOAD + SCALE, ["preprocess_before_split"]),
        (LOAD + SCALE, ["preprocess_before_split"]),
        (LOAD, []),
    ):
        write({"data.py": IMPORTS + data})
        assert [f.kind for f in leakward.scan(".").findings] == kinds


def test_a_program_that_runs_out_of_steps_is_a_blind_spot(write, monkeypatch):
    monkeypatch.setattr("leakward.static.engine.whole._MOST_STEPS", 8)
    report = leakward.scan_source(LEAKY, only="pipeline")
    assert (report.verdict.value, [spot.kind for spot in report.blind_spots]) == ("incomplete", ["budget_exhausted"])


def test_no_mix_of_statements_is_a_fault(write):
    lines = sorted(
        {line for code in CASES.values() for line in code.split("\n") if line[:1].isalpha() and ":" not in line[-1:]}
    )
    lines = [line for line in lines if not line.startswith(("def ", "class ", "for ", "with ", "if "))]
    rng = random.Random(0)
    for _ in range(40):
        source = START + "\n".join(rng.sample(lines, 40))
        assert not leakward.scan_source(source, only="pipeline").blind_spots, source


def test_a_script_that_a_notebook_runs_is_followed(write):
    write({"common.py": IMPORTS + LOAD + SCALE, "a.ipynb": notebook("%run ./common.py\n", SPLIT + SCORE)})
    assert places(leakward.scan("a.ipynb")) == [("preprocess_before_split", "high", "common.py", None, 7)]


def test_a_script_about_training_and_testing_is_no_test(write):
    write({"train_test.py": LEAKY, "model_test.py": LEAKY})
    assert [f.file for f in leakward.scan(".").findings] == ["train_test.py"]


def test_a_misspelt_kind_in_a_comment_gets_a_notice(write):
    (notice,) = leakward.scan_source("# leakward: ignore[test_reuse] On purpose\nx = 1\n").notices
    assert notice.endswith("this comment names no kind of finding. Did you mean 'test_set_reuse'?")


@pytest.mark.parametrize(
    "code",
    [
        "for t in range(9, len(X)):\n    Ridge().fit(X[:t], y[:t]).score(X[t : t + 5], y[t : t + 5])\n",
        SPLIT + "print(((Ridge().fit(a, c).predict(b) + Ridge().fit(a, c).predict(b) - d) ** 2).mean())\n",
    ],
    ids=["walking forward", "an ensemble"],
)
def test_scores_that_choose_nothing_are_no_reuse(write, code):
    assert not leakward.scan_source(IMPORTS + LOAD + code).findings
