"""Auto, step and hint modes, and steering between them."""

import pytest

from sweepctl import Cell, Status
from sweepctl.events import Acted, Aiming, Asked, Decided, Settled, Steered, Trying
from tests.core.play.desk import Desk, game, half_played, is_won, safe_cells


def steer(desk, seconds, **controls):
    desk.at(seconds, lambda: vars(desk.controls).update(controls))


def step(desk, *times):
    for seconds in times:
        desk.at(seconds, lambda: setattr(desk.controls, "steps", desk.controls.steps + 1))


def test_with_no_guessing_tier_it_leaves_the_hard_part_to_the_person_and_goes_on():
    desk, helped = Desk(game(seed=4)), []

    def help_out():
        if desk.notices.count("Your move") > len(helped):
            helped.append(desk.clock)
            desk.game.field.open(safe_cells(desk.game)[0])
        desk.later(5, help_out)

    help_out()
    (result,) = desk.play(tiers=["single"])
    assert is_won(desk.game) and result.guesses == 0
    assert helped and desk.clicks[-1][0] > helped[0]


def test_a_step_is_one_move_and_the_one_that_was_shown():
    desk = Desk(game())
    step(desk, 2, 4, 6, 6, 9)
    steer(desk, 12, stop=True)
    desk.play(mode="step")
    assert [int(click[0]) for click in desk.clicks] == [2, 4, 6, 6, 9]
    shown = list(dict.fromkeys(aiming.move for aiming in desk.heard(Aiming)))
    assert [acted.moves for acted in desk.heard(Acted)] == [(move,) for move in shown[:5]]


def test_a_step_is_taken_at_once_and_gives_the_pointer_back():
    desk = Desk(game())
    desk.at(2, lambda: setattr(desk, "place_of_pointer", (600, 400)))  # to the Step button
    step(desk, 2.3)
    steer(desk, 3, stop=True)
    desk.play(mode="step")
    assert len(desk.clicks) == 1 and desk.place_of_pointer == (600, 400)


def test_a_step_whose_click_is_lost_is_still_one_move():
    desk = Desk(game())
    desk.ignores = lambda buttons: len(desk.clicks) == 1
    step(desk, 2)
    steer(desk, 9, stop=True)
    desk.play(mode="step")
    assert [click[3] for click in desk.clicks] == [desk.game.point((0, 0))] * 2


def test_in_step_mode_a_new_game_is_a_step_too():
    desk = Desk(pane := half_played())
    pane.field.open(min(pane.field.mines))
    step(desk, 5)
    steer(desk, 9, stop=True)
    desk.play(mode="step")
    assert [int(click[0]) for click in desk.clicks] == [5]
    assert pane.field.mines is None


def test_hint_mode_sends_nothing_through_a_whole_game_and_the_next():
    desk = Desk(pane := half_played())
    step(desk, 2, 3)
    desk.at(4, lambda: pane.field.open(safe_cells(pane)[0]))
    desk.at(6, lambda: pane.field.open(min(pane.field.mines)))
    desk.at(90, pane.cabinet.restart)
    steer(desk, 95, stop=True)
    results = desk.play(None, mode="hint", habits={"after_loss": ["esc"]})
    assert not (desk.clicks or desk.keys or desk.moves)
    assert [game.result for game in results] == ["lost", "stopped"]
    assert (len(desk.heard(Decided)), len(desk.heard(Asked))) == (3, 2)


@pytest.mark.parametrize("controls", [{"mode": "hint"}, {"mode": "step"}, {"paused": True}])
def test_steering_takes_effect_before_the_next_click(controls):
    desk = Desk(game())
    desk.after_clicks(5, lambda: vars(desk.controls).update(controls))
    steer(desk, 100, mode="auto", paused=False)
    desk.play()
    assert len(desk.clicks_between(0, 100)) == 5 and is_won(desk.game)
    assert len(desk.heard(Steered)) == 2


def test_paused_play_does_not_even_look_and_never_times_out():
    desk, grabs = Desk(), []
    steer(desk, 1, paused=True)
    for seconds in (2, 199):
        desk.at(seconds, lambda: grabs.append(desk.grabs))
    desk.at(100, lambda: desk.panes.append(game()))
    steer(desk, 200, paused=False)
    assert desk.play(wait=5)[0].result == "won"
    assert grabs[0] == grabs[1]


def test_a_preset_takes_the_place_of_the_tiers_at_once():
    desk = Desk(game(seed=4))
    steer(desk, 20, preset="fast")
    desk.play(tiers=["single"])
    change = desk.events.index(desk.heard(Steered)[0])
    tried = [(n > change, e.tier) for n, e in enumerate(desk.events) if isinstance(e, Trying)]
    assert (False, "pair") not in tried and (True, "pair") in tried
    assert desk.clicks_between(20, 20.5) and desk.game.field.status is not Status.PLAYING


@pytest.mark.parametrize("desktop_knows", [True, False])
def test_a_tile_held_down_is_not_taken_for_a_blank(desktop_knows):
    desk = Desk(pane := half_played())
    spot = max(pane.field.mines)

    def hold(held):
        pane.pressed, desk.held = spot if held else None, held and desktop_knows

    desk.at(2, lambda: hold(True))
    desk.at(9, lambda: hold(False))
    steer(desk, 12, stop=True)
    desk.play(mode="hint")
    seen = {settled.reading.board[spot] for settled in desk.heard(Settled)}
    assert seen == ({Cell.COVERED} if desktop_knows else {Cell.COVERED, Cell.UNKNOWN})


def test_a_button_that_stays_held_is_mentioned_and_never_clicked_over():
    desk = Desk(game())
    desk.held = True
    desk.at(30, lambda: setattr(desk, "held", False))
    desk.play()
    assert desk.notices.count("a mouse button is held down") == 1
    assert desk.clicks[0][0] > 30 and is_won(desk.game)


def test_a_flag_on_its_way_to_a_question_mark_is_not_called_wrong():
    desk = Desk(pane := half_played())
    spot = safe_cells(pane)[0]
    for seconds in (2, 2.35, 5, 7):  # quickly to ?, back to covered, and then a flag that stays
        desk.at(seconds, lambda: pane.field.mark(spot))
    steer(desk, 9, stop=True)
    desk.play(mode="hint")
    turns = [(d.position.board[spot], len(d.decision.warnings)) for d in desk.heard(Decided)]
    assert turns == [(Cell.COVERED, 0), (Cell.QUESTION, 0), (Cell.COVERED, 0), (Cell.FLAG, 1)]
    assert {decided.position.mines for decided in desk.heard(Decided)} == {40}
