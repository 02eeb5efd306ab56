"""Seeded pictures, and two folders to put them in."""

from pathlib import Path

import numpy as np
from PIL import Image


def photo(seed, size=(120, 90)):
    noise, image = np.random.default_rng(seed), Image.new("RGB", size)
    for side, share in ((3, 1), (8, 0.5), (24, 0.25)):
        layer = Image.fromarray(noise.integers(0, 256, (side, side, 3), np.uint8))
        image = Image.blend(image, layer.resize(size, Image.Resampling.BICUBIC), share)
    return image


def save(path, image, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)
