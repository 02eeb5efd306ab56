"""Files at the edges of their formats: wide, sparse, gzipped, damaged, or without a header."""

import gzip
import io
import json
import re
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from leakward.datasets.tables import files
from leakward.datasets.tables.duck import Duck
from leakward.datasets.tables.loading import load
from leakward.datasets.tables.table import Options
from leakward.model.errors import InputError, TooLargeError

TABLE = pd.DataFrame({"a": range(30), "y": [0, 1] * 15})


def read(name, content, **limits):
    """The number of rows, and the names of the columns."""
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    with closing(Duck(Path.cwd())) as engine:
        loaded = load(engine, files.parts(name, "train"), [], Options("y", **limits), Path.cwd())
        return engine.rows("SELECT count(*) FROM train")[0][0], [column.name for column in loaded.columns]


def saved(write, **options):
    write(buffer := io.BytesIO(), **options)
    return buffer.getvalue()


def lines(records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize("layout", [json.dumps, lines, lambda records: json.dumps({"rows": records})])
@pytest.mark.parametrize(
    ("records", "shape"),
    [
        ([{"y": i % 2, **{f"k{j}": i * j for j in range(249)}} for i in range(30)], (30, 250)),
        ([{"y": i % 2, f"k{i % 40}": 1} for i in range(400)], (400, 41)),
        ([{"y": 1, "a": 2}, *[{}] * 400], (1, 2)),
        ([{"y": i % 2, "cell": {f"k{i}_{j}": j or "x" for j in range(50)}} for i in range(400)], (400, 1)),
    ],
    ids=["wide", "sparse", "mostly empty", "many keys in a cell"],
)
def test_records_may_have_many_or_rare_keys(layout, records, shape):
    rows, names = read("a.json", layout(records))
    assert (rows, len(names)) == shape


def test_keys_are_counted_over_all_records():
    with pytest.raises(TooLargeError, match="100,000 columns, and the limit is 2,000"):
        read("a.jsonl", lines({f"k{i}": 1} for i in range(100_000)))


def test_a_workbook_without_sheets_is_refused():
    with zipfile.ZipFile(io.BytesIO(saved(TABLE.to_excel))) as whole, zipfile.ZipFile(out := io.BytesIO(), "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, re.sub(rb"<sheet [^>]*>", b"", whole.read(name)))
    with pytest.raises(InputError, match="the workbook has no sheets"):
        read("a.xlsx", out.getvalue())


def test_a_sheet_that_no_memory_holds_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "y"
    with pytest.raises(InputError, match="needs more memory"):
        read("a.xlsx", saved(book.save))


def test_a_feather_file_that_aborts_its_reader_is_refused(capfd):
    whole, length = saved(TABLE.to_feather, compression="uncompressed"), (30 * 8).to_bytes(8, "little")
    with pytest.raises(InputError, match=r"cannot be read as Feather\. It is damaged"):
        read("a.feather", whole.replace(length, (9000).to_bytes(8, "little"), 1))
    assert not capfd.readouterr().err


@pytest.mark.parametrize("name", ["a.parquet.gz", "a.feather.gz", "a.xlsx.gz", "a.parquet", "a.json"])
def test_any_format_may_be_gzipped_whatever_its_name(name):
    content = {
        "parquet": TABLE.to_parquet(),
        "feather": saved(TABLE.to_feather),
        "xlsx": saved(TABLE.to_excel, index=False),
        "json": TABLE.to_json(orient="records").encode(),
    }[name.split(".")[1]]
    assert read(name, gzip.compress(content)) == (30, ["a", "y"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", lambda: "title\n" + TABLE.to_csv(index=False) + ",\n" * 50),
        ("a.xlsx", lambda: saved(TABLE.to_excel, index=False)),
        ("a.json", lambda: TABLE.to_json(orient="records")),
        ("a.json", lambda: TABLE.to_json(orient="split")),
        ("a.json", TABLE.to_json),
    ],
)
def test_the_row_limit_is_inclusive(name, content):
    assert read(name, content(), most_rows=30)[0] == 30
    with pytest.raises(TooLargeError, match="over 29 rows"):
        read(name, content(), most_rows=29)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "title\na,b,y\n" + "1,1,0\n" * 300 + "1\n"),
        ("a.json", json.dumps({"columns": ["a", "y"], "data": [[1, 0]] * 300 + [[1]]})),
    ],
    ids=["csv", "json"],
)
def test_a_copy_stops_at_the_row_limit_and_never_meets_a_later_fault(name, content):
    with pytest.raises(TooLargeError, match="over 10 rows"):
        read(name, content, most_rows=10)


@pytest.mark.parametrize("first", ["Priya Sharma,Mumbai,HIV positive,1", "Priya Sharma,Mumbai,Mumbai,1"])
def test_a_name_above_other_names_is_no_header(first):
    with pytest.raises(InputError, match="so it is no header") as raised:
        read("a.csv", f"{first}\n" + "Rahul Verma,Pune,none,0\n" * 30)
    assert not re.search("Priya|Mumbai|HIV", str(raised.value))


def test_headers_may_look_like_names():
    names = ["Full Name", "Mean Radius", "Victoria", "Jordan", "Priya Sharma", "John Smith", "y"]
    row = "Rahul Verma,1.5,3,Rahul Verma,412,strongly agree,0\n"
    assert read("a.csv", ",".join(names) + "\n" + row * 30) == (30, names)
