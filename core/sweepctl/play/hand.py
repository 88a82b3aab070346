"""Turns moves into clicks, looking at each tile first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from sweepctl.desktop import Button
from sweepctl.errors import SweepError
from sweepctl.events import Aiming
from sweepctl.game.board import Board, Cell, Spot, name_spot
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.play.chords import with_chords
from sweepctl.play.game import Game
from sweepctl.vision import Reading

_MOST_TRIES = 7
_CHORD_BUTTONS: dict[str, tuple[Button, ...]] = {
    "left": ("left",),
    "middle": ("middle",),
    "both": ("left", "right"),
}


def is_done(move: Move, board: Board) -> bool:
    """Whether the board shows that a move took effect."""
    cell = board[move.cell]
    match move.action:
        case Action.FLAG:
            return cell is Cell.FLAG
        case Action.UNFLAG:
            return cell is not Cell.FLAG
        case Action.CHORD:
            return all(board[near] is not Cell.COVERED for near in board.neighbours(move.cell))
        case Action.OPEN:
            return not cell.is_covered


class Hand(Protocol):
    """What `sweepctl_act` is given to click with."""

    def make(self, decision: Decision, reading: Reading) -> tuple[Move, ...]:
        """Click until done, or until anything is not as expected. Return the moves made."""


class PlayingHand(Hand):
    """Makes the moves of one game, and keeps count of those that it ignores."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._seat = game.seat
        self._flags = game.seat.config.style == "flag"
        self._delay = game.seat.config.delay
        self._chords = game.habits.chord != "none"
        self._chord_has_worked = False
        self._misses: Counter[tuple[Action, Spot]] = Counter()

    def new_game(self) -> None:
        self._misses.clear()

    def wanted(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        """The moves that this style of play has any use for."""
        only_flags = all(move.action is Action.FLAG for move in moves)
        flags = self._flags or (only_flags and self.game.habits.win_needs_flags)
        return tuple(move for move in moves if flags or move.action is not Action.FLAG)

    def make(self, decision: Decision, reading: Reading) -> tuple[Move, ...]:
        moves: Sequence[Move] = self.wanted(decision.moves)
        if self._flags and self._chords:
            moves = with_chords(moves, reading.board)
        steering = self._seat.controls.steering
        made: list[Move] = []
        lifted: set[Spot] = set()  # a flag is seen to be gone before its cell is opened
        for move in moves:
            if move.cell in lifted or (clicks := self._clicks(move, reading)) == []:
                continue
            self._seat.bus.announce(Aiming(move))
            if clicks and (steering.animate or (self._delay and steering.mode == "auto")):
                clicks = self._clicks(move, reading) if self._dawdle(move.cell) else None
            if not clicks or self._seat.controls.steering != steering:
                break
            point = self.game.grid.centre(move.cell)
            if not all(self.game.click(point, *buttons) for buttons in clicks):
                break
            made.append(move)
            if move.action is Action.UNFLAG:
                lifted.add(move.cell)
        if made and self.game.habits.hover:
            self.game.park()
        return tuple(made)

    def review(self, made: Iterable[Move], board: Board) -> None:
        """Count the moves that came to nothing. The next turn will ask for them again."""
        chords = []
        for move in made:
            key = move.action, move.cell
            if move.action is Action.CHORD:
                chords.append(is_done(move, board))
            if is_done(move, board):
                del self._misses[key]
                continue
            self._misses[key] += 1
            if self._misses[key] >= _MOST_TRIES:
                raise SweepError(
                    f"the game ignored {_MOST_TRIES} tries to {move.action} "
                    f"{name_spot(move.cell)}. Is it frozen or paused? If it is only slow, raise "
                    "click_pause or repaint under [habits] in config.toml"
                )
        # Many games share a look, and not all of them chord.
        self._chord_has_worked |= any(chords)
        if chords and not self._chord_has_worked:
            self._chords = False

    def _dawdle(self, spot: Spot) -> bool:
        """Give a person time to follow. False if they take the mouse or the controls."""
        steering = self._seat.controls.steering
        for _ in self._seat.clock.polling(self._delay * (steering.mode == "auto"), 0.05):
            if self._seat.mouse.person_is_busy() or self._seat.controls.steering != steering:
                return False
        return not steering.animate or self._seat.mouse.move(self.game.grid.centre(spot))

    def _clicks(self, move: Move, reading: Reading) -> list[tuple[Button, ...]] | None:
        """The clicks that a move needs as its tile looks now, or None to stop and look."""
        cell = self.game.view.peek(move.cell, reading)
        if not (cell.is_covered or cell.is_number):
            return None
        right: tuple[Button, ...] = ("right",)
        match move.action, cell:
            case Action.OPEN, Cell.QUESTION if self.game.habits.question_blocks:
                return [right, ("left",)]
            case Action.OPEN, Cell.COVERED | Cell.QUESTION:
                return [("left",)]
            case (Action.FLAG, Cell.COVERED) | (Action.UNFLAG, Cell.FLAG):
                return [right]  # whether a lifted flag leaves a question mark is seen next turn
            case Action.FLAG, Cell.QUESTION:
                return [right, right]
            case Action.CHORD, _ if cell.is_number and self._chords:
                return [_CHORD_BUTTONS[self.game.habits.chord]]
        return []
