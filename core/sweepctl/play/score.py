"""Keeps the score of the current game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from sweepctl.errors import InputError
from sweepctl.events import GameEnded
from sweepctl.game.board import Spot
from sweepctl.game.layout import Layout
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
    `is_all_ours` says that we made the first move, and the person none.
    """

    def __init__(self, clock: Clock, mouse: Mouse) -> None:
        self.last_safety: float | None = None
        self.person_may_have_moved = self.is_all_ours = False
        self.warned: set[str] = set()
        self.dialog_keys: set[str] = set()  # pressed with no list of windows to go by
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
        seconds = (self._moved_at if is_ours else self._clock.now()) - self._began
        clicks = self._mouse.clicks - self._clicks_before
        bbbv = _bbbv(last) if last.status is Status.WON else None
        cleared = bbbv if self.is_all_ours else None
        return GameEnded(
            result=_RESULTS[last.status],
            skin=last.skin,
            seconds=seconds,
            clicks=clicks,
            guesses=len(self._guessed),
            last_safety=self.last_safety,
            bbbv=bbbv,
            bbbv_per_second=cleared / seconds if cleared and seconds else None,
            efficiency=cleared / clicks if cleared and clicks else None,
        )


def _bbbv(won: Reading) -> int | None:
    """None if part of the board is hidden, or its numbers do not fit its mines."""
    mines = sum(not won.board[cell].is_number for cell in won.board)
    try:
        return Layout.shown_by(replace(won.position(), mines=mines)).bbbv()
    except InputError:
        return None
