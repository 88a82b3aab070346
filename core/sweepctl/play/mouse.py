"""Shares the mouse with the person, who always wins it, and does all of play's waiting."""

from collections.abc import Iterator
from math import dist, inf

from sweepctl.bus import Bus
from sweepctl.desktop import Button, Desktop, Point
from sweepctl.events import Notice
from sweepctl.play.controls import Controls, Stopped

_TREMOR = 2  # pixels that the pointer may stray without anyone meaning it
_LONGEST_NAP = 0.05  # so that the stop key acts promptly


class Mouse:
    def __init__(self, bus: Bus, desktop: Desktop, controls: Controls, resume_after: float) -> None:
        self.clicks = 0
        self._bus = bus
        self._desktop = desktop
        self._controls = controls
        self._resume_after = resume_after
        self._last_seen: Point | None = None
        self._person_moved_at = -inf

    def person_is_busy(self) -> bool:
        """Whether the pointer has lately gone anywhere that the bot did not put it."""
        if self._controls.stop:
            raise Stopped
        here = self._desktop.pointer()
        if self._last_seen is None:
            self._last_seen = here
        elif dist(here, self._last_seen) > _TREMOR:
            self._last_seen, self._person_moved_at = here, self._desktop.now()
        return self._desktop.now() - self._person_moved_at <= self._resume_after

    def give_way(self) -> bool:
        """Wait until the person lets the mouse rest. True if there was any waiting to do."""
        if not self.person_is_busy():
            return False
        rest = f"{self._resume_after:g} s"
        self._bus.announce(Notice(f"Paused: you moved the mouse. Let it rest for {rest} to go on."))
        while self.person_is_busy():
            self.nap(_LONGEST_NAP)
        return True

    def move(self, point: Point) -> bool:
        """False if the person has the mouse, or took it on the way."""
        if self.person_is_busy():
            return False
        self._desktop.move(point)
        self._last_seen = point
        return not self.person_is_busy()

    def click(self, point: Point, *buttons: Button, pause: float) -> bool:
        """False, and no click, if the person has the mouse."""
        if not self.move(point):
            return False
        self._desktop.click(*buttons)
        self.clicks += 1
        # Window managers replay a click a moment later, wherever the pointer is by then.
        self.nap(pause)
        return True

    def nap(self, seconds: float) -> None:
        end = self._desktop.now() + seconds
        while not self._controls.stop:
            self._desktop.sleep(max(min(end - self._desktop.now(), _LONGEST_NAP), 0))
            if self._desktop.now() >= end:
                return
        raise Stopped

    def polling(self, seconds: float, every: float = 0.01) -> Iterator[None]:
        """Yield now, and again after each short nap until the time is up."""
        end = self._desktop.now() + seconds
        yield
        while (left := end - self._desktop.now()) > 0:
            self.nap(min(every, left))
            yield
