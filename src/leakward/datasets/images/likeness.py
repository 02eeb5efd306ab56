"""Whether what differs between two aligned views is no more than resizing and compression leave behind.

Figures without a unit are grey levels, of 255.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from leakward.datasets.images.geometry import Array, sampler


def alike(ours: Array, theirs: Array) -> bool:
    """Of two planes of brightness."""
    mean, difference = (ours + theirs) / 2, ours - theirs
    if abs(difference.mean()) > 4:
        return False
    difference = difference - difference.mean()
    softening = _around(mean).mean(0) - mean  # one of the two is usually a little softer
    softer = (difference * softening).sum() / ((softening * softening).sum() + 1e-3)
    difference = difference - np.clip(softer, -0.8, 0.8) * softening
    noise, edges = difference.std(), _edges(mean)
    energy = edges.astype(np.float64) ** 2
    # A stroke or two can agree by chance, as handwritten ones do. Thousands of edges cannot.
    evidence = energy.sum() ** 2 / ((energy**2).sum() + 1e-9)
    allowed = np.interp(evidence, (50, 130, 250, 1500), (0.05, 0.08, 0.2, 0.4)) * energy.mean() ** 0.5
    allowed += np.interp(emptiness(mean), (0.15, 0.4), (2.5, 1))  # what JPEG leaves in a small, full picture
    if noise > min(allowed, 7) or _agreement(_detail(ours), _detail(theirs)) < 0.8:
        return False
    # Noise is spread out. A difference in one place is another word or another object.
    return bool((np.abs(difference) <= 8 + 5 * noise + 0.35 * _around(edges).max(0)).all())


def same_colours(ours: Array, theirs: Array) -> bool:
    """Of two pairs of colour planes. They are compared in patches, since JPEG smears colour."""
    patches = sliding_window_view(ours - theirs, (6, 6), axis=(1, 2))[:, ::3, ::3]
    return bool(np.abs(patches.mean((3, 4))).max() <= 16)


def is_grey(colours: Array) -> bool:
    return bool(np.abs(colours - 128).max() <= 2)


def emptiness(brightness: Array) -> float:
    """The share of the view in which nothing is to be seen."""
    edges = _edges(brightness)
    return float((edges <= min(3, edges.max() / 10)).mean())


def is_nearly_blank(brightness: Array) -> bool:
    marked = np.abs(brightness - np.median(brightness)) > max(3, np.ptp(brightness) / 10)
    return bool(marked.mean() < 0.03) and emptiness(brightness) > 0.95


def is_one_shape(brightness: Array) -> bool:
    """Whether there are two tones, and rows and columns rise and fall only once, as across a disc or a box."""
    low, high = np.percentile(brightness, (1, 99))
    between = (brightness > low + 8) & (brightness < high - 8) & (_edges(brightness) < 1)
    if between.mean() > 0.01:
        return False
    busy = [
        np.abs(np.diff(lines)).sum(1) > 2.1 * np.ptp(lines, axis=1) + np.ptp(brightness) / 10
        for lines in (brightness, brightness.T)
    ]
    return bool(np.concatenate(busy).mean() < 0.03)


def _detail(plane: Array) -> Array:
    """What is left without the shading, which two pictures from one camera may share."""
    rows, columns = (sampler((np.arange(size) + 0.5) / size, size, 2 / size) for size in plane.shape)
    rest = plane - rows @ plane @ columns.T
    return np.asarray(rest - rows @ rest @ columns.T)


def _agreement(ours: Array, theirs: Array) -> float:
    return float((ours * theirs).sum() / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1e-6))


def _edges(plane: Array) -> Array:
    down, across = np.gradient(plane)
    return np.asarray(np.sqrt(down * down + across * across))


def _around(plane: Array) -> Array:
    """Each sample and its four neighbours."""
    wide = np.pad(plane, 1, "edge")
    return np.stack([plane, wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]])
