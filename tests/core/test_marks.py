import numpy as np
import pytest

from sweepctl import Action, Move, Reason, parse_position
from sweepctl.marks import Marks
from sweepctl.marks.stickers import badge
from sweepctl.vision import Grid


def test_figures_go_on_cells_that_the_numbers_speak_of():
    marks = Marks.of(parse_position("mines: 3\n1###x\n#####\n#####"))
    assert marks.safety == pytest.approx(dict.fromkeys([(0, 1), (1, 0), (1, 1)], 2 / 3))
    assert marks.unknown == ((0, 4),)


def test_a_right_flag_is_left_in_view_and_a_wrong_one_is_not():
    assert Marks.of(parse_position("mines: 1\n1F1F")).safety == {(0, 3): 1}


def test_aiming_adds_the_move_its_figure_and_its_clues():
    marks = Marks().aiming(Move(Action.OPEN, (2, 3), 0.8, Reason("", ((1, 1),))))
    assert marks == Marks({(2, 3): 0.8}, (), ((1, 1),), (2, 3))


@pytest.mark.parametrize("pitch", [11, 16, 21, 36, 100])
def test_every_figure_differs_by_more_than_colour_and_fits_its_tile(pitch):
    shapes = set()
    for figure in (*range(101), None):
        grey = np.asarray(badge(figure, pitch).convert("L")).astype(int)
        assert len(grey) <= pitch
        shapes.add((abs(grey - grey[0, 0]) > 60).tobytes())
    assert len(shapes) == 102


def test_stickers_are_centred_on_their_tiles_wherever_the_board_is():
    grid = Grid.regular(-500, -40, 20, 9, 9)
    (((x, y), picture),) = Marks({(2, 3): 0.5}).stickers(grid)
    assert (x + picture.width // 2, y + picture.height // 2) == grid.centre((2, 3))
