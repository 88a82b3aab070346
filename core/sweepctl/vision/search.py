"""Finds the games in a frame, and the skin that reads each best."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.errors import SweepError
from sweepctl.game.board import MAX_SIDE, Cell, Spot
from sweepctl.vision.checks import Cells, from_each_side
from sweepctl.vision.grid import Grid
from sweepctl.vision.recognizer import Recognizer
from sweepctl.vision.sight import Sight
from sweepctl.vision.stretch import has_lost_lines
from sweepctl.vision.tiles import Tiles

_DEEPEST_BACKDROP = 16  # tiles
_GLIMPSE = 64  # tiles
_LOOSEST_FIT, _LOOSEST_FIT_WITHOUT_DIGITS = 0.5, 0.62  # mean likeness
_COUNTER_BONUS = 1.05
_MOST_RIVALS = 5
# Much that is no board passes for a bare tile, and little for a digit.
_WORTH = np.array([1, *[2] * 8, *[1] * 6, 0])


class NoBoardError(SweepError):
    """The frame shows no board that can be read. The message says what came nearest."""


@dataclass(frozen=True, eq=False)
class _Glimpse:
    """What a few tiles say of a grid, which saves reading every board with every skin."""

    sight: Sight
    grid: Grid
    fit: float
    promise: float


@dataclass(frozen=True)
class Candidate:
    recognizer: Recognizer
    fit: float
    merit: float
    objection: str | None


def find_games(frame: Frame, sights: Iterable[Sight]) -> list[Recognizer]:
    """A recognizer for each board in the frame, the most convincing first."""
    return [game.recognizer for game in weigh_games(frame, sights)]


def weigh_games(frame: Frame, sights: Iterable[Sight]) -> list[Candidate]:
    skins, found = [], []
    for sight in sights:
        skins.append(sight.skin.name)
        grids = sight.locator.locate(frame, sight.likeness)
        found += [_glimpse(frame, sight, grid) for grid in grids]
    found.sort(key=lambda glimpse: -glimpse.promise)
    # A better account of the same place wins even when it is a refusal: a skin that can make out
    # only a corner of a board has not found a small board.
    rivals: list[Candidate] = []
    while found:
        place = found[0].grid.rect
        here = [g for g in found if (g.grid.rect & place).area > g.grid.rect.area / 4]
        best = _weigh(frame, here[0])
        for glimpse in here[1:_MOST_RIVALS]:
            if glimpse.promise > 0.9 * best.merit:
                best = max(best, _weigh(frame, glimpse), key=lambda rival: rival.merit)
        rivals.append(best)
        found = [glimpse for glimpse in found if glimpse not in here]
    if games := [rival for rival in rivals if rival.objection is None]:
        return games
    if rivals:
        grid, skin = rivals[0].recognizer.grid, rivals[0].recognizer.sight.skin.name
        raise NoBoardError(
            f"a {grid.width}x{grid.height} grid looks like the {skin} skin, "
            f"but {rivals[0].objection}"
        )
    wanted = f"the {skins[0]} skin" if len(skins) == 1 else "any known skin"
    raise NoBoardError(f"no grid of tiles looks like {wanted}")


def _without_backdrop(grid: Grid, cells: Cells) -> Grid:
    """Drop margins that are unreadable, or blank and would have flooded were they the board's.

    They are a backdrop, or something lying on the board, so the side counts as cut off.
    """
    spans: Counter[str] = Counter()
    for side, lines in from_each_side(cells).items():
        for depth in range(1, min(_DEEPEST_BACKDROP, len(lines) // 3) + 1):
            blank, inner = lines[depth - 1], lines[depth]
            is_blank = np.isin(blank, (Cell.ZERO, Cell.UNKNOWN)).all()
            dammed = (blank == Cell.ZERO) & np.isin(inner, (Cell.COVERED, Cell.FLAG))
            if (is_blank and dammed.sum() > 1) or (lines[:depth] == Cell.UNKNOWN).all():
                spans[side] = depth
    rows = range(spans["top"], grid.height - spans["bottom"])
    columns = range(spans["left"], grid.width - spans["right"])
    if min(len(rows), len(columns)) < 3:
        return grid
    return replace(grid.part(rows, columns), cut_off=grid.cut_off.union(spans))


def _glimpse(frame: Frame, sight: Sight, grid: Grid) -> _Glimpse:
    tiles = Tiles(frame, grid).sample(_GLIMPSE)
    fit = float(sight.likeness(tiles).mean())
    return _Glimpse(sight, grid, fit, _merit(sight.read_cells(tiles), grid, fit))


def _merit(cells: Cells, grid: Grid, fit: float) -> float:
    """How much of the picture a skin explains, and how closely."""
    return float(_WORTH[cells].mean() * grid.rect.area / grid.pitch**0.5 * (1 + fit))


def _weigh(frame: Frame, glimpse: _Glimpse) -> Candidate:
    sight, grid = glimpse.sight, glimpse.grid
    recognizer = Recognizer(sight, grid)
    if (trimmed := _without_backdrop(grid, recognizer.unchecked(frame))) != grid:
        return _weigh(frame, replace(glimpse, grid=trimmed))
    cells, doubted = recognizer.cells(frame)
    if frayed := _frayed_sides(cells, doubted) - grid.cut_off:
        return _weigh(frame, replace(glimpse, grid=replace(grid, cut_off=grid.cut_off | frayed)))
    if objection := _objection(cells, len(doubted), glimpse.fit):
        cells[cells == Cell.ZERO] = Cell.UNKNOWN  # any ruled paper has blanks
    elif has_lost_lines(frame, grid, sight.skin.spec.pixel_art, len(np.unique(cells))):
        objection = "it was shrunk without smoothing, which spoils its digits. Show it at 100%"
    merit = _merit(cells, grid, glimpse.fit)
    # Bare grey tiles are much alike from game to game, but their counters are not.
    if sight.counter and not sight.counter.slow and sight.counter.read(frame, grid):
        merit *= _COUNTER_BONUS
    return Candidate(recognizer, glimpse.fit, merit, objection)


def _frayed_sides(cells: Cells, doubted: Iterable[Spot]) -> set[str]:
    """Sides that are unreadable, or whose numbers want neighbours that something has hidden."""
    doubts = np.zeros_like(cells)
    for spot in doubted:
        doubts[spot] = 1
    return {
        side
        for (side, lines), short in zip(
            from_each_side(cells).items(), from_each_side(doubts).values(), strict=True
        )
        if (lines[0] == Cell.UNKNOWN).mean() > 0.4 or short[0].sum() > 1 + short[2:3].sum()
    }


def _objection(cells: Cells, doubted: int, fit: float) -> str | None:
    """Why this is not a board to rely on, if it is not."""
    tally = np.bincount(cells.ravel(), minlength=len(Cell))
    unknown, digits = tally[Cell.UNKNOWN], tally[Cell.ONE : Cell.COVERED].sum()
    marks = digits + tally[Cell.MINE : Cell.UNKNOWN].sum()
    if max(cells.shape) > MAX_SIDE:
        return f"the limit is {MAX_SIDE}x{MAX_SIDE}"
    if doubted > max(9, digits / 4):
        return f"{doubted} of its numbers break the rules of the game"
    if unknown - doubted > max(4, marks / 2) or unknown > cells.size / 3:
        return f"{unknown} of its tiles are hidden or show nothing that the skin knows"
    if fit < (_LOOSEST_FIT if digits > 3 else _LOOSEST_FIT_WITHOUT_DIGITS):
        return "its tiles are not quite that skin's"
    if not digits and tally[Cell.COVERED : Cell.MINE].sum() < cells.size / 2:
        return "it has neither numbers nor covered tiles"
    return None
