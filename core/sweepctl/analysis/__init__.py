"""What the numbers say about a position. Each answer is cached on the position.

Flags are the player's opinion, and count as covered cells. Importing this is cheap: numba loads
when `probabilities` is first called.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sweepctl.game.board import Cell, Spot
from sweepctl.game.position import Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Constraint", "Probabilities", "constraints", "probabilities"]


@dataclass(frozen=True, slots=True, eq=False)
class Probabilities:
    """`mine[row, column]` is the chance of a mine. It is 0 or 1 only where that is proved.

    `exact` is False if the figures are estimates: the total is unknown, part of the board could
    not be seen, or counting would have cost too much.
    """

    mine: NDArray[np.float64]
    exact: bool


@dataclass(frozen=True, slots=True)
class Constraint:
    """The number at `clue` says that `cells` hold exactly `mines` mines."""

    clue: Spot
    cells: frozenset[Spot]
    mines: int


def probabilities(position: Position) -> Probabilities:
    """Raises ImpossiblePositionError if no layout of mines fits."""
    return position.cached(_probabilities)


def constraints(position: Position) -> tuple[Constraint, ...]:
    """One for each number that touches a covered or unread cell, in reading order.

    A number on a side where the board is cut off has unseen neighbours, and is left out.
    """
    return position.cached(_constraints)


def _probabilities(position: Position) -> Probabilities:
    from sweepctl.analysis.survey import survey

    found = survey(position)
    mine = found.chances.reshape(-1, found.stride)[1:-1, 1:-1]
    mine.flags.writeable = False
    return Probabilities(mine, found.exact)


def _constraints(position: Position) -> tuple[Constraint, ...]:
    board = position.board
    touched: dict[Spot, list[Spot]] = {}
    for spot in board.find(Cell.COVERED, Cell.FLAG, Cell.QUESTION, Cell.UNKNOWN):
        for other in board.neighbours(spot):
            if board[other].is_number:
                touched.setdefault(other, []).append(spot)
    found = []
    for clue, cells in sorted(touched.items()):
        row, column = clue
        gaps = {
            "top": row,
            "bottom": board.height - 1 - row,
            "left": column,
            "right": board.width - 1 - column,
        }
        if all(gaps[side] for side in position.cut_off):
            shown = sum(board[s] in (Cell.MINE, Cell.EXPLODED) for s in board.neighbours(clue))
            found.append(Constraint(clue, frozenset(cells), board[clue] - shown))
    return tuple(found)
