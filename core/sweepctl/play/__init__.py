"""Live play. Start at `turn.py`, which shows one turn from the screen to a click."""

from sweepctl.controls import Controls, Stopped
from sweepctl.hookspecs import Hand
from sweepctl.play.live_game import LiveGame
from sweepctl.play.player import Player

__all__ = ["Controls", "Hand", "LiveGame", "Player", "Stopped"]
