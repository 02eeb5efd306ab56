"""Seeded simulations: how often a steady deployment raises a drift alert, and how soon a drop is caught."""

import argparse
import random
import statistics
from collections.abc import Callable

from leakward.monitor.drift import Drift

Source = Callable[[random.Random], float]
DROP = 10


def normal(centre: float, spread: float) -> Source:
    return lambda chance: chance.gauss(centre, spread)


def findings(high: float, medium: float = 0) -> Source:
    """A run has a high finding, and a medium one, with these chances."""
    return lambda chance: 100 - 35 * (chance.random() < high) - 15 * (chance.random() < medium)


def shifted(source: Source) -> Source:
    return lambda chance: source(chance) - DROP


STEADY = {
    "Always 100": findings(0),
    "Normal, deviation 5": normal(85, 5),
    "Normal, deviation 8": normal(80, 8),
    "Normal, deviation 15": normal(70, 15),
    "A high finding in 2% of runs": findings(0.02),
    "A high finding in 10%": findings(0.1),
    "A high in 10%, a medium in 30%": findings(0.1, 0.3),
}
# More findings, worth 10 points on average. That is harder to see than every score falling by 10.
MORE_OFTEN = {
    "Always 100": findings(DROP / 35),
    "A high finding in 2% of runs": findings(0.02 + DROP / 35),
    "A high finding in 10%": findings(0.1 + DROP / 35),
    "A high in 10%, a medium in 30%": findings(0.1 + DROP / 35, 0.3),
}


def feed(drift: Drift, source: Source, chance: random.Random, runs: int) -> list[int]:
    """The numbers of the runs that raised a drift alert."""
    changes = (drift.add(round(min(100, max(0, source(chance)))), DROP) for _ in range(runs))
    return [number for number, change in enumerate(changes, 1) if change and change.has_fallen]


def false_alarms(source: Source, seeds: range) -> int:
    return sum(bool(feed(Drift(), source, random.Random(seed), 1000)) for seed in seeds)


def delays(steady: Source, fallen: Source, seeds: range, before: int = 200, after: int = 300) -> list[float]:
    result = []
    for seed in seeds:
        drift, chance = Drift(), random.Random(seed)
        feed(drift, steady, chance, before)
        result.append(min(feed(drift, fallen, chance, after), default=float("inf")))
    return result


def caught(found: list[float]) -> str:
    return f"{sum(delay <= 30 for delay in found) / len(found):.1%} ({statistics.median(found):g})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deployments", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--before", type=int, default=200, help="steady runs before the drop")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.deployments)
    print("| Steady scores | Alerted in 1,000 runs | Every score 10 lower | More high findings |\n|---|---|---|---|")
    for name, source in STEADY.items():
        lower = caught(delays(source, shifted(source), seeds, given.before))
        more = caught(delays(source, MORE_OFTEN[name], seeds, given.before)) if name in MORE_OFTEN else ""
        print(f"| {name} | {false_alarms(source, seeds) / len(seeds):.1%} | {lower} | {more} |", flush=True)


if __name__ == "__main__":
    main()
