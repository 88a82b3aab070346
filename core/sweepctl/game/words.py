"""Numbers and chances as a player reads them, alike in the terminal, the overlay and JSON."""

from collections.abc import Sequence

from sweepctl.game.board import Board, Spot, name_spot

_MOST_NAMED = 6


def name_numbers(board: Board, spots: Sequence[Spot]) -> str:
    """Some numbers in words: "the 1 at row 2, column 3 and the 2 at row 2, column 4"."""
    names = [f"the {board[spot].symbol} at {name_spot(spot)}" for spot in spots[:_MOST_NAMED]]
    if len(spots) > _MOST_NAMED:
        names[-1] = f"{len(spots) - _MOST_NAMED + 1} more numbers"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def name_chance(chance: float, decimals: int = 1) -> str:
    """A chance as a percentage. Only a certainty is rounded to 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    least = 10 ** -(decimals + 2)
    return f"{min(max(chance, least), 1 - least):.{decimals}%}"
