"""Sorts the pictures of tiles into looks, and keeps what is known about each."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell, SweepError
from sweepctl.desktop import Pixels
from sweepctl.vision import Floats, Tiles

SIZE = 20  # pixels a side of a template
BLUR = 0.04  # tiles
SAME = 0.016  # root-mean-square difference within which two tiles are one look

_MOST_LOOKS = 250


def portraits(tiles: Tiles) -> Floats:
    return soften(tiles.pixels(SIZE))


def soften(pictures: Pixels) -> Floats:
    """Each picture blurred and flattened, with full brightness as 1."""
    blurred = [cv2.GaussianBlur(picture, (5, 5), BLUR * SIZE) for picture in pictures]
    return np.array(blurred, np.float32).reshape(len(pictures), -1) / 255


def distances(these: Floats, those: Floats) -> Floats:
    these, those = these.astype(np.float64), those.astype(np.float64)
    squares = np.square(these).sum(axis=1)[:, None] + np.square(those).sum(axis=1)
    return np.asarray(np.sqrt(np.maximum(squares - 2 * these @ those.T, 0) / these.shape[1]))


@dataclass
class Look:
    """One picture of a tile. A number is known once its `least` and `most` meet."""

    picture: Pixels
    cell: Cell | None = None
    least: int = 0
    most: int = 8
    file: str | None = None  # if it is already a template of the skin


class Catalogue:
    """A cell may have many looks: on a gradient, or beside different neighbours."""

    def __init__(self) -> None:
        self.looks: list[Look] = []
        self._portraits: Floats = np.empty((0, SIZE * SIZE * 3), np.float32)

    def add(self, look: Look) -> int:
        if len(self.looks) >= _MOST_LOOKS:
            raise SweepError(
                f"the tiles show more than {_MOST_LOOKS} different pictures. A game whose tiles "
                "are animated, or lie on a photograph, cannot be learned; try a plainer theme"
            )
        self.looks.append(look)
        self._portraits = np.concatenate([self._portraits, soften(look.picture[None])])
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
            if (which < 0).any():
                first = int((which < 0).argmax())
                which[first] = self.add(Look(tiles.pixels(SIZE)[first].copy()))
        return which

    def name(self, which: NDArray[np.intp], cell: Cell) -> None:
        """Say what some looks are, unless that is known already."""
        for index in np.unique(which):
            if self.looks[index].cell is None:
                self.looks[index].cell = cell

    def cells(self, which: NDArray[np.intp]) -> NDArray[np.uint8]:
        known = [Cell.UNKNOWN if look.cell is None else look.cell for look in self.looks]
        return np.array(known, np.uint8)[which]

    def unfamiliarity(self, tiles: Tiles) -> float:
        """How far the usual tile is from any look seen so far."""
        return float(np.median(distances(portraits(tiles), self._portraits).min(axis=1)))

    def restore(self, earlier: "Catalogue") -> None:
        self.looks, self._portraits = earlier.looks, earlier._portraits

    @property
    def digits(self) -> list[int]:
        return sorted({int(c) for look in self.looks if (c := look.cell) is not None and c <= 8})
