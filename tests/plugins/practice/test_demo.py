import json
from random import Random

import pytest

DEMO = "demo", "--no-window", "--preset", "fast", "--level", "beginner"


def test_with_no_display_it_plays_in_memory_and_shows_the_board(cli):
    done = cli("demo", "--level", "beginner", "--seed", "1", "--no-window")
    result, *board = done.out.splitlines()
    assert done.status == 0 and result.startswith("Game 1 of 1: ")
    assert len(board) == 10 and all(len(row.split()) == 10 for row in board[1:])


def test_it_says_so_when_there_is_no_display(cli, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    done = cli("demo", "--level", "beginner", "--overlay", "--json")
    assert done.status == 0 and "No display" in done.err
    assert json.loads(done.out)["result"] in ("won", "lost")


def test_a_seed_repeats_the_games(cli):
    first, again, other = (cli(*DEMO, "--games", 3, "--seed", seed).out for seed in (7, 7, 8))
    assert first == again != other


def test_settings_for_the_users_own_game_do_not_reach_it(cli, home):
    plain = cli(*DEMO, "--seed", 7).out
    (home / "config.toml").write_text('skin = "kmines"\nmines = 3\nwindow = "KMines"')
    assert cli(*DEMO, "--seed", 7).out == plain


@pytest.mark.parametrize("level", ["3x3x1", "9x9x0", "9x9x81", "expret"])
def test_a_level_that_it_cannot_show_is_refused(cli, level):
    assert cli("demo", "--level", level).status == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["--tiers", "single"], "waiting for a person"), (["--mode", "hint"], "needs a window")],
)
def test_in_memory_it_does_not_wait_for_a_person_for_ever(cli, arguments, words):
    done = cli("demo", "--no-window", "--level", "9x9x35", "--seed", 1, *arguments)
    assert done.status == 1 and words in done.err


def test_with_no_games_asked_for_it_owns_up_to_each_loss_and_plays_until_it_wins(cli, monkeypatch):
    monkeypatch.setattr("sweepctl_plugins.practice.cabinet.Random", lambda _seed: Random(3))
    done = cli("demo", "--no-window", "--preset", "fast", "--level", "9x9x20")
    *lost, won = [line for line in done.out.splitlines() if line.startswith("Game")]
    assert lost and all(": lost" in line for line in lost) and ": won" in won
    assert done.err.startswith("Setting up") and done.err.count("play again") == len(lost)
