"""Turns scenes into what the grid network learns from."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from sweepctl.vision import Floats
from sweepctl_plugins.vision.general.views import (
    PITCHES,
    STRIDE,
    edges,
)
from sweepctl_training.vision import damage, fonts
from sweepctl_training.vision.looks import Look
from sweepctl_training.vision.sampling import SCALE, any_scale, any_scene, any_size

CROP = 80
"""Pixels a side of an example for the grid network."""


def grid_examples(random: Random) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    """Crops of one scene at several sizes, and where in its cell each part lies."""
    side = any_size(random, 12, 32)
    look = Look(random, fonts.choose(random, fonts.TRAINING), side, least_mark=6)
    scene, _ = any_scene(random, look)
    pixels = scene.pixels
    matrix: Floats = np.eye(3)
    if random.random() < 0.3:
        pixels, matrix = damage.tilted(random, pixels)
        pixels = damage.through_a_lens(random, pixels, side)
    else:
        scene = damage.spoil(random, scene, any_scale(random, side))
        pixels = scene.pixels
    width = scene.xs[1] - scene.xs[0]
    height = scene.ys[1] - scene.ys[0]
    to_cells = np.linalg.inv(
        matrix @ [[width, 0, scene.xs[0]], [0, height, scene.ys[0]], [0, 0, 1]]
    )
    pitch = np.sqrt(width * height)
    wanted = [random.uniform(*PITCHES), pitch if pitch < 24 else any_size(random, 8, 24)]
    others = [any_size(random, 4, 9), any_size(random, 20, 60)]
    crops = []
    for size in wanted + others:
        scale = size / pitch
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        steps = edges(np.asarray(cv2.resize(pixels, None, None, scale, scale, way), np.uint8))
        strength = np.interp(size, [0.75 * PITCHES[0], *PITCHES, 1.35 * PITCHES[1]], [0, 1, 1, 0])
        is_board = (scene.shown > 0.4) * strength
        for _ in range(4 if size in wanted else 1):
            crops.append(
                _crop(random, steps, to_cells @ np.diag([1 / scale, 1 / scale, 1]), is_board)
            )
    return np.array([crop for crop, _ in crops]), np.array([phases for _, phases in crops])


def _crop(
    random: Random, steps: NDArray[np.uint8], to_cells: Floats, is_board: Floats
) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    left, top = (random.randint(-12, max(side - CROP + 12, 0)) for side in steps.shape[:0:-1])
    padded = np.pad(steps, ((0, 0), (12, CROP + 12), (12, CROP + 12)))
    crop = padded[:, top + 12 : top + 12 + CROP, left + 12 : left + 12 + CROP]
    places = STRIDE * (np.arange(CROP // STRIDE) + 0.5)
    points = np.dstack(np.meshgrid(left + places, top + places))
    across, down = cv2.perspectiveTransform(points, to_cells).transpose(2, 0, 1)
    rows = np.floor(down).astype(int).clip(-1, is_board.shape[0]) + 1
    columns = np.floor(across).astype(int).clip(-1, is_board.shape[1]) + 1
    strength = np.pad(is_board, 1)[rows, columns]
    phases = [
        wave(2 * np.pi * turn) * strength for turn in (across, down) for wave in (np.cos, np.sin)
    ]
    return crop.copy(), np.rint(SCALE * np.array(phases)).astype(np.int8)
