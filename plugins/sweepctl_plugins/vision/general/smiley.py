"""Finds the face above a board of any look, so that `--restart face` can click it."""

import cv2
import numpy as np

from sweepctl import Status
from sweepctl.config import Options
from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Face, Grid, Region, StatusReader

_REACH = 5  # tiles above the board
_LEAST_SIDE = 10  # pixels
_DARK = 90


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
        faces = _yellow_discs(above, grid.pitch) or [
            each
            for each in _white_discs(above)
            if abs(each.centre[0] - board.centre[0]) < grid.pitch / 2
        ]
        return Face(Status.PLAYING, faces[0].centre) if len(faces) == 1 else None


def _yellow_discs(above: Frame, pitch: float) -> list[Rect]:
    hsv = cv2.cvtColor(above.pixels, cv2.COLOR_RGB2HSV)
    is_yellow = cv2.inRange(hsv, np.array([18, 120, 170]), np.array([35, 255, 255]))
    # Sunglasses cut a face in two.
    bridge = np.ones((round(pitch / 3) | 1, 3), np.uint8)
    whole = cv2.morphologyEx(is_yellow, cv2.MORPH_CLOSE, bridge)
    return [
        Rect(above.left + x, above.top + y, width, height)
        for x, y, width, height, area in cv2.connectedComponentsWithStats(whole)[2][1:].tolist()
        if _LEAST_SIDE <= width <= 3 * pitch and 0.7 < height / width < 1.3
        if 0.45 < area / (width * height) < 0.92
    ]


def _white_discs(above: Frame) -> list[Rect]:
    """What a face in black and white has inside its outline."""
    is_light = (above.pixels.max(axis=2) > _DARK).view(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(is_light, connectivity=4)
    discs = []
    for label, (x, y, width, height, _) in enumerate(boxes.tolist()):
        if label and width >= _LEAST_SIDE:
            hull = cv2.convexHull(np.argwhere(labels == label))
            if cv2.contourArea(hull) > 0.8 * np.pi * cv2.minEnclosingCircle(hull)[1] ** 2:
                discs.append(Rect(above.left + x, above.top + y, width, height))
    return discs
