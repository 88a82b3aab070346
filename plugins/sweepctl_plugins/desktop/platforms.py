"""Chooses the desktop for this system. Each is imported only where it can work."""

import os
import sys

from sweepctl import SweepError
from sweepctl.desktop import Desktop


def open_screen() -> Desktop:
    """The real desktop of this system."""
    if sys.platform == "win32":
        from sweepctl_plugins.desktop.windows import WindowsScreen

        return WindowsScreen()
    if sys.platform == "darwin":
        from sweepctl_plugins.desktop.macos import MacScreen

        return MacScreen()
    # Capture under Wayland gives black frames and no error, so it cannot be left to fail.
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        raise SweepError(
            "this is a Wayland session, which lets no program see or click another's windows. "
            "Log in to an X11 session, or run `Xwayland :9 &` and start both the game and "
            "sweepctl with `env -u WAYLAND_DISPLAY XDG_SESSION_TYPE=x11 DISPLAY=:9`"
        )
    if not os.environ.get("DISPLAY"):
        raise SweepError(
            "no display: DISPLAY is not set. Run this in an X11 desktop session; "
            "`sweepctl demo`, `read` and `solve` need none"
        )
    from sweepctl_plugins.desktop.x11 import X11Screen

    return X11Screen()
