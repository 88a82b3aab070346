"""A screenshot may have been through a colour profile or a dimmer, as a live screen has not."""

from collections.abc import Sequence

import cv2
import numpy as np

from sweepctl.desktop import Frame
from sweepctl.vision.recognizer import Recognizer
from sweepctl.vision.search import NoBoardError, weigh_games
from sweepctl.vision.sight import Sight

_LIFTS = (0, 9, -9)  # levels of brightness
_GOOD_FIT = 0.78
_LARGEST = 16_000_000  # pixels; a larger picture is searched once


def find_games_in_still(frame: Frame, sights: Sequence[Sight]) -> tuple[Frame, list[Recognizer]]:
    """The games, and the picture as it is, or a little lighter or darker if that fits better."""
    found, failures = [], []
    for lift in _LIFTS if frame.rect.area <= _LARGEST else _LIFTS[:1]:
        table = np.clip(np.arange(256) + lift, 0, 255).astype(np.uint8)
        pixels = np.asarray(cv2.LUT(frame.pixels, table), np.uint8) if lift else frame.pixels
        lifted = Frame(pixels, frame.left, frame.top)
        try:
            games = weigh_games(lifted, sights)
        except NoBoardError as error:
            failures.append(str(error))
            continue
        found.append((games[0].merit, lifted, [game.recognizer for game in games]))
        if games[0].fit > _GOOD_FIT:
            break
    if not found:
        raise NoBoardError(failures[0])
    return max(found, key=lambda each: each[0])[1:]
