import numpy as np
import pytest

from sweepctl import Cell
from sweepctl.desktop import Frame
from sweepctl.vision import Grid, Tiles
from tests.pictures import DRAWN, sights, tile_set


def cells_read(skin, pictures):
    """By the skin's first reader alone, with no fallback and no help from the rules."""
    tiles = Tiles(Frame(np.hstack(pictures)), Grid.regular(0, 0, 16, len(pictures), 1))
    return [Cell(cell) for cell in sights(skin)[0].cells.read(tiles)]


READERS = [
    ("probes", "winemine", "winemine"),
    ("templates", "win31", "practice"),
    ("templates", "win31", "2000"),
    ("ink", "winxp", "2000"),
]


@pytest.mark.parametrize(("method", "skin", "tiles"), READERS)
def test_every_kind_of_cell_is_told_apart(method, skin, tiles):
    assert sights(skin)[0].skin.spec.cells.method == method
    assert cells_read(skin, tile_set(tiles)) == DRAWN


@pytest.mark.parametrize(("method", "skin", "tiles"), READERS)
def test_what_is_no_tile_is_unknown(method, skin, tiles):
    noise = np.random.default_rng(1).integers(0, 256, (8, 16, 16, 3), np.uint8)
    walls = [np.full((16, 16, 3), shade, np.uint8) for shade in (0, 128, 192, 255)]
    assert set(cells_read(skin, [*noise, *walls])) == {Cell.UNKNOWN}


@pytest.mark.parametrize("skin", ["win31", "winxp"])
def test_a_dot_or_a_block_in_a_digits_colour_is_no_digit(skin):
    y, x = np.mgrid[:16, :16]
    gem = tile_set("2000")[0].copy()
    gem[np.hypot(x - 7.5, y - 7.5) < 4.5] = (0, 0, 255)
    block = tile_set("2000")[0].copy()
    block[3:13, 3:13] = (0, 128, 0)
    assert cells_read(skin, [gem, block]) == [Cell.UNKNOWN] * 2
