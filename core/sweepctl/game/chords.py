"""Saves clicks by opening several cells with one chord."""

from collections.abc import Sequence
from dataclasses import replace

from sweepctl.game.board import Board, Cell, Spot, name_spot
from sweepctl.game.moves import Action, Move


def with_chords(moves: Sequence[Move], board: Board) -> list[Move]:
    """The same moves, flags first, with a chord wherever it stands for two or more of them.

    A number qualifies only if each covered neighbour is flagged or proved safe. Then a flag whose
    click was lost leaves the chord doing nothing, and never opens a mine.
    """
    marks = [move for move in moves if move.action in (Action.FLAG, Action.UNFLAG)]
    opens = {move.cell: move for move in moves if move.action is Action.OPEN}
    flagged = board.with_cells(
        {move.cell: Cell.FLAG for move in marks if move.action is Action.FLAG}
    )
    safe = {
        cell for cell, move in opens.items() if move.safety == 1 and board[cell] is Cell.COVERED
    }
    reach: dict[Spot, set[Spot]] = {}
    for clue in sorted({clue for cell in safe for clue in board.neighbours(cell)}):
        if board[clue].is_number:
            shut = [cell for cell in board.neighbours(clue) if not board[cell].is_number]
            rest = {cell for cell in shut if flagged[cell] is not Cell.FLAG or cell in opens}
            if len(shut) - len(rest) == board[clue] and rest <= safe:
                reach[clue] = rest
    chords = []
    while reach:
        clue = max(reach, key=lambda clue: len(reach[clue] & opens.keys()))
        if len(cells := sorted(reach.pop(clue) & opens.keys())) < 2:
            break
        first, *_ = [opens.pop(cell) for cell in cells]
        why = f"the {board[clue].symbol} at {name_spot(clue)} has all its flags"
        chords.append(replace(first, action=Action.CHORD, cell=clue, because=why))
    return [*marks, *chords, *opens.values(), *(m for m in moves if m.action is Action.CHORD)]
