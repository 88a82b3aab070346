"""One turn after another: from a settled reading, through solve and act, to the next."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from sweepctl.errors import ImpossiblePositionError
from sweepctl.events import Aiming, Asked
from sweepctl.game.board import Cell
from sweepctl.game.moves import Decision, Move
from sweepctl.game.rules import Status
from sweepctl.play.background import BackgroundSolver
from sweepctl.play.hand import PlayingHand, is_done
from sweepctl.play.score import Score
from sweepctl.play.seat import Seat
from sweepctl.play.watch import Watch
from sweepctl.play.wishes import Wishes
from sweepctl.solver import Solver
from sweepctl.vision import Reading

_MOST_BALKS = 20


class Turns:
    """`dealt_at` is the time of the latest first click."""

    def __init__(self, seat: Seat, watch: Watch, wishes: Wishes) -> None:
        self.score = Score(seat)
        self.dealt_at = -inf
        self._seat = seat
        self._watch = watch
        self._wishes = wishes
        self._hand = PlayingHand(watch.game)
        self._solvers: dict[tuple[str, str | None], Solver] = {}
        self._balks = 0

    def new_game(self) -> None:
        self.score = Score(self._seat)
        self._hand.new_game()

    def take(self, reading: Reading) -> Reading:
        """Do the next thing that the mode calls for, and return how the game then stands."""
        was_paused = self._wishes.begin_turn()
        mode = self._wishes.steering.mode
        if was_paused or (mode == "auto" and self._seat.mouse.give_way()):
            return self._look_after_person(reading)
        try:
            position = reading.position(self._watch.game.habits.rule)
            decision = self._seat.bus.solve(position, self._solver())
        except ImpossiblePositionError as error:
            return self._watch.read_again(reading, error)
        if mode == "hint":
            return self._coach(reading)
        for warning in decision.warnings:
            if warning not in self.score.warned:
                self.score.warned.add(warning)
                self._seat.tell(warning)
        if not (moves := self._current_hand().wanted(decision.moves)):
            return self._leave_to_person(reading)
        if any(move.is_guess for move in moves):
            again = self._watch.look(twice=True)
            if (again.board, again.grid) != (reading.board, reading.grid):
                return again
        if mode == "step":
            return self._step(replace(decision, moves=moves[:1]), reading)
        return self._act(decision, reading)

    def _coach(self, reading: Reading) -> Reading:
        while self._is_step_asked_for(reading):
            self._wishes.take_step()
            self._seat.bus.announce(Asked())
        return self._look_after_person(reading)

    def _step(self, decision: Decision, reading: Reading) -> Reading:
        self._seat.bus.announce(Aiming(move := decision.moves[0]))
        if not self._is_step_asked_for(reading):
            return self._look_after_person(reading)
        home = self._seat.mouse.borrow()
        after = self._act(decision, reading)
        if after.grid != reading.grid or is_done(move, after.board):
            self._wishes.take_step()  # else the click was lost, and this step is still owed
        if after.status is not Status.PLAYING:
            self._wishes.drop_steps()
        self._seat.mouse.move(home)  # perhaps to the Step button
        return after

    def _act(self, decision: Decision, reading: Reading) -> Reading:
        if self._wishes.is_steered():
            return reading
        hand, watch = self._current_hand(), self._watch
        made = self._seat.bus.act(decision, reading, hand)
        self.score.add(made)
        if reading.board.is_fresh:
            self.dealt_at = self._seat.clock.now()
        if not made:
            self._balk(hand.wanted(decision.moves), reading)
            return watch.look(twice=True)
        self._balks = 0
        reading = watch.look(made)
        if reading.status is Status.PLAYING and watch.game is hand.game:
            is_ignored = not any(is_done(move, reading.board) for move in made)
            if is_ignored and (dialogs := hand.game.dialogs()):
                watch.wait_until_answered(dialogs[0])
                return watch.look(twice=True)
            hand.review(made, reading.board)
        return reading

    def _balk(self, moves: Sequence[Move], reading: Reading) -> None:
        """No move was made. Wait for what was in the way, and never go round for ever."""
        cells = [move.cell for move in moves]
        if self._wishes.is_steered() or self._seat.mouse.person_is_busy():
            return
        if self._watch.game.is_covered_at(cells):
            self._watch.wait_until_uncovered(cells)
        elif (balks := self._balks + 1) > _MOST_BALKS:
            raise self._watch.stuck(reading, cells, "no move could be made, turn after turn")
        else:
            self._balks = balks

    def _leave_to_person(self, reading: Reading) -> Reading:
        watch, wishes = self._watch, self._wishes
        wishes.drop_steps()
        if unread := reading.board.find(Cell.UNKNOWN):
            what = f"{len(unread)} of the tiles cannot be read, and no move is left"
            self._seat.tell(f"Your move: {what}.")
            changed = watch.wait_for_change(reading, wishes.is_steered, watch.patience)
            if not (changed or wishes.is_steered()):
                raise watch.stuck(reading, unread, what)
        else:
            self._seat.tell("Your move: the enabled tiers have none. Play goes on after it.")
            watch.wait_for_change(reading, wishes.is_steered)
        wishes.drop_steps()
        if not wishes.is_steered():
            self._seat.mouse.leave_to_person()  # they may have more in mind than that one click
        return self._look_after_person(reading)

    def _is_step_asked_for(self, reading: Reading) -> bool:
        """Wait for the person. False if they play or steer, and do not press the step key."""
        has_played = self._watch.wait_for_change(reading, self._wishes.has_any)
        return not (has_played or self._wishes.is_steered())

    def _look_after_person(self, before: Reading) -> Reading:
        reading = self._watch.look(twice=True)
        if reading.board != before.board:
            self.score.last_safety = None
        return reading

    def _current_hand(self) -> PlayingHand:
        if self._hand.game is not self._watch.game:
            self._hand = PlayingHand(self._watch.game)
        return self._hand

    def _solver(self) -> Solver:
        skin, preset = self._watch.game.sight.skin, self._wishes.steering.preset
        if (skin.name, preset) not in self._solvers:
            config = self._seat.config.with_preset(preset)
            solver = BackgroundSolver(self._seat, config, skin.spec.tiers)
            solver.prepare(self._seat.tell)
            self._solvers[skin.name, preset] = solver
        return self._solvers[skin.name, preset]
