"""Sits at a game of unknown look: clicks under the rules of play, and sees what changes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl import Spot, SweepError
from sweepctl.bus import Bus
from sweepctl.desktop import Button, Desktop, Frame, Point, Rect
from sweepctl.play import Game, Mouse, ask_for_new_game, close_dialogs
from sweepctl_plugins.learn.looks import on_whole_pixels

Mask = NDArray[np.bool_]

_SURROUNDINGS = 6  # tiles beyond the board in which to look for a face and a counter
_STILL = 0.1  # seconds without a change for the board to have settled
_LONGEST = 5.0
_TRIES = 3
_NOISE = 5  # levels of colour


class Table:
    """`frame` is the last settled picture of the board and its surroundings."""

    def __init__(self, bus: Bus, desktop: Desktop, mouse: Mouse, game: Game) -> None:
        self.grid = on_whole_pixels(game.grid)
        self.mouse = mouse
        self.habits = game.habits
        self._bus = bus
        self._desktop = desktop
        self._game = game
        self._area = self.grid.rect.grown(_SURROUNDINGS * self.grid.pitch)
        if game.window:
            self._area &= game.window.rect
        self.park()
        self.frame = self.glance()
        self.settle(still=5 * _STILL)

    def glance(self) -> Frame:
        return self._bus.capture(self._desktop, self._area)

    def changes(self, before: Frame) -> Mask:
        """Which cells look different now, row by row."""
        off = cv2.absdiff(self.frame.pixels, before.pixels).max(axis=2) > _NOISE
        marks = Frame(off.view(np.uint8), before.left, before.top)
        shape = self.grid.height, self.grid.width
        insides = (marks.crop(self._inside((row, column))) for row, column in np.ndindex(shape))
        return np.array([inside.pixels.mean() > 0.02 for inside in insides]).reshape(shape)

    def settle(self, *, expect: Spot | None = None, still: float = _STILL) -> Mask:
        """Wait for the board to hold still, after that cell has changed if it is going to."""
        before, start = self.frame, self._desktop.now()
        since, board = start, self.grid.rect
        for _ in self.mouse.polling(_LONGEST):
            frame, now = self.glance(), self._desktop.now()
            if not np.array_equal(frame.crop(board).pixels, self.frame.crop(board).pixels):
                since = now
            self.frame = frame
            waiting = expect and now - start < self.habits.repaint and self._is_same(expect, before)
            if now - since >= still and not waiting:
                return self.changes(before)
        raise SweepError("the board never holds still; turn the game's animations off")

    def poke(self, spot: Spot, button: Button, tries: int = _TRIES) -> Mask:
        """Click a cell until it changes, and return all that did. A first click may only focus."""
        before = self.frame
        for _ in range(tries):
            if not self._is_same(spot, before, fresh=True):
                self.settle()  # the last click was late, not lost
                break
            self.click(self.grid.centre(spot), button)
            self.park()
            if self.settle(expect=spot).any():
                break
        return self.changes(before)

    def open_all(self, spots: list[Spot]) -> None:
        """Click each cell that still looks as it did, since a flood may get there first."""
        for spot in spots:
            if self._is_same(spot, self.frame, fresh=True):
                self.click(self.grid.centre(spot), "left")
        self.park()

    def click(self, point: Point, button: Button) -> None:
        while True:
            self.mouse.give_way()
            if self._game.window_has_moved():
                raise SweepError(
                    "the game's window moved or closed; leave it be while it is learned"
                )
            if not self._game.is_reached_at(point):
                return  # a dialog; whoever asked will see that nothing happened
            if self.mouse.click(point, button, pause=self.habits.click_pause):
                return

    def press_restart_key(self) -> None:
        ask_for_new_game(self._game, self._desktop, self.mouse)

    def hover_shows(self, spot: Spot) -> bool:
        self.mouse.move(self.grid.centre(spot))
        shows = bool(self.settle(still=3 * _STILL).any())
        self.park()
        self.settle(still=3 * _STILL)
        return shows

    def park(self) -> None:
        """Off the tiles, which may light up under the pointer."""
        beside = self.grid.rect.grown(self.grid.pitch / 4) & self._area
        self.mouse.move((beside.left, beside.centre[1]))

    def has_dialog(self) -> bool:
        return bool(self._game.dialogs())

    def close_dialogs(self, *, lost: bool) -> bool:
        return close_dialogs(self._game, self._desktop, self.mouse, lost=lost)

    def _inside(self, spot: Spot) -> Rect:
        """A tile less its rim, which may be its neighbour's edge."""
        return self.grid.tile(spot).grown(-max(round(self.grid.pitch / 16), 1))

    def _is_same(self, spot: Spot, before: Frame, *, fresh: bool = False) -> bool:
        tile = self._inside(spot)
        now = self._bus.capture(self._desktop, tile) if fresh else self.frame.crop(tile)
        return np.array_equal(now.pixels, before.crop(tile).pixels)
