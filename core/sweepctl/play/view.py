"""The part of the screen that shows one game, and the ways of looking at it."""

import numpy as np

from sweepctl.desktop import Frame, Pixels, Rect
from sweepctl.game.board import Cell, Spot
from sweepctl.play.seat import Seat
from sweepctl.vision import Face, Reading, Recognizer

_FRINGES = (0.1, 0.3)  # tiles outside the board at which to watch its surroundings


class View:
    """`area` is the board, a margin, and whatever else the skin reads."""

    def __init__(self, seat: Seat, recognizer: Recognizer, screen: Frame) -> None:
        self.area = recognizer.sight.area(recognizer.grid) & screen.rect
        self._seat = seat
        self._recognizer = recognizer
        self._grid = recognizer.grid
        self._fringe = self._fringe_of(screen.crop(self.area))
        self._last: Reading | None = None

    def glance(self) -> Reading:
        frame = self._seat.capture(self.area)
        if self._last is None or not np.array_equal(frame.pixels, self._last.frame.pixels):
            self._last = self._seat.bus.recognize(frame, self._recognizer)
        return self._last

    def peek(self, spot: Spot, reading: Reading) -> Cell:
        """What one tile shows now, at a fraction of the cost of a glance.

        Covered tiles are all alike, so it is unknown unless the numbers round it still stand.
        """
        around = self._grid.tile(spot).grown(self._grid.pitch + 2) & self.area
        now = self._seat.capture(around)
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
        return self._recognizer.face(self.glance().frame)

    def new_game(self) -> None:
        self._recognizer.new_game()
        self._last = None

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
