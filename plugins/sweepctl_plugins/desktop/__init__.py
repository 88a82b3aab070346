"""The real screen, mouse and keyboard."""

from sweepctl import Registry, hookimpl


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    """Add the `screen` desktop."""
    registry.add_desktop(
        "screen", f"{__name__}.platforms:open_screen", summary="the real one, by mss and pynput"
    )
