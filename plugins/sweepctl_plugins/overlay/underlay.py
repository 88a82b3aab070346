"""Captures the game from under the overlay, which the bot must not see."""

from sweepctl.desktop import Frame, Rect, Window

NO_OVERLAY = "No overlay can be drawn on this desktop, so hints come in the terminal"
NO_MARKS = (
    "This system cannot keep the overlay out of the bot's own pictures, "
    "so only its caption is shown."
)


class Underlay:
    """Looks at a game from under the overlay. Where the system hides that, there is no need."""

    def watch(self, window: Window | None) -> bool:
        """False if marks over this window would spoil its pictures."""
        return True

    def grab(self, area: Rect) -> Frame | None:
        """As much of `area` as the window holds, or None to go by the screen."""
        return None

    def close(self) -> None:
        pass
