import re
from dataclasses import replace

import pytest

from sweepctl import Action, Cell, Decision, Move, SweepError
from sweepctl.analysis import constraints, probabilities
from sweepctl.events import GameEnded
from sweepctl.loader import Plugins
from sweepctl.testing import assert_sound, memory_desktop, play, sample_positions

PLUGIN = """
from sweepctl import *

def rogue(position):
    good = Move(Action.OPEN, position.board.find(Cell.COVERED)[0], 0.5)
    {}

@hookimpl
def sweepctl_register(registry):
    registry.add_tier("rogue", rogue)
"""


def opening(spots):
    return Decision(tuple(Move(Action.OPEN, spot) for spot in spots))


def rounds_off(position):
    risk = probabilities(position).mine
    return opening(spot for spot in position.board.find(Cell.COVERED) if risk[spot] < 0.05)


def trusts_flags(position):
    flags = set(position.board.find(Cell.FLAG))
    met = [rule for rule in constraints(position) if len(rule.cells & flags) == rule.mines]
    return opening(spot for rule in met for spot in rule.cells - flags)


def assumes_the_total(position):
    if position.board.width == 9:
        risk = probabilities(replace(position, mines=10)).mine
        return opening(spot for spot in position.board.find(Cell.COVERED) if risk[spot] == 0)
    return None


def flags_on_a_hunch(position):
    risk = probabilities(position).mine
    return Decision(tuple(Move(Action.FLAG, s) for s in position.board if risk[s] > 0.9))


@pytest.mark.parametrize("liar", [rounds_off, trusts_flags, assumes_the_total, flags_on_a_hunch])
def test_a_tier_that_claims_too_much_is_caught_with_its_position(liar):
    with pytest.raises(AssertionError, match=r"(?s)row \d+, column \d+ as certain.*#"):
        assert_sound(liar)


@pytest.mark.parametrize("name", ["single", "pair", "exhaustive", "exact", "safest"])
def test_honest_tiers_pass(name):
    assert_sound(Plugins().registry.get("tier", name).value)


@pytest.mark.parametrize(
    ("spots", "complaint"),
    [([], "made no move"), ([(1, 0)], "not a covered cell"), ([(0, -1)], "not a covered cell")],
)
def test_silence_and_stray_moves_do_not_pass(spots, complaint):
    with pytest.raises(AssertionError, match=complaint):
        assert_sound(lambda position: opening(spots), ["mines: 2\n###\n121"])


def test_samples_follow_their_seed():
    first, again, other = (list(sample_positions(2, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_play_reports_each_game_of_the_level_asked_for():
    desktop = memory_desktop("10x8x5", seed=3)
    ends = [e for e in play(desktop, games=2, preset="fast") if isinstance(e, GameEnded)]
    assert len(ends) == 2
    assert ends[-1].result == desktop.cabinet.field.status
    assert desktop.cabinet.field.level == (10, 8, 5)


@pytest.fixture
def watched():
    """A game under way, and the clicks that reach its desktop."""
    desktop, clicks = memory_desktop("intermediate", seed=5), []
    desktop.cabinet.field.open((0, 0))
    click = desktop.click
    desktop.click = lambda *buttons: (clicks.append(buttons), click(*buttons))
    return desktop, clicks


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("return 'top left'", "returned 'top left'"),
        ("return Decision((good, None))", "gave None"),
        ("return Decision((good, Move(Action.OPEN, (3, 3), float('nan'))))", "from 0 to 1"),
        ("return Decision((good, Move(Action.OPEN, (16, 0))))", "off the 16x16 board"),
        ("return Decision((good, Move(Action.OPEN, (-1, 0))))", "off the 16x16 board"),
        ("return Decision((good, Move(Action.OPEN, (0, 0))))", "not covered"),
    ],
)
def test_a_faulty_tier_is_named_and_causes_no_click(tmp_path, watched, body, complaint):
    desktop, clicks = watched
    (plugin := tmp_path / "bad.py").write_text(PLUGIN.format(body))
    with pytest.raises(
        SweepError, match=f"tier 'rogue' of plugin .*bad.py.*{re.escape(complaint)}"
    ):
        play(desktop, plugins=[plugin], tiers=["rogue", "safest"])
    assert clicks == []


def test_the_same_tier_without_its_fault_does_click(tmp_path, watched):
    desktop, clicks = watched
    (plugin := tmp_path / "good.py").write_text(PLUGIN.format("return Decision((good,))"))
    play(desktop, plugins=[plugin], tiers=["rogue", "safest"])
    assert clicks
