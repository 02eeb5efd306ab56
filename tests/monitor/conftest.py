import pytest

from leakward.monitor import faults, setups
from tests.support.servers import declare, echo_http1, serving


@pytest.fixture(autouse=True)
def _in_the_project(project, monkeypatch):
    monkeypatch.chdir(project.path)
    monkeypatch.setattr(setups, "RECHECK_SECONDS", 0)
    monkeypatch.setattr(faults, "_told", set())
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def received():
    return []


@pytest.fixture
def url(project, received):
    """Of a server that echoes, and is the vendor `acme`."""
    with serving(echo_http1(received)) as port:
        declare(project, port)
        yield f"http://localhost:{port}/v1"
