"""The person's say in what the bot does."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sweepctl.config import Mode
from sweepctl.events import Steered

_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Stopped(Exception):  # noqa: N818
    """`Controls.stop` was set, as by the stop key."""


@dataclass
class Controls:
    """Any thread may set these. Play looks at them before every click and during every wait.

    `preset`, if set, takes the place of the tiers in the config. Add one to `steps` to ask for the
    next step, or in hint mode for the next hint.
    """

    stop: bool = False
    mode: Mode = "auto"
    paused: bool = False
    preset: str | None = None
    animate: bool = False
    steps: int = 0

    @property
    def steering(self) -> Steered:
        """How they stand at this moment."""
        return Steered(self.mode, self.paused, self.preset, self.animate)

    @property
    def hands_off(self) -> bool:
        return self.paused or self.mode == "hint"


@contextmanager
def stopping_on_signals(controls: Controls) -> Iterator[None]:
    """Put off Ctrl+C and its like until play has stopped, as it does for the stop key.

    Raised between a press and its release, the interrupt could leave the button held.
    A second signal is raised at once, in case something has hung.
    """
    heard: list[int] = []

    def hear(number: int, _frame: object) -> None:
        if heard:
            raise KeyboardInterrupt
        heard.append(number)
        controls.stop = True

    usual = (signal.SIG_DFL, signal.default_int_handler)
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [number for number in _SIGNALS if is_main and signal.getsignal(number) in usual]
    before = {number: signal.signal(number, hear) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if heard:
            raise KeyboardInterrupt from None
