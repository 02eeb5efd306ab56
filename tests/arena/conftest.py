import os
from functools import partial

import pytest

from leakward.arena.families import FAMILIES
from tests.arena.tables import arena_of

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"  # the tests import MLflow themselves


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    """One for all tests, since MLflow takes seconds to make its tables."""
    return f"sqlite:///{tmp_path_factory.mktemp('store') / 'runs.db'}"


@pytest.fixture
def only():
    def keep(family):
        for other in [name for name in FAMILIES if name != family]:
            del FAMILIES[other]

    order = dict(FAMILIES)
    yield keep
    FAMILIES.clear()
    FAMILIES.update(order)


@pytest.fixture
def run(tmp_path, store, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(arena_of, folder=tmp_path, tracking=store)


@pytest.fixture
def quick(run, only):
    only("linear")
    return run
