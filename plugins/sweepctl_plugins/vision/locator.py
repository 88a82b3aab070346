"""Finds boards: a lattice comes from the picture alone, and its extent from the skin."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid, Locator, Tiles
from sweepctl_plugins.vision.borders import cut_off_sides
from sweepctl_plugins.vision.lines import Evidence, Lattice
from sweepctl_plugins.vision.repeats import Patch, find_patches

Likeness = Callable[[Tiles], Floats]

_MARGIN = 2  # tiles to look beyond what is known of a board
_SAMPLE = 40  # tiles enough to judge a grid by


class LatticeOptions(Options):
    by: Evidence = Field(
        default="borders", description="Where tiles have no borders, their light digits will do."
    )
    scrolls_under: frozenset[Literal["top", "bottom", "left", "right"]] = Field(
        default=frozenset(), description="Sides where the game's own bars may hide some board."
    )
    least_side: int = Field(default=5, ge=3, description="Fewer tiles a side is not a board.")
    sizes: tuple[tuple[int, int], ...] = Field(
        default=((8, 8), (9, 9), (16, 16), (30, 16)),
        description="The game's usual boards, which are whole even when cropped to their edge.",
    )


class LatticeLocator(Locator[LatticeOptions]):
    model = LatticeOptions

    def locate(self, frame: Frame, likeness: Likeness) -> list[Grid]:
        grids: list[Grid] = []
        for patch in frame.cached(find_patches):
            if not any(_is_part_of(patch, grid) for grid in grids):
                grids += self._boards(frame, patch, likeness, grids)
        return grids

    def _boards(
        self, frame: Frame, patch: Patch, likeness: Likeness, taken: list[Grid]
    ) -> list[Grid]:
        sample = frame.cached(_patch_sample, patch, self.options.by)
        if sample is None or (likeness(sample) > 0.5).mean() < 0.12:
            return []
        grids: list[Grid] = []
        area = patch.area
        # A patch may be a corner of a board, or span two: find one, blot it out, and look again.
        while len(grids) < 4 and (grid := self._grow(frame, area, patch.pitch, likeness)):
            overlaps = any((grid.rect.grown(-2) & other.rect).area for other in taken + grids)
            if overlaps or min(grid.width, grid.height) < self.options.least_side:
                break
            usual = (grid.width, grid.height) in self.options.sizes
            cut_off = cut_off_sides(frame, grid, usual=usual) | self.options.scrolls_under
            grids.append(replace(grid, cut_off=cut_off))
            area = _largest_rest(area, grid.rect)
            if min(area.width, area.height) < 7 * patch.pitch:
                break
        return grids

    def _grow(self, frame: Frame, area: Rect, pitch: float, likeness: Likeness) -> Grid | None:
        """Fit a lattice, see how far the skin's tiles reach, and fit again until that holds."""
        board, fitted = None, area
        for _ in range(6):
            lattice = frame.cached(Lattice.fit, fitted, pitch, self.options.by)
            reach = area.grown(_MARGIN * pitch) & frame.rect
            if (tiles := frame.cached(_tiles, lattice, reach)) is None:
                return None
            if board:
                lattice = lattice.shifted(*_nudge(frame, lattice.grid(fitted), likeness))
                tiles = frame.cached(_tiles, lattice, reach) or tiles
            is_tile = (likeness(tiles) > 0.5).reshape(tiles.grid.height, tiles.grid.width)
            before, board = board, _extent(is_tile, tiles.grid)
            if board is None:
                return None
            if before and (before.width, before.height) == (board.width, board.height):
                break
            fitted = area = board.rect & frame.rect
            # Tiles up to the limit of the search suggest many more beyond it.
            if (near := fitted.grown(pitch) & frame.rect) != near & reach:
                area = fitted.grown(max(fitted.width, fitted.height) / 2)
        return board


def _is_part_of(patch: Patch, grid: Grid) -> bool:
    return (patch.area & grid.rect.grown(3 * grid.pitch)).area > 0.7 * patch.area.area


def _largest_rest(area: Rect, board: Rect) -> Rect:
    rests = (
        Rect.between(area.left, area.top, board.left, area.bottom),
        Rect.between(board.right, area.top, area.right, area.bottom),
        Rect.between(area.left, area.top, area.right, board.top),
        Rect.between(area.left, board.bottom, area.right, area.bottom),
    )
    return max((rest & area for rest in rests), key=lambda rest: min(rest.width, rest.height))


def _patch_sample(frame: Frame, patch: Patch, by: Evidence) -> Tiles | None:
    """A quick look that rules out most skins."""
    lattice = frame.cached(Lattice.fit, patch.area, patch.pitch, by)
    tiles = frame.cached(_tiles, lattice, patch.area)
    return tiles and tiles.take(_spread(len(tiles), 2 * _SAMPLE))


def _tiles(frame: Frame, lattice: Lattice, area: Rect) -> Tiles | None:
    grid = lattice.grid(area & frame.rect)
    return Tiles(frame, grid) if min(grid.width, grid.height) >= 3 else None


def _spread(count: int, most: int) -> NDArray[np.intp]:
    """Up to `most` indices that fall in no pattern of rows or columns."""
    return np.unique((np.arange(most) * 0.6180339887 % 1 * count).astype(np.intp))


def _extent(is_tile: NDArray[np.bool_], grid: Grid) -> Grid | None:
    """The box round the largest mass of tiles. Holes stay: something may be lying on the board."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        is_tile.view(np.uint8), connectivity=4
    )
    if count < 2:
        return None
    mass = labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
    top, bottom, left, right = 0, grid.height, 0, grid.width
    while bottom - top >= 3 and right - left >= 3:
        box = mass[top:bottom, left:right]
        fill = [side.mean() for side in (box[0], box[-1], box[:, 0], box[:, -1])]
        if min(fill) > min(0.5, 0.6 * box.mean()):
            return grid.part(range(top, bottom), range(left, right))
        side = int(np.argmin(fill))
        top, bottom = top + (side == 0), bottom - (side == 1)
        left, right = left + (side == 2), right - (side == 3)
    return None


def _nudge(frame: Frame, grid: Grid, likeness: Likeness) -> tuple[float, float]:
    """Edges say roughly where a border is; only the skin knows which side of it a tile starts."""
    if min(grid.width, grid.height) < 1:
        return 0, 0
    sample = _spread(grid.width * grid.height, _SAMPLE)
    step = max(round(grid.pitch / 16) / 2, 0.5)

    def score(shift: tuple[float, float]) -> float:
        tiles = Tiles(frame, grid.shifted(*shift), sample)
        return float(likeness(tiles).mean()) - 0.01 * (abs(shift[0]) + abs(shift[1])) / step

    # Borders are alike across and down, so the error is mostly along the diagonal.
    x, y = max(((n * step, n * step) for n in range(-3, 4)), key=score)
    x, y = max(((x + n * step, y) for n in (-1, 0, 1)), key=score)
    return max(((x, y + n * step) for n in (-1, 0, 1)), key=score)
