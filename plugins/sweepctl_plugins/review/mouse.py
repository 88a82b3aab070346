"""Plays a replay's mouse events again, and counts clicks as players' own programs do."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sweepctl import Action, Cell, Layout, Minefield, Move, Rule, Spot, Status
from sweepctl.coach import Click
from sweepctl_plugins.review.game import Game, Opened

MOST_CELLS = 10_000
MOST_EVENTS = 50_000  # not counting the mouse's moves


class Event(NamedTuple):
    """`kind` is RAWVF's name for it, such as `lc` or `rr`. `cell` is None off the board."""

    seconds: float
    kind: str
    cell: Spot | None


@dataclass(frozen=True)
class Replay:
    """What a replay file holds. `marks` is whether a second right click gives a question mark."""

    layout: Layout
    events: list[Event]
    marks: bool = False
    seconds: float | None = None


def play_again(replay: Replay) -> Game:
    """The game that the events make."""
    mouse = _Mouse(replay)
    for event in replay.events:
        if mouse.field.status is Status.PLAYING:
            mouse.obey(event)
    field, began = mouse.field, mouse.opens[0].seconds if mouse.opens else mouse.now
    return Game(
        opens=[each._replace(seconds=each.seconds - began) for each in mouse.opens],
        end=field.board,
        mines=len(replay.layout.mines),
        layout=replay.layout,
        status=field.status,
        seconds=mouse.now - began if replay.seconds is None else replay.seconds,
        clicks=mouse.clicks,
    )


class _Mouse:
    """A left click counts on release, a right click on press, and a chord when a button lifts."""

    def __init__(self, replay: Replay) -> None:
        self.field = Minefield(replay.layout.level, replay.layout.mines, Rule.NONE)
        self.opens: list[Opened] = []
        self.clicks = 0
        self.now = self._changed_at = 0.0
        self._mines, self._marks = replay.layout.mines, replay.marks
        self._held: set[str] = set()
        self._is_chording = self._has_chorded = self._was_idle_right = False

    def obey(self, event: Event) -> None:
        self.now, kind, cell = event
        if kind in ("l", "r", "m"):  # some files do not say whether it went down or up
            kind += "r" if kind in self._held else "c"
        match kind:
            case "lc" | "rc" | "mc":
                self._press(kind[0], cell)
            case "lr" | "rr" | "mr":
                self._release(kind[0], cell)
            case "cc" | "sc":  # both buttons at once, or the left with Shift
                self._held |= {"l", "r"} if kind == "cc" else {"l"}
                self._is_chording = True
            case "pf":  # a flag that was placed before the game began
                self._right_click(cell)
            case "mt":
                self._marks = not self._marks
        if not self.opens and Cell.FLAG not in self.field.board.cells and not self._marks:
            self.clicks = 0  # until the game begins, only flags that stay put count

    def _press(self, button: str, cell: Spot | None) -> None:
        if button in self._held:
            return
        self._held.add(button)
        if self._held >= {"l", "r"}:
            self._is_chording = True
        elif button == "l":
            self._has_chorded = False
        elif button == "r":
            self._was_idle_right = not self._right_click(cell)

    def _release(self, button: str, cell: Spot | None) -> None:
        was_held = button in self._held
        self._held.discard(button)
        if button == "m":
            self._chord(cell)
        elif self._is_chording:
            # A right press that flags nothing and turns into a chord is part of that chord.
            self.clicks -= self._was_idle_right
            self._is_chording, self._has_chorded = False, True
            self._chord(cell)
        elif button == "l" and not self._has_chorded and (was_held or not self.opens):
            self.clicks += 1
            if cell and self.field.board[cell] in (Cell.COVERED, Cell.QUESTION):
                self._open(Move(Action.OPEN, cell), Click((cell,)))
        self._was_idle_right &= button == "l" and self._is_chording

    def _right_click(self, cell: Spot | None) -> bool:
        self.clicks += 1
        if cell is None or not (shown := self.field.board[cell]).is_covered:
            return False
        self._changed_at = self.now
        if self._marks:
            return self.field.mark(cell)
        return self.field.play(Move(Action.FLAG if shown is Cell.COVERED else Action.UNFLAG, cell))

    def _chord(self, cell: Spot | None) -> None:
        if cell and self.opens:
            self.clicks += 1
            board = self.field.board
            cells = (n for n in board.neighbours(cell) if board[n] in (Cell.COVERED, Cell.QUESTION))
            self._open(Move(Action.CHORD, cell), Click(tuple(cells), cell))

    def _open(self, move: Move, click: Click) -> None:
        before = self.field.position()
        if self.field.play(move):
            click = replace(click, mine=next((c for c in click.cells if c in self._mines), None))
            pause = self.now - self._changed_at if self.opens else 0
            self.opens.append(Opened(before, click, self.now, pause))
            self._changed_at = self.now
