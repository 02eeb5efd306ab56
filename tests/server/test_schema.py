import json
import subprocess
import sys

import pytest

from leakward.store import projects
from tests.server.trusting import Tenant, summary
from tests.support.serving import served

pytestmark = pytest.mark.timeout(400)


def fuzz(client, *flags, config=""):
    project = client.project
    (project.temp / "schemathesis.toml").write_text(config)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{client.base_url}/openapi.json", *flags]
    command += ["--checks", checks, "--max-examples", "25", "--generation-deterministic", "--no-color"]
    done = subprocess.run(command, cwd=project.temp, env=project.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-2000:]
    assert "test cases" in done.stdout.lower()


@pytest.mark.parametrize("flags", [(), ("--public", "--rate", 1_000_000)], ids=["private", "public"])
def test_schemathesis_finds_no_server_error(project, flags):
    with served(project, *flags) as client:
        fuzz(client)


def test_schemathesis_finds_none_with_a_token(project):
    with served(project) as client:
        written, shown = Tenant(client), Tenant(client)
        shown.upload(summary())
        config = f'[parameters]\n"path.id" = {json.dumps(written.id)}\n"path.slug" = {json.dumps(shown.slug)}\n'
        fuzz(
            client, "--include-path-regex", "^/(a|api)/", "-H", f"Authorization: Bearer {written.token}", config=config
        )
        assert projects.listed(written.database)[0].runs  # so the token did get it past the door
        written.call("POST", "publish", {"slug": written.slug})
        assert "Trend" in written.page()
