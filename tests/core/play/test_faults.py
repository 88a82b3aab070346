"""What goes wrong in mid-play. No input may stray, and play resumes or says why it cannot."""

import os
import signal

import pytest

from sweepctl import Status, SweepError, hookimpl
from sweepctl.events import Finished, Stuck
from tests.core.play.desk import Desk, Pane, game, half_played, is_won, safe_cells


def covering(corner, size, **looks):
    def start(desk):
        desk.panes.append(cover := Pane("Notes", corner, size=size, **looks))
        desk.focus = cover
        return lambda: desk.panes.remove(cover)

    return start


def minimised(desk):
    desk.panes.remove(desk.game)
    desk.focus = None
    return lambda: desk.panes.append(desk.game)


def pushed_off(desk):
    desk.game.corner = (548, 40)  # by whole tiles, so that what shows is a perfect small board
    return lambda: setattr(desk.game, "corner", (300, 40))


def blacked_out(desk):
    desk.black = True
    return lambda: setattr(desk, "black", False)


def asking(corner):
    def start(desk):
        desk.panes.append(dialog := Pane("Really quit?", corner, size=(90, 60), owner=desk.game))
        desk.focus = dialog
        return lambda: desk.panes.remove(dialog)

    return start


FAULTS = {
    "wholly covered": covering((0, 0), (500, 480)),
    "partly covered": covering((150, 200), (100, 100)),
    "one side covered": covering((264, 0), (200, 480)),
    "covered by a clear window": covering((0, 0), (500, 480), colour=None),
    "minimised": minimised,
    "partly off screen": pushed_off,
    "black screen": blacked_out,
    "dialog over the board": asking((150, 200)),
    "dialog beside the board": asking((500, 200)),
}


def troubled(fault, clicks, seconds):
    """The easy game, above a window that would take any stray click."""
    desk = Desk(Pane("Bank", (0, 0), size=(720, 480), colour=(30, 60, 90)), game())

    def begin():
        desk.began = desk.clock
        desk.later(seconds, FAULTS[fault](desk))

    desk.after_clicks(clicks, begin)
    return desk


@pytest.mark.parametrize("clicks", [4, 25])
@pytest.mark.parametrize("fault", FAULTS)
def test_play_resumes_when_the_board_is_back(fault, clicks):
    desk = troubled(fault, clicks, 10)
    (result,) = desk.play()
    assert is_won(desk.game) and result.guesses == 0
    assert not desk.strays and not desk.keys
    assert not desk.clicks_between(desk.began + 2, desk.began + 10)


@pytest.mark.parametrize("fault", FAULTS)
def test_play_stops_with_the_reason_when_it_is_not(fault):
    desk = troubled(fault, 25, 500)
    with pytest.raises(SweepError, match=r"(lost sight of the game|cannot reach the board): \w"):
        desk.play(wait=5)
    assert not desk.strays and not desk.keys
    assert desk.clock < 8


def test_a_game_that_was_already_open_is_not_taken_for_the_minimised_one():
    ours, theirs = game(), game("beginner", corner=(450, 40), title="Somebody's record attempt")
    desk = Desk(ours, theirs)
    desk.after_clicks(9, lambda: minimised(desk))
    with pytest.raises(SweepError, match="the only board in view is in another window"):
        desk.play(wait=3)
    assert theirs.field.mines is None


def test_it_outlasts_the_game_being_closed_and_opened_again():
    desk, reopened = Desk(game(seed=11)), game(corner=(300, 90))
    desk.after_clicks(9, lambda: minimised(desk))
    desk.at(30, lambda: desk.panes.append(reopened))
    desk.play()
    assert is_won(reopened) and not desk.strays


@pytest.mark.parametrize("lists_windows", [True, False])
def test_the_restart_key_goes_to_the_game_though_another_window_has_the_keyboard(lists_windows):
    pane, editor = half_played(), Pane("Editor", (500, 50))
    pane.field.open(min(pane.field.mines))
    desk = Desk(pane, editor, lists_windows=lists_windows)
    desk.focus = editor
    desk.at(0.3, lambda: setattr(desk, "focus", editor))  # again, after the game was raised
    desk.play(habits={"restart": "f2"})
    assert [key[1:] for key in desk.keys] == [(pane, "f2")]


def test_no_key_is_typed_when_the_game_cannot_get_the_keyboard():
    desk = Desk(game("beginner"), editor := Pane("Editor", (500, 50)))
    desk.activate = lambda window: None
    desk.when(
        lambda: desk.game.field.status is not Status.PLAYING, lambda: setattr(desk, "focus", editor)
    )
    with pytest.raises(SweepError, match="no new game began"):
        desk.play(2, habits={"restart": "f2"})
    assert not desk.keys


def test_a_window_that_comes_while_the_pointer_glides_to_the_face_is_not_clicked():
    desk = Desk(pane := half_played())
    pane.field.open(min(pane.field.mines))
    desk.when(
        lambda: len(desk.moves) > 2, lambda: covering((150, 40), (100, 45), colour=None)(desk)
    )
    with pytest.raises(SweepError, match="no new game began"):
        desk.play(animate=True)
    assert not desk.clicks


def test_a_short_freeze_is_sat_out():
    desk = Desk(game())
    desk.ignores = lambda buttons: 0.2 < desk.clock < 2
    desk.play()
    assert is_won(desk.game) and desk.clicks_between(0.2, 2)


@pytest.mark.parametrize(
    "faults",
    [
        {"loses": 0.1},
        {"lag": 0.3},
        {"lag": 0.3, "half_drawn": True},
        {"lag": 0.3, "half_drawn": True, "loses": 0.1},
    ],
    ids=str,
)
def test_lost_clicks_and_late_repaints_lose_no_game(faults):
    desk = Desk(game("12x16x28"), monitors=[(0, 0, 320, 400)])
    vars(desk).update(faults)
    results = desk.play(5)
    assert all(game.result == "won" or game.last_safety < 1 for game in results)
    assert sum(game.result == "won" for game in results) >= 2
    assert not desk.strays


def test_an_unreadable_tile_is_never_clicked_and_is_reported():
    pane = half_played()
    spot = safe_cells(pane)[-1]
    x, y = pane.point(spot)
    desk = Desk(pane, Pane("", (x - 8, y - 8), size=(16, 16)), lists_windows=False)
    with pytest.raises(SweepError, match="1 of the tiles cannot be read"):
        desk.play(wait=3, tiers=["single", "pair", "exact"])
    assert not desk.strays
    assert desk.heard(Stuck)[0].cells == (spot,)


def test_a_plugin_that_never_acts_does_not_make_play_spin_for_ever():
    class Idle:
        @hookimpl
        def sweepctl_act(self):
            return ()

    with pytest.raises(SweepError, match="no move could be made"):
        Desk(game()).play(1, [Idle()])


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_waits_for_the_click_under_way(name):
    desk, number, released = Desk(game()), getattr(signal, name), []
    before = signal.signal(number, signal.SIG_DFL)

    def in_mid_click():
        signal.raise_signal(number)
        released.append(True)

    desk.after_clicks(9, in_mid_click)
    try:
        with pytest.raises(KeyboardInterrupt):
            desk.play()
        assert signal.getsignal(number) is signal.SIG_DFL
    finally:
        signal.signal(number, before)
    assert released and len(desk.clicks) == 9
    assert isinstance(desk.events[-1], Finished)
