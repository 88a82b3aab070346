"""What the three networks are shown and what they answer. Training and reading share this."""

from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl.desktop import Pixels
from sweepctl.vision import Floats


class Mark(IntEnum):
    """What the tile network can see on a tile. A digit's value is its number."""

    ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE = range(10)
    NONE = 10  # a pointer or a hint is no mark
    FLAG = 11
    QUESTION = 12
    MINE = 13
    CROSSED = 14
    SYMBOL = 15  # a letter or an emoji, which means whatever the rules say that it must
    SLASH = 16
    CLOCK = 17
    CLUTTER = 18  # not a tile, or one that something hides


class Border(IntEnum):
    """What the border network can see beyond a line of cells."""

    END = 0
    CUT = 1  # the board goes on, but less than half of the next cells is in view
    MORE = 2


COVERED, INSIDE = len(Mark), len(Mark) + 1
"""After the marks, the log odds that a tile is covered, and that it is part of a board."""

STRIDE = 4
"""The grid network answers once for each square of this many pixels."""

PITCHES = (9.5, 19.0)
"""The sizes of cell that the grid network answers to. Larger ones are found in a halved picture."""

CELL, MARGIN = 32, 4
"""Pixels of a tile, and of its neighbours on each side, that the tile network's view is made of."""

VIEW = 28

_ALONG, _DEEP = 12, 20  # pixels a cell in the border network's view

# A faint line says nearly as much about a grid as a bold one.
_EDGE_STRENGTH = np.rint(127 * np.log1p(np.arange(256) / 3) / np.log1p(85)).astype(np.uint8)


def edges(pixels: Pixels) -> NDArray[np.uint8]:
    """The grid network's input: how much the colour changes across, and down, from 0 to 127."""
    padded = cv2.copyMakeBorder(pixels, 1, 0, 1, 0, cv2.BORDER_REPLICATE)
    steps = []
    for before in (padded[1:, :-1], padded[:-1, 1:]):
        red, green, blue = cv2.split(cv2.absdiff(pixels, before))
        steps.append(cv2.LUT(cv2.max(cv2.max(red, green), blue), _EDGE_STRENGTH))
    return np.array(steps, np.uint8)


def _lens() -> Floats:
    """Shrinks a row of pixels to `VIEW`, sparing the middle, where a small digit needs them."""
    side = CELL + 2 * MARGIN
    steps = np.linspace(-1, 1, VIEW + 1)
    bounds = side / 2 * (1 + 0.68 * steps + 0.32 * steps**3)
    pixels = np.arange(side)
    overlap = np.minimum(bounds[1:, None], pixels + 1) - np.maximum(bounds[:-1, None], pixels)
    return np.asarray(overlap.clip(0) / np.diff(bounds)[:, None], np.float32)


_LENS = _lens()
_FACE = np.s_[..., 3:-3:2, 3:-3:2]
_MIDDLE = np.s_[..., 5:-5, 5:-5]


def views(tiles: Pixels) -> Floats:
    """The tile network's input, from tiles with their margins. Colour and contrast are taken out.

    What is left is how each pixel differs from the tile's face, from -1 to 1.
    """
    seen = _LENS @ np.ascontiguousarray(tiles.transpose(0, 3, 1, 2), np.float32) @ _LENS.T
    faces = np.sort(seen[_FACE].reshape(len(seen), 3, -1))
    seen -= faces[..., faces.shape[2] // 2, None, None]
    contrast = np.abs(seen[_MIDDLE]).max(axis=(1, 2, 3), keepdims=True)
    return np.asarray(seen / (np.abs(seen) + 0.8 * contrast + 10), np.float32)


def cut(
    pixels: Pixels, xs: Floats, ys: Floats, indices: NDArray[np.intp], zoom: float = 1
) -> Pixels:
    """The tiles between these lines, with their margins, at `CELL` pixels a tile."""
    rows, columns = np.divmod(indices, len(xs) - 1)
    steps = 0.5 + (np.arange(CELL + 2 * MARGIN) - MARGIN + 0.5 - CELL / 2) / CELL / zoom
    across, down = (lines[:-1, None] + np.diff(lines)[:, None] * steps for lines in (xs, ys))
    return _sample(pixels, across[columns], down[rows])


def border_views(pixels: Pixels, xs: Floats, ys: Floats, side: str, most: int) -> Floats:
    """The border network's input: up to so many stretches of one side of a block of cells.

    Each is three cells wide, and turned so that the block is above and what lies beyond is below.
    """
    is_level = side in ("top", "bottom")
    along, lines = (xs, ys) if is_level else (ys, xs)
    line, inner = lines[:2] if side in ("top", "left") else lines[:-3:-1]
    starts = along[np.unique(np.linspace(0, max(len(along) - 4, 0), most).round().astype(int))]
    wide = starts[:, None] + (along[1] - along[0]) * (np.arange(3 * _ALONG) + 0.5) / _ALONG
    depths = (np.arange(4 * _DEEP) + 0.5) / _DEEP - 3.2
    deep = np.tile(line + (line - inner) * depths, (len(starts), 1))
    cuts = _sample(pixels, wide, deep) if is_level else _sample(pixels, deep, wide).swapaxes(1, 2)
    whole = np.ascontiguousarray(cuts.transpose(0, 3, 1, 2), np.float32)
    seen = whole[:, :, 2 * _DEEP :]

    def change(other: Floats) -> Floats:
        return np.asarray(np.abs(seen - other).max(axis=1))

    down, across = (
        change(whole[:, :, 2 * _DEEP - 1 : -1]),
        change(seen[..., np.maximum(np.arange(-1, 3 * _ALONG - 1), 0)]),
    )
    # If the board goes on, it looks as it does one cell further in, or on a chequer, two.
    unlike = np.minimum(change(whole[:, :, _DEEP:-_DEEP]), change(whole[:, :, : 2 * _DEEP]))
    light = seen.mean(axis=1) - seen.mean(axis=(1, 2, 3))[:, None, None]
    channels = np.stack([down, across, unlike, light], axis=1)
    return np.asarray(
        np.sign(channels) * np.log1p(np.abs(channels) / 2) / np.log1p(128), np.float32
    )


def _sample(pixels: Pixels, across: Floats, down: Floats) -> Pixels:
    """A picture for each row of x's and of y's, which are evenly spaced places in `pixels`."""
    steps = np.abs([across[0, 1] - across[0, 0], down[0, 1] - down[0, 0]])
    start = np.floor([across.min(), down.min()] - 2 * steps - 1).astype(int)
    stop = np.ceil([across.max(), down.max()] + 2 * steps + 1).astype(int)
    left, top = start.clip(0, np.subtract(pixels.shape[1::-1], 1))
    part = pixels[top : max(stop[1], top + 1), left : max(stop[0], left + 1)]
    size = np.array(part.shape[1::-1])
    small = np.ceil(size / np.where(steps > 1.15, steps, 1)).astype(int)
    # Interpolating alone would step over the thin lines of a large tile, so average first.
    part = np.asarray(cv2.resize(part, small.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
    xs = np.tile(((across - left) * small[0] / size[0] - 0.5).astype(np.float32), down.shape[1])
    ys = np.repeat(
        ((down - top) * small[1] / size[1] - 0.5).astype(np.float32), across.shape[1], axis=1
    )
    found = cv2.remap(part, xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return np.asarray(found, np.uint8).reshape(-1, down.shape[1], across.shape[1], 3)
