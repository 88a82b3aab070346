"""Turns a list of deductions into moves, and later into words.

A step is a row: the cell decided, a clue, and for two-number steps the clue taken out of that
one, the other clue, and the clue taken out of that. 0 stands for none.
"""

from functools import cached_property, partial

import numpy as np

from sweepctl import (
    Action,
    Cell,
    Decision,
    Move,
    Position,
    Reason,
    Spot,
    name_numbers,
    name_spot,
)
from sweepctl.analysis.kernels import MINE, Grid, Table, kernel, survey

_ACTIONS = (Action.OPEN, Action.FLAG)
_COVERED, _FLAG, _QUESTION = int(Cell.COVERED), int(Cell.FLAG), int(Cell.QUESTION)
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def count_words(count: int, noun: str) -> str:
    """A count and its noun, as in "two mines"."""
    return f"{_WORDS[count] if count < len(_WORDS) else count} {noun}{'s' * (count != 1)}"


@kernel
def playable(cells: bytes, stride: int, grid: Grid, steps: Table) -> Table:
    """A row (cell, row, column, is a mine) for each step that leaves a player something to do."""
    found = np.empty((len(steps), 4), np.int64)
    width, count = stride - 2, 0
    for step in range(len(steps)):
        cell = steps[step, 0]
        row, column, is_mine = cell // stride - 1, cell % stride - 1, grid[cell] == MINE
        if 0 <= column < width and 0 <= row * width < len(cells):
            shown = cells[row * width + column]
            if _COVERED <= shown <= _QUESTION and not (is_mine and shown == _FLAG):
                found[count, 0], found[count, 1], found[count, 2] = cell, row, column
                found[count, 3] = is_mine
                count += 1
    return found[:count]


class Deductions:
    """A tier's deductions in order. `grid` is the position's once all `steps` are applied."""

    def __init__(self, position: Position, grid: Grid, steps: Table) -> None:
        self.position, self.grid, self.steps = position, grid, steps

    def decision(self, tier: str) -> Decision | None:
        board, explain = self.position.board, self.explain
        moves = [
            Move(_ACTIONS[is_mine], (row, column), 1.0, partial(explain, cell), tier)
            for cell, row, column, is_mine in playable(
                board.cells, board.width + 2, self.grid, self.steps
            ).tolist()
        ]
        return Decision(tuple(moves)) if moves else None

    def explain(self, cell: int) -> Reason:
        when, clues = self._made[cell]
        is_mine = self.grid[cell] == MINE
        if any(clues[1:]):
            cause = self._two_numbers(when, clues, is_mine)
        else:
            cause = self._one_number(clues[0], is_mine)
        verdict = f"{name_spot(self._spot(cell))} is {'a mine' if is_mine else 'safe'}"
        return Reason(f"{cause}, so {verdict}", self._trace([], [cell]))

    def support(self, clues: list[int]) -> tuple[Spot, ...]:
        """These clues, then the numbers that prove what has been decided around them."""
        decided = [cell for clue in clues for cell in self._decided(clue, len(self.steps))]
        return self._trace(clues, decided)

    @cached_property
    def _made(self) -> dict[int, tuple[int, list[int]]]:
        """For each cell, when it was decided and by which clues. One deduction has one time."""
        made, when, last = {}, 0, None
        for step, (cell, *clues) in enumerate(self.steps.tolist()):
            if clues != last:
                when, last = step, clues
            made[cell] = when, clues
        return made

    def _spot(self, cell: int) -> Spot:
        return survey(self.position).spot(cell)

    def _decided(self, clue: int, before: int) -> list[int]:
        stride, made = self.position.board.width + 2, self._made
        near = (clue + down + across for down in (-stride, 0, stride) for across in (-1, 0, 1))
        return [cell for cell in near if cell in made and made[cell][0] < before]

    def _trace(self, clues: list[int], cells: list[int]) -> tuple[Spot, ...]:
        cited, queue, queued = dict.fromkeys(clues), list(cells), set(cells)
        for cell in queue:
            when, used = self._made[cell]
            alone = not any(used[1:])
            for clue in filter(None, used):
                cited[clue] = None
                for other in self._decided(clue, when):
                    # One number proves a cell safe from its mines, and a mine from its safe cells.
                    if other not in queued and not (alone and self.grid[other] == self.grid[cell]):
                        queue.append(other)
                        queued.add(other)
        return tuple(map(self._spot, cited))

    def _name(self, clue: int, less: int = 0) -> str:
        name = name_numbers(self.position.board, [self._spot(clue)])
        return f"{name} (leaving aside the cells of {self._name(less)})" if less else name

    def _need(self, clue: int, when: int) -> int:
        """How many mines the clue still lacked at that time."""
        if not clue:
            return 0
        board, spot = self.position.board, self._spot(clue)
        shown = sum(board[other] in (Cell.MINE, Cell.EXPLODED) for other in board.neighbours(spot))
        found = sum(int(self.grid[cell] == MINE) for cell in self._decided(clue, when))
        return board[spot] - shown - found

    def _one_number(self, clue: int, is_mine: bool) -> str:
        number = self.position.board[self._spot(clue)]
        if is_mine:
            return f"{self._name(clue)} has only {count_words(number, 'cell')} that can hold a mine"
        if not number:
            return f"{self._name(clue)} touches no mines"
        return f"{self._name(clue)} already touches {count_words(number, 'known mine')}"

    def _two_numbers(self, when: int, clues: list[int], is_mine: bool) -> str:
        greater, lesser = self._name(*clues[:2]), self._name(*clues[2:])
        needs = [self._need(clue, when) for clue in clues]
        wanted, allowed = needs[0] - needs[1], needs[2] - needs[3]
        if is_mine:
            return (
                f"{greater} still needs {count_words(wanted, 'mine')}, and {lesser} allows only "
                f"{_WORDS[allowed]} in the cells that they share"
            )
        return (
            f"{greater} must put {count_words(allowed, 'mine')} in the cells that it shares with "
            f"{lesser}, which needs no more"
        )
