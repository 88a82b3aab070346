"""Recognises a fresh board of any look: it is one picture, repeated."""

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.vision import CellReader, Floats, Tiles
from sweepctl_plugins.learn.looks import SAME, distances, portraits

_FLAT = 0.006  # less detail than this, and a tile is one colour


class AlikeReader(CellReader[Options]):
    model = Options

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        return np.full(len(tiles), Cell.COVERED, np.uint8)

    def likeness(self, tiles: Tiles) -> Floats:
        seen = portraits(tiles)
        shade = seen.reshape(len(seen), -1, 3).mean(axis=1, keepdims=True)
        # Lighting may change across a board, so the pattern counts for more than the shade.
        pattern = (seen.reshape(len(seen), -1, 3) - shade).reshape(seen.shape)
        detail = pattern.std(axis=1)
        textured = np.flatnonzero(detail > _FLAT)
        if len(textured) < len(seen) / 3:
            return np.where(detail <= _FLAT, _chequered(shade[:, 0]), 0)
        some = textured[:: len(textured) // 200 + 1]
        twins = distances(pattern[some], pattern[some]) < 0.3 * detail[some]
        usual = some[twins.sum(axis=1).argmax()]
        unlike = distances(pattern, pattern[[usual]])[:, 0] / (0.5 * detail[usual])
        paler = np.abs(shade - shade[usual]).max(axis=(1, 2)) / 0.15
        return np.asarray(0.5 ** (np.square(unlike) + np.square(paler)))


def _chequered(colours: Floats) -> Floats:
    """Plain tiles are a board only if they come in two near shades, about as many of each."""
    shades, which, counts = np.unique(
        np.rint(colours * 255), axis=0, return_inverse=True, return_counts=True
    )
    two = np.argsort(-counts)[:2]
    is_pair = len(two) == 2 and counts[two[1]] > 0.7 * counts[two[0]]
    if not (is_pair and np.abs(np.diff(shades[two], axis=0)).max() < 255 * 8 * SAME):
        return np.zeros(len(colours), np.float32)
    return np.isin(which.ravel(), two).astype(np.float32)
