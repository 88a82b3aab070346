"""Reads a tile from a few chosen pixels. The quickest way, for a game drawn pixel for pixel."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.skin import Skin
from sweepctl.vision import CellName, CellReader, Colour, Tiles


class ProbeOptions(Options):
    """Which pixels to look at, and their colours in each kind of cell."""

    size: int = Field(default=16, ge=4, le=64, description="Points count in 1/size of a tile.")
    points: tuple[tuple[int, int], ...] = Field(min_length=1, max_length=64, description="x, y.")
    palette: dict[str, Colour] = Field(description="A letter for each colour.")
    looks: dict[CellName, str] = Field(
        min_length=1, description="For each cell, the letter of the colour at each point."
    )
    tolerance: int = Field(default=12, ge=0, le=127, description="In any one channel.")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if any(not 0 <= n < self.size for point in self.points for n in point):
            raise ValueError(f"points must lie from 0 to {self.size - 1}")
        for cell, letters in self.looks.items():
            if len(letters) != len(self.points) or not set(letters) <= set(self.palette):
                raise ValueError(
                    f"the look of {cell.name.lower()} needs one palette letter for each of the "
                    f"{len(self.points)} points"
                )
        return self


class ProbeReader(CellReader[ProbeOptions]):
    """The cells method `probes`."""

    model = ProbeOptions

    def __init__(self, options: ProbeOptions, skin: Skin) -> None:
        super().__init__(options, skin)
        self._xs, self._ys = np.array(options.points).T
        self._cells = np.array(list(options.looks), np.uint8)
        colours = [[options.palette[letter] for letter in look] for look in options.looks.values()]
        self._colours = np.array(colours, np.int16).reshape(len(colours), -1, 1)

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        probed = tiles.pixels(self.options.size)[:, self._ys, self._xs].reshape(len(tiles), -1)
        off = np.abs(self._colours - np.ascontiguousarray(probed.T)).max(axis=1)
        fits = off <= self.options.tolerance
        cells = np.where(fits.sum(axis=0) == 1, self._cells[fits.argmax(axis=0)], Cell.UNKNOWN)
        return cells.astype(np.uint8)
