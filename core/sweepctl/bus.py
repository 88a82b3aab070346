"""The event bus: runs each stage of a turn through its hook, and announces the outcome."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from sweepctl.events import Acted, Captured, Decided, Event, Finished, Recognized, Trying
from sweepctl.hookspecs import Hand, hookimpl
from sweepctl.loader import Plugins

if TYPE_CHECKING:
    from sweepctl.desktop import Desktop, Frame, Rect
    from sweepctl.game.moves import Decision, Move
    from sweepctl.game.position import Position
    from sweepctl.solver import Solver
    from sweepctl.vision import Reading, Recognizer

__all__ = ["Bus"]


class Bus:
    """pluggy's untyped results go no further than this class."""

    def __init__(self, plugins: Plugins) -> None:
        self.registry = plugins.registry
        self._manager = plugins.manager
        self._hooks = plugins.manager.hook
        self._guests: list[object] = []
        if not self._manager.has_plugin("sweepctl"):
            self._manager.register(_Defaults(self), "sweepctl")

    def capture(self, desktop: Desktop, area: Rect) -> Frame:
        frame: Frame = self._hooks.sweepctl_capture(desktop=desktop, area=area)
        self.announce(Captured(frame))
        return frame

    def recognize(self, frame: Frame, recognizer: Recognizer) -> Reading:
        reading: Reading = self._hooks.sweepctl_recognize(frame=frame, recognizer=recognizer)
        self.announce(Recognized(reading))
        return reading

    def solve(self, position: Position, solver: Solver) -> Decision:
        decision: Decision = self._hooks.sweepctl_solve(position=position, solver=solver)
        self.announce(Decided(position, decision))
        return decision

    def act(self, decision: Decision, reading: Reading, hand: Hand) -> tuple[Move, ...]:
        made = tuple(self._hooks.sweepctl_act(decision=decision, reading=reading, hand=hand))
        self.announce(Acted(made))
        return made

    def announce(self, event: Event) -> None:
        try:
            self._hooks.sweepctl_event(event=event)
        finally:
            while self._guests and isinstance(event, Finished):
                self._manager.unregister(self._guests.pop())

    def listen(self, listener: Callable[[Event], None]) -> None:
        """Have a plain function hear every event."""
        self._manager.register(_Listener(listener))

    def join(self, plugin: object) -> None:
        """Have an object's hooks take part until `Finished`. It can keep the state of one run."""
        self._manager.register(plugin)
        self._guests.append(plugin)


class _Defaults:
    """Each stage goes to whatever the config or the skin chose by name."""

    def __init__(self, bus: Bus) -> None:
        self._announce = bus.announce

    @hookimpl(trylast=True)
    def sweepctl_capture(self, desktop: Desktop, area: Rect) -> Frame:
        return desktop.grab(area)

    @hookimpl(trylast=True)
    def sweepctl_recognize(self, frame: Frame, recognizer: Recognizer) -> Reading:
        return recognizer.read(frame)

    @hookimpl(trylast=True)
    def sweepctl_solve(self, position: Position, solver: Solver) -> Decision:
        return solver.decide(position, lambda tier: self._announce(Trying(tier)))

    @hookimpl(trylast=True)
    def sweepctl_act(self, decision: Decision, reading: Reading, hand: Hand) -> tuple[Move, ...]:
        return hand.make(decision, reading)


class _Listener:
    def __init__(self, hear: Callable[[Event], None]) -> None:
        self._hear = hear

    @hookimpl
    def sweepctl_event(self, event: Event) -> None:
        self._hear(event)
