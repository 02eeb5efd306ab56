import json
import re
import time
from http.server import BaseHTTPRequestHandler

import pytest

from leakward.catalog.categories import load_categories
from leakward.cli.summarizing import summarize
from leakward.model.run import NER_SKIPPED, Gap, Run
from leakward.model.scan import Scan
from leakward.store.runs import save_run
from leakward.store.scans import save_scan
from leakward.store.stamps import now
from tests.support.project import EMAIL
from tests.support.servers import serving
from tests.support.serving import served

CODE = (
    "import requests\n\ndef greet(email):\n    requests.post('https://api.fernpost.example/v1', json={'to': email})\n"
)
GROUPS = sorted({group for category in load_categories().values() for group in category.groups})
RECEIPT = json.dumps({"outcome": "current", "state": "pass", "color": "green"})
ID, TOKEN = "0123456789abcdef", "lwp_invented"


@pytest.fixture
def locked(project):
    project.write("app.py", CODE)
    project.leakward("scan", status=1)
    project.leakward("baseline")
    return project


def recorded(project, **more):
    run = {"program": "pytest", "mode": "stub", "exit_status": 0, "requests": {"api.fernpost.example": 1}, **more}
    save_run(project.path, Run(created=now(), **run))


def summary_of(project):
    return summarize(project.path, ())[0]


def test_the_badge_follows_what_ci_publishes(locked):
    def publish(*flags):
        said = locked.leakward("publish", *flags)
        time.sleep(1)  # dates have whole seconds
        return said.stdout + said.stderr, client.get("/a/bot/badge.json").json().get("message")

    with served(locked) as client:
        made = json.loads(locked.leakward("projects", "create", "Bot", "--json").stdout)
        locked.env |= {"LEAKWARD_SERVER": f"{client.base_url}/", "LEAKWARD_PROJECT": made["id"]}
        locked.env["LEAKWARD_TOKEN"] = TOKEN
        assert "LEAKWARD_TOKEN" in locked.leakward("publish", status=2).stderr
        locked.env["LEAKWARD_TOKEN"] = made["token"]
        said, badge = publish("--slug", "bot")
        assert (said.splitlines()[0], badge) == (f"{client.base_url}/a/bot", "pass 100/100")
        locked.write("app.py", CODE.replace("email", "phone_number"))
        locked.leakward("scan", "--fail-on", "none")
        assert publish()[1] == "fail 65/100"
        assert "already" in publish()[0]
        locked.leakward("baseline")
        said, badge = publish()
        assert ("not counted" in said, badge) == (True, "fail 65/100")
        locked.leakward("scan")
        assert publish()[1] == "pass 100/100"
        locked.write("leakward.yaml", "rulez: []")
        said, badge = publish()
        assert ("rulez" in said, badge) == (True, "incomplete")
        assert publish("--unpublish")[1] is None


@pytest.mark.outside_host
def test_a_summary_holds_only_known_words_numbers_and_dates(locked):
    locked.send({"https://api.openai.com/v1/chat/completions": {"user": EMAIL}})
    sent = locked.leakward("publish", "--dry-run").stdout
    words = set(re.findall(r'"([^"]*)"(?=,?\n)', re.sub(r'"[\d-]+T[\d:]+Z"', "", sent)))
    assert words == {"fail", "rules", "review", "medium"}
    assert all(json.loads(sent)["stages"].values())


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        ({}, ("pass", False, False)),
        ({"exit_status": 1}, ("incomplete", False, False)),
        ({"exit_status": -9}, ("incomplete", False, False)),
        ({"exit_status": None}, ("incomplete", False, False)),
        ({"selection": True}, ("pass", True, False)),
        ({"gaps": (Gap("api.fernpost.example", NER_SKIPPED, "too much text"),)}, ("incomplete", False, True)),
    ],
)
def test_a_run_is_summarized_however_it_ended(project, run, expected):
    recorded(project, **run)
    project.leakward("baseline")
    summary = summary_of(project)
    assert (summary.verdict, summary.partial, summary.degraded) == expected


@pytest.mark.parametrize("flags", [("--only", "privacy"), ("--only", "pipeline"), ("app.py",), ("--exclude", "b.py")])
def test_a_narrow_scan_is_partial(locked, flags):
    assert not summary_of(locked).partial
    locked.write("b.py", "x = 1\n")
    (locked.path / ".leakward" / "scan.json").unlink()
    locked.leakward("scan", *flags)
    assert summary_of(locked).partial


@pytest.mark.parametrize(
    ("config", "is_catch_all"),
    [
        ("rules: [{action: allow}]", True),
        ("rules: [{data: '*', to: '*', zone: external, action: allow}]", True),
        ("rules: [{to: '*.com', action: allow}]", True),
        ("rules: [{country_not: AQ, action: allow}]", True),
        ("sender: bot\nrules: [{from: bot, action: allow}]", True),
        (f"rules: {[{'data': group, 'action': 'allow'} for group in GROUPS]}", True),
        ("ignore_hosts: ['*.com']", True),
        (f"detect: {{allow: [{{values: ['*'], data: {list(load_categories())[1:]}}}]}}", True),
        ("detect: {allow: [{values: ['*@fernpost.example']}]}", False),
        ("rules: [{data: email, action: allow}]", False),
        ("rules: [{to: openai, action: allow}]", False),
        ("rules: [{zone: internal, action: allow}]", False),
        ("rules: [{stages: production, action: allow}]", False),
        ("rules: [{action: deny}]\nignore_hosts: ['*.example.com']", False),
    ],
)
def test_a_catch_all_is_noticed(project, config, is_catch_all):
    project.write("leakward.yaml", config)
    recorded(project)
    project.leakward("baseline")
    assert summary_of(project).policy.catch_all is is_catch_all


def test_old_results_are_not_made_to_look_new(locked):
    old = "2024-03-01T00:00:00Z"
    recorded(locked)
    for name in ("run", "scan"):
        saved = json.loads((locked.path / f".leakward/{name}.json").read_text())
        locked.write(f".leakward/{name}.json", json.dumps({**saved, "created": old}))
    locked.write("b.py", "x = 1\n")
    locked.leakward("scan", "b.py")
    locked.leakward("import", ".leakward/run.json")
    assert summary_of(locked).moments == [old, old]


@pytest.mark.parametrize(("commit", "is_partial"), [("a" * 40, False), ("b" * 40, True)])
def test_stages_of_different_commits_are_partial(locked, commit, is_partial):
    save_scan(locked.path, Scan(created=now(), commit="a" * 40, scope=(".",), files=1))
    recorded(locked, commit=commit)
    assert summary_of(locked).partial is is_partial


def test_the_gate_can_be_made_stricter_only(locked):
    def verdict(*flags):
        return json.loads(locked.leakward("publish", "--dry-run", *flags).stdout)["verdict"]

    locked.write("b.py", "import logging\n\ndef note(email):\n    logging.info(email)\n")
    locked.leakward("scan")
    assert [verdict(), verdict("--fail-on", "medium"), verdict("--fail-under", "90")] == ["pass", "fail", "fail"]
    locked.leakward("publish", "--dry-run", "--fail-on", "none", status=2)


def test_exceptions_are_counted(locked):
    config = "default: allow\nmin_confidence: high\nignore_hosts: [a.example, b.example]\nscan: {exclude: [old]}\n"
    locked.write("leakward.yaml", config + "rules: [{data: card, action: allow}, {data: pan, action: deny}]")
    locked.write("app.py", CODE.rstrip() + "  # leakward: ignore[new_flow] agreed\n")
    locked.leakward("scan")
    counts = {"allow_rules": 1, "ignored_hosts": 2, "excluded_paths": 1, "ignore_comments": 1, "accepted_flows": 1}
    expected = {"default": "allow", "min_confidence": "high", **counts}
    assert summary_of(locked).policy.model_dump().items() >= expected.items()


def test_each_reason_for_having_no_result_is_a_summary(project):
    assert summary_of(project).problem.cause == "nothing_recorded"
    recorded(project)
    assert summary_of(project).problem.cause == "no_lock"
    project.leakward("baseline")
    save_scan(project.path, Scan(created="yesterday"))
    assert summary_of(project).problem.cause == "unreadable_result"
    project.write(".leakward/scan.json", "{")
    assert summary_of(project).problem.cause == "unreadable_result"
    project.write("leakward.lock", "<<<<<<< ours\n")
    assert summary_of(project).problem.cause == "broken_config"


def test_removing_the_lock_hides_no_failure(locked):
    (locked.path / "leakward.lock").unlink()
    assert summary_of(locked).verdict == "fail"


def answering(replies, received):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append((self.path, self.rfile.read(int(self.headers["content-length"])).decode()))
            status, body = replies[min(len(received), len(replies)) - 1]
            if status:
                self.send_response_only(status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()
                self.wfile.write(body.encode())

    return serving(lambda stream: Handler(stream, ("", 0), None))


@pytest.mark.parametrize(
    ("replies", "status", "tries", "said"),
    [
        ([(None, ""), (503, ""), (201, RECEIPT)], 0, 3, "uploaded"),
        ([(None, "")], 2, 3, "safe to try again"),
        ([(307, "")], 2, 1, "never followed"),
        ([(200, "<h1>Welcome</h1>")], 2, 1, "not as Leakward does"),
        ([(404, "")], 2, 1, "keeps no projects"),
        ([(400, json.dumps({"detail": f"\x1b[2J{TOKEN}"}))], 2, 1, r"\x1b[2J***"),
    ],
)
def test_only_an_acknowledgement_is_success(project, replies, status, tries, said):
    recorded(project)
    project.leakward("baseline")
    project.env["LEAKWARD_TOKEN"], received = TOKEN, []
    with answering(replies, received) as port:
        flags = ["publish", "--server", f"http://127.0.0.1:{port}/trust", "--project", ID]
        shown = project.leakward(*flags, "--dry-run").stdout
        assert said in project.leakward(*flags, status=status).stderr
    assert received == [(f"/trust/api/projects/{ID}/runs", shown)] * tries


@pytest.mark.outside_host
@pytest.mark.parametrize(
    ("flags", "token", "said"),
    [
        (["--server", "http://trust.example"], TOKEN, "plain http"),
        (["--server", "trust.example"], TOKEN, "must be a URL"),
        (["--server", f"https://a:{TOKEN}@trust.example"], TOKEN, "no login"),
        (["--project", TOKEN], TOKEN, "16 hex digits"),
        (["--slug", "My Bot"], TOKEN, "lower-case"),
        (["--slug", "bot", "--unpublish"], TOKEN, "disagree"),
        ([], "", "set LEAKWARD_TOKEN"),
    ],
)
def test_bad_usage_is_explained_before_anything_is_sent(project, flags, token, said):
    received = []
    with answering([(201, RECEIPT)], received) as port:
        project.env |= {"LEAKWARD_SERVER": f"http://127.0.0.1:{port}", "LEAKWARD_PROJECT": ID, "LEAKWARD_TOKEN": token}
        error = project.leakward("publish", *flags, status=2).stderr
    assert (said in error, TOKEN in error, received) == (True, False, [])
