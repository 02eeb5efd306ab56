"""No image is built here. Its command is run as it stands, and the files are checked against each other."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest
import yaml

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
COMPOSED = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["leakward"]
RENDERED = yaml.safe_load((ROOT / "render.yaml").read_text())["services"][0]


def instruction(name):
    return json.loads(re.search(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[1])


@pytest.mark.outside_host  # it listens on every address
@pytest.mark.parametrize(("arguments", "is_public"), [(instruction("CMD"), True), (COMPOSED["command"], False)])
def test_the_images_command_serves(project, arguments, is_public):
    env = {**project.env, **{each["key"]: each.get("value", "") for each in RENDERED["envVars"]}, "PORT": "0"}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    command = [*instruction("ENTRYPOINT"), *arguments]
    with subprocess.Popen(command, cwd=project.path, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = next(line for line in process.stderr if "listening" in line).rpartition(":")[2].strip()
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:
                assert client.get(RENDERED["healthCheckPath"]).status_code == 200
                about = client.get("/capabilities").json()
            assert (about["public"], about["limits"]["workers"]) == (is_public, 1)
        finally:
            process.terminate()


def test_what_the_image_copies_and_installs_exists():
    copied = {name for line in re.findall(r"^COPY (.*) \S+$", DOCKERFILE, re.MULTILINE) for name in line.split()}
    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert all((ROOT / name).exists() for name in copied)
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    for named in (re.search(r"ARG EXTRAS=(.*)", DOCKERFILE)[1], COMPOSED["build"]["args"]["EXTRAS"]):
        assert set(named.split(",")) <= extras.keys()
