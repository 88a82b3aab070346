"""What play tells the overlay's window to show."""

from dataclasses import dataclass

from sweepctl.desktop import Rect
from sweepctl.marks import Marks
from sweepctl.vision import Grid


@dataclass(frozen=True)
class Scene:
    """The marks and the caption. The caption goes beside `game`, and stays within `monitor`."""

    grid: Grid
    game: Rect
    monitor: Rect
    marks: Marks
    heading: str
    text: str
