"""Live play: finding a game on a desktop, and seeing it through."""

from sweepctl.play.between import ask_for_new_game, close_dialogs
from sweepctl.play.controls import Controls, Stopped, stopping_on_signals
from sweepctl.play.finder import Finder
from sweepctl.play.game import Game
from sweepctl.play.hand import Hand
from sweepctl.play.mouse import Mouse
from sweepctl.play.player import Player

__all__ = [
    "Controls",
    "Finder",
    "Game",
    "Hand",
    "Mouse",
    "Player",
    "Stopped",
    "ask_for_new_game",
    "close_dialogs",
    "stopping_on_signals",
]
