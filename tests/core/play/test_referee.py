"""How a game ended, when a dialog or a banner hides the last guess."""

import pytest

from sweepctl import Action, Board, Move, Status
from sweepctl.play.referee import Referee
from sweepctl.vision import Grid, Reading

# Three mines are certain, and the fourth is in one of the two cells at the top left.
COIN_TOSS = "#10000 #31000 ##1000 221011 00001#"


def reading(rows):
    board = Board.from_rows(rows.split())
    grid = Grid.regular(0, 0, 16, board.width, board.height)
    return Reading("any", None, grid, board, None, 4, Status.PLAYING)


@pytest.mark.parametrize(
    ("seen", "ending"),
    [
        pytest.param("xxxxxx #31000 xx1000 221011 00001x", Status.LOST, id="strange mines show"),
        pytest.param("xxxxxx #31000 ##1000 221011 00001#", Status.WON, id="mines stay covered"),
        pytest.param("xxxxxx F31000 FF1000 221011 00001F", Status.WON, id="mines are flagged"),
    ],
)
def test_only_a_covered_mine_says_that_the_last_guess_won(seen, ending):
    referee = Referee()
    referee.follow(reading(COIN_TOSS))
    referee.note([Move(Action.OPEN, (0, 0), 0.5)])
    assert referee.suspect(reading(seen)) is ending
