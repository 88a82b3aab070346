"""Chooses the desktop for this system. Each is imported only where it can work."""

import os
import sys

from sweepctl import SweepError
from sweepctl.desktop import Desktop


def open_screen() -> Desktop:
    if sys.platform == "win32":
        from sweepctl_plugins.desktop.windows import WindowsScreen

        return WindowsScreen()
    if sys.platform == "darwin":
        from sweepctl_plugins.desktop.screen import Screen

        return Screen()
    if not os.environ.get("DISPLAY"):
        raise SweepError(
            "no display: DISPLAY is not set. Run this in an X11 desktop session; "
            "`sweepctl demo`, `read` and `solve` need none"
        )
    from sweepctl_plugins.desktop.x11 import X11Screen

    return X11Screen()
