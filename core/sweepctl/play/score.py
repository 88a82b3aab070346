"""Keeps the score of the current game."""

from collections.abc import Sequence
from typing import Literal

from sweepctl.events import GameEnded
from sweepctl.game.board import Spot
from sweepctl.game.moves import Action, Move
from sweepctl.game.rules import Status
from sweepctl.play.clock import Clock
from sweepctl.play.mouse import Mouse
from sweepctl.vision import Reading

_RESULTS: dict[Status, Literal["won", "lost", "stopped"]] = {
    Status.WON: "won",
    Status.LOST: "lost",
    Status.PLAYING: "stopped",
}


class Score:
    """The time, clicks and guesses of one game.

    `last_safety` is that of the last cell opened, or None if the person has moved since.
    """

    def __init__(self, clock: Clock, mouse: Mouse) -> None:
        self.last_safety: float | None = None
        self.person_may_have_moved = False
        self.warned: set[str] = set()
        self._clock, self._mouse = clock, mouse
        self._began = self._moved_at = clock.now()
        self._clicks_before = mouse.clicks
        self._guessed: set[Spot] = set()  # a set, since a lost click is made again

    def add(self, made: Sequence[Move]) -> None:
        for move in made:
            self._moved_at = self._clock.now()
            if move.action in (Action.OPEN, Action.CHORD):
                self.last_safety = move.safety
            if move.is_guess:
                self._guessed.add(move.cell)

    def result(self, last: Reading) -> GameEnded:
        """How the game ended. If we finished it, that was at our last move, whatever followed."""
        is_ours = last.status is not Status.PLAYING and self.last_safety is not None
        return GameEnded(
            result=_RESULTS[last.status],
            skin=last.skin,
            seconds=(self._moved_at if is_ours else self._clock.now()) - self._began,
            clicks=self._mouse.clicks - self._clicks_before,
            guesses=len(self._guessed),
            last_safety=self.last_safety,
        )
