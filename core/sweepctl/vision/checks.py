"""The rules of the game, used as a check on what the readers say."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl.game.board import Cell
from sweepctl.game.rules import Status, standard_mines

Cells = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_AROUND = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.float32)
_SIDE_TO_SIDE = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8)


def from_each_side(cells: Cells) -> dict[str, Cells]:
    """Views of a board as lines of cells, the outermost first."""
    return {"top": cells, "bottom": cells[::-1], "left": cells.T, "right": cells.T[::-1]}


def _around(mask: Mask) -> NDArray[np.uint8]:
    """For each cell, how many of its neighbours are in the mask."""
    counts = cv2.filter2D(mask.view(np.uint8), -1, _AROUND, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(counts, np.uint8)


def _covered(cells: Cells) -> Mask:
    return (cells >= Cell.COVERED) & (cells <= Cell.QUESTION)


def _shown_mines(cells: Cells) -> Mask:
    return (cells >= Cell.MINE) & (cells <= Cell.EXPLODED)


def doubtful(cells: Cells, cut_off: frozenset[str]) -> Mask:
    """The cells that no game could be showing."""
    covered, mines = _covered(cells), _shown_mines(cells)
    room = _around(covered | mines | (cells == Cell.UNKNOWN))
    for side in cut_off:
        from_each_side(room)[side][0] = 8
    impossible = (cells <= Cell.EIGHT) & ((cells > room) | (cells < _around(mines)))
    zeros = cells == Cell.ZERO
    # A number short of room may be right, and a blank beside it a tile that is held down.
    squeezing = zeros & (_around(impossible) > 0)
    stray_cross = (cells == Cell.CROSSED) & ~mines.any()  # only a loss crosses flags out
    return np.asarray(stray_cross | impossible | squeezing | _pressed(zeros, covered))


def clashes(cells: Cells, cut_off: frozenset[str]) -> Mask:
    """The numbers that no layout of mines can meet, as far as one number at a time shows.

    Flags count as covered cells, and an unknown cell may be anything.
    """
    sides = [[side in cut_off for side in pair] for pair in (("top", "bottom"), ("left", "right"))]
    margins = np.array(sides, int)
    wide = np.pad(cells, margins, constant_values=Cell.UNKNOWN)
    numbers, mines = wide <= Cell.EIGHT, _shown_mines(wide)
    maybe = _covered(wide) | (wide == Cell.UNKNOWN)
    while True:
        needed, room = wide.astype(np.int8) - _around(mines), _around(maybe)
        broken = numbers & ((needed < 0) | (needed > room))
        full = maybe & (_around(numbers & (needed == room)) > 0)
        spare = maybe & (_around(numbers & (needed == 0)) > 0)
        if broken.any() or not (full | spare).any():
            return broken[margins[0, 0] :, margins[1, 0] :][: cells.shape[0], : cells.shape[1]]
        mines, maybe = mines | full, maybe & ~full & ~spare


def _pressed(zeros: Mask, covered: Mask) -> Mask:
    """Blanks that did not flood: a tile under a held button looks just like one.

    A flood stops at a flag, so an opening is believed if any of it is clear of covered cells.
    In a game whose floods are seen to stop at corners, it need only be clear of them side to side.
    """
    dammed = zeros & (_around(covered) > 0)
    if not dammed.any():
        return dammed
    _count, opening = cv2.connectedComponents(zeros.view(np.uint8))
    doubts = dammed & ~np.isin(opening, opening[zeros & ~dammed])
    is_beside = cv2.dilate(covered.view(np.uint8), _SIDE_TO_SIDE) > 0
    stops_at_corners = (dammed & ~doubts).sum() > 2 and not (zeros & is_beside).any()
    return doubts & (not stops_at_corners)


def is_cleared(cells: Cells, mines: int | None) -> bool:
    """Whether every cell that is not a mine is open."""
    numbers, covered = cells <= Cell.EIGHT, _covered(cells)
    if not (numbers | covered).all() or not numbers.any():
        return False
    if mines is not None and covered.sum() != mines:
        return False
    # With no total, nothing speaks for a cell that touches no number, except a flag on it.
    unproved = covered & (_around(numbers) == 0) & (cells != Cell.FLAG)
    satisfied = (_around(covered) == cells)[numbers].all()
    return bool(satisfied and (mines is not None or not unproved.any()))


def _with_rare_digits(cells: Cells, mines: int | None) -> Cells:
    """With every mine flagged, an unread cell ringed by flags is a digit that the skin lacks."""
    flags = cells == Cell.FLAG
    if flags.sum() != (mines or standard_mines(cells.shape[1], cells.shape[0])):
        return cells
    around = _around(flags)
    return np.where((cells == Cell.UNKNOWN) & (around >= Cell.FOUR), around, cells)


def status_of(
    cells: Cells, mines: int | None, face: Callable[[], Status | None], *, whole: bool
) -> Status:
    """Whether a game is won or lost. Faces lie, so one is asked only what the board cannot tell."""
    if _shown_mines(cells).any():
        return Status.LOST
    if whole and is_cleared(_with_rare_digits(cells, mines), mines):
        return Status.WON
    numbers, unknown = cells <= Cell.EIGHT, cells == Cell.UNKNOWN
    hidden = unknown.any() or not whole
    # Seen in full, a number with covered cells to spare proves that the game is not won.
    spare = (_around(_covered(cells)) > cells) & numbers
    could_be_won = numbers.any() and not spare.any() and (hidden or mines is None)
    if not (could_be_won or hidden):
        return Status.PLAYING
    said = face()
    if said is Status.WON and could_be_won:
        return said
    return Status.LOST if said is Status.LOST and hidden else Status.PLAYING
