from sweepctl import Action, Cell, Decision, Move, Position, Registry, hookimpl
from sweepctl.analysis import probabilities


def hermit(position: Position) -> Decision:
    risk, board = probabilities(position).mine, position.board
    spot = min(board.find(Cell.COVERED), key=lambda s: (risk[s], len(board.neighbours(s))))
    return Decision((Move(Action.OPEN, spot, 1 - risk[spot], "Safest, with few neighbours."),))


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_tier("hermit", hermit, guesses=True)
