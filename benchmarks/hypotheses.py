"""The model behind --ai: grouped cross-validation, and labelled outside code beside the rules and two baselines.

Run it as `python -m benchmarks.hypotheses [CHECKOUT]`. The scripts are data/Experiment1 of
github.com/tahh1/data-leakage-detection at 8103ad7, labelled by that project's authors.
"""

import argparse
import csv
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import leakward
from benchmarks.notebooks import COLUMNS, family
from leakward.advice.hypotheses import classifier, hypothesize
from leakward.model.advice import Ai
from training.corpus import CLEAN, LEARNED, OVERLAP, programs
from training.fitting import fit

FOLDS = 5
FAMILIES = {LEARNED: "preprocessing", OVERLAP: "overlap"}
WORDS = {"preprocessing": re.compile(rb"fit_transform"), "overlap": re.compile(rb"SMOTE|[Rr]esample|OverSampler")}
HEAD = "Precision | Recall | False-positive rate |"


def row(title: str, outcomes: Iterable[tuple[bool, bool]]) -> None:
    """Each outcome is whether there is a leak, and whether one was flagged."""
    counts = Counter(outcomes)
    found, missed, false, quiet = (counts[leaks, flagged] for leaks in (True, False) for flagged in (True, False))
    shares = (found, found + false), (found, found + missed), (false, false + quiet)
    print(f"| {title} |", *(f"{part / whole:.2f} ({part}/{whole}) |" if whole else "none |" for part, whole in shares))


def cross_validate(grouping: str) -> None:
    corpus = list(programs())
    # Dealt in the order of the files, so that each fold has groups of every sort.
    groups = dict.fromkeys(getattr(program, grouping) for program in corpus)
    fold_of = {group: place % FOLDS for place, group in enumerate(groups)}
    results = []
    for fold in range(FOLDS):
        weights = fit(program for program in corpus if fold_of[getattr(program, grouping)] != fold)
        for program in (program for program in corpus if fold_of[getattr(program, grouping)] == fold):
            results.append((program.kind, {guess.kind for guess in classifier.guesses(program.roles(), weights)}))
    for kind, name in FAMILIES.items():
        row(f"{grouping} ({len(groups)}) | {name}", ((truth == kind, kind in guessed) for truth, guessed in results))
    row(f"{grouping} ({len(groups)}) | either", ((truth != CLEAN, bool(guessed)) for truth, guessed in results))


def labels(checkout: Path) -> dict[Path, dict[str, bool]]:
    """A script leaks if any of its pairs of a fit and an evaluation does."""
    truth: dict[Path, dict[str, bool]] = defaultdict(dict)
    with (checkout / "data" / "Additional Labeled Data.csv").open(encoding="utf-8") as table:
        for line in csv.DictReader(table, delimiter=";"):
            script = checkout / "data" / "Experiment1" / f"{line['File']}.py"
            for name, column in COLUMNS.items():
                if line[column] and script.exists():
                    truth[script][name] = truth[script].get(name, False) or float(line[column]) == 1
    return truth


def guessed(ai: Ai) -> set[str | None]:
    return {FAMILIES[each.kind] for each in ai.hypotheses if each.origin == "model"}


def outside(checkout: Path) -> None:
    truth = labels(checkout)
    flagged: dict[str, dict[Path, set[str | None]]] = defaultdict(dict)
    by_rule: Counter[str] = Counter()
    seconds = 0.0
    for script in truth:
        sources = [("a.py", content := script.read_bytes())]
        report = leakward.scan_source(content, "a.py", only="pipeline")
        start = time.process_time()
        shown = hypothesize(report, sources)
        seconds += time.process_time() - start
        by_rule.update(each.kind for each in shown.hypotheses if each.origin == "rule")
        rules = set(map(family, report.to_dict()["findings"]))
        for tool, families in {
            "The model alone": guessed(hypothesize(replace(report, findings=()), sources)),
            "The scan's rules": rules,
            "The rules, and what `--ai` adds": rules | guessed(shown),
            "`--ai` where the rules are silent": guessed(shown),
            "A search for a word": {name for name, pattern in WORDS.items() if pattern.search(content)},
            "Flag every script": set(COLUMNS),
        }.items():
            flagged[tool][script] = set(families)
    for name in COLUMNS:
        for tool, found in flagged.items():
            scripts = [script for script in truth if name in truth[script]]
            if "silent" in tool:
                scripts = [script for script in scripts if name not in flagged["The scan's rules"][script]]
            row(f"{name} | {tool}", ((truth[script][name], name in found[script]) for script in scripts))
    print(f"\n{len(truth)} scripts, {seconds:.1f} s of CPU for hypotheses. From rules on names: {dict(by_rule)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, nargs="?", help="the folder that holds data/Experiment1")
    checkout = parser.parse_args().checkout
    if checkout and not (checkout / "data" / "Additional Labeled Data.csv").is_file():
        parser.error(f"{checkout} has no 'data/Additional Labeled Data.csv'")
    print(f"| Held out | Leak | {HEAD}\n{'|---' * 5}|")
    cross_validate("family")
    cross_validate("frame")
    if checkout:
        print(f"\n| Leak | Flagged by | {HEAD}\n{'|---' * 5}|")
        outside(checkout)


if __name__ == "__main__":
    main()
