"""What the solver thinks, as marks to lay over the board, on the screen or in a picture."""

from sweepctl.marks.marks import Marks
from sweepctl.marks.picture import sheet
from sweepctl.marks.stickers import caption

__all__ = ["Marks", "caption", "sheet"]
