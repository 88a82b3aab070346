"""The rules of the practice game."""

from collections.abc import Iterable
from random import Random

from sweepctl import Board, Cell, Level, Spot, Status

_NEXT_MARK = {Cell.COVERED: Cell.FLAG, Cell.FLAG: Cell.QUESTION, Cell.QUESTION: Cell.COVERED}


class Minefield:
    """One game. Unless `mines` are given, they are laid at the first click, which is safe."""

    def __init__(self, level: Level, random: Random, mines: Iterable[Spot] | None = None) -> None:
        self.level = level
        self.status = Status.PLAYING
        self.mines = None if mines is None else set(mines)
        self._random = random
        self._shape = Board.covered(level.width, level.height)
        self._cells = dict.fromkeys(self._shape, Cell.COVERED)

    @property
    def board(self) -> Board:
        return Board(self.level.width, self.level.height, bytes(self._cells.values()))

    @property
    def counter(self) -> int:
        return self.level.mines - self.board.count(Cell.FLAG, Cell.CROSSED)

    def mark(self, spot: Spot) -> None:
        if self.status is Status.PLAYING and self._cells[spot].is_covered:
            self._cells[spot] = _NEXT_MARK[self._cells[spot]]

    def chord(self, spot: Spot) -> None:
        around = self._shape.neighbours(spot)
        if self._cells[spot] == sum(self._cells[near] is Cell.FLAG for near in around):
            for near in around:
                self.open(near)

    def open(self, spot: Spot) -> None:
        if self.status is not Status.PLAYING or not self._can_open(spot):
            return
        if self.mines is None:
            others = [other for other in self._shape if other != spot]
            self.mines = set(self._random.sample(others, self.level.mines))
        if spot in self.mines:
            self._lose(spot, self.mines)
            return
        flood = [spot]
        while flood:
            if self._can_open(here := flood.pop()):
                around = self._shape.neighbours(here)
                self._cells[here] = Cell(len(self.mines.intersection(around)))
                flood += around if self._cells[here] is Cell.ZERO else []
        if self.board.count(*_NEXT_MARK) == len(self.mines):
            self.status = Status.WON
            self._cells.update(dict.fromkeys(self.mines, Cell.FLAG))

    def _can_open(self, spot: Spot) -> bool:
        return self._cells[spot] in (Cell.COVERED, Cell.QUESTION)

    def _lose(self, fatal: Spot, mines: set[Spot]) -> None:
        self.status = Status.LOST
        for spot, cell in self._cells.items():
            if (spot in mines) != (cell is Cell.FLAG):
                self._cells[spot] = Cell.MINE if spot in mines else Cell.CROSSED
        self._cells[fatal] = Cell.EXPLODED
