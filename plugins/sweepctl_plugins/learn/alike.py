"""Recognises a fresh board of any look: it is one picture, repeated."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.vision import CellReader, Floats, Tiles, distances
from sweepctl_plugins.learn.looks import BLUR, SAME, SIZE

_ALL_BUT_A_CORNER = [(..., *part) for part in product((slice(3, None), slice(-3)), repeat=2)]
_FLAT = 0.006  # less detail than this, and a tile is one colour


class AlikeReader(CellReader[Options]):
    model = Options

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        return np.full(len(tiles), Cell.COVERED, np.uint8)

    def likeness(self, tiles: Tiles) -> Floats:
        seen = tiles.soft(SIZE, BLUR)
        shade = seen.mean(axis=(2, 3))
        # Lighting may change across a board, so the pattern counts for more than the shade.
        pattern = seen - shade[..., None, None]
        detail = pattern.std(axis=(1, 2, 3))
        is_plain = seen[..., 3:-3, 3:-3].std(axis=(2, 3)).max(axis=1) <= _FLAT
        chequered = _chequered(seen[..., SIZE // 2, SIZE // 2]) * is_plain
        textured = np.flatnonzero(detail > _FLAT)
        if chequered.mean() > 1 / 4 or len(textured) < len(seen) / 3:
            return np.asarray(chequered)
        some = textured[:: len(textured) // 200 + 1]
        twins = distances(pattern[some], pattern[some]) < 0.3 * detail[some]
        usual = some[twins.sum(axis=1).argmax()]
        # A tile on the edge may take in some of the frame, on one side or two.
        unlike = np.min([_unlikeness(pattern[part], usual) for part in _ALL_BUT_A_CORNER], axis=0)
        paler = np.abs(shade - shade[usual]).max(axis=1) / 0.15
        covered = np.minimum(1.1 * 0.5 ** (unlike**2 + paler**2), 1)
        # A few games open a patch by themselves. Its blanks repeat too, and unlike a frame's
        # lengths have detail both across and down.
        repeats = (distances(seen, seen[some]) < SAME).sum(axis=1) > 3
        across, down = (pattern.mean(axis=axis).std(axis=(1, 2)) for axis in (2, 3))
        is_blank = repeats & (np.minimum(across, down) > 0.3 * detail[usual])
        return np.asarray(np.maximum(covered, 0.65 * is_blank))


def _unlikeness(patterns: Floats, usual: int) -> Floats:
    patterns = patterns - patterns.mean(axis=(2, 3), keepdims=True)
    allowed = 0.5 * patterns[usual].std() + _FLAT
    return np.asarray(distances(patterns, patterns[[usual]])[:, 0] / allowed)


def _chequered(colours: Floats) -> Floats:
    """Plain tiles are a board only if they come in two near shades, about as many of each."""
    shades, which, counts = np.unique(
        np.rint((colours + 0.5) * 255), axis=0, return_inverse=True, return_counts=True
    )
    two = np.argsort(-counts)[:2]
    is_pair = len(two) == 2 and counts[two[1]] > 0.5 * counts[two[0]]
    if not (is_pair and np.abs(np.diff(shades[two], axis=0)).max() < 255 * 8 * SAME):
        return np.zeros(len(colours), np.float32)
    return np.isin(which.ravel(), two).astype(np.float32)
