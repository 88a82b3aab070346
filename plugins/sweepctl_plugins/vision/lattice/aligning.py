"""Nudges a lattice until a skin's tiles fit it best."""

from collections.abc import Callable
from functools import cache

import numpy as np

from sweepctl.desktop import Frame, Rect
from sweepctl.vision import Floats, Grid, Tiles
from sweepctl_plugins.vision.lattice.lines import Lattice

Likeness = Callable[[Tiles], Floats]
Steps = tuple[float, ...]  # across, down, wider and taller

SAMPLE = 48  # tiles enough to judge a grid by

_LINED_UP = 0.96  # likeness past which there is nothing to gain
_STEP_COST = 0.008
# Borders are alike both ways, so most error is diagonal.
_WAYS = ((1, 1, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))


def lined_up(
    frame: Frame, lattice: Lattice, board: Rect, likeness: Likeness, slip: float
) -> Lattice:
    """The grid, moved to where the skin's tiles fit best.

    Edges say roughly where a border is; only the skin knows which side of it a tile starts.
    """
    grid = lattice.grid(board)
    if min(grid.width, grid.height) < 1:
        return lattice
    sample = Tiles(frame, grid).sample(SAMPLE).indices
    step = max(round(grid.pitch / 16) / 2, 0.5)

    @cache
    def score(steps: Steps) -> float:
        dx, dy, wider, taller = (n * step for n in steps)
        xs = np.add(grid.xs, np.linspace(dx - wider, dx + wider, grid.width + 1))
        ys = np.add(grid.ys, np.linspace(dy - taller, dy + taller, grid.height + 1))
        tiles = Tiles(frame, Grid(tuple(xs), tuple(ys)), sample)
        return float(likeness(tiles).mean()) - _STEP_COST * sum(map(abs, steps))

    # The game's own pixels are a needle that climbing could miss, so try them first.
    best: Steps = (0, 0, 0, 0)
    for whole in lattice.near(slip):
        dx, dy = (
            whole.across.origin - lattice.across.origin,
            whole.down.origin - lattice.down.origin,
        )
        if score(steps := (dx / step, dy / step, 0, 0)) > _LINED_UP:
            return whole
        if slip >= 1:
            best = max(best, steps, key=score)
    for way in _WAYS:
        for sign in (1, -1):
            while score(best) < _LINED_UP:
                further = tuple(n + sign * d for n, d in zip(best, way, strict=True))
                if max(map(abs, further)) > 3 or score(further) <= score(best):
                    break
                best = further
        if score(best) < (0.2 if way is _WAYS[0] else 0.45):
            break  # not this skin's board, however it is lined up
    dx, dy, wider, taller = (n * step for n in best)
    return Lattice(
        lattice.across.moved(grid.xs, dx - wider, dx + wider),
        lattice.down.moved(grid.ys, dy - taller, dy + taller),
    )
