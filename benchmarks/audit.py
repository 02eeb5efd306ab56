"""An audit beside LeakLens's, on an invented table of 30 columns with a test split, and then on more and more rows."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

PLANTED = {("split_overlap", None), ("target_leakage", "refund")}


def write(folder: Path, rows: int) -> None:
    """A fifth as many test rows, of which 100 are training rows. One column gives the label away."""
    columns = [f"round(noise(i, {k}) % 1000000 / 1000, 3) AS number_{k}" for k in range(16)]
    columns += [f"noise(i, {k}) % {5 * k} AS count_{k}" for k in range(16, 22)]
    columns += [f"'kind ' || noise(i, {k}) % {k} AS kind_{k}" for k in range(22, 28)]
    label = "(noise(i, 0) % 1000000 / 1000 + noise(i, 99) % 1000 > 1200)"
    columns += [f"CASE WHEN {label} THEN 1 + noise(i, 98) % 500 ELSE 0 END AS refund", f"{label}::INTEGER AS label"]
    with duckdb.connect() as db:
        db.execute("CREATE MACRO noise(i, k) AS hash(hash(i * 100 + k)); SET enable_progress_bar = false")
        for name, span in (("train", (0, rows)), ("test", (rows - 100, rows + rows // 5 - 100))):
            db.sql(f"SELECT {', '.join(columns)} FROM range{span} t(i)").write_csv(str(folder / f"{name}.csv"))


def measure(command: list[str], folder: Path) -> tuple[float, float, float]:
    """Seconds of CPU, seconds, and the most MiB in memory."""
    start = time.perf_counter()
    with (folder / "report.json").open("w") as report:
        arguments = ["train.csv", "--test", "test.csv", "--target", "label", "--json"]
        process = subprocess.Popen([*command, *arguments], cwd=folder, stdout=report, stderr=subprocess.DEVNULL)
        _, _, usage = os.wait4(process.pid, 0)
    found = {(each["kind"], each["column"]) for each in json.loads((folder / "report.json").read_text())["findings"]}
    if "leakward" in command and found != PLANTED:
        sys.exit(f"The findings are {found}, and not those that were planted.")
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("leaklens", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000_000, 3_000_000, 10_000_000])
    options = parser.parse_args()
    ours, theirs = [sys.executable, "-m", "leakward", "audit"], [str(options.leaklens.absolute())]
    print("| Tool | Rows | CPU, s | Time, s | Memory, MiB |")
    for rows in options.rows:
        tools = (
            {"Leakward": ours, "LeakLens": theirs} if rows == options.rows[0] and options.rounds else {"Leakward": ours}
        )
        with tempfile.TemporaryDirectory() as name:
            write(Path(name), rows)
            rounds = [
                [measure(command, Path(name)) for command in tools.values()]
                for _ in range(options.rounds if len(tools) > 1 else 1)
            ]
        for tool, costs in zip(tools, zip(*rounds, strict=True), strict=True):
            cpu, seconds, memory = map(statistics.median, zip(*costs, strict=True))
            print(f"| {tool} | {rows:,} | {cpu:.1f} | {seconds:.1f} | {memory:.0f} |", flush=True)
        if len(tools) > 1:
            ratios = [a[0] / b[0] for a, b in rounds]
            print(f"Ratio of CPU: {statistics.median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})", flush=True)


if __name__ == "__main__":
    main()
