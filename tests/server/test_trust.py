import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from leakward.model.summary import Summary
from leakward.server.receiving import receive
from leakward.server.standing import standing
from leakward.store import history, projects
from tests.server.trusting import POLICY, Tenant, ago, no_result, summary
from tests.support.project import EMAIL
from tests.support.serving import served

PASS, FAIL = "pass 100/100", "fail 65/100"
STORIES = {
    "a pass after a failure": ([summary("fail", test=2), summary()], "current", PASS),
    "a failure after a pass": ([summary(test=2), summary("fail")], "current", FAIL),
    "an older pass after a failure": ([summary("fail"), summary(test=2)], "late", FAIL),
    "the earlier pass again": ([summary(test=2), summary("fail"), summary(test=2)], "duplicate", FAIL),
    "the same run judged more mildly": ([summary("fail"), summary()], "late", FAIL),
    "the same run under a lax policy": ([summary(), summary(policy={"default": "allow"})], "current", "lax policy"),
    "a failure that comes late": ([summary(), summary("fail", test=2)], "current", FAIL),
    "a retry after a late failure": ([summary(), summary("fail", test=2), summary()], "duplicate", FAIL),
    "a third job in between": ([summary(), summary("fail", test=3), summary(test=2)], "late", FAIL),
    "a retried failure": ([summary("fail", test=2), summary(), summary("fail", test=2)], "duplicate", PASS),
    "an older, milder failure": ([summary("fail"), summary("fail", test=2, trust_score=90)], "late", FAIL),
    "an older crash": ([summary("fail"), summary("incomplete", test=2)], "late", FAIL),
    "an ancient failure": ([summary("fail"), summary("fail", test=90, trust_score=0)], "current", "fail 0/100"),
    "a stale run, touched up": ([summary(test=31), summary(test=31, policy={"allow_rules": 0})], "late", "stale"),
    "a fresh scan with an old run": ([summary(code=0, test=90)], "current", "stale"),
    "a failing scan with an old run": ([summary("fail", code=0, test=90)], "current", FAIL),
    "a fresh scan with an earlier run": ([summary("fail", code=3, test=2), summary(code=1, test=4)], "late", FAIL),
    "a mended scan with the same run": ([summary("fail", code=3, test=2), summary(code=1, test=2)], "current", PASS),
    "the failed stage left out": ([summary("fail", test=2), summary(code=1, test=None)], "current", "partial"),
    "the other stage, from before": ([summary("fail"), summary(code=2, test=None)], "late", FAIL),
    "each stage mended alone": (
        [summary("fail", code=4, test=4), summary(code=1, test=None), summary(test=2)],
        "current",
        "partial",
    ),
    "tests that never started": ([summary(code=2, test=2), summary(code=1, test=None)], "current", "partial"),
    "a failure from a clock that is ahead": ([summary(), summary("fail", test=-400)], "current", FAIL),
    "a broken config": ([summary(), no_result()], "current", "incomplete"),
    "a pass from before the config broke": ([no_result(), summary()], "late", "incomplete"),
    "a pass after the config is mended": ([no_result(2), summary()], "current", PASS),
}


@pytest.fixture
def tenant(server):
    return Tenant(server)


@pytest.mark.parametrize(("uploads", "outcome", "badge"), STORIES.values(), ids=STORIES)
def test_no_order_of_uploads_flatters(tenant, uploads, outcome, badge):
    assert (tenant.upload(*uploads), tenant.badge()) == (outcome, badge)


def test_a_retry_is_acknowledged_and_kept_once(tenant):
    assert [tenant.call("POST", "runs", summary()).status_code for _ in range(2)] == [201, 200]
    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(tenant.upload, [summary("fail")] * 6))
    assert sorted(outcomes) == ["current", *["duplicate"] * 5]
    assert "2 runs in all, of which 1 failed" in tenant.page()


def test_a_pass_from_the_future_is_refused(tenant):
    reply = tenant.call("POST", "runs", summary(test=-1))
    assert (reply.status_code, tenant.badge()) == (400, "no runs")
    assert "Set the clock" in reply.text


def test_time_greys_a_badge_and_lets_a_stage_go(tmp_path):
    path = tmp_path / "server.db"
    project, _ = projects.create(path, "Bot")
    projects.publish(path, project, "bot")

    def state(upload, days):
        return receive(path, project, Summary(**upload), ago(days))[1].state

    assert state(summary("fail", test=-400), 50) == "fail"
    assert state(summary(code=21, test=None), 21) == "partial"
    assert state(summary(code=19, test=None), 19) == "pass"
    current = history.published(path, "bot").current
    assert [standing(current, ago(19 - days)).color for days in (30, 30.001)] == ["green", "grey"]
    assert state(summary(code=18, test=18), 18) == "pass"  # the date in the future holds nothing back


@pytest.mark.parametrize(
    "change",
    [
        {"findings": [EMAIL]},
        {"verdict": EMAIL},
        {"tiers": [EMAIL]},
        {"tiers": []},
        {"stages": {"test": EMAIL}},
        {"stages": {"test": "2026-02-30T00:00:00Z"}},
        {"stages": {"test": ago(1), "note": EMAIL}},
        {"stages": {}},
        {"policy": {**POLICY, "hosts": [EMAIL]}},
        {"policy": {**POLICY, "allow_rules": "2"}},
        {"policy": None},
        {"problem": {"cause": "no_lock", "noticed": ago(0)}},
        {"trust_score": 101},
        {"color": "green"},
        {"format": 2},
    ],
    ids=lambda change: next(iter(change)),
)
def test_only_the_closed_summary_is_taken(tenant, change):
    reply = tenant.call("POST", "runs", {**summary(), **change})
    assert (reply.status_code, tenant.badge()) == (422, "no runs")
    assert EMAIL not in reply.text


def test_a_token_touches_only_its_own_project(server, tenant):
    other = Tenant(server)
    tenant.upload(summary("fail", test=2))
    refusals = set()
    for method, route, body in (
        ("POST", "runs", summary()),
        ("POST", "publish", {"slug": "x"}),
        ("DELETE", "publish", {}),
    ):
        for project, token in ((tenant.id, other.token), (tenant.id, None), ("0" * 16, tenant.token)):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            reply = server.request(method, f"/api/projects/{project}/{route}", json=body, headers=headers)
            refusals.add((reply.status_code, reply.text))
    assert [status for status, _ in refusals] == [401]
    assert (tenant.badge(), other.badge()) == (FAIL, "no runs")


def test_no_route_changes_a_run(tenant):
    assert {tenant.call(method, "runs").status_code for method in ("PUT", "PATCH", "DELETE")} == {405}


def test_a_page_that_is_taken_down_keeps_its_slug_and_its_runs(server, tenant):
    tenant.upload(summary("fail"))
    assert tenant.call("DELETE", "publish").json() == {"slug": None}
    assert {server.get(f"/a/{tenant.slug}{end}").status_code for end in ("", "/badge.svg", "/badge.json")} == {404}
    assert Tenant(server).call("POST", "publish", {"slug": tenant.slug}).status_code == 409
    for slug in (f"new-{tenant.id}", tenant.slug):
        assert tenant.call("POST", "publish", {"slug": slug}).json() == {"slug": slug}
    assert (tenant.badge(), server.get(f"/a/new-{tenant.id}").status_code) == (FAIL, 404)


@pytest.mark.parametrize("slug", ["", "Bot", "a/b", "-a", "a\n", "é", "a" * 65])
def test_a_slug_is_plain(tenant, slug):
    assert tenant.call("POST", "publish", {"slug": slug}).status_code == 422


def test_badges_agree_and_are_not_cached(server, tenant):
    tenant.upload(summary("fail"))
    picture, endpoint = (server.get(f"/a/{tenant.slug}/badge.{kind}") for kind in ("svg", "json"))
    expected = {"label": "leakward", "message": FAIL, "color": "c0262d", "isError": True, "cacheSeconds": 300}
    assert endpoint.json() == {"schemaVersion": 1, **expected}
    assert 'fill="#c0262d"' in picture.text
    assert f">{FAIL}<" in picture.text
    assert {picture.headers["cache-control"], endpoint.headers["cache-control"]} == {"no-store"}
    assert server.head(picture.url).headers["content-type"] == "image/svg+xml"


def test_a_locked_database_holds_up_nothing_else(server, tenant):
    with closing(sqlite3.connect(tenant.database)) as holder, ThreadPoolExecutor(45) as pool:
        holder.execute("BEGIN EXCLUSIVE")
        waiting = [pool.submit(server.get, f"/a/{tenant.slug}") for _ in range(45)]
        assert {server.get("/health").status_code for _ in range(20)} == {200}
        assert not any(each.done() for each in waiting)
        refused = waiting[0].result()
        holder.rollback()
    assert refused.status_code == 503
    assert "server.db" not in refused.text
    assert tenant.badge() == "no runs"


def test_every_acknowledged_upload_survives_a_kill(project):
    acknowledged, enough = [], threading.Event()

    def keep_uploading(first):
        with suppress(httpx.TransportError):
            for number in range(first, 100_000, 3):
                upload = summary("fail", policy={"allow_rules": number})
                if tenant.call("POST", "runs", upload).status_code == 201:
                    acknowledged.append(upload)
                if len(acknowledged) >= 25:
                    enough.set()

    with served(project) as client, ThreadPoolExecutor(3) as pool:
        tenant = Tenant(client)
        uploaders = pool.map(keep_uploading, range(3))
        was_enough = enough.wait(60)
        client.process.kill()
        list(uploaders)
    assert was_enough
    with served(project) as tenant.client:
        assert tenant.badge() == FAIL
        assert {tenant.upload(upload) for upload in acknowledged} == {"duplicate"}


def test_serving_creates_no_file_and_sees_a_later_project(project):
    with served(project) as client:
        assert client.get("/a/bot").status_code == 404
        assert client.post("/api/projects/0/runs", json=summary()).status_code == 401
        assert [path.name for path in project.path.iterdir()] == [".git"]
        assert Tenant(client).upload(summary()) == "current"


def test_a_public_server_keeps_projects_only_in_a_named_database(public, project):
    own, token = projects.create(public.project.path / ".leakward" / "server.db", "Bot")
    reply = public.post(f"/api/projects/{own}/runs", json=summary(), headers={"Authorization": f"Bearer {token}"})
    assert (reply.status_code, public.get("/capabilities").json()["trust_pages"]) == (404, False)
    with served(project, "--public", "--database", ".leakward/server.db") as client:
        assert Tenant(client).upload(summary()) == "current"


def test_strangers_cannot_crowd_out_an_upload(project):
    with served(project, "--public", "--database", ".leakward/server.db", "--rate", "2") as client:
        tenant = Tenant(client)
        assert [tenant.call("POST", "runs", summary(), "wrong").status_code for _ in range(3)] == [401, 401, 429]
        assert (tenant.upload(summary("fail")), tenant.badge()) == ("current", FAIL)
