"""All of play's waiting, so that none of it is deaf to the controls."""

from collections.abc import Iterator

from sweepctl.bus import Bus
from sweepctl.desktop import Desktop
from sweepctl.play.controls import Controls, Stopped

HEED_EVERY = 0.04  # seconds, so that the stop key acts well within a tenth of one


class Clock:
    """Every wait raises `Stopped` once the stop key has been pressed."""

    def __init__(self, bus: Bus, desktop: Desktop, controls: Controls) -> None:
        self.now = desktop.now
        self.steered = controls.steering  # as last announced
        self._bus = bus
        self._desktop = desktop
        self._controls = controls
        self._time_paused = 0.0

    def heed(self) -> None:
        """Act on the stop key, and announce any other change to the controls."""
        if self._controls.stop:
            raise Stopped
        if (steering := self._controls.steering) != self.steered:
            self.steered = steering
            self._bus.announce(steering)

    def nap(self, seconds: float = HEED_EVERY) -> None:
        end = self.now() + seconds
        self.heed()
        while (left := end - self.now()) > 1e-9:
            self._desktop.sleep(min(left, HEED_EVERY))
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
        if not self._controls.paused:
            return False
        start = self.now()
        while self._controls.paused:
            self.nap()
        self._time_paused += self.now() - start
        return True

    def unpaused_time(self) -> float:
        return self.now() - self._time_paused
