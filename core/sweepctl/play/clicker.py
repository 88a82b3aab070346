"""Turns moves into clicks, looking at each tile first, and checks that they took effect."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from sweepctl.analysis import probabilities
from sweepctl.desktop import Button
from sweepctl.errors import SweepError
from sweepctl.events import Aiming
from sweepctl.game.board import Cell, Spot, name_spot
from sweepctl.game.chords import with_chords, without_chords
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.game.rules import Status
from sweepctl.hookspecs import Hand
from sweepctl.play.aim import Aim
from sweepctl.play.located_game import STALE
from sweepctl.play.referee import follows_from
from sweepctl.play.session import Session
from sweepctl.play.tracker import NO_GAME, Tracker
from sweepctl.play.trials import watch_first_press
from sweepctl.vision import Reading

_MOST_TRIES, _FEW_TRIES = 7, 3
_LEFT: tuple[Button, ...] = ("left",)
_MOST_IDLE_TURNS = 20
_CHORD_BUTTONS: dict[str, tuple[Button, ...]] = {
    "left": ("left",),
    "middle": ("middle",),
    "both": ("left", "right"),
}


class Clicker(Hand):
    """Makes moves in the tracked game. `unconfirmed` are those not yet seen on the board."""

    before: Reading  # the reading that the last moves were made on

    def __init__(self, session: Session, tracker: Tracker) -> None:
        self.unconfirmed: tuple[Move, ...] = ()
        self.first_click_at = -inf
        self._session, self._tracker = session, tracker
        self._unread_losses = 0
        self._chords_work: bool | None = None
        self._misses: Counter[tuple[Action, Spot]] = Counter()
        self._idle_turns = 0
        self._aim = Aim()

    def adapt(self, decision: Decision) -> Decision:
        """The decision, with opens for its chords and their flags if this game cannot chord."""
        known = self._tracker.game.knowledge
        can_chord = known.places_flags and known.may_press("right") and self._may_chord()
        if can_chord or all(move.action is not Action.CHORD for move in decision.moves):
            return decision
        moves = without_chords(decision.moves, self._tracker.reading.board)
        return Decision(tuple(m for m in moves if m.action is not Action.FLAG), decision.warnings)

    def make(self, decision: Decision, reading: Reading) -> tuple[Move, ...]:
        game, known = self._tracker.game, self._tracker.game.knowledge
        moves: Sequence[Move] = game.wanted(decision.moves)
        if known.places_flags and self._may_chord():
            moves = with_chords(moves, reading.board)
        is_careful = known.is_unfamiliar or not known.has_answered
        if not (known.is_trusted or known.has_answered):  # a left click is the least harmful test
            opens = [move for move in moves if move.action is Action.OPEN]
            moves = [move for move in opens if reading.board[move.cell] is not Cell.FLAG] or moves
        made: list[Move] = []
        lifted: set[Spot] = set()  # a flag is seen to be gone before its cell is opened
        for move in moves:
            if move.cell in lifted or (clicks := self._click(move, reading)) == []:
                continue
            if clicks is None:
                break
            made.append(move)
            if move.action is Action.UNFLAG:
                lifted.add(move.cell)
            if not known.is_trusted and clicks[0] not in (_LEFT, *known.buttons_work):
                watch_first_press(game, move, clicks[0], reading)
                break
            if is_careful:  # a tooltip or a banner may be on its way
                break
        if made and game.needs_parking:
            game.park()
        return tuple(made)

    def _click(self, move: Move, reading: Reading) -> list[tuple[Button, ...]] | None:
        """Make one move, and return its clicks: none if it needs none, or None to stop and look."""
        session, game, clock = self._session, self._tracker.game, self._session.clock
        seen_at = clock.now()
        if (clicks := self._clicks(move, reading)) == []:
            return clicks
        session.bus.announce(Aiming(move))
        is_slow = session.controls.animate or (session.config.delay and session.mode == "auto")
        if clicks and is_slow and not self._delay_click(move.cell):
            return None
        if clicks and (is_slow or clock.now() - seen_at > STALE / 2):
            seen_at, clicks = clock.now(), self._clicks(move, reading)
        if not clicks or session.controls_changed():
            return None
        point = game.grid.centre(move.cell)
        for buttons in clicks:
            if not game.click(point, *buttons, seen_at=seen_at):
                return None
            seen_at = clock.now()
        return clicks

    def record(self, decision: Decision, made: tuple[Move, ...]) -> None:
        """Note which of a decision's moves the act stage made, for the next turn to confirm."""
        session, tracker = self._session, self._tracker
        self.unconfirmed, self.before = made, tracker.reading
        session.score.add(made)
        session.mouse.give_back()
        if tracker.reading.board.is_fresh:
            self.first_click_at, session.score.is_all_ours = session.clock.now(), True
        if made:
            self._idle_turns = 0
        else:
            self._handle_no_progress([move.cell for move in tracker.game.wanted(decision.moves)])

    def confirm(self, reading: Reading) -> bool:
        """Check what the last turn's clicks did. True if the game can be played on."""
        made, self.unconfirmed, game = self.unconfirmed, (), self._tracker.game
        is_same_grid = bool(made) and game.grid == self.before.grid
        if is_same_grid and not self._session.mouse.person_is_busy():
            self._aim.check(made, self.before.board, reading.board)
        if game.knowledge.is_trusted:
            game.knowledge.has_answered |= is_same_grid and any(
                m.is_done(reading.board) for m in made
            )
        elif made and not game.knowledge.has_answered:
            self._test_first_click(made[0], reading)
            reading = self._tracker.reading
        if reading.status is not Status.PLAYING:
            self._misses.clear()
            if made:
                self._session.drop_steps()
                self._note_first_click_loss(reading)
            return False
        if made and not is_same_grid:
            self._misses.clear()
            self._session.take_step()
            return True
        if any(move.is_done(reading.board) for move in made):
            self._session.take_step()  # a step whose click was lost is still owed
        elif made and (dialogs := game.dialogs()):
            self._tracker.wait_while(game.dialogs, f"the dialog {dialogs[0].title!r} is open")
            return False
        return all(self._count_miss(move, is_done=move.is_done(reading.board)) for move in made)

    def _test_first_click(self, move: Move, reading: Reading) -> None:
        """Stop unless the first click on a grid did what it would in a Minesweeper."""
        known, before, after = self._tracker.game.knowledge, self.before.board, reading.board
        if move.action is not Action.OPEN or (after == before and reading.status is Status.PLAYING):
            return
        if len(after.cells) == len(before.cells) and follows_from(before, after, move.cell):
            known.has_answered = True
        elif not after.count(Cell.MINE, Cell.EXPLODED):
            # It may have been a loss that we cannot read. That is believed of a game to restart.
            is_loss = (
                move.is_guess and known.habits.restart != "none" and not after[move.cell].is_number
            )
            self._unread_losses += 1
            if not (is_loss and self._unread_losses < _FEW_TRIES and self._tracker.give_up_game()):
                raise SweepError(f"{NO_GAME}, so nothing more was clicked")

    def _note_first_click_loss(self, reading: Reading) -> None:
        score, before = self._session.score, self.before
        if reading.status is Status.LOST and before.board.is_fresh and score.last_safety == 1:
            self._tracker.game.knowledge.first_click_can_lose()
            risk = float(probabilities(before.position()).mine[0, 0])
            score.add([Move(Action.OPEN, (0, 0), 1 - risk)])

    def _count_miss(self, move: Move, *, is_done: bool) -> bool:
        """False if so many misses show that the game is over."""
        known = self._tracker.game.knowledge
        if move.action is Action.CHORD:  # many games share a look, and not all of them chord
            buttons = _CHORD_BUTTONS[known.habits.chord]
            self._chords_work = (self._chords_work or is_done) and known.may_press(*buttons)
        key = move.action, move.cell
        self._misses[key] = misses = 0 if is_done else self._misses[key] + 1
        if misses >= _FEW_TRIES and not known.is_trusted:
            if not known.has_answered:
                raise SweepError(f"{NO_GAME}: it ignored {misses} clicks. Is it only a picture?")
            if self._tracker.give_up_game():
                return False
        if misses >= _MOST_TRIES:
            raise SweepError(
                f"the game ignored {_MOST_TRIES} tries to {move.action} "
                f"{name_spot(move.cell)}. Is it frozen or paused? If it is only slow, raise "
                "click_pause or repaint under [habits] in config.toml. An emulator may need "
                "click_hold = 0.02 there, and an absolute mouse driver"
            )
        return True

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
        is_marking = move.action in (Action.FLAG, Action.UNFLAG)
        if is_marking and not self._tracker.game.knowledge.may_press(*right):
            return []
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
