"""Picture files, in and out."""

import io
import struct
import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from sweepctl.desktop import Frame, Pixels
from sweepctl.errors import InputError
from sweepctl.files import MAX_PICTURE_BYTES, read_bytes

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
MAX_MEGAPIXELS = 100
MAX_SIDE = 30_000

_STRIP = 256  # rows


def load_picture(
    picture: Path | bytes, name: str = "the picture", *, megapixels: int = MAX_MEGAPIXELS
) -> Frame:
    """The first frame, turned upright, with anything transparent laid on white."""
    if isinstance(picture, Path):
        picture, name = read_bytes(picture, MAX_PICTURE_BYTES), str(picture)
    limit = f"{megapixels} megapixel{'s' * (megapixels != 1)}, {MAX_SIDE} on a side"
    too_large = InputError(f"{name} is beyond the limit of {limit}")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(picture), formats=FORMATS)
            if image.width * image.height > megapixels * 10**6 or max(image.size) > MAX_SIDE:
                raise too_large
            return Frame(_upright(_in_strips(image), _orientation(image)))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a PNG, JPEG, WebP, BMP or GIF picture") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError(f"{name} is damaged: {error}") from error


def _orientation(image: Image.Image) -> int:
    """From 1 to 8. Pillow's own turning rewrites every tag, and fails on any that is malformed."""
    try:
        tag = image.getexif().get(ExifTags.Base.Orientation)
    except (SyntaxError, ValueError, struct.error):
        return 1
    return tag if isinstance(tag, int) else 1


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation in (5, 6, 7, 8):
        pixels = pixels.swapaxes(0, 1)
    down = -1 if orientation in (3, 4, 7, 8) else 1
    across = -1 if orientation in (2, 3, 6, 7) else 1
    return np.ascontiguousarray(pixels[::down, ::across])


def _in_strips(image: Image.Image) -> Pixels:
    """Converting a large picture whole would hold several copies of it at once."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, _STRIP):
        box = (0, top, image.width, min(top + _STRIP, image.height))
        pixels[top : top + _STRIP] = _to_rgb(image.crop(box))
    return pixels


def _to_rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def encode_png(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()
