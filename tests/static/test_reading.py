"""Which files a scan reads, and what it says of those that it cannot."""

import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import leakward
from leakward.static.engine import program
from leakward.static.python import registry

LEAK = "import stripe\ndef f(user):\n    stripe.Customer.create(email=user.email)\n"


def sinks(report):
    return sorted((flow.trace[-1].file, flow.trace[-1].line) for flow in report.flows)


def spots(report):
    return [(spot.kind, spot.where) for spot in report.blind_spots]


def notebook(*cells):
    cells = [{"cell_type": "markdown" if text.startswith("# ") else "code", "source": [text]} for text in cells]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def test_tests_environments_and_ignored_files_are_left_out(write):
    left_out = "tests/a.py test_a.py app/conftest.py .venv/a.py env/lib/a.py build/a.py app/made_a.py".split()
    write(dict.fromkeys([*left_out, "app/a.py", "app/made_b.py", "app/latest.py"], LEAK))
    write({"env/pyvenv.cfg": "", ".gitignore": "/build\nmade_*\n", "app/.gitignore": "!made_b.py\n"})
    assert [file for file, _ in sinks(leakward.scan("."))] == ["app/a.py", "app/latest.py", "app/made_b.py"]
    assert len(leakward.scan(["tests", "build", "test_a.py"]).flows) == 3


def test_the_code_is_never_run(write):
    root = write({"a.py": "open('ran', 'w')\n", "sitecustomize.py": "open('ran', 'w')\n", "b.py": "import a\n" + LEAK})
    assert sinks(leakward.scan(".")) == [("b.py", 4)]
    assert not (root / "ran").exists()


def test_a_file_that_is_imported_is_followed_though_it_is_not_scanned(write):
    write({"a.py": "from b import f\ndef g(user):\n    f(user.phone)\n", "b.py": "import logging\nf = logging.info\n"})
    report = leakward.scan("a.py")
    assert (sinks(report), report.partial, report.stats["files"]) == ([("a.py", 3)], True, 1)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + LEAK.encode(),
        LEAK.replace("\n", "\r\n").encode(),
        LEAK.replace("\n", "\r").encode(),
        LEAK.replace("import stripe", "import stripe  # é").encode("utf-16"),
        LEAK.replace("import stripe", "# coding: latin-1").encode() + b"import stripe  # \xe9\n",
        LEAK.replace("    ", "\t").rstrip().encode(),
    ],
)
def test_any_encoding_and_line_end_is_read(write, content):
    report = leakward.scan_source(content, "a.py")
    assert (sinks(report), spots(report)) == ([("a.py", 3)], [])


def test_a_syntax_error_is_a_blind_spot_and_the_rest_is_reported(write):
    write({"a.py": LEAK + "def broken(:\n", "b.py": LEAK})
    report = leakward.scan(".")
    assert (sinks(report), spots(report)) == ([("a.py", 3), ("b.py", 3)], [("parse_error", "a.py")])
    assert "a.py:4" in report.blind_spots[0].detail


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", b"x = '\xff\xfe'\n", "not text in the encoding"),
        ("a.py", "x = " + "[" * 2000 + "]" * 2000, "nested more than 1,000"),
        ("a.ipynb", "{", "not valid JSON"),
        ("a.ipynb", "[]", "not a notebook"),
        ("a.ipynb", '{"metadata": {"kernelspec": {"language": "R"}}, "cells": []}', "not Python"),
    ],
)
def test_what_cannot_be_read_does_not_pass(write, name, content, cause):
    report = leakward.scan_source(content, name)
    assert (report.verdict, spots(report)) == ("incomplete", [("parse_error", name)])
    assert cause in report.blind_spots[0].detail


def test_a_link_to_nothing_and_an_empty_folder_do_not_pass(write):
    root = write({})
    assert spots(leakward.scan(".")) == [("empty_run", "scan")]
    (root / "a.py").symlink_to("gone.py")
    assert spots(leakward.scan(".")) == [("parse_error", "a.py")]


def test_a_linked_folder_elsewhere_and_a_broken_import_do_not_pass(write, tmp_path):
    root = write({"a.py": "from pkg import b\n", "pkg/b.py": "def f(:\n", "C.PY": LEAK})
    assert spots(leakward.scan("a.py")) == [("parse_error", "pkg/b.py")]
    (root / "near").symlink_to("pkg")
    (root / "far").symlink_to(tmp_path)
    report = leakward.scan(".")
    assert (sinks(report), spots(report)) == ([("C.PY", 3)], [("parse_error", "pkg/b.py"), ("unreadable_file", "far")])


@pytest.mark.parametrize("magic", ["%%python", "%%writefile app.py", "%%capture out"])
def test_cells_that_hold_python_are_read(write, magic):
    assert sinks(leakward.scan_source(notebook(f"{magic}\n{LEAK}"), "a.ipynb")) == [("a.ipynb", 4)]


def test_a_function_that_runs_out_of_steps_is_a_blind_spot(write, monkeypatch):
    monkeypatch.setattr(program, "MOST_STEPS", 50)
    report = leakward.scan_source(LEAK + "def long():\n" + "    x = 1\n" * 60, "a.py")
    assert (sinks(report), spots(report)) == ([("a.py", 3)], [("budget_exhausted", "a.py:long")])


def test_a_fault_is_a_blind_spot_in_each_function_that_meets_it(write, monkeypatch):
    monkeypatch.setitem(registry.MODELS, "builtins.abs", lambda *_: 1 / 0)
    report = leakward.scan_source(LEAK + "class A:\n    x = abs(1)\ndef g():\n    return A.x\n", "a.py")
    assert sinks(report) == [("a.py", 3)]
    assert set(spots(report)) == {("scan_error", "a.py"), ("scan_error", "a.py:g")}


def test_a_notebook_is_followed_from_cell_to_cell_past_its_magics(write):
    cells = "# Title", "%pip install stripe\nimport stripe\n!ls", "df.head?", "%%bash\necho $(", "x = row['email']"
    report = leakward.scan_source(notebook(*cells, "%%time\nstripe.Customer.create(email=x)"), "a.ipynb")
    (finding,) = report.findings
    assert [(step.cell, step.line) for step in finding.trace] == [(5, 1), (5, 1), (6, 2)]
    assert (finding.cell, finding.line, spots(report)) == (6, 2, [])


def test_a_report_holds_no_literal_of_the_source(write):
    code = "def f(user, c):\n    c.responses.create(input={'mira.voss@fernpost.net': ['4716290384126508', user.ssn]})"
    text = json.dumps(leakward.scan_source(code).to_dict())
    assert "user.ssn" in text
    assert "fernpost" not in text
    assert "4716" not in text


def test_fingerprints_survive_moved_lines(write):
    before, after = (leakward.scan_source(code) for code in (LEAK, "\n\nx = 1\n" + LEAK))
    assert before.findings[0].line != after.findings[0].line
    assert before.findings[0].fingerprint == after.findings[0].fingerprint
    assert before.flows[0].fingerprint == after.flows[0].fingerprint


_PIECES = [*"x y.email f(x) ( ) [ ] { } : , = * ** . 'a' 1 lambda def class for in if else try except with as".split()]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*_PIECES, "\n", "\n    ", "yield", "import", "match", "case", "@"]), max_size=25))
def test_no_text_makes_the_scan_fail(pieces):
    report = leakward.scan_source(LEAK + " ".join(pieces), "a.py")
    assert "scan_error" not in [kind for kind, _ in spots(report)]
    assert report.flows or report.blind_spots
