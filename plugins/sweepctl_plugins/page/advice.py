"""Answers the page's questions about a position."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from sweepctl import InputError, Move, Position, Reason, parse_position, sentence
from sweepctl.analysis import probabilities
from sweepctl.bus import Bus
from sweepctl.cli import Setup
from sweepctl.coach import Hint, about_cell, hints
from sweepctl.marks import Marks, sheet
from sweepctl.solver import Solver
from sweepctl.vision import encode_png


class Question(BaseModel):
    """A position, and either a `cell` to explain or the `grade` of hint in view, from 1."""

    rows: list[str]
    mines: NonNegativeInt | None = None
    cut_off: list[str] = []
    cell: tuple[NonNegativeInt, NonNegativeInt] | None = None
    grade: int = Field(default=0, ge=0, le=4)

    @classmethod
    def parse(cls, body: bytes) -> Self:
        try:
            return cls.model_validate_json(body)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(": ".join([*map(str, first["loc"][:1]), first["msg"]])) from error

    def position(self) -> Position:
        return parse_position(self.model_dump_json())


class Adviser:
    """Solves positions with the configured strategy."""

    def __init__(self, setup: Setup, solver: Solver) -> None:
        self._bus, self._solver = Bus(setup.plugins), solver

    def moves(self, position: Position) -> Sequence[Move]:
        return self._bus.solve(position, self._solver).moves

    def advise(self, question: Question) -> dict[str, Any]:
        """Every grade of hint at once, so that asking for the next takes no time."""
        position = question.position()
        decision, asked = self._bus.solve(position, self._solver), None
        if question.cell:
            reason, better = about_cell(position, question.cell, decision.moves)
            text = " ".join(
                sentence(str(each)) for each in (reason, better and better.reason) if each
            )
            asked = {"text": text, "cell": question.cell, **_marks(reason)}
        return {
            "p": probabilities(position).mine.tolist(),
            "warnings": list(map(sentence, decision.warnings)),
            "hints": list(map(_hint, _hints(position, decision.moves))),
            "asked": asked,
        }

    def picture(self, question: Question) -> bytes:
        """The board with the marks that are in view, and no more."""
        position = question.position()
        marks, heading, text = Marks(), "What would you do here?", ""
        if question.cell:
            reason, _ = about_cell(position, question.cell, self.moves(position))
            marks, heading, text = marks.explaining(question.cell, reason), "This cell", str(reason)
        elif question.grade:
            hint = _hints(position, self.moves(position))[question.grade - 1]
            marks = Marks.of(position) if hint.odds else marks
            marks = marks.aiming(hint.move) if hint.move else replace(marks, clues=hint.numbers)
            heading, text = "Hint", hint.text
        total = "" if position.mines is None else f" ({position.mines} mines in all)"
        return encode_png(sheet(position.board, marks, heading + total, text and sentence(text)))


def _hints(position: Position, moves: Sequence[Move]) -> list[Hint]:
    """The board shows all the odds here, so the last grade need not spell out the best."""
    nudge, where, move, full = hints(position, moves)
    return [nudge, where, move, replace(full, text=move.text)]


def _hint(hint: Hint) -> dict[str, Any]:
    shown = {"text": hint.text, "numbers": hint.numbers, "odds": hint.odds}
    if hint.move:
        shown |= {"cell": hint.move.cell, **_marks(hint.move.reason)}
    return shown


def _marks(reason: Reason) -> dict[str, Any]:
    return {
        "numbers": reason.focus or reason.clues,
        "known_mines": reason.mines,
        "pattern": reason.pattern or reason.builds_on,
    }
