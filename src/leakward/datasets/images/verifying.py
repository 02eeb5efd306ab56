"""Decides on the pixels whether two images are the same picture."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from leakward.datasets.images.geometry import MARGIN, TURNS, Array, correction, sampler, turned
from leakward.datasets.images.likeness import alike, emptiness, is_grey, is_nearly_blank, is_one_shape, same_colours

_SIDE = 320
"""Longer sides are reduced to this."""
_MOST_CROPPED = 0.16
_BARE = 0.62
"""The share of an image that is empty, from which it is more canvas than picture."""


@dataclass(frozen=True, slots=True)
class CloseUp:
    planes: Array
    """Brightness and two of colour, each in rows and columns."""
    size: tuple[int, int]
    """The width and height before it was reduced."""


def close_up(image: Image.Image) -> CloseUp:
    size = min(image.width, _SIDE), min(image.height, _SIDE)
    reduced = image.resize(size, Image.Resampling.BICUBIC).convert("YCbCr")
    return CloseUp(np.moveaxis(np.asarray(reduced), 2, 0), image.size)


def verify(train: CloseUp, test: CloseUp, turn: int, box: Array) -> str | None:
    """What was done to the picture, or None if they are different pictures."""
    ours, theirs = np.ascontiguousarray(turned(train.planes, turn), np.float32), test.planes.astype(np.float32)
    if min(*ours.shape[1:], *theirs.shape[1:]) < 8:
        return None
    # All that the two have in common, as (rows, columns) by (start, end) in each of them.
    box = box.reshape(2, 2)
    scale = np.diff(box) / (1 - 2 * MARGIN)
    origin = box[:, :1] - MARGIN * scale
    here = np.clip((np.array([0, 1]) - origin) / scale, 0, 1)
    there = origin + here * scale
    cropped = max(np.abs(here - (0, 1)).max(), np.abs(there - (0, 1)).max())
    if cropped > _MOST_CROPPED:
        return None
    pixels = np.minimum(np.diff(here)[:, 0] * ours.shape[1:], np.diff(there)[:, 0] * theirs.shape[1:])
    inset = np.outer(np.minimum(1.5 / pixels + 0.004, 0.1), (1, -1))  # resizing treats the outermost pixels unevenly
    here, there = here + inset * np.diff(here), there + inset * np.diff(there)
    wanted = _view(ours, here, pixels)
    for _ in range(8):
        step = 0.8 * correction(wanted[:1], _view(theirs[:1], there, pixels)).reshape(2, 2)
        there = there + step * np.diff(there)
        if np.abs(step).max() * pixels.max() < 0.05:
            break
    found = _view(theirs, there, pixels)
    greyed = is_grey(wanted[1:]) != is_grey(found[1:])
    if not alike(wanted[0], found[0]) or not (greyed or same_colours(wanted[1:], found[1:])):
        return None
    size = train.size[::-1] if turn & 4 else train.size
    inward = (here - there) * (1, -1) / np.maximum(0.008, 0.4 / pixels)[:, None]
    ours_cut, theirs_cut = bool((inward < -1).any()), bool((inward > 1).any())
    moved = ours_cut or theirs_cut
    if is_nearly_blank(wanted[0]):
        return None
    bare = emptiness(wanted[0]) > _BARE
    # What is drawn elsewhere or larger on an empty canvas only looks like a crop.
    if bare and ours_cut and theirs_cut:
        return None
    if bare and (greyed or (moved and size == test.size)) and is_one_shape(wanted[0]):
        return None
    stretch = np.diff(there)[:, 0] * test.size[::-1] / (np.diff(here)[:, 0] * size[::-1])
    resized = np.abs(stretch - 1).max() > 0.02
    changes = ["cropped" * moved, "resized" * bool(resized), TURNS[turn], "one is grey" * greyed]
    return ", ".join(filter(None, changes)) or "recompressed or slightly changed"


def _view(planes: Array, box: Array, pixels: Array) -> Array:
    """The part in ``box``, blurred by about one of the ``pixels`` that the coarser image has there."""
    rows, columns = (
        sampler(np.linspace(start, end, max(8, int(count * 0.7))), size, _blur(count) * (end - start) / count)
        for (start, end), count, size in zip(box, pixels, planes.shape[1:], strict=True)
    )
    return np.asarray(rows @ planes @ columns.T)


def _blur(pixels: float) -> float:
    return float(np.interp(pixels, (8, 32, 128), (0.5, 0.8, 1.2)))
