"""Finds boards of any look: their lines, how far they reach, and which sides are cut off."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid, Locator, Tiles
from sweepctl_plugins.vision.general.infer import cut_off_sides
from sweepctl_plugins.vision.general.lattices import (
    Lattice,
    Patch,
    find_patches,
    fit_lattice,
    levels,
)
from sweepctl_plugins.vision.general.network import ringed_chances
from sweepctl_plugins.vision.general.paper import is_paper
from sweepctl_plugins.vision.general.photo import straightened
from sweepctl_plugins.vision.general.repeats import find_repeating_block
from sweepctl_plugins.vision.general.views import HIDDEN, OUTSIDE

Judge = Callable[[Grid], Floats]
"""For a grid's cells and the ring round them, from -1 to 1, whether each is part of a board."""

_MOST_PATCHES = 6
_PLAIN = 0.25  # the fullness of a lattice that is surely one
_MOST_LOOKS = 7
_LEAST_SIDE = 3
_LONGEST_SIDE = 262  # the limit, and a little that may be frame
_LEAST_CELLS = 2
_LEAST_LEAP = 5  # cells
_LARGE = 28  # cells a side, beyond which the leaps grow
_SLIP = 0.05  # of a cell: how far a better fit must move a line to be worth another look
_FILLS_THE_PICTURE = 0.3
_LEAST_MARGIN = 1.5  # pixels


class GeneralLocator(Locator[Options]):
    """The grid method `general`. It needs no skin's help, so it never asks for a likeness."""

    model = Options

    def locate(self, frame: Frame, likeness: Callable[[Tiles], Floats]) -> list[Grid]:
        return list(frame.cached(find_boards))

    def straightened(self, frame: Frame) -> Frame | None:
        return frame.cached(straightened)


def find_boards(frame: Frame) -> list[Grid]:
    """Every board that the network sees in a frame."""

    def judge(grid: Grid) -> Floats:
        chances = ringed_chances(frame, grid)
        # A hidden cell counts for neither, so it is kept only among cells that show.
        return np.asarray(1 - 2 * chances[..., OUTSIDE] - 1.05 * chances[..., HIDDEN])

    boards = []
    for grid in find_grids(frame, judge):
        if max(grid.width, grid.height) > _LONGEST_SIDE:
            boards.append(grid)
        elif _shows_digits(frame, grid) or not is_paper(frame, grid):
            sides = cut_off_sides(ringed_chances(frame, grid)) | flush_sides(frame, grid)
            boards.append(replace(grid, cut_off=sides))
    block = None if boards else find_repeating_block(frame)
    return [block] if block else boards


def find_grids(frame: Frame, judge: Judge, known: Iterable[Grid] = ()) -> list[Grid]:
    """The blocks of cells that a judge takes for boards, with any that are `known` already."""
    found = list(known)
    for patch, lattice in _lattices(frame, found):
        area = _on_screen(patch.area, frame)
        rivals = [each for each in found if (each.rect & area).area > area.area / 2]
        if not rivals and (grid := _reach(frame, patch, lattice, judge)):
            found[:] = [each for each in found if not _is_mostly_in(each, grid)]
            found += [] if any(_is_mostly_in(grid, each) for each in found) else [grid]
    return found


def flush_sides(frame: Frame, grid: Grid) -> frozenset[str]:
    """The sides beyond which the frame shows nothing."""
    margins = grid.margins(frame.rect)
    return frozenset(side for side, margin in margins.items() if margin < _LEAST_MARGIN)


def _shows_digits(frame: Frame, grid: Grid) -> bool:
    return bool(ringed_chances(frame, grid)[1:-1, 1:-1, Cell.ONE : Cell.COVERED].max() > 0.5)


def _lattices(frame: Frame, found: list[Grid]) -> Iterator[tuple[Patch, Lattice]]:
    """The best supported first.

    The search for the smallest cells costs most, so it waits until the plain lattices of larger
    ones have been tried, and is spared if the boards that were `found` on those fill the picture.
    """
    larger = [each for level in levels(frame)[1:] for each in frame.cached(_fitted, level)]
    plain = [(patch, lattice) for patch, lattice in larger if lattice.fullness > _PLAIN]
    yield from sorted(plain, key=_support, reverse=True)
    rest = [each for each in larger if each not in plain]
    if sum(grid.rect.area for grid in found) < _FILLS_THE_PICTURE * frame.rect.area:
        rest += frame.cached(_fitted, 0) if levels(frame) else []
    yield from sorted(rest, key=_support, reverse=True)[:_MOST_PATCHES]


def _fitted(frame: Frame, level: int) -> list[tuple[Patch, Lattice]]:
    patches = frame.cached(find_patches, level)[:_MOST_PATCHES]
    fits = [(patch, fit_lattice(patch, patch.area)) for patch in patches]
    return [(patch, lattice) for patch, lattice in fits if lattice.cells > _LEAST_CELLS]


def _support(fit: tuple[Patch, Lattice]) -> float:
    return fit[1].cells * fit[1].across.pitch


def _reach(frame: Frame, patch: Patch, lattice: Lattice, judge: Judge) -> Grid | None:
    """Move a grid's sides and fit its lines again, until the judge takes it for just one board."""
    grid = lattice.grid(_on_screen(patch.area, frame), frame)
    boards: list[Grid] = []
    for _ in range(_MOST_LOOKS):
        if min(grid.width, grid.height) < 1:
            return None
        if max(grid.width, grid.height) > _LONGEST_SIDE:  # it will be refused, so spare the work
            return grid
        scores = judge(grid)
        rows, columns = _best_block(scores)
        if scores[rows, columns].sum() < _LEAST_CELLS:
            return None
        area = (
            grid.ringed()
            .part(range(rows.start, rows.stop), range(columns.start, columns.stop))
            .rect
        )
        better = fit_lattice(patch, _on_screen(area, frame, -1), lattice)
        if _slip(better.grid(area, frame), lattice.grid(area, frame)) > _SLIP:
            lattice = better
        board = lattice.grid(area, frame)
        wider = lattice.grid(_widened(area, scores, rows, columns), frame)
        if board in boards or wider == board == grid:
            break
        boards.append(board)
        grid = wider
    return board if min(board.width, board.height) >= _LEAST_SIDE else None


def _widened(area: Rect, scores: Floats, rows: slice, columns: slice) -> Rect:
    """A block's area, and more on each side where the cells in view do not show that it ends.

    A plain slab of covered cells looks like a bar over the board, until its far edge is seen.
    """
    is_ended = np.pad(scores < -0.5, 1)
    sides = (
        is_ended[rows.start + 1 : rows.stop + 1, columns.start],
        is_ended[rows.start, columns.start + 1 : columns.stop + 1],
        is_ended[rows.start + 1 : rows.stop + 1, columns.stop + 1],
        is_ended[rows.stop + 1, columns.start + 1 : columns.stop + 1],
    )
    width = columns.stop - columns.start
    leap = max(_LEAST_LEAP, max(scores.shape) - _LARGE) * area.width / width
    left, top, right, bottom = (leap * (side.mean() < 0.5) for side in sides)
    return Rect.between(area.left - left, area.top - top, area.right + right, area.bottom + bottom)


def _best_block(scores: Floats) -> tuple[slice, slice]:
    """The rows and columns with the highest sum. Each is the best run, given the other."""
    likely = scores.clip(0).sum(axis=1)
    rows = _best_run(likely - 0.2 * likely.max())
    for _ in range(3):
        columns = _best_run(scores[rows].sum(axis=0))
        rows = _best_run(scores[:, columns].sum(axis=1))
    return rows, columns


def _best_run(scores: Floats) -> slice:
    sums = np.append(0, np.cumsum(scores))
    stop = max(int((sums - np.minimum.accumulate(sums)).argmax()), 1)
    return slice(int(sums[:stop].argmin()), stop)


def _slip(this: Grid, that: Grid) -> float:
    """How far apart the lines of two grids are, in cells."""
    if (this.width, this.height) != (that.width, that.height) or min(this.width, this.height) < 1:
        return 1
    return float(np.abs(np.subtract(this.xs + this.ys, that.xs + that.ys)).max() / this.pitch)


def _is_mostly_in(this: Grid, that: Grid) -> bool:
    return (this.rect & that.rect).area > this.rect.area / 2 and this.rect.area <= that.rect.area


def _on_screen(area: Rect, frame: Frame, way: int = 1) -> Rect:
    return area._replace(left=area.left + way * frame.left, top=area.top + way * frame.top)
