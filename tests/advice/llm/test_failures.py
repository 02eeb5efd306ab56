import gzip
import socket
import time

import pytest

from leakward.advice.llm import explaining
from tests.advice.llm.model import http, says, several


def endless(stream):
    stream.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
    while True:
        stream.sendall(b" " * 65536)


def dripping(stream):
    stream.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
    while True:
        stream.sendall(b" ")
        time.sleep(0.05)


def silent(stream):
    stream.recv(1)


def test_a_refused_connection_says_how_to_start_a_server(model):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        result = model.explain(*several(3), url=f"http://127.0.0.1:{unlistening.getsockname()[1]}")
    (notice,) = result.notices
    assert notice.startswith("No note on leak and 2 more.")
    assert "the connection failed. Start the server (`ollama serve`)" in notice


@pytest.mark.parametrize(
    ("reply", "asked", "said"),
    [
        (http(b'{"error": {"message": "model not found"}}', 404), 1, "`ollama pull tiny`"),
        (http(status=401), 1, "Set LEAKWARD_LLM_API_KEY"),
        (http(status=429), 1, "Try again later"),
        (http(status=307, header="Location: /elsewhere"), 1, "never followed"),
        (http(status=400), 2, "names a chat model"),
        (http(status=503), 2, "answered 503"),
        (b"", 2, "broke off"),
        (b"220 mail ready\r\n\r\n", 2, "not valid HTTP"),
        (says("Split first.")[:-9], 2, "broke off"),
        (http(b"<html>Hello</html>"), 2, "no chat completion"),
        (http(b"\xff\xfe\x00"), 2, "no chat completion"),
        (http(b"[" * 100_000), 2, "no chat completion"),
        (http(b'{"choices": []}'), 2, "no chat completion"),
        (http(b'{"choices": [{"message": "Hello"}]}'), 2, "no chat completion"),
        (http(gzip.compress(b" " * 10**7), header="Content-Encoding: gzip"), 2, "no chat completion"),
        (says(7), 2, "no chat completion"),
        (says(None), 2, "empty answer"),
        (says(" \n"), 2, "empty answer"),
        (says("<think>Hm. Well. So", "length"), 2, "used up its tokens"),
        (endless, 2, "over 256 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failing_endpoint_is_given_up_and_earlier_notes_stay(model, reply, asked, said):
    model.replies = [says("Split first."), reply]
    result = model.explain(*several(6))
    assert ([note.text for note in result.notes], len(model.received)) == (["Split first."], 1 + asked)
    (notice,) = result.notices
    assert notice.startswith("No note on leak and 4 more.")
    assert said in notice


def test_single_failures_do_not_stop_the_rest(model):
    model.replies = [http(status=500), says("One."), http(status=500), says("Two.")]
    assert [note.text for note in model.explain(*several(4)).notes] == ["One.", "Two."]


@pytest.mark.parametrize("reply", [silent, dripping])
@pytest.mark.parametrize(("limit", "said"), [("SECONDS_EACH", "did not answer in 1 s"), ("SECONDS_IN_ALL", "used up")])
def test_time_is_bounded(model, monkeypatch, reply, limit, said):
    monkeypatch.setattr(explaining, limit, 1)
    model.replies = [reply]
    (notice,) = model.explain(*several(3)).notices
    assert (said in notice, len(model.received)) == (True, 1)


def failing_after_one(error):
    def progress(_, done, total):
        if done:
            raise error

    return progress


def test_a_crash_keeps_earlier_notes(model):
    result = model.explain(*several(3), progress=failing_after_one(OSError()))
    assert len(result.notes) == 1
    assert "failed with OSError" in result.notices[0]


def test_ctrl_c_is_not_swallowed(model):
    with pytest.raises(KeyboardInterrupt):
        model.explain(*several(3), progress=failing_after_one(KeyboardInterrupt()))
