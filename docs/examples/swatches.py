"""Reads games whose tiles are told apart by colour alone."""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from sweepctl import Cell, Registry, hookimpl
from sweepctl.config import Options
from sweepctl.vision import CellName, CellReader, Colour, Floats, Tiles


class SwatchOptions(Options):
    colours: dict[CellName, Colour] = Field(min_length=1, description="Each cell's colour.")
    tolerance: float = Field(default=20, gt=0, description="How far a pixel may stray from it.")


class SwatchReader(CellReader[SwatchOptions]):
    model = SwatchOptions

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        nearest = np.array(list(self.options.colours))[self._distances(tiles).argmin(axis=1)]
        return np.where(self.confidence(tiles) > 0, nearest, Cell.UNKNOWN).astype(np.uint8)

    def confidence(self, tiles: Tiles) -> Floats:
        return np.asarray(1 - self._distances(tiles).min(axis=1) / self.options.tolerance).clip(0)

    def _distances(self, tiles: Tiles) -> Floats:
        """From each tile to each swatch, by the worst pixel inside the tile's border."""
        inside = tiles.pixels(8)[:, 1:-1, 1:-1].reshape(len(tiles), 1, 36, 3)
        swatches = np.array(list(self.options.colours.values()), float)
        return np.asarray(np.abs(inside - swatches[:, None]).max(axis=(2, 3)))


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_method("cells", "swatches", SwatchReader, summary="one flat colour for each cell")
