"""Finds boards: a lattice comes from the picture alone, and its extent from the skin."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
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
_MOST_BOARDS = 4  # in one patch
_SAMPLE = 40  # tiles enough to judge a grid by
_A_TILE = 0.3  # likeness; generous, as a board cut short is worse than a tile left unread
_LINED_UP = 0.96  # likeness past which there is nothing to gain
# Moves across, down, wider and taller. Borders are alike both ways, so most error is diagonal.
_WAYS = ((1, 1, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))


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
        sure: list[Grid] = []
        for patch in frame.cached(find_patches):
            if any(_is_part_of(patch, grid) for grid in sure):
                continue
            for grid in self._boards(frame, patch, likeness):
                if not any((grid.rect.grown(-2) & other.rect).area for other in sure):
                    grids.append(grid)
                    # A doubtful grid must not hide the true one that a weaker patch leads to.
                    if likeness(Tiles(frame, grid).sample(_SAMPLE)).mean() > 0.7:
                        sure.append(grid)
        return [replace(grid, cut_off=self._cut_off(frame, grid)) for grid in dict.fromkeys(grids)]

    def _boards(self, frame: Frame, patch: Patch, likeness: Likeness) -> Iterator[Grid]:
        """A patch may span boards that stand close together, so look again beside each."""
        sample = frame.cached(_patch_sample, patch, self.options.by)
        if sample is None or (likeness(sample) > _A_TILE).mean() < 0.12:
            return
        area = patch.area
        for _ in range(_MOST_BOARDS):
            grid = self._grow(frame, area, patch.pitch, likeness)
            if grid is None or min(grid.width, grid.height) < self.options.least_side:
                return
            yield grid
            area = _largest_rest(area, grid.rect)
            if min(area.width, area.height) < 7 * patch.pitch:
                return

    def _cut_off(self, frame: Frame, grid: Grid) -> frozenset[str]:
        usual = (grid.width, grid.height) in self.options.sizes
        return cut_off_sides(frame, grid, usual=usual) | self.options.scrolls_under

    def _grow(self, frame: Frame, area: Rect, pitch: float, likeness: Likeness) -> Grid | None:
        """Fit a lattice, see how far the skin's tiles reach, and fit again until that holds."""
        board, fitted = None, area
        for _ in range(5):
            lattice = frame.cached(Lattice.fit, fitted, pitch, self.options.by)
            reach = area.grown(_MARGIN * pitch) & frame.rect
            if (tiles := frame.cached(_tiles, lattice, reach)) is None:
                return None
            if board:
                lattice = _lined_up(tiles.frame, lattice, fitted, likeness)
                tiles = frame.cached(_tiles, lattice, reach) or tiles
            is_tile = (likeness(tiles) > _A_TILE).reshape(tiles.grid.height, tiles.grid.width)
            before, board = board, _extent(is_tile, tiles.grid)
            if board is None or min(board.width, board.height) < self.options.least_side - 1:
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
    return tiles and tiles.sample(2 * _SAMPLE)


def _tiles(frame: Frame, lattice: Lattice, area: Rect) -> Tiles | None:
    grid = lattice.grid(area & frame.rect)
    # Through a twin, or the frame and its own memo would keep each other alive.
    twin = frame.cached(Frame.crop, frame.rect)
    return Tiles(twin, grid) if min(grid.width, grid.height) >= 3 else None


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


def _lined_up(frame: Frame, lattice: Lattice, board: Rect, likeness: Likeness) -> Lattice:
    """Edges say roughly where a border is; only the skin knows which side of it a tile starts."""
    grid = lattice.grid(board)
    if min(grid.width, grid.height) < 1:
        return lattice
    sample = Tiles(frame, grid).sample(_SAMPLE).indices
    step = max(round(grid.pitch / 16) / 2, 0.5)

    def moved(steps: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(n * step for n in steps)

    @cache
    def score(steps: tuple[float, ...]) -> float:
        dx, dy, wider, taller = moved(steps)
        xs = np.add(grid.xs, np.linspace(dx - wider, dx + wider, grid.width + 1))
        ys = np.add(grid.ys, np.linspace(dy - taller, dy + taller, grid.height + 1))
        tiles = Tiles(frame, Grid(tuple(xs), tuple(ys)), sample)
        return float(likeness(tiles).mean()) - 0.008 * sum(map(abs, steps))

    best: tuple[float, ...] = (0, 0, 0, 0)
    for way in _WAYS:
        for sign in (1, -1):
            while score(best) < _LINED_UP:
                further = tuple(n + sign * d for n, d in zip(best, way, strict=True))
                if max(map(abs, further)) > 3 or score(further) <= score(best):
                    break
                best = further
        if score(best) < 0.5:
            break  # not this skin's board, however it is lined up
    dx, dy, wider, taller = moved(best)
    return Lattice(
        lattice.across.moved(grid.xs, dx - wider, dx + wider),
        lattice.down.moved(grid.ys, dy - taller, dy + taller),
    )
