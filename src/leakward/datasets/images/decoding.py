"""Turns a file that may be broken or hostile into pixels."""

import hashlib
import io
import stat
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError, features

MAX_PIXELS = 70_000_000
MAX_BYTES = 256 * 2**20
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "TIFF", "PPM", "WEBP", *(["AVIF"] if "avif" in features.modules else []))
"""Pillow knows more, but some of them start other programs."""


class UnreadableError(Exception):
    """Its text is the reason."""


class OversizedError(UnreadableError):
    pass


@dataclass(frozen=True, slots=True)
class Decoded:
    image: Image.Image
    """Upright, opaque, and in mode L or RGB."""
    digest: bytes
    """Equal for files of the same pixels, whatever their formats."""
    frames: bool
    """The file has further frames or pages."""


def decode(path: Path) -> Decoded:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a FIFO would wait for ever
            raise UnreadableError("it is not a regular file")
        if status.st_size > MAX_BYTES:
            raise OversizedError(f"it is larger than {MAX_BYTES // 2**20} MiB")
        with path.open("rb") as file:
            image: Image.Image = Image.open(file, formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            frames = image.format != "MPO" and getattr(image, "is_animated", False)  # MPO: a camera's preview
            image.load()
            image = _exact(_upright(image))
        digest = hashlib.sha256(f"{image.mode}{image.size}".encode())
        digest.update(image.tobytes())
        return Decoded(_visible(image), digest.digest(), frames)
    except UnreadableError:
        raise
    except Image.DecompressionBombError:
        raise OversizedError(f"it has more than {MAX_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise UnreadableError("it is not in a format that can be read") from None
    except Exception as error:  # Pillow's decoders raise all kinds
        raise UnreadableError(getattr(error, "strerror", None) or "it is damaged or cut short") from None


def thumbnail(path: Path) -> bytes:
    """A small JPEG, or nothing if the file has gone."""
    try:
        image = decode(path).image
    except UnreadableError:
        return b""
    image.thumbnail((160, 160))
    image.save(result := io.BytesIO(), "JPEG", quality=80)
    return result.getvalue()


def _upright(image: Image.Image) -> Image.Image:
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except Exception:  # broken metadata does not spoil the pixels, and every orientation is searched anyway
        return image
    return image


def _exact(image: Image.Image) -> Image.Image:
    """In one of the modes F, RGBA and RGB, with nothing lost that tells two images apart."""
    if image.mode == "F" or image.mode.startswith("I"):
        return Image.fromarray(np.asarray(image, np.float32))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image if image.mode == "RGB" else image.convert("RGB")


def _visible(image: Image.Image) -> Image.Image:
    if image.mode == "F":
        values = np.nan_to_num(np.asarray(image), posinf=0, neginf=0)
        values = values - min(values.min(), 0)
        top = float(values.max())
        white = next((depth for depth in (1, 255, 4095, 65535) if top <= depth), top)
        return Image.fromarray(np.rint(values * (255 / white)).astype(np.uint8))
    if image.mode == "RGBA":
        for colour in ("white", "black"):  # a white shape shows only on black
            flat = Image.new("RGB", image.size, colour)
            flat.paste(image, mask=image)
            if flat.getcolors(1) is None:
                break
        return flat
    return image
