"""Finds the parts of a frame that repeat at one pitch both across and down, whatever they show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats

Grey = NDArray[Any]

# Each level of a pyramid is searched in windows of one size, for pitches of about one octave.
_LEVELS = 4
_BLOCK = 32
_WINDOW = 3 * _BLOCK
_PITCHES = range(9, 28)
_LEAST_SCORE = 0.3
_MOST_PATCHES = 12

# A faint line says nearly as much about a lattice as a bold one.
_STRENGTH = np.rint(16 * np.sqrt(np.maximum(np.arange(256) - 1, 0))).astype(np.uint8)


@dataclass(frozen=True)
class Patch:
    """A part of a frame whose edges repeat at one pitch."""

    area: Rect
    pitch: float
    strength: float


def grey(frame: Frame) -> Grey:
    """A frame without its colours."""
    return cv2.cvtColor(frame.pixels, cv2.COLOR_RGB2GRAY)


def upright_edges(picture: Grey, run: int = 6) -> Grey:
    """The edge between each pixel and the one to its left. Dither and noise cancel along `run`."""
    smooth = cv2.blur(picture, (1, run))
    steps = cv2.LUT(cv2.absdiff(smooth[:, 1:], smooth[:, :-1]), _STRENGTH)
    return cv2.copyMakeBorder(steps, 0, 0, 1, 0, cv2.BORDER_CONSTANT, value=0)


def find_patches(frame: Frame) -> list[Patch]:
    """The parts of a frame that repeat, the strongest first."""
    picture = frame.cached(grey)
    patches: list[Patch] = []
    for level in range(_LEVELS):
        if min(picture.shape) < 3 * _PITCHES.start:
            break
        for blocks, pitch, strength in _groups(*_periods(picture)):
            left, top, width, height = (side * _BLOCK << level for side in blocks)
            area = Rect(frame.left + left, frame.top + top, width, height) & frame.rect
            patch = Patch(area, pitch * 2**level, strength * 2**level)
            if not any(_echoes(patch, finer) for finer in patches):
                patches.append(patch)
        half = (picture.shape[1] // 2, picture.shape[0] // 2)
        picture = cv2.resize(picture, half, interpolation=cv2.INTER_AREA)
    patches.sort(key=lambda patch: -patch.strength)
    # Text repeats a little by chance. In a picture with nothing better, so may a tiny board.
    least = min(2.5, patches[0].strength / 4) if patches else 0
    return [patch for patch in patches[:_MOST_PATCHES] if patch.strength >= least]


def _echoes(patch: Patch, other: Patch) -> bool:
    """What repeats every tile also repeats every two, and neighbouring levels overlap."""
    ratio = patch.pitch / other.pitch
    return (
        abs(ratio - round(ratio)) < 0.06 * ratio
        and (patch.area & other.area).area > 0.5 * min(patch.area.area, other.area.area)
        and other.strength > 0.7 * patch.strength
    )


def _periods(picture: Grey) -> tuple[Floats, Floats]:
    """For each window, how well it repeats, and at what pitch."""
    height, width = (max(-(-side // _BLOCK) * _BLOCK, _WINDOW) for side in picture.shape)
    padded = cv2.copyMakeBorder(
        picture, 0, height - picture.shape[0], 0, width - picture.shape[1], cv2.BORDER_REPLICATE
    )
    across = _self_likeness(padded)
    down = _self_likeness(cv2.transpose(padded)).transpose(1, 0, 2)
    both = np.minimum(across, down)
    before, here, after = (both[..., _PITCHES.start + d : _PITCHES.stop + d] for d in (-1, 0, 1))
    peaks = np.where((here >= before) & (here > after), here, 0)
    # Twice the pitch fits as well as the pitch, so take the shortest that fits about as well.
    first = (peaks >= 0.7 * peaks.max(axis=2, keepdims=True)).argmax(axis=2)[..., None]
    low, score, high = (np.take_along_axis(a, first, 2)[..., 0] for a in (before, peaks, after))
    fraction = np.clip((high - low) / (2 * np.maximum(2 * score - low - high, 1e-6)), -0.5, 0.5)
    return score, (first[..., 0] + _PITCHES.start + fraction).astype(np.float32)


def _self_likeness(picture: Grey) -> Floats:
    """The autocorrelation of each window's profile of upright edges."""
    edges = upright_edges(picture)
    bands = edges.reshape(-1, _BLOCK, edges.shape[1]).sum(axis=1, dtype=np.uint16)
    profiles = (bands[:-2] + bands[1:-1] + bands[2:]).astype(np.float32) / _WINDOW
    profiles = cv2.GaussianBlur(profiles, (5, 1), 0.8) - cv2.blur(profiles, (25, 1))
    # One bold line, such as a window's border, must not drown a faint lattice beside it.
    profiles = np.sign(profiles) * np.sqrt(np.abs(profiles))
    windows = np.lib.stride_tricks.sliding_window_view(profiles, _WINDOW, axis=1)[:, ::_BLOCK]
    windows = windows - windows.mean(axis=2, keepdims=True)
    lags = np.arange(_PITCHES.stop + 1)
    sums = np.stack(
        [np.einsum("ijk,ijk->ij", windows[..., n:], windows[..., : _WINDOW - n]) for n in lags], 2
    )
    means = sums / (_WINDOW - lags).astype(np.float32)
    return np.asarray(means / (means[..., :1] + 0.2), np.float32)


def _groups(score: Floats, pitch: Floats) -> Iterator[tuple[Rect, float, float]]:
    """Runs of neighbouring windows that agree: their extent in blocks, pitch and strength."""
    free = score > _LEAST_SCORE
    for _ in range(4 * _MOST_PATCHES):
        if not free.any():
            return
        seed = np.unravel_index(np.where(free, score, 0).argmax(), score.shape)
        alike = free & (np.abs(pitch - pitch[seed]) < 0.07 * pitch[seed])
        _count, labels = cv2.connectedComponents(alike.view(np.uint8))
        group = labels == labels[seed]
        free &= ~group
        left, top, width, height = cv2.boundingRect(group.view(np.uint8))
        blocks = Rect(left, top, width + 2, height + 2)
        yield blocks, float(np.median(pitch[group])), float(score[group].sum())
