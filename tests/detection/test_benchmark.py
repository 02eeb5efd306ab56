"""The benchmark's published figures rest on its split and its scorer."""

import hashlib
import json
import subprocess
import sys
from itertools import count
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "detection"


def document(half, start, *spans):
    text = next(text for n in count() if hashlib.sha256((text := f"{start} ({n})").encode()).digest()[0] % 2 == half)
    labelled = [{"start": text.index(value), "end": text.index(value) + len(value), "label": of} for value, of in spans]
    return json.dumps({"text": text, "spans": labelled}) + "\n"


def run(folder):
    command = [sys.executable, BENCHMARK, folder, "--part", "development", "--only", "accuracy", "--resamples", "100"]
    return subprocess.run(command, capture_output=True, text=True)


def test_one_part_is_scored(tmp_path):
    (tmp_path / "mail.jsonl").write_text(
        document(0, "Ask a@fernpost.net or b@fernpost.net", ("a@fernpost.net", "EMAIL_ADDRESS"))
        + document(0, "Ask c or d or e", ("c", "email"), ("d", "email"), ("e", "email"))
        + document(1, "Ring +44 20 7946 0958", ("+44 20 7946 0958", "phone"))
    )
    (tmp_path / "everyday_payloads.jsonl").write_text(document(0, "fine") + document(1, "Ask a@fernpost.net"))
    output = run(tmp_path).stdout
    row = next(line for line in output.splitlines() if line.startswith("| `email`"))
    assert [cell.split()[0] for cell in row.split("|")[2:-1]] == ["4", "0.500", "0.250", "0.333"]
    assert "flagged, of 2" in output
    assert "| 1: 50.0%" in output
    assert "`phone`" not in output


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "mail.jsonl").write_text('{"words": 1}\n')
    assert "mail.jsonl:1: expected" in run(tmp_path).stderr
