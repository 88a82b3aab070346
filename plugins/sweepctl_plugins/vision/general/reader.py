"""Reads the cells of a board of any look."""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.desktop import Frame
from sweepctl.vision import CellReader, Floats, Grid, Learner, Tiles
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.naming import Cells, name_cells
from sweepctl_plugins.vision.general.tiles import measure_grid


class GeneralOptions(Options):
    """For a skin that has this reader as its fallback."""

    digits_only: bool = Field(default=False, description="Leave all but 1 to 8 unknown.")


class GeneralReader(CellReader[GeneralOptions]):
    """A tile is named by the others, so this reads the whole grid however few are asked for."""

    model = GeneralOptions

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        cells = tiles.frame.cached(read_board, tiles.grid)[0].ravel()[tiles.indices]
        if self.options.digits_only:
            cells[(cells < Cell.ONE) | (cells > Cell.EIGHT)] = Cell.UNKNOWN
        return cells

    def likeness(self, tiles: Tiles) -> Floats:
        # It reads every look, so it says nothing of whether a board is its skin's.
        return np.zeros(len(tiles), np.float32)

    def confidence(self, tiles: Tiles) -> Floats:
        return tiles.frame.cached(read_board, tiles.grid)[1].ravel()[tiles.indices]

    def learner(self) -> Learner:
        from sweepctl_plugins.vision.general.learner import GeneralLearner

        return GeneralLearner()


class FreshReader(CellReader[Options]):
    """Takes any board for a fresh one, every tile of which is covered."""

    model = Options

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        return np.full(len(tiles), Cell.COVERED, np.uint8)

    def likeness(self, tiles: Tiles) -> Floats:
        measures, ids = tiles.frame.cached(measure_grid, tiles.grid)
        ids = ids.ravel()[tiles.indices]
        is_clutter = measures.marks[ids, Mark.CLUTTER]
        return np.asarray((1 - is_clutter) / (1 + np.exp(-measures.inside[ids])))


def read_board(frame: Frame, grid: Grid) -> tuple[Cells, Floats]:
    """The cells, and how sure the network was of each."""
    measures, ids = measure_grid(frame, grid)
    cells = name_cells(measures, ids, grid.cut_off)
    return cells, np.where(cells == Cell.UNKNOWN, 0, measures.marks.max(axis=1)[ids])
