"""Reads a tile as a person would: what surface is it, and what is written on it, in what colour?

It needs no picture of the game, so it survives other scales, typefaces and compression. Each
account of a tile is given a misfit, where 1 is the most that one measurement may be off.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BeforeValidator, Field

from sweepctl import Cell
from sweepctl.config import Options
from sweepctl.skin import Skin
from sweepctl.vision import CellName, CellReader, Colour, Floats, Tiles
from sweepctl_plugins.vision import measures
from sweepctl_plugins.vision.measures import LEVELS, PERCEIVED, Blots, Surfaces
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
_WORST = 2.4  # misfit that an account may have in all
_LEAD = 0.3  # by which the best account must beat any that means something else

# Play is the same whichever mark a player chose, and however a lost game shows its mines.
_ALIKE = {Cell.QUESTION: Cell.FLAG, Cell.EXPLODED: Cell.MINE, Cell.CROSSED: Cell.MINE}
_MEANING = np.array([_ALIKE.get(cell, cell) for cell in Cell])


class Surface(Options):
    face: OneOrMore[Colour] = Field(description="Its colour; of several, anything in between.")
    rim: OneOrMore[tuple[float, float]] | None = Field(
        default=None,
        description="How much brighter than the face the outer eighth is: top left, bottom right.",
    )
    faint: float = Field(default=26, gt=0, description="Less contrast than this is not ink.")
    texture: float = Field(default=0, ge=0, description="Contrast that it has even when blank.")
    dithered: bool = False
    blank: CellName | None = Field(default=None, description="The cell when nothing is on it.")
    marks: dict[CellName, Literal["any"] | OneOrMore[Colour]] = Field(
        default_factory=dict, description="The cells drawn on it, each with its colour of ink."
    )


class InkOptions(Options):
    surfaces: dict[str, Surface] = Field(min_length=1, max_length=32)
    margin: float = Field(default=0.13, ge=0.06, le=0.35, description="Border that holds no ink.")
    face_tolerance: float = Field(default=22, gt=0)
    rim_tolerance: float = Field(default=36, gt=0)
    outline: float = Field(default=10, ge=0, description="The least contrast of a tile's border.")
    tint_tolerance: float = Field(default=16, gt=0, description="Degrees.")
    shapes: dict[CellName, Literal["any", "flag", "disc", "cross", "question"]] = Field(
        default_factory=dict, description="For marks that lack their usual shape."
    )
    shares: dict[CellName, Annotated[float, Field(gt=0, le=1)]] = Field(
        default_factory=dict, description="How much of a tile a mark covers, where shape fails."
    )


class InkReader(CellReader[InkOptions]):
    model = InkOptions

    def __init__(self, options: InkOptions, skin: Skin) -> None:
        super().__init__(options, skin)
        self._surfaces = list(options.surfaces.values())
        self._dithered = np.array([surface.dithered for surface in self._surfaces])
        self._likely = np.zeros(len(LEVELS), bool)
        for surface in self._surfaces:
            if surface.blank is not None:
                levels, slack = measures.brightness(surface.face), options.face_tolerance / 2
                self._likely |= (levels.min() - slack <= LEVELS) & (levels.max() + slack >= LEVELS)

    def likeness(self, tiles: Tiles) -> Floats:
        return np.asarray(
            0.5 ** self._surface_misfits(self._measure(tiles)).min(axis=0), np.float32
        )

    def read(self, tiles: Tiles) -> NDArray[np.uint8]:
        seen = self._measure(tiles)
        fits = self._surface_misfits(seen)
        smooth = self._dithered[fits.argmin(axis=0)]
        blots = measures.blots(tiles, seen.face, self.options.margin, smooth)
        misfits = np.full((len(Cell), len(tiles)), np.inf, np.float32)
        for surface, fit in zip(self._surfaces, fits, strict=True):
            for cell, misfit in self._accounts(surface, blots):
                misfits[cell] = np.minimum(misfits[cell], fit + misfit)
        cells, best = misfits.argmin(axis=0), misfits.min(axis=0)
        second = np.where(_MEANING[:, None] == _MEANING[cells], np.inf, misfits).min(axis=0)
        sure = (best < _WORST) & (second > best + _LEAD)
        return np.where(sure, cells, Cell.UNKNOWN).astype(np.uint8)

    def _measure(self, tiles: Tiles) -> Surfaces:
        dithered = bool(self._dithered.any())
        return measures.surfaces(tiles, self.options.margin, dithered, self._likely)

    def _surface_misfits(self, seen: Surfaces) -> Floats:
        misfits = []
        for surface in self._surfaces:
            off = _offset(seen.face, surface.face) / self.options.face_tolerance
            misfit = np.square(off).sum(axis=1)
            if surface.rim:
                rims = np.repeat(surface.rim, 2, axis=1)
                # Blur flattens a bevel, and never sharpens it.
                off = _offset(seen.rim, [0.65 * rims[0], *rims]) / self.options.rim_tolerance
                # A frame or a large glyph can spoil one side.
                off = np.square(off)
                misfit += off.sum(axis=1) - np.maximum(off.max(axis=1) - 0.5, 0)
            misfits.append(misfit)
        return np.array(misfits, np.float32) + _lack(seen.outline, self.options.outline)

    def _accounts(self, surface: Surface, blots: Blots) -> Iterator[tuple[Cell, Floats]]:
        """Each cell that a tile of this surface could be, and how badly its ink fits that."""
        faint = surface.faint
        if surface.blank is not None:
            inked = np.maximum(blots.middle / faint, blots.peak / (2.5 * faint)) ** 4
            yield surface.blank, inked + _lack(blots.middle, surface.texture)
        too_slight = _lack(blots.middle, faint) + _lack(blots.share, 0.012)
        for cell, inks in surface.marks.items():
            misfit = too_slight + self._shape_misfit(cell, surface, blots)
            if share := self.options.shares.get(cell):
                misfit += np.square(np.log((blots.share + 1e-6) / share) / 0.3)
            if inks == "any":
                yield cell, misfit + 0.8
                continue
            for ink in inks:
                wanted = (np.array(ink) - np.mean(surface.face, axis=0)) @ PERCEIVED
                contrast = float(np.linalg.norm(wanted)) + 1e-6
                angle = np.degrees(np.arccos(np.clip(blots.tint @ wanted / contrast, -1, 1)))
                # A digit's ink is one colour, but the mix in a flag or mine shifts with the blur.
                tolerance = self.options.tint_tolerance if cell.is_number else 22
                too_pale = _lack(blots.middle, 0.3 * contrast)
                yield cell, misfit + too_pale + np.square(angle / tolerance)

    def _shape_misfit(self, cell: Cell, surface: Surface, blots: Blots) -> Floats:
        if not (own := self._shapes(cell)):
            return np.full(len(blots.shapes), 0.6, np.float32)
        # A digit must beat every other digit and a plain dot, even those that the skin lacks.
        rivals = {shape for mark in surface.marks for shape in self._shapes(mark)}
        if cell.is_number:
            rivals = {*map(SHAPES.index, [*"12345678", "disc"])}
        score = blots.shapes[:, own].max(axis=1)
        behind = blots.shapes[:, list(rivals)].max(axis=1) - score
        return np.asarray(behind / 0.08 + np.square((1 - score) / (0.3 if cell.is_number else 0.5)))

    def _shapes(self, cell: Cell) -> list[int]:
        usual = _SHAPES_OF.get(cell, [cell.symbol])
        names = [self.options.shapes[cell]] if cell in self.options.shapes else usual
        return [SHAPES.index(name) for name in names if name in SHAPES]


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
