"""Works out which clicks a player made, from the board before and after them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from sweepctl.analysis import probabilities
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.position import Position

_FLAGS = (Cell.FLAG, Cell.CROSSED)


@dataclass(frozen=True)
class Click:
    """A click that opens `cells`, not counting any flood, or a `chord` on a number that does.

    `mine` is the cell that lost the game, if one did. It `is_presumed` if nothing showed which.
    """

    cells: tuple[Spot, ...]
    chord: Spot | None = None
    mine: Spot | None = None
    is_presumed: bool = False


def clicks_between(
    before: Position,
    after: Board,
    mine: Spot | None = None,
    likely: Collection[Spot] = (),
    *,
    is_lost: bool = False,
) -> Iterator[tuple[Position, Click]]:
    """Clicks that lead to a later board, each with the position that it was made in.

    Pictures do not show their order, so the player has the benefit of the doubt: the safest comes
    first, and the `mine` last. Of the cells that could have started a flood, a `likely` one did.
    """
    left = {cell for cell in after if after[cell].is_number and before.board[cell].is_covered}
    if is_lost and Cell.COVERED not in after.cells:
        left = set()  # this game opens every cell once it is lost
    while left:
        if mine and (chord := _fatal_chord(before.board, after, left, mine)):
            yield before, chord
            return
        risk = probabilities(before).mine
        cell = min(
            (cell for cell in left if not _is_flooded(after, cell, left)),
            key=lambda cell: (risk[cell] > 0, cell not in likely, risk[cell], cell),
        )
        yield before, Click((cell,))
        opened = _flood(after, [cell], left)
        before = replace(before, board=before.board.with_cells({c: after[c] for c in opened}))
        left -= opened
    if is_lost and mine is None:
        yield before, _presumed_loss(before, after, likely)
    elif mine:
        yield before, Click((mine,), mine=mine)


def _presumed_loss(before: Position, after: Board, likely: Collection[Spot]) -> Click:
    """Of the mines that may have been opened, a likely one, or else the least to blame."""
    risk = probabilities(before).mine
    mine = min(
        before.board.find(Cell.COVERED, Cell.QUESTION, Cell.FLAG) or [(0, 0)],
        key=lambda cell: (risk[cell] == 0, after[cell].is_covered, cell not in likely, risk[cell]),
    )
    return Click((mine,), mine=mine, is_presumed=True)


def _is_flooded(after: Board, cell: Spot, new: set[Spot]) -> bool:
    """A number beside a newly opened blank needed no click of its own."""
    blanks = (near for near in after.neighbours(cell) if after[near] is Cell.ZERO)
    return after[cell] is not Cell.ZERO and not new.isdisjoint(blanks)


def _flood(after: Board, clicked: list[Spot], new: set[Spot]) -> set[Spot]:
    opened, queue = set(clicked), list(clicked)
    for cell in queue:
        if after[cell] is Cell.ZERO:
            reached = new.intersection(after.neighbours(cell)) - opened
            opened |= reached
            queue += reached
    return opened


def _fatal_chord(before: Board, after: Board, new: set[Spot], mine: Spot) -> Click | None:
    """A chord on a wrong flag, if one opens the mine and just these other cells."""
    for number in before.neighbours(mine):
        covered = [near for near in before.neighbours(number) if before[near].is_covered]
        cells = [near for near in covered if near == mine or after[near] not in _FLAGS]
        others = [cell for cell in cells if cell != mine]
        is_met = before[number] == len(covered) - len(cells)
        if is_met and new.issuperset(others) and _flood(after, others, new) == new:
            return Click(tuple(cells), number, mine)
    return None
