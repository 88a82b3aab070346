import numpy as np
import pytest

from sweepctl import (
    Action,
    Board,
    Cell,
    Decision,
    ImpossiblePositionError,
    InputError,
    Move,
    Position,
    Rule,
    SweepError,
)
from sweepctl.config import Config, Options
from sweepctl.loader import Plugins
from sweepctl.solver import Solver
from tests.core.analysis.naive import position, revealed


@pytest.fixture
def registry():
    registry = Plugins().registry
    registry.loading = "mine.py"
    return registry


def decide(registry, given, *tiers):
    return Solver(registry, Config(tiers=tiers or None)).decide(given)


def played(decision):
    return [(move.action, move.cell) for move in decision.moves]


def test_tiers_come_from_config_then_the_skin_then_the_default(registry):
    def tiers(suggested=(), **settings):
        return Solver(registry, Config(**settings), suggested).tiers

    assert tiers(["pair"], tiers=("single", "random")) == ("single", "opening", "random")
    assert tiers(["pair"], preset="fast")[-1] == "live"
    assert tiers(["pair"]) == ("pair", "opening")
    assert tiers() == tiers(preset="default")
    assert tiers(tiers=("safest", "opening")) == ("safest", "opening")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tiers": ("singel",)}, "did you mean 'single'"),
        ({"preset": "bets"}, "did you mean 'best'"),
        ({"options": {"endgam": {}}}, "did you mean 'endgame'"),
        ({"options": {"endgame": {"layout": 5}}}, "options.endgame.layout"),
        ({"options": {"deep-endgame": {"layouts": 0}}}, "options.deep-endgame.layouts"),
        ({"options": {"single": {"depth": 5}}}, "takes no options"),
    ],
)
def test_bad_settings_are_refused_at_once(registry, settings, message):
    with pytest.raises(InputError, match=message):
        Solver(registry, Config(**settings))


def test_a_tier_is_given_its_options(registry):
    class Where(Options):
        column: int = 0

    def tier(position, options):
        return Decision((Move(Action.OPEN, (0, options.column), 0.5),))

    registry.add_tier("mine", tier, options=Where)
    solver = Solver(registry, Config(tiers=("mine",), options={"mine": {"column": 2}}))
    assert solver.decide(position("#1#", 1)).moves == (Move(Action.OPEN, (0, 2), 0.5, tier="mine"),)


def test_goes_on_past_flags_until_there_is_an_open(registry):
    tried = []
    solver = Solver(registry, Config(tiers=("single", "safest")))
    decision = solver.decide(position("1###", 2), tried.append)
    assert [(move.action, move.tier) for move in decision.moves] == [
        (Action.FLAG, "single"),
        (Action.OPEN, "safest"),
    ]
    assert tried == ["single", "single", "opening", "safest"]


def test_a_tier_that_trusts_flags_sees_the_ones_just_placed(registry):
    def after_flag(position):
        flagged = position.board[0, 1] is Cell.FLAG
        return Decision((Move(Action.OPEN, (0, 3), 0.5),)) if flagged else None

    registry.add_tier("mine", after_flag)
    assert decide(registry, position("1###", 2), "mine", "single").moves[-1].tier == "mine"


def test_with_no_guesser_it_stops_at_what_is_proved(registry):
    assert played(decide(registry, position("1###", 2), "single")) == [(Action.FLAG, (0, 1))]
    assert decide(registry, position("1F##", 2), "single").moves == ()
    assert decide(registry, position("###", 1), "single").moves == ()
    assert decide(registry, position("###", 1, rule=Rule.SAFE), "single").moves[0].safety == 1


def test_a_wrong_flag_is_reported_and_lifted_before_opening(registry):
    decision = decide(registry, position("1?1F", 1))
    assert played(decision) == [
        (Action.FLAG, (0, 1)),
        (Action.UNFLAG, (0, 3)),
        (Action.OPEN, (0, 3)),
    ]
    assert decision.warnings == ("the flag at row 1, column 4 is wrong: that cell is safe",)


@pytest.mark.parametrize("tiers", [(), ("single",), ("random",), ("local",)])
def test_an_impossible_position_is_refused_whichever_tiers_are_on(registry, tiers):
    with pytest.raises(ImpossiblePositionError, match="row 1, column 1") as caught:
        decide(registry, position("12 ## ##", 2), *tiers)
    assert caught.value.cells


@pytest.mark.parametrize("tiers", [(), ("safest",), ("random",), ("local",), ("live",)])
def test_a_finished_game_gets_no_open(registry, tiers):
    lost = Position(position("#1##").board.with_cells({(0, 0): Cell.EXPLODED}), 2)
    for given in (
        position("1#", 1),
        position("1F", 1),
        position("00", 0),
        position("*##", 1),
        lost,
    ):
        assert Action.OPEN not in [move.action for move in decide(registry, given, *tiers).moves]


@pytest.mark.parametrize("tiers", [(), ("safest",), ("random",), ("local",), ("exact", "live")])
def test_an_unread_cell_is_never_a_target(registry, tiers):
    decision = decide(registry, position("0x1x#", 2), *tiers)
    assert [move.cell for move in decision.moves] in ([(0, 4)], [])
    assert "could not be read" in decision.warnings[0]


def test_no_deduction_assumes_that_a_cut_off_board_ends(registry):
    assert played(decide(registry, position("1#", 1), "single")) == [(Action.FLAG, (0, 1))]
    cut = position("1#", 1, cut_off=frozenset({"top"}))
    decision = decide(registry, cut)
    assert [move.is_guess for move in decision.moves] == [True]
    assert "may go on" in decision.warnings[0]


def test_an_assumed_total_is_announced_and_proves_nothing(registry):
    mines = {(6, 6), (6, 7), (6, 8), (7, 6), (8, 6)} | {(0, column) for column in range(0, 9, 2)}
    board = revealed(
        9, 9, mines, set(Board.covered(9, 9)) - mines - {(7, 7), (7, 8), (8, 7), (8, 8)}
    )
    decision = decide(registry, Position(board))
    assert "10 mines are assumed" in decision.warnings[0]
    assert 1 - 1e-9 < decision.moves[-1].safety < 1
    assert decide(registry, Position(board, 10)).moves[-1].safety == 1


def test_a_warning_leaves_proved_cells_in_their_quick_form(registry):
    board = Board.from_rows(["0#", "##", "##"])
    warned, plain = decide(registry, Position(board)), decide(registry, Position(board, 1))
    assert warned.warnings and not plain.warnings
    assert warned.cells.tolist() == plain.cells.tolist() and played(warned) == played(plain)


def test_a_usual_total_that_cannot_fit_is_dropped(registry):
    board = revealed(9, 9, {(0, 0)}, set(Board.covered(9, 9)) - {(0, 0), (0, 1)})
    assert decide(registry, Position(board)).warnings == (
        "the total number of mines is unknown, so the figures are approximate",
    )


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: exit(3), "SystemExit"),
        (lambda: [(0, 0)], "returned"),
        (lambda: Decision(Move(Action.OPEN, (0, 0))), "returned"),
        (lambda: Decision(((0, 0),)), "a move opens, flags or chords"),
        (lambda: Decision((Move(Action.CHORD, (0, 1)),)), "lacks its flags"),
        (lambda: Decision((Move(Action.OPEN, (0.5, 0)),)), "a move opens, flags or chords"),
        (lambda: Decision((Move(Action.OPEN, (0, 0), float("nan")),)), "from 0 to 1"),
        (lambda: Decision((Move(Action.OPEN, (0, -1)),)), "off the 3x1 board"),
        (lambda: Decision((Move(Action.OPEN, (0, 1)),)), "not covered"),
    ],
)
def test_a_bad_tier_is_named_with_its_plugin(registry, answer, message):
    registry.add_tier("mine", lambda position: answer())
    with pytest.raises(SweepError, match=f"tier 'mine' of plugin 'mine.py' .*{message}"):
        decide(registry, position("#1#", 1), "mine")


def test_a_tier_cannot_call_an_unproved_cell_safe(registry):
    registry.add_tier("mine", lambda _: Decision((Move(Action.OPEN, np.array([0, 2]), 1),)))
    (move,) = decide(registry, position("#1#", 1), "mine").moves
    assert (move.cell, move.safety) == ((0, 2), 0.5)
    assert type(move.cell[0]) is int
