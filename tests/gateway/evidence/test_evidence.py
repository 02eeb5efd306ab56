"""The log under strain, and `leakward evidence` on what was done to it."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import pytest

from leakward.gateway.evidence import EvidenceError, EvidenceLog, chain
from leakward.gateway.evidence.keys import read_signing_key
from leakward.gateway.evidence.verifying import verify
from leakward.gateway.verdict import Verdict
from tests.support.project import EMAIL

VERDICT = Verdict(vendor="openai", host="api.openai.com")
WRITER = """
import sys
from pathlib import Path
from leakward.gateway.evidence import EvidenceLog
from leakward.gateway.verdict import Verdict
log = EvidenceLog(Path(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    log.append(Verdict(vendor="openai", host=""), face="llm", operation="chat")
"""


def write(log, count=5):
    for _ in range(count):
        log.append(VERDICT, face="llm", operation="chat")


def lines(path):
    return path.read_bytes().splitlines(keepends=True)


def checked(project, *options, status=0):
    return json.loads(project.leakward("evidence", "log.jsonl", "--json", *options, status=status).stdout)


def rehashed(line):
    body = line[: line.index(b',"hash":')].replace(b"forwarded", b"blocked")
    return b'%s,"hash":"%s"}\n' % (body, sha256(body).hexdigest().encode())


def cut_with_its_checkpoint(path):
    kept = lines(path)[:3]
    path.write_bytes(b"".join(kept))
    head = chain.Checkpoint(3, json.loads(kept[-1])["hash"], path.stat().st_size)
    Path(f"{path}.head").write_bytes(chain.checkpoint_bytes(head, None))


@pytest.fixture
def path(project):
    return project.path / "log.jsonl"


def test_a_whole_log_passes_and_an_empty_one_does_not(project, path):
    log = EvidenceLog(path)
    assert "has no entries" in project.leakward("evidence", path, status=3).stdout
    write(log)
    said = project.leakward("evidence", "log.jsonl").stdout
    assert said == f"log.jsonl: intact, 5 entries (5 forwarded).\nhead {json.loads(lines(path)[-1])['hash']}\n"


@pytest.mark.parametrize(
    ("change", "kind", "entry"),
    [
        (lambda a, b, c, d, e: [a, b, c.replace(b"openai", b"openaj"), d, e], "edited", 3),
        (lambda a, b, c, d, e: [a, b, rehashed(c), d, e], "edited", 3),
        (lambda a, b, c, d, e: [a, b, c, d, rehashed(e)], "edited", 5),
        (lambda a, b, c, d, e: [a, b[:40] + b"\n", c, d, e], "edited", 2),
        (lambda a, b, c, d, e: [a, b, d, e], "removed", 3),
        (lambda a, b, c, d, e: [c, d, e], "removed", 1),
        (lambda a, b, c, d, e: [a, d, c, b, e], "reordered", 2),
        (lambda a, b, c, d, e: [a, b, c, b, d, e], "reordered", 2),
        (lambda a, b, c, d, e: [a, b, c], "cut_short", 4),
        (lambda a, b, c, d, e: [a, b, c, d, e[:50]], "cut_short", 5),
        (lambda *_: [], "cut_short", 1),
    ],
)
def test_the_first_entry_that_was_touched_is_named(project, path, change, kind, entry):
    write(EvidenceLog(path))
    path.write_bytes(b"".join(change(*lines(path))))
    fault = checked(project, status=1)["fault"]
    assert (fault["kind"], fault["entry"]) == (kind, entry)
    assert f" {entry}" in fault["detail"]


def test_any_changed_byte_is_found(path):
    write(EvidenceLog(path), 2)
    data = path.read_bytes()
    for place in range(len(data)):
        path.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        assert verify(path).fault, place


def test_a_writer_does_not_go_on_over_a_cut(path):
    write(log := EvidenceLog(path))
    path.write_bytes(b"".join(lines(path)[:3]))
    for attempt in (lambda: write(log), lambda: EvidenceLog(path)):
        with pytest.raises(EvidenceError, match="cut short"):
            attempt()


def test_a_hash_noted_earlier_stands_in_for_the_checkpoint_and_shows_a_forged_one(project, path):
    write(EvidenceLog(path))
    head = checked(project)["head"]
    Path(f"{path}.head").unlink()
    assert checked(project, status=1)["fault"]["kind"] == "checkpoint"
    checked(project, "--expect", head)
    cut_with_its_checkpoint(path)
    checked(project)  # as the manual says
    assert checked(project, "--expect", head, status=1)["fault"]["kind"] == "unexpected"


def test_signatures_show_a_forged_checkpoint_and_a_rewritten_log(project, path):
    for name in ("key", "other"):
        project.leakward("evidence", "--new-key", name)
    assert "never overwritten" in project.leakward("evidence", "--new-key", "key", status=2).stderr
    write(EvidenceLog(path, read_signing_key(project.path / "key")))
    assert "not checked" in checked(project)["notes"][0]
    assert checked(project, "--key", "key.pub")["signatures_checked"]
    assert checked(project, "--key", "other.pub", status=1)["fault"]["entry"] == 1
    with pytest.raises(EvidenceError, match="must sign alike"):
        EvidenceLog(path)
    cut_with_its_checkpoint(path)
    assert "checkpoint" in checked(project, "--key", "key.pub", status=1)["fault"]["detail"]


def test_a_torn_line_is_recovered_and_noted(project, path):
    write(EvidenceLog(path), 2)
    path.write_bytes(path.read_bytes() + lines(path)[-1][:77])
    assert "torn (77 bytes)" in checked(project)["notes"][0]
    write(EvidenceLog(path), 1)
    assert [json.loads(line)["kind"] for line in lines(path)[2:]] == ["recovery", "decision"]
    assert checked(project)["notes"] == ["Entry 3 notes a torn line, from a writer that was killed."]


def test_threads_and_processes_keep_one_chain_that_can_be_checked_meanwhile(path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, "300"]) for _ in range(3)]
    log = EvidenceLog(path)
    with ThreadPoolExecutor(50) as pool:
        while any(writer.poll() is None for writer in writers):
            list(pool.map(write, [log] * 50, [1] * 50))
            assert verify(path).fault is None
            time.sleep(0.05)
    hosts = [json.loads(line)["host"] for line in lines(path)]
    assert (hosts.count(""), verify(path).entries) == (900, len(hosts))


def test_kill_9_at_any_moment_leaves_a_chain_that_goes_on(path):
    log = EvidenceLog(path)
    for _ in range(4):
        size = path.stat().st_size
        with subprocess.Popen([sys.executable, "-c", WRITER, path, "9999999"]) as writer:
            while path.stat().st_size < size + 20_000 and writer.poll() is None:
                time.sleep(0.003)
            writer.kill()
        assert verify(path).fault is None
        write(log, 1)
    assert verify(path).entries == len(lines(path)) > 100


def test_a_disk_that_fills_within_a_line_refuses_the_call_and_keeps_the_log_whole(path):
    write(log := EvidenceLog(path), 2)
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 100, before[1]))
    try:
        with pytest.raises(EvidenceError, match="cannot be written"):
            write(log, 1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)
    write(log, 1)
    assert (verify(path).entries, verify(path).notes) == (3, [])


def test_no_word_of_an_entry_holds_a_value(path):
    verdict = Verdict(vendor="openai", host="", sender=EMAIL, purpose=f"mail {EMAIL}")
    EvidenceLog(path).append(verdict, face="mcp", operation=f"tools/call {EMAIL}")
    assert json.loads(path.read_text())["purpose"] == "mail *"
    assert "fernpost" not in path.read_text()


def test_a_log_of_format_1_is_checked_and_continued(project):
    for file in Path(__file__).with_name("format-1").iterdir():
        shutil.copy(file, project.path)
    assert checked(project, "--key", "key.pub")["outcomes"] == {"rewritten": 1, "blocked": 1}
    write(EvidenceLog(project.path / "unsigned.jsonl"), 1)
    assert verify(project.path / "unsigned.jsonl").entries == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.jsonl"], "missing.jsonl: cannot be read"),
        (["."], "not a regular file"),
        (["later.jsonl"], "needs a later release"),
        (["later.jsonl", "--expect", "abc"], "64 hex digits"),
        (["later.jsonl", "--key", "later.jsonl"], "not an Ed25519 public key"),
    ],
)
def test_bad_input_is_named(project, arguments, message):
    project.write("later.jsonl", '{"format":2,"seq":1}\n')
    assert message in project.leakward("evidence", *arguments, status=2).stderr
