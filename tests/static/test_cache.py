"""A rescan, and a scan by workers, give exactly what a cold scan in one process does."""

import random
from dataclasses import replace

import pytest

from leakward.policy.settings import Policy
from leakward.static import analysis, cache, scanning, workers
from leakward.static.python import modules

BODIES = [
    "return value",
    "return 'x'",
    "logging.info(value)",
    "return m{a}.f(value)",
    "m{a}.f(m{b}.f(value.email))",
    "stripe.Customer.create(name=m{a}.f(value))",
    "m{a}.Box(value.phone).show()",
    "value.post_to_{a}(value.ssn)",
    "return m{a}.SHARED",
]


def module(rng, number, count):
    a, b = rng.randrange(count), rng.randrange(count)
    lines = [rng.choice(BODIES).format(a=a, b=b) for _ in range(3)]
    return "\n" * rng.randrange(3) + (
        f"import logging, stripe, m{a}, m{b}\nSHARED = {rng.choice(['[]', 'row.iban'])}\n"
        f"def f(value):\n    {lines[0]}\n"
        f"class Box:\n    def __init__(self, kept):\n        self.kept = kept\n"
        f"    def show(self):\n        value = self.kept\n        {lines[1]}\n"
        f"    def post_to_{number}(self, value):\n        {lines[2]}\n"
    )


@pytest.fixture
def modules_of(write):
    def modules_of(rng, count):
        return write({f"m{number}.py": module(rng, number, count) for number in range(count)})

    return modules_of


def scan(root, **options):
    return replace(scanning.scan_paths([root], root, Policy(), **options), created="")


@pytest.mark.parametrize("seed", range(4))
def test_a_rescan_after_any_edit_is_a_cold_scan(write, modules_of, seed):
    rng = random.Random(seed)
    root = modules_of(rng, 30)
    seen = {scan(root).passages}
    for _ in range(12):
        number = rng.randrange(30)
        if rng.random() < 0.2:
            (root / f"m{number}.py").unlink(missing_ok=True)
        else:
            write({f"m{number}.py": module(rng, number, 30)})
        again = scan(root)
        assert again == scan(root, cached=False)
        seen.add(again.passages)
    assert len(seen) > 3


def test_a_rescan_reads_only_what_changed(write, modules_of, monkeypatch):
    root = modules_of(random.Random(0), 30)
    scan(root)
    read, load = [], modules.load
    monkeypatch.setattr(modules, "load", lambda file, content: read.append(file) or load(file, content))
    write({"m3.py": "x = 1\n"})
    (root / "m4.py").touch()
    scan(root)
    assert read == ["m3.py"]


def test_a_damaged_or_unwritable_cache_changes_nothing(modules_of, monkeypatch):
    root = modules_of(random.Random(0), 30)
    cold = scan(root)
    stored = list(cache.home().glob("scans/*/*"))
    assert len(stored) > 30
    for path in stored:
        path.write_bytes(path.read_bytes()[:-9])
    assert scan(root) == cold
    monkeypatch.setenv("LEAKWARD_CACHE_DIR", str(root / "m0.py"))
    assert scan(root) == cold


@pytest.mark.parametrize("working", [True, False])
def test_workers_give_what_one_process_does(modules_of, monkeypatch, working):
    root = modules_of(random.Random(0), 200)
    monkeypatch.setattr(analysis, "cores", lambda: 1)
    alone = scan(root, cached=False)
    monkeypatch.setattr(analysis, "cores", lambda: 3)
    if not working:
        monkeypatch.setattr(workers, "_START", "raise SystemExit(1)")
    steps = []
    assert scan(root, progress=lambda *step: steps.append(step)) == alone
    assert (("Reading", 200, 200) in steps) == working
    assert ("Tracing", 200, 200) in steps
    assert scan(root) == alone
