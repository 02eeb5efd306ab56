import base64

import pytest

from leakward.advice.llm import Endpoint
from leakward.model.errors import InputError
from tests.advice.llm.model import http, says
from tests.support.servers import company_proxy, serving

KEY = "plover-quince-lantern"


def test_the_default_is_ollama_on_loopback():
    endpoint = Endpoint.of(None, None, {"OPENAI_BASE_URL": "https://models.example/v1"})
    assert str(endpoint.origin.url(endpoint.path)) == "http://127.0.0.1:11434/v1/chat/completions"
    assert endpoint.model == "llama3.2:3b"


def test_flags_win_over_the_environment():
    environ = {"LEAKWARD_LLM_URL": "http://one.example", "LEAKWARD_LLM_MODEL": "one"}
    unflagged, flagged = Endpoint.of(None, None, environ), Endpoint.of("http://two.example", "two", environ)
    assert (unflagged.host, unflagged.model, flagged.host, flagged.model) == (
        "one.example",
        "one",
        "two.example",
        "two",
    )


@pytest.mark.parametrize(
    "url",
    ["", "localhost:8080", "ftp://m.example", "http://", "http://[::1", "http://m.example:99999", "http://m .example",
     f"http://me:{KEY}@m.example:port", f"http://m.example/v1?key={KEY}", "http://m.example/#part"],
)  # fmt: skip
def test_a_malformed_url_is_refused_and_not_quoted(url):
    with pytest.raises(InputError, match="--llm-url") as refusal:
        Endpoint.of(url, None, {})
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize(
    ("environ", "named"),
    [
        ({"LEAKWARD_LLM_URL": "models"}, "LEAKWARD_LLM_URL"),
        ({"LEAKWARD_LLM_MODEL": "a\nb"}, "LEAKWARD_LLM_MODEL"),
        ({"LEAKWARD_LLM_API_KEY": f"{KEY}\r\nX-More: 1"}, "LEAKWARD_LLM_API_KEY"),
        ({"LEAKWARD_LLM_API_KEY": KEY, "LEAKWARD_LLM_URL": "http://me:pw@m.example"}, "Keep one"),
    ],
)
def test_a_bad_variable_is_named(environ, named):
    with pytest.raises(InputError, match=named) as refusal:
        Endpoint.of(None, None, environ)
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "base"), [("", "/v1"), ("/v1/", "/v1"), ("/api/v2", "/api/v2"), ("/v1/chat/completions", "/v1")]
)
def test_the_url_is_a_base_or_the_whole_route(model, given, base):
    model.explain(url=f"http://127.0.0.1:{model.port}{given}")
    assert model.received[0].path == f"{base}/chat/completions"


def test_openais_key_is_not_sent(model):
    model.explain(environ={"OPENAI_API_KEY": KEY})
    assert "Authorization" not in model.received[0].headers


@pytest.mark.parametrize("reply", [says(f"You sent {KEY} to me."), http(f"Wrong key {KEY}".encode(), 401)])
def test_the_key_is_sent_and_never_shown(model, reply):
    model.replies, environ = [reply], {"LEAKWARD_LLM_API_KEY": KEY}
    result = model.explain(environ=environ)
    assert model.received[0].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY not in repr(result) + repr(Endpoint.of(model.url, None, environ))


def test_a_login_in_the_url_is_sent_and_never_shown(model):
    basic = base64.b64encode(f"operator:{KEY}".encode()).decode()
    model.replies = [says(f"I got {basic}, which is {KEY}.")]
    result = model.explain(url=model.url.replace("//", f"//operator:{KEY}@"))
    assert model.received[0].headers["Authorization"] == f"Basic {basic}"
    assert (result.host, result.notes[0].text) == (f"127.0.0.1:{model.port}", "I got ***, which is ***.")


def test_loopback_is_reached_without_the_proxy(model, monkeypatch):
    heads = []
    with serving(company_proxy(heads, model.port)) as port:
        environ = dict.fromkeys(["http_proxy", "HTTP_PROXY", "ALL_PROXY"], f"http://127.0.0.1:{port}")
        for name, value in environ.items():
            monkeypatch.setenv(name, value)
        assert model.explain(environ=environ).notes
    assert heads == []


@pytest.mark.outside_host
def test_another_host_is_reached_through_the_proxy(model):
    heads = []
    with serving(company_proxy(heads, model.port)) as port:
        assert model.explain(url="http://models.example", environ={"http_proxy": f"http://127.0.0.1:{port}"}).notes
    assert heads[0].startswith("POST http://models.example/v1/chat/completions ")
