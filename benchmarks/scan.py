"""A scan beside ``ast.parse`` and Semgrep, on a copy of a project, in one run: CPU, time and memory.

Each round also scans again after an edit to a random file, and checks the result against a cold scan's.
"""

import argparse
import contextlib
import json
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import psutil

from leakward.static.files import Selection

PARSE = """
import ast, sys, warnings
warnings.simplefilter("ignore")
for name in open(sys.argv[1]).read().splitlines():
    try:
        ast.parse(open(name, "rb").read())
    except SyntaxError:
        pass
"""
RULE = """
rules:
  - id: personal-data-is-sent
    mode: taint
    languages: [python]
    severity: WARNING
    message: Personal data is sent.
    pattern-sources:
      - patterns:
          - pattern-either: [{pattern: $X.$NAME}, {pattern: '$X["$NAME"]'}, {pattern: '$X.get("$NAME", ...)'}]
          - metavariable-regex: {metavariable: $NAME, regex: '.*(email|phone|address|first_name|last_name)$'}
    pattern-sinks:
      - patterns:
          - pattern: $CLIENT.$CALL(...)
          - metavariable-regex:
              {metavariable: $CALL, regex: '^(debug|info|warning|error|post|send|create|capture|track|set_user)'}
"""
# Semgrep does not parse a file that lacks the words of a rule, which is most files for this one.
NARROW_RULE = """
rules:
  - id: email-to-three-sdks
    mode: taint
    languages: [python]
    severity: WARNING
    message: An email address is sent.
    pattern-sources: [{pattern: $X.email}, {pattern: '$X["email"]'}]
    pattern-sinks: [{pattern: sentry_sdk.$F(...)}, {pattern: stripe.$C.$F(...)}, {pattern: $C.capture(...)}]
"""
EDIT = "\n\ndef added_{}(user):\n    import logging\n    logging.info(user.email)\n"


class Cost(NamedTuple):
    cpu: float
    seconds: float
    mebibytes: float


def measure(command: list[str], folder: Path, **variables: str) -> Cost:
    """Of the command with all the processes that it starts."""
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(command, cwd=folder, env={**os.environ, **variables}, **quiet)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        time.sleep(0.05)
    if process.returncode not in (0, 1, 3):
        sys.exit(f"{command[0]} ended with status {process.returncode}.")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(cpu, time.perf_counter() - start, peak / 2**20)


def scan(work: Path, *options: str) -> tuple[Cost, object]:
    command = [sys.executable, "-m", "leakward", "scan", "-o", str(work / "report.json"), *options]
    cost = measure(command, work / "code", LEAKWARD_CACHE_DIR=str(work / "cache"))
    return cost, {**json.loads((work / "report.json").read_text()), "created": None}


def one_round(work: Path, semgrep: Path, edited: Path) -> dict[str, Cost]:
    code, costs = work / "code", {}
    for name in ("all", "scanned"):
        costs[f"ast.parse, {name} files"] = measure([sys.executable, "-c", PARSE, str(work / name)], code)
    peer = [str(semgrep), "scan", "--config", str(work / "rule.yaml"), "--metrics=off", "--disable-version-check"]
    for name, rule in (("Semgrep", RULE), ("Semgrep, a narrow rule", NARROW_RULE)):
        (work / "rule.yaml").write_text(rule)
        costs[name] = measure([*peer, "--no-git-ignore", "."], code, PATH=f"{semgrep.parent}:{os.environ['PATH']}")
    shutil.rmtree(work / "cache", ignore_errors=True)
    costs["Leakward, cold"], first = scan(work)
    text = edited.read_text(encoding="utf-8")
    # One function changes, everything below it moves, and a flow is added.
    changed = re.sub(r"(?m)^( +)(return )", r"\1pass\n\1\2", text, count=1) + EDIT.format(len(text))
    edited.write_text(changed, encoding="utf-8")
    costs["Leakward, after an edit"], again = scan(work)
    if again == first or again != scan(work, "--no-cache")[1]:
        sys.exit(f"The scan after an edit to {edited} is not that of a cold scan.")
    costs["Leakward, cold, with tests"], _ = scan(work, "--no-cache", "--include-tests")
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("semgrep", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    rounds: dict[str, list[Cost]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        code = shutil.copytree(options.project, work / "code", symlinks=True, ignore=shutil.ignore_patterns(".git"))
        for name in ("all", "scanned"):
            files = Selection(code, tests=name == "all").find([code]).files
            (work / name).write_text("\n".join(files))
            print(f"{name}: {len(files)} files, {sum(len((code / f).read_bytes().splitlines()) for f in files)} lines")
        with_code = [file for file in files if b"    return " in (code / file).read_bytes()]
        for file in random.Random(1).sample(with_code, options.rounds):
            for name, cost in one_round(work, options.semgrep.absolute(), code / file).items():
                rounds[name].append(cost)
    print("| | CPU, s | Time, s | Memory, MiB | CPU over the cold scan's | The cold scan's over it |")
    for name, costs in rounds.items():
        cpu, seconds, memory = map(statistics.median, zip(*costs, strict=True))
        ratios = [cost.cpu / cold.cpu for cost, cold in zip(costs, rounds["Leakward, cold"], strict=True)]
        spreads = [f"{statistics.median(r):.2f} ({min(r):.2f}-{max(r):.2f})" for r in (ratios, [1 / r for r in ratios])]
        print(f"| {name} | {cpu:.1f} | {seconds:.1f} | {memory:.0f} | {' | '.join(spreads)} |")


if __name__ == "__main__":
    main()
