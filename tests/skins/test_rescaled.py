"""Known boards with every digit, as screenshots mangle them."""

from random import Random

import numpy as np
import pytest
from PIL import Image

import sweepctl
from sweepctl import Cell
from sweepctl.vision import NoBoardError
from tests.pictures import draw, every_digit, read, spoilt

LOOKS = {
    "practice": "win31",
    "2000": "winxp",
    "95": "win95",
    "monochrome": "mono",
    "winemine": "winemine",
}


@pytest.mark.parametrize("lift", [-17, 17])
def test_a_screenshot_may_be_a_little_darker_or_lighter(lift):
    board = every_digit(0)
    pixels = np.clip(draw(board).astype(int) + lift, 0, 255).astype(np.uint8)
    assert sweepctl.read(pixels, skin="win31").board == board


@pytest.mark.parametrize(("across", "down"), [(1, 1.1), (1, 1.2), (2, 2.74), (1.25, 1)])
def test_a_named_skin_reads_tiles_that_an_emulator_has_stretched(across, down):
    board = every_digit(0)
    picture = Image.fromarray(draw(board, counter=40))
    size = round(picture.width * across), round(picture.height * down)
    reading = sweepctl.read(np.asarray(picture.resize(size, Image.BILINEAR)), skin="win31")
    assert (reading.board, reading.counter) == (board, 40)


def trial(tiles, seed):
    """None if it was read exactly, and else what went amiss. A wrong cell fails at once."""
    board = every_digit(seed)
    pixels, how = spoilt(draw(board, tiles), Random(f"{tiles} {seed}"))
    try:
        seen = read(pixels, LOOKS[tiles]).board
    except NoBoardError:
        return f"{tiles} {seed}, {how}: refused"
    assert (seen.width, seen.height) == (board.width, board.height), (tiles, seed, how)
    wrong = [spot for spot in board if seen[spot] not in (board[spot], Cell.UNKNOWN)]
    assert not wrong, (tiles, seed, how, [(board[spot], seen[spot]) for spot in wrong])
    return None if seen == board else f"{tiles} {seed}, {how}: {seen.count(Cell.UNKNOWN)} unknown"


@pytest.mark.parametrize(
    "seeds", [range(10), pytest.param(range(1000, 1200), marks=pytest.mark.slow)]
)
def test_no_cell_is_wrong_and_99_boards_in_100_are_exact(seeds):
    outcomes = [trial(tiles, seed) for tiles in LOOKS for seed in seeds]
    inexact = [outcome for outcome in outcomes if outcome]
    print(f"{len(outcomes) - len(inexact)} of {len(outcomes)} exact", *inexact, sep="\n")
    assert len(inexact) <= len(outcomes) / 100
