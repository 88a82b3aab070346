"""Finds boards of any look."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid, Locator, Tiles
from sweepctl_plugins.vision.general.extent import Box, find_extent
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.lattices import Lattice, find_lattices
from sweepctl_plugins.vision.general.repeats import find_repeating_block
from sweepctl_plugins.vision.general.tiles import Survey, measured

_MOST_TRIED, _MOST_FITS = 8, 3
_LEAST_SIDE, _LONGEST_SIDE = 3, 262  # the limit, and a little that may be frame
_LEAST_BESIDE = 7  # cells that must be seen of a second board
_SLIP = 0.04  # of a cell: how far a better fit must move a line to be worth a second look


class GeneralLocator(Locator[Options]):
    """Needs no skin's help, so it never asks for the likeness of a tile."""

    model = Options

    def locate(self, frame: Frame, likeness: Callable[[Tiles], Floats]) -> list[Grid]:
        return list(frame.cached(_boards))


def _boards(frame: Frame) -> list[Grid]:
    found: list[tuple[Grid, Rect]] = []
    tried = 0

    def is_taken(area: Rect, pitch: float) -> bool:
        # A texture has a fine lattice, which must not hide the board that it lies on.
        return any(
            (area & other).area > area.area / 2 and pitch < 3 * grid.pitch for grid, other in found
        )

    for lattice in find_lattices(frame.pixels):
        is_faint = found and lattice.cells < _LEAST_BESIDE
        if tried == _MOST_TRIED or is_faint or is_taken(lattice.area, lattice.across.pitch):
            continue
        tried += 1
        if grid := _board(frame, lattice):
            area = grid.shifted(-frame.left, -frame.top).rect
            found += [] if is_taken(area, grid.pitch) else [(grid, area)]
    if not found and (block := find_repeating_block(frame)):
        return [block]
    return [grid for grid, _ in found]


def _board(frame: Frame, lattice: Lattice) -> Grid | None:
    """Find the extent, fit the lines to all of it, and look again if that moved them."""
    survey, seed = _survey(frame, lattice)
    if max(seed.shape) > _LONGEST_SIDE:  # it will be refused, so do not spend minutes on it
        return _grid(frame, survey, seed, frozenset())
    rounds = _MOST_FITS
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
    grid = _grid(frame, survey, box, cut_off)
    ids = survey.ids(box.window)
    frame.cached(measured)[grid.xs, grid.ys] = survey.measures, ids
    return grid


def _grid(frame: Frame, survey: Survey, box: Box, cut_off: frozenset[str]) -> Grid:
    xs, ys = survey.lines(box.window)
    return Grid(tuple((xs + frame.left).tolist()), tuple((ys + frame.top).tolist()), cut_off)


def _survey(frame: Frame, lattice: Lattice) -> tuple[Survey, Box]:
    """The lattice's tiles, and those of them in the area where it was seen."""
    xs, ys = lattice.across.covering(frame.rect.width), lattice.down.covering(frame.rect.height)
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


def _span(lines: Floats, start: int, stop: int) -> tuple[int, int]:
    """The cells that touch a stretch of pixels."""
    first, last = np.searchsorted(lines, (start, stop)).tolist()
    return max(first - 1, 0), min(last, len(lines) - 1)
