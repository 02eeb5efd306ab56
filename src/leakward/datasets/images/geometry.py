"""Turning images, and sampling a part of one between its pixels. Positions run from 0 to 1 along a side."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
SKETCH = 32
"""The side of the grey square that is kept in memory for each image."""
MARGIN = 0.12
"""What lies further in than this survives a crop."""
TURNS = (
    "",
    "flipped left to right",
    "flipped top to bottom",
    "rotated by 180°",
    "rotated and flipped",
    "rotated by 90°",
    "rotated by 90°",
    "rotated and flipped",
)


def turned(pixels: Array, turn: int) -> Array:
    """One of the eight orientations of the last two axes."""
    pixels = pixels.swapaxes(-1, -2) if turn & 4 else pixels
    return pixels[..., :: -1 if turn & 2 else 1, :: -1 if turn & 1 else 1]


def sampler(positions: Array, size: int, blur: Array | float) -> Array:
    """The matrix that reads a row of ``size`` pixels at ``positions``, through a Gaussian of width ``blur``."""
    centres = (np.arange(size, dtype=np.float32) + 0.5) / size
    distances = (positions.astype(np.float32)[..., None] - centres) / np.asarray(blur, np.float32)
    weights: Array = np.exp(-0.5 * np.minimum(distances * distances, 60))  # smaller weights are slow to multiply
    weights /= weights.sum(-1, keepdims=True)
    return weights


def correction(wanted: Array, found: Array) -> Array:
    """How far to move the top, bottom, left and right of each ``found`` to fit ``wanted``, as shares of its sides.

    It is one Gauss-Newton step. Both have the shape (images, rows, columns), with samples on the edges.
    """
    count, rows, columns = found.shape
    down, across = np.gradient((wanted + found) / 2, 1 / (rows - 1), 1 / (columns - 1), axis=(1, 2))
    y, x = np.linspace(0, 1, rows, dtype=np.float32)[:, None], np.linspace(0, 1, columns, dtype=np.float32)
    slopes = np.stack([down * (1 - y), down * y, across * (1 - x), across * x], 1).reshape(count, 4, -1)
    normal = (slopes @ slopes.swapaxes(1, 2)).astype(np.float64)
    normal += np.eye(4) * (1e-4 * np.trace(normal, axis1=1, axis2=2)[:, None, None] + 1)
    step = np.linalg.solve(normal, slopes @ (wanted - found).reshape(count, -1, 1))[..., 0]
    return np.asarray(np.clip(step, -0.05, 0.05))
