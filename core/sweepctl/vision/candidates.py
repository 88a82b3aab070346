"""What one skin makes of one grid: how much it explains, and why it should not be believed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.game.board import MAX_SIDE, Cell, Spot
from sweepctl.vision.checks import Cells, from_each_side
from sweepctl.vision.grid import Grid
from sweepctl.vision.plausibility import why_no_game
from sweepctl.vision.recognizer import Recognizer
from sweepctl.vision.sight import Sight
from sweepctl.vision.stretch import has_lost_lines
from sweepctl.vision.tiles import Tiles

SHRUNK = "it was shrunk without smoothing, which spoils its digits. Show it at 100%"
"""The one objection of a named skin that holds for the general one too."""

_TOO_LARGE = f"the limit is {MAX_SIDE}x{MAX_SIDE}"
_DEEPEST_BACKDROP = 16  # tiles
_SAMPLE = 64  # tiles
_LOOSEST_FIT, _LOOSEST_FIT_WITHOUT_DIGITS = 0.5, 0.62  # mean likeness
_A_TILE, _SOME_TILES = 0.3, 0.2
_COUNTER_BONUS = 1.05
# Much that is no board passes for a bare tile, and little for a digit.
_WORTH = np.array([1, *[2] * 8, *[1] * 6, 0])


@dataclass(frozen=True, eq=False)
class Glimpse:
    """What a few tiles say of a grid, which saves reading every board with every skin."""

    sight: Sight
    grid: Grid
    fit: float
    promise: float


@dataclass(frozen=True, eq=False)
class Candidate:
    """A board as one skin reads it. With an `objection`, it is not one to rely on.

    `opinion` is the general skin's reading of the same board, if this is a named skin's.
    """

    recognizer: Recognizer
    cells: Cells
    fit: float
    merit: float
    objection: str | None
    opinion: "Candidate | None" = None

    @property
    def grid(self) -> Grid:
        """Where it lies."""
        return self.recognizer.grid


def glimpse_at(frame: Frame, sight: Sight, grid: Grid) -> Glimpse:
    """Judge a grid by a sample of its tiles."""
    tiles = Tiles(frame, grid).sample(_SAMPLE)
    fit = float(sight.likeness(tiles).mean())
    return Glimpse(sight, grid, fit, _merit(sight.read_cells(tiles), grid, fit))


def may_know(frame: Frame, sight: Sight, grid: Grid) -> bool:
    """Whether enough of a grid's tiles are like a skin's, give or take a pixel, to look closer."""
    slip = max(round(grid.pitch / 24), 1)
    samples = (frame.cached(_sample, grid.shifted(by, by)) for by in (0, -slip, slip))
    return any((sight.likeness(tiles) > _A_TILE).mean() > _SOME_TILES for tiles in samples)


def _sample(frame: Frame, grid: Grid) -> Tiles:
    # Tiles kept in a frame's memo must not refer back to it, or neither is ever freed.
    return Tiles(frame.crop(frame.rect), grid).sample(_SAMPLE // 2)


def is_too_eager(frame: Frame, glimpse: Glimpse) -> bool:
    """Whether the skin likes its board as well in other colours, and so knows nothing of it."""
    board = frame.crop(glimpse.grid.rect)
    other = Frame(board.pixels // 2 + np.array([127, 0, 64], np.uint8), board.left, board.top)
    tiles = Tiles(other, glimpse.grid).sample(_SAMPLE)
    return bool(glimpse.sight.likeness(tiles).mean() > _LOOSEST_FIT)


def weigh(frame: Frame, glimpse: Glimpse) -> Candidate:
    """Read the whole grid with a skin that knows one look."""
    sight, grid = glimpse.sight, glimpse.grid
    recognizer = Recognizer(sight, grid)
    if (trimmed := _without_backdrop(grid, recognizer.unchecked(frame))) != grid:
        return weigh(frame, replace(glimpse, grid=trimmed))
    cells, doubted = recognizer.cells(frame)
    if frayed := _frayed_sides(cells, doubted) - grid.cut_off:
        return weigh(frame, replace(glimpse, grid=replace(grid, cut_off=grid.cut_off | frayed)))
    explained = cells
    if objection := _objection(cells, len(doubted), glimpse.fit):
        explained = np.where(cells == Cell.ZERO, Cell.UNKNOWN, cells)  # any ruled paper has blanks
    elif has_lost_lines(frame, grid, sight.skin.spec.pixel_art, len(np.unique(cells))):
        objection = SHRUNK
    merit = _merit(explained, grid, glimpse.fit)
    # Bare grey tiles are much alike from game to game, but their counters are not.
    if sight.counter and not sight.counter.slow and sight.counter.read(frame, grid):
        merit *= _COUNTER_BONUS
    return Candidate(recognizer, cells, glimpse.fit, merit, objection)


def weigh_any_look(frame: Frame, sight: Sight, grid: Grid, *, is_live: bool) -> Candidate:
    """Read the whole grid with the general skin, for which only the rules can vouch.

    In live play a click can test a fresh board, so less is asked of its looks.
    """
    recognizer = Recognizer(sight, grid)
    if max(grid.width, grid.height) > MAX_SIDE:
        unread = np.full((grid.height, grid.width), Cell.UNKNOWN, np.uint8)
        return Candidate(recognizer, unread, 1, 0, _TOO_LARGE)
    cells, doubted = recognizer.cells(frame)
    if is_live and not (cells <= Cell.EIGHT).any():
        cells, doubted = Recognizer(sight.learning(Tiles(frame, grid)), grid).cells(frame)
    objection = why_no_game(cells, grid.cut_off, len(doubted))
    return Candidate(recognizer, cells, 1, _merit(cells, grid, 1), objection)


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


def _merit(cells: Cells, grid: Grid, fit: float) -> float:
    """How much of the picture a skin explains, and how closely."""
    return float(_WORTH[cells].mean() * grid.rect.area / grid.pitch**0.5 * (1 + fit))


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
        return _TOO_LARGE
    if doubted > max(9, digits / 4):
        return f"{doubted} of its numbers break the rules of the game"
    if unknown - doubted > max(4, marks / 2) or unknown > cells.size / 3:
        return f"{unknown} of its tiles are hidden or show nothing that the skin knows"
    if fit < (_LOOSEST_FIT if digits > 3 else _LOOSEST_FIT_WITHOUT_DIGITS):
        return "its tiles are not quite that skin's"
    if not digits and tally[Cell.COVERED : Cell.MINE].sum() < cells.size / 2:
        return "it has neither numbers nor covered tiles"
    return None
