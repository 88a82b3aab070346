"""Finds boards of any look."""

from collections.abc import Callable

import numpy as np

from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid, Locator, Tiles
from sweepctl_plugins.vision.general.extent import Box, find_extent
from sweepctl_plugins.vision.general.lattices import Lattice, find_lattices
from sweepctl_plugins.vision.general.tiles import Survey

_MOST_TRIED = 8
_LEAST_SIDE = 3
_SLIP = 0.04  # of a cell: how far a better fit must move a line to be worth a second look


class GeneralLocator(Locator[Options]):
    """Needs no skin's help, so it never asks for the likeness of a tile."""

    model = Options

    def locate(self, frame: Frame, likeness: Callable[[Tiles], Floats]) -> list[Grid]:
        return list(frame.cached(_boards))


def _boards(frame: Frame) -> list[Grid]:
    grids: list[Grid] = []
    tried = 0
    for lattice in find_lattices(frame.pixels):
        if any((lattice.area & grid.rect).area > lattice.area.area / 2 for grid in grids):
            continue
        if grid := _board(frame, lattice):
            grids.append(grid)
        if (tried := tried + 1) == _MOST_TRIED:
            break
    return [grid.shifted(frame.left, frame.top) for grid in grids]


def _board(frame: Frame, lattice: Lattice) -> Grid | None:
    """Find the extent, fit the lines to all of it, and look again if that moved them."""
    height, width = frame.pixels.shape[:2]
    for _ in range(3):
        xs, ys = lattice.across.lines(width), lattice.down.lines(height)
        survey = Survey(frame.pixels, xs, ys)
        seed = Box(
            *_span(ys, lattice.area.top, lattice.area.bottom),
            *_span(xs, lattice.area.left, lattice.area.right),
        )
        if min(seed.shape) < 2 or not (found := find_extent(survey, seed)):
            return None
        box, cut_off = found
        xs, ys = xs[box.left : box.right + 1], ys[box.top : box.bottom + 1]
        lattice = lattice.field.fit(Rect.between(xs[0], ys[0], xs[-1], ys[-1]), lattice)
        slips = [
            (lines - each.origin) / each.pitch
            for lines, each in ((xs, lattice.across), (ys, lattice.down))
        ]
        if max(np.abs(slip - np.rint(slip)).max() for slip in slips) < _SLIP:
            break
    if min(box.shape) < _LEAST_SIDE:
        return None
    return Grid(tuple(xs.tolist()), tuple(ys.tolist()), cut_off)


def _span(lines: Floats, start: int, stop: int) -> tuple[int, int]:
    """The cells that touch a stretch of pixels."""
    first, last = np.searchsorted(lines, (start, stop)).tolist()
    return max(first - 1, 0), min(last, len(lines) - 1)
