"""Neighbours, patches and sides of a board held in an array."""

from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
Mask = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)

SIDES = ("top", "bottom", "left", "right")

_NEIGHBOURS = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.float32)


def around(mask: Mask) -> NDArray[np.int16]:
    """For each cell, how many of its neighbours are in the mask."""
    counts = cv2.filter2D(mask.astype(np.uint8), -1, _NEIGHBOURS, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(counts, np.int16)


def patches(mask: Mask) -> list[Mask]:
    """Each group of cells that touch."""
    count, labels = cv2.connectedComponents(mask.astype(np.uint8))
    return [labels == label for label in range(1, count)]


def from_side(cells: NDArray[T], side: str) -> NDArray[T]:
    """A view of a board as lines of cells, that side's line first."""
    lines = cells if side in ("top", "bottom") else cells.swapaxes(0, 1)
    return lines if side in ("top", "left") else lines[::-1]
