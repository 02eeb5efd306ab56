import json
import shutil
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from leakward.detection.ner import process
from leakward.model.detection import Detection
from leakward.model.run import Run
from leakward.model.terms import Confidence
from leakward.policy.settings import Policy
from leakward.record import ner_tier
from leakward.record.recording import Draft, Recording
from tests.support.models import HUB_SETTINGS, need_the_extra, tiny_classifier
from tests.support.project import EMAIL

URL = "https://api.openai.com/v1/chat/completions"
OLD_RUN = Path(__file__).parent.parent / "store" / "data" / "format_1.json"
COMMIT = "ab" * 20


@pytest.fixture
def project(project):
    need_the_extra()
    project.env.update(HUB_SETTINGS, HF_HUB_OFFLINE="1")
    return project


def test_a_run_with_the_real_model(project):
    body = {
        "prompt": "Yesterday Adaeze Okonkwo and Tamsin Lindqvist argued about it.",
        "notesOnOkonkwo": {"email": EMAIL},
        "allowed": "Yesterday Oisin Brannigan argued about it.",
    }
    project.write("leakward.yaml", "detect: {allow: [Oisin Brannigan]}")
    project.send({URL: body}, "--ner")
    report = project.report()
    assert project.seen() == {("openai", "person_name", "prompt"), ("openai", "email", "*.email")}
    assert (report["tiers"], report["degraded"], report["notices"]) == (["rules", "ner"], False, [])
    assert "@" in report["stats"]["ner_model"]
    assert "konkwo" not in project.read(".leakward/run.json")

    shutil.copy(project.path / ".leakward/run.json", project.path / "with.json")
    shutil.copy(OLD_RUN, project.path / "without.json")
    assert json.loads(project.leakward("import", "with.json", "--json").stdout)["tiers"] == ["rules", "ner"]
    assert json.loads(project.leakward("import", "with.json", "without.json", "--json").stdout)["tiers"] == ["rules"]


def test_an_import_with_a_model_that_is_not_pinned(project, tmp_path):
    repository = tmp_path / "hub" / "models--acme--tiny"
    tiny_classifier(repository / "snapshots" / COMMIT, ["B-GIVENNAME", "B-SURNAME"])
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(COMMIT)
    project.env["HF_HUB_CACHE"] = str(tmp_path / "hub")
    project.write("leakward.yaml", "detect: {ner: {model: acme/tiny}}")
    texts = {"short": "it was mira voss again", "long": "lorem ipsum " * (process.MAX_CHARACTERS // 10)}
    entries = [
        {"request": {"method": "POST", "url": f"https://{name}.example/", "headers": [], "postData": {"text": text}}}
        for name, text in texts.items()
    ]
    project.write("a.har", json.dumps({"log": {"entries": entries}}))
    shutil.copy(OLD_RUN, project.path / "shard.json")

    report = json.loads(project.leakward("import", "--ner", "--json", "a.har", "shard.json").stdout)
    assert ("short.example", "person_name", "body") in project.seen()
    assert {s["where"] for s in report["blind_spots"] if s["kind"] == "ner_skipped"} == {"long.example", "shard.json"}
    assert (report["tiers"], report["degraded"]) == (["rules"], True)
    assert f"acme/tiny is not pinned, and was at commit {COMMIT}" in " ".join(report["notices"])


def test_a_model_that_cannot_load_degrades_the_result(project):
    project.write("leakward.yaml", "default: allow\ndetect: {ner: {model: acme/absent}}")
    assert "the model acme/absent cannot be loaded" in project.send({URL: {"email": EMAIL}}, "--ner").stderr
    report = project.report()
    assert (report["verdict"], report["tiers"], report["degraded"]) == ("incomplete", ["rules"], True)
    assert project.seen() == {("openai", "email", "email"), ("ner_unavailable", "--ner")}


def test_traffic_does_not_wait_for_the_model_and_ctrl_c_keeps_the_rules_results(project):
    send = f"import urllib.request; urllib.request.urlopen({URL!r}, b'email={EMAIL}').read()"
    project.write("leakward.yaml", "detect: {ner: {model: acme/slow}}")
    with socket.create_server(("127.0.0.1", 0)) as hub:  # it never answers
        project.env.update(HF_ENDPOINT=f"http://127.0.0.1:{hub.getsockname()[1]}", HF_HUB_OFFLINE="0")
        with project.start("run", "--stub", "--ner", "--", sys.executable, "-c", send) as running:
            assert "waiting for the model to read 1 request. Ctrl-C" in running.stderr.readline()
            running.send_signal(signal.SIGINT)
            assert "left to the rules" in running.stderr.read()
    assert running.returncode == -signal.SIGINT
    assert project.seen() == {("openai", "email", "email"), ("ner_unavailable", "--ner")}


def test_a_missing_extra_stops_the_run_before_the_command(project):
    without = "import sys; sys.modules['torch'] = None; from leakward.cli import main; main()"
    argv = [sys.executable, "-c", without, "run", "--ner", "--", sys.executable, "-c", "print('started')"]
    done = subprocess.run(argv, cwd=project.path, env=project.env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "leakward[ner]" in done.stderr


def test_prune_does_not_quietly_drop_names_after_a_run_without_the_model(project):
    project.send({URL: {"first_name": "Mira", "email": EMAIL}})
    project.leakward("baseline")
    project.send({URL: {"email": EMAIL}})
    project.write("model.yaml", "detect: {ner: {threshold: 0.7}}")
    assert (
        "Record the run with --ner"
        in project.leakward("baseline", "--prune", "--config", "model.yaml", status=2).stderr
    )
    assert "person_name" in project.read("leakward.lock")
    assert "If you use --ner" in project.leakward("baseline", "--prune").stderr


class HeldModel:
    """Finds one name, once it is let go, and ends when it meets the word `fatal`."""

    def __init__(self):
        self.let_go = threading.Event()

    def wait_until_loaded(self):
        self.let_go.wait()
        return "held@local"

    def find_all(self, texts):
        if any("fatal" in text for text in texts):
            raise process.ModelGoneError("it ended.")
        return [[Detection("person_name", 0, 6, Confidence.MEDIUM)] * text.startswith("adaeze") for text in texts]

    def close(self):
        pass


def recorded(monkeypatch, texts, *, patient=False):
    model = HeldModel()
    monkeypatch.setattr(ner_tier, "ModelProcess", lambda settings: model)
    monkeypatch.setattr(ner_tier, "require_extra", lambda: None)
    recording = Recording(Policy(), ner_tier.NerTier(Policy(), print, patient=patient))
    if patient:
        model.let_go.set()
    for number, text in enumerate(texts):
        draft = Draft("POST", f"h{number}.example", "/", [])
        draft.add(json.dumps({"text": text, "email": EMAIL}).encode())
        recording.add(draft)
    model.let_go.set()
    run = recording.finish(Run(created="", program="test", mode="stub", exit_status=0))
    assert len([s for s in run.sightings if s.data == "email"]) == sum(run.requests.values()) == len(texts)
    return run.ner, [s.host for s in run.sightings if s.data == "person_name"], [(g.host, g.kind) for g in run.gaps]


def test_a_full_backlog_leaves_requests_to_the_rules_but_an_import_waits(monkeypatch):
    monkeypatch.setattr(ner_tier, "BACKLOG_BYTES", 1500)
    texts = ["adaeze wrote"] * 2
    assert recorded(monkeypatch, texts) == ("held@local", ["h0.example"], [("h1.example", "ner_skipped")])
    assert recorded(monkeypatch, texts, patient=True) == ("held@local", ["h0.example", "h1.example"], [])


def test_a_model_that_dies_is_not_claimed(monkeypatch):
    texts = ["adaeze wrote", "a fatal one", "adaeze wrote"]
    assert recorded(monkeypatch, texts) == (None, ["h0.example"], [("--ner", "ner_unavailable")])
