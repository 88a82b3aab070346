"""Chooses the desktop for this system. Each is imported only where it can work."""

import os
import sys

from sweepctl import SweepError
from sweepctl.desktop import Desktop
from sweepctl_plugins.desktop.vnc.options import VncOptions


def open_screen() -> Desktop:
    """The real desktop of this system."""
    if sys.platform == "win32":
        from sweepctl_plugins.desktop.windows import WindowsScreen

        return WindowsScreen()
    if sys.platform == "darwin":
        from sweepctl_plugins.desktop.macos import MacScreen

        return MacScreen()
    if is_wayland():
        return open_wayland()
    if not os.environ.get("DISPLAY"):
        raise SweepError(
            "no display: DISPLAY is not set. Run this in a desktop session; "
            "`sweepctl demo`, `read` and `solve` need none"
        )
    from sweepctl_plugins.desktop.x11 import X11Screen

    return X11Screen()


def is_wayland() -> bool:
    """Whether this is a Wayland session, where X11's capture gives black frames and no error."""
    is_named = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return sys.platform == "linux" and bool(is_named)


def open_wayland() -> Desktop:
    """A monitor that the person agrees to share."""
    if sys.platform != "linux":
        raise SweepError("the desktop wayland is for Linux; leave out --desktop")
    from sweepctl_plugins.desktop.wayland.desktop import WaylandDesktop

    return WaylandDesktop()


def open_vnc(options: VncOptions) -> Desktop:
    """The screen of a VNC server."""
    from sweepctl_plugins.desktop.vnc.desktop import VncDesktop

    return VncDesktop(options)
