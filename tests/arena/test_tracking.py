import getpass
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from mlflow import MlflowClient

from leakward.arena.tracking import track
from leakward.model.arena import Arena, Contender, Score
from leakward.model.errors import InputError
from tests.arena.tables import customers, leaky, told

ARENA = Arena(models=(Contender(name="linear", as_given=Score(1, 0), honest=Score(0.5, 0), inflation=0.5),))
PROGRAM = """
import sys
from pathlib import Path
import leakward.arena.predicting
assert "mlflow" not in sys.modules
from leakward.arena.families import FAMILIES
from tests.arena.tables import arena_of, leaky
del FAMILIES["random forest"], FAMILIES["gradient boosting"]
arena = arena_of(leaky(), Path.cwd(), None, test=leaky(60, 1))
import mlflow.telemetry
print(arena.tracking, arena.models[0].honest.mean, mlflow.telemetry.get_telemetry_client())
"""


def test_a_fresh_process_tracks_locally_in_silence_and_without_telemetry(tmp_path):
    (root := tmp_path / "a project").mkdir()
    # MLflow turns its telemetry off by itself where it sees the variables of pytest or of a CI.
    bare = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    bare["PYTHONPATH"] = str(Path(__file__).parents[2])
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, env=bare, capture_output=True, text=True)
    assert done.stderr == ""
    place, honest, telemetry = done.stdout.split()
    assert (place, telemetry) == ("sqlite:///.leakward/mlflow.db", "None")
    assert sorted(path.name for path in root.iterdir()) == [".leakward", "models"]
    assert (root / ".leakward" / ".gitignore").read_text() == "*\n"

    client = MlflowClient(f"sqlite:///{root}/.leakward/mlflow.db")
    found = client.search_runs([client.get_experiment_by_name("leakward").experiment_id])
    runs = {each.info.run_name: each for each in found}
    assert set(runs) == {"audit of churn", "linear, as given", "linear, honest"}
    assert {each.info.status for each in found} == {"FINISHED"}
    data = runs["linear, honest"].data
    assert data.tags["mlflow.parentRunId"] == runs["audit of churn"].info.run_id
    assert data.metrics["cv_mean"] == float(honest)
    assert set(data.metrics) == {"cv_mean", "cv_deviation", "test", "inflation", "test_inflation"}
    assert data.params["dropped_columns"] == "refund"
    logged = repr([(each.info.user_id, each.data.to_dictionary()) for each in found])
    assert not [word for word in ("quartz", "leaves", repr(getpass.getuser()), str(root)) if word in logged]


def test_the_variable_of_mlflow_names_the_store_and_the_environment_is_left_as_it_was(store, tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", store)
    before = dict(os.environ)
    assert track(ARENA, "renewal", tmp_path, None) == store
    assert dict(os.environ) == before
    client = MlflowClient(store)
    experiment = client.get_experiment_by_name("leakward").experiment_id
    assert len(client.search_runs([experiment], "params.target = 'renewal'")) == 3
    assert not (tmp_path / ".leakward").exists()


def test_a_deleted_experiment_is_named(store, tmp_path):
    track(ARENA, "churn", tmp_path, store)
    client = MlflowClient(store)
    client.delete_experiment(experiment := client.get_experiment_by_name("leakward").experiment_id)
    try:
        with pytest.raises(InputError, match="'leakward' is deleted"):
            track(ARENA, "churn", tmp_path, store)
    finally:
        client.restore_experiment(experiment)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def briefly(seconds, sleep=time.sleep):
    # Another test's library may have left a thread that sleeps.
    if seconds >= 0.1 and threading.current_thread() is threading.main_thread():
        pytest.fail("it waited to try again")
    sleep(seconds)


def test_a_dead_server_is_given_up_at_once_and_the_model_is_still_saved(quick, closed_port, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(time, "sleep", briefly)
    arena = quick(leaky(), tracking=f"http://meera:tangerine@127.0.0.1:{closed_port}/?token=saffron")
    assert (arena.tracking, arena.model_path) == (None, str(Path("models/best.skops")))
    assert told(arena, f"could not write to http://127.0.0.1:{closed_port}/ (no answer)")
    assert not [word for word in ("meera", "tangerine", "saffron") if word in repr(arena)]


@pytest.mark.parametrize("secret", ["tange/rine", "tange@rine", "tange?rine", "tange#rine"])
def test_no_part_of_an_odd_password_is_shown(tmp_path, secret):
    with pytest.raises(InputError, match="could not write to nothing://") as raised:
        track(ARENA, "churn", tmp_path, f"nothing://meera:{secret}@store/runs")
    assert not [word for word in ("meera", "tange", "rine") if word in str(raised.value)]


def test_a_database_that_does_not_open_is_given_up_at_once(quick, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "sleep", briefly)
    assert told(quick(customers(), tracking=f"sqlite:///{tmp_path}"), "were not tracked")


def test_a_store_of_another_mlflow_says_how_to_upgrade_it(store, tmp_path):
    track(ARENA, "churn", tmp_path, store)
    with (
        closing(sqlite3.connect(store.removeprefix("sqlite:///"))) as made,
        closing(sqlite3.connect(tmp_path / "old.db", isolation_level=None)) as old,
    ):
        made.backup(old)
        old.execute("UPDATE alembic_version SET version_num = 'earlier'")
    with pytest.raises(InputError, match="mlflow db upgrade"):
        track(ARENA, "churn", tmp_path, f"sqlite:///{tmp_path}/old.db")
