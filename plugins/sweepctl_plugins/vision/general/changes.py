"""Names the tiles that have taken on a new look in the middle of a game.

A game in play shows far more than one picture does: what a covered tile looks like, and what each
cell was before. Whatever fits neither that nor the rules is something lying on the board.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.vision import Floats, clashes
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.masks import Mask, around
from sweepctl_plugins.vision.general.memory import Memory
from sweepctl_plugins.vision.general.naming import Cells

_SURE = 0.97
_MOST_LIT = 3  # tiles that the pointer, its trail and a focus ring can change at once
_MARKED = (Cell.FLAG, Cell.QUESTION, Cell.MINE, Cell.EXPLODED, Cell.CROSSED)


def name_changes(
    known: Cells, before: Cells, opinion: Cells, marks: Floats, looks: Floats, memory: Memory
) -> Cells:
    """The board with as many as can be named of the tiles that are unknown in `known`.

    `opinion` is the general reading of it, and `marks` the network's chances for each tile.
    """
    is_new, likeliest = known == Cell.UNKNOWN, marks.argmax(axis=2)
    like_covered, like_blank = np.zeros((2, *known.shape), bool)
    like_covered[is_new] = memory.has_middle_of(Cell.COVERED, looks[is_new])
    like_blank[is_new] = memory.has_middle_of(Cell.ZERO, looks[is_new])
    may_be_digit = marks[..., Mark.ONE : Mark.NINE].sum(axis=2) > 0.5
    is_bare = (marks[..., Mark.NONE] > 0.5) | ((like_covered | like_blank) & ~may_be_digit)

    cells = known.copy()
    digits = _sure_marks(marks, around(known > Cell.EIGHT))
    digits = np.where(_is_digit(opinion), opinion, digits)
    is_opening = is_new & (before > Cell.EIGHT)
    is_digit = is_opening & _is_digit(digits) & ~is_bare
    cells[is_digit] = digits[is_digit]
    # An opened cell may be dimmed or lit, but it keeps its number.
    is_kept = np.where(before == Cell.ZERO, like_blank, (likeliest == before) | (opinion == before))
    cells[is_new & ~is_opening & is_kept] = before[is_new & ~is_opening & is_kept]

    is_rest = is_opening & ~may_be_digit & ~is_digit
    is_marked = is_rest & ~is_bare & np.isin(opinion, _MARKED)
    may_be_blank = is_bare & ~(like_covered & (opinion == Cell.COVERED))
    if not _has_bare_blanks(memory, is_rest & may_be_blank):  # its zeros may be drawn
        may_be_blank |= ~is_bare & ~np.isin(likeliest, (Mark.FLAG, Mark.MINE, Mark.CLUTTER))
    for patch in _patches(is_rest):
        if _is_opening(cells, patch) and may_be_blank[patch].mean() > 0.5:
            cells[patch & may_be_blank] = Cell.ZERO
            is_rest &= ~patch
    is_covered = like_covered & (opinion == Cell.COVERED)
    if (is_rest & ~is_covered & ~is_marked).sum() <= _MOST_LIT:
        is_lone = around(is_rest) == 0
        is_covered |= like_covered | (is_bare & ~like_blank & is_lone & (before == Cell.COVERED))
    cells[is_rest & is_covered] = Cell.COVERED
    cells[is_rest & is_marked] = opinion[is_rest & is_marked]
    cells[is_rest & (cells == Cell.UNKNOWN) & (marks[..., Mark.MINE] > _SURE)] = Cell.MINE

    is_spoilt = is_new & ~is_opening & ~is_kept
    is_clutter, is_broken = is_new & (likeliest == Mark.CLUTTER), _breaks_rules(cells)
    for patch in _patches(is_new):
        is_hidden = (is_spoilt | is_clutter)[patch].sum() > max(1, patch.sum() / 10)
        if is_hidden or (around(is_broken) > 0)[patch].any() or is_broken[patch].any():
            cells[patch] = Cell.UNKNOWN
    return cells


def _sure_marks(marks: Floats, room: NDArray[np.int16]) -> Cells:
    """The network's answers, where they are sure once numbers with no room for mines are out."""
    kinds = np.arange(len(Mark))
    possible = marks * ((kinds <= room[..., None]) | (kinds > Mark.NINE))
    is_sure = possible.max(axis=2) > _SURE * possible.sum(axis=2).clip(0.7)
    return np.where(is_sure, possible.argmax(axis=2), Cell.UNKNOWN).astype(np.uint8)


def _is_digit(cells: Cells) -> Mask:
    return (cells >= Cell.ONE) & (cells <= Cell.EIGHT)


def _patches(mask: Mask) -> list[Mask]:
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return [labels == label for label in range(1, count)]


def _has_bare_blanks(memory: Memory, is_bare: Mask) -> bool:
    blanks = (memory.pictures[n] for n in np.flatnonzero(memory.cells == Cell.ZERO))
    middles = (
        each[len(each) // 3 : -len(each) // 3, len(each) // 3 : -len(each) // 3] for each in blanks
    )
    return bool(is_bare.sum() > 2) or any(each.std(axis=(0, 1)).max() < 4 for each in middles)


def _is_opening(cells: Cells, patch: Mask) -> bool:
    """Whether a patch could be blanks: it has flooded, and no number needs it for a mine."""
    border = cells[(around(patch) > 0) & ~patch]
    if np.isin(border, (Cell.COVERED, *_MARKED)).any() or not (border <= Cell.EIGHT).any():
        return False
    blanked = np.where(patch, Cell.ZERO, cells).astype(np.uint8)
    return bool(_breaks_rules(blanked).sum() <= _breaks_rules(cells).sum())


def _breaks_rules(cells: Cells) -> Mask:
    return clashes(np.where(cells > Cell.EIGHT, Cell.UNKNOWN, cells).astype(np.uint8), frozenset())
