"""The short way in from Python: text or a picture in, a decision out."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sweepctl.bus import Bus
from sweepctl.errors import InputError
from sweepctl.game.moves import Decision
from sweepctl.game.position import Position
from sweepctl.game.text import parse_position
from sweepctl.loader import Plugins

if TYPE_CHECKING:
    from sweepctl.desktop import Frame, Pixels
    from sweepctl.vision import Reading


def read(picture: str | PathLike[str] | Pixels, *, skin: str | Path | None = None) -> Reading:
    """The game in a picture file or an RGB array. With no `skin`, it is detected."""
    from sweepctl.desktop import Frame
    from sweepctl.vision import load_picture

    if isinstance(picture, str | PathLike):
        frame = load_picture(Path(picture))
    elif picture.shape[2:] == (3,) and picture.size and picture.dtype == "uint8":
        frame = Frame(picture)
    else:
        raise InputError("a picture is a path, or a uint8 array of height x width x 3")
    return read_frame(_installed(), frame, skin, warnings.warn)


def solve(
    position: str | Position | PathLike[str] | Pixels,
    *,
    mines: int | None = None,
    tiers: Sequence[str] | None = None,
    preset: str | None = None,
) -> Decision:
    """Moves for a position, its text form, or a picture of it. Config files are not consulted."""
    from sweepctl.config import Config
    from sweepctl.solver import Solver
    from sweepctl.validation import validate

    config = validate(Config, {"tiers": tiers, "preset": preset, "mines": mines}, "solve")
    if isinstance(position, str):
        position = parse_position(position)
    elif not isinstance(position, Position):
        position = read(position).position()
    if mines is not None:
        position = replace(position, mines=mines)
    return _installed().solve(position, Solver(_installed().registry, config))


def read_frame(
    bus: Bus, frame: Frame, skin: str | Path | None, warn: Callable[[str], None]
) -> Reading:
    """The most convincing game in a still picture."""
    from sweepctl.vision import load_sights
    from sweepctl.vision.stills import find_games_in_still, with_general_counter

    sights = load_sights(skin, bus.registry, warn)
    frame, (best, *others) = find_games_in_still(frame, sights)
    if others:
        x, y, width, height = best.grid.rect
        warn(f"{len(others) + 1} boards are in view; this is the one at {x},{y},{width},{height}")
    reading = bus.recognize(frame, best)
    if reading.counter is None and (other := with_general_counter(best, sights)):
        return bus.recognize(frame, other)
    return reading


@cache
def _installed() -> Bus:
    plugins = Plugins()
    for problem in plugins.problems:
        warnings.warn(problem, stacklevel=3)
    return Bus(plugins)
