"""One game window, as found on the screen, and the ways of looking at it."""

import numpy as np

from sweepctl.bus import Bus
from sweepctl.desktop import Desktop, Frame, Pixels, Point, Rect, Window
from sweepctl.game.board import Cell, Spot
from sweepctl.vision import Reading, Recognizer

_FRINGES = (0.1, 0.3)  # tiles outside the board at which to watch its surroundings


class Game:
    def __init__(
        self,
        bus: Bus,
        desktop: Desktop,
        recognizer: Recognizer,
        screen: Frame,
        window: Window | None,
    ) -> None:
        self.recognizer = recognizer
        self.grid = recognizer.grid
        self.habits = recognizer.habits
        self.skin = recognizer.sight.skin
        self.window = window
        self._bus = bus
        self._desktop = desktop
        self.area = recognizer.sight.area(self.grid) & screen.rect
        self._fringe = self._fringe_of(screen.crop(self.area))
        self._last: Reading | None = None

    def glance(self) -> Reading:
        frame = self._bus.capture(self._desktop, self.area)
        if self._last is None or not np.array_equal(frame.pixels, self._last.frame.pixels):
            self._last = self._bus.recognize(frame, self.recognizer)
        return self._last

    def peek(self, spot: Spot, reading: Reading) -> Cell:
        """What one tile shows now, at a fraction of the cost of a glance."""
        now = self._bus.capture(self._desktop, self.grid.tile(spot).grown(2) & self.area)
        if np.array_equal(now.pixels, reading.frame.crop(now.rect).pixels):
            return reading.board[spot]
        return self.recognizer.cell(now, spot)

    def new_game(self) -> None:
        self.recognizer.new_game()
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

    def is_reached_at(self, point: Point) -> bool:
        """Whether a click there would go to the game, as far as the desktop can tell."""
        return self.window is None or self._desktop.window_at(point) == self.window.id

    def dialog(self) -> Window | None:
        """The game's dialog that has the keyboard, if one has."""
        if self.window is None or (focused := self._desktop.focused()) in (None, self.window.id):
            return None
        windows = {window.id: window for window in self._desktop.windows()}
        dialog = windows.get(focused)
        return dialog if dialog and dialog.owner == self.window.id else None

    def _fringe_of(self, frame: Frame) -> list[Pixels]:
        board, lines = self.grid.rect, []
        for tiles in _FRINGES:
            ring = board.grown(tiles * self.grid.pitch + 1)
            lines += [Rect(board.left, y, board.width, 1) for y in (ring.top, ring.bottom - 1)]
            lines += [Rect(x, board.top, 1, board.height) for x in (ring.left, ring.right - 1)]
        return [frame.crop(line).pixels.copy() for line in lines if (line & frame.rect).area]
