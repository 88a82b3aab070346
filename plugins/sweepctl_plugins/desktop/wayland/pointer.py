"""Moves the pointer through the portal, and tells our own moves from the person's."""

import os
import time
from collections import deque
from math import dist, isclose
from typing import Protocol

from sweepctl import SweepError
from sweepctl.desktop import Point

_LATEST = 2.0  # seconds by which the desktop may be late to report a move
_TREMOR = 2


class Mover(Protocol):
    """What the portal does with the pointer. `size` is the monitor's, in logical units."""

    size: tuple[int, int] | None

    def move_to(self, x: float, y: float) -> None: ...
    def move_by(self, dx: float, dy: float) -> None: ...


class Watcher(Protocol):
    """Where the desktop last showed the pointer, in the picture's pixels."""

    pointer: Point | None


class Pointer:
    """The pointer on a monitor whose picture is `width` pixels wide."""

    def __init__(self, portal: Mover, stream: Watcher, width: int) -> None:
        self._portal, self._stream = portal, stream
        self._scale = width / portal.size[0] if portal.size else 1.0
        self._unit: float | None = None  # pixels to each unit of an absolute move
        self._target: Point | None = None
        self._passed: deque[tuple[float, tuple[float, float]]] = deque(maxlen=2048)

    def position(self) -> Point:
        """Where we last sent it, unless it has since been seen somewhere that we did not."""
        seen, lately = self._stream.pointer, time.monotonic() - _LATEST
        if seen is None or self._target is None:
            return seen or self._target or (0, 0)
        recent = (place for when, place in reversed(self._passed) if when > lately)
        is_ours = any(dist(seen, place) <= _TREMOR for place in (self._target, *recent))
        return self._target if is_ours else seen

    def move(self, point: Point) -> None:
        self._unit = unit = self._unit or self._measure_unit()
        # GNOME counts absolute moves in pixels, yet the portal refuses any beyond the logical size.
        ends = self._portal.size or (point[0] + 1, point[1] + 1)
        x, y = (min(max(each / unit, 0), end - 1) for each, end in zip(point, ends, strict=True))
        self._note(self._stream.pointer, (x * unit, y * unit), point)
        self._target = point
        self._portal.move_to(x, y)
        if dist(point, (x * unit, y * unit)) >= 1:
            dx, dy = point[0] - x * unit, point[1] - y * unit
            self._portal.move_by(dx / self._scale, dy / self._scale)

    def _note(self, *places: tuple[float, float] | None) -> None:
        self._passed.extend((time.monotonic(), place) for place in places if place)

    def _measure_unit(self) -> float:
        """Desktops differ in whether they count pixels or logical units, so try a move and see."""
        if isclose(self._scale, 1) or self._portal.size is None:
            return 1.0
        x, y = (side // 3 for side in self._portal.size)
        self._portal.move_to(x, y)
        began = time.monotonic()
        while time.monotonic() < began + _LATEST:
            for unit in (1.0, self._scale):
                if (seen := self._stream.pointer) and dist(seen, (x * unit, y * unit)) <= _TREMOR:
                    return unit
            time.sleep(0.01)
        if self._stream.pointer:
            raise SweepError("the pointer did not go where it was sent; keep the mouse still")
        return 1.0 if "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "") else self._scale
