"""Turns drawn scenes into what each network learns from."""

from dataclasses import replace
from math import exp, log
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.vision import Floats
from sweepctl_plugins.vision.general.inputs import (
    PITCHES,
    STRIDE,
    Border,
    Mark,
    border_views,
    cut,
    edges,
    views,
)
from sweepctl_plugins.vision.general.train import fonts
from sweepctl_plugins.vision.general.train.games import played
from sweepctl_plugins.vision.general.train.looks import SPARE_MARKS, Look
from sweepctl_plugins.vision.general.train.scenes import SIDES, Scene, draw_scene, spoil

UNSAID = -1
"""The label of what an example does not show either way."""

SCALE = 127
"""Examples are stored as bytes, so many times their values."""

CROP = 80  # pixels a side of an example for the grid network

_KINDS = [
    *range(Cell.UNKNOWN),
    *SPARE_MARKS,
    Cell.ONE,
    Cell.TWO,
    Cell.FLAG,
    Cell.FLAG,
    Cell.COVERED,
    19,
]
_BARE_TILES, _OUTSIDE_TILES = 2, 3  # of each kind, from one scene


def _look(random: Random, least: int, most: int) -> Look:
    typeface = fonts.choose(random, fonts.TRAINING)
    return Look(random, typeface, _between(random, least, most), least_mark=7)


def _between(random: Random, least: float, most: float) -> int:
    return round(exp(random.uniform(log(least), log(most))))


def tile_examples(random: Random) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Views of one scene's tiles. For each: its mark, if it is covered, and if it is inside."""
    look = _look(random, 12, 44)
    kinds, _ = played(random, 7, random.randint(6, 7))
    # A real board would hardly ever show an 8, so scatter every kind over it.
    chosen = random.sample(range(kinds.size), len(_KINDS))
    kinds.flat[chosen] = _KINDS
    for kind in (Cell.ZERO, Cell.COVERED):
        chosen += np.flatnonzero(kinds == kind)[-_BARE_TILES:].tolist()
    scene = draw_scene(random, look, kinds, 40, hints=random.choice([0, 0, 2, 6]))
    if random.random() < 0.25:
        scene = _mottled(random, scene)
    least = max(0.55, 10.5 / look.size[0])
    scene = spoil(
        random, scene, random.choice([1, random.uniform(least, 1), random.uniform(1, 1.5)])
    )

    # From here on the board has a ring of cells round it, which are outside.
    labels, shown = _tile_labels(look, kinds, scene), np.pad(scene.shown, 1).ravel()
    xs, ys = _extended(scene.xs), _extended(scene.ys)
    is_seen = np.outer(*map(_within, (ys, xs), scene.pixels.shape)).ravel()
    spots = [*(divmod(index, kinds.shape[1]) for index in chosen), *scene.hinted]
    inside = [(row + 1) * (len(xs) - 1) + column + 1 for row, column in spots]
    inside = [index for index in inside if is_seen[index] and shown[index] > 0.55]
    outside = np.flatnonzero((shown == 0) & is_seen).tolist()
    which = np.array(inside + random.sample(outside, min(len(outside), _OUTSIDE_TILES)), np.intp)
    if not inside:
        return tile_examples(random)
    xs, ys = (lines + random.gauss(0, 0.035) * (lines[1] - lines[0]) for lines in (xs, ys))
    tiles, said = cut(scene.pixels, xs, ys, which), labels[which]
    # A grid that lies half a cell off must not be read.
    if digits := [index for index in inside if 0 <= labels[index, 0] < Mark.NONE][:1]:
        across, down = random.choice([(0.5, 0), (0, 0.5), (0.5, 0.5)])
        xs, ys = xs + across * (xs[1] - xs[0]), ys + down * (ys[1] - ys[0])
        tiles = np.concatenate([tiles, cut(scene.pixels, xs, ys, np.array(digits))])
        said = np.concatenate([said, [[Mark.CLUTTER, UNSAID, 0]]])
    return np.rint(SCALE * views(tiles)).astype(np.int8), said.astype(np.int8)


def _tile_labels(look: Look, kinds: NDArray[np.uint8], scene: Scene) -> NDArray[np.int64]:
    """Three for each cell. What is outside may be a perfect digit, so its mark is left unsaid."""
    marks = np.array([[look.marks[kind] for kind in row] for row in kinds.tolist()])
    is_bare = marks == Mark.NONE
    is_covered = np.where(is_bare, kinds == Cell.COVERED, UNSAID)
    marks[(scene.hidden > 0.15) | ((scene.pointed_at > 0.3) & ~is_bare)] = UNSAID
    marks[scene.hidden > 0.45] = Mark.CLUTTER
    marks[scene.shown < 0.55] = is_covered[scene.shown < 0.55] = UNSAID
    labels = [np.pad(each, 1, constant_values=UNSAID) for each in (marks, is_covered)]
    return np.stack([*labels, np.pad(scene.shown > 0, 1)], axis=2).reshape(-1, 3)


def _mottled(random: Random, scene: Scene) -> Scene:
    """With faint blotches, as on a glossy, grained or much compressed tile. They are no mark."""
    grain = (scene.xs[1] - scene.xs[0]) * random.uniform(0.08, 0.35)
    size = [round(side / grain) + 1 for side in scene.pixels.shape[:2]]
    blots = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(1, 6), size)
    wide = cv2.resize(blots, scene.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return replace(scene, pixels=(scene.pixels + wide[..., None]).clip(0, 255).astype(np.uint8))


def _extended(lines: Floats) -> Floats:
    return np.array([2 * lines[0] - lines[1], *lines, 2 * lines[-1] - lines[-2]])


def _within(lines: Floats, size: int) -> NDArray[np.bool_]:
    middles = (lines[1:] + lines[:-1]) / 2
    return np.asarray((middles > 0) & (middles < size))


def border_examples(random: Random) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Stretches of each side of a board, and of a line within it. For each, its `Border`."""
    look = _look(random, 12, 36)
    kinds, _ = played(random, random.randint(7, 10), random.randint(7, 10))
    if random.random() < 0.08:
        kinds[:] = Cell.COVERED
    scene = draw_scene(random, look, kinds, 40, cropped=0.5)
    scene = spoil(
        random, scene, random.choice([1, random.uniform(max(0.6, 10 / look.size[0]), 1.4)])
    )
    rows, columns = (np.flatnonzero(scene.shown.max(axis=axis) > 0.5) for axis in (1, 0))
    stretches, labels = [], []
    for side in SIDES:
        last = Border.CUT if side in scene.cut_off else Border.END
        for depth, label, most in ((0, last, 3), (random.choice([1, 1, 2]), Border.MORE, 2)):
            xs, ys = scene.xs[columns[0] : columns[-1] + 2], scene.ys[rows[0] : rows[-1] + 2]
            xs, ys = (lines + random.gauss(0, 0.018) * (lines[1] - lines[0]) for lines in (xs, ys))
            xs = xs[depth * (side == "left") : len(xs) - depth * (side == "right")]
            ys = ys[depth * (side == "top") : len(ys) - depth * (side == "bottom")]
            stretches.append(border_views(scene.pixels, xs, ys, side, most))
            labels += [label] * len(stretches[-1])
    return np.rint(SCALE * np.concatenate(stretches)).astype(np.int8), np.array(labels, np.int8)


def grid_examples(random: Random) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    """Crops of one scene at several sizes, and where in its cell each part lies."""
    look = _look(random, 12, 36)
    kinds, _ = played(random, random.randint(6, 13), random.randint(6, 11))
    if random.random() < 0.12:
        kinds[:] = Cell.COVERED
    scene = draw_scene(random, look, kinds, 40, hints=random.choice([0, 1]))
    scene = spoil(
        random, scene, random.choice([1, random.uniform(max(0.6, 10 / look.size[0]), 1.3)])
    )
    pitch = scene.xs[1] - scene.xs[0]
    wanted = [random.uniform(*PITCHES), pitch if pitch < 24 else _between(random, 8, 24)]
    others = [_between(random, 4, 9), _between(random, 20, 70)]
    scales = [size / pitch for size in wanted for _ in range(3)] + [size / pitch for size in others]
    sized = {scale: _resized(scene, scale) for scale in scales}
    crops = [_crop(random, *sized[scale]) for scale in scales]
    return np.array([crop for crop, _ in crops]), np.array([phases for _, phases in crops])


def _resized(scene: Scene, scale: float) -> tuple[Scene, NDArray[np.uint8]]:
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    pixels = np.asarray(cv2.resize(scene.pixels, None, None, scale, scale, way), np.uint8)
    return replace(scene, pixels=pixels, xs=scene.xs * scale, ys=scene.ys * scale), edges(pixels)


def _crop(
    random: Random, scene: Scene, steps: NDArray[np.uint8]
) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    left, top = (random.randint(-12, max(side - CROP + 12, 0)) for side in steps.shape[:0:-1])
    padded = np.pad(steps, ((0, 0), (12, CROP + 12), (12, CROP + 12)))
    crop = padded[:, top + 12 : top + 12 + CROP, left + 12 : left + 12 + CROP]
    places = STRIDE * (np.arange(CROP // STRIDE) + 0.5)
    across, down = (
        (start + places - lines[0]) / (lines[1] - lines[0])
        for start, lines in ((left, scene.xs), (top, scene.ys))
    )
    rows, columns = (
        np.floor(cells).astype(int).clip(-1, side) + 1
        for cells, side in zip((down, across), scene.shown.shape, strict=True)
    )
    pitch = np.sqrt((scene.xs[1] - scene.xs[0]) * (scene.ys[1] - scene.ys[0]))
    strength = np.interp(pitch, [0.75 * PITCHES[0], *PITCHES, 1.35 * PITCHES[1]], [0, 1, 1, 0])
    is_board = (np.pad(scene.shown, 1)[rows[:, None], columns] > 0.4) * strength
    turns = np.broadcast_arrays(2 * np.pi * across, 2 * np.pi * down[:, None])
    phases = [wave(turn) * is_board for turn in turns for wave in (np.cos, np.sin)]
    return crop.copy(), np.rint(SCALE * np.array(phases)).astype(np.int8)
