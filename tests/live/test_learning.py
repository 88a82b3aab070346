"""Learns real games with no shipped skin to lean on, then wins them with what it learned."""

import time

import pytest

from tests.live import games
from tests.live.games import win_once

slow = pytest.mark.slow
RESTART = {games.SgtMines: "n", games.GnomeMines: "ctrl+r", games.KMines: "ctrl+n"}


@slow
@pytest.mark.parametrize(
    "kind",
    [games.Pygame, games.PygameMono, games.Pygame95, games.Winemine, games.Xdemineur, *RESTART],
)
def test_a_learned_skin_wins_its_game(stage, kind):
    game, skin = kind(stage, "intermediate"), stage.home / "learned"
    restart = ("--restart", RESTART[kind]) if kind in RESTART else ()
    start = time.monotonic()
    learner = stage.sweepctl("skin", "learn", skin, "--mines", 40, *restart)
    remarks = learner.communicate(timeout=400)[1]
    print(kind.__name__, f"{time.monotonic() - start:.0f} s;", remarks.splitlines()[-1])
    assert learner.returncode == 0, remarks

    # A new game with no record, so that the evidence of a win cannot be from the lessons.
    stage.end(game.process)
    game.forget_wins()
    game = kind(stage, "intermediate")
    assert not game.wins()
    win_once(game, "--skin", skin)
