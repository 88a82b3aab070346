"""Makes tiles square again where an emulator or a monitor has stretched the picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sweepctl.desktop import Frame
from sweepctl.vision import Grid
from sweepctl_plugins.vision.general.lattices import find_lattices

_SQUARE_ENOUGH = 1.04
_MOST_STRETCH = 2.6
_MARGIN = 3  # tiles
_MOST_PLACES = 2


@dataclass(frozen=True)
class Squared:
    """Part of a frame, whose rows from `top` on were each `stretch` times as tall as here."""

    frame: Frame
    top: int
    stretch: float

    def restored(self, grid: Grid) -> Grid:
        """Where a grid that was found in it lies in the frame itself."""
        return replace(grid, ys=tuple(self.top + y * self.stretch for y in grid.ys))


def squared_parts(frame: Frame) -> list[Squared]:
    """Each part of a frame whose cells are oblong, resampled to make them square."""
    parts = []
    for lattice in find_lattices(frame.pixels)[:_MOST_PLACES]:
        pitches = lattice.across.pitch, lattice.down.pitch
        if _SQUARE_ENOUGH < max(pitches) / min(pitches) < _MOST_STRETCH:
            area = lattice.area.grown(_MARGIN * max(pitches))
            part = frame.crop(area._replace(left=area.left + frame.left, top=area.top + frame.top))
            size = part.rect.width, max(round(part.rect.height * pitches[0] / pitches[1]), 1)
            pixels = np.asarray(cv2.resize(part.pixels, size, None, 0, 0, cv2.INTER_AREA), np.uint8)
            parts.append(Squared(Frame(pixels, part.left), part.top, part.rect.height / size[1]))
    return parts
