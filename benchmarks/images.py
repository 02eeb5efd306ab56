"""`leakward images` on generated pictures with planted copies: precision, recall by kind, time and memory."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

KINDS = "bytes pixels resized recompressed flipped exif grey cropped combined".split()
FAMILIES = ("scene",) * 5 + ("texture", "texture", "thumbnail", "thumbnail", "form")
FILTERS = (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)


def texture(rng: random.Random, size: tuple[int, int]) -> Image.Image:
    noise, image = np.random.default_rng(rng.getrandbits(32)), Image.new("RGB", size)
    for side, share in ((3, 1), (7, 0.4), (17, 0.25), (45, 0.12)):
        layer = Image.fromarray(noise.integers(0, 256, (side, side, 3), np.uint8))
        image = Image.blend(image, layer.resize(size, Image.Resampling.BICUBIC), share)
    return image


def picture(rng: random.Random, family: str) -> Image.Image:
    if family == "form":  # all have one layout, and only the words differ
        image = Image.new("RGB", (200, 150), "white")
        draw = ImageDraw.Draw(image)
        draw.rectangle((0, 0, 200, 25), "navy")
        for row in range(5):
            words = "".join(rng.choices("abcdefghijklmnopqrstuvwxyz  ", k=rng.randint(8, 24)))
            draw.text((15, 35 + 21 * row), words, "black", ImageFont.load_default_imagefont())
        return image
    width, height = rng.randint(96, 224), rng.randint(96, 224)
    image = texture(rng, (width, height))
    draw = ImageDraw.Draw(image)
    for _ in range(0 if family == "texture" else rng.randint(3, 12)):
        x, y, reach = rng.randrange(width), rng.randrange(height), rng.randint(8, 45)
        corners = [(x + rng.randint(-reach, reach), y + rng.randint(-reach, reach)) for _ in range(4)]
        colour = tuple(rng.randbytes(3))
        draw.polygon(corners, colour) if rng.random() < 0.6 else draw.circle((x, y), reach / 2, colour)
    return image.resize((32, 32), Image.Resampling.BICUBIC) if family == "thumbnail" else image


def plant(rng: random.Random, original: Path, kind: str, stem: Path) -> None:
    if kind == "bytes":
        stem.with_suffix(original.suffix).write_bytes(original.read_bytes())
        return
    image = Image.open(original).convert("RGB")
    if kind in ("cropped", "combined"):
        left, top, right, bottom = (round(rng.uniform(0, 0.1) * side) for side in image.size * 2)
        image = image.crop((left, top, image.width - right, image.height - bottom))
    if kind in ("resized", "combined"):
        factor = rng.uniform(0.75 if min(image.size) < 64 else 0.4, 1.6)
        image = image.resize((round(image.width * factor), round(image.height * factor)), rng.choice(FILTERS))
    if kind in ("flipped", "combined"):
        image = rng.choice((ImageOps.mirror, ImageOps.flip))(image)
    if kind == "exif":
        (exif := Image.Exif())[0x0112] = 6
        image.transpose(Image.Transpose.ROTATE_90).save(stem.with_suffix(".jpg"), quality=90, exif=exif)
    elif kind in ("recompressed", "combined"):
        image.save(stem.with_suffix(".jpg"), quality=rng.randint(30 if kind == "recompressed" else 60, 90))
    else:
        (image.convert("L") if kind == "grey" else image).save(stem.with_suffix(".png"), compress_level=1)


def write(task: tuple[Path, int, int, str, str]) -> None:
    folder, seed, number, side, kind = task
    rng = random.Random(f"{seed} {number}")
    path = folder / side / f"{number}.{rng.choice(('jpg', 'png'))}"
    picture(rng, FAMILIES[number % len(FAMILIES)]).save(path, quality=90, compress_level=1)
    if kind:
        plant(rng, path, kind, folder / "test" / str(number))


def generate(folder: Path, count: int, seed: int) -> dict[str, str]:
    """Three quarters are for training, and 9% are copies. Returns the kind of each, by its name."""
    train, copies = count * 3 // 4, count * 9 // 100
    kinds = {number: KINDS[number % len(KINDS)] for number in range(copies)}
    for side in ("train", "test"):
        (folder / side).mkdir()
    tasks = [(folder, seed, n, "train" if n < train else "test", kinds.get(n, "")) for n in range(count - copies)]
    with ProcessPoolExecutor() as pool:
        list(pool.map(write, tasks, chunksize=100))
    return {str(number): kind for number, kind in kinds.items()}


def run(command: list[str], folder: Path) -> tuple[str, str]:
    start = time.perf_counter()
    with subprocess.Popen([*command, "images", "train", "test", "--json"], cwd=folder, stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode()
        usage = os.wait4(child.pid, 0)[2]
    seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return output, f"{seconds:.0f} s, {processor:.0f} s of processor time, {usage.ru_maxrss / 1024:.0f} MiB"


def pairs_in(value: object) -> set[tuple[str, str]]:
    """The names in any part of a JSON report that has a ``train`` and a ``test`` image."""
    if isinstance(value, dict):
        sides = [value.get(side) for side in ("train", "test")]
        names = [side.get("file") if isinstance(side, dict) else side for side in sides]
        if all(isinstance(name, str) and Path(name).suffix for name in names):
            return {(Path(names[0]).stem, Path(names[1]).stem)}
        value = list(value.values())
    return set().union(*map(pairs_in, value)) if isinstance(value, list) else set()


def measure(name: str, command: list[str], folder: Path, planted: dict[str, str]) -> None:
    output, cost = run(command, folder)
    print(f"{name}: {cost}")
    if not (pairs := pairs_in(json.loads(output or "null"))):
        print("  No pairs were found in its output.")
        return
    right = Counter(planted[train] for train, test in pairs if train == test)
    print(f"  precision {right.total() / len(pairs):.4f} ({right.total()} of {len(pairs)})")
    print(f"  recall {right.total() / len(planted):.4f} ({right.total()} of {len(planted)})")
    for kind, count in Counter(planted.values()).items():
        print(f"    {kind:13} {right[kind] / count:.3f} ({right[kind]} of {count})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=7919)
    parser.add_argument("--peer", type=Path, help="The path of leaklens.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        planted = generate(Path(name), arguments.count, arguments.seed)
        measure("Leakward", [sys.executable, "-m", "leakward"], Path(name), planted)
        if arguments.peer:
            peer = str(arguments.peer.absolute())
            if "images" in subprocess.run([peer, "images", "--help"], capture_output=True, text=True).stdout:
                measure("LeakLens", [peer], Path(name), planted)
            else:
                print("LeakLens: this version has no `images` command.")


if __name__ == "__main__":
    main()
