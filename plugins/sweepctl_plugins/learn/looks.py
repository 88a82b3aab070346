"""Sorts the pictures of tiles into looks, and keeps what is known about each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell, SweepError
from sweepctl.desktop import Pixels
from sweepctl.vision import Floats, Grid, Sight, Tiles, distances

SIZE = 20  # pixels a side of a template
BLUR = 0.04  # tiles
RIM = 0.3
SAME = 0.016  # root-mean-square difference within which two tiles are one look

_MOST_LOOKS = 250


def on_whole_pixels(grid: Grid) -> Grid:
    """The grid snapped to pixels, if its tiles are whole pixels wide, so that none is blended."""
    return grid if grid.pitch % 1 else grid.shifted(-(grid.xs[0] % 1), -(grid.ys[0] % 1))


def portraits(tiles: Tiles) -> Floats:
    """Tiles as the templates reader will compare them."""
    return tiles.soft(SIZE, BLUR, RIM)


@dataclass
class Look:
    """One picture of a tile. A number is known once its `least` and `most` meet."""

    picture: Pixels
    cell: Cell | None = None
    least: int = 0
    most: int = 8
    file: str | None = None  # if it is already a template of the skin


class Catalogue:
    """Every look that has been seen. A cell may have many, as on a gradient."""

    def __init__(self) -> None:
        self.looks: list[Look] = []
        self._read_right: set[int] = set()
        self._read_wrong = False
        self._portraits: Floats = np.empty((0, 3, SIZE, SIZE), np.float32)

    def add(self, look: Look) -> int:
        if len(self.looks) >= _MOST_LOOKS:
            raise SweepError(
                f"the tiles show more than {_MOST_LOOKS} different pictures. A game whose tiles "
                "are animated, or lie on a photograph, cannot be learned; try a plainer theme"
            )
        self.looks.append(look)
        self._portraits = np.concatenate([self._portraits, portraits(Tiles.of(look.picture))])
        return len(self.looks) - 1

    def sort(self, tiles: Tiles) -> NDArray[np.intp]:
        """The look of each tile, as an index into `looks`. New looks are added."""
        if not len(tiles):
            return np.empty(0, np.intp)
        seen, which = portraits(tiles), np.full(len(tiles), -1)
        while len(unsorted := np.flatnonzero(which < 0)):
            if self.looks:
                apart = distances(seen[unsorted], self._portraits)
                which[unsorted] = np.where(apart.min(axis=1) < SAME, apart.argmin(axis=1), -1)
            if len(unsorted := np.flatnonzero(which < 0)):
                # Of the first one's twins, keep the most typical: not one that touches the frame.
                twins = unsorted[distances(seen[unsorted], seen[unsorted[:1]])[:, 0] < SAME]
                whole = tiles.soft(SIZE, BLUR)[twins]
                typical = twins[distances(whole, np.median(whole, axis=0, keepdims=True)).argmin()]
                which[typical] = self.add(Look(tiles.pixels(SIZE)[typical].copy()))
        return which

    def name(self, which: NDArray[np.intp], cell: Cell) -> None:
        """Say what some looks are, unless that is known already."""
        for index in np.unique(which):
            if self.looks[index].cell is None:
                self.looks[index].cell = cell

    def cells(self, which: NDArray[np.intp]) -> NDArray[np.uint8]:
        known = [Cell.UNKNOWN if look.cell is None else look.cell for look in self.looks]
        return np.array(known, np.uint8)[which]

    def compare(self, general: Sight, tiles: Tiles, cells: NDArray[np.uint8]) -> None:
        """Note whether the skin `any` reads these tiles as the digits that they are known to be."""
        is_digit = (cells >= Cell.ONE) & (cells <= Cell.EIGHT)
        read, known = general.read_cells(tiles)[is_digit], cells[is_digit]
        self._read_right |= set(known[read == known].tolist())
        self._read_wrong |= bool(((read != known) & (read <= Cell.EIGHT)).any())

    @property
    def has_ordinary_digits(self) -> bool:
        """Whether the skin `any` can be left to read the digits that were never met."""
        return len(self._read_right) >= 3 and not self._read_wrong

    def unfamiliarity(self, tiles: Tiles) -> float:
        """How far the usual tile is from any look seen so far."""
        return float(np.median(distances(portraits(tiles), self._portraits).min(axis=1)))

    def closest(self, up_to: Cell) -> float:
        """How far apart the two most alike looks of different cells up to this one are."""
        cells = self.cells(np.arange(len(self.looks)))
        numbers = np.flatnonzero(cells <= up_to)
        apart = distances(self._portraits[numbers], self._portraits[numbers])
        return float(apart[cells[numbers, None] != cells[numbers]].min(initial=1))

    def restore(self, earlier: "Catalogue") -> None:
        self.looks, self._portraits = earlier.looks, earlier._portraits

    @property
    def digits(self) -> list[int]:
        return sorted({int(c) for look in self.looks if (c := look.cell) is not None and c <= 8})
