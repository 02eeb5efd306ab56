"""Whether one feature gives the target away. Only a structure is high: mere strength is a question."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from leakward.datasets.tables import binning, scores
from leakward.datasets.tables.binning import Bins, Target
from leakward.datasets.tables.findings import QUESTION, finding, percent, shares
from leakward.datasets.tables.profile import Floats, Profile
from leakward.datasets.tables.table import Column
from leakward.model.exhibits import Bar, Plot
from leakward.model.finding import Finding
from leakward.model.terms import Severity

HIGH, MEDIUM = Severity.HIGH, Severity.MEDIUM
EXACT = 0.9999
_NEARLY_ALL = 0.999
_STRUCTURAL = 0.95
_LEAST_ROWS = 30
_LEAST_SURPRISE = 8
_MANY_CATEGORIES = 20
_MOST_BARS = 12


class Features:
    def __init__(self, profile: Profile, target: Target, labels: list[str], threshold: float) -> None:
        """``labels`` are the classes as they may be shown."""
        self._profile, self._target, self._labels, self._threshold = profile, target, labels, threshold

    def check(self, column: Column) -> Finding | None:
        bins = binning.of_column(self._profile, self._target, column)
        if bins is None:
            return max(
                (*self._ranks(column), *self._categories(column)), key=lambda each: each.severity.rank, default=None
            )
        found = [*self._structure(column, bins), *self._strength(column, bins)] if len(bins.counts) > 1 else []
        found += [*self._ranks(column), *(() if bins.are_values else self._categories(column))]
        found += self._one_sided(column, bins) if len(bins.counts) > 1 else []
        return max(found, key=lambda each: each.severity.rank, default=None)

    def _found(
        self, column: Column, severity: Severity, detail: str, plot: Plot, *, categorical: bool = False
    ) -> Finding:
        kind = "categorical_target_leakage" if categorical else "target_leakage"
        return finding(
            kind, severity, f"'{column.name}' {detail}.", [column], plot, QUESTION if severity is MEDIUM else ""
        )

    def _is_categorical(self, column: Column, bins: Bins) -> bool:
        return column.type == "text" and len(bins.counts) > max(_MANY_CATEGORIES, len(self._target.classes) + 1)

    def _structure(self, column: Column, bins: Bins) -> Iterator[Finding]:
        if bins.counts.sum() < _LEAST_ROWS:
            return
        if self.determines(bins):
            detail = "determines the target: each of its values goes with one outcome"
            yield self._found(
                column, HIGH, detail, self.plot(column, bins), categorical=self._is_categorical(column, bins)
            )
        if self._profile.has_classes and self.separates(bins):
            yield self._found(
                column, HIGH, "separates the classes without error, by thresholds", self.plot(column, bins)
            )
        for names, halves in self._halves(bins):
            if halves.shape[1] == 2 and halves.sum(axis=0).all() and scores.balanced_accuracy(halves) >= _STRUCTURAL:
                is_pure = (halves.max(axis=1) / halves.sum(axis=1)).max() >= _NEARLY_ALL
                if names[0] == "missing" or (is_pure and len(bins.counts) > _MANY_CATEGORIES):
                    how = "missing" if names[0] == "missing" else "at its most common value"
                    accuracy = f"{scores.balanced_accuracy(halves):.3f}"
                    detail = f"gives the target away by whether it is {how} (balanced accuracy {accuracy})"
                    yield self._found(column, HIGH, detail, self._halves_plot(names, halves, 1))

    def determines(self, bins: Bins) -> bool:
        if not bins.are_values:
            return False
        if not self._profile.has_classes:
            return scores.r_squared(bins.moments) >= EXACT and self._repeats(len(bins.counts))
        return scores.balanced_accuracy(bins.counts) >= _NEARLY_ALL and self._repeats(len(bins.counts))

    def _repeats(self, distinct: int) -> bool:
        """Whether its values repeat for another reason than that whole rows do."""
        return (
            distinct <= len(self._target.classes) + 1 or 2 * distinct <= self._profile.rows - self._profile.duplicates
        )

    @staticmethod
    def separates(bins: Bins) -> bool:
        ranges = sorted(bins.ranges)
        is_known = all(low <= high for low, high in ranges) and len(ranges) > 1
        enough = bins.counts[: len(bins.counts) - bins.has_missing].sum(axis=0)
        is_covered = (
            enough.sum() >= max(_LEAST_ROWS, bins.counts.sum() / 2) and enough.min() >= 2 * scores.LEAST_OF_A_CLASS
        )
        return bool(is_known and is_covered) and all(first[1] < second[0] for first, second in pairwise(ranges))

    def _halves(self, bins: Bins) -> Iterator[tuple[tuple[str, str], Floats]]:
        total = bins.counts.sum(axis=0)
        if bins.has_missing:
            yield ("missing", "present"), np.array([bins.counts[-1], total - bins.counts[-1]])
        if bins.common is not None:
            own = bins.counts[bins.common]
            others = total - own - (bins.counts[-1] if bins.has_missing else 0)
            if others.sum():
                yield ("at its most common value", "not at its most common value"), np.array([own, others])

    def _pure_value(self, column: Column, bins: Bins) -> Iterator[tuple[tuple[str, str], Floats]]:
        """Of a few categories, the largest that has only the rarer of two classes."""
        total = bins.counts.sum(axis=0)
        if column.type == "text" and len(total) == 2 and len(bins.counts) <= _MANY_CATEGORIES:
            pure = [row for row in bins.counts if not row[total.argmax()] and row.sum() >= _LEAST_ROWS]
            if pure:
                row = max(pure, key=np.sum)
                yield ("at one of its values", "at any other"), np.array([row, total - row])

    def _halves_plot(self, names: tuple[str, str], halves: Floats, label: int) -> Plot:
        parts = [(name.capitalize(), half[label], half.sum()) for name, half in zip(names, halves, strict=True)]
        return shares(f"Rows whose target is {self._labels[label]}", parts)

    def _one_sided(self, column: Column, bins: Bins) -> Iterator[Finding]:
        rates = bins.counts.sum(axis=0) / bins.counts.sum()
        for names, halves in (*self._halves(bins), *self._pure_value(column, bins)) if len(rates) > 1 else ():
            for name, half in zip(names, halves, strict=True):
                label, rows = int(half.argmax()), half.sum()
                # Rare exceptions must be far rarer here than elsewhere, or a rare class would make every side pure.
                is_pure = 1 - half[label] / rows <= min(0.02, (1 - rates[label]) / 25)
                if (
                    is_pure
                    and scores.surprise(half[label], rows, rates[label]) >= _LEAST_SURPRISE
                    and (label or self._profile.has_classes)
                ):
                    detail = (
                        f"settles the target when it is {name}: that is {self._labels[label]} in "
                        f"{percent(half[label] / rows)} "
                        f"of those {rows:,.0f} rows, and in {percent(rates[label])} of all"
                    )
                    yield self._found(column, MEDIUM, detail, self._halves_plot(names, halves, label))

    def _strength(self, column: Column, bins: Bins) -> Iterator[Finding]:
        table: Floats = bins.counts if self._profile.has_classes else bins.moments
        tables = [table] if not bins.are_values or self._repeats(len(table)) else []
        ordered, missing = table[: len(table) - bins.has_missing], table[len(table) - bins.has_missing :]
        if column.type != "text" and len(ordered):
            sizes = bins.counts[: len(ordered)].sum(axis=1)
            tables.append(np.vstack([scores.coarser(ordered, sizes, int(math.sqrt(sizes.sum())) + 1), missing]))
        if not self._profile.has_classes:
            measure, found = "R²", [*map(scores.r_squared, tables)]
        elif table.shape[1] > 2:
            measure, found = "balanced accuracy", [*map(scores.balanced_accuracy, tables)]
        else:
            measure, found = "ROC AUC", [*map(scores.rate_auc, tables)]
            found += [
                scores.ranked_auc(np.vstack(each))
                for each in ((ordered, missing), (missing, ordered))
                if column.type != "text"
            ]
        if (score := max(found, default=0.0)) >= self._threshold:
            detail = f"alone predicts the target, with a cross-fitted {measure} of {score:.3f}"
            yield self._found(
                column, MEDIUM, detail, self.plot(column, bins), categorical=self._is_categorical(column, bins)
            )

    def _ranks(self, column: Column) -> Iterator[Finding]:
        """A quantity that rises and falls with the target, on whatever scale."""
        profile = self._profile
        if profile.has_classes or column.type == "text":
            return
        pairs = np.column_stack([profile.numbers(column), profile.numbers(profile.target)])
        pairs = pairs[~np.isnan(pairs).any(axis=1)]
        if len(pairs) < max(_LEAST_ROWS, len(profile.values(column)) / 4) or not np.ptp(pairs, axis=0).all():
            return
        ranks = np.column_stack([_ranked(values) for values in pairs.T])
        score = float(np.asarray(np.corrcoef(ranks.T))[0, 1] ** 2)
        if score >= min(self._threshold, EXACT):
            tenths = np.array_split(ranks[np.argsort(ranks[:, 0], kind="stable"), 1] / len(ranks), 10)
            bars = [
                Bar(f"Tenth {i}", round(float(t.mean()), 3), percent(float(t.mean()))) for i, t in enumerate(tenths, 1)
            ]
            plot = Plot(
                "The target's mean percentile, from the column's lowest values to its highest", tuple(bars), 1.0
            )
            steps = [np.diff(ranks[np.lexsort((way * ranks[:, 1], ranks[:, 0])), 1] * way) for way in (1, -1)]
            if score >= _NEARLY_ALL and max((each >= 0).mean() for each in steps) >= 0.98:
                yield self._found(
                    column, HIGH, "is the target on another scale: it puts the rows in the same order", plot
                )
            else:
                yield self._found(column, MEDIUM, f"alone predicts the target's rank, with an R² of {score:.3f}", plot)

    def _categories(self, column: Column) -> Iterator[Finding]:
        """Too many values to fetch: the engine compares each row with the others that have its value."""
        profile, target, facts = self._profile, self._target, self._profile.facts[column]
        if not (column.type == "text" or facts.is_whole) or not self._repeats(facts.distinct * 3 // 4):
            return
        rows = f"FROM {profile.table} WHERE {target.where} AND {column.sql} IS NOT NULL"
        if target.centred:
            y = target.centred
            groups = f"SELECT count(*) AS n, sum({y}) AS s, sum({y} * {y}) AS q {rows} GROUP BY {column.sql}"
            sums = "sum(n), sum(s), sum(q), sum((q - s * s / n) * n * n / (n - 1) / (n - 1))"
            ((count, total, squares, errors),) = profile.engine.rows(f"SELECT {sums} FROM ({groups}) t WHERE n > 1")
            spread = squares - total**2 / count if count else 0
            measure, score = "R²", 1 - errors / spread if spread > 0 else 0.0
        else:
            groups = (
                f"SELECT {column.sql} AS x, {target.sql} AS y, count(*) AS n {rows} GROUP BY {column.sql}, {target.sql}"
            )
            sized = f"SELECT y, n, sum(n) OVER (PARTITION BY x) AS size FROM ({groups}) g"
            agreement = "sum(CAST(n AS DOUBLE) * (n - 1) / (size - 1)) / sum(n)"
            found = profile.engine.rows(f"SELECT sum(n), {agreement} FROM ({sized}) t WHERE size > 1 GROUP BY y")
            kept = [share for size, share in found if size >= scores.LEAST_OF_A_CLASS]
            count, measure, score = (
                sum(size for size, _ in found),
                "agreement",
                sum(kept) / len(kept) if len(kept) > 1 else 0.0,
            )
        if (
            (count or 0) >= facts.present / 2
            and score >= min(self._threshold, EXACT)
            and self._repeats(profile.count_exactly(column))
        ):
            detail = (
                f"has {facts.distinct:,} values, and the other rows with a row's value predict its target ({measure} "
                f"{score:.3f})"
            )
            plot = Plot(
                "Each row, predicted from the others with its value",
                (
                    Bar(measure.capitalize(), round(score, 3), f"{score:.3f}"),
                    Bar("Threshold", self._threshold, f"{self._threshold:.3f}"),
                ),
                1.0,
            )
            yield self._found(column, HIGH if score >= EXACT else MEDIUM, detail, plot, categorical=True)

    def plot(self, column: Column, bins: Bins) -> Plot:
        """Bins are named by their place, since a value may be somebody's."""
        table = np.hstack([bins.counts, bins.moments])
        present, missing = np.split(table, [len(table) - bins.has_missing])
        if column.type == "text":
            present, word = present[np.argsort(-present[:, -3], kind="stable")][:_MOST_BARS], "Value"
        else:
            present, word = (
                scores.coarser(present, present[:, -3], 10) if len(present) > _MOST_BARS else present,
                "Range",
            )
        rows = [
            *((f"{word} {index}", row) for index, row in enumerate(present, 1)),
            *(("Missing", row) for row in missing),
        ]
        order = "its most common values first" if column.type == "text" else "from its lowest values to its highest"
        if not self._profile.has_classes:
            means = np.array([row[-2] / row[-3] for _, row in rows])
            heights = (means - means.min()) / (np.ptp(means) or 1)
            bars = [
                Bar(name, round(float(h), 3), f"{row[-3]:,.0f} rows")
                for (name, row), h in zip(rows, heights, strict=True)
            ]
            return Plot(f"The target's mean, from its least to its greatest; {order}", tuple(bars), 1.0)
        if len(self._labels) == 2:
            return shares(
                f"Rows whose target is {self._labels[1]}; {order}", [(name, row[1], row[-3]) for name, row in rows]
            )
        parts = [(f"{name}: {self._labels[int(row[:-3].argmax())]}", row[:-3].max(), row[-3]) for name, row in rows]
        return shares(f"Rows of the most common class; {order}", parts)


def _ranked(values: Floats) -> Floats:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(counts) - counts / 2)[places]
    return ranks
