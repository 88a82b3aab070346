"""Tells a game of Minesweeper from other grids of digits, by its cells alone."""

import cv2
import numpy as np

from sweepctl.game.board import Cell
from sweepctl.vision.checks import Cells, clashes


def why_no_game(
    cells: Cells, cut_off: frozenset[str], doubted: int, *, is_live: bool
) -> str | None:
    """Why these cells are no game to rely on, if they are not. `doubted` broke the rules."""
    tally = np.bincount(cells.ravel(), minlength=len(Cell))
    digits, unknown = tally[Cell.ONE : Cell.COVERED].sum(), tally[Cell.UNKNOWN]
    if not digits:
        is_fresh = tally[Cell.COVERED] >= 0.9 * cells.size and min(cells.shape) >= 5
        is_fresh &= len(cut_off) < 4  # or it may be any pattern that fills the picture
        return None if is_fresh else "it shows no number. If it is a new game, open a cell first"
    if (broken := doubted + int(clashes(cells, cut_off).sum())) > digits / 6:
        return f"{broken} of its numbers break the rules of the game"
    # A button or a pointer spoils one patch of tiles, and another game's symbols lie all over.
    patches = cv2.connectedComponents((cells == Cell.UNKNOWN).view(np.uint8))[0] - 1
    most = min(cells.size / 4, max(digits, 14)) if is_live else cells.size * 2 / 3
    if unknown > most or patches > 2 + digits / 8:
        return f"{unknown} of its tiles are hidden or show nothing from Minesweeper"
    if cells.shape == (4, 4) and digits == tally[[2, 4, 8]].sum():
        return "its numbers are those of the game 2048"
    is_bare = tally[[Cell.ZERO, Cell.FLAG, Cell.MINE]].sum() < digits / 3
    is_high = digits >= 8 and tally[:9] @ np.arange(9) > 3.5 * digits
    if (is_high and is_bare) or tally[Cell.SEVEN : Cell.COVERED].sum() > 1 + digits / 5:
        return "its numbers are too high for Minesweeper"
    is_open = cells <= Cell.EIGHT
    pairs = (is_open[1:] & is_open[:-1]).sum(), (is_open[:, 1:] & is_open[:, :-1]).sum()
    if min(pairs) < (digits - 8) / 10:
        return "its numbers stand apart, as in a table"
    return None
