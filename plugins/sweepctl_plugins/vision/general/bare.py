"""Tells covered tiles from opened blanks, which one tile alone cannot show.

A blank floods, so bare tiles that touch are of one kind. A patch of them is covered if the numbers
need it for their mines. Any other is covered if it looks like those, and blank if it looks like
the ground under the numbers.
"""

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.vision import Floats, clashes
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.masks import (
    SIDES,
    Mask,
    around,
    from_side,
    inner_half,
    regions,
    unseen_neighbours,
)
from sweepctl_plugins.vision.general.tiles import MIDDLE, RIM, WHOLE, Ids, Measures

_NEAREST = 0.2  # unlikeness under which it says no more
_SAME, _UNLIKE, _NEAR = 0.5, 2.0, 2.5
_MUCH_FURTHER = 4  # times
_RELIEF, _SAME_FACE = 2, 4  # levels of colour
_SURE = 1.5  # log odds


def name_bare_tiles(
    cells: NDArray[np.uint8], measures: Measures, ids: Ids, cut_off: frozenset[str], is_hidden: Mask
) -> None:
    """Every bare tile comes as `Cell.COVERED`. Make blanks of some, and doubt others."""
    is_bare, is_digit = cells == Cell.COVERED, (cells >= Cell.ONE) & (cells <= Cell.EIGHT)
    if not is_bare.any():
        return
    if not is_digit.any():
        # Only a raised look tells a fresh board from squared paper.
        cells[is_bare] = Cell.COVERED if look_raised(measures, ids[is_bare]) else Cell.UNKNOWN
        return
    tiles = _BareTiles(measures, ids, is_bare, cut_off)
    from_ground = tiles.unlikeness(ids[is_digit], RIM, is_plain=True)
    is_by_flag = tiles.over_patch(around(np.isin(cells, (Cell.FLAG, Cell.MINE)))[is_bare]) > 0
    is_needed = _needed(cells, is_bare, cut_off)[is_bare]
    if not is_needed.any():
        # The mines could be on either side of the numbers, but not on what is like their ground.
        unlike = tiles.over_patch(from_ground)
        is_unlike = is_bare.copy()
        is_unlike[is_bare] = unlike > max(unlike.max() / 2, 1)
        is_needed = _needed(cells, is_unlike, cut_off)[is_bare]
    if not (is_needed.any() or is_by_flag.any()):  # the mines must be under marks that are unread
        is_by_flag = tiles.over_patch(around((cells == Cell.UNKNOWN) & ~is_hidden)[is_bare]) > 0
    is_model = _models(is_needed, is_by_flag, from_ground)
    if is_model.sum() > 2:  # a lone tile with the numbers' rim may be one that a pointer hides
        from_rim = tiles.unlikeness(ids[is_digit], RIM)
        is_model &= (tiles.patch_size > 1) | (from_rim > np.median(from_rim[is_model]) / 4)
    if (cells == Cell.ZERO).sum() > 1 and not is_model.any():
        return  # this game prints its zeros
    if not is_model.any():
        from_covered = np.full(len(tiles.ids), _UNLIKE)
    elif np.median(from_ground[is_model]) < _SAME:
        # Covered tiles look like the ground, which makes sense only if zeros are printed.
        cells[is_bare] = Cell.COVERED if (cells == Cell.ZERO).any() else Cell.UNKNOWN
        return
    else:
        from_covered = tiles.unlikeness(tiles.ids[is_model])
        _doubt_hints(cells, measures, ids, tiles.ids[is_model])

    # Numbers may lie on tints of their own. To be unlike their ground then says little.
    is_tinted = from_ground.min() > 1 and is_model.any()
    odds = 3 * np.log(
        from_ground.clip(_NEAREST, _UNLIKE if is_tinted else 8) / from_covered.clip(_NEAREST, 8)
    )
    odds += 0.3 * measures.covered[tiles.ids].clip(-5, 5)
    is_proved = tiles.over_patch(is_model) > 0.3
    together = tiles.over_patch(odds) + 10 * is_proved
    # A flood stops at a flag, and leaves a covered tile among the blanks if that is lifted.
    together[(from_covered < _SAME) & (from_ground > _UNLIKE) & (together < 0)] = _SURE
    together += 3 * is_by_flag * ((tiles.patch_size < 3) | (together > -_SURE))

    # A tile that is like neither kind may be lit by the pointer, or be part of a button.
    nearer, further = np.sort([from_ground, from_covered], axis=0)
    is_plainly_nearer = (nearer < _NEAR) & (further > _MUCH_FURTHER * nearer)
    is_neither = tiles.over_patch(np.minimum(from_ground / _UNLIKE, from_covered)) > 1
    is_neither &= ~is_proved & ~(is_plainly_nearer & (tiles.patch_size == 1))
    is_plain_blank = (together < 0) & (tiles.patch_size > 1) & (is_tinted | ~is_neither)
    is_like_a_blank = tiles.unlikeness(tiles.ids[is_plain_blank]) < 1
    together[is_neither & is_like_a_blank] -= _SURE
    is_doubtful = (np.abs(together) < _SURE) | (
        is_neither & ~is_like_a_blank & ~(is_by_flag & (together > 0))
    )
    is_doubtful |= odds * np.sign(together) < -3 * _SURE  # it is plainly not of its patch's kind
    if (is_by_button := around(is_hidden)[is_bare] > 1).any():
        is_doubtful |= (
            is_by_button
            & (tiles.unlikeness(tiles.ids[~is_by_button]) > _UNLIKE)
            & (from_ground > 1)
        )
    # A blank with no other beside it is rare, and it cannot lie by a mine.
    is_lone = (together < 0) & (tiles.patch_size == 1)
    is_doubtful |= is_lone & (from_ground > 1) & ~is_like_a_blank & ~is_plainly_nearer
    is_doubtful |= is_by_flag & (together < 0) & (is_lone | is_neither)
    # A slab's middle is unlike its corners in all but colour.
    faces = measures.face[tiles.ids]
    if is_model.any() and np.median(measures.marks[tiles.ids[is_model], Mark.NONE]) > 0.5:
        is_covered_colour = (
            np.abs(faces - np.median(faces[is_model], axis=0)).max(axis=1) < _SAME_FACE
        )
        is_flat = Measures.detail(measures.pattern)[tiles.ids] < _RELIEF
        is_doubtful |= is_covered_colour & is_flat & (together < 0) & (from_ground > _UNLIKE)
    cells[is_bare] = np.select([is_doubtful, together > 0], [Cell.UNKNOWN, Cell.COVERED], Cell.ZERO)
    _doubt_dotted(cells, measures, ids, cut_off)


def _doubt_dotted(
    cells: NDArray[np.uint8], measures: Measures, ids: Ids, cut_off: frozenset[str]
) -> None:
    """A spot that other covered tiles lack may be a flag, if it repeats or lies on a sure mine."""
    if not (is_covered := cells == Cell.COVERED).any():
        return
    detail = Measures.detail(measures.pattern[..., MIDDLE])[ids]
    is_dotted = is_covered & (detail > 12 + 3 * np.quantile(detail[is_covered], 0.1))
    if is_dotted.sum() > 4:
        cells[is_dotted] = Cell.UNKNOWN
        return
    for row, column in np.argwhere(is_dotted).tolist():
        cells[row, column] = Cell.CROSSED  # which is to say, no mine
        cells[row, column] = Cell.UNKNOWN if clashes(cells, cut_off).any() else Cell.COVERED


def look_raised(measures: Measures, ids: Ids) -> bool:
    """Whether tiles are lit along the top and left, and shaded along the bottom and right."""
    light = np.median(measures.pattern[np.unique(ids)].mean(axis=1), axis=0)
    lit, shaded = ((light[n, 1:-1] + light[1:-1, n]).mean() / 2 for n in (0, -1))
    return bool(lit > _RELIEF and shaded < -_RELIEF)


def _models(is_needed: Mask, is_by_flag: Mask, from_ground: Floats) -> Mask:
    """The tiles that show what a covered one looks like."""
    if not is_needed.any():  # every mine in reach is flagged
        return is_by_flag & (from_ground > _SAME)
    # Where a game has not flooded, or a number is misread, a needed patch may hold blanks.
    return is_needed & (from_ground >= min(1, float(np.median(from_ground[is_needed])) / 2))


def _doubt_hints(cells: NDArray[np.uint8], measures: Measures, ids: Ids, covered: Ids) -> None:
    """A figure on a covered tile is some helper's, unless all this game's numbers are so."""
    is_number = cells <= Cell.EIGHT
    from_covered = measures.unlikeness(ids[is_number], covered, RIM)
    is_hint = (from_covered < _SAME) & (np.quantile(from_covered, 0.25) > _UNLIKE)
    cells[is_number] = np.where(is_hint, Cell.UNKNOWN, cells[is_number])


class _BareTiles:
    """A board's bare tiles. Those on a side that is cut off may show only their inner half."""

    def __init__(
        self, measures: Measures, ids: Ids, is_bare: Mask, cut_off: frozenset[str]
    ) -> None:
        self._measures, self.ids = measures, ids[is_bare]
        self._sides = np.zeros(ids.shape, int)  # a bit for each of SIDES
        for side in cut_off:
            from_side(self._sides, side)[0] |= 1 << SIDES.index(side)
        self._sides = self._sides[is_bare]
        self._patch = np.unique(regions(is_bare)[is_bare], return_inverse=True)[1]
        self.patch_size = np.bincount(self._patch)[self._patch]

    def over_patch(self, values: Floats | Mask | NDArray[np.int16]) -> Floats:
        """For each tile, the mean of a value over the patch of bare tiles that it is part of."""
        return np.asarray(np.bincount(self._patch, values)[self._patch] / self.patch_size)

    def unlikeness(self, those: Ids, part: Mask = WHOLE, *, is_plain: bool = False) -> Floats:
        """From the nearest of those tiles. `is_plain` is for what they would be with no mark."""
        found = self._unlikeness(self.ids, those, part, WHOLE, is_plain)
        for sides in np.unique(self._sides[self._sides > 0]):
            shown = inner_half(len(WHOLE), [s for n, s in enumerate(SIDES) if sides >> n & 1])
            if (shown & MIDDLE).any():
                here = self._sides == sides
                found[here] = np.minimum(
                    found[here], self._unlikeness(self.ids[here], those, part, shown, is_plain)
                )
        return found

    def _unlikeness(
        self, these: Ids, those: Ids, part: Mask, shown: Mask, is_plain: bool
    ) -> Floats:
        found = self._measures.unlikeness(these, those, shown & part)
        if not is_plain:
            return found
        different, back = np.unique(these, return_inverse=True)
        patterns = self._measures.pattern[different]
        middle, rim = (Measures.detail(patterns[..., shown & each]) for each in (MIDDLE, RIM))
        return np.asarray(np.hypot(found, (middle / (3 + rim))[back]))


def _needed(cells: NDArray[np.uint8], is_bare: Mask, cut_off: frozenset[str]) -> Mask:
    """The patches without which some number would have too few neighbours to hold its mines."""
    is_number, patches = cells <= Cell.EIGHT, regions(is_bare)
    spare = (
        around(is_bare | (cells > Cell.COVERED)) + unseen_neighbours(cells.shape, cut_off) - cells
    )
    padded, (height, width) = np.pad(patches, 1), cells.shape
    neighbours = np.array(
        [padded[y : y + height, x : x + width][is_number] for y, x in np.ndindex(3, 3)]
    )
    shared = (neighbours[:, None] == neighbours).sum(axis=0)
    return np.isin(patches, neighbours[(shared > spare[is_number]) & (neighbours > 0)])
