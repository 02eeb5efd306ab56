"""Writes an arena to MLflow: a run for the audit, and under it one for each model. Only names and scores go there."""

import logging
import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from leakward.model.arena import Arena, Contender, Score
from leakward.model.errors import InputError
from leakward.policy.textfile import shown
from leakward.store.runs import prepare, run_path

EXPERIMENT = "leakward"
_SECONDS = 5
_LONGEST_PARAMETER = 500
_DATABASES = ("sqlite", "postgresql", "mysql", "mssql")
_QUIET = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_DISABLE_AGENT_HINT": "true",
    "MLFLOW_CONFIGURE_LOGGING": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}
_IMPATIENT = {"MLFLOW_HTTP_REQUEST_MAX_RETRIES": "0", "MLFLOW_HTTP_REQUEST_TIMEOUT": str(_SECONDS)}
"""By default, MLflow tries a dead server for minutes. The user's own settings win over these."""


def track(arena: Arena, target: str, root: Path, uri: str | None) -> str:
    """Returns where the runs are, without credentials."""
    uri = uri or os.environ.get("MLFLOW_TRACKING_URI")
    if uri:
        place, artifacts = _without_credentials(uri), None
    else:
        prepare(root)
        store = run_path(root).with_name("mlflow.db").absolute()
        uri, place = _sqlite(store), f"sqlite:///{shown(store)}"
        artifacts = store.with_name("artifacts").as_uri()
    try:
        with _quietly():
            _log(_client(uri), arena, target, artifacts)
    except InputError:
        raise
    except Exception as error:  # each store has its own, and their messages hold the URI
        if "mlflow db upgrade" in str(error):
            raise InputError(f"another version of MLflow made {place}. Run `mlflow db upgrade` on it.") from None
        cause = getattr(error, "error_code", None) or type(error).__name__
        cause = "no answer" if cause == "INTERNAL_ERROR" and uri.startswith("http") else cause
        raise InputError(
            f"MLflow could not write to {place} ({cause}). Check it, or give another --tracking."
        ) from None
    return place


def _sqlite(path: Path) -> str:
    from sqlalchemy import URL

    return str(URL.create("sqlite", database=str(path)))


def _without_credentials(uri: str) -> str:
    """It does not parse the URI, since a password may hold any of the marks that a parser stops at."""
    scheme, mark, rest = uri.partition("://") if re.match(r"[\w+.-]+://", uri) else ("", "", uri)
    if re.search(r"[?#;].*@", rest):  # either side of the @ may be the secret
        return f"{scheme}{mark}…"
    return scheme + mark + re.split(r"[?#;]", rest if rest.startswith("/") else rest.rpartition("@")[2])[0]


@contextmanager
def _quietly() -> Iterator[None]:
    """MLflow takes these settings only from the environment, and starts its telemetry when it is imported."""
    before = {name: os.environ.get(name) for name in (*_QUIET, *_IMPATIENT)}
    level = logging.root.manager.disable
    os.environ.update({**_QUIET, **{name: before[name] or value for name, value in _IMPATIENT.items()}})
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(level)
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value


def _client(uri: str) -> Any:
    import sqlalchemy
    from mlflow import MlflowClient

    if re.split(r"[+:]", uri)[0] in _DATABASES:
        # MLflow would try a database that does not open for 100 seconds, and has no setting for that.
        url = sqlalchemy.make_url(uri)
        if url.get_backend_name() == "sqlite" and url.database:
            Path(url.database).parent.mkdir(parents=True, exist_ok=True)
        can_time_out = url.get_driver_name() in ("psycopg", "psycopg2", "pymysql", "mysqldb")
        settings = {"connect_timeout": _SECONDS} if can_time_out else {}
        sqlalchemy.inspect(sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, connect_args=settings))
    return MlflowClient(uri)


def _log(client: Any, arena: Arena, target: str, artifacts: str | None) -> None:
    found = client.get_experiment_by_name(EXPERIMENT)
    if found and found.lifecycle_stage != "active":
        raise InputError(f"the experiment '{EXPERIMENT}' is deleted. Restore it with `mlflow experiments restore`.")
    experiment = found.experiment_id if found else client.create_experiment(EXPERIMENT, artifacts)
    common = {"target": target, "metric": arena.metric, "validation": arena.validation}
    dropped = {"dropped_columns": ", ".join(arena.dropped_columns), "dropped_rows": arena.dropped_rows}
    best = next((each for each in arena.models if each.name == arena.best), arena.models[0])
    measures = {"as_given": best.as_given.mean, "honest": best.honest.mean, **_inflations(best)}
    parent = _run(client, experiment, f"audit of {target}", {**common, **dropped, "best": arena.best}, measures, {})
    tags = {"mlflow.parentRunId": parent}
    for each in arena.models:
        given = {**common, "family": each.name, "data": "as given", "validation": arena.validation_as_given}
        at_random = {"random_cv_mean": each.random_folds.mean} if each.random_folds else {}
        _run(client, experiment, f"{each.name}, as given", given, _measures(each.as_given) | at_random, tags)
        honest = {**given, **common, **dropped, "data": "honest"}
        measures = {**_measures(each.honest), **_inflations(each)}
        _run(client, experiment, f"{each.name}, honest", honest, measures, tags)


def _inflations(model: Contender) -> dict[str, float]:
    measures = {
        "inflation": model.inflation,
        "test_inflation": model.test_inflation,
        "random_inflation": model.random_inflation,
    }
    return {name: value for name, value in measures.items() if value is not None}


def _measures(score: Score) -> dict[str, float]:
    return {"cv_mean": score.mean, "cv_deviation": score.deviation} | (
        {} if score.test is None else {"test": score.test}
    )


def _run(
    client: Any,
    experiment: str,
    name: str,
    parameters: Mapping[str, object],
    measures: Mapping[str, float],
    tags: Mapping[str, str],
) -> str:
    """Through the client, since ``mlflow.start_run`` would add the user's name and the git remote."""
    from mlflow.entities import Metric, Param

    run: str = client.create_run(experiment, tags=dict(tags), run_name=name[:200]).info.run_id
    now = int(time.time() * 1000)
    client.log_batch(
        run,
        metrics=[Metric(key, value, now, 0) for key, value in measures.items()],
        params=[Param(key, str(value)[:_LONGEST_PARAMETER]) for key, value in parameters.items()],
        synchronous=True,
    )
    client.set_terminated(run)
    return run
