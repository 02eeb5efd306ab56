"""Whatever fails in Leakward, the application's request is sent and answered, and the run does not pass."""

import asyncio
import json

import httpx
import pytest
import requests

from leakward import Monitor, watch
from tests.support.project import EMAIL


def fail(*_, **__):
    raise RuntimeError(EMAIL)


def served(url):
    with watch() as run:
        assert requests.post(url, json={"to": EMAIL}).json() == {"to": EMAIL}
    return run.report


def served_async(url):
    async def serve():
        async with watch() as run, httpx.AsyncClient() as client:
            assert (await client.post(url, json={"to": EMAIL})).json() == {"to": EMAIL}
        return run.report

    return asyncio.run(serve())


@pytest.mark.parametrize("serve", [served, served_async])
@pytest.mark.parametrize(
    "part",
    [
        "detection.detector.Detector.__init__",
        "detection.detector.Detector.find",
        "inspection.inspector.read_body",
        "inspection.tally.Tally.add",
        "monitor.setups.open_project",
        "monitor.hooks.install",
        "monitor.hooks.Request",
        "monitor.capture.Capture.close",
        "monitor.watching.judge",
        "policy.settings.Policy.watches",
    ],
)
def test_a_fault_in_any_part(url, monkeypatch, caplog, serve, part):
    monkeypatch.setattr(f"leakward.{part}", fail)
    report = serve(url)
    assert report.degraded
    assert report.verdict != "pass"
    assert "RuntimeError" in caplog.text
    assert EMAIL not in caplog.text + json.dumps(report.to_dict())
    monitor = Monitor()
    monitor.record(report)
    assert monitor.score is None


@pytest.mark.parametrize(
    ("file", "text"), [("leakward.yaml", "rulez: []"), ("leakward.yaml", "\0["), ("leakward.lock", "{")]
)
def test_a_broken_file_is_named_and_logged_once_and_is_read_again_when_mended(project, url, caplog, file, text):
    good = project.read("leakward.yaml")
    project.write(file, text)
    reports = [served(url) for _ in range(3)]
    assert (reports[0].verdict, f"{file}:1" in reports[0].blind_spots[0].detail) == ("incomplete", True)
    assert len(caplog.records) == 1
    (project.path / file).unlink()
    project.write("leakward.yaml", good)
    assert served(url).verdict == "fail"


async def fail_later(_):
    raise RuntimeError(EMAIL)


@pytest.mark.parametrize("callback", [fail, fail_later, lambda _: exit(1), lambda: None])
def test_a_callback_that_fails(url, caplog, callback):
    monitor = Monitor(on_alert=callback)
    assert [alert.kind for alert in monitor.record(served(url))] == ["first_seen"]
    assert 'leakward_monitor_errors_total{source="callback"} 1.0' in monitor.metrics()
    assert ("on_alert failed" in caplog.text, EMAIL in caplog.text) == (True, False)


@pytest.mark.parametrize("report", [None, {}, {"trust_score": float("nan")}, {"trust_score": 5, "flows": [1]}, "text"])
def test_what_is_no_report(report):
    monitor = Monitor()
    assert (monitor.record(report), monitor.score) == ([], None)
    assert 'leakward_monitor_errors_total{source="report"} 1.0' in monitor.metrics()
