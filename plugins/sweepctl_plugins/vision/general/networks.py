"""Runs the three shipped networks through OpenCV. The package `train` makes their weights."""

from functools import cache
from importlib.resources import files
from threading import Lock

import cv2
import numpy as np

from sweepctl.desktop import Pixels
from sweepctl.vision import Floats
from sweepctl_plugins.vision.general.inputs import STRIDE, edges

_PIECE = 640  # pixels a side that are shown at a time, which bounds the memory
_OVERLAP = 24  # as far as the grid network sees
_FLAT = 20  # an edge weaker than this is no line

_lock = Lock()  # a network holds its input between two calls


@cache
def _network(name: str) -> cv2.dnn.Net:
    weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def _run(name: str, batch: Floats) -> Floats:
    with _lock:
        network = _network(name)
        network.setInput(batch)
        return np.array(network.forward())


def classify(views: Floats) -> Floats:
    """For each tile's view: the logits of the marks, then `COVERED` and `INSIDE`."""
    return _run("tiles", views)


def judge_border(views: Floats) -> Floats:
    """For each stretch of a board's side, the log of the chance of each `Border`."""
    logits = _run("borders", views)
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))


def phases(pixels: Pixels) -> Floats:
    """Where in its cell each part of a picture lies: a cosine and a sine across, then down.

    They are near 0 where the picture shows no board with cells of about `PITCHES` pixels.
    """
    height, width = (side // STRIDE * STRIDE for side in pixels.shape[:2])
    found = np.zeros((4, height // STRIDE, width // STRIDE), np.float32)
    for rows, kept_rows in _pieces(height):
        for columns, kept_columns in _pieces(width):
            steps = edges(pixels[rows, columns])
            if steps.max(axis=(1, 2)).min() > _FLAT:
                answer = _run("grid", steps[None] * np.float32(1 / 127))[0]
                place = found[:, rows.start // STRIDE :, columns.start // STRIDE :]
                place[:, kept_rows, kept_columns] = answer[:, kept_rows, kept_columns]
    return found


def _pieces(length: int) -> list[tuple[slice, slice]]:
    """Overlapping spans of pixels, and the part of each one's answer to keep."""
    count, pieces = -(-length // _PIECE), []
    for n in range(count):
        start, stop = (length * end // count // STRIDE * STRIDE for end in (n, n + 1))
        first = max(start - _OVERLAP, 0)
        kept = slice((start - first) // STRIDE, (stop - first) // STRIDE)
        pieces.append((slice(first, min(stop + _OVERLAP, length)), kept))
    return pieces
