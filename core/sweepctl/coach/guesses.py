"""Judges a click that a player has made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isclose
from typing import Literal

from sweepctl.analysis import probabilities
from sweepctl.coach.advice import easiest_safe_move
from sweepctl.coach.clicks import Click
from sweepctl.coach.fifty_fifty import fifty_fifty_with
from sweepctl.coach.patterns import MINE_COUNT
from sweepctl.game.board import Cell, Spot, name_spot
from sweepctl.game.moves import Action, Move
from sweepctl.game.position import Position
from sweepctl.game.words import name_chance, name_numbers, sentence

Verdict = Literal["forced", "poor", "needless"]

_ABOUT_AS_SAFE = 0.95  # strong solvers often give up this much of the best safety to learn more


@dataclass(frozen=True)
class Guess:
    """A click on a cell that was not proved safe, the `better` move if any, and one sentence."""

    cell: Spot
    safety: float
    best_safety: float
    verdict: Verdict
    fatal: bool
    better: Move | None
    text: str


def judge(position: Position, click: Click, advice: Callable[[], Sequence[Move]]) -> Guess | None:
    """The verdict on a click, or None if it was no guess. A chord goes by its riskiest cell.

    `advice` gives the solver's moves. It is called only if the guess may have been a poor one.
    """
    board, risk, is_fatal = position.board, probabilities(position).mine, click.mine is not None
    cell = click.mine or max(click.cells, key=risk.item)
    if not is_fatal and (board.is_fresh or risk[cell] == 0):
        return None
    safest = min(board.find(Cell.COVERED, Cell.QUESTION, Cell.FLAG), key=risk.item, default=cell)
    safety, best = 1 - risk.item(cell), 1 - risk.item(safest)
    is_fifty_fifty = bool(fifty_fifty_with(position, cell))
    verdict: Verdict = "forced"
    if better := easiest_safe_move(position, cell):
        verdict, why = "needless", f"and {name_spot(better.cell)} was safe {_how(position, better)}"
        why += ", though that risk had to be taken in the end" * is_fifty_fifty
    elif board.is_fresh:
        why = "and it was the first click"
    elif is_fifty_fifty:
        why = "and no number could ever have settled it"
    elif safety >= best * _ABOUT_AS_SAFE or _is_as_advised(position, cell, advice()):
        why = "and nothing was clearly better"
    else:
        verdict, why = "poor", f"and {name_spot(safest)} was {name_chance(best, 0)} safe"
        better = Move(Action.OPEN, safest, best, "no cell was safer")
    odds = f"{name_chance(safety, 0)} safe" if safety else "certain to be a mine"
    how_opened = f", opened by a chord on {name_spot(click.chord)}," if click.chord else ""
    text = (
        f"{'lost on ' * is_fatal}a {verdict} guess: "
        f"{name_spot(cell)}{how_opened} was {'a 50/50' if is_fifty_fifty else odds}, {why}"
    )
    text += " (nothing shows which mine was opened, so the best case is taken)" * click.is_presumed
    return Guess(cell, safety, best, verdict, is_fatal, better, sentence(text))


def _how(position: Position, move: Move) -> str:
    """What showed a safe move, in few words: "by a 1-2-1", or "by the 2 at row 1, column 3"."""
    reason = move.reason
    if pattern := reason.pattern or reason.builds_on:
        return f"by {pattern}" if pattern == MINE_COUNT else f"by a {pattern}"
    return f"by {name_numbers(position.board, reason.focus or reason.clues)}"


def _is_as_advised(position: Position, cell: Spot, moves: Sequence[Move]) -> bool:
    """The solver may prefer a riskier cell that tells more, or a neighbour just like it."""
    risk = probabilities(position).mine
    return any(
        cell in (move.cell, *position.board.neighbours(move.cell))
        and isclose(risk[cell], risk[move.cell])
        for move in moves
        if move.is_guess
    )
