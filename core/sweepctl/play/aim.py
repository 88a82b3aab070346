"""Notices when a click lands on another cell than was meant, as with an emulator's mouse."""

from collections.abc import Sequence

from sweepctl.errors import SweepError
from sweepctl.game.board import Board, Cell, Spot, name_spot
from sweepctl.game.moves import Action, Move

EMULATOR_ADVICE = (
    "In an emulator, the guest's pointer must follow the host's: switch mouse capture off "
    "(DOSBox: autolock=false), and give the guest an absolute mouse (Windows 3.1: the VBADOS or "
    "DOSBox-X driver; QEMU: a USB tablet)"
)


class Aim:
    """Remembers every cell that was clicked in a game, since a click may show turns later."""

    def __init__(self) -> None:
        self._meant: set[Spot] = set()

    def check(self, made: Sequence[Move], before: Board, after: Board) -> None:
        """Raise `SweepError` if a move did nothing, and a cell opened that no click explains."""
        if before.is_fresh:
            self._meant.clear()
        for move in made:
            is_chord = move.action is Action.CHORD
            self._meant.update(before.neighbours(move.cell) if is_chord else [move.cell])
        missed = next((move for move in made if not move.is_done(after)), None)
        if missed and (hit := self._stray(before, after)):
            raise SweepError(
                f"a click meant for {name_spot(missed.cell)} landed on or near {name_spot(hit)}, "
                f"or else the board does not answer as a Minesweeper would. {EMULATOR_ADVICE}"
            )

    def _stray(self, before: Board, after: Board) -> Spot | None:
        reached = list(self._meant.intersection(after))
        explained = set(reached)
        for cell in reached:
            if after[cell] in (Cell.ZERO, Cell.UNKNOWN):
                reached += (new := set(after.neighbours(cell)) - explained)
                explained |= new
        changed = (cell for cell in before.find(Cell.COVERED) if cell not in explained)
        return next((c for c in changed if after[c].is_number or after[c] is Cell.EXPLODED), None)
