"""The counter of the skin `any`: read where it is plain, and otherwise left alone."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sweepctl import Cell
from sweepctl_training.vision import fonts, marks
from tests.made_up import need_fonts, shot
from tests.pictures import draw, read, scaled, solved

MINES = {(0, 0), (0, 1), (4, 4), (7, 2), (8, 8), (2, 6), (5, 7), (8, 0), (3, 2), (6, 5)}
FLAGS = 3
ICONS = {"F": "\uf024", "M": "\uf1e2", "T": "\uf017"}


def under(header, width):
    """A game with three flags, under a line of figures and icons."""
    need_fonts()
    board = solved(width, 9, MINES).with_cells(dict.fromkeys(sorted(MINES)[:FLAGS], Cell.FLAG))
    board = board.with_cells({(1, 0): Cell.COVERED})
    page = Image.new("RGB", (32 * width + 80, 420), "white")
    page.paste(Image.fromarray(scaled(draw(board)[55:-12, 12:-12], 2)), (40, 90))
    pen, x = ImageDraw.Draw(page), 40
    for word in header.split():
        if word in ICONS:
            icon = marks.painted(fonts.glyph(fonts.files(fonts.AWESOME)[0], ICONS[word]), (0, 0, 0))
            page.paste(small := icon.resize((26, 26), Image.Resampling.BOX), (x, 37), small)
            x += 36
        else:
            pen.text((x, 50), word, "black", font := ImageFont.load_default(26), "lm")
            x += round(font.getlength(word)) + 44
    return np.asarray(page)


@pytest.mark.parametrize(
    ("header", "width", "total"),
    [
        ("F 7 T 43", 11, 10),
        ("T 43 F 7", 11, 10),
        ("M 7 T 00:21", 11, 10),
        ("3/10 00:21", 11, 10),
        ("7/10", 11, 10),
        ("007 123", 9, 10),
        ("F 3 T 43", 11, None),  # the flags placed
        ("M 10 T 43", 11, None),  # the total, or ten more
        ("T 7", 9, None),
        ("00:07", 9, None),
        ("7 43", 11, None),
        ("5/12", 11, None),
        ("F 7 F 8", 11, None),
        ("", 9, None),
    ],
)
def test_a_figure_is_the_counter_only_for_a_reason(header, width, total):
    reading = read(under(header, width), "any")
    assert (reading.mines, reading.counter) == (total, total and total - FLAGS)


def test_the_left_of_two_sets_of_lights():
    board = solved(11, 9, MINES).with_cells({(0, 0): Cell.FLAG, (1, 0): Cell.COVERED})
    assert read(draw(board, counter=9), "any").mines == 10


@pytest.mark.parametrize("seed", [10_097, 10_910], ids=["minus", "cut"])
def test_lights_with_a_minus_or_that_the_pictures_edge_cuts_are_not_misread(seed):
    made = shot(seed)
    assert read(made.scene.pixels).mines in (None, made.game.mines.sum())
