"""Plays game after game: capture, recognize, solve, act."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf
from typing import Literal

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop
from sweepctl.errors import ImpossiblePositionError, SweepError
from sweepctl.events import Aiming, Asked, Finished, GameEnded, Notice, Started
from sweepctl.game.board import Cell
from sweepctl.game.moves import Decision, Move
from sweepctl.game.rules import Status
from sweepctl.play.between import ask_for_new_game, close_dialogs
from sweepctl.play.controls import Controls, Stopped, stopping_on_signals
from sweepctl.play.hand import Hand, is_done
from sweepctl.play.mouse import Mouse
from sweepctl.play.score import Score, is_another_game
from sweepctl.play.thinker import Thinker
from sweepctl.play.watch import Watch
from sweepctl.solver import Solver
from sweepctl.vision import Reading, Sight

_MOST_RESTARTS = 7
_MOST_BALKS = 20


class Player:
    """`sights` are the skins to look for. Results are announced as `GameEnded`."""

    def __init__(self, bus: Bus, desktop: Desktop, config: Config, sights: Sequence[Sight]) -> None:
        self.controls = Controls(mode=config.mode, animate=config.animate)
        self._bus = bus
        self._desktop = desktop
        self._config = config
        self._sights = sights
        self._mouse = Mouse(bus, desktop, self.controls, config.resume_after)
        self._solvers: dict[tuple[str, str | None], Solver] = {}
        self._hand: Hand | None = None
        self._steering = self._mouse.steered  # as it stood when this turn began
        self._steps_taken = 0
        self._balks = 0
        self._dealt_at = -inf

    def play(self, games: int | None = 1) -> None:
        """Play that many games, or until the stop key, and leave the last on the screen."""
        self._desktop.listen({self._config.stop_key: lambda: setattr(self.controls, "stop", True)})
        try:
            with stopping_on_signals(self.controls):
                self._bus.announce(Started(self._config, self._desktop, self.controls, self._bus))
                watch = Watch(self._bus, self._desktop, self._mouse, self._config, self._sights)
                self._watch = watch
                if games is None:
                    watch.patience = inf  # the person may leave the game and come back
                for _ in count() if games is None else range(games):
                    self._play_one(self._start())
        except Stopped:
            self._tell("Stopped.")
        finally:
            self._bus.announce(Finished())

    def _start(self) -> Reading:
        """A game in progress: the one on the screen, unless that is over."""
        tries = 0
        while (reading := self._watch.look()).status is not Status.PLAYING:
            self._begin_turn()
            game = self._watch.game
            if self.controls.mode == "hint" or game.habits.restart == "none":
                self._tell("Start a new game to go on.")
                self._watch.wait_for_change(reading, self._is_steered)
            elif self.controls.mode == "step" and not self._is_asked():
                self._tell("The next step starts a new game.")
                self._wait_for_person(reading)
            elif (tries := tries + 1) > _MOST_RESTARTS:
                raise SweepError(
                    f"no new game began after {_MOST_RESTARTS} tries with {game.habits.restart!r}; "
                    "set restart under [habits] in config.toml to this game's key"
                )
            else:
                if self._is_asked():
                    self._mouse.borrow()
                if game.dialog():  # left by a game that ended before play began, or under it
                    close_dialogs(
                        game, self._desktop, self._mouse, lost=reading.status is Status.LOST
                    )
                # Some games lay their mines by the clock, and would deal the same ones again.
                self._mouse.nap(self._dealt_at + game.habits.deal_every - self._desktop.now())
                if ask_for_new_game(game, self._desktop, self._mouse):
                    self._steps_taken += self._is_asked()
            self._watch.expect_new_game()
        return reading

    def _play_one(self, reading: Reading) -> None:
        self._new_score()
        result: Literal["won", "lost", "stopped"] = "stopped"
        try:
            while reading.status is Status.PLAYING:
                before, reading = reading, self._turn(reading)
                if is_another_game(before.board, reading.board):
                    self._tell("This is a new game.")
                    self._new_score()
                    self._watch.game.new_game()
                    reading = self._watch.look()
            result = "won" if reading.status is Status.WON else "lost"
        finally:
            score = self._score
            seconds = self._desktop.now() - score.began
            clicks = self._mouse.clicks - score.clicks_before
            guesses = len(score.guessed)
            self._bus.announce(
                GameEnded(result, reading.skin, seconds, clicks, guesses, score.last_safety)
            )
        if score.last_safety is not None:  # else the game, and so its dialog, was the person's
            close_dialogs(self._watch.game, self._desktop, self._mouse, lost=result == "lost")

    def _turn(self, reading: Reading) -> Reading:
        """Do the next thing that the mode calls for, and return how the game then stands."""
        if self._begin_turn() or (self.controls.mode == "auto" and self._mouse.give_way()):
            return self._look_after_person(reading)
        try:
            position = reading.position(self._watch.game.habits.rule)
            decision = self._bus.solve(position, self._solver())
        except ImpossiblePositionError as error:
            return self._watch.read_again(reading, error)
        if self._steering.mode == "hint":
            return self._coach(reading)
        for warning in decision.warnings:
            if warning not in self._score.warned:
                self._score.warned.add(warning)
                self._tell(warning)
        if not (moves := self._current_hand().wanted(decision.moves)):
            return self._leave_to_person(reading)
        if any(move.is_guess for move in moves):
            again = self._watch.look(twice=True)
            if (again.board, again.grid) != (reading.board, reading.grid):
                return again
        if self._steering.mode == "step":
            return self._step(replace(decision, moves=moves[:1]), reading)
        return self._act(decision, reading)

    def _coach(self, reading: Reading) -> Reading:
        while not self._wait_for_person(reading) and not self._is_steered():
            self._steps_taken += 1
            self._bus.announce(Asked())
        return self._look_after_person(reading)

    def _step(self, decision: Decision, reading: Reading) -> Reading:
        self._bus.announce(Aiming(move := decision.moves[0]))
        if self._wait_for_person(reading) or self._is_steered():
            return self._look_after_person(reading)
        home = self._mouse.borrow()
        after = self._act(decision, reading)
        if after.grid != reading.grid or is_done(move, after.board):
            self._steps_taken += 1  # else the click was lost, and this step is still owed
        if after.status is not Status.PLAYING:
            self._steps_taken = self.controls.steps
        self._mouse.move(home)  # perhaps to the Step button
        return after

    def _act(self, decision: Decision, reading: Reading) -> Reading:
        if self._is_steered():
            return reading
        hand = self._current_hand()
        made = self._bus.act(decision, reading, hand)
        self._score.add(made)
        if reading.board.is_fresh:
            self._dealt_at = self._desktop.now()
        if not made:
            self._balk(hand.wanted(decision.moves), reading)
            return self._watch.look(twice=True)
        self._balks = 0
        reading = self._watch.look(made)
        if reading.status is Status.PLAYING and self._watch.game is hand.game:
            is_ignored = not any(is_done(move, reading.board) for move in made)
            if is_ignored and (dialogs := hand.game.dialogs()):
                self._watch.wait_until_answered(dialogs[0])
                return self._watch.look(twice=True)
            hand.review(made, reading.board)
        return reading

    def _balk(self, moves: Sequence[Move], reading: Reading) -> None:
        """No move was made. Wait for what was in the way, and never go round for ever."""
        cells = [move.cell for move in moves]
        if self._is_steered() or self._mouse.person_is_busy():
            return
        if self._watch.game.is_covered_at(cells):
            self._watch.wait_until_uncovered(cells)
        elif (balks := self._balks + 1) > _MOST_BALKS:
            raise self._watch.stuck(reading, cells, "no move could be made, turn after turn")
        else:
            self._balks = balks

    def _leave_to_person(self, reading: Reading) -> Reading:
        self._steps_taken = self.controls.steps
        if unread := reading.board.find(Cell.UNKNOWN):
            what = f"{len(unread)} of the tiles cannot be read, and no move is left"
            self._tell(f"Your move: {what}.")
            changed = self._watch.wait_for_change(reading, self._is_steered, self._watch.patience)
            if not (changed or self._is_steered()):
                raise self._watch.stuck(reading, unread, what)
        else:
            self._tell("Your move: the enabled tiers have none. Play goes on after it.")
            self._watch.wait_for_change(reading, self._is_steered)
        self._steps_taken = self.controls.steps
        if not self._is_steered():
            self._mouse.leave_to_person()  # they may have more in mind than that one click
        return self._look_after_person(reading)

    def _wait_for_person(self, reading: Reading) -> bool:
        """Until they play, press the step key or steer. True if the game changed."""
        return self._watch.wait_for_change(reading, lambda: self._is_asked() or self._is_steered())

    def _look_after_person(self, before: Reading) -> Reading:
        reading = self._watch.look(twice=True)
        if reading.board != before.board:
            self._score.last_safety = None
        return reading

    def _begin_turn(self) -> bool:
        """True if play was paused, so that what was last seen is out of date."""
        paused = self._mouse.sit_out_pause()
        self._mouse.heed()
        self._steering = self._mouse.steered
        if self._steering.mode == "auto":
            self._steps_taken = self.controls.steps
        return paused

    def _is_steered(self) -> bool:
        """Since this turn began, even if the controls are now back where they were."""
        self._mouse.heed()
        return self._mouse.steered is not self._steering

    def _is_asked(self) -> bool:
        return self.controls.steps > self._steps_taken

    def _new_score(self) -> None:
        self._score = Score(self._desktop.now(), self._mouse.clicks)
        if self._hand:
            self._hand.new_game()

    def _current_hand(self) -> Hand:
        if self._hand is None or self._hand.game is not self._watch.game:
            self._hand = Hand(self._watch.game, self._bus, self._mouse, self._config)
        return self._hand

    def _solver(self) -> Solver:
        skin, preset = self._watch.game.skin, self._steering.preset
        if (skin.name, preset) not in self._solvers:
            config = self._config.model_copy(
                update={"preset": preset, "tiers": None} if preset else {}
            )
            solver = Thinker(self._bus.registry, config, skin.spec.tiers, self._mouse.heed)
            solver.prepare(self._tell)
            self._solvers[skin.name, preset] = solver
        return self._solvers[skin.name, preset]

    def _tell(self, text: str) -> None:
        self._bus.announce(Notice(text))
