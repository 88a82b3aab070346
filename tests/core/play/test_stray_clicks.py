"""No click lands on anything but a game that is being played."""

from itertools import cycle
from random import Random

import pytest

from sweepctl import Layout, SweepError
from sweepctl.desktop import Frame
from sweepctl_plugins.practice.cabinet import Cabinet
from tests.core.play.desk import Desk, Pane, game, half_played, is_won
from tests.decoys import DECOYS
from tests.pictures import on_desktop


def test_a_tooltip_does_not_turn_off_the_check_for_covering_windows():
    desk = Desk(game())
    tip = Pane("", desk.game.point((7, 7)), size=(14, 14), listed=False)
    clear = Pane("", desk.game.corner, size=desk.game.rect[2:], colour=None, listed=False)
    desk.panes.append(tip)
    desk.at(1, lambda: desk.panes.remove(tip))
    desk.after_clicks(5, lambda: desk.panes.append(clear))
    desk.after_clicks(5, lambda: desk.later(10, lambda: desk.panes.remove(clear)))
    desk.play()
    assert is_won(desk.game) and not desk.strays


@pytest.mark.parametrize("seeds", [[5], [5, 6]], ids=["one picture", "slideshow"])
@pytest.mark.parametrize("skin", [None, "win31", "any"])
def test_pictures_of_games_are_left_alone_within_a_dozen_clicks(seeds, skin):
    slides = [half_played(seed=seed).cabinet for seed in seeds]
    for slide, spot in zip(slides, [(0, 0), (15, 15)], strict=False):
        slide.restart()
        slide.field.open(spot)
    desk, turns = Desk(Pane("Holiday", (60, 40), slides[0])), cycle(slides[::-1])
    desk.ignores = lambda _buttons: setattr(desk.game, "cabinet", next(turns)) or True
    with pytest.raises(SweepError, match="does not answer as a Minesweeper"):
        desk.play(100, skin=skin, mines=40)
    assert 0 < len(desk.clicks) <= 12


def test_no_click_follows_a_look_that_was_taken_before_the_process_was_suspended():
    desk = Desk(game())
    bank = Pane("Bank", (0, 0), size=(720, 480))
    move = desk.move

    def suspend_in_mid_move(point):
        move(point)
        desk.move, desk.clock = move, desk.clock + 5
        desk.panes.append(bank)
        desk.later(3, lambda: desk.panes.remove(bank))

    desk.after_clicks(4, lambda: setattr(desk, "move", suspend_in_mid_move))
    desk.play()
    assert is_won(desk.game) and not desk.strays


def test_a_loss_on_the_first_click_is_reported_as_a_guess():
    mines = tuple((row, column) for row in (0, 8) for column in (0, 2, 4, 6, 8))
    desk = Desk(Pane("Minesweeper", (60, 40), Cabinet(Layout(9, 9, mines))))
    (result,) = desk.play()
    assert (result.result, result.guesses) == ("lost", 1)
    assert result.last_safety == pytest.approx(71 / 81)


@pytest.mark.parametrize("skin", ["win31", "any"])
def test_an_advert_inside_the_games_own_window_is_not_clicked(skin):
    desk, plain, shown = Desk(game()), Pane.retouch, []

    def advert(pixels, _field):
        pixels[90:290, 30:250] = 200, 40, 120
        return pixels

    def show():
        shown.append(desk.clock)
        desk.game.retouch = advert
        desk.later(8, lambda: setattr(desk.game, "retouch", plain))

    desk.after_clicks(4, show)
    (result,) = desk.play(skin=skin)
    assert result.result == "won" and is_won(desk.game)
    assert not desk.clicks_between(shown[0], shown[0] + 8)


@pytest.mark.parametrize("seeds", [[1], pytest.param(range(100, 130), marks=pytest.mark.slow)])
@pytest.mark.parametrize("decoy", DECOYS)
def test_a_grid_that_is_no_game_gets_no_click(decoy, seeds):
    for seed in seeds:
        screen = Frame(on_desktop(decoy(Random(seed))))
        desk = Desk(monitors=[screen.rect])
        desk.grab = screen.crop
        with pytest.raises(SweepError, match="no game found"):
            desk.play(skin=None, wait=0, mines=10)
        assert not desk.clicks, seed
