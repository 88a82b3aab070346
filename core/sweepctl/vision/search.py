"""Finds the games in a frame, and the skin that reads each best.

The general skin looks first. A named skin then takes a board only if the two agree on it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from sweepctl.desktop import Frame, Rect
from sweepctl.errors import SweepError
from sweepctl.game.board import SIDES, Cell
from sweepctl.skin import GENERAL
from sweepctl.vision.candidates import (
    SHRUNK,
    Candidate,
    Glimpse,
    glimpse_at,
    is_too_eager,
    may_know,
    weigh,
    weigh_any_look,
)
from sweepctl.vision.checks import clashes
from sweepctl.vision.grid import Grid
from sweepctl.vision.recognizer import Recognizer
from sweepctl.vision.sight import Sight

_MOST_RIVALS = 5
_MOST_PLACES = 4
_CLOSE_FIT = 0.75  # mean likeness
_MARGIN = 3  # tiles round a board in which the named skins look for it
_HUGE = 10_000  # cells; trying every skin on more takes many seconds

# Games draw their marks and their losses too variously for a difference among these to count.
_GIST = np.array([*range(Cell.FLAG), *[Cell.FLAG] * 5, Cell.UNKNOWN])


class NoBoardError(SweepError):
    """The frame shows no board that can be read. The message says what came nearest."""


def find_games(frame: Frame, sights: Iterable[Sight]) -> list[Recognizer]:
    """A recognizer for each board in the frame, the most convincing first."""
    return [game.recognizer for game in weigh_games(frame, list(sights))]


def general_sight(sights: Iterable[Sight]) -> Sight | None:
    """That of the skin `any`, if it is among them."""
    return next((sight for sight in sights if sight.skin.name == GENERAL), None)


def weigh_games(
    frame: Frame, sights: Sequence[Sight], is_stopped: Callable[[], bool] | None = None
) -> list[Candidate]:
    """The boards that can be relied on. Live play gives `is_stopped`, to cut the search short."""
    general = general_sight(sights)
    named = [sight for sight in sights if sight is not general]

    def named_readings(area: Rect, some: Iterable[Sight]) -> list[Candidate]:
        part = frame.crop(area)
        found = [
            glimpse_at(frame, sight, grid)
            for sight in some
            if not (is_stopped and is_stopped())
            for grid in sight.locator.locate(part, sight.likeness)
        ]
        return _best_at_each_place(frame, found, is_choosing=len(sights) > 1)

    grids = general.locator.locate(frame, general.likeness)[:_MOST_PLACES] if general else []
    opinions = [
        weigh_any_look(frame, general, grid, is_live=bool(is_stopped)) for grid in grids if general
    ]
    rivals: list[Candidate] = []
    for opinion in opinions:
        grid = opinion.grid
        is_worth_trying = opinion.cells.size < _HUGE or (opinion.objection and opinion.merit)
        likely = (sight for sight in named if is_worth_trying and may_know(frame, sight, grid))
        readings = named_readings(grid.rect.grown(_MARGIN * grid.pitch), likely)
        rivals.append(_choose(opinion, [each for each in readings if _overlap(each.grid, grid)]))
    if all(rival.objection for rival in rivals):
        rivals += [
            each
            for each in named_readings(frame.rect, named)
            if not any(_overlap(each.grid, opinion.grid) for opinion in opinions)
        ]
    rivals.sort(key=lambda rival: -rival.merit)
    if games := [rival for rival in rivals if rival.objection is None]:
        return games
    raise NoBoardError(_why_not(rivals, sights))


def _overlap(this: Grid, that: Grid) -> bool:
    return (this.rect & that.rect).area > min(this.rect.area, that.rect.area) / 4


def _best_at_each_place(
    frame: Frame, found: list[Glimpse], *, is_choosing: bool
) -> list[Candidate]:
    """A better account of a place wins even when it is a refusal.

    A skin that can make out only a corner of a board has not found a small board.
    """
    found = [each for each in found if not (is_choosing and is_too_eager(frame, each))]
    found.sort(key=lambda glimpse: -glimpse.promise)
    winners = []
    while found:
        place = found[0].grid.rect
        here = [g for g in found if (g.grid.rect & place).area > g.grid.rect.area / 4]
        best = weigh(frame, here[0])
        for glimpse in here[1:_MOST_RIVALS]:
            if glimpse.promise > 0.9 * best.merit:
                best = max(best, weigh(frame, glimpse), key=lambda rival: rival.merit)
        winners.append(best)
        found = [glimpse for glimpse in found if glimpse not in here]
    return winners


def _choose(opinion: Candidate, readings: list[Candidate]) -> Candidate:
    """A named skin's reading of a board if it truly fits, and otherwise the general one."""
    for reading in filter(_is_sound, readings):
        # A look may be beyond the general skin, as when its numbers are not digits.
        if _agree(reading, opinion) or (opinion.objection and reading.fit > _CLOSE_FIT):
            reading = replace(reading, opinion=opinion)
            cut_off = opinion.grid.cut_off | _further(opinion.grid, reading.grid)
            if cut_off <= reading.grid.cut_off:
                return reading
            grid = replace(reading.grid, cut_off=reading.grid.cut_off | cut_off)
            return replace(reading, recognizer=Recognizer(reading.recognizer.sight, grid))
    return next((each for each in readings if each.objection == SHRUNK), opinion)


def _is_sound(reading: Candidate) -> bool:
    return not reading.objection and not clashes(reading.cells, reading.grid.cut_off).any()


def _further(this: Grid, that: Grid) -> frozenset[str]:
    """The sides where this grid reaches beyond that one."""
    ys, xs = (
        (that.ys[0] - this.ys[0], this.ys[-1] - that.ys[-1]),
        (that.xs[0] - this.xs[0], this.xs[-1] - that.xs[-1]),
    )
    return frozenset(
        side for side, gap in zip(SIDES, ys + xs, strict=True) if gap > 0.3 * this.pitch
    )


def _agree(reading: Candidate, opinion: Candidate) -> bool:
    """Whether a skin sees the board that the general one does, and reads as much of it."""
    is_elsewhere = _further(opinion.grid, reading.grid) | _further(reading.grid, opinion.grid)
    if is_elsewhere or reading.cells.shape != opinion.cells.shape:
        return False
    ours, theirs = _GIST[reading.cells], _GIST[opinion.cells]
    is_unread, is_doubted = ours == Cell.UNKNOWN, theirs == Cell.UNKNOWN
    is_same = (ours == theirs) | is_unread | is_doubted
    # A glint on a tile or two may pass for a flag, but no skin takes a flag for a bare tile.
    is_glint = (ours == Cell.COVERED) & (theirs == Cell.FLAG)
    is_same |= is_glint & (is_glint.sum() <= 2)
    return bool(is_same.all() and is_unread.sum() <= is_doubted.sum())


def _why_not(rivals: list[Candidate], sights: Sequence[Sight]) -> str:
    if not rivals:
        names = [sight.skin.name for sight in sights]
        wanted = f"the {names[0]} skin" if len(names) == 1 else "any known skin"
        return f"no grid of tiles looks like {'Minesweeper' if GENERAL in names else wanted}"
    grid, skin = rivals[0].grid, rivals[0].recognizer.sight.skin.name
    seen = "was seen" if skin == GENERAL else f"looks like the {skin} skin"
    return f"a {grid.width}x{grid.height} grid {seen}, but {rivals[0].objection}"
