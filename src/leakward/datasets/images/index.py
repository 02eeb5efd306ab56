"""Proposes a few training images for each test image, without comparing all pairs.

The middle of each training image, in its eight orientations, is described by its lowest frequencies. The descriptions
are sorted into cells by k-means. A test image is described once for each place where a crop may have left that middle,
and each description is looked for in the nearest cells alone.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from leakward.datasets.images.geometry import MARGIN, SKETCH, Array, sampler, turned

CANDIDATES = 10
_FREQUENCIES = 7
_PROBES = 3
_LEAST_SIMILARITY = 0.75
_MIDDLE = (MARGIN, 1 - MARGIN)
_SPANS = [(MARGIN + start, 1 - MARGIN + end) for start, end in product((0, -0.07, 0.07), repeat=2)]
_BOXES = np.array([(*rows, *columns) for rows, columns in product(_SPANS, repeat=2)])


@dataclass(frozen=True, slots=True)
class Index:
    centres: Array
    members: list[Array]
    """For each cell, the numbers of its descriptions: eight times the image's, plus the turn."""
    descriptions: list[Array]


@dataclass(frozen=True, slots=True)
class Candidates:
    """A row for each pair."""

    train: Array
    test: Array
    turn: Array
    """Of the training image."""
    box: Array
    """The top, bottom, left and right in the test image of the training image's middle."""


def build(sketches: Array) -> Index:
    turns = [_describe(turned(sketches, turn), [_MIDDLE]) for turn in range(8)]
    descriptions = np.stack(turns, 1).reshape(len(sketches) * 8, -1)
    cells = int(2 * len(descriptions) ** 0.5) if len(descriptions) > 1000 else 1
    sample = descriptions[np.random.default_rng(0).permutation(len(descriptions))[: cells * 40]]
    centres = sample[:cells].copy()
    for _ in range(5):
        np.add.at(sums := np.zeros_like(centres), _nearest(sample, centres, 1)[0][:, 0], sample)
        centres = _unit(sums)
    members = _groups(_nearest(descriptions, centres, 1)[0][:, 0], cells)
    return Index(centres, members, [descriptions[numbers] for numbers in members])


def search(index: Index, sketches: Array) -> Candidates:
    queries = _describe(sketches, _SPANS).reshape(len(sketches) * len(_BOXES), -1)
    probed = _nearest(queries, index.centres, _PROBES)[0]
    hits = [(np.empty(0, int), np.empty(0, int), np.empty(0, np.float32))]
    for cell, probes in enumerate(_groups(probed.ravel(), len(index.centres))):
        if len(probes) and len(index.members[cell]):
            asking = probes // probed.shape[1]
            places, scores = _nearest(queries[asking], index.descriptions[cell], 4)
            rows, ranks = np.nonzero(scores >= _LEAST_SIMILARITY)
            hits.append((asking[rows], index.members[cell][places[rows, ranks]], scores[rows, ranks]))
    query, member, score = map(np.concatenate, zip(*hits, strict=True))
    test, view = np.divmod(query, len(_BOXES))
    order = np.argsort(test * 2.0 - score - 0.005 * (view == 0), kind="stable")  # most copies are not cropped
    order = order[np.sort(np.unique((member * len(sketches) + test)[order], return_index=True)[1])]
    order = order[np.arange(len(order)) - np.searchsorted(test[order], test[order]) < CANDIDATES]
    return Candidates(member[order] // 8, test[order], member[order] % 8, _BOXES[view[order]])


def _describe(sketches: Array, spans: list[tuple[float, float]]) -> Array:
    """For each image, a unit vector for each pair of a span of rows and a span of columns."""
    steps, waves = (np.arange(24) + 0.5) / 24, np.arange(_FREQUENCIES)
    cosines = np.cos(np.pi * waves[:, None] * steps).astype(np.float32)
    basis = np.concatenate([cosines @ sampler(a + (b - a) * steps, SKETCH, 0.7 / SKETCH) for a, b in spans])
    spectra = (basis @ sketches.astype(np.float32) @ basis.T).reshape(-1, *(len(spans), _FREQUENCIES) * 2)
    # Pictures are mostly made of their very lowest frequencies, which would otherwise decide alone.
    spectra = spectra.swapaxes(2, 3) * (np.hypot(waves[:, None], waves) ** 0.8).astype(np.float32)
    return _unit(spectra.reshape(len(sketches), len(spans) ** 2, -1)[..., 1:])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1))


def _nearest(queries: Array, among: Array, count: int) -> tuple[Array, Array]:
    count = min(count, len(among))
    places, scores = np.empty((len(queries), count), int), np.empty((len(queries), count), np.float32)
    step = max(1, 500_000 // len(among))
    for start in range(0, len(queries), step):
        block = queries[start : start + step] @ among.T
        rows = np.arange(len(block))
        for rank in range(count):
            best = block.argmax(1)
            places[start : start + step, rank], scores[start : start + step, rank] = best, block[rows, best]
            block[rows, best] = -1
    return places, scores


def _groups(labels: Array, count: int) -> list[Array]:
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels, minlength=count))[:-1])
