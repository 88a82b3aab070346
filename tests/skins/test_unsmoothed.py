"""Pixel art scaled by doubling or dropping lines, as a zoomed web page or an emulator does it."""

import pytest

from sweepctl import Board, Cell, Level
from sweepctl.desktop import Frame, Rect
from sweepctl.events import GameEnded
from sweepctl.testing import play
from sweepctl.vision import NoBoardError
from sweepctl_plugins.practice.memory import MemoryDesktop
from tests.pictures import draw, every_digit, on_desktop, read, scaled, tile_set
from tests.skins.test_rescaled import LOOKS

THIN = ["95", "monochrome", "winemine"]


class Zoomed(MemoryDesktop):
    def __init__(self, tiles, by):
        super().__init__(Level.parse("intermediate"), seed=1)
        self.cabinet._tiles, self.by = tile_set(tiles), by

    def monitors(self):
        return [self.grab(Rect(0, 0, 9999, 9999)).rect]

    def grab(self, area):
        return Frame(scaled(super().grab(*super().monitors()).pixels, self.by)).crop(area)

    def click(self, *buttons):
        point = self.pointer()
        self.move((int(point[0] / self.by), int(point[1] / self.by)))
        super().click(*buttons)
        self.move(point)


@pytest.mark.parametrize("by", [1.1, 1.25, 1.33, 1.5, 2.4])
@pytest.mark.parametrize("tiles", LOOKS)
def test_an_enlarged_board_reads_exactly(tiles, by):
    board = every_digit(1)
    assert read(scaled(on_desktop(draw(board, tiles)), by), LOOKS[tiles]).board == board


@pytest.mark.parametrize(("tiles", "by"), [("95", 1.5), ("monochrome", 1.25), ("winemine", 1.33)])
def test_an_enlarged_game_is_won(tiles, by):
    desktop = Zoomed(tiles, by)
    events = play(desktop, skin=LOOKS[tiles], mines=40, preset="fast")
    (ended,) = (event for event in events if isinstance(event, GameEnded))
    assert ended.result == desktop.cabinet.field.status == "won"


@pytest.mark.parametrize("board", [Board.covered(16, 16), every_digit(1)], ids=["fresh", "in play"])
@pytest.mark.parametrize("tiles", THIN)
def test_thin_digits_may_be_shrunk_only_with_smoothing(tiles, board):
    seen = read(scaled(on_desktop(draw(board, tiles)), 0.875, "BILINEAR")).board
    assert all(seen[spot] in (board[spot], Cell.UNKNOWN) for spot in board)
    with pytest.raises(NoBoardError, match="without smoothing"):
        read(scaled(on_desktop(draw(board, tiles)), 0.94))
