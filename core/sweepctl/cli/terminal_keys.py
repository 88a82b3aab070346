"""Lets the Enter key stand in for the step key, on a desktop that hears no keys."""

import os
import sys
from contextlib import suppress
from threading import Thread

from sweepctl.controls import Controls


def step_on_enter(controls: Controls) -> None:
    """From now on, each line of standard input asks for the next step or hint."""

    def listen() -> None:
        # Not through sys.stdin, whose lock a waiting thread would still hold when Python exits.
        with suppress(OSError, ValueError, AttributeError):
            while typed := os.read(sys.stdin.fileno(), 1024):
                controls.steps += typed.count(b"\n")

    Thread(target=listen, name="sweepctl terminal", daemon=True).start()
