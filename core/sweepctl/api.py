"""The short way in from Python: `read`, `solve` and `bench`. None of them consults config.toml."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sweepctl.bus import Bus
from sweepctl.errors import InputError
from sweepctl.files import decode_text, is_picture, read_input
from sweepctl.game.moves import Decision
from sweepctl.game.position import Position
from sweepctl.game.rules import Level, Rule, Status
from sweepctl.game.text import parse_position
from sweepctl.loader import Plugins

if TYPE_CHECKING:
    from PIL.Image import Image

    from sweepctl.config import Config
    from sweepctl.desktop import Frame, Pixels
    from sweepctl.vision import Reading, Sight

    Picture = str | PathLike[str] | bytes | Image | Pixels

_FILE_NAME = re.compile(r"[^\n{]*(\.[A-Za-z]{3,4}|[/\\][^\n]*)")


def read(picture: Picture, *, skin: str | Path | None = None, whole: bool = False) -> Reading:
    """The game in a picture: a path, a file's bytes, a Pillow image or an RGB array.

    `whole` says that the board ends where the picture does, so that no side is cut off.
    """
    return _read(picture, skin, whole)[0]


def solve(
    position: Position | Picture,
    *,
    mines: int | None = None,
    tiers: Sequence[str] | None = None,
    preset: str | None = None,
    whole: bool = False,
) -> Decision:
    """Moves for a position, its text form, a picture of it, or the path or bytes of either.

    `whole` says that no side of the board is cut off.
    """
    from sweepctl.coach import if_whole
    from sweepctl.config import Config
    from sweepctl.solver import Solver
    from sweepctl.validation import validate

    config = validate(Config, {"tiers": tiers, "preset": preset, "mines": mines}, "solve")
    bus = Bus(_installed())
    suggested: Sequence[str] = ()
    notes = []
    if not isinstance(given := _opened(position), Position):
        reading, sight = _read(given, None, whole)
        if reading.status is not Status.PLAYING:
            return Decision((), (f"this game is already {reading.status}",))
        given, suggested = reading.position(), sight.skin.spec.tiers
        notes = reading.caveats() + if_whole(given, reading.position_if_whole())
    given = given if mines is None else replace(given, mines=mines)
    given = replace(given, cut_off=frozenset()) if whole else given
    decision = bus.solve(given, Solver(bus.registry, config, suggested))
    return Decision(decision.moves, (*notes, *decision.warnings)) if notes else decision


def bench(
    tiers: Sequence[str | Callable[[Position], Decision | None]] | None = None,
    *,
    preset: str | None = None,
    options: Mapping[str, Mapping[str, Any]] | None = None,
    against: str | None = None,
    level: Level | str = "expert",
    rule: Rule | str = Rule.SAFE,
    games: int = 1000,
    seed: int = 0,
    jobs: int = 1,
) -> dict[str, Any]:
    """Measure a strategy on simulated games, and return what `sweepctl bench --json` prints.

    A tier is a name, or a function, which is taken to guess. With `jobs` over 1 such a function
    must be importable, and a script needs its `if __name__ == "__main__"`.
    """
    from sweepctl.config import Config
    from sweepctl.validation import validate

    names, functions = [], {}
    for place, tier in enumerate([tiers] if isinstance(tiers, str) else tiers or (), 1):
        if callable(tier):
            functions[name := f"{getattr(tier, '__name__', 'tier')}#{place}"] = tier
        names.append(name if callable(tier) else tier)
    settings = {"tiers": names or None, "preset": preset, "options": options or {}}
    if min(games, jobs, seed + 1) < 1:
        raise InputError("bench: games and jobs must be at least 1, and the seed at least 0")
    if (plugin := _installed().manager.get_plugin("bench")) is None:
        raise InputError("the bench plugin did not load; `sweepctl doctor` says why")
    config, boards = (
        validate(Config, settings, "bench"),
        (Level.parse(str(level)), Rule.parse(rule)),
    )
    figures: dict[str, Any] = plugin.measure(config, functions, against, *boards, seed, games, jobs)
    return figures


def read_frame(
    bus: Bus, frame: Frame, config: Config, warn: Callable[[str], None], *, whole: bool = False
) -> tuple[Reading, Sight]:
    """The game in a still picture, and the skin that read it."""
    from sweepctl.vision import load_sights
    from sweepctl.vision.stills import read_still

    sights = load_sights(config.skin, bus.registry, warn, config)
    return read_still(frame, sights, bus.recognize, is_whole=whole)


def _read(picture: Picture, skin: str | Path | None, whole: bool) -> tuple[Reading, Sight]:
    from sweepctl.config import Config
    from sweepctl.vision.pictures import as_frame

    config = Config().model_copy(update={"skin": skin})
    return read_frame(Bus(_installed()), as_frame(picture), config, warnings.warn, whole=whole)


def _opened(given: Position | Picture) -> Position | Picture:
    """A position in place of its text, wherever that is. A picture stays as it is."""
    if isinstance(given, str) and not _FILE_NAME.fullmatch(given):
        return parse_position(given)
    if isinstance(given, str | PathLike):
        data, is_image = read_input(Path(given))
        return given if is_image else parse_position(decode_text(data, str(given)))
    if isinstance(given, bytes) and not is_picture(given):
        return parse_position(decode_text(given, "the position"))
    return given


@cache
def _installed() -> Plugins:
    plugins = Plugins()
    for problem in plugins.problems:
        warnings.warn(problem, stacklevel=3)
    return plugins
