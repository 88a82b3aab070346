"""Waits that the stop key can interrupt."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from sweepctl.bus import Bus
from sweepctl.controls import Controls, Stopped
from sweepctl.desktop import Desktop, UnavailableError
from sweepctl.events import Notice, Steered

T = TypeVar("T")

CHECK_EVERY = 0.04  # seconds, so that the stop key acts well within a tenth of one
_RETRY_EVERY = 0.25


class Clock:
    """The desktop's time. Every wait raises `Stopped` once the stop key has been pressed."""

    def __init__(self, bus: Bus, desktop: Desktop, controls: Controls, patience: float) -> None:
        self.now = desktop.now
        self.steering = controls.steering  # as last announced
        self._bus = bus
        self._desktop = desktop
        self._controls = controls
        self._patience = patience
        self._time_paused = 0.0

    def check_controls(self) -> None:
        """Act on the stop key, and announce any other change to the controls."""
        if self._controls.stop:
            raise Stopped
        self._desktop.check()
        if (steering := self._controls.steering) != self.steering:
            self.steering = steering
            self._bus.announce(Steered(*steering))

    def sleep(self, seconds: float = CHECK_EVERY) -> None:
        end = self.now() + seconds
        self.check_controls()
        while (left := end - self.now()) > 1e-9:
            self._desktop.sleep(min(left, CHECK_EVERY))
            self.check_controls()

    def polling(self, seconds: float, every: float = 0.01) -> Iterator[None]:
        """Yield now, and again after each short sleep until the time is up. Pauses do not count."""
        end = self.unpaused_time() + seconds
        yield
        while (left := end - self.unpaused_time()) > 1e-9:
            self.sleep(min(every, left))
            self.wait_while_paused()
            yield

    def patiently(self, read: Callable[[], T]) -> T:
        """Read the screen or the pointer, waiting for it if it is unavailable."""
        with suppress(UnavailableError):
            return read()
        for polls, _ in enumerate(self.polling(self._patience, _RETRY_EVERY)):
            try:
                return read()
            except UnavailableError as error:
                if polls == 1:
                    self._bus.announce(Notice(f"Waiting: {error}"))
        return read()

    def wait_while_paused(self) -> bool:
        """Do nothing for as long as play is paused. True if it was."""
        if not self._controls.paused:
            return False
        start = self.now()
        while self._controls.paused:
            self.sleep()
        self._time_paused += self.now() - start
        return True

    def unpaused_time(self) -> float:
        return self.now() - self._time_paused
