"""Turns moves into clicks, looking at each tile first."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sweepctl.desktop import Button
from sweepctl.errors import SweepError
from sweepctl.game.board import Board, Cell, Spot, name_spot
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.play.chords import with_chords
from sweepctl.play.game import Game
from sweepctl.play.mouse import Mouse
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


class Hand:
    """Makes moves in one game. `flags` is False for the no-flag style."""

    def __init__(self, game: Game, mouse: Mouse, *, flags: bool) -> None:
        self.game = game
        self._mouse = mouse
        self._flags = flags
        self._chords = game.habits.chord != "none"
        self._chord_has_worked = False
        self._misses: Counter[tuple[Action, Spot]] = Counter()

    def make(self, decision: Decision, reading: Reading) -> tuple[Move, ...]:
        """Click until done, or until anything is not as expected. Return the moves made."""
        made: list[Move] = []
        for move in self._plan(decision.moves, reading.board):
            cell = self.game.peek(move.cell, reading)
            lifted = any(m.action is Action.UNFLAG and m.cell == move.cell for m in made)
            if lifted or (clicks := self._clicks(move, cell)) == []:
                continue  # a lifted flag is seen to be gone before its cell is opened
            if clicks is None or not all(self._click(move.cell, buttons) for buttons in clicks):
                break
            made.append(move)
        if made and self.game.habits.hover:
            corner = self.game.grid.rect.grown(self.game.grid.pitch / 4)
            self._mouse.move(
                (max(corner.left, self.game.area.left), corner.top + corner.height // 2)
            )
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

    def _plan(self, moves: Sequence[Move], board: Board) -> Sequence[Move]:
        if self._flags:
            return with_chords(moves, board) if self._chords else moves
        # Flags alone are kept when the game wants them for a win.
        wanted = self.game.habits.win_needs_flags and all(m.action is Action.FLAG for m in moves)
        return moves if wanted else [move for move in moves if move.action is not Action.FLAG]

    def _clicks(self, move: Move, cell: Cell) -> list[tuple[Button, ...]] | None:
        """The clicks that a move needs on a tile showing `cell`, or None to stop and look."""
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

    def _click(self, spot: Spot, buttons: tuple[Button, ...]) -> bool:
        point = self.game.grid.centre(spot)
        pause = self.game.habits.click_pause
        return self.game.is_reached_at(point) and self._mouse.click(point, *buttons, pause=pause)
