"""Waits until the picture can be believed."""

from collections.abc import Sequence

from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.moves import Action, Move
from sweepctl.game.rules import Status
from sweepctl.play.game import Game
from sweepctl.play.hand import is_done
from sweepctl.vision import Reading

_POLL = 0.002
_LONGEST = 10  # repaints to wait for a picture that never stops changing
_BRIEF = 0.1  # of a repaint: how long a sound picture must hold before much is staked on it


class Eyes:
    """Anything surprising must hold still for a whole repaint; the expected is believed at once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._clock = game.seat.clock
        self._mouse = game.seat.mouse
        self._believed: Reading | None = None

    def look(self, made: Sequence[Move] = (), *, twice: bool = False) -> Reading | None:
        """The board once it shows the moves made, or None if it is no longer in view.

        `twice` is for when a guess hangs on it: a flood may still be spreading.
        """
        repaint, clock = self._game.habits.repaint, self._clock.now
        seen, began = None, clock()
        while not self._game.window_has_moved():
            reading = self._game.view.glance()
            if self._mouse.wait_for_release():  # a tile that is held down looks like a blank
                seen, began, twice = None, clock(), True
                continue
            if seen is None or _gist(reading) != _gist(seen):
                seen, since = reading, clock()
            hidden = self._is_hidden(reading)
            patience = 1 if hidden else max(self._patience(reading, made), _BRIEF * twice)
            still = clock() - since
            if still >= patience * repaint or clock() - began > _LONGEST * repaint:
                self._believed = self._believed if hidden else reading
                return None if hidden else reading
            if hidden and self._game.dialog():
                break
            self._clock.nap(max(_POLL, still / 8))  # the longer it takes, the less it hurries
        return None

    def _is_hidden(self, reading: Reading) -> bool:
        board = reading.board
        unread = board.count(Cell.UNKNOWN) - len(reading.doubted)
        if unread and self._game.dialog():
            return True
        return unread > max(3, len(board.cells) / 25) or self._game.view.has_moved(reading.frame)

    def _patience(self, reading: Reading, made: Sequence[Move]) -> float:
        """How many repaints this reading must last to be believed."""
        before, board = self._believed, reading.board
        if reading.status is Status.LOST:
            return _BRIEF
        if before is None:  # half of it could still be the game before
            return _BRIEF if board.is_fresh else 1
        if reading.status is Status.WON:
            return _BRIEF if reading.mines == before.mines else 1
        if reading.mines != before.mines or _has_gone_back(before.board, board):
            return 1
        if not made and board.count(Cell.FLAG) > before.board.count(Cell.FLAG):
            return 1  # the person's flag, which may be on its way to a question mark
        if any(move.action is Action.OPEN and _may_be_pressed(move.cell, board) for move in made):
            return 1
        if all(done := [is_done(move, board) for move in made]):
            return 0
        # Games take clicks in order, so once the last shows, any that do not were lost.
        return 2 * _BRIEF if done[-1] else 1


def _gist(reading: Reading) -> object:
    """Everything but the pixels, where a clock may be ticking."""
    return reading.board, reading.mines, reading.status


def _has_gone_back(before: Board, after: Board) -> bool:
    """A number has changed, or a cell that could be read no longer can."""
    return any(
        new != old and (old <= Cell.EIGHT or new == Cell.UNKNOWN)
        for old, new in zip(before.cells, after.cells, strict=True)
    )


def _may_be_pressed(spot: Spot, board: Board) -> bool:
    return board[spot] is Cell.ZERO and any(
        board[near] is Cell.COVERED for near in board.neighbours(spot)
    )
