"""Estimates the chance of winning after opening a cell, with a small fitted network."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from sweepctl.analysis.kernels import HIDDEN, IMPOSSIBLE, Floats, Grid, Ints, count_around, kernel
from sweepctl_plugins.tiers.features import FEATURES, describe
from sweepctl_plugins.tiers.situation import Situation, examine

WEIGHTS = Path(__file__).with_name("value.npz")

_NEGLIGIBLE = 0.003  # high numbers this unlikely are taken to be like the last one counted


@dataclass(frozen=True, eq=False)
class Network:
    """Features are held within `limits`, then pass through layers of (weights, biases)."""

    limits: Floats
    layers: Sequence[tuple[Floats, Floats]]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as saved:
            limits, *arrays = (array.astype(np.float64) for array in saved.values())
        return cls(limits, list(zip(arrays[::2], arrays[1::2], strict=True)))

    def to_bytes(self) -> bytes:
        file, arrays = io.BytesIO(), [self.limits, *chain(*self.layers)]
        np.savez(file, *(array.astype(np.float32) for array in arrays))
        return file.getvalue()

    def __call__(self, rows: Floats) -> Floats:
        """The chance of winning, for each row of features."""
        signal = np.minimum(np.maximum(rows, self.limits[0]), self.limits[1]).ravel()
        for weights, biases in self.layers[:-1]:
            signal = _layer(signal, weights.ravel(), biases, 0.0)
        weights, biases = self.layers[-1]
        chances: Floats = 1 / (1 + np.exp(-_layer(signal, weights.ravel(), biases, -100.0)))
        return chances


@kernel
def _layer(inputs: Floats, weights: Floats, biases: Floats, least: float) -> Floats:
    """max(inputs @ weights + biases, least). numpy's product would spin up threads for this."""
    wide = len(biases)
    deep = len(weights) // wide
    outputs = np.empty(len(inputs) // deep * wide)
    for row in range(len(inputs) // deep):
        sums = outputs[row * wide :]
        for unit in range(wide):
            sums[unit] = biases[unit]
        for source in range(deep):
            signal, fan = inputs[row * deep + source], weights[source * wide :]
            if signal:
                for unit in range(wide):
                    sums[unit] += signal * fan[unit]
        for unit in range(wide):
            sums[unit] = max(sums[unit], least)
    return outputs


@cache
def fitted() -> Network:
    """The network that ships with sweepctl."""
    return Network.load(WEIGHTS)


def features_of(situation: Situation) -> Floats:
    """A situation as the network's inputs."""
    row = np.zeros(FEATURES)
    describe(situation.grid, situation.stride, situation.chances, situation.layouts, row)
    return row


def rate(now: Situation, cells: Ints, network: Network) -> Floats:
    """The chance of winning by opening each cell. A dead cell gets 0."""
    owners, odds, rows = _outcomes(now.grid, now.stride, now.total, now.chances, now.layouts, cells)
    wins = odds * network(rows.reshape(-1, FEATURES))
    return np.bincount(owners, wins, len(cells)).astype(np.float64, copy=False)


@kernel
def _outcomes(
    grid: Grid, stride: int, total: int, chances: Floats, layouts: float, cells: Ints
) -> tuple[Ints, Floats, Floats]:
    """For each number that each live cell may show: which cell, how likely, and the features."""
    owners, odds = np.empty(9 * len(cells), np.int64), np.empty(9 * len(cells))
    rows = np.zeros(9 * len(cells) * FEATURES)
    found = 0
    for owner in range(len(cells)):
        cell, first = cells[owner], found
        left = 1 - chances[cell]
        for value in range(count_around(grid, stride, cell, HIDDEN) + 1):
            after = grid.copy()
            new_chances, new_layouts, _ = examine(after, stride, total, cell, value)
            if new_layouts == IMPOSSIBLE:
                continue
            chance = math.exp(new_layouts - layouts)
            left -= chance
            if found == first and left < 1e-9 and chances[cell]:
                break
            describe(after, stride, new_chances, new_layouts, rows[found * FEATURES :])
            owners[found], odds[found] = owner, chance
            found += 1
            if left < _NEGLIGIBLE:
                odds[found - 1] += left
                break
    return owners[:found], odds[:found], rows[: found * FEATURES]
