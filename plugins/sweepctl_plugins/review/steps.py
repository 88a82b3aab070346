"""A game as a list of changes, for the page to step through."""

from typing import Any

import numpy as np

from sweepctl import Board, Cell
from sweepctl_plugins.review.game import Game


def steps_of(game: Game) -> list[dict[str, Any]]:
    """One for each click that opened something, and one for the end.

    Each has the `changes` since the step before, as (row, column, symbol), and the `cell` that
    is clicked next.
    """
    boards = [*(opened.position.board for opened in game.opens), game.end]
    clicks = [(each.seconds, each.click.chord or each.click.cells[0]) for each in game.opens]
    steps, before = [], Board.covered(game.end.width, game.end.height)
    for board, (seconds, cell) in zip(boards, [*clicks, (game.seconds, None)], strict=True):
        old, new = (np.frombuffer(each.cells, np.uint8) for each in (before, board))
        changes = [
            (*divmod(index, board.width), Cell(board.cells[index]).symbol)
            for index in np.flatnonzero(old != new).tolist()
        ]
        steps.append({"seconds": round(seconds, 3), "cell": cell, "changes": changes})
        before = board
    return steps
