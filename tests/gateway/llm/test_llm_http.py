"""What passes through unchanged, the limits, and connections that break."""

import asyncio
import gzip
import http.client
import json
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import openai
import pytest
import trustme
from aiohttp import web
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from leakward.gateway.llm import outgoing
from leakward.gateway.llm.upstream import Upstream
from leakward.gateway.serving.console import Console
from leakward.gateway.tokens import PATTERN
from tests.support.project import EMAIL
from tests.support.providers import event_bytes, provider, stream
from tests.support.redis import free_port

SMALL = "gateway: {max_body_mib: 1}"
CHUNK = event_bytes({"id": "c", "choices": [{"index": 0, "delta": {"content": "Hello there"}}]})
both_paths = pytest.mark.parametrize("text", ["Hello", EMAIL], ids=["untouched", "restored"])


def answer(upstream, **response):
    async def script(_):
        return web.Response(**response)

    upstream.script = script


def sent(proxy, head, body=b""):
    connection = socket.create_connection(("127.0.0.1", proxy.port), timeout=30)
    connection.sendall(head.replace("\n", "\r\n").encode() + b"\r\nHost: gateway\r\n\r\n" + body)
    return connection


def reply_on(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return reply.status, reply.read()


def chat_bytes(text):
    return json.dumps({"messages": [{"role": "user", "content": text}], "stream": True}).encode()


def test_an_untouched_call_passes_byte_for_byte_both_ways(proxy, upstream):
    body, packed = b'{ "messages":[{"content":"\\u00e9"}] ,"n":1.50e0}\n', gzip.compress(b"{ }")
    answer(upstream, status=201, body=packed, headers=[("Content-Encoding", "gzip"), ("X-Two", "a"), ("X-Two", "b")])
    headers = {"OpenAI-Beta": "one", "Connection": "x-hop", "X-Hop": "1"}
    with proxy.http.stream("POST", "/v1/chat/completions?a=%7e+b", content=body, headers=headers) as reply:
        assert (reply.status_code, b"".join(reply.iter_raw()), reply.headers["X-Two"]) == (201, packed, "a, b")
    (got,) = upstream.received
    assert (got.target, got.body, got.headers["OpenAI-Beta"]) == ("/v1/chat/completions?a=%7e+b", body, "one")
    assert "X-Hop" not in got.headers
    assert got.headers["Host"] in upstream.url


@both_paths
def test_an_upstreams_error_keeps_its_status_and_headers(proxy, upstream, text):
    async def script(_):
        message = upstream.received[0].json["input"]
        headers = {"Retry-After": "7", "x-request-id": "req_9"}
        return web.json_response({"error": {"message": message}}, status=429, headers=headers)

    upstream.script = script
    with pytest.raises(openai.RateLimitError, match=text) as raised:
        proxy.openai(max_retries=0).responses.create(model="echo", input=text, stream=True)
    assert (raised.value.response.headers["Retry-After"], raised.value.request_id) == ("7", "req_9")


@both_paths
def test_an_error_within_a_stream_is_raised(proxy, upstream, text):
    upstream.script = lambda request: stream(request, [CHUNK, event_bytes({"error": {"message": "Overloaded"}})])
    with pytest.raises(openai.APIError, match="Overloaded"):
        list(proxy.openai().chat.completions.create(model="echo", **json.loads(chat_bytes(text))))


def test_a_reply_is_restored_though_the_upstream_compresses_it_unasked(proxy, upstream):
    async def script(_):
        return web.Response(body=gzip.compress(upstream.received[0].body), headers={"Content-Encoding": "gzip"})

    upstream.script = script
    assert proxy.chat(EMAIL).json()["messages"][0]["content"] == EMAIL
    assert upstream.received[0].headers["Accept-Encoding"] == "identity"


@pytest.mark.parametrize("kind", ["application/octet-stream", "audio/mpeg"])
def test_a_binary_reply_is_left_alone(proxy, upstream, kind):
    answer(upstream, body=bytes(range(256)) * 999, content_type=kind)
    assert proxy.chat(EMAIL).content == bytes(range(256)) * 999


def test_a_reply_over_the_limit_arrives_whole_but_unrestored(start, upstream):
    proxy = start(SMALL)
    answer(upstream, body=b"word " * 600_000)
    assert proxy.chat(EMAIL).content == b"word " * 600_000
    assert "were not restored" in proxy.said[0]


def test_replies_without_a_body(proxy, upstream):
    answer(upstream, body=b"12345")
    assert proxy.http.head(f"/v1/models?to={EMAIL}").headers["Content-Length"] == "5"
    answer(upstream, status=204)
    assert proxy.chat(EMAIL).status_code == 204


def test_one_clients_cookie_is_not_sent_for_another(start, upstream):
    proxy = start(url=upstream.url.replace("127.0.0.1", "localhost"))
    answer(upstream, headers={"Set-Cookie": "visit=one"})
    assert proxy.chat("Hello").cookies["visit"] == "one"
    proxy.http.cookies.clear()
    proxy.chat("Hello")
    assert "Cookie" not in upstream.received[1].headers


class TestRedirects:
    def test_one_within_the_upstream_leads_back_through_the_gateway(self, proxy, upstream):
        async def script(_):
            upstream.script = None
            return web.Response(status=307, headers={"Location": f"{upstream.url}/v2/responses"})

        upstream.script = script
        assert proxy.openai().responses.create(model="echo", input=EMAIL).output_text == EMAIL
        assert PATTERN.fullmatch(upstream.received[1].json["input"])

    def test_one_elsewhere_is_passed_on_only_if_no_body_would_follow_it(self, proxy, upstream):
        with provider() as other:
            answer(upstream, status=307, headers={"Location": f"{other.url}/a%20b?c=d"})
            with pytest.raises(openai.InternalServerError, match="unscanned"):
                proxy.openai(max_retries=0).responses.create(model="echo", input=EMAIL)
            assert other.received == []
            assert proxy.http.get("/v1/models").headers["Location"] == f"{other.url}/a%20b?c=d"

    def test_an_upload_address_is_the_gateways(self, proxy):
        reply = proxy.http.post("/upload/v1beta/files", json={}, headers={"X-Goog-Upload-Command": "start"})
        assert reply.headers["X-Goog-Upload-URL"].startswith(f"{proxy.url}/upload/v1beta/files?upload_id=")


class TestLimits:
    @pytest.mark.parametrize("more", ["", "\nExpect: 100-continue"])
    def test_a_declared_size_is_refused_before_the_body_is_sent(self, start, more):
        with sent(start(SMALL), f"POST /v1/chat/completions HTTP/1.1\nContent-Length: {2 << 20}{more}") as connection:
            status, body = reply_on(connection)
        assert status == 413
        assert "1 MiB (gateway.max_body_mib)" in json.loads(body)["error"]["message"]

    def test_so_is_a_chunked_body_and_one_that_inflates(self, start, upstream):
        post = start(SMALL).http.post
        assert post("/v1/files", content=iter([b"a" * 65536] * 40)).status_code == 413
        packed = gzip.compress(b"a" * (9 << 20))
        assert post("/v1/files", content=packed, headers={"Content-Encoding": "gzip"}).status_code == 413
        assert upstream.received == []

    def test_the_client_raises_it(self, start):
        with pytest.raises(openai.APIStatusError) as raised:
            start(SMALL).openai().responses.create(model="echo", input="a" * (9 << 20))
        assert raised.value.status_code == 413

    def test_other_calls_go_on_while_a_large_body_is_scanned(self, proxy, monkeypatch):
        scanning, answered, screened = threading.Event(), threading.Event(), outgoing.screened

        def slow(screening, incoming, shape):
            if len(incoming.body) > 100_000:
                scanning.set()
                assert answered.wait(20)
            return screened(screening, incoming, shape)

        monkeypatch.setattr(outgoing, "screened", slow)
        with ThreadPoolExecutor() as pool:
            large = pool.submit(proxy.chat, f"{'word ' * 30_000}{EMAIL}")
            assert scanning.wait(20)
            assert proxy.chat(EMAIL).is_success
            answered.set()
            assert large.result().json()["choices"][0]["message"]["content"].endswith(EMAIL)


def test_a_client_that_waits_for_100_continue_gets_it(start):
    proxy, body = start("default: deny"), chat_bytes(EMAIL)
    with sent(proxy, f"POST /v1/notes HTTP/1.1\nExpect: 100-continue\nContent-Length: {len(body)}") as connection:
        assert connection.recv(99) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        assert reply_on(connection)[0] == 403


def test_a_websocket_is_refused_with_the_reason(proxy, upstream):
    with pytest.raises(InvalidStatus) as raised:
        connect(f"ws://127.0.0.1:{proxy.port}/v1/realtime")
    assert b"does not relay WebSockets" in raised.value.response.body
    assert (raised.value.response.status_code, upstream.received) == (400, [])


def test_an_offer_of_http2_is_ignored(proxy, upstream):
    """Java's client makes it on every plain connection."""
    headers = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAA"}
    assert proxy.chat(EMAIL, headers).json()["choices"][0]["message"]["content"] == EMAIL
    assert "Upgrade" not in upstream.received[0].headers


@pytest.mark.parametrize("line", ["GET {url}/v1/models", "CONNECT {host}", "GET /v1/../admin", "GET /v1/%2e%2e/admin"])
def test_it_is_no_forward_proxy_and_keeps_to_the_base_path(proxy, upstream, line):
    with sent(proxy, f"{line.format(url=upstream.url, host=upstream.url[7:])} HTTP/1.1") as connection:
        assert connection.recv(12).endswith(b"400")
    assert upstream.received == []


@both_paths
@pytest.mark.parametrize("begun", [False, True])
def test_a_client_that_leaves_cancels_the_upstream_call(proxy, upstream, text, begun):
    arrived, cancelled, body = threading.Event(), threading.Event(), chat_bytes(text)

    async def script(request):
        try:
            if begun:
                await stream(request, [CHUNK])
            arrived.set()
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    upstream.script = script
    with sent(proxy, f"POST /v1/chat/completions HTTP/1.1\nContent-Length: {len(body)}", body) as connection:
        assert arrived.wait(20)
        if begun:  # and so a stream is not buffered
            assert any(b"Hello there" in line for line in connection.makefile("rb"))
    assert cancelled.wait(20)
    assert proxy.said == []


class TestBrokenUpstream:
    def breaks(self, upstream, kind="text/event-stream"):
        """Once the event that it gives is set."""
        now = threading.Event()

        async def script(request):
            response = await stream(request, [CHUNK], kind)
            await asyncio.to_thread(now.wait, 20)
            request.transport.close()
            return response

        upstream.script = script
        return now

    @both_paths
    def test_a_stream_is_not_passed_off_as_complete(self, proxy, upstream, text):
        now = self.breaks(upstream)
        with proxy.http.stream("POST", "/v1/chat/completions", content=chat_bytes(text)) as reply:
            lines = reply.iter_lines()
            assert "Hello there" in next(lines)
            now.set()
            with pytest.raises(httpx.RemoteProtocolError):
                list(lines)
        assert "broke off" in proxy.said[0]

    def test_nor_over_http_1_0_where_a_close_means_the_end(self, proxy, upstream):
        now = self.breaks(upstream)
        with sent(proxy, "GET /v1/events HTTP/1.0") as connection, connection.makefile("rb") as lines:
            assert any(b"Hello there" in line for line in lines)
            now.set()
            with pytest.raises(ConnectionResetError):
                lines.read()

    def test_half_a_document_is_a_502(self, proxy, upstream):
        self.breaks(upstream, "application/json").set()
        assert proxy.chat(EMAIL).status_code == 502

    def test_no_connection_is_a_502_that_quotes_no_url(self, start):
        proxy = start(url=f"http://127.0.0.1:{free_port()}")
        reply = proxy.http.get("/v1/models?key=key-one", headers={"anthropic-version": "2023-06-01"})
        assert (reply.status_code, reply.json()["type"]) == (502, "error")
        assert "the connection failed" in reply.text
        assert "key-one" not in f"{reply.text} {proxy.said}"


def test_the_upstreams_certificate_is_checked(start, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with provider(context) as secured:
        assert "add its CA to SSL_CERT_FILE" in start(url=secured.url).chat("Hello").text
        assert start(url=secured.url, environ={"SSL_CERT_FILE": str(tmp_path / "ca.pem")}).chat("Hello").is_success


@pytest.mark.outside_host
def test_a_proxy_in_the_environment_is_used(start, upstream):
    assert start(url="http://models.example", environ={"HTTP_PROXY": upstream.url}).chat("Hello").is_success
    assert upstream.received[0].headers["Host"] == "models.example"


@pytest.mark.parametrize(
    ("base", "asked", "target"),
    [
        ("", "/v1/models", "/v1/models"),
        ("/v1/", "/v1/models", "/v1/models"),
        ("/v1", "/models?a=b", "/v1/models?a=b"),
        ("/openai/v1", "/v1/models", "/openai/v1/models"),
        ("/openai/v1", "/openai/v1/models", "/openai/v1/models"),
        ("/anthropic", "/v1/messages", "/anthropic/v1/messages"),
        ("/v1beta/openai", "/v1/models", "/v1beta/openai/models"),
        ("/v1beta", "/upload/v1beta/files", "/upload/v1beta/files"),
    ],
)
def test_the_base_path_is_said_once(base, asked, target):
    assert Upstream(f"http://127.0.0.1:1{base}", {}).target(asked) == target


def test_a_busy_client_cannot_flood_the_log():
    said, now = [], [0]
    console = Console(said.append, lambda: now[0])
    for number in range(100):
        console.tell(f"message {number // 2}")
    now[0] = 61
    console.tell("message 0")
    assert said[29:] == ["message 29", "repeated or further messages not shown: 70.", "message 0"]
