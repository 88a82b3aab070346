"""Reads a tile as a person would: what surface is it, and what is written on it, in what colour?

It needs no picture of the game, so it survives other scales, typefaces and compression. Each
account of a tile is given a misfit, where 1 is the most that one measurement may be off.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BeforeValidator, Field, PositiveFloat

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.skin import Skin
from sweepctl.vision import CellName, CellReader, Colour, Floats, Tiles, distances
from sweepctl_plugins.vision import measures
from sweepctl_plugins.vision.measures import LEVELS, PERCEIVED, Blots
from sweepctl_plugins.vision.shapes import SHAPES


def _as_list(value: object) -> object:
    is_list = isinstance(value, list) and all(isinstance(each, str | list) for each in value)
    return value if is_list else [value]


T = TypeVar("T")
OneOrMore = Annotated[tuple[T, ...], BeforeValidator(_as_list), Field(min_length=1, max_length=16)]

_SHAPES_OF = {
    Cell.FLAG: ["flag"],
    Cell.QUESTION: ["question"],
    Cell.MINE: ["disc"],
    Cell.EXPLODED: ["disc"],
    Cell.CROSSED: ["cross", "disc"],
}
_DIGITS_AND_DOT = [SHAPES.index(shape) for shape in (*"12345678", "disc")]
_WORST = 2.0  # misfit that an account may have in all
_WORST_WITH_A_TWIN = 4
_WORST_SIDE = 1.3
_MIXED_TINT = 19  # degrees
_LEAD = 0.3  # by which the best account must beat any that means something else

# Play is the same whichever mark a player chose, and however a lost game shows its mines.
_ALIKE = {Cell.QUESTION: Cell.FLAG, Cell.EXPLODED: Cell.MINE, Cell.CROSSED: Cell.MINE}
_MEANING = np.array([_ALIKE.get(cell, cell) for cell in Cell])


class Surface(Options):
    face: OneOrMore[Colour] = Field(description="Its colour; of several, anything in between.")
    rim: OneOrMore[tuple[float, float] | tuple[float, float, float, float]] | None = Field(
        default=None,
        description="The outer eighth's brightness less the face's: for two sides or all four.",
    )
    faint: float = Field(default=26, gt=0, description="Less contrast than this is not ink.")
    texture: float = Field(default=0, ge=0, description="Contrast that it has even when blank.")
    rarity: float = Field(default=0, ge=0, le=1, description="A handicap, as for a hover.")
    dithered: bool = False
    blank: CellName | None = Field(default=None, description="The cell when nothing is on it.")
    marks: dict[CellName, Literal["any"] | OneOrMore[Colour]] = Field(
        default_factory=dict, description="The cells drawn on it, each with its colour of ink."
    )


class InkOptions(Options):
    surfaces: dict[str, Surface] = Field(min_length=1, max_length=32)
    margin: float = Field(default=0.13, ge=0.06, le=0.35, description="Border that holds no ink.")
    border: float | None = Field(default=None, ge=0.06, le=0.35, description="If not the margin.")
    light_tolerance: PositiveFloat = 13
    hue_tolerance: PositiveFloat = 40
    rim_tolerance: PositiveFloat | tuple[PositiveFloat, PositiveFloat] = 36
    outline: float = Field(default=10, ge=0, description="The least contrast of a tile's border.")
    tint_tolerance: float = Field(default=16, gt=0, description="Degrees.")
    shapes: dict[CellName, Literal["any", "flag", "disc", "cross", "question"]] = Field(
        default_factory=dict, description="For marks that lack their usual shape."
    )
    contrasts: dict[CellName, PositiveFloat] = Field(
        default_factory=dict, description="How much a mark stands out, where shape cannot tell."
    )


class _Fits(NamedTuple):
    """How each tile fits each surface."""

    strict: Floats
    tolerant: Floats  # with the worst side excused, which a frame or a large glyph can spoil
    dullness: Floats  # a slight preference for a crisp bevel, which is what lines a grid up
    faces: Floats  # without the tint that JPEG gives a face from the ink on it


class InkReader(CellReader[InkOptions]):
    model = InkOptions

    def __init__(self, options: InkOptions, skin: Skin) -> None:
        super().__init__(options, skin)
        self._surfaces = list(options.surfaces.values())
        self._dithered = np.array([surface.dithered for surface in self._surfaces])
        self._rims = [_rims(surface) for surface in self._surfaces]
        self._likely = {surface.dithered: np.zeros(len(LEVELS), bool) for surface in self._surfaces}
        for surface in self._surfaces:
            if surface.blank is not None:
                levels = measures.brightness(surface.face)
                off = np.abs(LEVELS - np.clip(LEVELS, levels.min(), levels.max()))
                self._likely[surface.dithered] |= off <= 0.85 * options.light_tolerance

    def likeness(self, tiles: Tiles) -> Floats:
        fits = self._fit_surfaces(tiles)
        return np.asarray(0.5 ** (fits.tolerant + fits.dullness).min(axis=0), np.float32)

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        cells, best, second = self._best_accounts(tiles)
        sure = (best < _WORST) & (second > best + _LEAD)
        if sure.any() and (close := ~sure & (best < _WORST_WITH_A_TWIN)).any():
            sure[close] = _has_twin(tiles, cells, close, sure)
        return np.where(sure, cells, Cell.UNKNOWN).astype(np.uint8)

    def confidence(self, tiles: Tiles) -> Floats:
        _, best, second = self._best_accounts(tiles)
        return np.asarray(np.clip(np.minimum(_WORST - best, second - best - _LEAD) / _WORST, 0, 1))

    def _best_accounts(self, tiles: Tiles) -> tuple[NDArray[np.intp], Floats, Floats]:
        """The likeliest cell, its misfit, and that of the best that means something else."""
        strict, tolerant, _, faces = self._fit_surfaces(tiles)
        nearest, each = strict.argmin(axis=0), np.arange(len(tiles))
        smooth = self._dithered[nearest]
        blots = measures.blots(tiles, faces[nearest, each], self.options.margin, smooth)
        # What no surface explains is forgiven; what tells one from another is not.
        fits = strict - (strict - tolerant)[nearest, each]
        misfits = np.full((len(Cell), len(tiles)), np.inf, np.float32)
        for surface, fit in zip(self._surfaces, fits, strict=True):
            for cell, misfit in self._accounts(surface, blots):
                # A mark speaks for itself, and disturbs the measure of what it lies on.
                weight = 1 if cell is surface.blank else 0.6
                misfits[cell] = np.minimum(misfits[cell], weight * fit + misfit)
        cells, best = misfits.argmin(axis=0), misfits.min(axis=0)
        second = np.where(_MEANING[:, None] == _MEANING[cells], np.inf, misfits).min(axis=0)
        return cells, best, second

    def _fit_surfaces(self, tiles: Tiles) -> _Fits:
        fits = []
        measured = {
            dithered: measures.surfaces(
                tiles, self.options.border or self.options.margin, dithered, likely
            )
            for dithered, likely in self._likely.items()
        }
        slack = _each_side(self.options.rim_tolerance)
        for surface, rims in zip(self._surfaces, self._rims, strict=True):
            seen = measured[surface.dithered]
            off = _offset(seen.face, surface.face)
            lighter = measures.brightness(off)[:, None]
            misfit = np.square(lighter[:, 0] / self.options.light_tolerance)
            misfit += np.square((off - lighter) / self.options.hue_tolerance).sum(axis=1)
            misfit += surface.rarity + _lack(seen.outline, self.options.outline)
            strict = tolerant = misfit
            dull = np.zeros_like(misfit)
            if len(rims):
                sides = np.square((seen.rim.T[:, None] - rims.T[..., None]) / slack[:, None, None])
                sides = np.minimum(sides, _WORST_SIDE)
                whole = sides.sum(axis=0)
                strict = misfit + whole.min(axis=0)
                tolerant = misfit + (whole - np.maximum(sides.max(axis=0) - 0.4, 0)).min(axis=0)
                dull = whole[0] + seen.spill / 4
            face = seen.face - off + lighter * (not surface.dithered)
            fits.append((strict, tolerant, 0.06 * dull, face))
        return _Fits(*map(np.array, zip(*fits, strict=True)))

    def _accounts(self, surface: Surface, blots: Blots) -> Iterator[tuple[Cell, Floats]]:
        """Each cell that a tile of this surface could be, and how badly its ink fits that."""
        faint = surface.faint
        if surface.blank is not None:
            inked = np.maximum(blots.middle / faint, blots.peak / (2.5 * faint)) ** 4
            yield surface.blank, inked + _lack(blots.middle, surface.texture)
        too_slight = _lack(blots.middle, faint) + _lack(blots.share, 0.012)
        for cell, inks in surface.marks.items():
            misfit = too_slight + self._shape_misfit(cell, surface, blots)
            if cell is Cell.FLAG:
                misfit += _lack(blots.share / (1 - 2 * self.options.margin) ** 2, 0.1)
            if cell.is_covered:  # black and white together are the mouse pointer
                misfit += np.maximum(blots.glare / 52, 0) ** 6
            if depth := self.options.contrasts.get(cell):
                misfit += np.square((blots.middle - depth) / (0.25 * depth))
            if inks == "any":
                yield cell, misfit + 0.8
                continue
            for ink in inks:
                wanted = (np.array(ink) - np.mean(surface.face, axis=0)) @ PERCEIVED
                contrast = float(np.linalg.norm(wanted)) + 1e-6
                angle = np.degrees(np.arccos(np.clip(blots.tint @ wanted / contrast, -1, 1)))
                # The mix in a mark of two colours shifts with the blur.
                mixed = cell in (Cell.FLAG, Cell.CROSSED)
                tolerance = _MIXED_TINT if mixed else self.options.tint_tolerance
                too_pale = _lack(blots.middle, 0.3 * contrast)
                too_bold = _lack(contrast / (blots.middle + 1), 0.5) if cell.is_number else 0
                yield cell, misfit + too_pale + too_bold + np.square(angle / tolerance)

    def _shape_misfit(self, cell: Cell, surface: Surface, blots: Blots) -> Floats:
        if not (own := self._shapes(cell)):
            return np.full(len(blots.shapes), 0.6, np.float32)
        score = blots.shapes[:, own].max(axis=1)
        if cell.is_number:
            # It must beat every other digit and a plain dot, even those that the skin lacks.
            behind = blots.shapes[:, _DIGITS_AND_DOT].max(axis=1) - score
            slack = min(0.26, 4.4 / self.options.tint_tolerance)  # loose on colour, strict on shape
            solid = np.maximum(blots.shapes[:, _DIGITS_AND_DOT[-1]] - 0.93, 0) / 0.03
            return np.asarray(behind / 0.08 + np.square((1 - score) / slack) + np.square(solid))
        # Flags and mines differ from game to game far more than digits do.
        rivals = [shape for mark in surface.marks for shape in self._shapes(mark)]
        behind = blots.shapes[:, rivals].max(axis=1) + blots.shapes.max(axis=1) - 2 * score
        return np.asarray(
            behind / 0.16 + np.square((1 - score) / (0.25 if cell is Cell.MINE else 0.5))
        )

    def _shapes(self, cell: Cell) -> list[int]:
        usual = _SHAPES_OF.get(cell, [cell.symbol])
        names = [self.options.shapes[cell]] if cell in self.options.shapes else usual
        return [SHAPES.index(name) for name in names if name in SHAPES]


def _has_twin(
    tiles: Tiles, cells: NDArray[np.intp], close: NDArray[np.bool_], sure: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Settles close calls: is the tile much nearer to a sure one of its kind than to any other?"""
    soft = tiles.soft(16, 0.045, 0)
    known = np.flatnonzero(sure)[:: sure.sum() // 2000 + 1]
    distance = distances(soft[close], soft[known])
    alike = cells[close, None] == cells[known]
    twin, rival = (np.where(kind, distance, 1).min(axis=1) for kind in (alike, ~alike))
    return np.asarray((twin < 0.048) & (twin < 0.7 * rival))


def _rims(surface: Surface) -> Floats:
    """Every rim that a surface may show, the crispest first. Blur only ever flattens a bevel."""
    if not surface.rim:
        return np.empty((0, 4), np.float32)
    stops = [_each_side(rim) for rim in surface.rim]
    legs = [(stops[0], 0.65 * stops[0]), *pairwise(stops)]
    return np.concatenate([np.linspace(*leg, 8, dtype=np.float32) for leg in legs])


def _each_side(figures: float | tuple[float, ...]) -> Floats:
    return np.repeat(np.asarray(figures, np.float32), 4 // np.size(figures))


def _lack(seen: Floats, least: float) -> Floats:
    """The misfit of having less than `least`, which soon vanishes on having more."""
    return np.asarray(np.minimum(least / (seen + 1e-4), 9) ** 4, np.float32)


def _offset(points: Floats, path: ArrayLike) -> Floats:
    """To each point from the nearest place on a path of straight legs."""
    stops = np.array(path, np.float32)
    if len(stops) == 1:
        return np.asarray(points - stops)
    legs = np.diff(stops, axis=0)
    away = points[:, None] - stops[:-1]
    along = np.clip((away * legs).sum(axis=2) / (np.square(legs).sum(axis=1) + 1e-6), 0, 1)
    away -= along[..., None] * legs
    return np.asarray(away[np.arange(len(points)), np.square(away).sum(axis=2).argmin(axis=1)])
