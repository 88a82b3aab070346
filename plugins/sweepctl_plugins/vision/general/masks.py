"""Neighbours and regions on a board of true and false cells."""

from collections.abc import Iterable
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)

SIDES = ("top", "bottom", "left", "right")

_NEIGHBOURS = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.float32)


def around(mask: Mask) -> NDArray[np.int16]:
    """For each cell, how many of its neighbours are in the mask."""
    counts = cv2.filter2D(mask.astype(np.uint8), -1, _NEIGHBOURS, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(counts, np.int16)


def unseen_neighbours(shape: tuple[int, ...], cut_off: frozenset[str]) -> NDArray[np.int16]:
    """For each cell, how many neighbours it may have beyond the sides that are cut off."""
    beyond = np.ones((shape[0] + 2, shape[1] + 2), bool)
    beyond[1:-1, 1:-1] = False
    for side in set(SIDES) - cut_off:
        from_side(beyond, side)[0] = False
    return around(beyond)[1:-1, 1:-1]


def from_side(cells: NDArray[T], side: str) -> NDArray[T]:
    """A view of a board as lines of cells, that side's line first."""
    lines = cells if side in ("top", "bottom") else cells.swapaxes(0, 1)
    return lines if side in ("top", "left") else lines[::-1]


def inner_half(size: int, sides: Iterable[str]) -> Mask:
    """The pixels of a tile that surely show, if it lies on these sides and they are cut off."""
    shown = np.ones((size, size), bool)
    for side in sides:
        from_side(shown, side)[: size // 2] = False
    return shown


def regions(mask: Mask) -> NDArray[np.int32]:
    """A number from 1 for each patch of cells that join by their sides, and 0 elsewhere."""
    return np.asarray(cv2.connectedComponents(mask.astype(np.uint8), connectivity=4)[1], np.int32)
