"""Finds an app's bar where it lies over part of a board's outermost cells."""

import numpy as np
from numpy.typing import NDArray

from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Grid
from sweepctl_plugins.vision.general.masks import from_side

_EDGE, _EVEN = 10, 6  # levels of colour


def clear_of_bars(frame: Frame, grid: Grid) -> Rect:
    """The part of a frame that ends where any such bar begins."""
    board = frame.crop(grid.rect)
    ends = {
        "left": frame.left,
        "top": frame.top,
        "right": frame.rect.right,
        "bottom": frame.rect.bottom,
    }
    for side in grid.cut_off:
        lines = grid.ys if side in ("top", "bottom") else grid.xs
        pitch = round(lines[1] - lines[0])
        if getattr(board.rect, side) != getattr(grid.rect, side):
            continue  # the picture ends first
        strip = from_side(board.pixels, side)[: 2 * pitch].astype(np.int16)
        if depth := _depth(strip, pitch):
            ends[side] = getattr(board.rect, side) + (depth if side in ("top", "left") else -depth)
    return Rect.between(**ends)


def _depth(strip: NDArray[np.int16], pitch: int) -> int:
    """How many lines of pixels are the bar's: those outside an edge that the next cells lack."""
    if len(strip) < 2 * pitch or pitch < 10:
        return 0
    steps = np.abs(strip[2:] - strip[:-2]).max(axis=2)
    # Most of a bar's edge shows, wherever it does not happen to match a tile.
    edges = np.quantile(steps, 0.3, axis=1)
    extra = [edges[n] - 2 * edges[n + pitch - 1 : n + pitch + 2].max() for n in range(pitch // 2)]
    line = pitch // 12 + int(np.argmax(extra[pitch // 12 :]))
    outside = strip[max(line - 1, 0)]
    is_even = np.quantile(np.abs(outside - np.median(outside, axis=0)).max(axis=1), 0.8) < _EVEN
    return line + 3 if extra[line] > _EDGE and is_even else 0
