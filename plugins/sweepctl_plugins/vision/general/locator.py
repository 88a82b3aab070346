"""Finds boards of any look."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid, Locator, Tiles
from sweepctl_plugins.vision.general.extent import Box, find_extent
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.lattices import Lattice, find_lattices
from sweepctl_plugins.vision.general.tiles import Survey, measured

_MOST_TRIED, _MOST_FITS = 8, 3
_LIKELY = 2  # log odds
_LEAST_SIDE = 3
_LEAST_BESIDE = 7  # cells that must be seen of a second board
_SLIP = 0.04  # of a cell: how far a better fit must move a line to be worth a second look


class GeneralLocator(Locator[Options]):
    """Needs no skin's help, so it never asks for the likeness of a tile."""

    model = Options

    def locate(self, frame: Frame, likeness: Callable[[Tiles], Floats]) -> list[Grid]:
        return list(frame.cached(_boards))


def _boards(frame: Frame) -> list[Grid]:
    grids: list[Grid] = []
    taken: list[Rect] = []
    tried = 0
    for lattice in find_lattices(frame.pixels):
        if tried == _MOST_TRIED or (taken and lattice.cells < _LEAST_BESIDE):
            continue
        if any((lattice.area & area).area > lattice.area.area / 2 for area in taken):
            continue
        tried += 1
        if grid := _board(frame, lattice):
            area = grid.shifted(-frame.left, -frame.top).rect
            if all((area & other).area < area.area / 2 for other in taken):
                grids.append(grid)
                # A texture's lattice must not hide the board that it lies on.
                taken += [area] * (_tile_odds(frame, lattice) > 0)
    return grids


def _board(frame: Frame, lattice: Lattice) -> Grid | None:
    """Find the extent, fit the lines to all of it, and look again if that moved them."""
    rounds = _MOST_FITS
    if _tile_odds(frame, lattice) < _LIKELY:
        longer = max(lattice.doubled(), key=partial(_tile_odds, frame))
        if _tile_odds(frame, longer) > _LIKELY:
            lattice, rounds = longer, 1
    if lattice.across.is_rough or lattice.down.is_rough:
        lattice, rounds = _sharpened(frame, _sharpened(frame, lattice)), 1
    for left in reversed(range(rounds)):
        survey, seed = _survey(frame, lattice)
        if min(seed.shape) < 2 or not (found := find_extent(survey, seed)):
            return None
        box, cut_off = found
        xs, ys = survey.lines(box.window)
        if not left:
            break
        lattice = lattice.field.fit(Rect.between(xs[0], ys[0], xs[-1], ys[-1]), lattice)
        if max(lattice.across.slip(xs), lattice.down.slip(ys)) < _SLIP:
            break
    if min(box.shape) < _LEAST_SIDE:
        return None
    grid = Grid(tuple((xs + frame.left).tolist()), tuple((ys + frame.top).tolist()), cut_off)
    ids = survey.ids(box.window)
    frame.cached(measured)[grid.xs, grid.ys] = survey.measures, ids
    return grid


def _survey(frame: Frame, lattice: Lattice) -> tuple[Survey, Box]:
    """The lattice's tiles, and those of them in the area where it was seen."""
    xs, ys = lattice.across.lines(frame.rect.width), lattice.down.lines(frame.rect.height)
    area = lattice.area
    seed = Box(*_span(ys, area.top, area.bottom), *_span(xs, area.left, area.right))
    return Survey(frame.pixels, xs, ys), seed


def _sharpened(frame: Frame, lattice: Lattice) -> Lattice:
    """With a rough pitch corrected, so that equal digits lie at the same place in their cells."""
    survey, seed = _survey(frame, lattice)
    if not min(seed.shape):
        return lattice
    ids = survey.ids(seed.window)
    marks = survey.measures.marks[ids]
    is_digit = marks[..., : Mark.NINE].max(axis=2) > 0.9
    digits, places = marks.argmax(axis=2)[is_digit], np.argwhere(is_digit)
    centres = survey.measures.ink_centres(ids[is_digit])
    is_twin = digits[:, None] == digits
    spacings = []
    for axis, spacing in enumerate((lattice.down, lattice.across)):
        steps, drifts = (
            (each[:, None, axis] - each[:, axis])[is_twin] for each in (places, centres)
        )
        drift = steps @ drifts / (steps @ steps) if spacing.is_rough and steps.any() else 0
        spacings.append(replace(spacing, pitch=spacing.pitch * (1 + np.clip(drift, -0.04, 0.04))))
    return replace(lattice, down=spacings[0], across=spacings[1])


def _tile_odds(frame: Frame, lattice: Lattice) -> float:
    """The log odds that the cells in the middle of a lattice's area are a board's."""
    survey, seed = _survey(frame, lattice)
    if min(seed.shape) < _LEAST_SIDE:
        return 0
    row, column = (seed.top + seed.bottom) // 2, (seed.left + seed.right) // 2
    ids = survey.ids(np.s_[max(row - 2, 0) : row + 2, max(column - 2, 0) : column + 2])
    return float(survey.measures.inside[ids].clip(-5, 5).mean())


def _span(lines: Floats, start: int, stop: int) -> tuple[int, int]:
    """The cells that touch a stretch of pixels."""
    first, last = np.searchsorted(lines, (start, stop)).tolist()
    return max(first - 1, 0), min(last, len(lines) - 1)
