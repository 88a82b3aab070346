"""Presses buttons or keys so that none can be left down."""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")


def hold_together(things: Iterable[T], set_down: Callable[[T, bool], object], hold: float) -> None:
    """Press them in order, wait `hold` seconds, and release them, whatever goes wrong."""
    with ExitStack() as held:
        for thing in things:
            held.callback(set_down, thing, False)  # first, as an interrupt can come at any line
            set_down(thing, True)
        if hold:
            time.sleep(hold)
