"""Wins on other people's games, judged by each game's own evidence."""

from collections import Counter

import pytest

from tests.live import games
from tests.live.games import win_once

EVERY_GAME = [
    games.Pygame,
    games.PygameXP,
    games.Pygame95,
    games.PygameMono,
    games.Winemine,
    games.GnomeMines,
    games.KMines,
    games.SgtMines,
    games.Xdemineur,
]


@pytest.mark.parametrize("kind", EVERY_GAME)
def test_each_skin_wins_its_game(stage, kind):
    game = kind(stage)
    assert win_once(game, "--skin", game.skin)["skin"] == game.skin
    assert len(stage.titles()) == 1, "a dialog was left open"


def test_the_skin_is_detected_and_games_follow_each_other_past_the_dialogs(stage):
    game = games.Winemine(stage)
    results = stage.play("--games", 6, "--style", "no-flag")
    assert [result["skin"] for result in results] == ["winemine"] * 6
    assert game.wins() == any(result["result"] == "won" for result in results)
    assert stage.titles() == ["WineMine"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", EVERY_GAME)
def test_expert_games_end_and_only_declared_guesses_lose(stage, kind):
    count = {games.Pygame: 50, games.Winemine: 50, games.SgtMines: 100}.get(kind, 10)
    game = kind(stage, "expert")
    results = stage.play("--skin", game.skin, "--games", count, seconds=1800)
    tally = Counter(result["result"] for result in results)
    print(kind.__name__, dict(tally), f"{sum(r['seconds'] for r in results):.0f} s")
    assert tally["won"] + tally["lost"] == count
    assert all(r["last_safety"] < 1 for r in results if r["result"] == "lost")
    if kind is games.SgtMines:
        assert (tally["won"], game.wins()) == (count, 1)
    if issubclass(kind, games.Pygame):
        assert game.wins() >= tally["won"]
