import numpy as np
import pytest
from PIL import Image, ImageDraw

from sweepctl import Board, Cell
from sweepctl.desktop import Frame
from sweepctl.vision import NoBoardError, find_games
from tests.pictures import busy_screen, draw, every_digit, on_desktop, read, sights

BOARD = every_digit(1)
PICTURE = draw(BOARD)
LEFT, TOP = 12, 55


def scaled(pixels, scale):
    size = round(pixels.shape[1] * scale), round(pixels.shape[0] * scale)
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS))


@pytest.mark.parametrize("size", [(8, 8), (9, 9), (16, 16), (30, 16), (11, 23), (8, 5), (100, 50)])
def test_any_size_anywhere_on_the_screen(size):
    board = Board.covered(*size)
    reading = read(on_desktop(draw(board), 203, 117, (1920, 1080)), "win31")
    assert reading.board == board
    assert reading.grid.rect[:2] == (203 + LEFT, 117 + TOP)
    assert not reading.grid.cut_off


@pytest.mark.parametrize("pitch", [11, 13.3, 20, 24.6, 37.5, 61, 100])
def test_any_pitch(pitch):
    reading = read(on_desktop(scaled(PICTURE, pitch / 16)), "win31")
    assert reading.board == BOARD
    assert reading.grid.pitch == pytest.approx(pitch, rel=0.005)


def test_uneven_pitch():
    wide = scaled(draw(every_digit(2, 30, 16)), 2)
    stretched = np.insert(wide, [2 * LEFT + 32 * n + 5 for n in range(12)], (192, 196, 199), axis=1)
    reading = read(on_desktop(stretched), "win31")
    assert reading.board == every_digit(2, 30, 16)
    assert np.diff(reading.grid.xs)[[3, -3]] == pytest.approx([33, 32], abs=0.2)


def test_a_usual_size_is_no_evidence_that_a_board_ends():
    reading = read(PICTURE[TOP:-12, LEFT:-12], "win31")
    assert (reading.board, len(reading.grid.cut_off)) == (BOARD, 4)


@pytest.mark.parametrize(("sliver", "columns"), [(0, 10), (5, 10), (13, 11)])
def test_a_board_that_runs_off_the_picture_is_partial(sliver, columns):
    reading = read(PICTURE[:, : LEFT + 16 * 10 + sliver], "win31")
    assert [row[:10] for row in reading.board.rows] == [row[:10] for row in BOARD.rows]
    assert all(reading.board[spot] in (BOARD[spot], Cell.UNKNOWN) for spot in reading.board)
    assert (reading.board.width, reading.position().cut_off) == (columns, {"right"})


def test_a_usual_size_is_still_partial_if_more_tiles_show():
    reading = read(draw(Board.covered(30, 16))[:, : LEFT + 16 * 16 + 6], "win31")
    assert (reading.board.width, reading.grid.cut_off) == (16, {"right"})


def test_a_usual_size_is_still_partial_if_its_edge_numbers_want_more():
    wide = every_digit(1, 30, 16)
    reading = read(draw(wide)[:, : LEFT + 16 * 16], "win31")
    assert reading.board.rows == [row[:16] for row in wide.rows]
    assert reading.grid.cut_off == {"right"}


def test_every_board_in_view_is_found():
    screen = on_desktop(PICTURE, 30, 30, (900, 500))
    small = draw(Board.covered(9, 9))
    screen[40 : 40 + len(small), 340 : 340 + small.shape[1]] = small
    games = find_games(Frame(screen), sights("win31"))
    assert [(game.grid.width, game.grid.height) for game in games] == [(16, 16), (9, 9)]


def ruled(cell, paper, line, words):
    picture = Image.new("RGB", (640, 480), paper)
    pen = ImageDraw.Draw(picture)
    for n, (x, y) in enumerate(
        (x, y) for x in range(0, 640, cell[0]) for y in range(0, 480, cell[1])
    ):
        pen.rectangle((x, y, x + cell[0], y + cell[1]), outline=line)
        pen.text((x + 6, y + 4), words[n * 7 % len(words)], "black")
    return np.asarray(picture)


def icons():
    picture = Image.new("RGB", (640, 480), "#2a4a6a")
    for n, (x, y) in enumerate((x, y) for x in range(20, 600, 64) for y in range(20, 440, 64)):
        colour = tuple(np.random.default_rng(n).integers(0, 256, 3).tolist())
        ImageDraw.Draw(picture).rounded_rectangle((x, y, x + 44, y + 44), 8, colour)
    return np.asarray(picture)


DECOYS = {
    "spreadsheet": ruled((64, 20), "white", "#d0d0d0", ["12", "3", "", "total", "7.5"]),
    "graph paper": ruled((20, 20), "white", "black", [""]),
    "grey table": ruled((16, 16), "#c0c0c0", "#808080", [""]),
    "sudoku": ruled((22, 22), "white", "black", [*"123456789", "", "", ""]),
    "icons": icons(),
    "a busy screen": busy_screen(),
    "noise": np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8),
    "black": np.zeros((300, 400, 3), np.uint8),
    "a speck": np.zeros((1, 1, 3), np.uint8),
    "a ribbon": np.zeros((30, 3000, 3), np.uint8),
}


@pytest.mark.parametrize("decoy", DECOYS)
def test_decoys_are_refused(decoy):
    with pytest.raises(NoBoardError):
        read(DECOYS[decoy])


@pytest.mark.parametrize("decoy", ["spreadsheet", "graph paper", "icons"])
def test_a_board_is_found_on_top_of_a_decoy(decoy):
    screen = DECOYS[decoy].copy()
    screen[77 : 77 + len(PICTURE), 101 : 101 + PICTURE.shape[1]] = PICTURE
    assert read(screen).board == BOARD
