"""Of the cells that are nearly the safest, opens the one most likely to show a zero."""

from math import prod

from pydantic import Field

from sweepctl import Action, Cell, Decision, Move, Position, Reason, Registry, Spot, hookimpl
from sweepctl.analysis import probabilities
from sweepctl.config import Options


class NosyOptions(Options):
    slack: float = Field(default=0.02, ge=0, le=1, description="Extra risk that it will accept.")


def nosy(position: Position, options: NosyOptions) -> Decision | None:
    board, risk = position.board, probabilities(position).mine
    spots = [s for s in board.find(Cell.COVERED, Cell.FLAG, Cell.QUESTION) if risk[s] < 1]
    if not spots:
        return None

    def zero_chance(spot: Spot) -> float:
        return prod(1 - float(risk[near]) for near in board.neighbours(spot))

    limit = min(risk[spot] for spot in spots) + options.slack
    best = max(
        (spot for spot in spots if risk[spot] <= limit),
        key=lambda spot: (zero_chance(spot), -risk[spot]),
    )

    def explain() -> Reason:
        return Reason(f"It shows a zero about {zero_chance(best):.0%} of the time.")

    return Decision((Move(Action.OPEN, best, 1 - risk[best], explain),))


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_tier("nosy", nosy, guesses=True, options=NosyOptions, summary="Hunts for zeros.")
    registry.add_preset("curious", ["single", "pair", "exact", "nosy"], summary="Logic, then nosy.")
