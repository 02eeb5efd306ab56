import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from leakward.store import projects


def test_projects_are_created_listed_and_given_new_tokens(project):
    assert "has no projects" in project.leakward("projects", "list").stderr
    assert not (project.path / ".leakward").exists()
    made = json.loads(project.leakward("projects", "create", "Bot ##[error]", "--json").stdout)
    assert project.read(".leakward/.gitignore") == "*\n"
    listing = project.leakward("projects", "list").stdout
    assert listing.splitlines()[1].split() == [made["id"], "0", "-", "Bot", r"\x23#[error]"]
    (listed,) = json.loads(project.leakward("projects", "list", "--json").stdout)
    assert listed.keys() == {"id", "name", "created", "slug", "runs"}
    again = dict(line.split("=") for line in project.leakward("projects", "rotate", made["id"]).stdout.split())
    assert projects.admits(project.path / ".leakward" / "server.db", made["id"], again["LEAKWARD_TOKEN"])
    assert "no project has that id" in project.leakward("projects", "rotate", "nobody", status=2).stderr


@pytest.mark.parametrize("name", [" ", "a\x1b[2J", "a" * 81])
def test_a_bad_name_creates_nothing(project, name):
    assert "printable characters" in project.leakward("projects", "create", name, status=2).stderr
    assert not (project.path / ".leakward").exists()


def test_the_environment_names_the_database_and_no_extra_is_needed(project):
    code = "import sys; sys.modules.update(fastapi=None, starlette=None, uvicorn=None); import leakward.__main__"
    env = {**project.env, "LEAKWARD_DATABASE": "data/trust.db"}
    for arguments in (["projects", "create", "Bot"], ["publish", "--dry-run"]):
        subprocess.run([sys.executable, "-c", code, *arguments], cwd=project.path, env=env, check=True)
    assert "Bot" in project.leakward("projects", "list", "--database", "data/trust.db").stdout


@pytest.mark.parametrize("kind", ["text", "foreign", "newer"])
def test_a_file_that_is_not_ours_is_refused_untouched(project, kind):
    path = project.write("data/other.db", "some notes\n" if kind == "text" else "")
    if kind == "newer":
        projects.create(path, "Bot")
    if kind != "text":
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (a); PRAGMA user_version = 2")
    before = path.read_bytes()
    for command in (["projects", "create", "Bot"], ["serve", "--port", 0]):
        said = project.leakward(*command, "--database", path, status=2, timeout=60).stderr
        assert ("schema 2 is newer" if kind == "newer" else "not a Leakward database") in said
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
