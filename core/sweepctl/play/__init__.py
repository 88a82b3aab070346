"""Live play: finding a game on a desktop, and seeing it through."""

from sweepctl.play.controls import Controls, Stopped
from sweepctl.play.hand import Hand
from sweepctl.play.live_game import LiveGame
from sweepctl.play.player import Player

__all__ = ["Controls", "Hand", "LiveGame", "Player", "Stopped"]
