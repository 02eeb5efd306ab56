"""Each tool as a process of its own, and its types as Leakward's categories."""

import json
import os
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path

from corpus import SCORED, Span, category_of

_OFFLINE = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": "",  # Presidio's email check would download the list
}
_SECRETS = """
    aws_access_key aws_key bearer_token connection_string credential_uri github_token google_api_key jwt llm_api_key
    private_key secret_assignment slack_token stripe_key
""".split()
_PEERS_TYPES = {**dict.fromkeys(_SECRETS, "secret"), "health_identifier": "health_id", "uk_nhs": "health_id"}


class Tool:
    def __init__(self, name: str, python: str, models: Path | None = None) -> None:
        self.name = name
        self._command = [python, str(Path(__file__).with_name("worker.py")), name]
        self._environ = {**os.environ, **_OFFLINE, **({"PYTHONPATH": str(models)} if models else {})}
        self._start()

    def _start(self) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(self._command, env=self._environ, text=True, **pipes)
        self.version = json.loads(self._process.stdout.readline() or "null")
        if not self.version:
            raise SystemExit(f"{self.name} did not start under {self._command[0]}.")

    def run(self, texts: Sequence[str], limit: float = 3600) -> tuple[list[list[Span]], float]:
        """The spans in each text, and seconds of CPU. After ``limit`` seconds the tool is started anew."""
        timer = threading.Timer(limit, self._process.kill)
        timer.start()
        try:
            print(json.dumps(texts), file=self._process.stdin, flush=True)
            reply = self._process.stdout.readline()
        finally:
            timer.cancel()
        if not reply:
            killed = self._process.wait() < 0
            self.close()
            if not killed:
                raise SystemExit(f"{self.name} failed.")
            self._start()
            raise TimeoutError(f"{self.name} took over {limit} s")
        found, seconds = json.loads(reply)
        return [self._spans(each) for each in found], seconds

    def _spans(self, found: list[tuple[int, int, str]]) -> list[Span]:
        """A peer's dates, URLs and other types that are not scored do not count against it. All of Leakward's do."""
        if self.name.startswith("Leakward"):
            return [Span(*each) for each in found]
        spans = (Span(start, end, _PEERS_TYPES.get(kind.lower()) or category_of(kind)) for start, end, kind in found)
        return [span for span in spans if span.category in SCORED]

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
