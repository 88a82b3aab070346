"""Works out what the board network should say of each cell of a scene."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl_plugins.vision.general.views import (
    HIDDEN,
    OUTSIDE,
)
from sweepctl_training.vision.scenes import Scene

ROOM = 6
"""How many cells round a board have answers too."""


def answers_for(scene: Scene, cells: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The right answer and one that will do, for the board and `ROOM` cells all round it."""
    best = np.where((scene.hidden > 0.45) | (scene.shown < 0.45), HIDDEN, cells)
    other = np.where((scene.hidden > 0.1) | (scene.shown < 0.56), HIDDEN, best)
    # Where every mine looks the same or just one shows, nothing tells which was hit.
    other[(best == Cell.EXPLODED) & (Cell.MINE not in cells)] = Cell.MINE
    other[(best == Cell.MINE) & (np.sum(cells == Cell.MINE) == 1)] = Cell.EXPLODED
    answers = np.full((*np.add(cells.shape, 2 * ROOM), 2), OUTSIDE)
    rows, columns = in_view(scene)
    box = in_answers(rows, columns)
    seen = np.dstack([best, other])[rows.start : rows.stop, columns.start : columns.stop]
    cut_off = (
        columns.start > 0 or "left" in scene.cut_off,
        rows.start > 0 or "top" in scene.cut_off,
        columns.stop < cells.shape[1] or "right" in scene.cut_off,
        rows.stop < len(cells) or "bottom" in scene.cut_off,
    )
    beyond: tuple[tuple[Any, Any], ...] = (
        (np.s_[:, : box[1].start], np.s_[box[0], box[1].start - 1]),
        (np.s_[: box[0].start], np.s_[box[0].start - 1, box[1]]),
        (np.s_[:, box[1].stop :], np.s_[box[0], box[1].stop]),
        (np.s_[box[0].stop :], np.s_[box[0].stop, box[1]]),
    )
    for is_cut_off, (everything, next_line) in zip(cut_off, beyond, strict=True):
        if is_cut_off:  # nobody can say how much further the board goes
            answers[everything][..., 1] = HIDDEN
            answers[next_line] = HIDDEN
    answers[box] = seen
    return answers


def in_answers(rows: range, columns: range) -> tuple[slice, slice]:
    """Where these rows and columns of the board lie in `answers_for`."""
    return np.s_[rows.start + ROOM : rows.stop + ROOM, columns.start + ROOM : columns.stop + ROOM]


def in_view(scene: Scene) -> tuple[range, range]:
    """The rows and the columns in which some cell shows. For no game, all of them."""
    is_shown = scene.shown >= 0.45
    spans = []
    for axis in (1, 0):
        lines = np.flatnonzero(is_shown.any(axis=axis) | ~is_shown.any())
        spans.append(range(lines[0], lines[-1] + 1))
    return spans[0], spans[1]
