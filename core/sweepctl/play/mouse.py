"""Shares the mouse with the person, who always wins it, and does all of play's waiting."""

from collections.abc import Iterator
from math import dist, inf

from sweepctl.bus import Bus
from sweepctl.desktop import Button, Desktop, Point
from sweepctl.events import Notice
from sweepctl.play.controls import Controls, Stopped

_TREMOR = 2  # pixels that the pointer may stray without anyone meaning it
_LONGEST_NAP = 0.08  # so that the stop key acts promptly
_LONG_PRESS = 100  # naps
_LONGEST_REPLAY = 1.0
_GLIDE_FRAME = 0.012


class Mouse:
    """Every method raises `Stopped` once the stop key has been pressed."""

    def __init__(self, bus: Bus, desktop: Desktop, controls: Controls, resume_after: float) -> None:
        self.clicks = 0
        self.controls = controls
        self._bus = bus
        self._desktop = desktop
        self._resume_after = resume_after
        self.steered = controls.steering  # as last announced
        self._last_seen: Point | None = None
        self._person_moved_at = -inf
        self._time_paused = 0.0

    def person_is_busy(self) -> bool:
        """Whether a button is held, or the pointer has lately gone where the bot did not put it."""
        self.heed()
        if self._has_strayed() or self._desktop.is_button_held():
            self.leave_to_person()
        return self._desktop.now() - self._person_moved_at <= self._resume_after

    def leave_to_person(self) -> None:
        """They have just used it."""
        self._person_moved_at = self._desktop.now()

    def borrow(self) -> Point:
        """Take the mouse at the person's own request. Returns where they had it."""
        self._last_seen, self._person_moved_at = self._desktop.pointer(), -inf
        return self._last_seen

    def give_way(self) -> bool:
        """Wait until the person lets the mouse rest. True if there was any waiting to do."""
        if not self.person_is_busy():
            return False
        rest, steering = f"{self._resume_after:g} s", self.controls.steering
        self._bus.announce(Notice(f"Paused: you moved the mouse. Let it rest for {rest} to go on."))
        while self.person_is_busy() and self.controls.steering == steering:
            self.nap(_LONGEST_NAP)
        return True

    def wait_for_release(self) -> bool:
        """Wait until no button is held. True if one was."""
        polls = 0
        while self._desktop.is_button_held():
            if (polls := polls + 1) == _LONG_PRESS:
                self._bus.announce(Notice("Waiting: a mouse button is held down."))
            self.nap(_LONGEST_NAP)
            self.leave_to_person()
        return polls > 0

    def move(self, point: Point) -> bool:
        """False if the person has the mouse, or took it on the way."""
        for stop in self._path_to(point):
            if self.person_is_busy() or self.controls.hands_off:
                return False
            self._desktop.move(stop)
            self._last_seen = stop
        if strayed := self._has_strayed():
            self.leave_to_person()
        return not strayed

    def click(self, point: Point, *buttons: Button, pause: float) -> bool:
        """False, and no click, if the person has the mouse."""
        if not self.move(point):
            return False
        self._desktop.click(*buttons)
        self.clicks += 1
        # A window manager holds a click back and replays it, wherever the pointer is by then.
        self.nap(pause)
        for _ in self.polling(_LONGEST_REPLAY, 0.001):
            if not self._desktop.is_button_held():
                break
        return True

    def heed(self) -> None:
        """Act on the stop key, and announce any other change to the controls."""
        if self.controls.stop:
            raise Stopped
        if (steering := self.controls.steering) != self.steered:
            self.steered = steering
            self._bus.announce(steering)

    def nap(self, seconds: float) -> None:
        end = self._desktop.now() + seconds
        self.heed()
        while (left := end - self._desktop.now()) > 1e-9:
            self._desktop.sleep(min(left, _LONGEST_NAP))
            self.heed()

    def polling(self, seconds: float, every: float = 0.01) -> Iterator[None]:
        """Yield now, and again after each short nap until the time is up. Pauses do not count."""
        end = self.unpaused_time() + seconds
        yield
        while (left := end - self.unpaused_time()) > 1e-9:
            self.nap(min(every, left))
            self.sit_out_pause()
            yield

    def sit_out_pause(self) -> bool:
        """Do nothing for as long as play is paused. True if it was."""
        if not self.controls.paused:
            return False
        start = self._desktop.now()
        while self.controls.paused:
            self.nap(_LONGEST_NAP)
        self._time_paused += self._desktop.now() - start
        return True

    def unpaused_time(self) -> float:
        return self._desktop.now() - self._time_paused

    def _has_strayed(self) -> bool:
        here, before = self._desktop.pointer(), self._last_seen
        if before and dist(here, before) <= _TREMOR:
            return False
        self._last_seen = here
        return before is not None

    def _path_to(self, end: Point) -> Iterator[Point]:
        """Straight there, or when animating, a glide that starts and ends gently."""
        if self.controls.animate and (start := self._desktop.pointer()) != end:
            frames = min(8 + int(dist(start, end) / 16), 28)
            for frame in range(1, frames):
                share = (frame / frames) ** 2 * (3 - 2 * frame / frames)
                x, y = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
                yield x, y
                self.nap(_GLIDE_FRAME)
        yield end
