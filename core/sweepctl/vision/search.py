"""Finds the games in a frame, and the skin that reads each best."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.errors import SweepError
from sweepctl.game.board import MAX_SIDE, Cell
from sweepctl.vision.checks import Cells, from_each_side
from sweepctl.vision.grid import Grid
from sweepctl.vision.recognizer import Recognizer
from sweepctl.vision.sight import Sight
from sweepctl.vision.tiles import Tiles

_DEEPEST_BACKDROP = 16  # tiles


class NoBoardError(SweepError):
    """The frame shows no board that can be read. The message says what came nearest."""


@dataclass(frozen=True)
class _Candidate:
    recognizer: Recognizer
    merit: float
    objection: str | None


def find_games(frame: Frame, sights: Iterable[Sight]) -> list[Recognizer]:
    """A recognizer for each board in the frame, the most convincing first."""
    sights = list(sights)
    candidates = [
        _weigh(frame, sight, grid)
        for sight in sights
        for grid in sight.locator.locate(frame, sight.likeness)
    ]
    candidates.sort(key=lambda candidate: -candidate.merit)
    rivals: list[_Candidate] = []
    for candidate in candidates:
        # A better account of the same place wins even when it is a refusal: a skin that can
        # make out only a corner of a board has not found a small board.
        rect = candidate.recognizer.grid.rect
        if all((rect & rival.recognizer.grid.rect).area < rect.area / 4 for rival in rivals):
            rivals.append(candidate)
    if games := [rival.recognizer for rival in rivals if rival.objection is None]:
        return games
    if rivals:
        grid, skin = rivals[0].recognizer.grid, rivals[0].recognizer.sight.skin.name
        raise NoBoardError(
            f"a {grid.width}x{grid.height} grid looks like the {skin} skin, "
            f"but {rivals[0].objection}"
        )
    wanted = f"the {sights[0].skin.name} skin" if len(sights) == 1 else "any known skin"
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
    return replace(grid.part(rows, columns), cut_off=grid.cut_off.union(spans))


def _weigh(frame: Frame, sight: Sight, grid: Grid) -> _Candidate:
    recognizer = Recognizer(sight, grid)
    if (trimmed := _without_backdrop(grid, recognizer.unchecked(frame))) != grid:
        return _weigh(frame, sight, trimmed)
    cells, doubted = recognizer.cells(frame)
    tally = np.bincount(cells.ravel(), minlength=len(Cell))
    unknown, digits = tally[Cell.UNKNOWN], tally[Cell.ONE : Cell.COVERED].sum()
    objection = None
    if max(cells.shape) > MAX_SIDE:
        objection = f"the limit is {MAX_SIDE}x{MAX_SIDE}"
    elif len(doubted) > max(9, digits / 4):
        objection = f"{len(doubted)} of its numbers break the rules of the game"
    elif unknown - len(doubted) > max(4, digits / 2) or unknown > cells.size / 3:
        objection = f"{unknown} of its tiles are hidden or show nothing that the skin knows"
    elif not digits and tally[Cell.COVERED : Cell.MINE].sum() < cells.size / 2:
        objection = "it has neither numbers nor covered tiles"
    # Reading most counts first. Between skins that read alike, the closer fit wins, and then
    # the one that also finds the game's face.
    read = (cells.size - unknown + digits) * grid.pitch**1.5
    fit = float(sight.likeness(Tiles(frame, grid)).mean())
    has_face = recognizer.face(frame) is not None
    return _Candidate(recognizer, read * (1 + 0.002 * fit + 0.001 * has_face), objection)
