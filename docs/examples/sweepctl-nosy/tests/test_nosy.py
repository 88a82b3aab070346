from sweepctl_nosy import NosyOptions, nosy

from sweepctl import parse_position
from sweepctl.events import GameEnded
from sweepctl.testing import assert_sound, memory_desktop, play


def test_it_starts_in_a_corner() -> None:
    decision = nosy(parse_position("mines: 2\n####\n####\n####"), NosyOptions())
    assert decision
    assert decision.moves[0].cell == (0, 0)


def test_it_calls_nothing_safe_without_proof() -> None:
    assert_sound(lambda position: nosy(position, NosyOptions()))


def test_it_wins_through_pixels() -> None:
    events = play(memory_desktop("beginner", seed=1), preset="curious")
    assert [event.result for event in events if isinstance(event, GameEnded)] == ["won"]
