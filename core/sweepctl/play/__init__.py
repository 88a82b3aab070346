"""Live play: finding a game on a desktop, and seeing it through."""

from sweepctl.play.between import ask_for_new_game, close_dialogs
from sweepctl.play.controls import Controls, Stopped, stopping_on_signals
from sweepctl.play.finder import Finder
from sweepctl.play.game import Game
from sweepctl.play.hand import Hand
from sweepctl.play.marks import Marks, percent
from sweepctl.play.mouse import Mouse
from sweepctl.play.player import Player
from sweepctl.play.stickers import caption

__all__ = [
    "Controls",
    "Finder",
    "Game",
    "Hand",
    "Marks",
    "Mouse",
    "Player",
    "Stopped",
    "ask_for_new_game",
    "caption",
    "close_dialogs",
    "percent",
    "stopping_on_signals",
]
