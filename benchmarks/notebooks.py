"""The pipeline rules beside LeakLens: the time to scan one notebook from a cold start, and accuracy.

The scripts are data/Experiment1 of github.com/tahh1/data-leakage-detection, labelled by that project's authors.
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OVERLAPS = ("resample_", "augment_", "evaluated_on_")
PREPROCESSING = ("_before_split", "_outside_cv", "fit_on_")
COLUMNS = {"preprocessing": "preproc GT", "overlap": "overlap GT"}


def seconds(command: list[str], folder: Path) -> float:
    """Python's compiled files are kept, as they are in an installed package. Nothing else is."""
    variables = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder / "compiled"), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True)
    if done.returncode not in (0, 1, 3) or not done.stdout:
        sys.exit(f"{command[0]} ended with status {done.returncode}.")
    return time.perf_counter() - start


def speed(notebooks: list[Path], peer: Path, rounds: int) -> None:
    commands = [sys.executable, "-m", "leakward", "scan", "--no-cache", "a.ipynb"], [str(peer), "--scan", "a.ipynb"]
    medians = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for notebook in notebooks:
            shutil.copy(notebook, folder / "a.ipynb")
            pairs = [[seconds(command, folder) for command in commands] for _ in range(rounds + 1)][1:]
            medians.append(
                [*map(statistics.median, zip(*pairs, strict=True)), statistics.median(a / b for a, b in pairs)]
            )
    for title, values in zip(("Leakward, s", "LeakLens, s", "Ratio"), zip(*medians, strict=True), strict=True):
        print(f"| {title} | {statistics.median(values):.2f} | {min(values):.2f}-{max(values):.2f} |")


def family(finding: dict[str, str]) -> str | None:
    kind = finding["kind"]
    if finding["severity"] in ("low", "info") or kind.startswith("tuning_"):
        return None
    return (
        "overlap" if kind.startswith(OVERLAPS) else "preprocessing" if any(p in kind for p in PREPROCESSING) else None
    )


def reported(command: list[str], script: Path) -> set[str | None]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(script, Path(folder) / "a.py")
        done = subprocess.run([*command, "a.py", "--json"], cwd=folder, capture_output=True)
    return set(map(family, json.loads(done.stdout)["findings"]))


def accuracy(checkout: Path, peer: Path) -> None:
    leaks: dict[Path, set[str]] = {}
    with (checkout / "data" / "Additional Labeled Data.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter=";"):
            if (script := checkout / "data" / "Experiment1" / f"{row['File']}.py").exists():
                leaks.setdefault(script, set()).update(name for name, column in COLUMNS.items() if row[column] == "1.0")
    tools = {
        "Leakward": [sys.executable, "-m", "leakward", "scan", "--only", "pipeline"],
        "LeakLens": [str(peer), "--scan"],
    }
    for tool, command in tools.items():
        found = {script: reported(command, script) for script in leaks}
        for name in COLUMNS:
            labelled, flagged = ({s for s in leaks if name in source[s]} for source in (leaks, found))
            print(f"| {tool} | {name} | {len(labelled & flagged)} of {len(labelled)} | {len(flagged - labelled)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("leaklens", type=Path)
    parser.add_argument("--notebooks", type=Path, help="a folder of notebooks to time")
    parser.add_argument("--labelled", type=Path, help="a checkout of the labelled scripts")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not (options.notebooks or options.labelled):
        parser.error("give --notebooks, --labelled or both")
    if options.notebooks:
        speed(sorted(options.notebooks.glob("*.ipynb")), options.leaklens.absolute(), options.rounds)
    if options.labelled:
        accuracy(options.labelled, options.leaklens.absolute())


if __name__ == "__main__":
    main()
