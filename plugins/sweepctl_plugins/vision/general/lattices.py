"""Finds where cells repeat, at what pitch, and where the lines between them fall."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from math import ceil

import cv2
import numpy as np

from sweepctl.desktop import Pixels, Rect
from sweepctl.vision import Floats
from sweepctl_plugins.vision.general.inputs import PITCHES, STRIDE
from sweepctl_plugins.vision.general.networks import phases
from sweepctl_plugins.vision.ruler import Ruler, fit_ruler

_SURE = 0.4  # the length of the network's answer where it sees cells
_LEAST_CELLS = 2
_LEAST_AGREEMENT = 0.6
_FEW_CELLS = 6


@dataclass(frozen=True)
class Spacing(Ruler):
    """One axis's lines. They are rough if so few cells were seen that far lines may be astray."""

    is_rough: bool = False

    def covering(self, length: int) -> Floats:
        """Those round every cell of which more than half is in a picture of that length."""
        return np.array(self.lines(-self.pitch / 2, length + self.pitch / 2))

    def slip(self, lines: Floats) -> float:
        """How far the furthest of some lines is from one of these, in cells."""
        own = np.array(self.lines(lines[0] - self.pitch, lines[-1] + self.pitch))
        return float(np.abs(lines[:, None] - own).min(axis=1).max() / self.pitch)


@dataclass(frozen=True)
class Field:
    """The grid network's answers for a picture, `step` of its pixels apart."""

    phases: Floats
    step: int

    def fit(self, area: Rect, near: "Lattice | None" = None) -> "Lattice":
        """The lattice that agrees best with the answers in an area."""
        left, top = (max(round(start / self.step), 0) for start in area[:2])
        part = self.phases[
            :, top : ceil(area.bottom / self.step), left : ceil(area.right / self.step)
        ]
        part = part * np.minimum(np.hypot(*part[:2]), np.hypot(*part[2:])) ** 2
        before = (near.across, near.down) if near else (None, None)
        across, seen_across = self._spacing(part[:2].sum(axis=1), left, before[0])
        down, seen_down = self._spacing(part[2:].sum(axis=2), top, before[1])
        seen = min(seen_across, seen_down)
        is_even = seen > _LEAST_AGREEMENT * np.hypot(*part[:2]).sum()
        cells = is_even * seen * self.step**2 / across.pitch / down.pitch
        return Lattice(across, down, area, cells, self)

    def _spacing(self, sums: Floats, start: int, near: Spacing | None) -> tuple[Spacing, float]:
        """The strongest frequency among the answers along one axis, and its strength."""
        waves = sums[0] + 1j * sums[1]
        spectrum = np.fft.fft(waves, size := 1 << (128 * len(waves)).bit_length())
        least, most = (
            pitch * self.step / STRIDE for pitch in (0.65 * PITCHES[0], 1.5 * PITCHES[1])
        )
        if near:
            least, most = 0.93 * near.pitch, 1.07 * near.pitch
        slowest, fastest = (round(size * self.step / pitch) for pitch in (most, least))
        best = slowest + int(np.abs(spectrum[slowest : fastest + 1]).argmax())
        pitch, places = size * self.step / best, (start + 0.5 + np.arange(len(waves))) * self.step
        origin = places[0] - np.angle(spectrum[best]) / (2 * np.pi) * pitch
        # A far corner of a slab shows where a cell is, but not how many lie between.
        shares = np.cumsum(np.square(np.abs(waves)) + 1e-9)
        first, middle, last = np.interp(np.array([0.15, 0.5, 0.85]) * shares[-1], shares, places)
        count = (last - first) / 0.7 / pitch
        origin += round((middle - origin) / pitch) * pitch
        if count >= _FEW_CELLS and abs(pitch - round(pitch)) * count < 0.05 * pitch:
            # Most games draw whole pixels, and then equal tiles are cut out equal.
            origin, pitch = round(origin), round(pitch)
        even = Spacing(float(origin), pitch, is_rough=bool(count < _FEW_CELLS))
        return _bent(even, waves, places) if near else even, float(abs(spectrum[best]))


def _bent(even: Spacing, waves: Floats, places: Floats) -> Spacing:
    """With a knee, if the answers at these places put the first cells at another pitch."""
    turns = (places - even.origin) / even.pitch
    numbers, nearest = np.unique(np.rint(turns).astype(np.intp), return_inverse=True)
    if len(numbers) <= _FEW_CELLS:
        return even
    rests = np.zeros(len(numbers), complex)
    np.add.at(rests, nearest, waves * np.exp(-2j * np.pi * turns))
    found = even.at(numbers) - np.angle(rests) / (2 * np.pi) * even.pitch
    fitted = fit_ruler(numbers, found, np.abs(rests) / (np.abs(rests).max() + 1e-9) + 0.01)
    return Spacing(*astuple(fitted)) if fitted.bend else even


@dataclass(frozen=True)
class Lattice:
    """Lines across a whole picture. About `cells` cells in `area` bear them out."""

    across: Spacing
    down: Spacing
    area: Rect
    cells: float
    field: Field


def find_lattices(pixels: Pixels) -> list[Lattice]:
    """The best supported first."""
    found: list[Lattice] = []
    step = STRIDE
    while min(pixels.shape[:2]) >= 2.5 * PITCHES[0]:
        field = Field(phases(pixels), step)
        found += (field.fit(area) for area in _areas(field))
        height, width = (side // 2 for side in pixels.shape[:2])
        even = pixels[: 2 * height, : 2 * width]
        pixels = np.asarray(
            cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8
        )
        step *= 2
    return sorted(
        (each for each in found if each.cells > _LEAST_CELLS),
        key=lambda each: -each.cells * each.across.pitch,
    )


def _areas(field: Field) -> Iterator[Rect]:
    """The box round each patch where the network sees cells."""
    power = np.square(field.phases)
    is_sure = np.minimum(power[0] + power[1], power[2] + power[3]) > _SURE**2
    boxes = cv2.connectedComponentsWithStats(is_sure.view(np.uint8))[2][1:]
    for *box, area in boxes.tolist():
        if area > _LEAST_CELLS * (PITCHES[0] / STRIDE) ** 2:
            yield Rect(*(side * field.step for side in box))
