"""Plays game after game."""

from collections.abc import Sequence
from itertools import count
from math import inf

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop
from sweepctl.errors import SweepError
from sweepctl.events import Finished, Started
from sweepctl.game.rules import Status
from sweepctl.play.between import ask_for_new_game, close_dialogs
from sweepctl.play.controls import Stopped
from sweepctl.play.score import is_another_game
from sweepctl.play.seat import Seat
from sweepctl.play.turns import Turns
from sweepctl.play.watch import Watch
from sweepctl.play.wishes import Wishes
from sweepctl.vision import Reading, Sight

_MOST_RESTARTS = 7


class Player:
    """`sights` are the skins to look for. Results are announced as `GameEnded`."""

    def __init__(self, bus: Bus, desktop: Desktop, config: Config, sights: Sequence[Sight]) -> None:
        self._seat = Seat(bus, desktop, config)
        self._sights = sights
        self._wishes = Wishes(self._seat)
        self.controls = self._seat.controls

    def play(self, games: int | None = 1) -> None:
        """Play that many games, or until the stop key, and leave the last on the screen."""
        seat = self._seat
        try:
            with seat.taken():
                seat.bus.announce(Started(seat.config, seat.desktop, seat.controls, seat.bus))
                watch = Watch(seat, self._sights)
                if games is None:
                    watch.patience = inf  # the person may leave the game and come back
                turns = Turns(seat, watch, self._wishes)
                for _ in count() if games is None else range(games):
                    self._play_one(self._start(watch, turns.dealt_at), watch, turns)
        except Stopped:
            seat.tell("Stopped.")
        finally:
            seat.bus.announce(Finished())

    def _start(self, watch: Watch, dealt_at: float) -> Reading:
        """A game in progress: the one on the screen, unless that is over."""
        seat, wishes, tries = self._seat, self._wishes, 0
        while (reading := watch.look()).status is not Status.PLAYING:
            wishes.begin_turn()
            game, mode = watch.game, wishes.steering.mode
            if mode == "hint" or game.habits.restart == "none":
                seat.tell("Start a new game to go on.")
                watch.wait_for_change(reading, wishes.is_steered)
            elif mode == "step" and not wishes.is_step_owed():
                seat.tell("The next step starts a new game.")
                watch.wait_for_change(reading, wishes.has_any)
            elif (tries := tries + 1) > _MOST_RESTARTS:
                raise SweepError(
                    f"no new game began after {_MOST_RESTARTS} tries with {game.habits.restart!r}; "
                    "set restart under [habits] in config.toml to this game's key"
                )
            else:
                if wishes.is_step_owed():
                    seat.mouse.borrow()
                if game.dialog():  # left by a game that ended before play began, or under it
                    close_dialogs(game, lost=reading.status is Status.LOST)
                # Some games lay their mines by the clock, and would deal the same ones again.
                seat.clock.nap(dealt_at + game.habits.deal_every - seat.clock.now())
                if ask_for_new_game(game):
                    wishes.take_step()
            watch.expect_new_game()
        return reading

    def _play_one(self, reading: Reading, watch: Watch, turns: Turns) -> None:
        turns.new_game()
        try:
            while reading.status is Status.PLAYING:
                before, reading = reading, turns.take(reading)
                if is_another_game(before.board, reading.board):
                    self._seat.tell("This is a new game.")
                    turns.new_game()
                    watch.game.view.new_game()
                    reading = watch.look()
        finally:
            self._seat.bus.announce(turns.score.result(reading))
        if turns.score.last_safety is not None:  # else the game's dialog is the person's
            close_dialogs(watch.game, lost=reading.status is Status.LOST)
