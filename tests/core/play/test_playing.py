"""Making moves, and playing game after game."""

import threading
from itertools import pairwise
from random import Random

import pytest

from sweepctl import Action, Cell, Level, Minefield, Status, SweepError, hookimpl
from sweepctl.events import Acted, Finished, GameEnded, Stuck
from tests.core.play.desk import Desk, Pane, game, half_played, is_won, safe_cells


def actions(desk):
    return {move.action for acted in desk.heard(Acted) for move in acted.moves}


def test_it_wins_by_opening_flagging_and_chording():
    desk = Desk(game())
    (result,) = desk.play()
    assert is_won(desk.game)
    assert (result.result, result.guesses, result.clicks) == ("won", 0, len(desk.clicks))
    assert actions(desk) == {Action.OPEN, Action.FLAG, Action.CHORD}
    assert {click[2] for click in desk.clicks} == {("left",), ("right",), ("left", "right")}


def test_the_no_flag_style_uses_the_left_button_alone():
    desk = Desk(game())
    desk.play(style="no-flag")
    assert is_won(desk.game)
    assert {click[2] for click in desk.clicks} == {("left",)}


def test_chords_are_given_up_in_a_game_that_has_none():
    desk = Desk(game())
    desk.ignores = lambda buttons: len(buttons) > 1
    desk.play()
    assert is_won(desk.game)
    assert sum(Action.CHORD in {m.action for m in acted.moves} for acted in desk.heard(Acted)) == 1


@pytest.mark.parametrize("style", ["flag", "no-flag"])
def test_it_picks_up_a_game_with_wrong_flags_and_question_marks(style):
    pane = half_played()
    wrong, doubted, *_ = safe_cells(pane)
    for spot in (wrong, doubted, doubted, *[min(pane.field.mines)] * 2):
        pane.field.mark(spot)
    assert pane.field.board.count(Cell.QUESTION) == 2
    desk = Desk(pane)
    desk.play(style=style)
    assert is_won(pane)
    assert Action.UNFLAG in actions(desk)
    assert desk.notices.count(f"flag at row {wrong[0] + 1}, column {wrong[1] + 1} is wrong") == 1


def test_a_question_mark_that_blocks_a_click_is_cleared_first():
    pane = half_played()
    spot = safe_cells(pane)[0]
    pane.field.mark(spot)
    pane.field.mark(spot)
    desk = Desk(pane)
    desk.play(habits={"question_blocks": True})
    assert [c[2] for c in desk.clicks if c[3] == pane.point(spot)][:2] == [("right",), ("left",)]


@pytest.mark.parametrize(
    ("settings", "spot"),
    [
        ({}, (0, 0)),
        ({"habits": {"rule": "zero"}}, (2, 2)),
        ({"first_click": "centre"}, (8, 8)),
        ({"first_click": (3, 7)}, (3, 7)),
    ],
)
def test_the_first_click_suits_the_rule_and_the_setting(settings, spot):
    desk = Desk(game())
    desk.after_clicks(1, lambda: desk.type("esc"))
    desk.play(**settings)
    assert desk.clicks[0][3] == desk.game.point(spot)


@pytest.mark.parametrize("restart", ["face", "f2"])
def test_several_games_are_played_and_the_last_is_left_on_screen(restart):
    desk, truth = Desk(game("beginner", seed=2)), []

    class Witness:
        @hookimpl
        def sweepctl_event(self, event):
            if isinstance(event, GameEnded):
                truth.append(desk.game.field)

    results = desk.play(12, [Witness()], habits={"restart": restart}, tiers=["single", "random"])
    assert [game.result for game in results] == [field.status for field in truth]
    assert {game.result for game in results} == {"won", "lost"}
    assert all(game.last_safety < 1 for game in results if game.result == "lost")
    assert len(set(truth)) == 12 and desk.game.field is truth[-1]
    assert len(desk.keys) == (11 if restart == "f2" else 0)


def test_a_finished_game_is_restarted_first():
    pane = half_played()
    pane.field.open(min(pane.field.mines))
    finished = pane.field
    assert len(Desk(pane).play()) == 1
    assert pane.field is not finished and pane.field.status is not Status.PLAYING


def test_a_restart_that_does_nothing_is_reported():
    with pytest.raises(SweepError, match=r"no new game began .* 'f5'; set restart"):
        Desk(game("beginner")).play(2, habits={"restart": "f5"})


@pytest.mark.parametrize(
    ("corner", "side"),
    [((100, 150), 100), ((500, 300), 100), ((50, 50), 400)],
    ids=["over the board", "beside it", "hiding it all"],
)
def test_a_high_score_dialog_is_closed(corner, side):
    desk = Desk(game())
    dialog = Pane("Best times", corner, size=(side, side), owner=desk.game)

    def congratulate():
        desk.panes.append(dialog)
        desk.focus = dialog

    desk.when(lambda: is_won(desk.game), congratulate)
    assert desk.play()[0].result == "won"
    assert [key[1:] for key in desk.keys] == [(dialog, "enter")]


def test_a_game_that_ignores_every_click_is_reported():
    desk = Desk(game())
    desk.loses = 1
    with pytest.raises(SweepError, match=r"ignored 7 tries to open row 1, column 1.*frozen"):
        desk.play()
    assert len(desk.clicks) == 7
    assert desk.heard(GameEnded)[0].result == "stopped"
    assert isinstance(desk.events[-1], Finished)


def test_an_impossible_board_is_read_again_and_then_reported_with_its_cells():
    pane = game("beginner")
    pane.cabinet.field = field = Minefield(Level(9, 9, 10), Random(0))
    field._shown[:3] = Cell.ONE, Cell.COVERED, Cell.ONE
    field._shown[9:12] = Cell.ONE, Cell.SIX, Cell.ONE
    desk = Desk(pane)
    with pytest.raises(SweepError, match=r"impossible|cannot be read"):
        desk.play(wait=2, tiers=["single"])
    assert (1, 1) in desk.heard(Stuck)[0].cells
    assert desk.clock > 1 and not desk.clicks


def test_the_stop_key_ends_play_before_the_next_click():
    desk = Desk(game())
    desk.after_clicks(9, lambda: desk.type("f12"))
    (result,) = desk.play(5, stop_key="f12")
    assert (result.result, result.clicks, len(desk.clicks)) == ("stopped", 9, 9)


@pytest.mark.parametrize("settings", [{"delay": 30}, {"mode": "hint"}, {"window": "elsewhere"}])
def test_the_stop_key_cuts_any_wait_short(settings):
    desk = Desk(game())
    desk.at(7, lambda: desk.type("esc"))
    desk.play(**settings)
    assert 7 <= desk.clock < 7.1


@pytest.mark.parametrize(
    "slow",
    [
        "sweepctl_plugins.vision.lattice.LatticeLocator.locate",
        "sweepctl.vision.Recognizer.read",
        "sweepctl.solver.Solver.prepare",
        "sweepctl.solver.Solver.decide",
    ],
    ids=["searching", "reading", "compiling", "solving"],
)
def test_the_stop_key_does_not_wait_for_slow_work(monkeypatch, slow):
    desk, released, finished = Desk(game()), threading.Event(), []

    def ponder(*_):
        desk.type("esc")
        finished.append(released.wait(60))

    monkeypatch.setattr(slow, ponder)
    desk.play()
    assert (desk.notices, finished, desk.clicks) == ("Stopped.", [], [])
    released.set()


def test_a_game_is_timed_to_its_last_move_and_not_to_the_closing_of_its_dialog():
    desk = Desk(game())
    dialog = Pane("Best times", (100, 150), owner=desk.game)
    desk.when(
        lambda: is_won(desk.game),
        lambda: (desk.panes.append(dialog), vars(desk).update(focus=dialog)),
    )
    (result,) = desk.play()
    assert result.seconds == pytest.approx(desk.clicks[-1][0] - desk.clicks[0][0], abs=0.1)
    assert desk.keys[0][0] > desk.clicks[-1][0] + 0.1


def test_moving_the_mouse_pauses_play_until_it_rests():
    desk, moved = Desk(game()), []

    def nudge():
        moved.append(desk.clock)
        desk.place_of_pointer = (600 + 10 * len(moved), 400)
        if len(moved) < 5:
            desk.later(1, nudge)

    desk.after_clicks(9, nudge)
    desk.play(resume_after=3)
    assert not desk.clicks_between(moved[0], moved[-1] + 3)
    assert is_won(desk.game) and not desk.strays
    assert desk.notices.count("Paused: you moved the mouse") == 1


def test_delay_spaces_the_moves_out():
    desk = Desk(game())
    desk.play(delay=0.4)
    times = [click[0] for click in desk.clicks]
    assert is_won(desk.game)
    assert min(b - a for a, b in pairwise(times)) > 0.399


def test_animation_glides_the_pointer_and_changes_no_click():
    plain, gliding = Desk(game()), Desk(game())
    plain.play()
    gliding.play(animate=True)
    assert [click[2:] for click in gliding.clicks] == [click[2:] for click in plain.clicks]
    assert len(gliding.moves) > 5 * len(plain.moves)
