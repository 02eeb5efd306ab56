import asyncio
import multiprocessing
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from prometheus_client import CollectorRegistry

from benchmarks import drift as simulation
from leakward import Monitor, watch
from leakward.monitor import monitoring
from leakward.monitor.history import MOST_FLOWS
from tests.support.project import EMAIL


def report(score=100, *severities, flows=(), status="new"):
    return {
        "verdict": "pass",
        "trust_score": score,
        "findings": [{"severity": each} for each in severities],
        "flows": [{"vendor": vendor, "data": data, "status": status} for vendor, data in flows],
    }


def feed(monitor, scores):
    return [(number, alert.kind) for number, score in enumerate(scores, 1) for alert in monitor.record(report(score))]


def noisy(centre, spread, runs, seed=0):
    chance = random.Random(f"{centre} {seed}")
    return [min(100, max(0, round(chance.gauss(centre, spread)))) for _ in range(runs)]


@pytest.mark.parametrize("name", ["Normal, deviation 8", "A high finding in 10%"])
def test_under_one_in_a_hundred_steady_deployments_alert(name):
    assert simulation.false_alarms(simulation.STEADY[name], range(101)) <= 1


@pytest.mark.parametrize("name", ["Always 100", "Normal, deviation 5", "A high finding in 10%"])
def test_a_drop_of_ten_is_caught_within_thirty_runs(name):
    steady = simulation.STEADY[name]
    assert max(simulation.delays(steady, simulation.shifted(steady), range(100), after=30)) <= 30


@pytest.mark.parametrize("spread", [0, 5, 15])
@pytest.mark.parametrize("seed", range(5))
def test_one_incident_is_one_alert_and_one_recovery(spread, seed):
    scores = noisy(80, spread, 200, seed) + noisy(70, spread, 900, seed) + noisy(80, spread, 500, seed + 9)
    (fell, first), (rose, second) = feed(Monitor(), scores)
    assert (first, second, fell > 200, rose > 1100) == ("drift", "recovery", True, True)


def test_a_second_incident_is_alerted_again():
    kinds = [kind for _, kind in feed(Monitor(), [100] * 50 + ([85] * 40 + [100] * 40) * 2)]
    assert kinds == ["drift", "recovery"] * 2


@pytest.mark.parametrize(
    "scores",
    [[100] * 3 + [0] * 15, [100] * 300 + [0, 0] + [100] * 99, [100] * 300 + [95] * 700, [60] * 99 + [100] * 300],
    ids=["too early", "a blip", "less than drop", "a rise"],
)
def test_what_is_no_drift(scores):
    assert feed(Monitor(), scores) == []


def test_a_slow_decline_is_caught():
    assert [kind for _, kind in feed(Monitor(), [100 - number // 200 for number in range(4000)])] == ["drift"]


def test_a_lower_level_can_be_accepted():
    monitor = Monitor()
    feed(monitor, [100] * 50 + [85] * 30)
    monitor.reset_baseline()
    assert [kind for _, kind in feed(monitor, [85] * 50 + [70] * 30)] == ["drift"]


def test_a_severity_or_a_flow_is_alerted_the_first_time_only():
    alerts = []
    monitor = Monitor(on_alert=alerts.append)
    monitor.record(report(flows=[("stripe", "card")], status="accepted"))
    for _ in range(3):
        monitor.record(report(65, "high", flows=[("stripe", "card"), ("openai", "email")]))
    monitor.record(report(50, "critical", flows=[("openai", "email")]))
    monitor.record(report(flows=[("stripe", "email")], status="allowed"))
    assert [(alert.severities, alert.flows) for alert in alerts] == [
        (("high",), (("openai", "email"),)),
        (("critical",), ()),
        ((), (("stripe", "email"),)),
    ]
    assert alerts[0].to_dict()["flows"] == [["openai", "email"]]


def test_runs_that_saw_nothing_do_not_raise_the_score_and_are_alerted_if_they_go_on():
    with watch() as run:
        pass
    monitor = Monitor()
    monitor.record(report(65))
    kinds = [alert.kind for _ in range(90) for alert in monitor.record(run.report)]
    assert (kinds, monitor.score) == (["blind"], 65)
    assert feed(monitor, [65] * 9) == [(5, "recovery")]


def test_state_survives_a_restart_at_any_run(project):
    scores = noisy(90, 3, 60) + noisy(75, 3, 40) + noisy(90, 3, 40, 1)
    reports = [report(score, "low", flows=[("openai", "email")]) for score in scores]
    steady = Monitor()
    expected = [steady.record(each) for each in reports]
    assert [Monitor(state="state/monitor.json").record(each) for each in reports] == expected
    assert [alert.kind for alerts in expected for alert in alerts] == ["first_seen", "drift", "recovery"]


@pytest.mark.parametrize("text", ["{", "[]", '{"leakward_monitor": 2}', '{"leakward_monitor": 1}'])
def test_state_that_cannot_be_read_is_left_alone(project, caplog, text):
    monitor = Monitor(state=project.write("state.json", text))
    monitor.record(report(70))
    assert (monitor.score, project.read("state.json"), "state.json" in caplog.text) == (70, text, True)


def test_memory_is_bounded(project):
    monitor = Monitor()
    flows = [[(f"host{number}-{part}.example", "email") for part in range(9)] for number in range(2000)]
    alerts = [alert for each in flows for alert in monitor.record(report(flows=each))]
    assert "no later one is announced" in alerts[-1].message
    assert (len(monitor._history.flows), len(monitor._history.drift.scores)) == (MOST_FLOWS, 500)


def test_threads_share_a_monitor_and_a_callback_may_use_it():
    scores = []
    monitor = Monitor(on_alert=lambda _: scores.append(monitor.score))
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(monitor.record, [report(65, "high")] * 400))
    registry = CollectorRegistry()
    registry.register(monitor)
    assert scores == [65]
    assert registry.get_sample_value("leakward_monitor_runs_total", {"verdict": "pass"}) == 400
    assert registry.get_sample_value("leakward_monitor_score") == 65


def test_an_async_callback_runs_on_the_loop_and_its_calls_are_no_part_of_the_run(url):
    async def main():
        told = asyncio.Event()

        async def notify(_):
            requests.post(url, json={"on_call": EMAIL})
            told.set()

        async with watch() as run:
            Monitor(on_alert=notify).record(report(65, "high"))
            await told.wait()
        return run.report.flows

    assert asyncio.run(main()) == ()


async def dawdle(_):
    await asyncio.sleep(0.01)


def test_an_async_callback_leaves_the_threads_loop_alone():
    def work():
        asyncio.set_event_loop(loop := asyncio.new_event_loop())
        Monitor(on_alert=dawdle).record(report(65, "high"))
        loop.close()
        return asyncio.get_event_loop() is loop

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(work).result()


def test_an_alert_whose_callback_is_cancelled_is_logged(caplog):
    async def job():
        monitor.record(report(65, "high"))

    monitor = Monitor(on_alert=dawdle)
    asyncio.run(job())
    assert "Seen for the first time" in caplog.text
    assert 'errors_total{source="callback"} 1' in monitor.metrics()


def test_runs_whose_only_body_was_unread_give_no_score(url):
    with watch() as run:
        requests.post(url, data=iter([EMAIL.encode()]))
    monitor = Monitor()
    assert ([alert.kind for _ in range(35) for alert in monitor.record(run.report)], monitor.score) == (["blind"], None)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_while_another_thread_records_can_record():
    monitor = Monitor()
    monitoring._LOCK.acquire()
    threading.Timer(0.1, monitoring._LOCK.release).start()
    child = multiprocessing.get_context("fork").Process(target=monitor.record, args=(report(),), daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0


def test_sampling_takes_its_share_and_leaves_the_applications_seed_alone():
    before = random.getstate()
    taken = [sum(monitor.should_sample() for _ in range(20_000)) for monitor in map(Monitor, (0, 0.05, 1))]
    assert (taken[0], 750 < taken[1] < 1250, taken[2], random.getstate()) == (0, True, 20_000, before)


@pytest.mark.parametrize("options", [{"sample": 5}, {"drop": 0}, {"on_alert": "slack"}])
def test_a_bad_argument_is_refused_at_the_start(options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        Monitor(**options)
