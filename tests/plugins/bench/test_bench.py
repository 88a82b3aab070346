import json
import math
from collections import Counter

import pytest

from sweepctl import Level, Minefield, Rule
from sweepctl_plugins.bench.intervals import paired_difference, wilson_interval

WON = {"width": 3, "height": 1, "first": [0, 0], "mines": [[0, 2]]}
LOST = {"width": 3, "height": 1, "first": [0, 1], "mines": [[0, 0]]}


def layouts_file(folder, *lines):
    path = folder / "boards.jsonl"
    path.write_text("".join(f"{x if isinstance(x, str) else json.dumps(x)}\n" for x in lines))
    return path


def test_a_seed_gives_one_result_whatever_the_jobs(bench, plugin):
    run = ("--games", 450, "--plugin", plugin, "--tiers", "single,first")
    alone = bench(*run, "--seed", 4)
    assert alone == bench(*run, "--seed", 4, "--jobs", 2)
    assert alone["risks"] != bench(*run, "--seed", 5)["risks"]
    assert alone["win_rate"] == alone["wins"] / 450
    assert alone["ci95"][0] < alone["win_rate"] < alone["ci95"][1]
    assert set(alone["moves_by_tier"]) == {"opening", "single", "first"}


@pytest.mark.parametrize("strategy", [("--preset", "default"), ("--tiers", "single,random")])
def test_no_safe_move_loses_and_stated_risks_match_deaths(bench, strategy):
    figures = bench("--level", "9x9x18", "--games", 1500, *strategy)
    assert (figures["safe_losses"], figures["stuck"]) == (0, 0)
    assert sum(band["deaths"] for band in figures["risks"]) == 1500 - figures["wins"]
    for band in figures["risks"]:
        assert abs(band["deaths"] - band["expected_deaths"]) <= 4 * math.sqrt(band["guesses"] / 4)


def test_compares_two_strategies_on_the_same_boards(bench):
    figures = bench("--games", 400, "--against", "single,random")
    rival = bench("--games", 400, "--tiers", "single,random")
    difference = figures["difference"]
    assert figures["against"]["wins"] == rival["wins"]
    assert difference["only_first_won"] - difference["only_second_won"] == (
        figures["wins"] - rival["wins"]
    )
    assert 0 < difference["ci95"][0] < difference["win_rate"] < difference["ci95"][1]
    assert bench("--games", 100, "--against", "default")["difference"]["only_first_won"] == 0


def test_reports_for_a_person(cli):
    result = cli("bench", "--level", "beginner", "--games", 100, "--against", "single")
    assert "100 games of 9x9x10" in result.out
    assert "better" in result.out
    assert "To compare times, run each alone" in result.out
    assert "End with a guesser" in result.err


def test_a_huge_game_is_played_to_its_end(bench):
    figures = bench("--level", "100x100x2000", "--rule", "zero", "--games", 2)
    assert (figures["games"], figures["stuck"], figures["safe_losses"]) == (2, 0, 0)


@pytest.mark.parametrize(("rule", "spared"), [(Rule.NONE, 0), (Rule.SAFE, 1), (Rule.ZERO, 4)])
def test_mines_fall_evenly_wherever_the_rule_allows(rule, spared):
    counts = Counter()
    for game in range(2000):
        field = Minefield.seeded(Level(4, 4, 4), rule, 0, game)
        field.open((0, 0))
        counts.update(field.mines)
    assert len(counts) == 16 - spared
    assert all(count == pytest.approx(8000 / len(counts), rel=0.15) for count in counts.values())


def test_intervals_match_worked_examples():
    assert wilson_interval(81, 263) == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx([0, 0.1611], abs=1e-4)
    assert paired_difference(10_000, 600, 400)["ci95"] == pytest.approx([0.0138, 0.0262], abs=1e-4)


def test_plays_every_layout_unless_told_how_many(bench, tmp_path):
    path = layouts_file(tmp_path, WON, "", *[LOST] * 120, WON)
    figures = bench("--layouts", path, "--tiers", "safest")
    assert (figures["games"], figures["wins"]) == (122, 2)
    assert bench("--layouts", path, "--games", 1)["win_rate"] == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "line 2: not JSON"),
        ("[]", "line 2: expected"),
        ({**WON, "mines": [[0, 3]]}, "not a [row, column] on the 3x1 board"),
        ({**WON, "mines": [[0, 2], [0, 2]]}, "listed twice"),
        ({**WON, "first": [0, 2]}, "first click is on a mine"),
        ({**WON, "width": 999}, "from 1 to 256"),
    ],
)
def test_a_bad_layout_is_refused_with_its_line(cli, tmp_path, line, message):
    result = cli("bench", "--layouts", layouts_file(tmp_path, WON, line))
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--level", "expret"), "did you mean 'expert'"),
        (("--level", "4x4x8", "--rule", "zero"), "room for 7 mines"),
        (("--against", "defualt"), "did you mean 'default'"),
        (("--games", 0), "--games"),
        (("--layouts", "missing.jsonl"), "cannot read missing.jsonl"),
        (("--layouts", "a", "--level", "expert"), "not both"),
        (("--jobs", 2, "--scheduler", "x"), "not both"),
    ],
)
def test_bad_usage(cli, arguments, message):
    result = cli("bench", *arguments)
    assert result.status == 2
    assert message in result.err


def test_a_tier_that_fails_is_named_with_the_game(cli, plugin):
    result = cli("bench", "--plugin", plugin, "--tiers", "broken", "--jobs", 1)
    assert result.status == 1
    assert "game 1: tier 'broken'" in result.err
