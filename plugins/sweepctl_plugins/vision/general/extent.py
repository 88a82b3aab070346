"""Finds how far a board reaches on a lattice, and the sides where it may go on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sweepctl import Cell
from sweepctl.vision import Floats, clashes, distances
from sweepctl_plugins.vision.general.inputs import Border, Mark, border_views
from sweepctl_plugins.vision.general.masks import SIDES, Mask, around, from_side
from sweepctl_plugins.vision.general.naming import name_cells
from sweepctl_plugins.vision.general.networks import judge_border
from sweepctl_plugins.vision.general.tiles import Ids, Measures, Survey

_ALIKE = 1.5
_SAME_FACE, _FEATURELESS = 5, 2  # levels of colour
_MOST_ROUNDS = 8
_DEEPEST_TRIM = 3  # lines
_STRETCHES = 8  # of a side, that the border network is shown
_PLAIN = 3.0  # log odds past which the border network needs no second opinion
_FLUSH = 0.1  # of a cell: less than this beyond the last line shows nothing
# Rows and columns of the usual boards that no crop of another is likely to have.
_LARGE_SIZES = ((16, 16), (16, 30), (30, 16), (14, 18), (20, 24))


@dataclass(frozen=True)
class Box:
    """A block of a lattice's cells. `bottom` and `right` are one past its end."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def window(self) -> tuple[slice, slice]:
        """To index an array of cells."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows, then columns."""
        return self.bottom - self.top, self.right - self.left

    def grown(self, side: str, by: int) -> Self:
        """With that side moved outwards."""
        return replace(
            self, **{side: getattr(self, side) + (-by if side in ("top", "left") else by)}
        )

    def room(self, side: str, shape: tuple[int, int]) -> int:
        """How many lines of cells a lattice of that shape has beyond a side."""
        rooms = self.top, shape[0] - self.bottom, self.left, shape[1] - self.right
        return rooms[SIDES.index(side)]


def find_extent(survey: Survey, seed: Box) -> tuple[Box, frozenset[str]] | None:
    """The board round a patch of cells, and the sides where it may go on."""
    if min((box := _likeliest_box(survey, seed)).shape) < 2:
        return None
    box = _trimmed(survey, box)
    for _ in range(_MOST_ROUNDS):
        known, before = _KnownPart(survey, box), box
        for side in SIDES:
            box = known.extended(box, side)
        if box == before:
            return box, known.cut_off()
    return box, frozenset(SIDES)


def _likeliest_box(survey: Survey, window: Box) -> Box:
    """The block of tiles that the network most takes for a board's, by themselves."""
    ids = survey.ids(window.window)
    odds = survey.measures.inside[ids].clip(-3, 3) - 0.5
    # The best block with given rows is a run of columns, and the other way round.
    rows = _best_run(odds.clip(0).sum(axis=1) - 0.2 * odds.clip(0).sum(axis=1).max())
    for _ in range(3):
        columns = _best_run(odds[rows].sum(axis=0))
        rows = _best_run(odds[:, columns].sum(axis=1))
    top, left = window.top, window.left
    return Box(top + rows.start, top + rows.stop, left + columns.start, left + columns.stop)


def _best_run(scores: Floats) -> slice:
    sums = np.append(0, np.cumsum(scores))
    stop = max(int((sums - np.minimum.accumulate(sums)).argmax()), 1)
    return slice(int(sums[:stop].argmin()), stop)


def _verdict(survey: Survey, box: Box, side: str) -> Floats:
    """The border network's log odds of each `Border` at one side of a block."""
    xs, ys = survey.lines(box.window)
    logs = judge_border(border_views(survey.pixels, xs, ys, side, _STRETCHES)).clip(-8)
    # Neighbouring stretches say much the same, so together they count as two.
    chances = np.exp(2 * logs.mean(axis=0))
    return np.asarray(np.log(chances / (chances @ (1 - np.eye(len(Border))))))


def _trimmed(survey: Survey, box: Box) -> Box:
    """Less any outer lines that lie beyond the board's end, or only number the rows."""
    for side in SIDES:
        deepest = int(min(box.shape) > 2 and _are_labels(survey, box, side))
        for depth in range(1, min(_DEEPEST_TRIM, box.shape[side in SIDES[2:]] - 2) + 1):
            if _verdict(survey, box.grown(side, -depth), side)[Border.MORE] < -_PLAIN * min(
                depth, 3
            ):
                deepest = depth
        box = box.grown(side, -deepest)
    return box


def _is_last_line(survey: Survey, box: Box, side: str) -> bool:
    """Whether the board plainly ends after the line on that side, and plainly not before it."""
    before, after = (_verdict(survey, box.grown(side, by), side)[Border.END] for by in (-1, 0))
    return bool(min(-before, after) > 2 * _PLAIN)


def _are_labels(survey: Survey, box: Box, side: str) -> bool:
    """Whether the line on that side counts upwards for longer than a board's numbers would."""
    line = from_side(survey.ids(box.window), side)[0]
    marks = survey.measures.marks[line].argmax(axis=1)
    rises = (np.diff(marks) == 1) & (marks[1:] <= Mark.NINE)
    return bool(len(set(marks[1:][rises])) >= 5 and rises.sum() > min(len(line), 10) / 2)


class _KnownPart:
    """The part of a board that is known, against which what lies beyond it is judged."""

    def __init__(self, survey: Survey, box: Box) -> None:
        self._survey, self._box = survey, box
        ids = survey.ids(box.window)
        self._cells = cells = name_cells(survey.measures, ids, frozenset(SIDES))
        self._opened = ids[cells <= Cell.EIGHT]
        is_bare = survey.measures.marks[ids, Mark.NONE] > 0.9
        self._covered = ids[(cells == Cell.COVERED) | (is_bare & (cells == Cell.UNKNOWN))]
        self._flags = ids[cells == Cell.FLAG]
        plain = survey.measures.pattern[np.unique(ids[cells == Cell.ZERO])]
        self._has_lines = bool(np.median(Measures.detail(plain).tolist() or 0) > _FEATURELESS / 2)
        self._tiles = ids[cells != Cell.UNKNOWN]

    def extended(self, box: Box, side: str) -> Box:
        """With all the lines that the board has beyond one side.

        Blanks may look like the page. Such lines count only if tiles or a frame lie beyond them.
        """
        survey, kept = self._survey, box
        may_be_blank = self._may_be_blank(side)
        if box.room(side, survey.shape) and self._needs_next_line(box, side):
            return box.grown(side, 1)
        while box.room(side, survey.shape):
            odds, more = _verdict(survey, box, side), box.grown(side, 1)
            if odds[Border.MORE] < -2 * _PLAIN:
                return box if odds[Border.END] > _PLAIN and self._is_walled(box, side) else kept
            is_tile, is_empty = self._judge(from_side(survey.ids(more.window), side)[0])
            if is_empty.mean() > 0.7 and not is_tile.any():
                if not may_be_blank or odds[Border.MORE] < -_PLAIN:
                    break
                box = more
                continue
            likeness = (2 * is_tile[~is_empty].mean() - 1) * _PLAIN
            is_more = odds[Border.MORE] + likeness >= 0 or (
                is_tile.all() and _is_last_line(survey, more, side)
            )
            if not is_more or _are_labels(survey, more, side):
                break
            box = kept = more
            may_be_blank = True
        return kept

    def cut_off(self) -> frozenset[str]:
        """The sides where nothing shows that the board ends, or whose numbers say it does not."""
        survey, box = self._survey, self._box
        xs, ys = survey.lines(box.window)
        height, width = survey.pixels.shape[:2]
        rooms = np.array([ys[0], height - ys[-1], xs[0], width - xs[-1]])
        rooms /= np.repeat([ys[1] - ys[0], xs[1] - xs[0]], 2)
        # A thin strip may be a frame, or the gap before the next tiles.
        flush = frozenset(
            side
            for side, room in zip(SIDES, rooms, strict=True)
            if room < _FLUSH / 2
            or (room < _FLUSH and _verdict(survey, box, side)[Border.END] < 2 * _PLAIN)
        )
        cut = frozenset(side for side in SIDES if side not in flush and not self._ends_at(side))
        for side in SIDES:
            others = frozenset(SIDES) - {side}
            if clashes(self._cells, others).sum() > clashes(self._cells, frozenset(SIDES)).sum():
                cut |= {side}
        if cut:  # the view scrolls, so what looks like an end may be a bar, or a row of blanks
            cut |= {side for side in SIDES if _verdict(survey, box, side)[Border.END] < 2 * _PLAIN}
        is_usual = box.shape in _LARGE_SIZES and not cut and rooms.min() > -_FLUSH
        return cut if is_usual else cut | flush

    def _ends_at(self, side: str) -> bool:
        odds = _verdict(self._survey, self._box, side)
        if odds[Border.END] > _PLAIN * (1 + self._may_be_blank(side)):
            return True
        if odds[Border.CUT] > 0:
            return False
        if not self._box.room(side, self._survey.shape):
            return bool(odds[Border.END] > 0)
        beyond = from_side(self._survey.ids(self._box.grown(side, 1).window), side)[0]
        is_tile, is_empty = self._judge(beyond)
        if is_empty.mean() > 0.5:
            return not self._may_be_blank(side) or (odds[Border.END] > _PLAIN and self._has_lines)
        return bool(odds[Border.END] > -_PLAIN and is_tile.mean() < 0.2)

    def _may_be_blank(self, side: str) -> bool:
        """A blank would have opened any covered cell on that side."""
        return not np.isin(from_side(self._cells, side)[0], (Cell.COVERED, Cell.FLAG)).any()

    def _needs_next_line(self, box: Box, side: str) -> bool:
        """Whether numbers lack mines that a slab beyond them could hold. It looks like a page."""
        is_number = self._cells <= Cell.EIGHT
        is_short = is_number & (around(~is_number) < self._cells)
        has_covered = Cell.COVERED in self._cells
        # A corner's mines may lie beyond the other side.
        if not from_side(is_short, side)[0, 1:-1].any():
            return False
        if _verdict(self._survey, box, side)[Border.CUT] > 0:
            return False
        line = from_side(self._survey.ids(box.grown(side, 1).window), side)[0]
        is_tile, is_empty = self._judge(line)
        is_plain = self._survey.measures.marks[line][:, [Mark.NONE, Mark.FLAG]].sum(axis=1) > 0.9
        return bool((is_plain & ~is_empty & (is_tile | (not has_covered))).mean() > 0.8)

    def _is_walled(self, box: Box, side: str) -> bool:
        """Whether the line on that side has something other than blanks at both its ends."""
        ends = SIDES[2:] if side in SIDES[:2] else SIDES[:2]
        if not all(box.room(end, self._survey.shape) for end in ends):
            return False
        wider = box.grown(ends[0], 1).grown(ends[1], 1)
        line = from_side(self._survey.ids(wider.window), side)[0]
        return not self._judge(line[[0, -1]])[1].any()

    def _judge(self, line: Ids) -> tuple[Mask, Mask]:
        """Which tiles are like this board's, and which are as empty as a blank with no lines."""
        measures = self._survey.measures
        marks, inside = measures.marks[line], measures.inside[line]
        is_bare = marks[:, Mark.NONE] > 0.5
        is_flat = is_bare & (Measures.detail(measures.pattern[line]) < _FEATURELESS) & (inside < 2)

        def has_face_of(ids: Ids) -> Mask:
            if not len(ids):
                return np.zeros(len(line), bool)
            faces = np.unique(measures.face[ids], axis=0)
            return np.asarray(distances(measures.face[line], faces).min(axis=1) < _SAME_FACE)

        is_on_ground = has_face_of(self._opened)
        is_empty = is_flat & is_on_ground
        is_like = (measures.unlikeness(line, self._tiles) < _ALIKE) & (inside > -2)
        is_slab = is_bare & ~is_on_ground & has_face_of(np.append(self._covered, self._flags))
        is_tile = is_like | (inside > 2) | is_slab
        return is_tile & ~is_empty, is_empty
