import gzip
import io
import json
import subprocess
import sys

import httpx
import pytest

import leakward
from tests.support.project import CARD, EMAIL
from tests.support.serving import audit, csv, served
from tests.support.tables import clean, leaky

SOURCE = """\
from openai import OpenAI
def ask(user):
    return OpenAI().responses.create(model="m", input=user.email)
"""


def timeless(report):
    return {**report, "created": None, "commit": None}


def test_health_has_the_status_and_the_version(server):
    assert server.get("/health").json() == {"status": "ok", "version": leakward.__version__}


def test_capabilities_state_the_limits_of_each_mode(server, public):
    own, open_ = server.get("/capabilities").json(), public.get("/capabilities").json()
    assert [own["limits"][name] for name in ("upload_bytes", "rows")] == [8 << 20, 50_000]
    assert [open_["limits"][name] for name in ("upload_bytes", "rows", "columns")] == [4 << 20, 5_000, 200]
    assert ("/predict" in own["routes"], "/predict" in open_["routes"]) == (True, False)


def test_inspect_lists_the_columns(server):
    found = server.post("/inspect", files={"file": ("t.csv", csv(clean(50)))}).json()
    assert found["rows"] == 50
    assert [(each["name"], each["type"]) for each in found["columns"][2:4]] == [("visits", "number"), ("plan", "text")]


def test_an_audit_is_what_the_command_prints(server):
    train, test = map(csv, leaky())
    (server.project.path / "train.csv").write_bytes(train)
    (server.project.path / "test.csv").write_bytes(test)
    flags = "--target y --test test.csv --group patient --time day --threshold 0.9 --ai --intelligence --json"
    printed = json.loads(server.project.leakward("audit", "train.csv", *flags.split(), status=1).stdout)
    fields = {"group": "patient", "time": "day", "threshold": 0.9, "include_ai": True, "include_intelligence": True}
    assert timeless(audit(server, train, test=test, **fields).json()) == timeless(printed)


def test_a_scan_is_what_the_command_prints(server):
    server.project.write("bot.py", SOURCE)
    printed = json.loads(server.project.leakward("scan", "bot.py", "--json", "--ai", status=1).stdout)
    replied = server.post("/scan", json={"source": SOURCE, "name": "bot.py", "include_ai": True}).json()
    assert replied["findings"][0]["kind"] == "denied_flow"
    assert timeless(replied) == {**timeless(printed), "partial": False}


def test_a_public_server_does_not_use_the_projects_config(public):
    assert [each["kind"] for each in public.post("/scan", json={"source": SOURCE}).json()["findings"]] == ["new_flow"]


def test_a_name_is_a_label_and_no_file_is_read(server):
    server.project.write("helper.py", SOURCE)
    for body in ({"source": "", "name": "helper.py"}, {"source": "import helper\nhelper.ask(user)"}):
        assert server.post("/scan", json=body).json()["findings"] == []


def test_hypotheses_come_only_on_request_and_change_nothing(server):
    table = csv(clean().assign(y_next_month=lambda t: t["visits"] % 3))
    plain, advised = (audit(server, table, include_ai=wanted).json() for wanted in (False, True))
    assert advised.pop("ai")["hypotheses"]
    assert timeless(plain) == timeless(advised)
    assert "ai" in server.post("/scan?include_ai=true", json={"source": "x = 1"}).json()


def _written(method):
    def write(frame):
        getattr(frame, method)(buffer := io.BytesIO(), **({} if method == "to_feather" else {"index": False}))
        return buffer.getvalue()

    return write


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("t.tsv", lambda t: t.to_csv(index=False, sep="\t").encode("utf-16")),
        ("t", lambda t: t.to_csv(index=False, sep=";", decimal=",").encode("cp1252")),
        ("t.csv.gz", lambda t: gzip.compress(csv(t))),
        ("t.json", lambda t: t.to_json(orient="records").encode()),
        ("t.json", lambda t: t.to_json(orient="split").encode()),
        ("t.jsonl", lambda t: t.to_json(orient="records", lines=True).encode("utf-8-sig")),
        ("t.parquet", _written("to_parquet")),
        ("t.feather", _written("to_feather")),
        ("t.xlsx", _written("to_excel")),
        ("<b>[*]'é.csv", csv),
    ],
)
def test_every_format_is_read_where_no_file_can_be_written(public, name, write):
    table = clean(200).assign(copy=lambda t: t["y"] * 7)
    report = audit(public, write(table), name).json()
    assert [(each["kind"], each["column"], each["file"]) for each in report["findings"]] == [
        ("target_leakage", "copy", name)
    ]
    assert not list(public.project.temp.iterdir())


def test_detect_counts_code_points_and_gives_no_value(server):
    text = f"\N{GRINNING FACE} Write to {EMAIL}, card {CARD}"
    reply = server.post("/detect", json={"text": text})
    assert [text[each["start"] : each["end"]] for each in reply.json()["detections"]] == [EMAIL, CARD]
    assert EMAIL not in reply.text
    assert CARD not in reply.text


@pytest.mark.parametrize(("format", "start"), [("html", "<!doctype"), ("md", "## Leakward"), ("text", "Leakward")])
def test_other_formats(server, format, start):
    assert server.post(f"/scan?format={format}", json={"source": SOURCE}).text.startswith(start)


@pytest.mark.parametrize(
    ("fields", "status", "said"),
    [
        ({"target": "vists"}, 400, "train.csv: there is no column 'vists' for `target`. Did you mean 'visits'?"),
        ({"threshold": "nan"}, 422, "`threshold`"),
        ({"target": ""}, 422, "`target`: Field required."),
    ],
)
def test_a_bad_field_is_named(server, fields, status, said):
    reply = audit(server, csv(clean(50)), **fields)
    assert (reply.status_code, said in reply.json()["detail"]) == (status, True)


def test_an_error_never_quotes_the_body(server):
    for body in ({"source": [EMAIL]}, [EMAIL], {"source": "", "config": EMAIL}):
        reply = server.post("/scan", json=body)
        assert (reply.status_code, EMAIL in reply.text) == (422, False)


def test_a_model_from_the_arena_predicts_and_only_from_its_folder(project):
    clean(200).to_csv(project.path / "train.csv", index=False)
    project.leakward("audit", "train.csv", "--target", "y", "--arena")
    (project.path / "outside.skops").write_bytes((project.path / "models/best.skops").read_bytes())
    (project.path / "models/link.skops").symlink_to(project.path / "outside.skops")
    project.write("models/broken.skops", "not a model")
    rows = [{"a": a, "b": 20, "visits": 3, "plan": "plus"} for a in (-9, 9)]
    with served(project) as client:
        for name in ("best.skops", "models/best.skops", str(project.path / "models/best.skops")):
            assert client.post("/predict", json={"rows": rows, "model_path": name}).json()["predictions"] == [0, 1]
        refused = {
            "../outside.skops": 400,
            "models/../outside.skops": 400,
            str(project.path / "outside.skops"): 400,
            "link.skops": 400,
            "broken.skops": 400,
            "best.joblib": 400,
            "outside.skops": 404,
            "x" * 999 + ".skops": 404,
        }
        for name, status in refused.items():
            assert client.post("/predict", json={"rows": rows, "model_path": name}).status_code == status


def test_a_public_server_has_no_predict(public):
    assert public.post("/predict", json={"rows": []}).status_code == 404


@pytest.mark.parametrize(("name", "is_public"), [("app", False), ("public_app", True)])
def test_uvicorn_can_import_it(project, name, is_public):
    command = [sys.executable, "-m", "uvicorn", f"leakward.server:{name}", "--port", "0"]
    with subprocess.Popen(command, cwd=project.path, env=project.env, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "running on" in line).split()[4]
            assert httpx.get(f"{address}/capabilities", trust_env=False).json()["public"] is is_public
            assert httpx.post(f"{address}/detect", json={"text": EMAIL}, trust_env=False, timeout=60).json()[
                "detections"
            ]
        finally:
            process.terminate()


def test_a_port_in_use_and_a_bad_origin_are_explained(server, project):
    assert "Change --host or --port" in project.leakward("serve", "--port", server.base_url.port, status=2).stderr
    assert "is not an origin" in project.leakward("serve", "--allow-origin", "*", status=2).stderr
