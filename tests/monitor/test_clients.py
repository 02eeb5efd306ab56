import asyncio
import gzip
import http.client
import io
import json
import subprocess
import sys
import tempfile
import urllib.request
from urllib.parse import urlsplit

import aiohttp
import anthropic
import boto3
import httpx
import httpx2
import openai
import pytest
import requests
import responses
import urllib3

from leakward import watch
from tests.support.project import CARD, EMAIL
from tests.support.servers import company_proxy, serving

BODY = {"user": {"email": EMAIL}}
RAW = json.dumps(BODY).encode()
JSON = {"Content-Type": "application/json"}


def seen(run):
    assert not run.report.blind_spots
    return [(flow.vendor, flow.data, flow.field, flow.count) for flow in run.report.flows]


def with_http_client(url):
    link = http.client.HTTPConnection(urlsplit(url).netloc)
    link.request("POST", "/v1", RAW, JSON)
    link.getresponse().read()
    link.close()


async def with_aiohttp(url, **options):
    async with aiohttp.ClientSession() as session, session.post(url, **options) as reply:
        return await reply.read()


async def with_async(library, url):
    async with library.AsyncClient() as client:
        await client.post(url, json=BODY)


CLIENTS = {
    "requests": lambda url: requests.post(url, json=BODY),
    "requests, a file": lambda url: requests.post(url, data=io.BytesIO(RAW), headers=JSON),
    "httpx": lambda url: httpx.post(url, json=BODY),
    "httpx2": lambda url: httpx2.post(url, json=BODY),
    "httpx, async": lambda url: asyncio.run(with_async(httpx, url)),
    "httpx2, async": lambda url: asyncio.run(with_async(httpx2, url)),
    "aiohttp": lambda url: asyncio.run(with_aiohttp(url, json=BODY)),
    "aiohttp, a file": lambda url: asyncio.run(with_aiohttp(url, data=io.BytesIO(RAW), headers=JSON)),
    "urllib3": lambda url: urllib3.request("POST", url, json=BODY),
    "urllib": lambda url: urllib.request.urlopen(urllib.request.Request(url, RAW, JSON)).read(),
    "http.client": with_http_client,
}


@pytest.mark.parametrize("client", CLIENTS)
def test_a_call_is_seen_once_and_sent_unchanged(url, received, client):
    with watch(project="bot") as run:
        CLIENTS[client](url)
    CLIENTS[client](url)
    assert seen(run) == [("acme", "email", "user.email", 1)]
    assert received[0] == received[1]
    assert json.loads(received[0][2]) == BODY


def aiohttp_form():
    form = aiohttp.FormData({"note": "hello"})
    form.add_field("upload", io.BytesIO(EMAIL.encode()), filename="a.txt")
    return form


@pytest.mark.parametrize(
    "send",
    [
        lambda url: requests.post(url, files={"upload": ("a.txt", EMAIL)}),
        lambda url: httpx.post(url, files={"upload": ("a.txt", io.BytesIO(EMAIL.encode()))}),
        lambda url: asyncio.run(with_aiohttp(url, data=aiohttp_form())),
        lambda url: urllib3.request("POST", url, fields={"upload": ("a.txt", EMAIL)}),
    ],
)
def test_multipart_is_read_and_still_arrives(url, received, send):
    with watch() as run:
        send(url)
    assert seen(run) == [("acme", "email", "upload", 1)]
    assert EMAIL.encode() in received[0][2]


def test_a_body_that_aiohttp_compresses_the_query_and_headers_are_read(url):
    with watch() as run:
        options = {"json": BODY, "compress": "deflate", "params": {"card": CARD}, "headers": {"X-User": EMAIL}}
        asyncio.run(with_aiohttp(url, **options))
    assert {field for _, _, field, _ in seen(run)} == {"user.email", "url.query.card", "header.x-user"}


async def pieces():
    yield RAW


@pytest.mark.parametrize(
    "send",
    [
        lambda url: requests.post(url, data=iter([RAW])),
        lambda url: httpx.post(url, content=iter([RAW])),
        lambda url: urllib3.request("POST", url, body=iter([RAW])),
        lambda url: asyncio.run(with_aiohttp(url, data=pieces())),
    ],
)
def test_a_stream_is_left_whole_and_is_a_blind_spot(url, received, send):
    with watch() as run:
        send(url)
    assert received[0][2] == RAW
    assert (run.report.verdict, [spot.kind for spot in run.report.blind_spots]) == ("incomplete", ["unread_body"])


class OneWay(io.RawIOBase):
    def __init__(self, content):
        self.readinto = io.BytesIO(content).readinto

    def readable(self):
        return True


@pytest.mark.parametrize("library", [httpx, httpx2])
def test_a_part_that_cannot_be_rewound_survives_a_failed_try_and_is_a_blind_spot(url, received, library):
    def refuse(_):
        raise library.ConnectError("refused")

    transport, files = library.HTTPTransport(), {"upload": ("a.txt", OneWay(RAW))}
    transport.handle_request = refuse
    with watch() as run:
        with pytest.raises(library.ConnectError), library.Client(transport=transport) as client:
            client.post(url, files=files)
        library.post(url, files=files)
    assert RAW in received[0][2]
    assert [spot.kind for spot in run.report.blind_spots] == ["unread_body"]


def test_a_wrapper_that_only_claims_to_rewind_is_left_whole(url, received):
    with watch() as run:
        urllib3.request("POST", url, body=gzip.GzipFile(fileobj=OneWay(gzip.compress(RAW))))
    assert (received[0][2], [spot.kind for spot in run.report.blind_spots]) == (RAW, ["unread_body"])


@pytest.mark.parametrize("kind", [io.BytesIO, tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
def test_a_file_is_read_from_where_it_is_sent(url, received, kind):
    with kind() as file, watch() as run:
        start = file.write(f"{CARD} ".encode())
        file.write(RAW)
        file.seek(start)
        requests.post(url, data=file, headers=JSON)
    assert (seen(run), received[0][2]) == ([("acme", "email", "user.email", 1)], RAW)


def test_a_large_file_is_not_read(url, received):
    with watch() as run:
        httpx.post(url, files={"upload": io.BytesIO(b" " * (9 << 20))})
    assert (len(received[0][2]) > 9 << 20, [spot.kind for spot in run.report.blind_spots]) == (True, ["unread_body"])


@pytest.mark.parametrize("library", [httpx, httpx2])
def test_the_body_of_a_redirected_call_is_read(url, library):
    def answer(request):
        return library.Response(200 if request.url.path == "/b" else 307, headers={"Location": "/b"})

    with library.Client(transport=library.MockTransport(answer), follow_redirects=True) as client, watch() as run:
        client.post(url, json=BODY)
    assert seen(run) == [("acme", "email", "user.email", 2)]


def test_a_body_over_the_limit_is_a_blind_spot(url):
    with watch() as run:
        requests.post(url, data=b" " * ((8 << 20) + 1))
    assert [spot.kind for spot in run.report.blind_spots] == ["too_large"]


def test_the_model_sdks_are_seen(url):
    asked = {"model": "m", "messages": [{"role": "user", "content": f"Write to {EMAIL}"}]}

    async def ask():
        async with watch() as run, openai.AsyncOpenAI(base_url=url, api_key="k") as client:
            await client.chat.completions.create(**asked)
        return run

    with watch() as run:
        openai.OpenAI(base_url=url, api_key="k").chat.completions.create(**asked)
        anthropic.Anthropic(base_url=url, api_key="k").messages.create(max_tokens=9, **asked)
    assert seen(run) == [("acme", "email", "messages[].content", 2)]
    assert seen(asyncio.run(ask())) == [("acme", "email", "messages[].content", 1)]


def test_boto3_is_seen_once(url):
    keys = {"aws_access_key_id": "k", "aws_secret_access_key": "s", "region_name": "ap-south-1"}
    queues = boto3.client("sqs", endpoint_url=url, **keys)
    with watch() as run:
        queues.send_message(QueueUrl=url, MessageBody=EMAIL)
    assert ("acme", "email", "MessageBody", 1) in [(f.vendor, f.data, f.field, f.count) for f in run.report.flows]


@pytest.mark.outside_host
@pytest.mark.parametrize("client", ["requests", "urllib3"])
def test_through_a_proxy_the_recipient_is_the_vendor(url, client):
    with serving(company_proxy([], urlsplit(url).port)) as port, watch() as run:
        proxy, target = f"http://127.0.0.1:{port}", "http://api.stripe.com/v1"
        if client == "requests":
            requests.post(target, json=BODY, proxies={"http": proxy})
        else:
            urllib3.ProxyManager(proxy).request("POST", target, json=BODY)
    assert seen(run) == [("stripe", "email", "user.email", 1)]


@pytest.mark.outside_host
def test_each_hop_of_a_redirect_is_seen_above_a_mock():
    with responses.RequestsMock() as mock, watch() as run:
        mock.post("https://api.stripe.com/a", status=307, headers={"Location": "https://api.openai.com/b"})
        mock.post("https://api.openai.com/b")
        requests.post("https://api.stripe.com/a", json=BODY)
    assert [vendor for vendor, *_ in seen(run)] == ["openai", "stripe"]


def test_the_usual_snippet_works_in_a_fresh_process_that_imports_its_client_late(project, url):
    project.write(
        "bot.py",
        f"""\
        from leakward import Monitor, watch
        def agent(request):
            from openai import OpenAI
            return OpenAI(base_url={url!r}, api_key="k").responses.create(model="m", input=request)
        notify_team, request = print, {EMAIL!r}
        monitor = Monitor(sample=1, drop=10, on_alert=notify_team)
        if monitor.should_sample():
            with watch(project="support-bot") as run:
                answer = agent(request)
            monitor.record(run.report.to_dict())
        print(run.report.findings[0].file, run.report.findings[0].line, monitor.score)
        """,
    )
    done = subprocess.run([sys.executable, "bot.py"], env=project.env, capture_output=True, text=True)
    alert = "support-bot: Seen for the first time: a finding of severity high, email to acme."
    assert (done.stdout.splitlines(), done.stderr) == ([alert, "bot.py 4 65.0"], "")
    assert sorted(path.name for path in project.path.iterdir()) == [".git", "bot.py", "leakward.yaml"]
