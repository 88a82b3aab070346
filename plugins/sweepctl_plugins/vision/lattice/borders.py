"""Tells a board that ends near the edge of a picture from one that runs off it."""

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.vision import Grid, Tiles

_SIZE = 16
_LEAST_SLIVER = 2  # sixteenths of a tile; less shows nothing
_SAME = 14  # mean difference in colour between a sliver and the tile that it resembles


def cut_off_sides(frame: Frame, grid: Grid, *, usual: bool) -> frozenset[str]:
    """The sides where a board may run off the picture.

    Where nothing shows beyond the last tile, only a usual size vouches for the board.
    """
    view, pitch = frame.rect, grid.pitch
    (left, *_, right), (top, *_, bottom) = grid.xs, grid.ys
    beyond = {
        "left": (left - view.left, Grid((left - pitch, left), grid.ys)),
        "right": (view.right - right, Grid((right, right + pitch), grid.ys)),
        "top": (top - view.top, Grid(grid.xs, (top - pitch, top))),
        "bottom": (view.bottom - bottom, Grid(grid.xs, (bottom, bottom + pitch))),
    }
    cut = set()
    for side, (room, strip) in beyond.items():
        shown = int(room / pitch * _SIZE)
        if shown < _LEAST_SLIVER:
            if not usual:
                cut.add(side)
        elif shown < _SIZE and _continues(Tiles(frame, grid), Tiles(frame, strip), side, shown):
            cut.add(side)
    return frozenset(cut)


def _continues(board: Tiles, strip: Tiles, side: str, shown: int) -> bool:
    """Whether the slivers beyond a side look like the same part of the board's own tiles."""
    part = np.s_[:shown] if side in ("right", "bottom") else np.s_[-shown:]
    window = np.s_[:, :, part] if side in ("left", "right") else np.s_[:, part]
    some = board.take(np.arange(0, len(board), len(board) // 300 + 1))
    known = some.pixels(_SIZE)[window].astype(np.int16)
    nearest = [
        np.abs(known - sliver).mean(axis=(1, 2, 3)).min() for sliver in strip.pixels(_SIZE)[window]
    ]
    # A dim board is near in colour to its own frame, so allow less where there is less to see.
    detail = np.abs(known - known.mean(axis=(1, 2), keepdims=True)).mean()
    return bool(np.median(nearest) < min(_SAME, 2 + 0.5 * detail))
