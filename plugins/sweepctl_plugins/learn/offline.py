"""Learns from screenshots that have their boards typed beside them."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sweepctl import Board, Cell, InputError, Registry, name_spot, parse_position
from sweepctl.desktop import Frame
from sweepctl.files import read_text
from sweepctl.skin import Skin, load_skin
from sweepctl.vision import Floats, Grid, Sight, Tiles, load_picture
from sweepctl_plugins.learn.looks import Catalogue, on_whole_pixels

_SLACK = 3  # tiles by which the lattice as found may miss the board on any side


def learn_offline(
    pictures: Iterable[Path], catalogue: Catalogue, known: Skin | None, registry: Registry
) -> Grid:
    """Fill the catalogue, and return the last picture's grid."""
    locator = Sight(known or load_skin(Path(__file__).parent / "unseen"), registry).locator
    for path in pictures:
        typed = path.with_suffix(".txt")
        if not typed.exists():
            raise InputError(f"{path} needs its board typed beside it, in {typed.name}")
        frame, board = load_picture(path), parse_position(read_text(typed)).board
        cells = np.frombuffer(board.cells, np.uint8)
        grids = [
            part for grid in locator.locate(frame, _outlined) for part in _parts(frame, grid, board)
        ]
        if not grids:
            raise InputError(f"{path} shows no grid of {board.width}x{board.height} tiles")
        grid = min(grids, key=lambda grid: _scatter(Tiles(frame, grid), cells))
        grid = _lined_up(frame, grid, catalogue)
        seen = np.flatnonzero(cells != Cell.UNKNOWN)
        for index, look in zip(seen, catalogue.sort(Tiles(frame, grid, seen)), strict=True):
            catalogue.name(np.array([look]), Cell(cells[index]))
            if (other := catalogue.looks[look].cell) is not None and other.symbol != Cell(
                cells[index]
            ).symbol:
                spot = divmod(int(index), board.width)
                raise InputError(
                    f"{typed}: {name_spot(spot)} is typed as {board[spot].symbol}, but looks just "
                    f"like a cell typed as {other.symbol}"
                )
    return grid


def _outlined(tiles: Tiles) -> Floats:
    """Whatever its look, a tile has detail both across and down, and a frame only one way."""
    shade = tiles.pixels(16).mean(axis=3)
    across, down = (np.ptp(shade.mean(axis=axis), axis=1) for axis in (1, 2))
    return np.asarray(np.minimum(across, down) > 4, np.float32)


def _parts(frame: Frame, grid: Grid, board: Board) -> list[Grid]:
    """Every block of the board's size on a lattice, and a little beyond its ends."""
    steps = np.arange(1, _SLACK + 1) * grid.pitch
    xs, ys = (
        (*(lines[0] - steps[::-1]), *lines, *(lines[-1] + steps)) for lines in (grid.xs, grid.ys)
    )
    wide = Grid(xs, ys)
    spare = wide.height - board.height, wide.width - board.width
    if max(spare) > 4 * _SLACK:
        return []
    parts = (
        wide.part(range(row, row + board.height), range(column, column + board.width))
        for row, column in product(range(spare[0] + 1), range(spare[1] + 1))
    )
    return [part for part in parts if part.rect.grown(-2) & frame.rect == part.rect.grown(-2)]


def _scatter(tiles: Tiles, cells: NDArray[np.uint8]) -> float:
    """How unlike each other the tiles typed alike are, as a share of how much all tiles differ."""
    pixels = tiles.pixels(6).astype(np.float32)
    within = sum(pixels[cells == c].var(axis=0).sum() * np.mean(cells == c) for c in set(cells))
    return float((within + 1) / (pixels.var() * pixels[0].size + 1))


def _lined_up(frame: Frame, grid: Grid, catalogue: Catalogue) -> Grid:
    """Nudged to agree with the pictures before it."""
    grid = on_whole_pixels(grid)
    if not catalogue.looks:
        return grid
    nudged = (grid.shifted(dx, dy) for dx, dy in product((0, -1, 1), repeat=2))
    return min(nudged, key=lambda grid: catalogue.unfamiliarity(Tiles(frame, grid)))
