"""Finding a game, choosing between several, and finding it again."""

import pytest

from sweepctl import Level, Status
from sweepctl.events import Located
from sweepctl.vision import NoBoardError
from sweepctl_plugins.practice.cabinet import Cabinet
from tests.core.play.desk import Desk, Pane, game, is_won


def played(*panes):
    return [pane for pane in panes if pane.field.mines is not None]


def test_it_waits_for_a_game_to_appear():
    desk, pane = Desk(), game()
    desk.at(20, lambda: desk.panes.append(pane))
    desk.play()
    assert is_won(pane)
    assert desk.clicks[0][0] < 22
    assert desk.notices.count("Waiting for a game") == 1


def test_it_gives_up_after_the_wait():
    desk = Desk(Pane("Notes", (50, 50)))
    with pytest.raises(NoBoardError, match=r"no game found: .*--wait"):
        desk.play(wait=8)
    assert desk.clock == pytest.approx(8) and not desk.clicks


def test_a_screen_where_only_a_clock_ticks_is_not_searched_over_and_over(monkeypatch):
    clock = Pane("Clock", (0, 0), size=(30, 12))
    desk, searches = Desk(clock), []

    def search(*_):
        searches.append(desk.clock)
        desk.clock += 0.5
        raise NoBoardError("nothing")

    def tick():
        clock.colour = (0, int(desk.clock) % 256, 0)
        desk.later(1, tick)

    tick()
    monkeypatch.setattr("sweepctl.play.chooser.weigh_games", search)
    with pytest.raises(NoBoardError):
        desk.play(wait=300)
    assert 0 < 0.5 * sum(time > 6 for time in searches) < 0.01 * 300


@pytest.mark.parametrize("level", ["8x8x10", "9x9x10", "30x16x99", "21x7x20"])
def test_it_detects_the_size(level):
    desk = Desk(game(level))
    desk.after_clicks(1, lambda: desk.type("esc"))
    desk.play()
    grid = desk.heard(Located)[0].grid
    assert (grid.width, grid.height) == Level.parse(level)[:2]


@pytest.mark.parametrize("second", [(-640, -120, 640, 480), (400, 60, 640, 480)])
def test_it_plays_on_a_second_monitor(second):
    pane = game(corner=(second[0] + 101, second[1] + 33))
    desk = Desk(pane, monitors=[(0, 0, 400, 300), second])
    desk.play()
    assert is_won(pane) and not desk.strays


@pytest.mark.parametrize(
    ("settings", "chosen"),
    [({}, 1), ({"window": "CLONE"}, 0), ({"region": (0, 0, 350, 480)}, 0)],
    ids=["the skin's title", "--window", "--region"],
)
def test_it_chooses_between_boards(settings, chosen):
    panes = game(corner=(20, 40), title="A clone"), game("beginner", corner=(400, 40))
    desk = Desk(*panes)
    desk.play(**settings)
    assert played(*panes) == [panes[chosen]]
    (found,) = desk.heard(Located)
    assert found.window.title == panes[chosen].title
    assert found.others == (not settings)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"window": "Solitaire"}, "no window has 'Solitaire' in its title"),
        ({"window": "Notes"}, "no board shows in a window with 'Notes'"),
        ({"region": (900, 0, 50, 50)}, "--region is outside every monitor"),
    ],
)
def test_a_choice_that_fits_nothing_is_explained(settings, reason):
    with pytest.raises(NoBoardError, match=reason):
        Desk(game(), Pane("Notes", (500, 50))).play(wait=1, **settings)


def test_a_buried_game_is_raised():
    pane, cover = game(), Pane("Notes", (0, 0), size=(500, 480))
    desk = Desk(pane, cover)
    desk.focus = cover
    desk.play()
    assert is_won(pane) and not desk.strays


def test_the_window_is_placed_before_play():
    desk = Desk(game(corner=(600, 300)))  # mostly off the screen
    desk.play(place=(200, 100))
    assert desk.game.corner == (200, 100) and is_won(desk.game)


@pytest.mark.parametrize("lists_windows", [True, False])
@pytest.mark.parametrize("shift", [(16, 0), (0, 16), (32, 32), (203, 57)])
@pytest.mark.parametrize("clicks", [7, 30])
def test_it_follows_a_window_that_moves_between_two_clicks(clicks, shift, lists_windows):
    desk = Desk(pane := game(), lists_windows=lists_windows)
    desk.after_clicks(clicks, lambda: setattr(pane, "corner", (60 + shift[0], 40 + shift[1])))
    desk.play()
    assert is_won(pane) and not desk.strays
    assert len(desk.heard(Located)) == 2


@pytest.mark.parametrize("lists_windows", [True, False])
@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_it_takes_up_a_new_level(level, lists_windows):
    desk = Desk(pane := game(), lists_windows=lists_windows)
    desk.after_clicks(20, lambda: setattr(pane, "cabinet", Cabinet(Level.parse(level), 3)))
    (result,) = desk.play()
    assert result.result == pane.field.status
    assert pane.field.status is Status.WON or result.last_safety < 1
    assert result.clicks == len(desk.clicks) - 20
    assert desk.heard(Located)[-1].grid.width == Level.parse(level).width


def test_moves_meant_for_one_game_are_not_made_in_the_next():
    desk = Desk(pane := game())
    desk.after_clicks(5, pane.cabinet.restart)
    desk.after_clicks(6, lambda: desk.type("esc"))
    desk.play()
    assert desk.clicks[5][2:] == (("left",), pane.point((0, 0)))
