"""Reads a game of any look in live play: slowly where a tile looks new, and from memory after."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.desktop import Pixels
from sweepctl.vision import Learner, Tiles
from sweepctl_plugins.vision.general.changes import name_changes
from sweepctl_plugins.vision.general.deduction import deduce_numbers, is_illegible
from sweepctl_plugins.vision.general.fresh import covered_tiles
from sweepctl_plugins.vision.general.memory import SIDE, Memory, crops, miniatures
from sweepctl_plugins.vision.general.naming import Cells
from sweepctl_plugins.vision.general.reader import read_board
from sweepctl_plugins.vision.general.tiles import measure_grid

_MOST_TEMPLATES = 16  # of each cell


class GeneralLearner(Learner):
    """The general reader with a memory of one game's looks."""

    model = Options

    def __init__(self) -> None:
        self._memory = Memory()
        self._is_illegible = False

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        return self._memory.recall(crops(tiles))

    def study(self, tiles: Tiles, before: NDArray[np.uint8] | None) -> bool:
        frame, grid, memory = tiles.frame, tiles.grid, self._memory
        pictures, shape = crops(Tiles(frame, grid)), (grid.height, grid.width)
        known, opinion = memory.recall(pictures).reshape(shape), frame.cached(read_board, grid)[0]
        if before is None or ((before <= Cell.EIGHT) & (known == Cell.COVERED)).any():
            before = np.full(shape, Cell.UNKNOWN, np.uint8)  # this is another game
        is_strange = not (before <= Cell.EIGHT).any() and (known == Cell.UNKNOWN).mean() > 0.5
        cells: Cells
        if is_strange and (is_covered := covered_tiles(frame, grid)).any():
            cells = np.where(is_covered, Cell.COVERED, Cell.UNKNOWN).astype(np.uint8)
        elif Cell.COVERED in memory.cells:
            measures, ids = measure_grid(frame, grid)
            looks = miniatures(pictures).reshape(*shape, SIDE, SIDE, 3)
            marks = measures.marks[ids]
            self._is_illegible = self._is_illegible or is_illegible(known, marks, memory)
            if self._is_illegible:
                cells = deduce_numbers(known, marks, looks, memory)
            else:
                cells = name_changes(known, before, opinion, marks, looks, memory)
        else:
            cells = opinion
        new = tiles.indices[known.ravel()[tiles.indices] == Cell.UNKNOWN]
        return memory.add([pictures[index] for index in new], cells.ravel()[new])

    def as_skin(self) -> tuple[dict[str, Any], dict[str, Pixels]]:
        pictures, tally = {}, Counter[str]()
        for value, picture in zip(self._memory.cells.tolist(), self._memory.pictures, strict=True):
            name = str(value) if value <= Cell.EIGHT else Cell(value).name.lower()
            tally[name] += 1
            if tally[name] <= _MOST_TEMPLATES:
                pictures[f"templates/{name}-{tally[name]}.png"] = picture
        table = {
            "grid": {"method": "general"},
            "cells": {"method": "templates", "size": 20, "rim": 0.5, "threshold": 0.96},
            "fallback": {"method": "general", "digits_only": True},
            "counter": {"method": "general"},
            "status": {"method": "general"},
        }
        return table, pictures
