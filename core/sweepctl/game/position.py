"""Everything that a tier may know."""

from dataclasses import dataclass, field
from typing import Any

from sweepctl.game.board import SIDES, Board, Cell
from sweepctl.game.rules import Rule
from sweepctl.memo import Memo

_FLAG, _MINE, _EXPLODED, _CROSSED = Cell.FLAG, Cell.MINE, Cell.EXPLODED, Cell.CROSSED


@dataclass(frozen=True, slots=True)
class Position(Memo):
    """A board, and what is known about the game that it belongs to.

    `mines` is the total, flagged or not, or None if nobody knows it. `cut_off` names the sides
    (`top`, `bottom`, `left`, `right`) where the board may go on beyond what was seen.
    """

    board: Board
    mines: int | None = None
    rule: Rule = Rule.NONE
    cut_off: frozenset[str] = frozenset()
    _memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def is_over(self) -> bool:
        """Whether the game shows that it was lost, or shows every mine."""
        cells = self.board.cells
        if _EXPLODED in cells or _CROSSED in cells:
            return True
        if _MINE not in cells or self.mines is None:
            return False
        return cells.count(_MINE) + cells.count(_FLAG) >= self.mines

    def __str__(self) -> str:
        """The text form, which `parse_position` reads back."""
        lines = [] if self.mines is None else [f"mines: {self.mines}"]
        if self.cut_off:
            lines.append(f"cut off: {', '.join(side for side in SIDES if side in self.cut_off)}")
        return "\n".join([*lines, str(self.board)])
