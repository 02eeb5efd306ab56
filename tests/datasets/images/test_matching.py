import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from sklearn.datasets import load_digits, load_sample_images

from tests.datasets.images.pictures import photo, save

EXACT, NEAR = "split_overlap", "near_duplicate_overlap"
A = photo(1)


def found(report):
    return [(f.kind, pair.train.file, pair.test.file) for f in report.findings for pair in f.pairs]


def spread(images):
    for number, image in enumerate(images):
        save(f"{'train' if number % 3 else 'test'}/{number}.png", image)


def turned_by(orientation):
    (exif := Image.Exif())[0x0112] = orientation
    return {"exif": exif}


@pytest.mark.parametrize(
    ("name", "image", "options"),
    [
        ("b.png", A, {}),
        ("deep/er/b.BMP", A, {}),
        ("b.webp", A, {"lossless": True}),
        ("b.png", A.convert("RGBA"), {}),
        ("b.png", A.rotate(90, expand=True), turned_by(6)),
        ("b.png", A, {"exif": b"Exif\0\0nonsense"}),
    ],
)
def test_the_same_pixels_are_an_exact_copy(compare, name, image, options):
    save(f"test/{name}", image, **options)
    assert found(compare()) == [(EXACT, "train/a.png", f"test/{name}")]


@pytest.mark.parametrize(
    ("name", "image", "options", "note"),
    [
        ("b.jpg", A, {"quality": 35}, "recompressed or slightly changed"),
        ("b.png", A.resize((60, 45)), {}, "resized"),
        ("b.png", A.resize((500, 500)), {}, "resized"),
        ("b.png", ImageOps.mirror(A), {}, "flipped left to right"),
        ("b.png", ImageOps.flip(A), {}, "flipped top to bottom"),
        ("b.png", A, turned_by(8), "rotated by 90°"),
        ("b.png", A.crop((12, 9, 108, 81)), {}, "cropped"),
        ("b.png", A.crop((12, 0, 120, 83)), {}, "cropped"),
        ("b.png", A.crop((6, 0, 120, 83)).resize(A.size), {}, "cropped, resized"),
        (
            "b.jpg",
            ImageOps.flip(A.crop((0, 5, 110, 90))).resize((77, 60)),
            {},
            "cropped, resized, flipped top to bottom",
        ),
        ("b.png", A.convert("L"), {}, "one is grey"),
        ("b.png", Image.fromarray(np.asarray(A.convert("L")).astype(np.uint16) * 257), {}, "one is grey"),
        ("b.tif", Image.fromarray(np.asarray(A.convert("L"), np.float32) / 255), {}, "one is grey"),
        ("b.gif", A.quantize(), {}, "recompressed or slightly changed"),
        ("b.jpg", A.convert("CMYK"), {}, "recompressed or slightly changed"),
    ],
)
def test_a_changed_copy_is_near_and_the_change_is_named(compare, name, image, options, note):
    save(f"test/{name}", image, **options)
    report = compare()
    assert found(report) == [(NEAR, "train/a.png", f"test/{name}")]
    assert report.findings[0].pairs[0].note == note
    assert found(compare("test", "train")) == [(NEAR, f"test/{name}", "train/a.png")]


@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_picture_that_is_all_in_its_transparency_is_seen(compare, colour):
    images = [Image.new("RGBA", A.size, colour) for _ in range(2)]
    for seed, image in enumerate(images):
        image.putalpha(photo(seed + 10).convert("L"))
    save("train/b.png", images[0])
    save("test/b.png", images[0].resize((80, 60)))
    save("test/c.png", images[1])
    assert found(compare()) == [(NEAR, "train/b.png", "test/b.png")]


def test_copies_of_real_photographs_are_found_and_their_neighbours_are_not(compare):
    whole = Image.fromarray(load_sample_images().images[0])
    for number in range(6):
        tile = whole.crop((number * 100, 250, number * 100 + 100, 350))
        save(f"train/{number}.png", tile)
        save(f"test/{number}.jpg", tile.crop((number, 8, 95, 100)).resize((64, 64)))
        save(f"test/above{number}.png", whole.crop((number * 100, 200, number * 100 + 100, 300)))
    assert found(compare()) == [(NEAR, f"train/{n}.png", f"test/{n}.jpg") for n in range(6)]


def test_among_digits_of_one_class_only_the_copy_is_found(compare):
    digits = load_digits()
    pixels = (digits.images[digits.target < 2] * 15).astype(np.uint8)
    images = [Image.fromarray(digit).resize((28, 28)) for digit in pixels]
    spread(images)
    save("test/copy.jpg", images[1])
    assert found(compare()) == [(NEAR, "train/1.png", "test/copy.jpg")]


def form(rng):
    image = Image.new("RGB", (300, 200), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 300, 40), "navy")
    draw.rectangle((20, 60, 100, 180), "orange")
    draw.text((130, 90), f"Invoice {rng.randrange(10**6)}", "black")
    return image


def speck(rng):
    image = Image.new("L", (100, 100), 255)
    ImageDraw.Draw(image).circle((rng.randint(45, 55), rng.randint(45, 55)), rng.uniform(2, 4), rng.randrange(9))
    return image


def empty_wall(rng):
    shading = 200 - 40 * np.hypot(*np.mgrid[-1:1:96j, -1:1:96j])
    return Image.fromarray(np.random.default_rng(rng.randrange(10**6)).normal(shading, 1).astype(np.uint8))


def fixed_camera(rng):
    image = A.copy()
    ImageDraw.Draw(image).circle((rng.randint(10, 110), rng.randint(10, 80)), 4, "white")
    return image


@pytest.mark.parametrize("draw", [form, speck, empty_wall, fixed_camera])
def test_different_images_with_one_layout_are_not_copies(compare, draw):
    rng = random.Random(0)
    spread(draw(rng) for _ in range(12))
    assert found(compare()) == []


def test_plain_colours_and_tiny_images_match_only_exactly(compare):
    spread([*(Image.new("L", (40, 40), 250 + n) for n in range(6)), *(photo(n, (1 + n, 3)) for n in range(6))])
    shutil.copy("train/7.png", "test/copy.png")
    assert found(compare()) == [(EXACT, "train/7.png", "test/copy.png")]


def test_the_same_brightness_in_other_colours_is_not_a_copy(compare):
    brightness, blue, red = A.convert("YCbCr").split()
    save("test/b.jpg", Image.merge("YCbCr", (brightness, red, blue)), quality=95)
    assert found(compare()) == []


def test_near_copies_are_high_from_one_per_cent_of_the_test_images(compare):
    save("test/b.jpg", A)
    for number in range(98):
        save(f"test/{number}.png", photo(number + 10, (16, 16)))
    assert compare().findings[0].severity == "high"
    save("test/last.png", photo(3))
    assert compare().findings[0].severity == "medium"


def test_all_pairs_are_listed_and_the_first_hundred_pictured(compare):
    for number in range(12):
        shutil.copy("train/a.png", f"train/{number}.png")
        shutil.copy("train/a.png", f"test/{number}.png")
    (finding,) = compare().findings
    assert finding.detail.startswith("12 of 13 test images (92.3%) have an exact copy")
    assert finding.detail.endswith("and 117 more, which --json lists.")
    assert [bool(pair.train.thumbnail and pair.test.thumbnail) for pair in finding.pairs] == [True] * 100 + [False] * 20
    Path("test/0.png").unlink()
    assert compare().findings[0].fingerprint == finding.fingerprint


def test_a_shape_of_another_size_is_no_crop_but_a_cropped_drawing_is(compare):
    def drawing(*discs):
        image = Image.new("RGB", (128, 128), "white")
        for x, y, radius, colour in discs:
            ImageDraw.Draw(image).circle((x, y), radius, colour)
        return image

    spread(drawing((64, 64, radius, "navy")) for radius in range(24, 36, 2))
    several = drawing((40, 40, 20, "red"), (90, 50, 15, "black"), (60, 95, 18, "orange"))
    save("train/b.png", several)
    save("test/b.png", several.crop((8, 4, 120, 128)).resize(several.size))
    assert found(compare()) == [(NEAR, "train/b.png", "test/b.png")]
