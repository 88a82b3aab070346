"""Positions part of the way through a game, to draw."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell

_SQUARE = np.ones((3, 3), np.uint8)


def played(random: Random, width: int, height: int) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The `Cell` values of a game in play, and where its mines are."""
    dice = np.random.default_rng(random.getrandbits(32))
    mines = dice.random((height, width)) < random.uniform(0.13, 0.28)
    opened = np.zeros_like(mines)
    opened[random.randrange(height), random.randrange(width)] = True
    mines &= ~_grown(opened)
    numbers = cv2.filter2D(mines.view(np.uint8), -1, _SQUARE, borderType=cv2.BORDER_CONSTANT)
    for _ in range(random.randint(1, random.choice([2, max(width, height)]))):
        opened |= _grown(opened) & ~mines & (dice.random(mines.shape) < 0.5)
        while (flood := _grown(opened & (numbers == 0)) & ~opened).any():
            opened |= flood
    cells = np.where(opened, numbers, Cell.COVERED).astype(np.uint8)
    flagged = dice.random(mines.shape) < random.choice([0, 0.5, 0.9])
    cells[mines & flagged & _grown(opened)] = Cell.FLAG
    return cells, mines


def _grown(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _SQUARE) > 0)
