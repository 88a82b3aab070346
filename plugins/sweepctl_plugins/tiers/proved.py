"""Cells that are the same in every layout: by the numbers alone, or with the total too."""

from functools import partial

import numpy as np

from sweepctl import (
    Action,
    Cell,
    Decision,
    Move,
    Position,
    Reason,
    Spot,
    name_numbers,
    name_spot,
)
from sweepctl.analysis import constraints
from sweepctl.analysis.kernels import (
    HIDDEN,
    MINE,
    NO_TOTAL,
    SAFE,
    Floats,
    Table,
    clashing_clues,
    count,
    kernel,
    survey,
)
from sweepctl_plugins.tiers.deductions import Deductions, count_words

_ACTIONS = (Action.OPEN, Action.FLAG)
_COVERED, _FLAG, _QUESTION = int(Cell.COVERED), int(Cell.FLAG), int(Cell.QUESTION)


def exhaustive(position: Position) -> Decision | None:
    """The tier: what holds in every layout that fits the numbers, whatever the total."""
    found, board = survey(position), position.board
    if found.complete and not len(_certain(board.cells, board.width, found.chances)):
        return None  # the total only ever adds to what can be proved
    chances = np.empty_like(found.chances)
    count(found.grid, found.stride, NO_TOTAL, chances)
    return _decision(position, chances, "exhaustive")


def exact(position: Position) -> Decision | None:
    """The tier: what holds in every layout with the right total."""
    return _decision(position, survey(position).chances, "exact")


def explain_proof(position: Position, spot: Spot) -> Reason:
    """Why a cell that is certain must be what it is."""
    found, settled = survey(position), position.cached(_settled)
    cell = found.cell(spot)
    if found.grid[cell] != HIDDEN:
        return settled.explain(cell)
    is_mine = found.chances[cell] > 0.5
    verdict = f"{name_spot(spot)} is {'a mine' if is_mine else 'safe'}"
    opposite = found.grid.copy()
    opposite[cell] = SAFE if is_mine else MINE
    if not is_mine:
        for other in map(found.cell, position.board.neighbours(spot)):
            opposite[other] -= opposite[other] < HIDDEN
    if clues := clashing_clues(opposite, found.stride, near=cell):
        names = name_numbers(position.board, [found.spot(clue) for clue in clues])
        return Reason(f"however the mines lie around {names}, {verdict}", settled.support(clues))
    numbers = position.cached(_working_numbers)
    if position.mines is None or position.cut_off:
        return Reason(f"however the mines lie around the numbers, {verdict}", numbers)
    left = position.mines - np.count_nonzero(found.grid == MINE)
    return Reason(
        f"the total of {position.mines} leaves {count_words(int(left), 'mine')} to find, "
        f"and in every layout with that many, {verdict}",
        numbers,
    )


def _settled(position: Position) -> Deductions:
    found = survey(position)
    return Deductions(position, found.grid, found.steps)


def _working_numbers(position: Position) -> tuple[Spot, ...]:
    return tuple(each.clue for each in constraints(Position(position.board)))


def _decision(position: Position, chances: Floats, tier: str) -> Decision | None:
    board = position.board
    moves = [
        Move(_ACTIONS[is_mine], (r, c), 1.0, partial(explain_proof, position, (r, c)), tier)
        for r, c, is_mine in _certain(board.cells, board.width, chances).tolist()
    ]
    return Decision(tuple(moves)) if moves else None


@kernel
def _certain(cells: bytes, width: int, chances: Floats) -> Table:
    """A row (row, column, is a mine) for each safe covered cell and each unflagged mine."""
    found = np.empty((len(cells), 3), np.int64)
    size = 0
    for row in range(len(cells) // width):
        for column in range(width):
            shown = cells[row * width + column]
            if _COVERED <= shown <= _QUESTION:
                chance = chances[(row + 1) * (width + 2) + column + 1]
                if chance == 0 or (chance == 1 and shown != _FLAG):
                    found[size, 0], found[size, 1], found[size, 2] = row, column, chance == 1
                    size += 1
    return found[:size]
