"""Gives the next hint when asked, and starts again when the puzzle changes."""

from dataclasses import replace

from sweepctl import Cell, hookimpl
from sweepctl.events import Asked, Decided, Event, Hinted, Started
from sweepctl_plugins.hints.grades import GRADES, hints, simplest


class Coach:
    """Announces a `Hinted` after each decision in hint mode, and a fuller one when asked."""

    def __init__(self, started: Started) -> None:
        self._bus = started.bus
        self._controls = started.controls
        self._grade = self._first_grade = GRADES.index(started.config.hint_level)
        self._hints: list[Hinted] = []
        self._warnings: list[str] = []
        self._numbers = b""

    @hookimpl
    def sweepctl_event(self, event: Event) -> None:
        if isinstance(event, Decided) and self._controls.mode == "hint":
            # Marks are the player's notes: placing one does not make a new puzzle.
            numbers = bytes(min(cell, Cell.COVERED) for cell in event.position.board.cells)
            if numbers != self._numbers:
                self._numbers, self._grade = numbers, self._first_grade
            self._hints = hints(event.position, simplest(event.decision))
            self._warnings = [f"{w[:1].upper()}{w[1:]}." for w in event.decision.warnings]
            self._give()
        elif isinstance(event, Asked) and self._hints:
            given = self._hints[self._grade]
            while self._grade < len(GRADES) - 1 and self._hints[self._grade] == given:
                self._grade += 1
            self._give()

    def _give(self) -> None:
        hint = self._hints[self._grade]
        self._bus.announce(replace(hint, text=" ".join([hint.text, *self._warnings])))
