"""Fits a network to what self-play noted, by gradient descent with Adam.

The network is three small matrices, so numpy does this in seconds with no further dependency.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sweepctl_plugins.tiers.features import FEATURES
from sweepctl_plugins.tiers.value import Network

Matrix = NDArray[np.float32]

_WIDTHS = (FEATURES, 96, 32, 1)
_EPOCHS, _BATCH, _RATE, _DECAY = 14, 1024, 3e-3, 0.02


def untrained() -> Network:
    """A network that rates every situation alike, and so guesses the safest cell."""
    return Network(np.zeros((2, FEATURES)), [(np.zeros((FEATURES, 1)), np.zeros(1))])


def train(worths: Matrix, steps: Matrix, teacher: Network, rng: np.random.Generator) -> Network:
    """Fit a network to the examples.

    The second half of each step is valued by the teacher at first, and then by the pupil.
    """
    rows = np.concatenate([worths[:, :-1], steps[:, 0]])
    sample = rows[rng.integers(len(rows), size=200_000)].astype(np.float64)
    limits = np.quantile(sample, [1e-4, 1 - 1e-4], axis=0)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-3
    np.clip(rows, limits[0].astype(np.float32), limits[1].astype(np.float32), out=rows)
    rows -= mean.astype(np.float32)
    rows /= spread.astype(np.float32)

    arrays: list[Matrix] = []
    for inputs, outputs in pairwise(_WIDTHS):
        arrays.append(rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
        arrays.append(np.zeros(outputs, np.float32))
    adam = [(np.zeros_like(array), np.zeros_like(array)) for array in arrays]
    batches = max(len(rows) // _BATCH, 1)
    network = teacher
    for epoch in range(_EPOCHS):
        if epoch in (0, _EPOCHS // 2, 3 * _EPOCHS // 4):
            parts = np.array_split(steps[:, 1], len(steps) // 4096 + 1)
            later = [network(part.astype(np.float64)) for part in parts]
            targets = np.concatenate([worths[:, -1], *later], dtype=np.float32)
        for batch, picks in enumerate(np.array_split(rng.permutation(len(rows)), batches)):
            rate = _RATE * (1 - (epoch + batch / batches) / _EPOCHS)
            slopes = _slopes(arrays, rows.take(picks, axis=0), targets[picks])
            for array, slope, (drift, noise) in zip(arrays, slopes, adam, strict=True):
                # The tiny terms keep unused units clear of denormal floats, which are slow.
                drift += 0.1 * (slope + 1e-20 - drift)
                noise += 0.01 * (slope * slope + 1e-20 - noise)
                array -= rate * (drift / (np.sqrt(noise) + 1e-8) + _DECAY * array)
        first, biases, *rest = (array.astype(np.float64) for array in arrays)
        first /= spread[:, None]  # so that the network takes features as they come
        layers = [(first, biases - mean @ first), *zip(rest[::2], rest[1::2], strict=True)]
        network = Network(limits, layers)
    return network


def _slopes(arrays: list[Matrix], rows: Matrix, targets: Matrix) -> list[Matrix]:
    """The gradient of the cross-entropy for each of the weights and biases."""
    signals = [rows]
    for weights, biases in zip(arrays[:-2:2], arrays[1:-2:2], strict=True):
        signals.append(np.maximum(signals[-1] @ weights + biases, 0))
    logits = np.maximum(signals[-1] @ arrays[-2] + arrays[-1], -60)
    error = (1 / (1 + np.exp(-logits)) - targets[:, None]) / len(rows)
    slopes: list[Matrix] = []
    for weights, signal in zip(arrays[-2::-2], signals[::-1], strict=True):
        slopes[:0] = signal.T @ error, error.sum(axis=0)
        if signal is not rows:
            error = np.dot(error, weights.T) * (signal > 0)
    return slopes
