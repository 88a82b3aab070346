"""What was seen in one frame."""

from dataclasses import dataclass

from sweepctl.desktop import Frame
from sweepctl.game.board import Board, Spot
from sweepctl.game.position import Position
from sweepctl.game.rules import Rule, Status
from sweepctl.vision.grid import Grid


@dataclass(frozen=True)
class Reading:
    """The game as it was read in one frame.

    `counter` is the mines not yet flagged and `mines` the total; either is None if unknown.

    `doubted` are the cells that were read but broke the rules of the game, and so are unknown.
    """

    skin: str
    frame: Frame
    grid: Grid
    board: Board
    counter: int | None
    mines: int | None
    status: Status
    doubted: tuple[Spot, ...] = ()

    def position(self, rule: Rule = Rule.NONE) -> Position:
        """What a tier may know of it."""
        return Position(self.board, self.mines, rule, self.grid.cut_off)
