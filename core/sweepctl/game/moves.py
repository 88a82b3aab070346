"""What a tier answers: moves, each able to say why."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from sweepctl.game.board import Spot


class Action(StrEnum):
    OPEN = "open"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move is right, in words, and the numbers that together prove it."""

    text: str
    clues: tuple[Spot, ...] = ()


@dataclass(frozen=True, slots=True)
class Move:
    """`safety` is the chance that the move is right, and is 1 only when that is proved.

    Most reasons are never read, so `because` may be a function that works one out on demand.
    The solver fills in `tier`.
    """

    action: Action
    cell: Spot
    safety: float = 1.0
    because: str | Reason | Callable[[], Reason] = field(default="", repr=False, compare=False)
    tier: str = ""

    @property
    def reason(self) -> Reason:
        if isinstance(self.because, str):
            return Reason(self.because)
        return self.because if isinstance(self.because, Reason) else self.because()

    @property
    def is_guess(self) -> bool:
        return self.action is Action.OPEN and self.safety < 1


@dataclass(frozen=True, slots=True)
class Decision:
    """Moves to make in order, and anything that the player should be told."""

    moves: tuple[Move, ...] = ()
    warnings: tuple[str, ...] = ()
