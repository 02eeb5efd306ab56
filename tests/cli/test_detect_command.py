import json
import os

import pytest

from tests.support.project import EMAIL

OWN = r"""
    detect:
      categories: {badge: {name: door badge, pattern: 'BDG-\d{6}'}}
      allow: ['*@acme.example']
"""


def test_a_value_fails_and_is_masked_unless_asked_for(project):
    project.write("notes/a.txt", f"hello\nto {EMAIL}\n")
    done = project.leakward("detect", "notes", status=1)
    assert done.stdout == f"notes{os.sep}a.txt:2:4 email m***@f***.net high\n"
    assert "1 value found in 1 file" in done.stderr
    shown = project.leakward("detect", "--show-values", "--fail-on", "none", input=EMAIL)
    assert shown.stdout == f"<stdin>:1:1 email {EMAIL} high\n"


def test_json_and_sarif_hold_no_value(project):
    project.write("a.txt", EMAIL)
    for name in ("out.json", "out.sarif"):
        project.leakward("detect", ".", "-o", name, "--exclude", "out.*", status=1)
        assert EMAIL not in project.read(name)
    result = json.loads(project.read("out.json"))
    assert (result["verdict"], result["files"], result["detections"][0]["category"]) == ("fail", 1, "email")
    [alert] = json.loads(project.read("out.sarif"))["runs"][0]["results"]
    assert alert["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a.txt"


def test_what_was_not_read_is_no_pass(project):
    project.write("a.pdf", "%PDF-1.7")
    (project.path / "empty").mkdir()
    assert "not checked: a.pdf: It is a PDF document" in project.leakward("detect", "a.pdf", status=3).stderr
    assert (
        json.loads(project.leakward("detect", "empty", "--json", "--allow-incomplete").stdout)["verdict"]
        == "incomplete"
    )
    project.leakward("detect", "a.pdf", "-", input=EMAIL, status=1)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["a.txt", "absent"], "absent: no such file"),
        (["--encoding", "rot13"], "unknown encoding"),
        (["--format", "html"], "Use text, json or sarif"),
        (["--format", "sarif", "--show-values"], "always masked"),
        (["a.txt", "-o", "a.txt"], "both read and written"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_read(project, arguments, says):
    project.write("a.txt", EMAIL)
    done = project.leakward("detect", *arguments, status=2)
    assert says in done.stderr
    assert not done.stdout


def test_the_config_gives_categories_the_allow_list_and_the_floor(project):
    project.write("leakward.yaml", f"{OWN}    min_confidence: high\n")
    text = "BDG-481516 help@acme.example 536-41-8827"
    assert project.leakward("detect", input=text, status=1).stdout == "<stdin>:1:1 badge *** high\n"
    assert " ssn " in project.leakward("detect", "--min-confidence", "medium", input=text, status=1).stdout


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX file names and pipes")
def test_names_stay_text_and_a_closed_pipe_is_quiet(project):
    project.write("a\x1b[2J\nb\udcff", f"{EMAIL}\n" * 20_000)
    with project.start("detect", ".") as process:
        assert process.stdout.readline().startswith(r"a\x1b[2J\nb\udcff:1:1 email")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 1)


@pytest.mark.outside_host
def test_an_own_category_goes_from_a_run_to_the_lock(project):
    project.write("leakward.yaml", OWN)
    done = project.send({"https://api.openai.com/v1/responses": {"input": "BDG-481516 for help@acme.example"}})
    assert project.seen() == {("openai", "badge", "input")}
    assert "door badge goes to OpenAI" in project.report()["findings"][0]["detail"]
    project.leakward("baseline")
    project.leakward("check")
    assert '"badge"' in project.read("leakward.lock")
    assert "481516" not in done.stderr + project.read(".leakward/run.json")
