"""Finds the games in a screenshot, which may have been brightened or dimmed on its way to us."""

from collections.abc import Sequence
from copy import copy

import cv2
import numpy as np

from sweepctl.desktop import Frame
from sweepctl.skin import GENERAL
from sweepctl.vision.recognizer import Recognizer
from sweepctl.vision.search import NoBoardError, weigh_games
from sweepctl.vision.sight import Sight

_EXPOSURES = ((1, 0), (1, 9), (1, -9), (0.8, 0), (1.25, 0))  # a gain, and levels to add
_GOOD_FIT = 0.78
_LARGEST = 16_000_000  # pixels; a larger picture is searched once


def find_games_in_still(frame: Frame, sights: Sequence[Sight]) -> tuple[Frame, list[Recognizer]]:
    """The games, and the picture as it is, or lighter or darker if a named skin needs that."""
    has_general = any(sight.skin.name == GENERAL for sight in sights)
    found, failures = [], []
    for gain, lift in _EXPOSURES[: 1 if has_general or frame.rect.area > _LARGEST else None]:
        exposed = frame
        if (gain, lift) != (1, 0):
            table = np.clip(np.arange(256) * gain + lift, 0, 255).round().astype(np.uint8)
            exposed = Frame(
                np.asarray(cv2.LUT(frame.pixels, table), np.uint8), frame.left, frame.top
            )
        try:
            games = weigh_games(exposed, sights)
        except NoBoardError as error:
            failures.append(str(error))
            continue
        found.append((games[0].merit, exposed, [game.recognizer for game in games]))
        if games[0].fit > _GOOD_FIT:
            break
    if not found:
        raise NoBoardError(failures[0])
    return max(found, key=lambda each: each[0])[1:]


def with_general_counter(game: Recognizer, sights: Sequence[Sight]) -> Recognizer | None:
    """The same with the general skin's counter: a clone may have tiles that a skin knows."""
    general = next((sight for sight in sights if sight.skin.name == GENERAL), game.sight)
    if general is game.sight:
        return None
    sight = copy(game.sight)
    sight.counter = general.counter
    return Recognizer(sight, game.grid)
