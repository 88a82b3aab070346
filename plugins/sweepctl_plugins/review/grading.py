"""Grades a game: its guesses, its figures and its longest pauses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from sweepctl import Move, Position, Reason, Status, name_spot
from sweepctl.analysis import probabilities
from sweepctl.bus import Bus
from sweepctl.cli import Setup, say
from sweepctl.coach import Guess, easiest_safe_move, explain, fifty_fifty_with, judge
from sweepctl.solver import Solver
from sweepctl_plugins.review.game import RESULTS, Game, Opened

_PAUSES = 3


class Reviewer:
    """Reviews games, with the configured strategy as the judge of what is a good guess."""

    def __init__(self, setup: Setup) -> None:
        self._bus = Bus(setup.plugins)
        self._solver = Solver(self._bus.registry, setup.config)
        self._solver.prepare(say)

    def review(self, game: Game) -> dict[str, Any]:
        """What `review --json` prints. docs/review.md has the keys."""
        guesses = [_listed(step, game.opens[step], guess) for step, guess in self._guesses(game)]
        bbbv = game.layout.bbbv() if game.layout else None
        solved = game.layout.bbbv(game.end) if game.layout else None
        solved = bbbv if game.status is Status.WON else solved
        steps = sorted(range(len(game.opens)), key=lambda step: -game.opens[step].pause)[:_PAUSES]
        return {
            "summary": _summary(game, guesses),
            "width": game.end.width,
            "height": game.end.height,
            "mines": game.mines,
            "result": RESULTS[game.status],
            "seconds": round(game.seconds, 3),
            "bbbv": bbbv,
            "bbbv_solved": solved,
            "bbbv_per_second": solved / game.seconds if solved and game.seconds else None,
            "clicks": game.clicks,
            "clicks_estimated": game.estimated,
            "efficiency": solved / game.clicks if solved and game.clicks else None,
            "guesses": guesses,
            "pauses": [_pause(step, game.opens[step]) for step in steps if game.opens[step].pause],
        }

    def _guesses(self, game: Game) -> Iterator[tuple[int, Guess]]:
        risk = None
        for step, (position, click, *_) in enumerate(game.opens):
            # What was proved safe stays so, which spares counting for most clicks.
            if risk is None or click.mine or any(risk[cell] for cell in click.cells):
                risk = probabilities(position).mine
                if guess := judge(position, click, partial(self._advice, position)):
                    yield step, guess

    def _advice(self, position: Position) -> Sequence[Move]:
        return self._bus.solve(position, self._solver).moves


def _listed(step: int, opened: Opened, guess: Guess) -> dict[str, Any]:
    return {
        "cell": guess.cell,
        "safety": guess.safety,
        "best_safety": guess.best_safety,
        "verdict": guess.verdict,
        "fatal": guess.fatal,
        "step": step,
        "seconds": round(opened.seconds, 3),
        "chord": opened.click.chord,
        "text": guess.text,
        "better": guess.better and {"cell": guess.better.cell, **_taught(guess.better.reason)},
    }


def _taught(reason: Reason) -> dict[str, Any]:
    return {
        "pattern": reason.pattern or reason.builds_on,
        "why": reason.text,
        "numbers": reason.focus,
        "known_mines": reason.mines,
    }


def _pause(step: int, opened: Opened) -> dict[str, Any]:
    """The pattern that the player then played, or else the easiest move that was there."""
    position, cell = opened.position, opened.click.cells[0]
    reason = explain(position, cell) if probabilities(position).mine[cell] == 0 else None
    if not (reason and (reason.pattern or reason.builds_on)):
        move = easiest_safe_move(position, cell)
        cell, reason = (move.cell, move.reason) if move else (cell, None)
    if reason is None:
        is_even = fifty_fifty_with(position, cell)
        text = f"no cell was safe{f', and {name_spot(cell)} was a 50/50' * bool(is_even)}"
        reason = Reason(text, pattern="50/50" if is_even else None)
    times = {"seconds": round(opened.seconds, 3), "pause": round(opened.pause, 3)}
    return {"step": step, **times, "cell": cell, **_taught(reason)}


def _summary(game: Game, guesses: list[dict[str, Any]]) -> str:
    if guesses and guesses[-1]["fatal"]:
        return str(guesses[-1]["text"])
    outcome = {Status.WON: "Won", Status.LOST: "Lost", Status.PLAYING: "Left unfinished"}
    verdicts = Counter(guess["verdict"] for guess in guesses)
    if not guesses:
        return f"{outcome[game.status]} with no guess."
    if len(guesses) == 1:
        return f"{outcome[game.status]} with one guess, which was {guesses[0]['verdict']}."
    blame = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return f"{outcome[game.status]} with {len(guesses)} guesses: {blame}."
