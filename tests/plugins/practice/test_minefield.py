from random import Random

from sweepctl import Level, Status
from sweepctl_plugins.practice.minefield import Minefield


def field():
    return Minefield(Level(4, 3, 2), Random(0), [(0, 3), (2, 3)])


def test_the_first_click_is_safe_however_crowded_the_field():
    for seed in range(20):
        crowded = Minefield(Level(3, 3, 8), Random(seed))
        crowded.open((1, 1))
        assert (crowded.status, crowded.board.rows[1]) == (Status.WON, "F8F")


def test_a_blank_floods_and_marks_cycle():
    game, seen = field(), []
    game.open((0, 0))
    assert game.board.rows == ["001#", "002#", "001#"]
    for _ in range(3):
        game.mark((0, 3))
        seen.append((game.board.rows[0][3], game.counter))
    assert seen == [("F", 1), ("?", 2), ("#", 2)]


def test_a_chord_needs_its_flags_and_trusts_them():
    right, wrong = field(), field()
    for game, flag in ((right, (0, 3)), (wrong, (1, 3))):
        game.open((0, 0))
        game.chord((0, 2))
        assert game.status is Status.PLAYING
        game.mark(flag)
        game.chord((0, 2))
    assert (right.status, wrong.status) == (Status.WON, Status.LOST)
