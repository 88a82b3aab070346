"""For a command that works a game in its own way, as `skin learn` does, and not by the solver."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Button, Desktop, Frame, Point, Rect
from sweepctl.errors import SweepError
from sweepctl.play import between
from sweepctl.play.finder import Finder
from sweepctl.play.game import Game
from sweepctl.play.seat import Seat
from sweepctl.vision import Sight


class LiveGame:
    """A game on the screen, under the rules of play. `find` makes one.

    Its methods raise `Stopped` after the stop key. `window` is None on a desktop that lists none.
    """

    def __init__(self, _game: Game) -> None:
        self.grid, self.window, self.habits = _game.grid, _game.window, _game.habits
        self._game = _game
        self._seat = _game.seat

    @classmethod
    @contextmanager
    def find(
        cls, bus: Bus, desktop: Desktop, config: Config, sights: Sequence[Sight]
    ) -> Iterator[Self]:
        """Wait for a game in one of these skins, as `run` does."""
        seat = Seat(bus, desktop, config.model_copy(update={"mode": "auto", "animate": False}))
        with seat.taken():
            yield cls(Finder(seat, sights).find(config.wait))

    def capture(self, area: Rect) -> Frame:
        return self._seat.capture(area)

    def click(self, point: Point, *buttons: Button) -> bool:
        """Click once the person lets the mouse rest. False if another window lies there."""
        while True:
            self._seat.mouse.give_way()
            if self._game.click(point, *buttons):
                return True
            if self._game.window_has_moved():
                raise SweepError("the game's window moved or closed; leave it be, and try again")
            if not self._game.is_reached_at(point):
                return False

    def hover(self, point: Point) -> None:
        self._seat.mouse.move(point)

    def park(self) -> None:
        """Put the pointer beside the tiles."""
        self._game.park()

    def polling(self, seconds: float) -> Iterator[None]:
        """Yield again and again until the time is up."""
        return self._seat.clock.polling(seconds)

    def wait(self, seconds: float) -> None:
        self._seat.clock.nap(seconds)

    def has_dialog(self) -> bool:
        return bool(self._game.dialogs())

    def close_dialogs(self, *, lost: bool) -> bool:
        """True if there was one."""
        return between.close_dialogs(self._game, lost=lost)

    def restart(self) -> bool:
        """Click the face or press the key, once. True when the skin sees a game in play."""
        return between.ask_for_new_game(self._game)
