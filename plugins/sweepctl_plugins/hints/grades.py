"""Words one position's hints, from the least telling to the most."""

from dataclasses import replace

from sweepctl import (
    Action,
    Board,
    Cell,
    Decision,
    Move,
    Position,
    name_chance,
    name_numbers,
    name_spot,
)
from sweepctl.events import Hinted
from sweepctl.marks import Marks

GRADES = ("nudge", "clues", "move", "full")

_MOST_COMPARED = 40  # reasons cost time to work out
_MOST_NAMED = 6


def simplest(decision: Decision) -> Move | None:
    """The cell to open that takes fewest numbers to see, or failing that, the mine."""
    opens = [move for move in decision.moves if move.action is Action.OPEN]
    moves = (opens or decision.moves)[:_MOST_COMPARED]
    return min(moves, key=lambda move: (-move.safety, len(move.reason.clues)), default=None)


def hints(position: Position, move: Move | None) -> list[Hinted]:
    """One for each of `GRADES`. Where a grade has nothing to add, it is the same as the next."""
    figures = Marks.of(position)
    bare = Marks(unknown=figures.unknown)
    nudge = _nudge(position.board, move, 1 in figures.safety.values())
    if move is None:
        told = Hinted(" ".join([nudge, *_best_odds(figures)]), figures)
        return [Hinted(nudge, bare), told, told, told]
    reason = move.reason
    advice = f"{str(move).capitalize()}: {reason}"
    answer = where = Hinted(advice, bare.aiming(move))
    if reason.clues:
        numbers = name_numbers(position.board, reason.clues)
        where = Hinted(f"Look at {numbers}.", replace(bare, clues=reason.clues))
    everything = Hinted(" ".join([nudge, advice, *_best_odds(figures)]), figures.aiming(move))
    return [Hinted(nudge, bare), where, answer, everything]


def _nudge(board: Board, move: Move | None, is_any_safe: bool) -> str:
    if move and move.action is Action.OPEN and not move.is_guess:
        return "There is a safe move."
    if is_any_safe:
        return "There is a safe move, but it is beyond the enabled tiers."
    if Cell.UNKNOWN in board.cells:
        return "Nothing that can be read proves a cell safe."
    return "No cell can be proved safe: a guess is forced."


def _best_odds(figures: Marks) -> list[str]:
    """The figures that matter most, for those who have no overlay to show them all."""
    best = sorted(figures.safety.items(), key=lambda item: -item[1])[:_MOST_NAMED]
    named = [f"{name_spot(spot)} ({name_chance(safety, 0)})" for spot, safety in best if safety]
    return [f"Safest beside a number: {'; '.join(named)}."] if named else []
