"""Raw JSON-RPC: what no SDK sends, limits, and how the gateway ends."""

import json
import subprocess
import sys

import httpx
import pytest
from aiohttp import web

from leakward.gateway.tokens import PATTERN
from tests.support.project import CARD, EMAIL
from tests.support.providers import provider, stream

# It answers `size` with that many words, exits on `exit`, and otherwise gives back the line that it got.
SCRIPT = f"""
import json, subprocess, sys
print("Starting, for {EMAIL}", flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if isinstance(message, list):
        print(json.dumps([{{"id": each["id"], "result": each["params"]}} for each in message]), flush=True)
        continue
    arguments = message["params"]["arguments"]
    if "exit" in arguments:
        subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"])  # it keeps the pipe open
        sys.exit(5)
    if "silent" not in arguments:
        text = "Mail {EMAIL} soon. " * arguments["size"] if "size" in arguments else line
        print(json.dumps({{"result": {{"text": text}}, "jsonrpc": "2.0", "id": message["id"]}}), flush=True)
"""
SERVER = ["--", sys.executable, "-c", SCRIPT]


def call(number, **arguments):
    return {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": {"name": "t", "arguments": arguments}}


def talk(project, *messages, options=SERVER, status=0):
    text = "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in messages)
    done = project.leakward("proxy", *options, input=text, status=status)
    assert EMAIL not in done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_an_untouched_message_passes_byte_for_byte(project):
    line = '{ "id":1, "method":"x/y","params":{"arguments":{"n":1.50e0,"s":"\\u00e9"}}}'
    assert talk(project, line)[0][0]["result"]["text"] == f"{line}\n"


def test_a_block_tells_the_agent_why_and_the_operator_what_would_allow_it(project):
    (answer,), said = talk(project, call("a", to=EMAIL), options=["--recipient", "hubspot", *SERVER])
    assert (answer["id"], answer["result"]["resultType"], answer["result"]["isError"]) == ("a", "complete", True)
    assert "add `{data: email, to: hubspot, action: allow}`" in said


def test_a_dry_run_only_reports(project):
    (answer,), said = talk(project, call(1, to=EMAIL), options=["--dry-run", *SERVER])
    assert (EMAIL in answer["result"]["text"], "would block" in said) == (True, True)


@pytest.mark.parametrize(("default", "entries"), [("review", 1), ("allow", 2)])
def test_a_value_in_a_tools_name_stays_out_of_the_evidence(project, default, entries):
    project.write("leakward.yaml", f"default: {default}")
    message = call(1, password="Tr0ub4dor77")
    message["params"]["name"] = "Tr0ub4dor77"
    talk(project, message, options=["--evidence", "log", *SERVER])
    assert [json.loads(line)["operation"] for line in project.read("log").splitlines()] == ["tools/call"] * entries


def test_a_batch_passes_or_is_refused_as_one(project):
    project.write("leakward.yaml", "rules: [{data: email, action: redact}]")
    answers, _ = talk(project, [call(1, to=CARD), call(2)], [call(3), call(4, to=EMAIL)])
    assert [each["result"]["isError"] for each in answers[0]] == [True, True]
    assert [each["result"]["arguments"] for each in answers[1]] == [{}, {"to": "[REDACTED_EMAIL]"}]


def test_what_cannot_be_read_is_answered_and_never_passed(project):
    project.write("leakward.yaml", "gateway: {max_body_mib: 1}")
    deep = '{"id":3,"method":"x","params":' + "[" * 9000 + "]" * 9000 + "}"
    answers, _ = talk(project, f"mail {EMAIL}", call(2, text="a" * (3 << 20)), deep, call(4, size=60_000), call(5))
    assert [(each["id"], each["error"]["code"]) for each in answers[:3]] == [(None, -32700), (2, 413), (3, -32700)]
    assert "limit of 1 MiB" in answers[3]["result"]["content"][0]["text"]
    assert answers[4]["id"] == 5


def test_a_small_result_overtakes_a_large_one(project):
    answers, _ = talk(project, call(1, size=30_000), call(2, size=1))
    assert [each["id"] for each in answers] == [2, 1]
    assert answers[1]["result"]["text"] == answers[0]["result"]["text"] * 30_000


def test_a_token_of_another_connection_stays_a_token(project):
    project.env["LEAKWARD_TOKEN_KEY"] = "k" * 32
    project.write("leakward.yaml", "rules: [{to: hubspot, action: allow}]")
    token = PATTERN.search(talk(project, call(1, size=1))[0][0]["result"]["text"])[0]
    talk(project, call(1, to=token), options=["--recipient", "hubspot", "--evidence", "log", *SERVER])
    assert '"data"' not in project.read("log")


@pytest.mark.parametrize("end", ["exit", "signal"])
def test_every_open_call_fails_when_the_server_exits_or_the_gateway_is_stopped(project, running, end):
    process = running(project.start("proxy", *SERVER, stdin=subprocess.PIPE))
    print(json.dumps(call(1, silent=1)), json.dumps(call(2)), sep="\n", file=process.stdin, flush=True)
    assert json.loads(process.stdout.readline())["id"] == 2
    if end == "exit":
        print(json.dumps(call(3, exit=1)), file=process.stdin, flush=True)
    else:
        process.terminate()
    answer = json.loads(process.stdout.readline())
    assert (answer["id"], answer["error"]["code"]) == (1, -32000)
    assert process.wait(20) == (5 if end == "exit" else 0)


@pytest.fixture
def remote():
    with provider() as running:
        yield running


def test_a_stream_that_the_server_closes_is_taken_up_again(project, remote):
    async def script(request):
        if request.method == "POST":
            return await stream(request, [b"id: e1\nretry: 10\ndata:\n\n"])
        return await stream(request, [b'id: e2\ndata: {"id": 1,\ndata: "result": {}}\n\n'])

    remote.script, project.env["KEY"] = script, "plum"
    options = ["--url", f"{remote.url}/mcp?v=1", "--header", "Authorization: Bearer ${KEY}"]
    assert talk(project, call(1), options=options)[0] == [{"id": 1, "result": {}}]
    again = remote.received[1]
    assert (again.target, again.headers["Last-Event-ID"], again.headers["Authorization"]) == (
        "/mcp?v=1",
        "e1",
        "Bearer plum",
    )


@pytest.mark.parametrize(
    ("status", "words"), [(401, "HTTP 401. Give its credential"), (307, "redirects"), (200, "without")]
)
def test_an_http_failure_becomes_the_calls_error(project, remote, status, words):
    async def script(_):
        return web.Response(status=status, text=f"<p>{EMAIL}</p>")

    remote.script = script
    (answer,), _ = talk(project, call(1), options=["--url", remote.url])
    assert words in answer["error"]["message"]


def test_over_http_headers_are_checked_and_tokens_keep_to_their_session(project, remote, listen):
    async def script(_):
        return web.json_response({"id": 1, "result": {"text": EMAIL}})

    remote.script = script
    project.write("leakward.yaml", "rules: [{data: email, to: hubspot, action: allow}]")
    url = listen(remote.url)

    def post(headers, **arguments):
        return httpx.post(url, json=call(1, **arguments), headers=headers, trust_env=False)

    for headers in ({"Mcp-Param-To": CARD}, {"Mcp-Name": "other"}, {"Mcp-Method": "ping"}):
        assert post(headers, to="a").json()["error"]["code"] == -32020
    assert post({"X-Note": CARD}).json()["result"]["isError"]
    assert post({"Origin": "https://pages.example"}).status_code == 403
    assert remote.received == []
    token = post({"Mcp-Session-Id": "one"}).json()["result"]["text"]
    for headers in (
        {"Mcp-Session-Id": "one"},
        {"Mcp-Session-Id": "two"},
        {"Mcp-Session-Id": "one", "api-key": "b"},
        {},
    ):
        post(headers, to=token)
    assert [each.json["params"]["arguments"]["to"] for each in remote.received[1:]] == [EMAIL, token, token, token]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "name one server"),
        (["--port", 1, "--", "x"], "need --url"),
        (["--", "no-such-program"], "'no-such-program' cannot be started"),
        (["--url", "localhost:1"], "must be an http://"),
        (["--url", "http://127.0.0.1:1", "--header", "plum"], "'Name: value'"),
        (["--url", "http://127.0.0.1:1", "--header", "A: ${UNSET}"], "not set"),
        (["--result-recipient", "antropic", "--", "x"], "anthropic"),
    ],
)
def test_a_start_that_cannot_work_says_why(project, options, message):
    assert message in talk(project, options=options, status=2)[1]
