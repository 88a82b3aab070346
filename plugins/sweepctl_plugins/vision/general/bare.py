"""Tells covered tiles from opened blanks, which one tile alone cannot show.

A blank floods, so bare tiles that touch are of one kind. A patch of them is covered if the numbers
need it for their mines. Any other is covered if it looks like those, and blank if it looks like
the ground under the numbers.
"""

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.vision import Floats
from sweepctl_plugins.vision.general.masks import (
    Mask,
    around,
    from_side,
    regions,
    unseen_neighbours,
)
from sweepctl_plugins.vision.general.tiles import MIDDLE, RIM, WHOLE, Ids, Measures

_NEAREST = 0.2  # unlikeness under which it says no more
_SAME, _UNLIKE = 0.5, 2.0
_SURE, _RAISED = 1.5, 2.0  # log odds


def name_bare_tiles(
    cells: NDArray[np.uint8], measures: Measures, ids: Ids, cut_off: frozenset[str], is_hidden: Mask
) -> None:
    """Every bare tile comes as `Cell.COVERED`. Make blanks of some, and doubt others."""
    is_bare, is_digit = cells == Cell.COVERED, (cells >= Cell.ONE) & (cells <= Cell.EIGHT)
    if not is_digit.any():
        # Only a raised look tells a fresh board from squared paper.
        if is_bare.any() and np.median(measures.covered[ids[is_bare]]) < _RAISED:
            cells[is_bare] = Cell.UNKNOWN
        return
    prints_zeros = (cells == Cell.ZERO).sum() > 1
    if prints_zeros or not is_bare.any():
        return
    patches = regions(is_bare)
    tiles = _BareTiles(measures, ids, is_bare, cut_off)
    patch = np.unique(patches[is_bare], return_inverse=True)[1]
    size = np.bincount(patch)[patch]

    def over_patch(values: Floats | Mask) -> Floats:
        return np.asarray(np.bincount(patch, values)[patch] / size)

    from_ground = tiles.unlikeness(ids[is_digit], RIM, is_plain=True)
    is_by_flag = over_patch(around(cells == Cell.FLAG)[is_bare]) > 0
    is_model = _models(_needed(cells, patches, cut_off)[is_bare], is_by_flag, from_ground)
    if is_model.any():
        from_covered = tiles.unlikeness(ids[is_bare][is_model])
    else:
        from_covered = tiles.unlikeness(ids[cells == Cell.FLAG], RIM, is_plain=True)
    # Numbers may lie on tints of their own, so to be unlike their ground says little.
    odds = 3 * np.log(from_ground.clip(_NEAREST, _UNLIKE) / from_covered.clip(_NEAREST, 8))
    odds += 0.3 * measures.covered[ids[is_bare]].clip(-5, 5)
    is_proved = over_patch(is_model) > 0.3
    together = over_patch(odds) + 10 * is_proved
    together += 2 * is_by_flag * (together > -_SURE)

    # A lone tile that is like neither kind may be lit by the pointer, or be part of a button.
    is_neither = (from_ground > _UNLIKE) & (from_covered > 1) & ~is_proved & ~is_by_flag
    is_like_a_blank = tiles.unlikeness(ids[is_bare][(together < 0) & (size > 1)]) < 1
    together[is_neither & is_like_a_blank] -= _SURE
    is_doubtful = (np.abs(together) < _SURE) | (is_neither & (size == 1) & ~is_like_a_blank)
    is_doubtful |= (
        (from_ground > 1)
        & (from_covered > 1)
        & (not is_model.any())
        & ((from_ground > _UNLIKE) | np.isinf(from_covered))
    )
    is_doubtful |= odds * np.sign(together) < -3 * _SURE
    is_doubtful |= is_proved & (np.median(from_ground[is_model].tolist() or 1) < _SAME)
    if (is_by_button := around(is_hidden)[is_bare] > 1).any():
        is_doubtful |= is_by_button & (tiles.unlikeness(ids[is_bare][~is_by_button]) > _UNLIKE)
    cells[is_bare] = np.select([is_doubtful, together > 0], [Cell.UNKNOWN, Cell.COVERED], Cell.ZERO)


def _models(is_needed: Mask, is_by_flag: Mask, from_ground: Floats) -> Mask:
    """The tiles that show what a covered one looks like."""
    if not is_needed.any():  # every mine in reach is flagged
        return is_by_flag & (from_ground > 1)
    # Where a game has not flooded, or a number is misread, a needed patch may hold blanks.
    return is_needed & (from_ground >= min(1, np.median(from_ground[is_needed]) / 2))


class _BareTiles:
    """A board's bare tiles. Those on a side that is cut off may show only their inner half."""

    def __init__(
        self, measures: Measures, ids: Ids, is_bare: Mask, cut_off: frozenset[str]
    ) -> None:
        self._measures, self._ids = measures, ids[is_bare]
        self._shown = np.tile(WHOLE, (*ids.shape, 1, 1))
        for side in cut_off:
            half = WHOLE.copy()
            from_side(half, side)[: len(half) // 2] = False
            from_side(self._shown, side)[0] &= half
        self._parts, self._part = (
            np.unique(self._shown[is_bare], axis=0, return_inverse=True)
            if cut_off
            else (WHOLE[None], np.zeros(len(self._ids), int))
        )

    def unlikeness(self, those: Ids, part: Mask = WHOLE, *, is_plain: bool = False) -> Floats:
        """From the nearest of those tiles. `is_plain` is for what they would be with no mark."""
        found = np.full(len(self._ids), np.inf)
        for number, shown in enumerate(self._parts):
            some = self._ids[here := self._part.ravel() == number]
            if (shown & part).any():
                found[here] = self._measures.unlikeness(some, those, shown & part)
            if is_plain and (shown & MIDDLE).any():
                patterns = self._measures.pattern[some]
                middle, rim = (
                    Measures.detail(patterns[..., shown & each]) for each in (MIDDLE, RIM)
                )
                found[here] = np.hypot(found[here], middle / (3 + rim))
        return found


def _needed(cells: NDArray[np.uint8], patches: NDArray[np.int32], cut_off: frozenset[str]) -> Mask:
    """The patches without which some number would have too few neighbours to hold its mines."""
    is_number = cells <= Cell.EIGHT
    spare = around(~is_number) + unseen_neighbours(cells.shape, cut_off) - cells
    padded, (height, width) = np.pad(patches, 1), cells.shape
    neighbours = np.array(
        [padded[y : y + height, x : x + width][is_number] for y, x in np.ndindex(3, 3)]
    )
    shared = (neighbours[:, None] == neighbours).sum(axis=0)
    return np.isin(patches, neighbours[(shared > spare[is_number]) & (neighbours > 0)])
