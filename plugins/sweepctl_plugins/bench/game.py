"""Plays one simulated game. The solver is handed positions, and never sees the mines."""

from time import perf_counter

from sweepctl import Action, Minefield, Status
from sweepctl.solver import Solver
from sweepctl_plugins.bench.tally import Tally


def play(solver: Solver, field: Minefield, tally: Tally) -> bool:
    """Play to the end, keeping score in `tally`. True for a win."""
    by_tier, opening, playing, lost = tally.moves, Action.OPEN, Status.PLAYING, Status.LOST
    tally.games += 1
    while field.status is playing:
        began, left = perf_counter(), field.safe_left
        decision = solver.decide(field.position())
        tally.slowest = max(tally.slowest, perf_counter() - began)
        for move in decision.moves:
            if field.play(move) and move.action is opening:
                by_tier[move.tier] = by_tier.get(move.tier, 0) + 1
                if move.safety < 1:
                    tally.add_guess(1 - move.safety, field.status is not lost)
                elif field.status is lost:
                    tally.safe_losses += 1
        if field.status is playing and field.safe_left == left:
            tally.stuck += 1
            return False
    tally.wins += (is_won := field.status is Status.WON)
    return is_won
