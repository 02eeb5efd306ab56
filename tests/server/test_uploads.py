"""Small uploads that hold much, or that are damaged."""

import gzip
import io
import json
from contextlib import closing

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from leakward.datasets.tables.duck import Duck
from leakward.model.errors import TooLargeError
from leakward.server.memory import memory_folder

EXPANDS = "expands to over 32 MiB"


def feather(table, batches=1, compression="zstd"):
    options = pa.ipc.IpcWriteOptions(compression=compression)
    with pa.ipc.new_file(buffer := io.BytesIO(), table.schema, options=options) as writer:
        for _ in range(batches):
            writer.write_table(table)
    return buffer.getvalue()


def parquet(table):
    pq.write_table(table, buffer := io.BytesIO(), store_schema=False)
    return buffer.getvalue()


def repeated(rows, length):
    return pa.table({"y": pa.DictionaryArray.from_arrays([0] * rows, ["x" * length])})


def written_out(rows, length):
    return repeated(rows, length).cast(pa.schema({"y": pa.string()}))


def damaged():
    whole = feather(pa.table({"a": range(30), "y": range(30)}), compression=None)
    return whole.replace((30 * 8).to_bytes(8, "little"), (9000).to_bytes(8, "little"), 1)


def far_apart():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD4000"] = "y"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def inspect(client, name, content):
    return client.post("/inspect", files={"file": (name, content)})


@pytest.mark.parametrize(
    ("name", "content", "status", "said"),
    [
        ("batches.feather", lambda: feather(written_out(100, 100_000), 100), 413, EXPANDS),
        ("one.feather", lambda: feather(written_out(4000, 100_000)), 413, EXPANDS),
        ("dictionary.feather", lambda: feather(repeated(4000, 500_000)), 413, EXPANDS),
        ("dictionary.parquet", lambda: parquet(repeated(4000, 10_000)), 413, EXPANDS),
        ("huge.parquet", lambda: parquet(repeated(4000, 500_000)), 413, EXPANDS),
        ("apart.xlsx", far_apart, 413, EXPANDS),
        ("damaged.feather", damaged, 400, "It is damaged"),
        ("keys.json", lambda: json.dumps([{f"k{i}": 1 for i in range(100_000)}]), 413, "100,000 columns"),
        ("rows.json", lambda: gzip.compress(b"[" + b'{"y":1},' * 300_000 + b"{}]"), 413, "over 5,000 rows"),
        ("more.json", lambda: gzip.compress(b"[" + b'{"y":1},' * 3_500_000 + b"{}]"), 413, "needs more memory"),
        ("title.csv", lambda: gzip.compress(b"title\na,b,y\n" + b"1,1,0\n" * 5_000_000), 413, "over 5,000 rows"),
        ("blank.csv", lambda: gzip.compress(b"title\na,b,y\n1,1,0\n" + b",,\n" * 9_000_000), 413, "over 5,000 rows"),
    ],
)
def test_an_upload_is_refused_with_the_cause(public, name, content, status, said):
    reply = inspect(public, name, content())
    assert (reply.status_code, said in reply.json()["detail"]) == (status, True), reply.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.feather", lambda: feather(written_out(100, 6000), 40)),
        ("dictionary.parquet", lambda: parquet(repeated(4000, 6000))),
        (
            "shared.feather",
            lambda: feather(pa.table({"y": pa.DictionaryArray.from_arrays([0] * 100, ["x", "x" * 2_000_000])}), 40),
        ),
    ],
)
def test_what_expands_to_less_than_the_limit_is_read(public, name, content):
    assert inspect(public, name, content()).json().get("rows") == 4000


def test_an_engine_without_a_disk_does_not_ask_for_a_larger_one(monkeypatch):
    monkeypatch.setattr("leakward.datasets.tables.duck._MEMORY", 16 << 20)
    with memory_folder() as folder, closing(Duck(folder)) as engine, pytest.raises(TooLargeError, match="this server"):
        engine.store("large", "SELECT hash(range) FROM range(20000000)")
