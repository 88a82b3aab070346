"""Tells a fresh board, which shows no digit, from a page's other empty grids."""

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.vision import Grid, Tiles
from sweepctl_plugins.vision.general.bare import look_raised
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.masks import Mask
from sweepctl_plugins.vision.general.memory import MIDDLE, crops, miniatures, misfit
from sweepctl_plugins.vision.general.tiles import measure_grid

_MOST_OBLONG = 1.35
_PAPER, _CHESS, _SAME, _PLAIN = 246, 45, 5, 2  # levels of colour


def covered_tiles(frame: Frame, grid: Grid) -> Mask:
    """The tiles that are like all the rest, if this is a fresh board, and otherwise none."""
    looks = miniatures(crops(Tiles(frame, grid)))
    faces = np.median(looks[:, MIDDLE], axis=1)
    patterns = looks - faces[:, None, None]
    is_dark = np.indices((grid.height, grid.width)).sum(axis=0).ravel() % 2 == 1
    usual = np.array([np.median(patterns[is_dark == each], axis=0) for each in (False, True)])
    apart = misfit(patterns, usual[is_dark.astype(int)])
    # A line may be a pixel thicker here than there, so the rim need only be mostly the same.
    is_alike = (apart[:, MIDDLE].max(axis=1) < 3) & (np.median(apart[:, ~MIDDLE], axis=1) < 2)

    measures, ids = measure_grid(frame, grid)
    is_alike &= measures.marks[ids.ravel(), Mark.ONE : Mark.NONE].sum(axis=1) < 0.5
    chequer = np.abs(np.median(faces[is_dark], axis=0) - np.median(faces[~is_dark], axis=0)).max()
    oblong = grid.pitch * grid.height / grid.rect.height
    is_board = (
        is_alike.mean() >= 0.9
        and 1 / _MOST_OBLONG < oblong < _MOST_OBLONG
        and max(chequer, np.abs(usual).max()) > _PLAIN
        and not (chequer > _CHESS and ids.shape == (8, 8))
        and measures.marks[ids][..., [Mark.NONE, Mark.SYMBOL]].sum(axis=2).mean() > 0.5
        and (look_raised(measures, ids) or chequer > _PLAIN or not _is_paper(frame, grid, faces))
    )
    return np.asarray(is_alike & is_board)


def _is_paper(frame: Frame, grid: Grid, faces: np.ndarray) -> bool:
    """Whether flat tiles are only lines ruled on white, or on the page itself."""
    face = np.median(faces, axis=0)
    around = frame.crop(grid.rect.grown(grid.pitch)).pixels
    edges = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    is_page = np.abs(edges - face).max(axis=1) < _SAME
    return bool(face.min() > _PAPER or is_page.mean() > 0.6)
