import subprocess
import sys

import pytest

from tests.support.serving import served


@pytest.mark.timeout(400)
@pytest.mark.parametrize("flags", [(), ("--public", "--rate", 1_000_000)], ids=["private", "public"])
def test_schemathesis_finds_no_server_error(project, flags):
    with served(project, *flags) as client:
        checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{client.base_url}/openapi.json"]
        command += ["--checks", checks, "--max-examples", "25", "--generation-deterministic", "--no-color"]
        done = subprocess.run(command, cwd=project.temp, env=project.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-2000:]
    assert "test cases" in done.stdout.lower()
