"""The rules of the game as a check on the reading."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from sweepctl import Board, Cell, Level, Status
from sweepctl.config import Config
from sweepctl.desktop import Frame
from sweepctl.vision import Recognizer, find_games
from sweepctl_plugins.practice import art
from sweepctl_plugins.practice.cabinet import Cabinet
from tests.pictures import draw, every_digit, read, sights, solved

MINES = {(0, 0), (0, 1), (4, 4), (7, 2), (8, 8)}
CLEARED = solved(9, 9, MINES)
IN_PLAY = CLEARED.with_cells({(1, 0): Cell.COVERED})


def seen(board, face=Status.PLAYING, counter=5):
    frame = Frame(draw(board, counter=counter))
    frame.crop(Cabinet(Level(9, 9, 1)).face_rect).pixels[:] = art.face(face)
    return read(frame.pixels, "win31")


@pytest.mark.parametrize("held", [[(4, 4)], [(3, 3), (3, 4), (4, 3), (4, 4)]])
def test_a_pressed_tile_is_not_an_opened_blank(held):
    reading = seen(Board.covered(9, 9).with_cells(dict.fromkeys(held, Cell.ZERO)))
    assert reading.board.find(Cell.UNKNOWN) == held


def test_a_flood_that_stopped_at_a_flag_is_believed():
    board = IN_PLAY.with_cells({(2, 7): Cell.FLAG})
    assert seen(board).board == board


def test_a_number_with_too_few_covered_neighbours_is_unknown():
    assert seen(IN_PLAY.with_cells({(3, 3): Cell.FIVE})).board[3, 3] is Cell.UNKNOWN


@pytest.mark.parametrize(
    ("board", "face", "status"),
    [
        (CLEARED, Status.PLAYING, Status.WON),
        (IN_PLAY.with_cells({(4, 4): Cell.EXPLODED}), Status.PLAYING, Status.LOST),
        (IN_PLAY, Status.WON, Status.PLAYING),
        (IN_PLAY, Status.LOST, Status.PLAYING),
    ],
)
def test_the_board_outranks_a_face_that_lies(board, face, status):
    assert seen(board, face).status is status


@pytest.mark.parametrize("face", Status)
def test_the_face_tells_what_a_partly_hidden_board_cannot(face):
    pixels = seen(CLEARED, face).frame.pixels.copy()
    pixels[55 + 64 : 55 + 80, 12 + 64 : 12 + 80] = (200, 0, 200)
    assert read(pixels, "win31").status is face


@pytest.mark.parametrize(("hidden", "status"), [((4, 4), Status.WON), ((2, 2), Status.PLAYING)])
def test_a_high_digit_that_the_skin_lacks_does_not_hide_a_win(hidden, status):
    mines = {(3, 3), (3, 4), (3, 5), (4, 3), (4, 5), (5, 4)}
    pixels = draw(solved(9, 9, mines).with_cells(dict.fromkeys(mines, Cell.FLAG)), counter=0)
    pixels[55 + 16 * hidden[0] :, 12 + 16 * hidden[1] :][3:13, 3:13] = (200, 0, 200)
    frame = Frame(pixels)
    (game,) = find_games(frame, sights("win31"))
    recognizer = Recognizer(game.sight, game.grid, Config(mines=len(mines)))
    assert recognizer.read(frame).status is status


def test_the_total_is_the_counter_plus_the_flags():
    reading = seen(IN_PLAY.with_cells({(4, 4): Cell.FLAG, (0, 0): Cell.QUESTION}), counter=4)
    assert (reading.counter, reading.mines) == (4, 5)


@pytest.mark.parametrize("seed", range(12))
def test_the_pointer_never_causes_a_wrong_cell(seed):
    board = every_digit(seed)
    picture = Image.fromarray(draw(board))
    tip = np.random.default_rng(seed).integers((30, 70), (230, 270))
    arrow = np.add([(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (6, 11), (11, 11)], tip)
    ImageDraw.Draw(picture).polygon([tuple(p) for p in arrow.tolist()], "white", "black")
    got = read(np.asarray(picture), "win31").board
    assert all(got[spot] in (board[spot], Cell.UNKNOWN) for spot in board)
    assert got.count(Cell.UNKNOWN) <= 3
