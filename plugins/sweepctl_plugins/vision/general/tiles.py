"""Measures the tiles of a grid: what the network sees on each, and how alike any two are."""

from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl.desktop import Frame, Pixels
from sweepctl.vision import Floats, Grid, distances
from sweepctl_plugins.vision.general.bars import clear_of_bars
from sweepctl_plugins.vision.general.inputs import (
    CELL,
    COVERED,
    INSIDE,
    MARGIN,
    VIEW,
    Mark,
    cut,
    views,
)
from sweepctl_plugins.vision.general.masks import Mask
from sweepctl_plugins.vision.general.networks import classify

Ids = NDArray[np.intp]

_BATCH = 512
_MOST_COMPARED = 600
_SMALL = 8  # pixels a side at which surfaces are compared
_SHAPE = 10  # and marks
_PLACES = np.linspace(-0.3, 0.3, _SHAPE)  # of those pixels, in cells from the middle
_SMALL_MARK = 0.135  # the radius of a digit a third of a cell high
_SAME_FACE, _SAME_PATTERN = 5, 2.5  # levels of colour
_SLIP = 0.4  # of a pattern's strength: how much it changes when a tile is cut a little askew

WHOLE = np.ones((_SMALL, _SMALL), bool)
RIM = np.pad(~WHOLE[2:, 2:], 1, constant_values=True)
MIDDLE = np.pad(WHOLE[4:, 4:], 2)
"""Parts of a tile's miniature."""


def _shrinker(before: int, after: int, blur: float) -> Floats:
    smooth = cv2.GaussianBlur(np.eye(before, dtype=np.float32), (0, 1), blur)
    return np.asarray(
        cv2.resize(smooth, (after, before), interpolation=cv2.INTER_AREA).T, np.float32
    )


_TO_SMALL = _shrinker(CELL, _SMALL, 1.2)
_TO_SHAPE = _shrinker(VIEW - 8, _SHAPE, 0.9)


@dataclass(frozen=True)
class Measures:
    """One row for each different picture of a tile."""

    marks: Floats
    """The chance of each `Mark`."""
    covered: Floats
    inside: Floats
    """These two are the network's log odds."""
    face: Floats
    """The usual colour."""
    pattern: Floats
    """By colour, y and x: the tile in miniature, less its face."""
    shape: Floats
    """The middle of the tile, as the network is shown it."""

    @classmethod
    def of(cls, tiles: Pixels) -> Self:
        """From tiles with their margins."""
        seen = views(tiles)
        logits = classify(seen)
        own = tiles[:, MARGIN:-MARGIN, MARGIN:-MARGIN].transpose(0, 3, 1, 2)
        ranked = np.sort(own[..., 3:-3:2, 3:-3:2].reshape(len(own), 3, -1))
        face = ranked[..., ranked.shape[2] // 2].astype(np.float32)
        small = _TO_SMALL @ np.ascontiguousarray(own, np.float32) @ _TO_SMALL.T
        shape = _TO_SHAPE @ seen[..., 4:-4, 4:-4] @ _TO_SHAPE.T
        marks, pattern = _chances(logits[:, :COVERED]), small - face[..., None, None]
        return cls(marks, logits[:, COVERED], logits[:, INSIDE], face, pattern, shape)

    def unlikeness(self, these: Ids, those: Ids, part: Mask = WHOLE) -> Floats:
        """How far each of these tiles is from the nearest of those. Under 1, they are alike.

        Only that part of their miniatures is compared.
        """
        if not len(these) or not len(those):
            return np.full(len(these), np.inf)
        these, back = np.unique(these, return_inverse=True)
        those = np.unique(those)
        those = those[:: len(those) // _MOST_COMPARED + 1]
        pieces = np.array_split(these, len(these) // _MOST_COMPARED + 1)
        return np.concatenate([self._apart(some, those, part).min(axis=1) for some in pieces])[back]

    def ink_centres(self, ids: Ids) -> Floats:
        """How far down and across from its tile's middle each mark lies, in cells."""
        ink = np.square(self.shape[ids]).sum(axis=1)
        sums = np.stack([ink.sum(axis=2) @ _PLACES, ink.sum(axis=1) @ _PLACES], axis=1)
        return np.asarray(sums / ink.sum(axis=(1, 2))[:, None])

    def ink_radii(self) -> Floats:
        """How far each tile's ink is from its middle on the whole, in cells."""
        ink, squares = np.square(self.shape).sum(axis=1), np.square(_PLACES)
        return np.asarray(
            np.sqrt(
                (ink * (squares[:, None] + squares)).sum(axis=(1, 2))
                / (ink.sum(axis=(1, 2)) + 1e-9)
            )
        )

    def _apart(self, these: Ids, those: Ids, part: Mask) -> Floats:
        patterns = [self.pattern[ids][..., part] for ids in (these, those)]
        here, there = (self.detail(each) for each in patterns)
        allowed = _SAME_PATTERN + _SLIP * np.minimum(here[:, None], there)
        faces = distances(self.face[these], self.face[those]) / _SAME_FACE
        return np.asarray(np.hypot(faces, distances(*patterns) / allowed))

    @staticmethod
    def detail(patterns: Floats) -> Floats:
        """How strong each pattern is, in levels of colour."""
        return np.asarray(np.sqrt(np.square(patterns).mean(axis=tuple(range(1, patterns.ndim)))))


class Survey:
    """The tiles between some lines of a picture. Each is measured once, when first asked for."""

    def __init__(self, pixels: Pixels, xs: Floats, ys: Floats) -> None:
        self.pixels, self.xs, self.ys = pixels, xs, ys
        self.shape = len(ys) - 1, len(xs) - 1
        self._ids = np.full(self.shape, -1)
        self._known: dict[int, int] = {}
        self._parts: list[Measures] = []

    @property
    def measures(self) -> Measures:
        """Of every tile that `ids` has been asked for."""
        if len(self._parts) > 1:
            columns = (
                [getattr(part, each.name) for part in self._parts] for each in fields(Measures)
            )
            self._parts = [Measures(*map(np.concatenate, columns))]
        return self._parts[0]

    def lines(self, window: tuple[slice, slice]) -> tuple[Floats, Floats]:
        """The xs and the ys round the cells in a window."""
        rows, columns = window
        return self.xs[columns.start : columns.stop + 1], self.ys[rows.start : rows.stop + 1]

    def ids(self, window: tuple[slice, slice]) -> Ids:
        """For each cell in a window, its row of `measures`."""
        is_wanted = np.zeros(self.shape, bool)
        is_wanted[window] = self._ids[window] < 0
        across, down, new = _spans(self.xs), _spans(self.ys), []
        for row, column in np.argwhere(is_wanted).tolist():
            (xs, x), (ys, y) = across[column], down[row]
            key = hash((self.pixels[ys, xs].tobytes(), x, y))
            if key not in self._known:
                self._known[key] = len(self._known)
                new.append(row * self.shape[1] + column)
            self._ids[row, column] = self._known[key]
        for start in range(0, len(new), _BATCH):
            some = np.array(new[start : start + _BATCH])
            self._parts.append(self._measure(some))
        return self._ids[window]

    def _measure(self, cells: Ids) -> Measures:
        """A small or doubtful mark gets a second look: closer, and in its clearest colour."""
        measures = Measures.of(cut(self.pixels, self.xs, self.ys, cells))
        marks, is_small = measures.marks, measures.ink_radii() < _SMALL_MARK
        is_marked = (marks[:, Mark.NONE] < 0.9) & (marks[:, Mark.CLUTTER] < 0.5)
        is_unsure = marks.max(axis=1) < 0.9995
        for zoom, weight, which in ((1.6, 0.7, is_small), (1.1, 0.4, ~is_small & is_unsure)):
            if (which := which & is_marked).any():
                seen = views(cut(self.pixels, self.xs, self.ys, cells[which], zoom))
                clearest = np.square(seen[..., 6:-6, 6:-6]).sum(axis=(2, 3)).argmax(axis=1)
                grey = seen[np.arange(len(seen)), clearest][:, None].repeat(3, axis=1)
                again = classify(np.concatenate([seen, grey]))[:, :COVERED].reshape(
                    2, len(seen), -1
                )
                marks[which] = _chances(
                    (1 - weight) * np.log(marks[which] + 1e-9) + weight * again.mean(axis=0)
                )
        return measures


def _chances(logits: Floats) -> Floats:
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)))


def _spans(lines: Floats) -> list[tuple[slice, float]]:
    """The pixels of each cell with its margins, and how far between two pixels it starts."""
    margin = (lines[1] - lines[0]) * MARGIN / CELL
    return [
        (slice(max(round(start - margin), 0), round(stop + margin)), round(start % 1, 1))
        for start, stop in pairwise(lines.tolist())
    ]


def measure_grid(frame: Frame, grid: Grid) -> tuple[Measures, Ids]:
    """The measures of a grid's tiles, and each cell's row of them."""
    clear = clear_of_bars(frame, grid)
    if clear == frame.rect and (known := frame.cached(measured).get((grid.xs, grid.ys))):
        return known
    frame = frame.crop(clear)
    survey = Survey(frame.pixels, np.subtract(grid.xs, frame.left), np.subtract(grid.ys, frame.top))
    ids = survey.ids(np.s_[:, :])
    return survey.measures, ids


def measured(_frame: Frame) -> dict[tuple[tuple[float, ...], ...], tuple[Measures, Ids]]:
    """Cached on a frame, it keeps what the locator measured for the reader, by the grid's lines."""
    return {}
