from sweepctl import Action, Cell, Decision, Move, Position, Registry, Spot, hookimpl
from sweepctl.analysis import count_layouts, probabilities, what_if


def peek(position: Position) -> Decision | None:
    def survives_twice(spot: Spot) -> float:
        futures = [what_if(position, spot, number) for number in range(9)]
        return sum(n * best_safety(each) for each in futures if (n := count_layouts(each)))

    odds = probabilities(position)
    if not odds.exact:
        return None
    safest = sorted(position.board.find(Cell.COVERED), key=lambda spot: odds.mine[spot])[:5]
    spot = max(safest, key=survives_twice)
    return Decision((Move(Action.OPEN, spot, 1 - odds.mine[spot], "It best survives two moves."),))


def best_safety(position: Position) -> float:
    risk = probabilities(position).mine
    return 1 - min((r for s in position.board.find(Cell.COVERED) if (r := risk[s]) < 1), default=0)


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_tier("peek", peek, guesses=True)
