import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from leakward.model.summary import Summary
from leakward.server.receiving import receive
from leakward.store import database, projects
from tests.server.trusting import ago, summary


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "odd ?#% folder" / "server.db"
    project, _ = projects.create(path, "Bot")
    projects.publish(path, project, "bot")
    receive(path, project, Summary(**summary("fail")), ago(0))
    return path


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM runs",
        "UPDATE runs SET verdict = 'pass'",
        "INSERT OR REPLACE INTO runs SELECT * FROM runs",
        "DELETE FROM slugs",
        "UPDATE slugs SET project = 'other'",
        "INSERT OR REPLACE INTO slugs VALUES ('bot', 'other')",
    ],
)
def test_the_file_itself_refuses_to_change_history(path, statement):
    with closing(sqlite3.connect(path)) as connection, pytest.raises(sqlite3.IntegrityError, match="cannot be changed"):
        connection.execute(statement)


def test_a_token_is_not_in_the_file_and_ends_when_it_is_rotated(path):
    project, old = projects.create(path, "Other")
    new = projects.rotate(path, project)
    assert [projects.admits(path, project, token) for token in (old, new, "")] == [False, True, False]
    assert not any(token[4:].encode() in path.read_bytes() for token in (old, new))


def test_a_file_that_turns_newer_while_it_is_served_is_refused(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    with pytest.raises(database.DatabaseError, match="Upgrade Leakward"):
        projects.listed(path)


def test_several_first_projects_can_be_created_at_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(projects.create, [tmp_path / "new.db"] * 4, "abcd"))
    assert sorted(each.name for each in projects.listed(tmp_path / "new.db")) == list("abcd")
