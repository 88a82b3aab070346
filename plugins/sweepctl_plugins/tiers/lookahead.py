"""Guesses by what each cell's number would lead to, and not by its safety alone."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sweepctl import Decision, Position, name_chance, name_spot
from sweepctl.analysis.kernels import HIDDEN, SAFE, Floats, Ints, survey
from sweepctl_plugins.tiers.guessers import TIE, guess
from sweepctl_plugins.tiers.options import Lookahead
from sweepctl_plugins.tiers.prospects import shortlist
from sweepctl_plugins.tiers.situation import Situation, forced_guess
from sweepctl_plugins.tiers.value import Network, features_of, fitted, rate

_MOST_HIDDEN = 1200  # the network has seen nothing larger
_MOST_WORK_TO_DEEPEN = 3000
_FINALISTS, _REPLIES, _FEW_SAFE = 4, 4, 3
_UNLIKELY = 0.03  # a number less likely than this is not followed further


@dataclass(frozen=True, eq=False)
class Ranking:
    """Cells, best first, and the estimated chance of winning by each."""

    cells: Ints
    wins: Floats


def lookahead(position: Position, options: Lookahead) -> Decision | None:
    """The tier: the guess with the best estimated chance of winning the game."""
    now = forced_guess(position)
    if now is None or now.grid.tobytes().count(HIDDEN) > _MOST_HIDDEN:
        return None
    ranking = _ranking(now.grid.tobytes(), now.stride, now.total, options)
    if not len(ranking.cells):
        return None
    spot = survey(position).spot(int(ranking.cells[0]))
    return guess(position, spot, lambda: _explain(position, now, ranking))


def candidates(now: Situation, most: int) -> Ints:
    """The cells that are worth comparing, the most promising first."""
    return shortlist(now.grid, now.stride, now.chances, 1.0, most)


def _rank(now: Situation, cells: Ints, network: Network, margin: float) -> Ranking:
    """The live ones of these cells. Those within `margin` of the best are looked at again."""
    first = _sorted(cells, rate(now, cells, network))
    is_new = np.diff(first.wins, prepend=2.0) < -1e-7  # one of a set of mirror images will do
    close = first.cells[is_new & (first.wins > first.wins[:1] * (1 - margin))][:_FINALISTS]
    if len(close) < 2 or now.work > _MOST_WORK_TO_DEEPEN:
        return first
    return _sorted(close, np.array([_rate_deeper(now, cell, network) for cell in close]))


@lru_cache(maxsize=512)
def _ranking(kinds: bytes, stride: int, total: int, options: Lookahead) -> Ranking:
    """Half of all games start with one of a few guesses, so recent answers are kept."""
    now = Situation.of(np.frombuffer(kinds, np.int8), stride, total)
    return _rank(now, candidates(now, options.cells), fitted(), options.margin)


def _sorted(cells: Ints, wins: Floats) -> Ranking:
    # Rounded, so that mirror images tie, and the shortlist's order settles it on any machine.
    order = np.argsort(-wins.astype(np.float32), kind="stable")[: np.count_nonzero(wins)]
    return Ranking(cells[order], wins[order])


def _rate_deeper(now: Situation, cell: int, network: Network) -> float:
    """The chance of winning by opening a cell, looking at the move after it too."""
    wins = 0.0
    for chance, after in now.outcomes(cell):
        safe, worth = np.flatnonzero(after.grid == SAFE), 0.0
        if chance >= _UNLIKELY and len(safe) <= _FEW_SAFE:
            # All the safe cells will be opened, so each gives an estimate of the same thing.
            free = rate(after, safe, network) if len(safe) else safe
            if free.any():
                worth = free[free > 0].mean()
            else:
                worth = rate(after, candidates(after, _REPLIES), network).max(initial=0)
        wins += chance * (worth or network(features_of(after))[0])
    return wins


def _explain(position: Position, now: Situation, ranking: Ranking) -> str:
    def progress(cell: int) -> str:
        return name_chance(
            sum(p for p, after in now.outcomes(cell) if SAFE in after.grid.tobytes())
        )

    cell = int(ranking.cells[0])
    text = (
        f"has a {progress(cell)} chance of proving another cell safe, "
        f"and should go on to win about {name_chance(ranking.wins[0])} of games"
    )
    safest = int(np.where(now.grid == HIDDEN, now.chances, 1).argmin())
    if now.chances[safest] > now.chances[cell] - TIE:
        return f"{text}; no cell is safer"
    rival = name_spot(survey(position).spot(safest))
    text += f"; {rival} is safer at {name_chance(1 - now.chances[safest])}"
    if now.is_dead(safest):
        return f"{text}, but can show only one number, so it would tell nothing"
    return f"{text}, but leaves a worse game, with a {progress(safest)} chance of a safe next move"
