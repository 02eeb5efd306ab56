import gzip
import io
import json
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import sleep

import pandas as pd
import psutil
import pytest
from starlette.testclient import TestClient

from leakward.server.application import create
from leakward.server.settings import Settings
from tests.support.project import EMAIL
from tests.support.serving import audit, csv, served
from tests.support.tables import clean


def archive(entries):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in entries.items():
            file.writestr(name, content)
    return buffer.getvalue()


def understated(content):
    """An archive whose one entry claims to be ten bytes."""
    whole = archive({"sheet.xml": content})
    return whole.replace(len(content).to_bytes(4, "little"), (10).to_bytes(4, "little"))


def long_cells():
    return pd.DataFrame({"y": [str(n) + "x" * 400_000 for n in range(100)]}).to_parquet(compression="zstd")


@pytest.mark.parametrize(
    ("name", "content", "status", "said"),
    [
        ("t.csv", lambda: b"a,y\n" + b"1" * (4 << 20), 413, "over 4 MiB"),
        ("t.csv", lambda: b"a,y\n" + b"1,0\n" * 5001, 413, "over 5,000 rows"),
        ("t.csv", lambda: csv(pd.DataFrame([range(201)]).add_prefix("c")), 413, "the limit is 200"),
        ("t.csv.gz", lambda: gzip.compress(b"1,0\n" * (9 << 20), 1), 413, "expands to over 32 MiB"),
        ("t.csv", lambda: gzip.compress(gzip.compress(b"a,y\n1,0\n")), 400, "compressed twice"),
        ("t.csv.gz", lambda: gzip.compress(b"a,y\n1,0\n")[:-6], 400, "damaged"),
        ("t.xlsx", lambda: archive({"sheet.xml": b" " * (33 << 20)}), 413, "expands to over 32 MiB"),
        ("t.xlsx", lambda: understated(b" " * (33 << 20)), 400, "damaged"),
        ("t.xlsx", lambda: archive({"../../x.xml": b""}), 400, "must not lead out"),
        ("t.xlsx", lambda: archive({f"{n}.xml": b"" for n in range(1001)}), 413, "1,000 entries"),
        ("t.parquet", long_cells, 413, "expands to over 32 MiB"),
        ("t.parquet", lambda: b"PAR1 and no more", 400, "damaged"),
        ("../t.csv", lambda: b"a,y\n1,0\n", 400, "must not lead out"),
        ("/etc/t.csv", lambda: b"a,y\n1,0\n", 400, "must not lead out"),
        ("t.csv", lambda: b"", 400, "t.csv: the file is empty."),
    ],
)
def test_an_upload_is_refused_with_the_cause(public, name, content, status, said):
    reply = audit(public, content(), name)
    assert (reply.status_code, said in reply.json()["detail"]) == (status, True), reply.text


def test_the_row_limit_is_inclusive_and_counts_for_the_test_file(public):
    assert audit(public, csv(clean(5000))).json()["stats"]["rows"] == 5000
    assert audit(public, csv(clean(50)), test=csv(clean(5001))).json()["detail"].startswith("test.csv: it has over")


def test_a_declared_size_is_refused_before_the_body_is_sent(public):
    with socket.create_connection(("127.0.0.1", public.base_url.port), timeout=30) as connection:
        connection.sendall(b"POST /scan HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_of_no_declared_size_is_cut_off(public):
    assert public.post("/scan", content=(b" " * 65536 for _ in range(70))).status_code == 413


def test_a_large_upload_is_not_spooled_to_disk(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    with TestClient(create(Settings.of({}, public=True))) as client:
        table = csv(clean(100).assign(note="x" * 20_000))
        assert client.post("/inspect", files={"file": ("t.csv", table)}).json()["rows"] == 100


@pytest.mark.parametrize(
    "body", [{"text": "x", **dict.fromkeys(map(str, range(9999)), 0)}, {"text": [[]] * 9999}], ids=["keys", "lists"]
)
def test_json_of_many_small_values_is_refused_unparsed(public, body):
    assert "a few fields" in public.post("/detect", json=body).json()["detail"]
    assert public.post("/detect", json={"text": json.dumps(body)}).status_code == 200


def test_detections_are_counted_but_not_all_listed(public):
    reply = public.post("/detect", json={"text": f"{EMAIL} " * 2001}).json()
    assert (reply["total"], len(reply["detections"])) == (2001, 2000)


def test_only_listed_origins_may_call(public):
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for origin, status in (("https://tools.example.com", 200), ("https://other.example", 403), ("null", 403)):
        allowed = origin if status == 200 else None
        reply = public.post("/detect", json={"text": ""}, headers={"Origin": origin})
        assert (reply.status_code, reply.headers.get("access-control-allow-origin")) == (status, allowed)
        asked = public.options("/detect", headers={"Origin": origin, **preflight})
        assert asked.headers.get("access-control-allow-origin") == allowed


def test_a_name_that_was_pointed_at_loopback_is_refused(server):
    statuses = [
        server.get("/", headers={"Host": host}).status_code for host in ("rebound.example", "localhost:1", "[::1]")
    ]
    assert statuses == [403, 200, 200]


def test_the_rate_is_limited_for_each_client_but_not_for_health(project):
    with served(project, "--public", "--rate", 2) as client:
        replies = [client.post("/scan", json={}) for _ in range(3)]
        assert [reply.status_code for reply in replies] == [422, 422, 429]
        assert 0 < int(replies[-1].headers["retry-after"]) <= 30
        assert client.get("/health").status_code == 200
        assert client.post("/scan", json={}, headers={"X-Forwarded-For": "203.0.113.9"}).status_code == 422


def test_stuck_work_blocks_neither_health_nor_later_requests(project):
    with served(project, "--public", "--workers", 1) as client, ThreadPoolExecutor(4) as threads:
        client.post("/detect", json={"text": ""})
        [worker] = psutil.Process(client.process.pid).children()
        worker.suspend()
        waiting = [threads.submit(client.post, "/detect", json={"text": ""}) for _ in range(4)]
        while not any(each.done() for each in waiting):
            sleep(0.02)
        assert client.get("/health").status_code == 200
        assert [each.result().status_code for each in waiting if each.done()] == [429]
        worker.kill()
        assert sorted(each.result().status_code for each in waiting) == [200, 200, 413, 429]


def test_work_that_takes_too_long_is_ended():
    settings = Settings.of({}, public=True)
    with TestClient(create(replace(settings, limits=replace(settings.limits, seconds=0.01)))) as client:
        reply = client.post("/scan", json={"source": "x = 1"})
    assert (reply.status_code, "more than the 0.01 s" in reply.text) == (413, True)


def test_workers_end_with_the_server(project):
    with served(project) as client:
        client.post("/detect", json={"text": ""})
        workers = psutil.Process(client.process.pid).children()
        client.process.kill()
        while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers):
            sleep(0.02)
    assert len(workers) == 1
