"""A real Spark, with two executor processes, beside DuckDB."""

import os
import sys

import numpy as np
import psutil
import pytest

import leakward
from leakward.model.errors import InputError
from tests.support.tables import clean, leaky, outcome

pytestmark = [pytest.mark.needs("java"), pytest.mark.xdist_group("spark"), pytest.mark.timeout(600)]


@pytest.fixture(scope="module", autouse=True)
def cluster(tmp_path_factory):
    import pyspark
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_HOME", os.path.dirname(pyspark.__file__))  # noqa: PTH120
        patch.chdir(tmp_path_factory.mktemp("spark"))
        settings = {"spark.ui.enabled": "false", "spark.log.level": "OFF", "spark.driver.maxResultSize": "20m"}
        session = SparkSession.Builder().master("local-cluster[2,1,1024]").config(map=settings).getOrCreate()
        yield session
        session.stop()


def both(*arguments, **options):
    return [outcome(leakward.audit(*arguments, **options, engine=engine)) for engine in ("duckdb", "spark")]


def test_both_engines_find_the_same_in_a_split():
    train, test = leaky()
    train.to_csv("train [1].csv", index=False, sep=";", decimal=",", date_format="%d/%m/%Y")
    test.to_parquet("test.parquet", index=False)
    duck, spark = both("train [1].csv", "y", "test.parquet", group="patient", time="day")
    assert spark == duck
    assert len(duck[0]) == 9
    executors = [
        p for p in psutil.Process().children(recursive=True) if "CoarseGrainedExecutorBackend" in " ".join(p.cmdline())
    ]
    assert len(executors) == 2


def test_both_engines_find_the_same_in_a_quantity_and_keep_gaps_apart():
    rng = np.random.default_rng(0)
    shops = rng.integers(0, 400, 2000)
    train = clean(2000)[["b"]].assign(
        shop=[f"s{shop}" for shop in shops], y=rng.uniform(1, 50, 400)[shops], p=1.0, q=np.nan
    )
    train["rest"] = train["y"] / train["b"]
    train.to_json("train.jsonl", orient="records", lines=True)
    duck, spark = both("train.jsonl", "y", train[:50].assign(p=np.nan, q=1.0))
    assert spark == duck
    assert [kind for kind, *_ in duck[0]] == ["categorical_target_leakage", "target_leakage"]


def test_both_engines_count_a_duplicate_once():
    table = clean(200).assign(refund=lambda rows: rows["a"].where(rows["y"] == 1))
    duck, spark = both(table.loc[table.index.repeat(3)].assign(id=range(600)), "y")
    assert spark == duck
    assert [kind for kind, *_ in duck[0]] == ["duplicate_rows", "id_like", "target_leakage"]


def test_a_row_of_the_wrong_length_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n" + "1,2\n" * 300 + "3\n")
    with pytest.raises(InputError, match=r"a\.csv:302"):
        leakward.audit("a.csv", "y", engine="spark")
