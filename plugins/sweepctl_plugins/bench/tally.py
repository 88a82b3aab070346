"""The score so far, in a size that does not grow with the number of games."""

import math
from dataclasses import dataclass, field
from typing import Any, Self

RISK_BANDS = 10
_Z = 1.959964  # for 95%


@dataclass(slots=True)
class Tally:
    """One strategy's results."""

    games: int = 0
    wins: int = 0
    sole_wins: int = 0
    """Wins on boards that the strategy it is compared with did not win."""
    stuck: int = 0
    safe_losses: int = 0
    cpu: float = 0.0
    slowest: float = 0.0
    moves: dict[str, int] = field(default_factory=dict)
    """How many cells each tier opened."""
    bands: list[list[float]] = field(default_factory=lambda: [[0, 0, 0] for _ in range(RISK_BANDS)])
    """For each tenth of the range of risk: guesses, deaths expected, deaths."""

    def add_guess(self, risk: float, survived: bool) -> None:
        band = self.bands[min(int(risk * RISK_BANDS + 1e-6), RISK_BANDS - 1)]
        band[0] += 1
        band[1] += risk
        band[2] += not survived

    def add(self, other: Self) -> None:
        for name in ("games", "wins", "sole_wins", "stuck", "safe_losses", "cpu"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.slowest = max(self.slowest, other.slowest)
        for tier, moves in other.moves.items():
            self.moves[tier] = self.moves.get(tier, 0) + moves
        for band, more in zip(self.bands, other.bands, strict=True):
            band[:] = (own + added for own, added in zip(band, more, strict=True))

    def summary(self) -> dict[str, Any]:
        moves = sum(self.moves.values())
        return {
            "games": self.games,
            "wins": self.wins,
            "win_rate": self.wins / self.games,
            "ci95": wilson_interval(self.wins, self.games),
            "cpu_ms_per_game": 1000 * self.cpu / self.games,
            "slowest_move_ms": 1000 * self.slowest,
            "guesses_per_game": sum(band[0] for band in self.bands) / self.games,
            "stuck": self.stuck,
            "safe_losses": self.safe_losses,
            "moves_by_tier": {tier: count / moves for tier, count in sorted(self.moves.items())},
            "risks": [
                {
                    "from": band / RISK_BANDS,
                    "to": (band + 1) / RISK_BANDS,
                    "guesses": guesses,
                    "expected_deaths": expected,
                    "deaths": deaths,
                }
                for band, (guesses, expected, deaths) in enumerate(self.bands)
                if guesses
            ],
        }


def wilson_interval(wins: int, games: int) -> list[float]:
    """The 95% interval of a win rate, which holds good near 0 and 1 too."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return [centre - half if wins else 0.0, centre + half if wins < games else 1.0]


def paired_difference(first: Tally, second: Tally) -> dict[str, Any]:
    """How much more often the first wins. Only boards that just one of them won say anything.

    The interval is Wald's with half a game added to each outcome, so it is never empty.
    """
    games, ahead, behind = first.games + 2, first.sole_wins + 0.5, second.sole_wins + 0.5
    half = _Z * math.sqrt(ahead + behind - (ahead - behind) ** 2 / games) / games
    centre = (ahead - behind) / games
    return {
        "win_rate": (first.wins - second.wins) / first.games,
        "ci95": [max(centre - half, -1.0), min(centre + half, 1.0)],
        "only_first_won": first.sole_wins,
        "only_second_won": second.sole_wins,
    }
