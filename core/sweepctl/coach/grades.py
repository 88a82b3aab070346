"""Words one position's hints, from the least telling to the most."""

from collections.abc import Sequence
from dataclasses import dataclass

from sweepctl.analysis import probabilities
from sweepctl.coach.advice import first_move
from sweepctl.coach.patterns import FIFTY_FIFTY, MINE_COUNT
from sweepctl.game.board import Board, Cell, Spot, name_spot
from sweepctl.game.moves import Action, Move, Reason
from sweepctl.game.position import Position
from sweepctl.game.words import name_chance, name_numbers, sentence

_MOST_NAMED = 6


@dataclass(frozen=True)
class Hint:
    """A hint's words, and what it gives away: `numbers` to look at, the `move`, all the `odds`."""

    text: str
    numbers: tuple[Spot, ...] = ()
    move: Move | None = None
    odds: bool = False


def hints(position: Position, moves: Sequence[Move]) -> list[Hint]:
    """Is there a safe move; where to look; the move and why; and the odds too.

    Where a grade has nothing to add, it is the same as the next.
    """
    move = first_move(position, moves)
    nudge, odds = _nudge(position, move), _best_odds(position)
    if move is None:
        return [Hint(nudge), *[Hint(" ".join([nudge, *odds]), odds=True)] * 3]
    reason = move.reason
    numbers, advice = reason.focus or reason.clues, f"{headline(move)} {sentence(str(reason))}"
    answer = Hint(advice, numbers, move)
    where = Hint(_where_to_look(position.board, reason), numbers) if numbers else answer
    return [Hint(nudge), where, answer, Hint(" ".join([nudge, advice, *odds]), numbers, move, True)]


def headline(move: Move) -> str:
    """A move and its pattern, as in "Open row 2, column 3 (1-2-1)."."""
    reason = move.reason
    if reason.pattern == FIFTY_FIFTY or not (reason.pattern or reason.builds_on):
        return sentence(str(move))
    return sentence(f"{move} ({reason.pattern or f'after a {reason.builds_on}'})")


def _nudge(position: Position, move: Move | None) -> str:
    board, risk = position.board, probabilities(position).mine
    if move and move.action in (Action.OPEN, Action.CHORD) and move.safety == 1:
        return "There is a safe move."
    covered = board.find(Cell.COVERED, Cell.QUESTION, Cell.FLAG)
    if any(risk[cell] == 0 for cell in covered):
        return "There is a safe move, but it is beyond the enabled tiers."
    if Cell.UNKNOWN in board.cells:
        return "Nothing that can be read proves a cell safe."
    if position.cut_off:
        return "Nothing in view proves a cell safe."
    if all(risk[cell] == 1 for cell in covered):
        return "Every safe cell is open."
    return "No cell can be proved safe: a guess is forced."


def _where_to_look(board: Board, reason: Reason) -> str:
    if reason.pattern == MINE_COUNT:
        return "Count the mines that are left."
    numbers = name_numbers(board, reason.focus or reason.clues)
    if pattern := reason.builds_on or reason.pattern:
        return f"Look for a {pattern} at {numbers}."
    return f"Look at {numbers}."


def _best_odds(position: Position) -> list[str]:
    """The figures that matter most, for those who cannot see them all."""
    board, risk = position.board, probabilities(position).mine
    cells = [
        cell
        for cell in board.find(Cell.COVERED, Cell.QUESTION)
        if risk[cell] < 1 and any(board[near].is_number for near in board.neighbours(cell))
    ]
    named = [
        f"{name_spot(cell)} ({name_chance(min(1 - risk[cell], 0.99) if risk[cell] else 1, 0)})"
        for cell in sorted(cells, key=risk.item)[:_MOST_NAMED]
    ]
    return [f"Safest beside a number: {'; '.join(named)}."] if named else []
