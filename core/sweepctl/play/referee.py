"""Tells a win or a loss from what became of our own clicks, where the picture alone does not.

Games end behind banners, with mines that no skin knows, or by no longer answering.
"""

from collections.abc import Sequence

from sweepctl.analysis import probabilities
from sweepctl.errors import ImpossiblePositionError
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.chords import without_chords
from sweepctl.game.moves import Action, Move
from sweepctl.game.position import Position
from sweepctl.game.rules import Status, standard_mines
from sweepctl.vision import Reading

_SHOWN_MINES = (Cell.MINE, Cell.EXPLODED)


class Referee:
    """Follows one game. `guess` is our guess that has not been seen to survive, if there is one.

    `verdict` is how the game ended, once that has been decided. It stands until the next game.
    """

    def __init__(self) -> None:
        self.guess: Move | None = None
        self.verdict: Status | None = None
        self._opened: dict[Spot, Cell] = {}
        self._clicked: list[Spot] = []
        self._unread: set[Spot] = set()  # before our last click
        self._last: Reading | None = None

    def note(self, made: Sequence[Move]) -> None:
        """We have made these moves."""
        made = without_chords(made, self._last.board) if self._last else made
        if opens := [move for move in made if move.action is Action.OPEN]:
            self._clicked = [move.cell for move in opens]
            self._unread = set(self._last.board.find(Cell.UNKNOWN) if self._last else ())
            self.guess = self.guess or next((move for move in opens if move.is_guess), None)

    def leave_to_person(self) -> None:
        """The last move is no longer ours, so the picture alone must tell."""
        self._clicked, self.guess = [], None

    def is_outdated_by(self, board: Board) -> bool:
        """Whether that board is of another game."""
        known = self._last and self._last.board.with_cells(self._opened)
        is_untouched = board.count(Cell.COVERED) == len(board.cells)
        return bool(known and (is_another_game(known, board) or (self.verdict and is_untouched)))

    def follow(self, reading: Reading) -> None:
        """Take note of a settled reading."""
        board, self._last = reading.board, reading
        self._opened |= _numbers(board)
        # A later click that is answered shows as much as the guessed cell's own number.
        has_answered = any(board[spot].is_number for spot in self._clicked)
        if self.guess and self.guess.cell not in self._clicked and has_answered:
            self.guess = self.guess if board.count(*_SHOWN_MINES) else None
        if self.guess and board[self.guess.cell].is_number:
            self.guess = None

    def judge(self, seen: Reading) -> Status:
        """How the game stands, as far as is certain."""
        board = seen.board
        if self.verdict or not self._clicked:
            return self.verdict or seen.status
        if self.guess and not board[self.guess.cell].is_number:
            fatal = board[self.guess.cell]
            is_lost = fatal in (Cell.FLAG, *_SHOWN_MINES) or seen.status is Status.LOST
            if is_lost or fatal is not Cell.UNKNOWN:
                return Status.LOST if is_lost else Status.PLAYING
            if len(self._unveiled(board) - {self.guess.cell}) < 2:
                return Status.PLAYING
            # Had the last guess been a mine, the safe cell that it missed would still be covered.
            is_won = self._is_cleared(board) and Cell.COVERED not in board.cells
            return Status.WON if is_won else Status.LOST
        if any(board[spot] in _SHOWN_MINES for spot in self._clicked):
            return Status.LOST
        # Some games show their mines after a win too.
        is_obscured = seen.status is Status.LOST or Cell.UNKNOWN in board.cells
        is_done = all(not board[spot].is_covered for spot in self._clicked)
        return Status.WON if is_obscured and is_done and self._is_cleared(board) else seen.status

    def suspect(self, seen: Reading) -> Status | None:
        """How the game must have ended, if it has: its board is hidden, or no longer answers."""
        board = seen.board
        is_guessing = self.guess is not None and not board[self.guess.cell].is_number
        if not (self._clicked and self.may_be_cleared(board)):
            return Status.LOST if is_guessing else None
        # The last guess either won or lost. A loss would have shown the mines.
        return Status.LOST if is_guessing and not self._has_covered_mine(board) else Status.WON

    def _total(self) -> int | None:
        last = self._last
        return (last.mines or standard_mines(last.grid.width, last.grid.height)) if last else None

    def _unopened(self, board: Board) -> set[Spot]:
        return set(board) - self._opened.keys() - _numbers(board).keys() - set(self._clicked)

    def _known(self, board: Board) -> Board:
        """Every number seen in this game, and the rest covered."""
        return Board.covered(board.width, board.height).with_cells(_numbers(board) | self._opened)

    def _has_covered_mine(self, board: Board) -> bool:
        """Whether a cell that must be a mine is still covered or flagged."""
        try:
            risk = probabilities(Position(self._known(board), self._total())).mine
        except ImpossiblePositionError:
            return False
        return any(board[spot].is_covered and risk[spot] == 1 for spot in self._unopened(board))

    def _is_cleared(self, board: Board) -> bool:
        blanks = board.find(Cell.ZERO)
        flooded = {near for spot in blanks for near in board.neighbours(spot)}
        return len(self._unopened(board) - flooded) == self._total()

    def may_be_cleared(self, board: Board) -> bool:
        """Whether our last clicks, with any flood that we could not see, can have won."""
        if self._is_cleared(board) or (total := self._total()) is None:
            return self._is_cleared(board)
        known = self._known(board)
        try:
            mines = self._unopened(board) - _widest_flood(
                self._clicked, board, Position(known, total)
            )
            probabilities(Position(known.with_cells(dict.fromkeys(mines, Cell.MINE)), total))
        except ImpossiblePositionError:
            return False
        return len(self._unopened(board)) - total <= len(board.cells) / 4

    def _unveiled(self, board: Board) -> set[Spot]:
        """Covered cells that now show something, where no banner has hidden their neighbours."""
        changed = set(board.find(Cell.UNKNOWN, *_SHOWN_MINES))
        return {
            spot
            for spot in changed - self._opened.keys() - self._unread
            if len(hidden := changed.intersection(board.neighbours(spot))) < 3
            and hidden.isdisjoint(self._opened)
        }


def is_another_game(before: Board, after: Board) -> bool:
    """Whether the level has changed, or what was open is covered again."""
    return (before.width, before.height) != (after.width, after.height) or any(
        old <= Cell.EIGHT and new == Cell.COVERED
        for old, new in zip(before.cells, after.cells, strict=True)
    )


def follows_from(before: Board, after: Board, clicked: Spot) -> bool:
    """Whether a click opened its cell and the flood from there, and changed no other number."""
    reached = [clicked]
    for spot in reached:
        if after[spot] in (Cell.ZERO, Cell.UNKNOWN):
            reached += [near for near in after.neighbours(spot) if near not in reached]
    changed = _numbers(after).items() - _numbers(before).items()
    return after[clicked].is_number and {spot for spot, _ in changed} <= set(reached)


def _widest_flood(clicked: list[Spot], seen: Board, known: Position) -> set[Spot]:
    """The cells that these clicks may have opened under whatever hides part of the board."""
    risk = probabilities(known).mine
    opened = [spot for spot in clicked if seen[spot] in (Cell.UNKNOWN, Cell.ZERO)]
    for spot in opened:
        around = seen.neighbours(spot)
        if all(risk[near] < 1 and not seen[near].is_covered for near in around):
            opened += [n for n in around if known.board[n].is_covered and n not in opened]
    return set(opened)


def _numbers(board: Board) -> dict[Spot, Cell]:
    cells = enumerate(board.cells)
    return {divmod(n, board.width): Cell(cell) for n, cell in cells if cell <= Cell.EIGHT}
