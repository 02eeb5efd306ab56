"""A scripted model on loopback, and reports to ask it about."""

import json
from typing import NamedTuple

from leakward.advice.llm import Endpoint, explain
from leakward.model.advice import Ai, Hypothesis
from leakward.model.finding import Finding
from leakward.model.report import Report
from leakward.model.terms import Severity, Stage
from leakward.policy.settings import Policy


class Received(NamedTuple):
    path: str
    headers: dict
    body: dict


def http(body=b"", status=200, header="X-Model: scripted"):
    head = f"HTTP/1.1 {status} Reply\r\n{header}\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def says(content, finish="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    return http(json.dumps({"choices": [{"message": message, "finish_reason": finish}]}).encode())


def finding(detail="A scaler is fitted on all rows.", severity="high", **more):
    fields = {"kind": "leak", "why": "It saw the test rows.", "fix": "Split first.", "fingerprint": detail, **more}
    return Finding(severity=Severity(severity), detail=detail, **fields)


def hypothesis(detail="'refund_date' may come after the outcome.", **more):
    fields = {"kind": "future", "evidence": (), "limitation": "Only the name was read.", "fingerprint": "h", **more}
    return Hypothesis(severity=Severity.LOW, detail=detail, origin="rule", **fields)


def several(count):
    return [finding(f"Step {number} is fitted on all rows.") for number in range(count)]


class Model:
    """Gives `replies` in turn, and then the last again. Each is bytes, or a function of the socket."""

    def __init__(self):
        self.port, self.received, self.replies = None, [], [says("Split first.")]

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    @property
    def prompts(self):
        return [request.body["messages"][-1]["content"] for request in self.received]

    def explain(self, *items, policy=None, lock=None, url=None, environ=None, **options):
        items = items or [finding()]
        report = Report(
            created="2026-01-01T00:00:00Z",
            stages=(Stage.CODE,),
            findings=tuple(item for item in items if isinstance(item, Finding)),
            ai=Ai(hypotheses=tuple(item for item in items if isinstance(item, Hypothesis))),
        )
        endpoint = Endpoint.of(url or self.url, "tiny", environ or {})
        return explain(report, endpoint, policy or Policy(), lock, **{"findings": True, "hypotheses": False, **options})
