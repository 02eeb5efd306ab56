import asyncio
import contextvars
import json
import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx
import pydantic
import pytest
import requests

from leakward import watch
from leakward.reports import Format, render
from tests.support.project import CARD, EMAIL


def fields(run):
    return {flow.field for flow in run.report.flows}


def spots(run):
    return [spot.kind for spot in run.report.blind_spots]


def send(url, key):
    return requests.post(url, json={key: EMAIL})


def test_a_run_that_saw_nothing_is_incomplete():
    with watch(project="bot") as run:
        pass
    assert (run.report.verdict, spots(run), run.report.scope) == ("incomplete", ["empty_run"], ("bot",))


def test_a_clean_call_passes(url):
    with watch() as run:
        requests.post(url, json={"amount": 12})
    assert (run.report.verdict, run.report.stages, run.report.stats["requests"]) == ("pass", ("production",), 1)


def test_loopback_that_no_vendor_lists_gets_a_notice(project, url):
    (project.path / "leakward.yaml").unlink()
    with watch() as run:
        send(url, "to")
    assert run.report.verdict == "incomplete"
    assert f"Calls to {url.split('/')[2]} were not looked at" in run.report.notices[0]


def test_the_policy_and_the_lock_of_the_tests_apply(project, url):
    project.send({url: {"to": EMAIL}})
    project.leakward("baseline")
    project.write("more.yaml", "rules: [{data: card, stages: [production], action: deny}]")
    with watch(config="more.yaml") as run:
        send(url, "to")
        assert (run.report.verdict, run.report.flows[0].status) == ("pass", "accepted")
        send(url, "cc")
        requests.post(url, json={"card": CARD})
    assert [(each.kind, each.severity) for each in run.report.findings] == [
        ("denied_flow", "critical"),
        ("new_field", "info"),
    ]
    for format in Format:
        assert EMAIL not in render(run.report, format)
        assert CARD not in render(run.report, format)


def test_concurrent_threads_never_mix_though_they_share_a_pool_and_a_client(url):
    names, together = ["alpha", "beta", "gamma", "delta"], threading.Barrier(4)

    def serve(name):
        with watch() as run:
            together.wait()
            for job in [tools.submit(client.post, url, json={name: EMAIL}) for _ in range(10)]:
                job.result()
            together.wait()
        return [(flow.field, flow.count) for flow in run.report.flows], spots(run)

    with httpx.Client() as client, ThreadPoolExecutor(2) as tools, ThreadPoolExecutor(4) as servers:
        assert list(servers.map(serve, names)) == [([(name, 10)], []) for name in names]


def test_concurrent_tasks_never_mix(url):
    async def serve(client, name):
        async with watch() as run:
            await asyncio.gather(*(client.post(url, json={name: EMAIL, "pad": " " * 9000}) for _ in range(3)))
            await asyncio.to_thread(send, url, name)
            await asyncio.get_running_loop().run_in_executor(None, send, url, name)
        return [(flow.field, flow.count) for flow in run.report.flows]

    async def main():
        async with httpx.AsyncClient() as client:
            return await asyncio.gather(serve(client, "alpha"), serve(client, "beta"), client.post(url, json=EMAIL))

    assert asyncio.run(main())[:2] == [[("alpha", 5)], [("beta", 5)]]


def test_a_pool_worker_born_in_the_block_does_not_bring_it_other_jobs(url):
    with ThreadPoolExecutor(1) as pool, ThreadPoolExecutor(1) as elsewhere:
        wait = threading.Event()
        other = elsewhere.submit(lambda: wait.wait() and pool.submit(send, url, "theirs").result())
        with watch() as run:
            pool.submit(send, url, "ours").result()
            wait.set()
            other.result()
    assert (fields(run), spots(run)) == ({"ours"}, [])


def test_a_thread_that_ends_in_the_block_is_part_of_it(url):
    with watch() as run:
        thread = threading.Thread(target=send, args=(url, "ours"), daemon=True)
        thread.start()
        thread.join()
    assert (fields(run), spots(run)) == ({"ours"}, [])


def test_a_worker_that_outlives_the_block_is_a_blind_spot_and_not_a_flow(url):
    jobs = queue.Queue()

    def work():
        for key in iter(jobs.get, None):
            send(url, key)
            jobs.task_done()

    with watch() as run:
        threading.Thread(target=work).start()
        requests.get(url)
        jobs.put("anyones")
        jobs.join()
    jobs.put(None)
    assert (fields(run), spots(run)) == (set(), ["background_call"])


def test_a_call_that_is_still_waiting_when_the_block_ends_counts(url):
    sent, over = threading.Event(), threading.Event()

    def slowly(_):
        sent.set()
        over.wait()
        return httpx.Response(200)

    with ThreadPoolExecutor(1) as pool, httpx.Client(transport=httpx.MockTransport(slowly)) as client:
        with watch() as run:
            pool.submit(client.post, url, json={"late": EMAIL})
            sent.wait()
        over.set()
    assert fields(run) == {"late"}


def streamed(run, url):
    with run:
        requests.get(url)
        yield


def test_a_block_that_is_resumed_in_another_context_cannot_pass(url):
    steps = streamed(run := watch(), url)
    for _ in range(2):
        contextvars.copy_context().run(next, steps, None)
    assert (run.report.verdict, spots(run)) == ("incomplete", ["not_watched"])


def test_interleaved_blocks_say_so(url):
    runs = [watch(), watch()]
    for steps in [streamed(run, url) for run in runs] * 2:
        next(steps, None)
    assert [spots(run) for run in runs] == [["not_watched"]] * 2


def test_a_block_may_be_in_a_generator_that_is_consumed_in_place(url):
    list(streamed(run := watch(), url))
    assert run.report.verdict == "pass"


def test_an_outer_block_has_the_calls_of_an_inner_one(url):
    with watch() as outer:
        with watch() as inner:
            send(url, "both")
        send(url, "after")
    assert (fields(outer), fields(inner)) == ({"both", "after"}, {"both"})


def test_the_applications_error_goes_on_and_the_run_cannot_pass(url):
    def failing():
        with run:
            requests.get(url)
            raise KeyError(EMAIL)

    run = watch()
    with pytest.raises(KeyError):
        failing()
    assert (run.report.verdict, spots(run)) == ("incomplete", ["command_failed"])
    assert EMAIL not in json.dumps(run.report.to_dict())


@dataclass
class Customer:
    email: str


class Slotted:
    __slots__ = ("email",)

    def __init__(self, email):
        self.email = email


class Validated(pydantic.BaseModel):
    email: str


@pytest.mark.parametrize(
    "content", [{"email": EMAIL}, Customer(EMAIL), Slotted(EMAIL), Validated(email=EMAIL), json.dumps({"email": EMAIL})]
)
def test_an_event_is_recorded_by_hand(content):
    with watch() as run:
        run.record("tool_call", content, to="stripe")
    assert [(flow.vendor, flow.country, flow.field) for flow in run.report.flows] == [
        ("stripe", "US", "tool_call.email")
    ]


@pytest.mark.parametrize(
    ("to", "vendor", "severity"),
    [
        ("https://api.openai.com/v1", "openai", "high"),
        ("crm.example.com", "crm.example.com", "high"),
        ("generic", "generic", "high"),
        ("logs", "logs", "medium"),
        ("local", "local", "medium"),
    ],
)
def test_an_events_recipient(to, vendor, severity):
    with watch() as run:
        run.record("note", EMAIL, to=to)
    assert (run.report.flows[0].vendor, run.report.findings[0].severity) == (vendor, severity)


def test_an_event_that_cannot_be_recorded_is_a_blind_spot():
    circle = []
    circle.append(circle)
    with watch() as run:
        run.record("note", "fine", to="stripe")
        for content, to in ((EMAIL, "strpie"), (circle, "stripe"), (iter([EMAIL]), "stripe"), (b"\xff", "stripe")):
            run.record("note", content, to=to)
    run.record("note", EMAIL)
    assert (run.report.verdict, spots(run)) == ("incomplete", ["not_watched"] * 5)
    assert "Did you mean 'stripe'?" in run.report.blind_spots[0].detail


@pytest.mark.parametrize(("content", "to"), [("hello", "9845021736"), (object(), "stripe")])
def test_a_refused_event_is_not_quoted(caplog, content, to):
    with watch() as run:
        run.record("sms", content, to=to)
    assert "not_watched" in spots(run)
    assert to not in caplog.text + json.dumps(run.report.to_dict())
