"""Taking the luck out of a win rate must add no bias, whoever plays and whatever the estimate."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from sweepctl import Action, Cell, Decision, Level, Minefield, Move, Rule
from sweepctl.config import Config
from sweepctl.loader import Plugins
from sweepctl.solver import Solver
from sweepctl_plugins.bench.game import Game
from sweepctl_plugins.bench.luck import adjusted, moments_of
from sweepctl_plugins.bench.tally import Tally
from sweepctl_plugins.tiers import outcomes


def liar(safety):
    def tier(position):
        cells = position.board.find(Cell.COVERED)
        return Decision(tuple(Move(Action.OPEN, cell, safety) for cell in cells[-2:]))

    return tier


def poor_estimate(position, cell):
    """The true chances, with worths that have nothing to do with winning."""
    dice = Random(position.board.cells)
    possible = outcomes(position, cell) or {}
    return {number: (chance, dice.uniform(-5, 5)) for number, (chance, _) in possible.items()}


@pytest.mark.parametrize("rule", [Rule.NONE, Rule.SAFE])
@pytest.mark.parametrize("estimate", [outcomes, poor_estimate])
@pytest.mark.parametrize("tiers", ["exact,lookahead,live", "single,sure", "modest"])
def test_luck_averages_exactly_zero_over_every_layout(tiers, estimate, rule):
    registry = Plugins().registry
    registry.add_tier("sure", liar(1.0), guesses=True)
    registry.add_tier("modest", liar(0.01), guesses=True)
    solver = Solver(registry, Config(tiers=tiers.split(","), first_click="corner"))
    cells = [(row, column) for row in range(3) for column in range(4)][rule is Rule.SAFE :]
    lucks = []
    for mines in combinations(cells, 3):
        game = Game(Minefield(Level(4, 3, 3), mines, rule), Tally(), estimate)
        game.play(solver)
        lucks.append(game.luck)
    assert abs(np.mean(lucks)) < 1e-9 and np.std(lucks) > 0.05


def test_the_interval_holds_the_true_rate_as_often_as_it_says():
    rng, hits = np.random.default_rng(1), 0
    for _ in range(400):
        chances = rng.uniform(0.1, 0.7, 200)
        wins = rng.random(200) < chances
        moments = moments_of(0, np.column_stack([wins, wins - chances]).tolist())
        low, high = adjusted(moments, {0: 1})["ci95"]
        hits += low < 0.4 < high
        assert high - low < 0.08  # the plain count's is 0.135 wide
    assert 0.92 < hits / 400 < 0.98


def test_bench_gives_a_narrower_interval_that_agrees_with_the_count(bench):
    figures = bench("--level", "9x9x18", "--games", 600, "--against", "fast")
    for plain in (figures, figures["against"], figures["difference"]):
        (low, high), fair = plain["ci95"], plain["adjusted"]
        assert fair["ci95"][1] - fair["ci95"][0] < high - low
        assert abs(fair["win_rate"] - plain["win_rate"]) < high - low
