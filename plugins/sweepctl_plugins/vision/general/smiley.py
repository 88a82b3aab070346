"""Finds the face above a board of any look, so that `--restart face` can click it."""

import cv2
import numpy as np

from sweepctl import Status
from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Face, Grid, Region, StatusReader

_REACH = 5  # tiles above the board
_LEAST_SIDE = 10  # pixels


class GeneralFace(StatusReader[Options]):
    """The status method `general`. Faces differ too much for it to say how a game stands."""

    model = Options

    @property
    def region(self) -> Region:
        return Region(across="centre", x=-2, y=-_REACH, width=4, height=_REACH)

    def read(self, frame: Frame, grid: Grid) -> Face | None:
        board = grid.rect
        above = frame.crop(
            Rect.between(board.left, board.top - _REACH * grid.pitch, board.right, board.top)
        )
        if not above.rect.area:
            return None
        is_yellow = cv2.inRange(
            cv2.cvtColor(above.pixels, cv2.COLOR_RGB2HSV),
            np.array([18, 120, 170]),
            np.array([35, 255, 255]),
        )
        # Sunglasses cut a face in two.
        whole = cv2.morphologyEx(
            is_yellow, cv2.MORPH_CLOSE, np.ones((round(grid.pitch / 3) | 1, 3), np.uint8)
        )
        faces = [
            Rect(above.left + x, above.top + y, width, height)
            for x, y, width, height, area in cv2.connectedComponentsWithStats(whole)[2][1:].tolist()
            if _LEAST_SIDE <= width <= 3 * grid.pitch and 0.7 < height / width < 1.3
            if 0.45 < area / (width * height) < 0.92
        ]
        return Face(Status.PLAYING, faces[0].centre) if len(faces) == 1 else None
