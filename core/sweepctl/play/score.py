"""The account of the game in hand."""

from collections.abc import Sequence
from typing import Literal

from sweepctl.events import GameEnded
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.moves import Action, Move
from sweepctl.game.rules import Status
from sweepctl.play.seat import Seat
from sweepctl.vision import Reading

_RESULTS: dict[Status, Literal["won", "lost", "stopped"]] = {
    Status.WON: "won",
    Status.LOST: "lost",
    Status.PLAYING: "stopped",
}


class Score:
    """`last_safety` is that of the last cell opened, or None if the person has moved since."""

    def __init__(self, seat: Seat) -> None:
        self.last_safety: float | None = None
        self.warned: set[str] = set()
        self._seat = seat
        self._began = self._moved_at = seat.clock.now()
        self._clicks_before = seat.mouse.clicks
        self._guessed: set[Spot] = set()  # a set, since a lost click is made again

    def add(self, made: Sequence[Move]) -> None:
        for move in made:
            self._moved_at = self._seat.clock.now()
            if move.action in (Action.OPEN, Action.CHORD):
                self.last_safety = move.safety
            if move.is_guess:
                self._guessed.add(move.cell)

    def result(self, last: Reading) -> GameEnded:
        """A game that we finish ends at our last move, however long its dialogs hide that."""
        is_ours = last.status is not Status.PLAYING and self.last_safety is not None
        return GameEnded(
            result=_RESULTS[last.status],
            skin=last.skin,
            seconds=(self._moved_at if is_ours else self._seat.clock.now()) - self._began,
            clicks=self._seat.mouse.clicks - self._clicks_before,
            guesses=len(self._guessed),
            last_safety=self.last_safety,
        )


def is_another_game(before: Board, after: Board) -> bool:
    """The level has changed, or what was open is covered again."""
    return (before.width, before.height) != (after.width, after.height) or any(
        old <= Cell.EIGHT and new == Cell.COVERED
        for old, new in zip(before.cells, after.cells, strict=True)
    )
