"""Finds boards: a lattice comes from the picture alone, and its extent from the skin."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Grid, Locator, Tiles
from sweepctl_plugins.vision.lattice.aligning import SAMPLE, Likeness, lined_up
from sweepctl_plugins.vision.lattice.borders import cut_off_sides
from sweepctl_plugins.vision.lattice.lines import Evidence, Lattice
from sweepctl_plugins.vision.lattice.repeats import Patch, find_patches
from sweepctl_plugins.vision.lattice.squaring import squared_parts

_MARGIN = 2  # tiles to look beyond what is known of a board
_MOST_BOARDS = 4  # in one patch
_FAINT_PATCH = 4  # a weaker one is rarely a board, and gets one look
_LEAST_SHARE = 0.07  # of a patch, which reaches well beyond a small board
_A_TILE = 0.3  # likeness; generous, as a board cut short is worse than a tile left unread
_A_CRISP_TILE = 0.6
_LEAST_AT_FIRST, _LEAST_LINED_UP = 0.42, 0.5  # mean likeness of a board worth pursuing


class LatticeOptions(Options):
    """What shows the lines, and where the game's own bars may hide the board."""

    by: Evidence = Field(
        default="borders", description="Where tiles have no borders, their light digits will do."
    )
    scrolls_under: frozenset[Literal["top", "bottom", "left", "right"]] = Field(
        default=frozenset(), description="Sides where the game's own bars may hide some board."
    )
    slip: float = Field(
        default=0.5, ge=0, le=3, description="Pixels by which templates may be off the borders."
    )
    even: bool = Field(default=True, description="False if tiles differ in size by a pixel.")
    least_side: int = Field(default=5, ge=3, description="Fewer tiles a side is not a board.")
    sizes: tuple[tuple[int, int], ...] = Field(
        default=((8, 8), (9, 9), (16, 16), (30, 16)),
        description="The game's usual boards, which are whole even when cropped to their edge.",
    )


class LatticeLocator(Locator[LatticeOptions]):
    """The grid method `lattice`."""

    model = LatticeOptions

    def locate(self, frame: Frame, likeness: Likeness) -> list[Grid]:
        grids, is_sure = self._square_grids(frame, likeness)
        for part in () if is_sure else frame.cached(squared_parts):
            found = [part.restored(grid) for grid in self._square_grids(part.frame, likeness)[0]]
            grids = [
                g for g in grids if not any((g.rect & each.rect).area for each in found)
            ] + found
        return [replace(grid, cut_off=self._cut_off(frame, grid)) for grid in dict.fromkeys(grids)]

    def _square_grids(self, frame: Frame, likeness: Likeness) -> tuple[list[Grid], bool]:
        """The boards of square tiles, and whether any fits the skin well."""
        grids: list[Grid] = []
        sure: list[Grid] = []
        for patch in frame.cached(find_patches):
            if any(_is_part_of(patch, grid) for grid in sure):
                continue
            for grid in self._boards(frame, patch, likeness):
                if not any((grid.rect.grown(-2) & other.rect).area for other in sure):
                    grids.append(grid)
                    # A doubtful grid must not hide the true one that a weaker patch leads to.
                    if likeness(Tiles(frame, grid).sample(SAMPLE)).mean() > 0.7:
                        sure.append(grid)
        return grids, bool(sure)

    def _boards(self, frame: Frame, patch: Patch, likeness: Likeness) -> Iterator[Grid]:
        """A patch may span boards that stand close together, so look again beside each."""
        lattice = frame.cached(Lattice.fit, patch.area, patch.pitch, self.options.by)

        @cache
        def share_of_tiles(lattice: Lattice) -> float:
            sample = frame.cached(_sample, lattice, patch.area)
            return float((likeness(sample) > _LEAST_AT_FIRST).mean()) if sample else 0

        # Half a pixel is enough to hide a board from a reader that wants the game's own pixels.
        tries = (
            [lattice, *lattice.near(self.options.slip)]
            if patch.strength > _FAINT_PATCH
            else [lattice]
        )
        area, start = patch.area, lattice
        for each in tries:
            start = max(start, each, key=share_of_tiles)
            if share_of_tiles(start) > (0.5 if self.options.slip >= 1 else _LEAST_SHARE):
                break
        for _ in range(_MOST_BOARDS if share_of_tiles(start) > _LEAST_SHARE else 0):
            grid = self._grow(frame, area, start, likeness)
            if grid is None or min(grid.width, grid.height) < self.options.least_side:
                return
            yield grid
            area = _largest_rest(area, grid.rect)
            if min(area.width, area.height) < 7 * patch.pitch:
                return
            start = frame.cached(Lattice.fit, area, patch.pitch, self.options.by)

    def _cut_off(self, frame: Frame, grid: Grid) -> frozenset[str]:
        usual = (grid.width, grid.height) in self.options.sizes
        return cut_off_sides(frame, grid, usual=usual) | self.options.scrolls_under

    def _grow(self, frame: Frame, area: Rect, lattice: Lattice, likeness: Likeness) -> Grid | None:
        """Fit a lattice, see how far the skin's tiles reach, and fit again until that holds."""
        board, pitch, least = None, lattice.across.pitch, _LEAST_AT_FIRST
        for _ in range(5):
            reach = area.grown(_MARGIN * pitch) & frame.rect
            if board:
                fitted = board.rect & frame.rect
                lattice = frame.cached(Lattice.fit, fitted, round(pitch, 1), self.options.by)
                lattice = lined_up(
                    frame.cached(_twin), lattice, fitted, likeness, self.options.slip
                )
            if (tiles := frame.cached(_tiles, lattice, reach)) is None:
                return None
            alike = likeness(tiles).reshape(tiles.grid.height, tiles.grid.width)
            # Where tiles match almost perfectly, a frame that half matches is not one of them.
            usual = np.median(alike[alike > _A_TILE].tolist() or 0)
            is_crisp = board is not None and self.options.even and usual > 0.98
            rows, columns = _extent(alike > (_A_CRISP_TILE if is_crisp else _A_TILE))
            inside = alike[rows.start : rows.stop, columns.start : columns.stop]
            if min(inside.shape) < self.options.least_side - 1 or inside.mean() < least:
                return None
            before, board, least = board, tiles.grid.part(rows, columns), _LEAST_LINED_UP
            if before and (before.width, before.height) == (board.width, board.height):
                break
            area = board.rect & frame.rect
            # Tiles up to the limit of the search suggest many more beyond it.
            if (near := area.grown(pitch) & frame.rect) != near & reach:
                area = area.grown(max(area.width, area.height) / 2)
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


def _sample(frame: Frame, lattice: Lattice, area: Rect) -> Tiles | None:
    """A quick look that rules out most skins."""
    tiles = frame.cached(_tiles, lattice, area)
    return tiles and tiles.sample(SAMPLE)


def _tiles(frame: Frame, lattice: Lattice, area: Rect) -> Tiles | None:
    grid = lattice.grid(area & frame.rect)
    return Tiles(frame.cached(_twin), grid) if min(grid.width, grid.height) >= 3 else None


def _twin(frame: Frame) -> Frame:
    """Tiles kept in a frame's own memo must not refer back to it, or neither is ever freed."""
    return frame.crop(frame.rect)


def _extent(is_tile: NDArray[np.bool_]) -> tuple[range, range]:
    """The box round the largest mass of tiles. Holes stay: something may be lying on the board."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        is_tile.view(np.uint8), connectivity=4
    )
    if count < 2:
        return range(0), range(0)
    mass = labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
    top, bottom, left, right = 0, mass.shape[0], 0, mass.shape[1]
    while bottom - top >= 3 and right - left >= 3:
        box = mass[top:bottom, left:right]
        fill = [side.mean() for side in (box[0], box[-1], box[:, 0], box[:, -1])]
        if min(fill) > min(0.5, 0.6 * box.mean()):
            break
        side = int(np.argmin(fill))
        top, bottom = top + (side == 0), bottom - (side == 1)
        left, right = left + (side == 2), right - (side == 3)
    return range(top, bottom), range(left, right)
