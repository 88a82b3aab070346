"""Turns moves into clicks, looking at each tile first, and checks that they took effect."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from sweepctl.desktop import Button
from sweepctl.errors import SweepError
from sweepctl.events import Aiming
from sweepctl.game.board import Cell, Spot, name_spot
from sweepctl.game.chords import with_chords
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.game.rules import Status
from sweepctl.hookspecs import Hand
from sweepctl.play.session import Session
from sweepctl.play.tracker import Tracker
from sweepctl.vision import Reading

_MOST_TRIES = 7
_MOST_IDLE_TURNS = 20
_CHORD_BUTTONS: dict[str, tuple[Button, ...]] = {
    "left": ("left",),
    "middle": ("middle",),
    "both": ("left", "right"),
}


class Clicker(Hand):
    """Makes moves in the tracked game. `unconfirmed` are those not yet seen on the board."""

    def __init__(self, session: Session, tracker: Tracker) -> None:
        self.unconfirmed: tuple[Move, ...] = ()
        self.first_click_at = -inf
        self._session, self._tracker = session, tracker
        self._game = tracker.game  # where the last moves were made
        self._chords_work: bool | None = None
        self._misses: Counter[tuple[Action, Spot]] = Counter()
        self._idle_turns = 0

    def make(self, decision: Decision, reading: Reading) -> tuple[Move, ...]:
        session, game = self._session, self._tracker.game
        moves: Sequence[Move] = game.wanted(decision.moves)
        if session.config.style == "flag" and self._may_chord():
            moves = with_chords(moves, reading.board)
        is_slow = session.controls.animate or (session.config.delay and session.mode == "auto")
        made: list[Move] = []
        lifted: set[Spot] = set()  # a flag is seen to be gone before its cell is opened
        for move in moves:
            if move.cell in lifted or (clicks := self._clicks(move, reading)) == []:
                continue
            session.bus.announce(Aiming(move))
            if clicks and is_slow:
                clicks = self._clicks(move, reading) if self._delay_click(move.cell) else None
            if not clicks or session.controls_changed():
                break
            if not all(game.click(game.grid.centre(move.cell), *buttons) for buttons in clicks):
                break
            made.append(move)
            if move.action is Action.UNFLAG:
                lifted.add(move.cell)
        if made and game.habits.hover:
            game.park()
        return tuple(made)

    def record(self, decision: Decision, made: tuple[Move, ...]) -> None:
        """Note which of a decision's moves the act stage made, for the next turn to confirm."""
        session, tracker = self._session, self._tracker
        self.unconfirmed, self._game = made, tracker.game
        session.score.add(made)
        session.mouse.give_back()
        if tracker.reading.board.is_fresh:
            self.first_click_at = session.clock.now()
        if made:
            self._idle_turns = 0
        else:
            self._handle_no_progress([move.cell for move in tracker.game.wanted(decision.moves)])

    def confirm(self, reading: Reading) -> bool:
        """Count the last turn's clicks that came to nothing. True if the game can be played on."""
        made, self.unconfirmed, game = self.unconfirmed, (), self._tracker.game
        if reading.status is not Status.PLAYING or game is not self._game:
            self._misses.clear()
            if made and reading.status is Status.PLAYING:
                self._session.take_step()
            elif made:
                self._session.drop_steps()
            return reading.status is Status.PLAYING
        done = [move for move in made if move.is_done(reading.board)]
        if done:
            self._session.take_step()  # a step whose click was lost is still owed
        elif made and (dialogs := game.dialogs()):
            self._tracker.wait_while(game.dialogs, f"the dialog {dialogs[0].title!r} is open")
            return False
        for move in made:
            self._count_miss(move, is_done=move.is_done(reading.board))
        return True

    def _count_miss(self, move: Move, *, is_done: bool) -> None:
        if move.action is Action.CHORD:  # many games share a look, and not all of them chord
            self._chords_work = self._chords_work or is_done
        key = move.action, move.cell
        self._misses[key] = 0 if is_done else self._misses[key] + 1
        if self._misses[key] >= _MOST_TRIES:
            raise SweepError(
                f"the game ignored {_MOST_TRIES} tries to {move.action} "
                f"{name_spot(move.cell)}. Is it frozen or paused? If it is only slow, raise "
                "click_pause or repaint under [habits] in config.toml"
            )

    def _may_chord(self) -> bool:
        return self._tracker.game.habits.chord != "none" and self._chords_work is not False

    def _handle_no_progress(self, cells: list[Spot]) -> None:
        """Wait for what kept every move from being made, and never go round for ever."""
        if self._session.controls_changed() or self._session.mouse.person_is_busy():
            return
        if self._tracker.game.is_covered_at(cells):
            self._tracker.wait_until_uncovered(cells)
            return
        self._idle_turns += 1
        if self._idle_turns > _MOST_IDLE_TURNS:
            raise self._tracker.stuck(cells, "no move could be made, turn after turn")

    def _delay_click(self, spot: Spot) -> bool:
        """Give a person time to follow. False if they take the mouse or the controls."""
        session, controls = self._session, self._session.controls
        for _ in session.clock.polling(session.config.delay * (session.mode == "auto"), 0.05):
            if session.mouse.person_is_busy() or session.controls_changed():
                return False
        return not controls.animate or session.mouse.move(self._tracker.game.grid.centre(spot))

    def _clicks(self, move: Move, reading: Reading) -> list[tuple[Button, ...]] | None:
        """The clicks that a move needs as its tile looks now, or None to stop and look."""
        cell = self._tracker.game.view.read_tile(move.cell, reading)
        if not (cell.is_covered or cell.is_number):
            return None
        right: tuple[Button, ...] = ("right",)
        match move.action, cell:
            case Action.OPEN, Cell.QUESTION if self._tracker.game.habits.question_blocks:
                return [right, ("left",)]
            case Action.OPEN, Cell.COVERED | Cell.QUESTION:
                return [("left",)]
            case (Action.FLAG, Cell.COVERED) | (Action.UNFLAG, Cell.FLAG):
                return [right]  # whether a lifted flag leaves a question mark is seen next turn
            case Action.FLAG, Cell.QUESTION:
                return [right, right]
            case Action.CHORD, _ if cell.is_number and self._may_chord():
                return [_CHORD_BUTTONS[self._tracker.game.habits.chord]]
        return []
