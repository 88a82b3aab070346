"""Tells a view that is scrolled exactly to a line of the grid, which looks like a smaller board."""

import numpy as np

from sweepctl.desktop import Frame, Rect
from sweepctl.game.rules import LEVELS
from sweepctl.vision.grid import Grid

_DENSEST = 0.3  # mines a cell; no game offers more by default
_EVEN = 6  # levels of colour


def is_scrolled(frame: Frame, grid: Grid, total: int) -> bool:
    """Whether the total is a usual level's, but too many for this board, which has no frame."""
    is_usual = any(level.mines == total for level in LEVELS.values())
    if not is_usual or total <= _DENSEST * grid.width * grid.height:
        return False
    board = grid.rect
    below = Rect.between(board.left, board.bottom + 2, board.right, board.bottom + grid.pitch / 2)
    pixels = frame.crop(below).pixels
    return bool(pixels.size and np.ptp(pixels, axis=(0, 1)).max() < _EVEN)
