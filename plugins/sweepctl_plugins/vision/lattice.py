"""The grid method `lattice`: the boards that the general locator finds, lined up for one skin."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Literal

import numpy as np
from pydantic import Field

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.desktop import Frame
from sweepctl.vision import Floats, Grid, Locator, Tiles, distances
from sweepctl_plugins.vision.general.locate import find_boards, find_grids, flush_sides
from sweepctl_plugins.vision.general.masks import SIDES, Mask, from_side, patches
from sweepctl_plugins.vision.general.network import careful_chances
from sweepctl_plugins.vision.general.photo import straightened
from sweepctl_plugins.vision.general.reader import read_board
from sweepctl_plugins.vision.general.views import HIDDEN

Likeness = Callable[[Tiles], Floats]

_SAMPLE = 40  # tiles enough to judge a grid by
_A_TILE = 0.3  # likeness
_SOME_TILES = 0.2
_LEAST_FIT = 0.42  # mean likeness
_LINED_UP = 0.96  # likeness past which there is nothing to gain
_STEP_COST = 0.008
_SAME = 0.01  # the difference between tiles that are twins
_HALF_STEPS = ((0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))
_UNUSED = "Has no effect."


class LatticeOptions(Options):
    """How closely the skin's tiles follow the lines, and where the game's bars may hide some."""

    scrolls_under: frozenset[Literal["top", "bottom", "left", "right"]] = Field(
        default=frozenset(), description="Sides where the game's own bars may hide some board."
    )
    slip: float = Field(
        default=0.5, ge=0, le=3, description="Pixels by which templates may be off the borders."
    )
    least_side: int = Field(default=5, ge=3, description="Fewer tiles a side is not a board.")
    by: Literal["borders", "digits"] = Field(default="borders", description=_UNUSED)
    even: bool = Field(default=True, description=_UNUSED)
    sizes: tuple[tuple[int, int], ...] = Field(default=(), description=_UNUSED)


class LatticeLocator(Locator[LatticeOptions]):
    """Where the network cannot make out a game, the skin's own tiles show how far it reaches."""

    model = LatticeOptions

    def locate(self, frame: Frame, likeness: Likeness) -> list[Grid]:
        boards = [grid for grid in frame.cached(find_boards) if _is_legible(frame, grid)]
        grids = [self._lined_up(frame, grid, likeness) for grid in boards]
        if not any(grids):
            others = _by_tiles(frame, likeness, boards)
            grids = [self._lined_up(frame, grid, likeness) for grid in others]
        return [
            replace(grid, cut_off=grid.cut_off | self.options.scrolls_under)
            for grid in grids
            if grid and min(grid.width, grid.height) >= self.options.least_side
        ]

    def straightened(self, frame: Frame) -> Frame | None:
        return frame.cached(straightened)

    def hidden(self, frame: Frame, grid: Grid) -> Mask:
        """What the network takes for hidden, unless it recurs elsewhere, as the game's tiles do."""
        is_hidden = super().hidden(frame, grid)
        for board in frame.cached(find_boards):
            is_same = (board.width, board.height) == (grid.width, grid.height)
            if is_same and board.rect.holds(grid.rect.centre) and _is_legible(frame, board):
                is_hidden = careful_chances(frame, board)[1:-1, 1:-1, HIDDEN] > 0.5
        if not is_hidden.any():
            return is_hidden
        looks = Tiles(frame, grid).soft(8, 0.05).reshape(*is_hidden.shape, -1)
        lone = [patch for patch in patches(is_hidden) if patch.sum() == 1]
        if len(lone) > 2:
            is_lone = np.any(lone, axis=0)
            is_hidden[is_lone] = (distances(looks[is_lone], looks[is_lone]) < _SAME).sum(axis=1) < 3
        return is_hidden

    def _lined_up(self, frame: Frame, grid: Grid, likeness: Likeness) -> Grid | None:
        """The grid, moved to where the skin's tiles fit best. None if they are not its tiles.

        Edges say roughly where a border is; only the skin knows which side of it a tile starts.
        """
        pixel = max(round(grid.pitch / 24), 1)

        @cache
        def likenesses(across: float, down: float) -> Floats:
            return likeness(frame.cached(_sample, grid.shifted(across * pixel, down * pixel)))

        def score(slip: tuple[float, float]) -> float:
            return float(likenesses(*slip).mean()) - _STEP_COST * (abs(slip[0]) + abs(slip[1]))

        reach = max(round(self.options.slip), 1)
        slips = sorted(range(-reach, reach + 1), key=abs)
        if not any((likenesses(slip, slip) > _A_TILE).mean() > _SOME_TILES for slip in slips):
            return None
        # The game's own pixels are a needle that climbing could miss, so try them first.
        best = (0.0, 0.0)
        for slip in product(slips, repeat=2):
            if score(best) < _LINED_UP:
                best = max(best, slip, key=score)
        for across, down in _HALF_STEPS * 2:
            if _LEAST_FIT - 0.1 < score(best) < _LINED_UP:
                best = max(best, (best[0] + across, best[1] + down), key=score)
        return grid.shifted(best[0] * pixel, best[1] * pixel) if score(best) > _LEAST_FIT else None


def _is_legible(frame: Frame, grid: Grid) -> bool:
    """Whether the network reads enough of a board to be trusted on where it ends."""
    cells, _ = frame.cached(read_board, grid)
    digits = np.sum((cells >= Cell.ONE) & (cells <= Cell.EIGHT))
    return bool(digits > 2 or np.mean(cells == Cell.UNKNOWN) < 0.05)


def _by_tiles(frame: Frame, likeness: Likeness, boards: list[Grid]) -> list[Grid]:
    """The blocks of tiles that are like the skin's, away from the boards that the network read."""

    def judge(grid: Grid) -> Floats:
        scores = np.full((grid.height + 2, grid.width + 2), -1.0)
        if (likeness(frame.cached(_sample, grid)) > _A_TILE).mean() > _SOME_TILES:
            ringed = Tiles(frame, grid.ringed())
            scores[likeness(ringed).reshape(scores.shape) > _A_TILE] = 1
        return scores

    found = []
    for grid in find_grids(frame, judge, boards):
        if any((grid.rect & board.rect).area for board in boards):
            continue
        is_tile = judge(grid) > 0
        sides = {side for side in SIDES if from_side(is_tile, side)[0].mean() > _SOME_TILES}
        found.append(replace(grid, cut_off=flush_sides(frame, grid) | sides))
    return found


def _sample(frame: Frame, grid: Grid) -> Tiles:
    return Tiles(frame.cached(_twin), grid).sample(_SAMPLE)


def _twin(frame: Frame) -> Frame:
    """Tiles kept in a frame's own memo must not refer back to it, or neither is ever freed."""
    return frame.crop(frame.rect)
