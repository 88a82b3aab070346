"""The screen on macOS. It lists no windows, so play goes by pixels alone."""

import ctypes
import time
from typing import Any

from sweepctl import SweepError
from sweepctl.desktop import Point
from sweepctl_plugins.desktop.screen import Screen

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
_PERMISSIONS = {
    "CGPreflightScreenCaptureAccess": "Screen Recording",
    "AXIsProcessTrusted": "Accessibility",
}
_COMBINED_SESSION_STATE = 0
_ARRIVAL_POLLS = 50


class MacScreen(Screen):
    """The desktop on macOS, which first checks that it has the permissions it needs."""

    def __init__(self) -> None:
        self._services: Any = ctypes.CDLL(_SERVICES)
        # Without these nothing fails: captures lack other windows, and clicks go nowhere.
        for function, permission in _PERMISSIONS.items():
            if hasattr(self._services, function) and not self._ask(function):
                raise SweepError(
                    f"macOS has not allowed {permission}. Switch it on for your terminal in System "
                    "Settings, under Privacy & Security, and then restart the terminal"
                )
        super().__init__()

    def move(self, point: Point) -> None:
        """A move is only posted, and pynput clicks wherever the pointer has got to."""
        super().move(point)
        for _ in range(_ARRIVAL_POLLS):
            if self.pointer() == point:
                break
            time.sleep(0.001)

    def is_button_held(self) -> bool:
        return any(
            self._ask("CGEventSourceButtonState", _COMBINED_SESSION_STATE, button)
            for button in range(3)
        )

    def _ask(self, name: str, *arguments: int) -> bool:
        function = getattr(self._services, name)
        function.restype = ctypes.c_bool
        return bool(function(*arguments))
