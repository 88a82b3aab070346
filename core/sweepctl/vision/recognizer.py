"""Reads frame after frame of one board."""

import numpy as np

from sweepctl.config import Config
from sweepctl.desktop import Frame, Pixels
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.rules import Status
from sweepctl.skin import GENERAL
from sweepctl.vision.checks import Cells, doubtful, status_of
from sweepctl.vision.grid import Grid
from sweepctl.vision.methods import Count, Face
from sweepctl.vision.pointer import see_past_pointer
from sweepctl.vision.reading import Reading
from sweepctl.vision.sight import Sight
from sweepctl.vision.tiles import Tiles

_THUMBNAIL = 16


class Recognizer:
    """Reads frame after frame of one board with one skin.

    The `mines` and `habits` of a config come before what the counter and the skin say.
    """

    def __init__(self, sight: Sight, grid: Grid, config: Config | None = None) -> None:
        self.sight = sight
        self.grid = grid
        self._mines = config.mines if config else None
        self._needs_flags = sight.skin.habits(config).win_needs_flags
        self._thumbnails: Pixels | None = None
        self._cells = np.full(grid.width * grid.height, Cell.UNKNOWN, np.uint8)
        self._has_counted = False
        self._total: int | None = None

    def read(self, frame: Frame) -> Reading:
        """The board, counter and status in a frame."""
        cells, doubted = self.cells(frame)
        flags = int(np.count_nonzero((cells == Cell.FLAG) | (cells == Cell.CROSSED)))
        whole = not self.grid.cut_off
        unseen = int(np.count_nonzero(cells == Cell.UNKNOWN)) if whole else cells.size
        is_hidden = bool((cells == Cell.UNKNOWN).mean() > 0.5)
        count = self._count(frame, flags, unseen, is_hidden)
        total = count.total if self._mines is None else self._mines
        status = status_of(cells, total, lambda: self._expression(frame), whole=whole)
        if status is Status.WON and self._needs_flags and flags < np.sum(cells > Cell.EIGHT):
            status = Status.PLAYING
        board = Board(self.grid.width, self.grid.height, cells.tobytes())
        name = self.sight.skin.name
        return Reading(name, frame, self.grid, board, count.left, total, status, doubted)

    def cells(self, frame: Frame) -> tuple[Cells, tuple[Spot, ...]]:
        """The cells, row by row, and those of them that the rules of the game put in doubt."""
        cells = self.unchecked(frame)
        doubts = doubtful(cells, self.grid.cut_off)
        cells[doubts] = Cell.UNKNOWN
        return cells, tuple((row, column) for row, column in np.argwhere(doubts).tolist())

    def unchecked(self, frame: Frame) -> Cells:
        """The cells as the readers have them. Only tiles that have changed are read again."""
        tiles = Tiles(frame, self.grid)
        thumbnails = tiles.pixels(_THUMBNAIL).reshape(len(tiles), -1)
        changed = np.arange(len(tiles))
        if self._thumbnails is not None:
            changed = np.flatnonzero((thumbnails != self._thumbnails).any(axis=1))
        if len(changed):
            self._cells[changed] = self.sight.read_cells(tiles.take(changed))
            if len(changed) < len(tiles) and Cell.UNKNOWN in self._cells[changed]:
                self._cells = self.sight.read_cells(tiles)  # a reader may go by the other tiles
            self._thumbnails = thumbnails
            if self.sight.skin.name != GENERAL:  # which knows pointers, and means its doubts
                see_past_pointer(tiles, self._cells)
        return self._cells.reshape(self.grid.height, self.grid.width).copy()

    def cell(self, frame: Frame, spot: Spot) -> Cell:
        """One cell, from a frame that need show no other."""
        row, column = spot
        tile = self.grid.part(range(row, row + 1), range(column, column + 1))
        return Cell(self.sight.read_cells(Tiles(frame, tile))[0])

    def face(self, frame: Frame) -> Face | None:
        """The game's face, if the skin reads one and it shows."""
        return self.sight.status.read(frame, self.grid) if self.sight.status else None

    def new_game(self) -> None:
        """Forget the total, and have a slow counter read again."""
        self._has_counted, self._total = False, None

    def forget_tiles(self) -> None:
        """Have every tile read again, as when the reader has learned more."""
        self._thumbnails = None

    def _expression(self, frame: Frame) -> Status | None:
        return face.status if (face := self.face(frame)) else None

    def _count(self, frame: Frame, flags: int, unseen: int, is_hidden: bool) -> Count:
        """`unseen` is how many cells might be flags that the counter knows of."""
        if (counter := self.sight.counter) is None:
            return Count()
        if counter.slow and (self._has_counted or is_hidden or self._mines is not None):
            total = self._total if self._mines is None else self._mines
            return Count(None if total is None else total - flags, total)
        count = counter.read(frame, self.grid) or Count()
        left, total = count.left, count.total
        if total is None and left is not None:
            if not unseen:
                total = left + flags
            elif self._total in range(left + flags, left + flags + unseen + 1):
                total = self._total
        if total is not None and not 0 < total < self.grid.width * self.grid.height:
            total = None
        if left is None and total is not None:
            left = total - flags
        self._has_counted, self._total = True, self._total or total
        return Count(left, total)
