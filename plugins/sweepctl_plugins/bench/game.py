"""Plays one simulated game. The solver is handed positions, and never sees the mines."""

from functools import lru_cache
from time import perf_counter

from sweepctl import Action, Board, Cell, Position
from sweepctl.solver import Solver
from sweepctl_plugins.bench.layouts import Deal
from sweepctl_plugins.bench.tally import Tally

_COVERED, _FLAG, _MINE = int(Cell.COVERED), int(Cell.FLAG), int(Cell.MINE)


class Minefield:
    """Cells are numbered row after row. `shown` is what the player sees."""

    def __init__(self, deal: Deal) -> None:
        width, height, mines = deal.level
        self.shown = bytearray([_COVERED]) * (width * height)
        self.left = width * height - mines
        self._deal = deal
        self._around = _neighbours(width, height)
        self._truth: list[int] = []

    def open(self, cell: int) -> bool:
        """Open a covered cell, and all around each zero. False if it is a mine."""
        shown, truth = self.shown, self._truth or self._lay_mines(cell)
        if truth[cell] >= _MINE:
            return False
        shown[cell] = truth[cell]
        opened = [cell]
        for each in opened:
            if not truth[each]:
                for other in self._around[each]:
                    if shown[other] == _COVERED:
                        shown[other] = truth[other]
                        opened.append(other)
        self.left -= len(opened)
        return True

    def _lay_mines(self, first: int) -> list[int]:
        self._truth = truth = [0] * len(self.shown)
        for mine in self._deal.mines(first, self._around[first]):
            truth[mine] += _MINE
            for other in self._around[mine]:
                truth[other] += 1
        return truth


def play(solver: Solver, deal: Deal, tally: Tally) -> bool:
    """Play to the end, keeping score in `tally`. True for a win."""
    (width, height, mines), field = deal.level, Minefield(deal)
    shown, by_tier, opening, flagging = field.shown, tally.moves, Action.OPEN, Action.FLAG
    tally.games += 1
    if deal.first and not field.open(deal.first[0] * width + deal.first[1]):
        return False
    while field.left:
        began, left = perf_counter(), field.left
        decision = solver.decide(Position(Board(width, height, bytes(shown)), mines, deal.rule))
        tally.slowest = max(tally.slowest, perf_counter() - began)
        for move in decision.moves:
            row, column = move.cell
            cell = row * width + column
            if move.action is not opening:
                if shown[cell] >= _COVERED:
                    shown[cell] = _FLAG if move.action is flagging else _COVERED
            elif shown[cell] == _COVERED and field.left:
                by_tier[move.tier] = by_tier.get(move.tier, 0) + 1
                survived = field.open(cell)
                if move.safety < 1:
                    tally.add_guess(1 - move.safety, survived)
                if not survived:
                    tally.safe_losses += move.safety == 1
                    return False
        if field.left == left:
            tally.stuck += 1
            return False
    tally.wins += 1
    return True


@lru_cache(maxsize=8)
def _neighbours(width: int, height: int) -> list[list[int]]:
    board = Board.covered(width, height)
    return [[row * width + column for row, column in board.neighbours(spot)] for spot in board]
