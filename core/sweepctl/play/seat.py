"""The bot's place at a computer: what every part of play works with."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop, Frame, Rect
from sweepctl.events import Notice
from sweepctl.play.clock import Clock
from sweepctl.play.controls import Controls, stopping_on_signals
from sweepctl.play.mouse import Mouse


class Seat:
    def __init__(self, bus: Bus, desktop: Desktop, config: Config) -> None:
        self.bus = bus
        self.desktop = desktop
        self.config = config
        self.controls = Controls(mode=config.mode, animate=config.animate)
        self.clock = Clock(bus, desktop, self.controls)
        self.mouse = Mouse(desktop, self.controls, self.clock, config.resume_after, self.tell)
        # One for the whole of play: a new thread for each reading leaks a kilobyte.
        self.vision_thread = ThreadPoolExecutor(1, "sweepctl vision")

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Within this, the stop key and Ctrl+C end play between clicks."""
        self.desktop.listen({self.config.stop_key: lambda: setattr(self.controls, "stop", True)})
        with stopping_on_signals(self.controls):
            yield

    def capture(self, area: Rect) -> Frame:
        return self.bus.capture(self.desktop, area)

    def tell(self, text: str) -> None:
        self.bus.announce(Notice(text))
