"""Fits the network of the tier `efficient` by policy gradient, starting from nothing.

A choice is judged by the clicks that the next few dozen turns took, against a linear estimate
that sees the true mines. Choices that did better than the estimate are made likelier.
"""

import click
import numpy as np

from sweepctl.analysis.kernels import Floats
from sweepctl_plugins.tiers.efficiency.choices import FEATURES
from sweepctl_plugins.tiers.fit import drill
from sweepctl_plugins.tiers.fit.descent import Pupil, untrained
from sweepctl_plugins.tiers.network import Network

_SEED = 0xC11C
_ROUNDS, _GAMES, _STEPS = 1800, 64, 4
_WIDTHS = (48, 24)
_RATE, _DECAY, _ENTROPY = 2e-3, 0.003, 0.03
_MEMORY = 0.85  # how much of the blame for a turn goes to the choice before
_FORGETTING = 0.97  # of the estimate's past rounds


def fit_clicks(scale: float) -> Network:
    """The network, from `scale` times the usual number of games."""
    rng, rounds = np.random.default_rng(_SEED), max(round(_ROUNDS * scale), 1)
    sample = [turn.rows for _ in range(100) for turn in drill.play(rng, untrained(FEATURES))]
    pupil = Pupil(np.concatenate(sample, dtype=np.float32).reshape(-1, FEATURES), _WIDTHS, rng)
    estimate, ratios = _Estimate(), []
    for number in range(rounds):
        network, left = pupil.network(), 1 - number / rounds
        games = [game for _ in range(_GAMES) if (game := drill.play(rng, network))]
        turns = [turn for game in games for turn in game]
        gains = estimate.judge(games)
        gains -= gains.mean()
        choices = [index for index, turn in enumerate(turns) if len(turn.rows) > FEATURES]
        for picks in np.array_split(rng.permutation(choices), _STEPS):
            _learn(pupil, [turns[index] for index in picks], gains[picks], left)
        ratios += [sum(g[0].hindsight[[-3, -5]]) / sum(t.clicks for t in g) for g in games]
        if (number + 1) % 50 == 0:
            click.echo(f"round {number + 1} of {rounds}: efficiency about {np.mean(ratios):.1%}")
            ratios.clear()
    return pupil.network()


class _Estimate:
    """The clicks that a game still needs, as a weighted sum of what hindsight shows."""

    def __init__(self) -> None:
        self._squares = np.eye(drill.HINDSIGHT)
        self._products = np.zeros(drill.HINDSIGHT)

    def judge(self, games: list[list[drill.Turn]]) -> Floats:
        """Learn from these games, and return the clicks that each turn's choice saved."""
        notes = [np.array([turn.hindsight for turn in game]) for game in games]
        costs = [np.array([turn.clicks for turn in game], float) for game in games]
        self._squares *= _FORGETTING
        self._products *= _FORGETTING
        changes = [_with_future(-np.diff(note, axis=0, append=0 * note[:1])) for note in notes]
        costs = list(map(_with_future, costs))
        for note, change, cost in zip(notes, changes, costs, strict=True):
            self._squares += note.T @ change
            self._products += note.T @ cost
        weights = np.linalg.lstsq(self._squares, self._products)[0]
        saved: Floats = np.concatenate(changes) @ weights - np.concatenate(costs)
        return saved


def _with_future(turns: Floats) -> Floats:
    """Each turn's figures, plus those of the later turns, fading by _MEMORY."""
    gaps = np.arange(len(turns)) - np.arange(len(turns))[:, None]
    summed: Floats = np.triu((_MEMORY ** np.arange(len(turns))).take(abs(gaps))) @ turns
    return summed


def _learn(pupil: Pupil, turns: list[drill.Turn], gains: Floats, left: float) -> None:
    rows = np.concatenate([turn.rows for turn in turns], dtype=np.float32).reshape(-1, FEATURES)
    sizes = np.array([len(turn.rows) // FEATURES for turn in turns])
    starts = np.cumsum(sizes) - sizes
    pupil.standardise(rows)
    scores = pupil.outputs(rows).astype(np.float64)
    scores -= np.maximum.reduceat(scores, starts).repeat(sizes)
    logs = np.maximum(scores - np.log(np.add.reduceat(np.exp(scores), starts)).repeat(sizes), -30)
    odds = np.exp(logs)
    # The second term keeps it trying other choices, less and less as training goes on.
    surprise = logs - np.add.reduceat(odds * logs, starts).repeat(sizes)
    errors = odds * (gains.repeat(sizes) + _ENTROPY * left * surprise)
    errors[starts + [turn.chosen for turn in turns]] -= gains
    pupil.step((errors / len(turns)).astype(np.float32), _RATE * left, _DECAY)
