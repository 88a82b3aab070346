"""Captures and recognizes one board, until its picture settles."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sweepctl.desktop import Frame, Pixels, Rect
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.moves import Action, Move
from sweepctl.game.rules import Status
from sweepctl.play.background import BackgroundRecognizer
from sweepctl.vision import Face, Learner, Reading
from sweepctl.vision.learning import Tutor

if TYPE_CHECKING:
    from sweepctl.play.located_game import LocatedGame

_POLL = 0.001
# Repaints to wait for a picture that never stops changing, and for one that is hidden all along.
_LONGEST, _LONGEST_HIDDEN = 10, 3
# Of a repaint: how long a sound picture must hold before much is staked on it, and to recheck one.
_BRIEF, _GLANCE = 0.1, 0.01
# Tiles and pixels round a board of unknown look, where its counter is.
_REACH, _LEAST_REACH = 5, 130
_FRINGES = (0.1, 0.3)  # tiles outside the board at which to watch its surroundings


class BoardView:
    """Reads one game's `area` of the screen: the board, a margin, and what else its skin reads."""

    def __init__(self, game: LocatedGame, screen: Frame) -> None:
        self.area = game.sight.area(game.grid) & screen.rect
        self._game, self._grid = game, game.grid
        self._tutor = Tutor(game.sight.cells) if isinstance(game.sight.cells, Learner) else None
        if game.knowledge.is_unfamiliar:
            around = game.grid.rect.grown(max(_REACH * game.grid.pitch, _LEAST_REACH))
            self.area = around & screen.rect & (game.window.rect if game.window else around)
        self._session = session = game.session
        self._recognizer = BackgroundRecognizer(
            session.background,
            game.sight,
            game.grid,
            session.config.model_copy(update={"habits": game.habits.model_dump()}),
        )
        self.first_frame = Frame(screen.crop(self.area).pixels.copy(), *self.area[:2])
        self._fringe = self._fringe_of(self.first_frame)
        self._last: Reading | None = None
        self._settled: Reading | None = None

    def read(self) -> Reading:
        """Capture the board, and recognize it if any pixel has changed. It may be half drawn."""
        frame = self._session.capture(self.area)
        if self._last is None or not np.array_equal(frame.pixels, self._last.frame.pixels):
            self._last = self._session.bus.recognize(frame, self._recognizer)
        tutor, session = self._tutor, self._session
        tiles = tutor.due(self._last, session.clock.now()) if tutor else None
        if tutor and tiles and session.background.see(partial(tutor.study, tiles)):
            self._recognizer.forget_tiles()
            self._last = session.bus.recognize(frame, self._recognizer)
        return self._last

    def read_settled(
        self, made: Sequence[Move] = (), *, is_recheck: bool = False
    ) -> Reading | None:
        """The board once it shows the moves made, or None if it is no longer in view.

        What those moves should do is believed at once. Any other change must last one repaint.
        A board that has only just settled needs no more than a glance, if it `is_recheck`.
        """
        repaint, clock, mouse = self._game.habits.repaint, self._session.clock, self._session.mouse
        seen, began, longest = None, clock.now(), _LONGEST_HIDDEN
        least = 0 if made else _GLANCE if is_recheck else _BRIEF
        while not self._game.window_has_moved():
            mouse.finish_click()  # the game cannot have answered yet
            reading = self.read()
            if mouse.wait_for_release():  # a tile held down looks like a blank
                seen, began, least = None, clock.now(), _BRIEF
                continue
            if reading is not seen:
                if seen is None or _gist(reading) != _gist(seen):
                    since = clock.now()
                seen, hidden = reading, self.is_hidden(reading)
                patience = 1 if hidden else max(self._patience(reading, made), least)
            still, waited = clock.now() - since, clock.now() - began
            if not hidden and waited > repaint:
                longest = _LONGEST
            if still >= patience * repaint or waited > longest * repaint:
                return None if hidden else self.believe(reading)
            if hidden and self._game.dialog():
                break
            clock.sleep(max(_POLL, still / 8))  # the longer it takes, the less it hurries
        return None

    def read_tile(self, spot: Spot, reading: Reading) -> Cell:
        """What one tile shows now, at a fraction of the cost of reading them all.

        Covered tiles are all alike, so it is unknown unless the numbers round it still stand.
        """
        around = self._grid.tile(spot).grown(self._grid.pitch + 2) & self.area
        now = self._session.capture(around)
        if now.rect != around:
            return Cell.UNKNOWN
        changed = now.pixels != reading.frame.crop(around).pixels
        board, changes = reading.board, Frame(changed.view(np.uint8), now.left, now.top)

        def shown(cell: Spot) -> Cell:
            is_same = not changes.crop(self._grid.tile(cell)).pixels.any()
            return board[cell] if is_same else self._recognizer.cell(now, cell)

        clues = (near for near in board.neighbours(spot) if board[near].is_number)
        if changed.any() and any(shown(clue) is not board[clue] for clue in clues):
            return Cell.UNKNOWN
        return shown(spot)

    def face(self) -> Face | None:
        """The face as it shows now, or else as it first did: sunglasses may make it a stranger."""
        seen = self.read()
        face = self._recognizer.face(seen.frame)
        if face or not self._game.is_learning or self.is_hidden(seen):
            return face
        return self._recognizer.face(self.first_frame)

    def forget_total(self) -> None:
        self._recognizer.new_game()
        self._last = None

    def new_game(self) -> None:
        self.forget_total()
        self._settled = None
        if self._tutor:
            self._tutor.remember(None)

    def believe(self, reading: Reading) -> Reading:
        """Judge later changes against this reading."""
        self._settled = reading
        if self._tutor:
            self._tutor.remember(reading.board)
        return reading

    def is_hidden(self, reading: Reading) -> bool:
        """Whether the board has moved, or more of it is unread than play can work round."""
        board = reading.board
        unread = board.count(Cell.UNKNOWN) - len(reading.doubted)
        if unread and self._game.dialog():
            return True
        return unread > max(3, len(board.cells) / 25) or self.has_moved(reading.frame)

    def _patience(self, reading: Reading, made: Sequence[Move]) -> float:
        """How many repaints this reading must last to be believed."""
        before, board = self._settled, reading.board
        if reading.status is Status.LOST:
            return _BRIEF
        if before is None:  # half of it could still be the game before
            return _BRIEF if board.is_fresh else 1
        if reading.status is Status.WON:
            return _BRIEF if reading.mines == before.mines else 1
        if reading.mines != before.mines or _has_gone_back(before.board, board):
            return 1
        flagged = sum(move.action is Action.FLAG for move in made)
        if board.count(Cell.FLAG) > before.board.count(Cell.FLAG) + flagged:
            return 1  # the person's flag, which may be on its way to a question mark
        if any(move.action is Action.OPEN and _may_be_pressed(move.cell, board) for move in made):
            return 1
        if all(done := [move.is_done(board) for move in made]):
            return 0
        # Games take clicks in order, so once the last shows, any that do not were lost.
        return 2 * _BRIEF if done[-1] else 1

    def has_moved(self, frame: Frame) -> bool:
        """Whether what lies just outside the board has changed.

        Tiles alone cannot tell: a board moved by a whole tile, or grown, still reads perfectly.
        """
        if frame.rect != self.area:
            return True
        return any(
            (np.abs(now.astype(np.int16) - then) > 24).any(axis=2).mean() > 0.3
            for now, then in zip(self._fringe_of(frame), self._fringe, strict=True)
        )

    def _fringe_of(self, frame: Frame) -> list[Pixels]:
        board, lines = self._grid.rect, []
        for tiles in _FRINGES:
            ring = board.grown(tiles * self._grid.pitch + 1)
            lines += [Rect(board.left, y, board.width, 1) for y in (ring.top, ring.bottom - 1)]
            lines += [Rect(x, board.top, 1, board.height) for x in (ring.left, ring.right - 1)]
        return [frame.crop(line).pixels.copy() for line in lines if (line & frame.rect).area]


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
