"""Toolkits share a window's spare pixels among the first rows and columns of a board."""

from itertools import pairwise, product

import numpy as np
import pytest

from sweepctl.desktop import Frame
from sweepctl.vision.choose import weigh_games
from tests.pictures import sights

PAGE, TILE, GAP = (246, 245, 244), (186, 189, 182), 2


def lines(count, pitch, wider):
    return 60 + np.cumsum([0, *[pitch + 1] * wider, *[pitch] * (count - wider)])


@pytest.mark.parametrize("skin", ["any", "gnome-mines"])
@pytest.mark.parametrize(
    ("pitch", "wider", "taller"), [(22, 1, 13), (23, 28, 12), (25, 13, 7), (29, 19, 10)]
)
def test_a_fresh_board_is_found_whole(skin, pitch, wider, taller):
    xs, ys = lines(30, pitch, wider), lines(16, pitch, taller)
    pixels = np.full((ys[-1] + 60, xs[-1] + 60, 3), PAGE, np.uint8)
    for (top, bottom), (left, right) in product(pairwise(ys), pairwise(xs)):
        pixels[top + GAP : bottom - GAP, left + GAP : right - GAP] = TILE
    grid = weigh_games(Frame(pixels), sights(skin), is_stopped=lambda: False)[0].grid
    assert not grid.cut_off
    assert grid.xs == pytest.approx(xs, abs=2) and grid.ys == pytest.approx(ys, abs=2)
