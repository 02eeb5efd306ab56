"""How well bins predict a target, from counts alone.

Each row is predicted from the other rows of its bin, so a score is cross-fitted, and no fold or order can change it.
"""

import math

import numpy as np

from leakward.datasets.tables.profile import Floats

LEAST_OF_A_CLASS = 5


def balanced_accuracy(counts: Floats) -> float:
    """``counts`` has a row for each bin and a column for each class."""
    totals = counts.sum(axis=0)
    weights = counts / totals
    own = (counts - 1) / (totals - 1)
    second, best = np.sort(weights, axis=1)[:, -2:].T
    rival = np.where(weights == best[:, None], second[:, None], best[:, None])
    return float(((counts * (own > rival)).sum(axis=0) / totals).mean())


def ranked_auc(counts: Floats) -> float:
    """Of two classes, with the bins in their order or against it."""
    negatives, positives = counts.T
    below = np.cumsum(negatives) - negatives / 2
    area = float((positives * below).sum() / (positives.sum() * negatives.sum()))
    return max(area, 1 - area)


def rate_auc(counts: Floats) -> float:
    """Of two classes, with each row scored by the share of the second among the others in its bin."""
    negatives, positives = counts.T
    prior, others = positives.sum() / counts.sum(), counts.sum(axis=1)
    scores, places = np.unique(
        np.concatenate([positives + prior, positives - 1 + prior]) / np.tile(np.maximum(others, 1), 2),
        return_inverse=True,
    )
    low, high = (
        np.bincount(half, weights, len(scores)) for half, weights in zip(np.split(places, 2), counts.T, strict=True)
    )
    return float((high * (np.cumsum(low) - low / 2)).sum() / (positives.sum() * negatives.sum()))


def r_squared(moments: Floats) -> float:
    """``moments`` has each bin's count, sum and sum of squares. A row that is alone in its bin gets the mean of all."""
    count, total, squares = moments.T
    mean = total.sum() / count.sum()
    spread = squares - 2 * mean * total + count * mean**2
    within = (squares - total**2 / count) * (count / np.maximum(count - 1, 1)) ** 2
    return float(1 - np.where(count > 1, within, spread).sum() / spread.sum()) if spread.sum() > 0 else 0.0


def dependence(counts: Floats) -> float:
    """From 0 to 1: how much of the doubt about a row's class its bin removes, were the classes of one size."""
    weights = counts / np.maximum(counts.sum(axis=0), 1)
    classes = counts.shape[1]
    agreement = (weights**2 / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)).sum()
    return float((agreement - 1) / max(classes - 1, 1))


def coarser(table: Floats, sizes: Floats, bins: int) -> Floats:
    """With neighbouring rows added up, to about this many of about one size."""
    places = ((np.cumsum(sizes) - sizes / 2) * bins / sizes.sum()).astype(int)
    return np.add.reduceat(table, np.flatnonzero(np.diff(places, prepend=-1)))


def surprise(hits: float, rows: float, rate: float) -> float:
    """A bound on the chance of so many hits at this rate, as the number of zeros after its decimal point."""
    share = hits / rows
    pairs = ((share, rate), (1 - share, 1 - rate))
    return rows * sum(a * math.log10(a / b) for a, b in pairs if a) if share > rate > 0 else 0.0
