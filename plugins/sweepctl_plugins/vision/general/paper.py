"""Tells squared paper and empty tables from a fresh board, which shows no digit either."""

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.vision import Grid, Tiles

_SIZE = 16
_WHITE = 246
_SAME = 5  # levels of colour


def is_paper(frame: Frame, grid: Grid) -> bool:
    """Whether a grid is only lines ruled on white, or on the page itself.

    A click on a spreadsheet can do harm, so this is not left to the network alone.
    """
    tiles = Tiles(frame, grid).sample(64).pixels(_SIZE)
    faces = np.median(tiles[:, 4:-4, 4:-4], axis=(1, 2))
    face = np.median(faces, axis=0)
    relief = (np.median(tiles, axis=0) - face).mean(axis=2)
    is_raised = relief.max() > _SAME and relief.min() < -_SAME
    is_chequered = np.mean(np.abs(faces - face).max(axis=1) > _SAME / 2) > 0.3
    if is_raised or is_chequered:
        return False
    around = frame.crop(grid.rect.grown(grid.pitch / 2)).pixels
    edges = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    is_page = np.abs(edges - face).max(axis=1) < _SAME
    return bool(face.min() > _WHITE or is_page.mean() > 0.6)
