"""Plays game after game: capture, recognize, solve, act."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop
from sweepctl.errors import ImpossiblePositionError, SweepError
from sweepctl.events import Finished, GameEnded, Notice, Settled, Started, Stuck
from sweepctl.game.board import Cell, Spot
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.game.rules import Status
from sweepctl.play.between import ask_for_new_game, close_dialogs
from sweepctl.play.controls import Controls, Stopped
from sweepctl.play.eyes import Eyes
from sweepctl.play.finder import Finder
from sweepctl.play.game import Game
from sweepctl.play.hand import Hand
from sweepctl.play.mouse import Mouse
from sweepctl.solver import Solver
from sweepctl.vision import Reading, Sight

_MOST_RESTARTS = 5
_IDLE_POLL = 0.15


@dataclass
class _Score:
    """The account of the game in hand."""

    began: float
    clicks_before: int
    guessed: set[Spot] = field(default_factory=set)
    last_safety: float | None = None
    told: set[str] = field(default_factory=set)

    def add(self, made: Sequence[Move]) -> None:
        for move in made:
            if move.action in (Action.OPEN, Action.CHORD):
                self.last_safety = move.safety
            if move.is_guess:
                self.guessed.add(move.cell)  # a set, since a lost click is made again


class Player:
    """`sights` are the skins to look for. Results are announced as `GameEnded`."""

    def __init__(self, bus: Bus, desktop: Desktop, config: Config, sights: Sequence[Sight]) -> None:
        self.controls = Controls()
        self._bus = bus
        self._desktop = desktop
        self._config = config
        self._mouse = Mouse(bus, desktop, self.controls, config.resume_after)
        self._finder = Finder(bus, desktop, self._mouse, config, sights)
        self._solver = Solver(bus.registry, config)

    def play(self, games: int = 1) -> None:
        """Play that many games, or until the stop key, and leave the last on the screen."""
        self._desktop.listen({self._config.stop_key: lambda: setattr(self.controls, "stop", True)})
        try:
            self._bus.announce(Started(self._config, self._desktop, self.controls))
            self._take_up(self._finder.find())
            for _ in range(games):
                self._play_one(self._start())
        except Stopped:
            self._tell("Stopped by the stop key.")
        finally:
            self._bus.announce(Finished())

    def _take_up(self, game: Game) -> None:
        self._game = game
        self._eyes = Eyes(game, self._desktop, self._mouse)
        self._hand = Hand(game, self._mouse, flags=self._config.style == "flag")
        self._solver = Solver(self._bus.registry, self._config, game.skin.spec.tiers)
        self._solver.prepare(self._tell)

    def _start(self) -> Reading:
        """A game in progress: the one on the screen, unless that is over."""
        for _ in range(_MOST_RESTARTS):
            if (reading := self._look()).status is Status.PLAYING:
                return reading
            if self._game.habits.restart == "none":
                self._tell("Start a new game to go on.")
                self._wait_for_change(reading)
            else:
                ask_for_new_game(self._game, self._desktop, self._mouse)
            self._game.new_game()
            self._eyes = Eyes(self._game, self._desktop, self._mouse)
        raise SweepError(
            f"no new game began after {_MOST_RESTARTS} tries with {self._game.habits.restart!r}; "
            "set restart under [habits] in config.toml to this game's key"
        )

    def _play_one(self, reading: Reading) -> None:
        score = _Score(self._desktop.now(), self._mouse.clicks)
        result: Literal["won", "lost", "stopped"] = "stopped"
        try:
            while reading.status is Status.PLAYING:
                reading = self._turn(reading, score)
            result = "won" if reading.status is Status.WON else "lost"
        finally:
            seconds = self._desktop.now() - score.began
            clicks = self._mouse.clicks - score.clicks_before
            guesses = len(score.guessed)
            self._bus.announce(
                GameEnded(result, reading.skin, seconds, clicks, guesses, score.last_safety)
            )
        close_dialogs(self._game, self._desktop, self._mouse, lost=result == "lost")

    def _turn(self, reading: Reading, score: _Score) -> Reading:
        if self._mouse.give_way():
            return self._look()
        try:
            decision = self._bus.solve(reading.position(self._game.habits.rule), self._solver)
        except ImpossiblePositionError as error:
            return self._read_again(reading, error)
        for warning in decision.warnings:
            if warning not in score.told:
                score.told.add(warning)
                self._tell(warning)
        if any(move.is_guess for move in decision.moves):
            again = self._look(twice=True)
            if (again.board, again.grid) != (reading.board, reading.grid):
                return again
        if not self._has_work(decision):
            return self._leave_to_person(reading)
        made = self._bus.act(decision, reading, self._hand)
        score.add(made)
        reading = self._look(made, twice=not made)
        if reading.status is Status.PLAYING and reading.grid == self._hand.game.grid:
            self._hand.review(made, reading.board)
        return reading

    def _has_work(self, decision: Decision) -> bool:
        flags = self._config.style == "flag" or self._game.habits.win_needs_flags
        return any(flags or move.action is not Action.FLAG for move in decision.moves)

    def _look(self, made: Sequence[Move] = (), *, twice: bool = False) -> Reading:
        """A reading that can be believed, finding the board again if need be."""
        for _ in self._attempts_to_see():
            if reading := self._eyes.look(made, twice=twice):
                self._bus.announce(Settled(reading))
                return reading
            # A dialog that follows our own click marks the end of the game, and hides the proof.
            lost = self._game.glance().status is Status.LOST
            explained = made and self._game.dialog()
            if not (explained and close_dialogs(self._game, self._desktop, self._mouse, lost=lost)):
                self._take_up(self._finder.find(self._game))
            made = ()
        reading = self._game.glance()
        unread = tuple(reading.board.find(Cell.UNKNOWN))
        raise self._stuck(reading, unread, f"{len(unread)} tiles stay hidden or unreadable")

    def _attempts_to_see(self) -> Iterator[None]:
        yield from (None, None)
        yield from self._mouse.polling(self._config.wait, _IDLE_POLL)

    def _read_again(self, reading: Reading, error: ImpossiblePositionError) -> Reading:
        """The picture may have been half drawn, or the counter misread."""
        self._game.new_game()
        for _ in self._mouse.polling(2 * self._game.habits.repaint, 0.05):
            again = self._look(twice=True)
            if again.position() != reading.position():
                return again
        raise self._stuck(reading, error.cells, f"the board as read is impossible: {error}")

    def _leave_to_person(self, reading: Reading) -> Reading:
        if unread := tuple(reading.board.find(Cell.UNKNOWN)):
            self._tell(f"No move is left, and {len(unread)} tiles cannot be read. Your move.")
        else:
            self._tell("The enabled tiers have no move. Yours; play goes on after it.")
        self._wait_for_change(reading)
        return self._look(twice=True)

    def _wait_for_change(self, reading: Reading) -> None:
        while self._game.glance().board == reading.board:
            self._mouse.nap(_IDLE_POLL)
            self._mouse.person_is_busy()

    def _stuck(self, reading: Reading, cells: tuple[Spot, ...], what: str) -> SweepError:
        self._bus.announce(Stuck(reading, cells))
        return SweepError(f"{what}. Is {reading.skin!r} the right skin, and the board uncovered?")

    def _tell(self, text: str) -> None:
        self._bus.announce(Notice(text))
