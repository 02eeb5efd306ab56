"""However a table was saved, it gives the same result, or a message that says what is wrong."""

import gzip
import json
import sys
from functools import cache
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import leakward
from leakward.model.errors import InputError
from tests.support.tables import clean, leaky, outcome

TABLES = [table.drop(columns="note").reset_index(drop=True) for table in leaky()]


def text(table, **options):
    return table.to_csv(index=False, **options)


def saved(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def by_pandas(method, suffix, **options):
    return lambda table, name: getattr(table, method)(name + suffix, **options) or name + suffix


def in_parts(table, name):
    saved(f"{name}/_SUCCESS", "")
    saved(f"{name}/1.csv", text(table[:100]))
    table[100:][table.columns[::-1]].to_parquet(f"{name}/2.parquet", index=False)
    return name


def dated(form):
    return lambda table, name: saved(f"{name}.csv", text(table, date_format=form))


FORMS = {
    "tsv": lambda t, n: saved(f"{n}.tsv", text(t, sep="\t")),
    "unknown suffix": lambda t, n: saved(f"{n} [1].dat", text(t, sep="|")),
    "semicolons and decimal commas": lambda t, n: saved(f"{n}.csv", text(t, sep=";", decimal=",")),
    "a declared delimiter": lambda t, n: saved(f"{n}.csv", "sep=;\n" + text(t, sep=";")),
    "bom and crlf": lambda t, n: saved(f"{n}.csv", text(t, lineterminator="\r\n").encode("utf-8-sig")),
    "mixed line ends": lambda t, n: saved(f"{n}.csv", text(t).replace("\n", "\r\n", 9)),
    "utf-16": lambda t, n: saved(f"{n}.txt", text(t, sep="\t").encode("utf-16")),
    "utf-16 without a mark": lambda t, n: saved(f"{n}.csv", text(t).encode("utf-16-le")),
    "cp1252": lambda t, n: saved(f"{n}.csv", text(t).encode("cp1252")),
    "title rows": lambda t, n: saved(f"{n}.csv", "Patients, 2023\nExported on Monday,,,,,,,,,\n\n" + text(t)),
    "blank rows": lambda t, n: saved(f"{n}.csv", text(t).replace("\n", "\n\n,,,,,,,,,\n", 3) + "\n\n"),
    "a delimiter at each end": lambda t, n: saved(f"{n}.csv", text(t).replace("\n", ",\n")),
    "padded cells": lambda t, n: saved(f"{n}.csv", text(t).replace(",", " , ")),
    "headers in another case": lambda t, n: saved(
        f"{n}.csv", text(t.rename(columns=str.upper if n == "test" else str.title))
    ),
    "marks for gaps": lambda t, n: saved(f"{n}.csv", text(t, na_rep="N/A" if n == "test" else "?")),
    "day first": dated("%d/%m/%Y"),
    "month first": dated("%m/%d/%y %I:%M %p"),
    "utc": dated("%Y-%m-%d %H:%M:%S UTC"),
    "a comma before the clock": dated("%d/%m/%Y, %H:%M"),
    "one column with decimal commas": lambda t, n: saved(
        f"{n}.csv", text(t.assign(a=t["a"].astype(str).str.replace(".", ",")))
    ),
    "types of pandas": lambda t, n: t.assign(
        day=t["day"].dt.to_period("D"), b=t["b"].astype("Sparse[float]"), visits=pd.to_timedelta(t["visits"], unit="s")
    ),
    "names of months": dated("%d %b %Y"),
    "gzip": lambda t, n: saved(f"{n}.csv.gz", gzip.compress(text(t).encode())),
    "gzip by its content": lambda t, n: saved(f"{n}.csv", gzip.compress(text(t).encode())),
    "json": by_pandas("to_json", ".json", orient="records", date_format="iso"),
    "json by column": by_pandas("to_json", ".json", date_format="iso"),
    "json, split": by_pandas("to_json", ".json", orient="split", date_format="iso"),
    "json by row": by_pandas("to_json", ".json", orient="index", date_format="iso"),
    "json under a key": lambda t, n: saved(
        f"{n}.json", '{"rows": ' + t.to_json(orient="records", date_format="iso") + "}"
    ),
    "json with a mark": lambda t, n: saved(
        f"{n}.json", t.to_json(orient="records", date_format="iso").encode("utf-8-sig")
    ),
    "json lines": by_pandas("to_json", ".jsonl.gz", orient="records", lines=True, date_format="iso"),
    "parquet": by_pandas("to_parquet", ".parquet"),
    "feather": by_pandas("to_feather", ".feather"),
    "excel": by_pandas("to_excel", ".xlsx", index=False, startrow=2),
    "a folder": in_parts,
    "a glob": lambda t, n: in_parts(t, n) + "/[0-9].*",
    "polars": lambda t, n: pl.from_pandas(t) if n == "test" else pl.from_pandas(t).lazy(),
    "arrow": lambda t, n: pa.Table.from_pandas(t),
    "categories and single floats": lambda t, n: (
        t.astype({"plan": "category", "a": "float32", "y": bool}) if n == "test" else t
    ),
}


def audited(train, test, **options):
    return outcome(leakward.audit(train, "y", test, group="patient", time="day", **options))


@cache
def expected():
    return audited(*TABLES)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_result(form):
    assert audited(*map(FORMS[form], TABLES, ("train", "test"))) == expected()


def test_the_order_of_day_and_month_is_decided_across_both_files():
    table = clean(60)
    saved("train.csv", text(table[:30].assign(day="20/03/2024")))
    saved("test.csv", text(table[30:].assign(day="04/03/2024")))
    assert [f.kind for f in leakward.audit("train.csv", "y", "test.csv", time="day").findings] == ["temporal_leakage"]
    saved("train.csv", text(table[:30].assign(day="01/04/2024")))
    with pytest.raises(InputError, match=r"'day' may have the day or the month first.*--date-order"):
        leakward.audit("train.csv", "y", "test.csv", time="day")
    assert leakward.audit("train.csv", "y", "test.csv", time="day", date_order="day").findings
    assert not leakward.audit("train.csv", "y", "test.csv", time="day", date_order="month").findings
    assert "--date-order" in leakward.audit("train.csv", "y").notices[0]


def test_a_comma_that_may_be_either_mark():
    saved("a.tsv", "x\ty\n" + "".join(f"{number},500\t{number % 2}\n" for number in range(1, 40)))
    with pytest.raises(InputError, match=r"'x'.*--decimal"):
        leakward.audit("a.tsv", "y")
    assert leakward.audit("a.tsv", "x", decimal=",").stats["target"]["distribution"]["mean"] == 20.5
    assert leakward.audit("a.tsv", "x", decimal=".").stats["target"]["distribution"]["mean"] == 20500


def test_amounts_as_a_spreadsheet_shows_them():
    saved("a.csv", "x,y\n" + "".join(f'"${number},000.50",{number % 2}\n' for number in range(1, 40)))
    assert leakward.audit("a.csv", "x").stats["target"]["distribution"]["mean"] == 20000.5


@pytest.mark.parametrize("form", ["\u2212{}", "({})", "{}-", "(${})"])
def test_other_ways_to_write_a_minus(form):
    saved("a.csv", "x,y\n" + "".join(f"{form.format(number + 0.5)},1\n{number},0\n" for number in range(30)))
    assert leakward.audit("a.csv", "x").stats["target"]["distribution"]["mean"] == -0.25


def test_a_time_in_numbers_is_not_compared_with_dates():
    table = clean().assign(step=1.5, closed=pd.Timestamp("2024-01-01"))
    assert [spot.where for spot in leakward.audit(table, "y", time="step").blind_spots] == ["later dates"]


def test_a_title_that_has_a_comma_above_a_narrow_table():
    assert leakward.audit(saved("a.csv", "Sales, 2023\n" + text(clean()[["a", "b", "y"]])), "y").stats["rows"] == 600


def test_dates_in_an_unknown_form_are_a_blind_spot():
    table = clean().assign(day=pd.Timestamp("2024-01-01"), closed="31/01/2024 at noon")
    assert [spot.where for spot in leakward.audit(table, "y", time="day").blind_spots] == ["closed"]


def test_long_codes_are_not_rounded():
    table = clean().assign(user=[10**17 + number for number in range(600)])
    for train, test in (
        (table[:300], table[300:]),
        (saved("a.csv", text(table[:300])), saved("b.csv", text(table[300:]))),
    ):
        assert not leakward.audit(train, "y", test, group="user").findings


def test_stray_words_among_numbers_are_a_blind_spot():
    table = clean(3000).astype({"a": object})
    table.loc[[5, 2900], "a"] = "broken"
    (spot,) = leakward.audit(saved("a.csv", text(table)), "y").blind_spots
    assert "2 of the values in 'a' cannot be read as a number" in spot.detail


def test_a_column_that_starts_with_gaps_is_still_numbers():
    table = clean(3000)
    table.loc[:2500, "a"] = None
    assert leakward.audit(saved("a.csv", text(table)), "y").stats["column_stats"][0]["type"] == "number"


def test_names_stay_names():
    name = "x\"); DROP TABLE train; --'`{0}"
    table = clean().rename(columns={"y": name + "y"})
    table[name] = table[name + "y"]
    for given in (table, saved("a.csv", text(table))):
        assert [f.column for f in leakward.audit(given, name + "y").findings] == [name]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.csv", "", "a.csv: the file is empty"),
        ("a.csv", "x,y\n", "a.csv: it has no rows"),
        ("a.csv", "x,why\n1,2\n", "no column 'y' for --target"),
        ("a.csv", "maya@fernpost.net,1\nomar@fernpost.net,0\n", "it is no header"),
        ("a.csv", "x;y\n1.234;1\n987;0\n", "a point may mark decimals or thousands"),
        ("a.csv", "x,y,x\n1,2,3\n", "two columns are called 'x'"),
        ("a.csv", "x,y\n1,2\n3,4\n5,6,7\n", "a.csv:4: the row has 3 cells, and the header has 2"),
        ("a.csv", "x,y,z\n1,2,3\n3,4,5\n6\n", "a.csv:4: the row has 1 cell,"),
        ("a.csv", bytes(range(256)) * 9 + bytes(200), "not text"),
        ("a.csv.gz", gzip.compress(b"x,y\n1,2\n" * 99)[:-9], "cannot be read"),
        ("a.parquet", "x,y\n1,2\n", "not a .parquet file"),
        ("a.parquet", "PAR1 and no more", "damaged"),
        ("a.feather", "ARROW1 and no more", "cannot be read as Feather"),
        ("a.xlsx", "PK\x03\x04 and no more", "cannot be read as an Excel file"),
        ("a.json", '{"x": [1,', "a.json:1: it is not valid JSON"),
        ("a.json", "5", "holds no table"),
        ("a.jsonl", '{"y": 1}\n{"y": maya}\n', "damaged"),
        ("a.json", json.dumps([{"x": 1, "y": {"z": 1}}]), "'y' holds lists, objects or bytes"),
    ],
)
def test_bad_input(name, content, says):
    with pytest.raises(InputError) as raised:
        leakward.audit(saved(name, content), "y")
    assert says in str(raised.value)
    assert "maya" not in str(raised.value)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"target": "visit"}, "Did you mean 'visits'?"),
        ({"train": "missing.csv"}, "no such file"),
        ({"train": ".git"}, "the folder has no file"),
        ({"time": "plan"}, "neither times nor numbers"),
        ({"test": pd.DataFrame({"other": [1]})}, "no column in common"),
        ({"threshold": 95}, "at most 1"),
        ({"engine": "sprak"}, "Did you mean 'spark'?"),
        ({"master": "local"}, "--engine spark"),
    ],
)
def test_bad_arguments(options, says):
    with pytest.raises(InputError, match=says.replace("?", r"\?")):
        leakward.audit(**{"train": clean(), "target": "y", **options})


def test_a_personal_value_as_the_name_of_a_column_is_not_shown():
    keyed = saved("a.json", json.dumps({f"maya{number}@fernpost.net": {"a": 1, "y": 0} for number in range(3)}))
    for given in (keyed, clean().rename(columns={"a": "maya@fernpost.net"})):
        with pytest.raises(InputError, match="the name of a column is personal data") as raised:
            leakward.audit(given, "y")
        assert "fernpost" not in str(raised.value)


@pytest.mark.parametrize(("module", "extra"), [("python_calamine", "excel"), ("pyspark.sql", "spark")])
def test_a_missing_extra_gives_its_install_command(monkeypatch, module, extra):
    clean().to_excel("a.xlsx")
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=rf"pip install .*leakward\[{extra}\]"):
        leakward.audit("a.xlsx", "y", engine="spark" if extra == "spark" else "duckdb")
