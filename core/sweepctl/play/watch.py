"""Keeps one game in view, through whatever happens to its window."""

from collections.abc import Callable, Sequence
from itertools import chain, cycle
from math import inf

from sweepctl.desktop import Window
from sweepctl.errors import ImpossiblePositionError, SweepError
from sweepctl.events import Searching, Settled, Stuck
from sweepctl.game.board import Cell, Spot
from sweepctl.game.moves import Move
from sweepctl.play.between import close_final_dialog
from sweepctl.play.eyes import Eyes
from sweepctl.play.finder import Finder
from sweepctl.play.game import Game
from sweepctl.play.seat import Seat
from sweepctl.vision import Reading, Sight

_POLL = 0.08
_PIXELS_A_SECOND = 1.5e6  # a large board is looked at less often, so that waiting stays cheap


class Watch:
    """`patience` is how many seconds the game may be out of sight or out of reach."""

    def __init__(self, seat: Seat, sights: Sequence[Sight]) -> None:
        self.patience = seat.config.wait
        self._seat = seat
        self._clock = seat.clock
        self._clicked_at = -inf
        self._settled: Reading | None = None
        self._finder = Finder(seat, sights)
        self._take_up(self._finder.find(self.patience))

    def look(self, made: Sequence[Move] = (), *, twice: bool = False) -> Reading:
        """A reading that can be believed, finding the board again if need be."""
        if made:
            self._clicked_at = self._clock.now()
        for _ in chain((None, None), self._clock.polling(self.patience, 1)):
            if reading := self._eyes.look(made, twice=twice):
                self._settled = reading
                self._seat.bus.announce(Settled(reading))
                return reading
            is_our_doing = made or self._has_just_clicked()
            if not (is_our_doing and close_final_dialog(self.game, self._settled)):
                self._find_again()
            made = ()
        reading = self.game.view.glance()
        unread = reading.board.find(Cell.UNKNOWN)
        raise self.stuck(reading, unread, f"{len(unread)} tiles stay hidden or unreadable")

    def expect_new_game(self) -> None:
        self.game.view.new_game()
        self._take_up(self.game)

    def read_again(self, reading: Reading, error: ImpossiblePositionError) -> Reading:
        """The picture may have been half drawn, or the counter misread."""
        self.game.view.new_game()
        for _ in self._clock.polling(2 * self.game.habits.repaint, _POLL):
            again = self.look(twice=True)
            if again.position() != reading.position():
                return again
        raise self.stuck(reading, error.cells, f"the board as read is impossible: {error}")

    def wait_for_change(
        self, reading: Reading, unless: Callable[[], bool], seconds: float = inf
    ) -> bool:
        """Idle until the game shows something else, and then return True."""
        game, spots = self.game, cycle(self.game.landmarks)
        every, due = _POLL + game.view.area.area / _PIXELS_A_SECOND, self._clock.now()
        for _ in self._clock.polling(seconds, _POLL):
            if unless():
                break
            if self._clock.now() < due:
                continue
            # A move is less likely while the mouse rests.
            due = self._clock.now() + every * (1 if self._seat.mouse.person_is_busy() else 2)
            if game.window_has_moved() or game.is_covered_at([next(spots)]):
                self.wait_until_uncovered(game.landmarks)
                return True
            now = game.view.glance()
            if (now.board, now.status) != (reading.board, reading.status):
                return True
        return False

    def wait_until_uncovered(self, spots: Sequence[Spot]) -> None:
        if self._has_just_clicked() and close_final_dialog(self.game, self._settled):
            return
        self._wait_out(lambda: self.game.is_covered_at(spots), "another window covers the board")

    def wait_until_answered(self, dialog: Window) -> None:
        self._wait_out(lambda: bool(self.game.dialogs()), f"the dialog {dialog.title!r} is open")

    def stuck(self, reading: Reading, cells: Sequence[Spot], what: str) -> SweepError:
        self._seat.bus.announce(Stuck(reading, tuple(cells)))
        return SweepError(f"{what}. Is {reading.skin!r} the right skin, and the board uncovered?")

    def _wait_out(self, is_in_the_way: Callable[[], bool], what: str) -> None:
        for polls, _ in enumerate(self._clock.polling(self.patience, 4 * _POLL)):
            if self.game.window_has_moved() or not is_in_the_way():
                return
            if not polls:
                self._seat.bus.announce(Searching())
                self._seat.tell(f"Waiting: {what}.")
        raise SweepError(f"cannot reach the board: {what}. Clear the way; --wait allows longer")

    def _take_up(self, game: Game) -> None:
        self.game = game
        self._eyes = Eyes(game)

    def _find_again(self) -> None:
        self._take_up(self._finder.find(self.patience, self.game))

    def _has_just_clicked(self) -> bool:
        """A dialog can come a turn after the click that brought it."""
        return self._clock.now() - self._clicked_at < 3 * self.game.habits.repaint
