"""Screenshots of games in looks that training never drew, and how a reading of one is judged."""

from dataclasses import dataclass
from math import exp, log
from random import Random

import numpy as np
import pytest

from sweepctl import Board, Cell
from sweepctl_plugins.vision.general.train import fonts
from sweepctl_plugins.vision.general.train.games import played
from sweepctl_plugins.vision.general.train.looks import Look
from sweepctl_plugins.vision.general.train.scenes import Scene, draw_scene, spoil


@dataclass(frozen=True)
class Shot:
    scene: Scene
    cells: np.ndarray
    mines: np.ndarray
    style: str

    @property
    def in_view(self):
        """The rows and the columns of which more than half shows."""
        return [np.flatnonzero(self.scene.shown.max(axis=axis) > 0.5) for axis in (1, 0)]


def need_fonts():
    if missing := fonts.missing([*fonts.HELD_OUT, *fonts.PICTURES, "fonts-dseg"]):
        pytest.skip(f"needs Debian's {' '.join(missing)}")


def shot(seed, *, is_obstructed=False):
    """A game in play, rescaled and half the time saved as JPEG.

    Obstructed, it may be cut off, and have a button, a hint or a pointer over it.
    """
    need_fonts()
    random = Random(f"held out {seed}")
    side = round(exp(random.uniform(log(16), log(72))))
    look = Look(random, fonts.choose(random, fonts.HELD_OUT), side, least_mark=10)
    cells, mines = played(random, random.randint(8, 20), random.randint(8, 16))
    extras = {"hints": random.randrange(2), "cropped": 0.6, "buttons": 0.25}
    extras = {name: value * is_obstructed for name, value in extras.items()}
    scene = draw_scene(random, look, cells, int(mines.sum()), **extras)
    scale = exp(random.uniform(log(0.75), log(2)))
    return Shot(spoil(random, scene, scale), cells, mines, look.style)


def judge(shot, grid, cells):
    """`exact`, `doubtful` or `wrong`, and what was amiss. A hidden cell may be read as anything."""
    scene, (rows, columns) = shot.scene, shot.in_view
    starts = []
    for lines, true in ((grid.ys, scene.ys), (grid.xs, scene.xs)):
        places = (np.array(lines) - true[0]) / (true[1] - true[0])
        starts.append(start := round(places[0]))
        if np.abs(places - start - np.arange(len(lines))).max() > 0.3:
            return "wrong", "the grid is astray"
    (top, left), (height, width) = starts, cells.shape
    lacking = {
        "top": top - rows[0],
        "bottom": rows[-1] + 1 - top - height,
        "left": left - columns[0],
        "right": columns[-1] + 1 - left - width,
    }
    if min(lacking.values()) < 0:
        return "wrong", f"too large: {lacking}"
    short = {side for side, lines in lacking.items() if lines}
    if undeclared := (short | scene.cut_off) - grid.cut_off:
        return "wrong", f"not said to be cut off: {sorted(undeclared)}, lacking {lacking}"
    window = np.s_[top : top + height, left : left + width]
    truth, hidden = shot.cells[window], np.maximum(scene.hidden, scene.pointed_at)[window]
    slips = [
        f"{Cell(truth[spot]).symbol} as {Cell(cells[spot]).symbol} at {spot}"
        for spot in map(tuple, np.argwhere((cells != truth) & (hidden < 0.45)).tolist())
        if cells[spot] != Cell.UNKNOWN or not hidden[spot]
    ]
    if wrong := [slip for slip in slips if " as x" not in slip]:
        return "wrong", f"{len(wrong)} cells: {', '.join(wrong[:4])}"
    if slips or short:
        return "doubtful", f"{len(slips)} cells: {', '.join(slips[:4])}; short at {sorted(short)}"
    return "exact", ""


def cells_of(board: Board):
    return np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
