import numpy as np
import pytest

import sweepctl
from sweepctl import Action, Cell
from tests.pictures import draw, solved


def test_text_in_decision_out():
    move = next(m for m in sweepctl.solve("mines: 2\n###\n121").moves if m.action is Action.OPEN)
    assert (move.cell, move.safety) == ((0, 1), 1)
    assert move.reason.clues


def test_picture_in_decision_out():
    board = solved(9, 9, {(4, 4), (0, 0)}).with_cells({(4, 5): Cell.COVERED})
    decision = sweepctl.solve(draw(board, counter=2), tiers=["single"])
    assert [move.cell for move in decision.moves if move.action is Action.OPEN] == [(4, 5)]


@pytest.mark.parametrize(
    "call",
    [
        lambda: sweepctl.solve("1#", tiers=["snigle"]),
        lambda: sweepctl.solve("1#", mines=-1),
        lambda: sweepctl.read(np.zeros((9, 9))),
        lambda: sweepctl.read("no such file.png"),
    ],
)
def test_bad_input_raises_our_own_error(call):
    with pytest.raises(sweepctl.InputError):
        call()
