"""Fits the lines of a lattice to a patch of a frame, to a fraction of a pixel."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid
from sweepctl_plugins.vision.lattice.repeats import Grey, grey, upright_edges
from sweepctl_plugins.vision.ruler import Ruler, fit_ruler

Evidence = Literal["borders", "digits"]

_HARMONICS = np.arange(1, 5)


@dataclass(frozen=True)
class Lattice:
    """The lines between tiles, across and down, with no end to them."""

    across: Ruler
    down: Ruler

    @classmethod
    def fit(cls, frame: Frame, area: Rect, rough_pitch: float, by: Evidence) -> Self:
        x, y = area.left - frame.left, area.top - frame.top
        picture = frame.cached(grey)[y : y + area.height, x : x + area.width]
        measure = _borders if by == "borders" else _digits
        profiles = [measure(p, rough_pitch) for p in (picture, cv2.transpose(picture))]
        # Tiles are square, or nearly: agree on a pitch first, then let each axis differ a little.
        pitch = _best_pitch(profiles, rough_pitch, 0.07)
        across, down = (
            _ruler(profile, _best_pitch([profile], pitch, 0.02), start)
            for profile, start in zip(profiles, (area.left, area.top), strict=True)
        )
        if by == "digits":  # which lie half way between the borders
            across, down = (replace(r, origin=r.origin + r.pitch / 2) for r in (across, down))
        return cls(across, down)

    def near(self, slip: float) -> list[Self]:
        """The other lattices within so many pixels that a game might draw, the nearest first."""
        pairs = sorted(
            product(self.across.near(slip), self.down.near(slip)),
            key=lambda pair: (
                abs(pair[0].origin - self.across.origin) + abs(pair[1].origin - self.down.origin)
            ),
        )
        return [each for pair in pairs if (each := type(self)(*pair)) != self]

    def grid(self, area: Rect) -> Grid:
        """The tiles that lie within `area`, or all but a sliver of themselves."""
        slack = 0.15 * self.across.pitch
        return Grid(
            self.across.lines(area.left - slack, area.right + slack),
            self.down.lines(area.top - slack, area.bottom + slack),
        )


def _digits(picture: Grey, pitch: float) -> Floats:
    """How much of each column is thin, light strokes."""
    reach = np.ones((round(pitch / 6) | 1,) * 2, np.uint8)
    strokes = cv2.morphologyEx(picture, cv2.MORPH_TOPHAT, reach).astype(np.float32)
    profile = np.square(strokes).mean(axis=0, keepdims=True)
    return np.asarray(np.sqrt(cv2.GaussianBlur(profile, (0, 0), pitch / 10)[0]), np.float64)


def _borders(picture: Grey, pitch: float) -> Floats:
    """How much of each column is edge. Edges as long as a tile outweigh the strokes of digits."""
    edges = upright_edges(picture, 4)
    long = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((round(0.75 * pitch), 1), np.uint8))
    profile = long.mean(axis=0) + 0.05 * edges.mean(axis=0)
    # Frames are bolder than any lattice.
    return np.asarray(np.minimum(profile, np.quantile(profile, 1 - 0.5 / pitch)), np.float64)


def _harmonics(profile: Floats, pitches: Floats) -> NDArray[np.complex128]:
    turns = np.exp(-2j * np.pi * np.arange(len(profile)) / pitches[:, None]).astype(np.complex64)
    wave, sums = (profile - profile.mean()).astype(np.complex64), []
    for _ in _HARMONICS:
        wave = wave * turns
        sums.append(wave.sum(axis=1))
    return np.stack(sums, axis=1).astype(np.complex128)


def _best_pitch(profiles: list[Floats], pitch: float, within: float) -> float:
    longest = max(map(len, profiles))
    step = pitch * pitch / (8 * longest)  # the far line moves by an eighth of a tile
    pitches = pitch + step * np.arange(-(n := int(within * pitch / step) + 1), n + 1)
    power = sum(np.square(np.abs(_harmonics(p, pitches))).sum(axis=1) / len(p) for p in profiles)
    return float(pitches[np.argmax(power)])


def _ruler(profile: Floats, pitch: float, start: int) -> Ruler:
    # The border between tiles is where edges crowd: one line, a bevel, or both sides of a gap.
    shifts = np.linspace(0, pitch, 64, endpoint=False)
    waves = _harmonics(profile, np.array([pitch]))[0] * np.exp(-0.12 * _HARMONICS**2)
    crowding = (waves * np.exp(2j * np.pi * _HARMONICS * shifts[:, None] / pitch)).real.sum(axis=1)
    ruler = Ruler(float(shifts[crowding.argmax()]), pitch)
    for _ in range(2):
        ruler = _refit(profile, ruler)
    origin, pitch = ruler.origin + start, ruler.pitch
    count = len(profile) / pitch
    if not ruler.bend and abs(pitch - round(pitch)) * count < 0.9:
        # Most games draw whole pixels, and the quickest readers count on it.
        origin = round(2 * (origin + (pitch - round(pitch)) * count / 2)) / 2
        pitch = round(pitch)
    return Ruler(origin, pitch, ruler.knee, ruler.bend)


def _refit(profile: Floats, ruler: Ruler) -> Ruler:
    """Slide the average border along each line to see where it really is, and fit those places."""
    numbers = np.arange(int(len(profile) / ruler.pitch) + 1)
    places = ruler.at(numbers)
    inside = (places > 0.3 * ruler.pitch) & (places < len(profile) - 0.3 * ruler.pitch)
    numbers, places = numbers[inside], places[inside]
    if len(numbers) < 4:
        return ruler
    smooth = cv2.GaussianBlur(profile[None], (0, 0), max(ruler.pitch / 20, 0.8))[0]
    span = np.linspace(-0.35, 0.35, 23) * ruler.pitch
    slides = np.linspace(-0.16, 0.16, 33) * ruler.pitch
    spots = places[:, None, None] + slides[:, None] + span
    views = np.interp(spots, np.arange(len(smooth)), smooth)
    views -= views.mean(axis=2, keepdims=True)
    views /= np.linalg.norm(views, axis=2, keepdims=True) + 1e-3
    border = views[:, len(slides) // 2].mean(axis=0)
    match = views @ (border / (np.linalg.norm(border) + 1e-9))
    found, trust = places + slides[match.argmax(axis=1)], np.clip(match.max(axis=1), 0.01, 1) ** 6
    trust = np.maximum(trust / trust.max(), 0.01)
    fitted = fit_ruler(numbers, found, trust)
    return fitted if fitted.bend or abs(fitted.pitch / ruler.pitch - 1) < 0.05 else ruler
