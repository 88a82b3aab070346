"""Follows play, and has what it is thinking drawn over the game."""

import sys
import threading
from dataclasses import replace

from sweepctl import Board, Move, Status, hookimpl, sentence
from sweepctl import events as heard
from sweepctl.desktop import Desktop, Frame, Rect, Window
from sweepctl.marks import Marks
from sweepctl.vision import Grid
from sweepctl_plugins.overlay.remote import Remote
from sweepctl_plugins.overlay.scene import Scene
from sweepctl_plugins.overlay.underlay import NO_MARKS, Underlay

_PATIENCE = 5


def _open_underlay() -> Underlay:
    if sys.platform == "win32":
        return Underlay()
    from sweepctl_plugins.overlay.x11 import Redirection

    return Redirection()


class Overlay:
    """Keeps the marks and the caption in step with play, and out of its captures."""

    def __init__(self, started: heard.Started) -> None:
        self._bus, self._desktop, self._controls = started.bus, started.desktop, started.controls
        self._is_slow = started.config.delay > 0
        self._place: tuple[Grid, Rect, Rect] | None = None
        self._window: Window | None = None
        self._board: Board | None = None  # None while the game is out of view
        self._marks = Marks()
        self._heading = self._text = ""
        self._is_working = self._has_marks = self._has_apologised = False
        self._is_lost = self._keeps_hint = False  # why a game was lost stays until the next
        self._is_off_screen = threading.Event()
        self._remote = Remote("overlay", self._scene, lambda _: self._is_off_screen.set())
        self._underlay = _open_underlay()

    @hookimpl
    def sweepctl_capture(self, desktop: Desktop, area: Rect) -> Frame | None:
        if self._is_working:
            self._say("Capturing")
        clean = None if self._board is None else self._underlay.grab(area)
        if clean is None or clean.rect == area:
            return clean
        frame = desktop.grab(area)  # for the margin beyond the window
        mended = Frame(frame.pixels.copy(), frame.left, frame.top)
        mended.crop(clean.rect).pixels[:] = clean.crop(frame.rect).pixels
        return mended

    @hookimpl
    def sweepctl_recognize(self) -> None:
        if self._is_working:
            self._say("Reading")

    @hookimpl
    def sweepctl_solve(self) -> None:
        self._is_working = False
        self._say("Computing probabilities")

    @hookimpl
    def sweepctl_event(self, event: heard.Event) -> None:
        match event:
            case heard.Captured():
                pass
            case heard.Trying(tier=tier):
                self._say(f"Trying tier {tier}")
            case heard.Decided(position=position) if self._controls.mode != "hint":
                self._marks = Marks.of(position)
            case heard.Aiming(move=move):
                self._aim(move)
            case heard.Acted():
                self._is_working = True
            case heard.Hinted(text=text, marks=marks):
                self._marks, self._keeps_hint = marks, self._is_lost
                self._say("Hint", text)
            case heard.Settled(reading=reading):
                if self._board is None:
                    self._get_under()
                self._board, self._is_working = reading.board, False
                self._keeps_hint &= reading.status is not Status.PLAYING
                if reading.status is not Status.PLAYING and not self._keeps_hint:
                    self._marks = Marks()
                    self._say(reading.status.capitalize(), "")
                self._is_lost = reading.status is Status.LOST
                self._remote.refresh()
            case heard.Notice(text=text) if not self._keeps_hint:
                self._is_working = False
                self._marks = replace(self._marks, target=None, clues=(), mines=())
                self._say("Waiting", text)
            case heard.Steered(paused=paused):
                self._marks = Marks()
                self._say("Paused" if paused else "Capturing", "")
            case heard.Located():
                self._follow(event)
            case heard.Searching():
                self._hide()
            case heard.Finished():
                self._remote.close()
                self._underlay.close()

    def _aim(self, move: Move) -> None:
        """Reasons are worked out only when there is time to read them."""
        is_waiting = self._controls.mode == "step"
        explain = is_waiting or self._is_slow or self._controls.animate
        figures = {s: p for s, p in self._marks.safety.items() if s != self._marks.target}
        self._marks = replace(self._marks, safety=figures).aiming(move, clues=explain)
        why = sentence(str(move.reason)) if explain else ""
        self._say(f"{'Next' if is_waiting else 'Clicking'}: {move}", why)

    def _follow(self, found: heard.Located) -> None:
        grid, window = found.grid, found.window
        game = grid.rect.grown(grid.pitch) | (window.rect if window else grid.rect)
        monitor = max(self._desktop.monitors(), key=lambda each: (each & grid.rect).area)
        self._place, self._window = (grid, game, monitor), window

    def _get_under(self) -> None:
        """Afresh each time the overlay comes back: a new window may have an old one's number."""
        self._has_marks = self._remote.greeting and self._underlay.watch(self._window)
        if not self._has_marks and not self._has_apologised:
            self._has_apologised = True
            self._bus.announce(heard.Notice(NO_MARKS))

    def _hide(self) -> None:
        """A search must see the screen as it is, so wait until the overlay has gone."""
        if self._board is not None:
            self._is_off_screen.clear()
            self._board, self._marks, self._is_working = None, Marks(), False
            self._remote.refresh()
            self._is_off_screen.wait(_PATIENCE * self._remote.is_open)

    def _say(self, heading: str, text: str | None = None) -> None:
        self._heading, self._text = heading, self._text if text is None else text
        self._remote.refresh()

    def _scene(self) -> Scene | None:
        board, place, marks = self._board, self._place, self._marks
        if board is None or place is None:
            return None
        # A cell may have opened since its figure was worked out.
        figures = {s: p for s, p in marks.safety.items() if s in board and board[s].is_covered}
        marks = replace(marks, safety=figures) if self._has_marks else Marks()
        return Scene(*place, marks, self._heading, self._text)
