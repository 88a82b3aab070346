"""Shows a board, and advice on it, in the terminal."""

from collections.abc import Sequence

import click

from sweepctl.cli.output import plain, say
from sweepctl.game.board import Board, Cell
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.game.position import Position

_COLOURS = {
    Cell.ONE: "bright_blue",
    Cell.TWO: "green",
    Cell.THREE: "bright_red",
    Cell.FOUR: "blue",
    Cell.FIVE: "red",
    Cell.SIX: "cyan",
    Cell.SEVEN: "magenta",
    Cell.FLAG: "yellow",
    Cell.MINE: "red",
    Cell.EXPLODED: "bright_red",
    Cell.CROSSED: "magenta",
    Cell.UNKNOWN: "magenta",
    Cell.COVERED: "bright_black",
}
# Letters as well as colours, for pipes and for eyes that mix up red and green.
_MARKS = {"safe": ("S", "green"), "guess": ("G", "yellow"), "mine": ("M", "red")}


def print_board(board: Board, moves: Sequence[Move] = ()) -> None:
    """Print a board with any moves marked. Rows and columns count from 1, as in the reasons."""
    shown = {
        spot: click.style(
            "." if board[spot] is Cell.ZERO else board[spot].symbol, _COLOURS.get(board[spot])
        )
        for spot in board
    }
    for move in moves:
        if move.action in (Action.OPEN, Action.FLAG):
            letter, colour = _MARKS[_kind(move)]
            shown[move.cell] = click.style(letter, "black", colour)
    gutter = len(str(board.height))
    numbers = [str(column + 1).rjust(len(str(board.width))) for column in range(board.width)]
    for digits in zip(*numbers, strict=True):
        click.secho(f"{'':{gutter}}  {' '.join(digits)}", dim=True)
    for row in range(board.height):
        cells = " ".join(shown[row, column] for column in range(board.width))
        click.echo(f"{click.style(f'{row + 1:{gutter}}', dim=True)}  {cells}")


def print_advice(position: Position, decision: Decision) -> None:
    """Print the board with the moves marked, then each move's reason and any warnings."""
    print_board(position.board, decision.moves)
    kinds = {_kind(move) for move in decision.moves if move.action in (Action.OPEN, Action.FLAG)}
    legend = ", ".join(f"{_MARKS[kind][0]} {kind}" for kind in _MARKS if kind in kinds)
    click.echo(f"({legend})\n" if decision.moves else "\nNo move to suggest.")
    for move in decision.moves:
        head = click.style(str(move).capitalize(), bold=True)
        click.echo(head + plain(f", by tier {move.tier}: {move.reason}"))
    for warning in decision.warnings:
        say(f"warning: {warning}")


def _kind(move: Move) -> str:
    return "mine" if move.action is Action.FLAG else "guess" if move.is_guess else "safe"
