"""Live play: finding a game on a desktop, and seeing it through."""

from sweepctl.play.controls import Controls, Stopped
from sweepctl.play.hand import Hand
from sweepctl.play.marks import Marks, percent
from sweepctl.play.mouse import Mouse
from sweepctl.play.player import Player
from sweepctl.play.stickers import caption

__all__ = ["Controls", "Hand", "Marks", "Mouse", "Player", "Stopped", "caption", "percent"]
