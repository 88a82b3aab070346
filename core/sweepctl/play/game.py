"""One game window, as found on the screen, and the ways of looking at it."""

from collections.abc import Iterable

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
        rows, columns = (0, self.grid.height - 1), (0, self.grid.width - 1)
        self.landmarks = [(row, column) for row in rows for column in columns]
        self.landmarks.append((rows[1] // 2, columns[1] // 2))

    def glance(self) -> Reading:
        frame = self._bus.capture(self._desktop, self.area)
        if self._last is None or not np.array_equal(frame.pixels, self._last.frame.pixels):
            self._last = self._bus.recognize(frame, self.recognizer)
        return self._last

    def peek(self, spot: Spot, reading: Reading) -> Cell:
        """What one tile shows now, at a fraction of the cost of a glance.

        Covered tiles are all alike, so it is unknown unless the numbers round it still stand.
        """
        around = self.grid.tile(spot).grown(self.grid.pitch + 2) & self.area
        now = self._bus.capture(self._desktop, around)
        if now.rect != around:
            return Cell.UNKNOWN
        changed = now.pixels != reading.frame.crop(around).pixels
        board, changes = reading.board, Frame(changed.view(np.uint8), now.left, now.top)

        def shown(cell: Spot) -> Cell:
            is_same = not changes.crop(self.grid.tile(cell)).pixels.any()
            return board[cell] if is_same else self.recognizer.cell(now, cell)

        clues = (near for near in board.neighbours(spot) if board[near].is_number)
        if changed.any() and any(shown(clue) is not board[clue] for clue in clues):
            return Cell.UNKNOWN
        return shown(spot)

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

    def window_has_moved(self) -> bool:
        """Moved, resized, minimised or closed, as far as the desktop can tell."""
        return self.window is not None and self._desktop.rect_of(self.window) != self.window.rect

    def is_covered_at(self, spots: Iterable[Spot]) -> bool:
        """Whether another window lies over any of these cells. Pixels would miss a clear one."""
        return not all(self.is_reached_at(self.grid.centre(spot)) for spot in spots)

    def is_reached_at(self, point: Point) -> bool:
        """Whether a click there would go to the game, as far as the desktop can tell."""
        return self.window is None or self._desktop.window_at(point) == self.window.id

    def dialog(self) -> Window | None:
        """The game's dialog that has the keyboard, if one has."""
        if self.window is None or (focused := self._desktop.focused()) in (None, self.window.id):
            return None
        return next((dialog for dialog in self.dialogs() if dialog.id == focused), None)

    def dialogs(self) -> list[Window]:
        owner = self.window
        return [window for window in self._desktop.windows() if owner and window.owner == owner.id]

    def _fringe_of(self, frame: Frame) -> list[Pixels]:
        board, lines = self.grid.rect, []
        for tiles in _FRINGES:
            ring = board.grown(tiles * self.grid.pitch + 1)
            lines += [Rect(board.left, y, board.width, 1) for y in (ring.top, ring.bottom - 1)]
            lines += [Rect(x, board.top, 1, board.height) for x in (ring.left, ring.right - 1)]
        return [frame.crop(line).pixels.copy() for line in lines if (line & frame.rect).area]
