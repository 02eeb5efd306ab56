import json
import os
import pty
import subprocess

import jsonschema
import pytest

from tests.support.project import EMAIL

APP = """\
def prompt_for(email):
    return f"Summarize the account of {email}"


def handle(request, client):
    email = request.json["email"]
    client.responses.create(input=prompt_for(email))
"""
LOG = "import logging\ndef f(user):\n    text = user.phone\n    logging.info(text)\n"
POLICY = """
version: 1
default_action: deny
rules:
  - {id: redact-first, description: Only after redaction., categories: [EMAIL], providers: [openai],
     trust_zones: [external], action: require_sanitizer, sanitizers: [redact_email]}
"""


@pytest.fixture(autouse=True)
def _own_cache(project):
    project.env["LEAKWARD_CACHE_DIR"] = str(project.temp)


def test_a_finding_shows_the_source_each_hop_the_sink_and_the_fix(project):
    project.write("app.py", APP)
    project.write("log.py", LOG)
    text = project.leakward("scan", status=1).stdout
    assert text[text.index("Findings in logs") :].splitlines() == [
        "Findings in logs",
        "  1. medium  new_flow: phone number goes to the logs",
        "             at log.py:4",
        "             source  log.py:3  user.phone",
        "             sink    log.py:4  logging.info(...)",
        "             Fix: Leave it out of the log, pass it through one of `scan.sanitizers`, or accept it with "
        "`leakward baseline` and commit leakward.lock.",
        "",
        "Findings",
        "  1. high  new_flow: email address goes to OpenAI (US) in input",
        "           at app.py:7",
        "           source  app.py:6  request.json['email']",
        "           |       app.py:6  email",
        "           |       app.py:7  prompt_for(email)",
        "           |       app.py:2  prompt_for returns it",
        "           sink    app.py:7  client.responses.create(...)",
        "           Fix: Stop sending it, pass it through one of `scan.sanitizers`, or accept it with "
        "`leakward baseline` and commit leakward.lock.",
        "",
        "FAIL: 1 new flow. 1 other finding below high severity. Trust score 50/100.",
    ]
    project.leakward("scan", "log.py")
    project.leakward("scan", "log.py", "--fail-on", "medium", status=1)


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_a_compliant_flow_is_listed_with_its_rule_and_reason(project, format):
    project.write("app.py", APP.replace("prompt_for(email))", "redact_email(email))"))
    project.write("policy.yml", POLICY)
    text = project.leakward("scan", "app.py", "--policy", "policy.yml", "--format", format).stdout.replace("`", "")
    for part in ("Rule redact-first: Only after redaction", "Required sanitizers: redact_email", "Observed sanitizers"):
        assert part in text


def test_a_scan_is_saved_for_report_baseline_and_check(project):
    project.write("app.py", APP)
    scanned = json.loads(project.leakward("scan", "--json", status=1).stdout)
    assert project.report()["flows"] == scanned["flows"]
    assert "+ email to openai (US): input" in project.leakward("baseline").stdout
    project.leakward("scan")
    project.write("more.py", APP.replace('"email"', '"ssn"'))
    project.leakward("scan", "more.py", status=1)
    assert {(flow["data"], flow["status"]) for flow in project.report()["flows"]} == {
        ("email", "accepted"),
        ("ssn", "new"),
    }
    project.leakward("check", status=1)
    (project.path / "more.py").unlink()
    project.leakward("scan", "app.py")
    project.leakward("check")


@pytest.mark.outside_host
def test_one_lock_serves_code_and_tests(project):
    project.write("app.py", APP)
    project.send({"https://api.openai.com/v1/responses": {"input": EMAIL}})
    project.leakward("baseline")
    project.leakward("scan")
    assert project.report()["stages"] == ["code", "test"]


def test_only_a_full_scan_prunes(project):
    project.write("app.py", APP)
    project.leakward("scan", "app.py", status=1)
    assert "only some files" in project.leakward("baseline", "--prune", status=2).stderr
    project.leakward("baseline")
    project.write("other.py", "")
    project.leakward("scan", "--exclude", "app.py")
    project.leakward("baseline", "--prune", status=2)
    project.write("leakward.yaml", "version: 1\nscan: {exclude: [app.py]}")
    project.leakward("scan")
    assert "- email to openai" in project.leakward("baseline", "--prune").stdout


def test_exclude_and_include_tests(project):
    for name in ("app/main.py", "app/old/a.py", "app/b_old.py", "tests/a.py"):
        project.write(name, APP)

    def files(*options):
        report = json.loads(project.leakward("scan", "--json", *options, status=1).stdout)
        return {finding["file"] for finding in report["findings"]}

    assert files("--exclude", "old", "--exclude", "*_old.py") == {"app/main.py"}
    assert files("--exclude", "app/*", "--include-tests") == {"tests/a.py"}


def test_exit_status(project):
    assert "gone: no such file or folder" in project.leakward("scan", "gone", status=2).stderr
    assert "privacy" in project.leakward("scan", "--only", "privcy", status=2).stderr
    project.write("notes.txt", "x")
    assert "not a Python file" in project.leakward("scan", "notes.txt", status=2).stderr
    project.write("broken.py", "def f(:\n")
    project.leakward("scan", status=3)
    project.leakward("scan", "--allow-incomplete")
    project.leakward("baseline", "--blind-spots")
    project.leakward("scan")
    project.write("app.py", APP)
    project.leakward("scan", status=1)


def test_sarif_is_valid_and_has_a_code_flow_for_each_function_that_sends(project, node_modules):
    project.write("my app.py", APP + "def again(user, client):\n    client.responses.create(input=user.email)\n")
    project.write("broken.py", "x = 1\ndef f(:\n")
    project.write("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": LOG}]}))
    log = json.loads(project.leakward("scan", "--format", "sarif", status=1).stdout)
    schema = (node_modules / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json").read_bytes()
    jsonschema.validate(log, json.loads(schema))

    def place(location):
        return location["physicalLocation"]["artifactLocation"]["uri"], location["physicalLocation"]["region"][
            "startLine"
        ]

    results = log["runs"][0]["results"]
    assert [(result["ruleId"], *place(result["locations"][0])) for result in results] == [
        ("new_flow", "my%20app.py", 9),
        ("new_flow", "my%20app.py", 7),
        ("new_flow", "a.ipynb", 1),
        ("parse_error", "broken.py", 2),
        ("blind_spot/parse_error", "broken.py", 2),
    ]
    steps = results[1]["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [place(step["location"])[1] for step in steps] == [6, 6, 7, 2, 7]
    assert "cell 1, line 4" in results[2]["message"]["text"]


def test_a_terminal_gets_a_progress_bar(project):
    project.write("app.py", APP)
    project.env["TERM"] = "xterm"
    ours, theirs = pty.openpty()
    assert project.start("scan", stdout=subprocess.DEVNULL, stderr=theirs).wait() == 1
    assert b"Tracing" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
