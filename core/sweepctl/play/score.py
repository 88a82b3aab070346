"""The account of the game in hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.moves import Action, Move


@dataclass
class Score:
    began: float
    clicks_before: int
    guessed: set[Spot] = field(default_factory=set)  # a set, since a lost click is made again
    last_safety: float | None = None
    warned: set[str] = field(default_factory=set)

    def add(self, made: Sequence[Move]) -> None:
        for move in made:
            if move.action in (Action.OPEN, Action.CHORD):
                self.last_safety = move.safety
            if move.is_guess:
                self.guessed.add(move.cell)


def is_another_game(before: Board, after: Board) -> bool:
    """The level has changed, or what was open is covered again."""
    return (before.width, before.height) != (after.width, after.height) or any(
        old <= Cell.EIGHT and new == Cell.COVERED
        for old, new in zip(before.cells, after.cells, strict=True)
    )
