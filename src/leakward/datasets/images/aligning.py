"""Lays the sketches of candidates over each other, and drops those that plainly differ. No file is read."""

import numpy as np

from leakward.datasets.images.geometry import MARGIN, SKETCH, Array, correction, sampler, turned
from leakward.datasets.images.index import Candidates

_STEPS = np.linspace(0, 1, 16)
_BLUR = 1.2 / SKETCH
_MIDDLE = np.array([[MARGIN, 1 - MARGIN] * 2])
_BLANK = 1.0
"""In grey levels. An image that departs less from a smooth shading gives nothing to recognise it by."""
_SHADINGS = np.linalg.qr(np.vander(_STEPS, 3))[0]
_ROUNDS = (0.6, 0.3, 0.2, 0.12, 0.09)
"""The difference that may remain after each step, as a share of the image's own variation."""


def align(candidates: Candidates, train: Array, test: Array) -> Candidates:
    ours = train[candidates.train]
    for turn in range(1, 8):
        ours[candidates.turn == turn] = turned(ours[candidates.turn == turn], turn)
    wanted = _view(ours, _MIDDLE)
    spread = wanted.std((1, 2))
    smooth = _SHADINGS @ _SHADINGS.T
    detail = (wanted - smooth @ wanted @ smooth).std((1, 2))
    kept, box = np.flatnonzero(detail >= _BLANK), candidates.box.copy()
    found = _view(test[candidates.test[kept]], box[kept])
    for allowed in _ROUNDS:
        if not len(kept):
            break
        box[kept] += correction(wanted[kept], found) * _sides(box[kept]).repeat(2, 1)
        found = _view(test[candidates.test[kept]], box[kept])
        close = (wanted[kept] - found).std((1, 2)) <= allowed * spread[kept] + 1
        close &= np.abs(box[kept] - _MIDDLE).max(1) < 0.17
        kept, found = kept[close], found[close]
    return Candidates(candidates.train[kept], candidates.test[kept], candidates.turn[kept], box[kept])


def _sides(box: Array) -> Array:
    return np.asarray(box[:, 1::2] - box[:, ::2])


def _view(sketches: Array, box: Array) -> Array:
    sides = _sides(box)[..., None]
    weights = sampler(box[:, ::2, None] + sides * _STEPS, SKETCH, _BLUR * sides[..., None] / (1 - 2 * MARGIN))
    return np.asarray(weights[:, 0] @ sketches.astype(np.float32) @ weights[:, 1].swapaxes(1, 2))
