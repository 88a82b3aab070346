"""sweepctl plays or coaches any Minesweeper by looking at the screen."""

from sweepctl.api import read, solve
from sweepctl.errors import ImpossiblePositionError, InputError, SweepError
from sweepctl.game.board import Board, Cell, Spot, name_spot
from sweepctl.game.layout import Layout
from sweepctl.game.moves import Action, Decision, Move, Reason
from sweepctl.game.position import Position
from sweepctl.game.rules import Level, Rule, Status
from sweepctl.game.text import parse_position
from sweepctl.game.words import name_chance, name_numbers
from sweepctl.hookspecs import hookimpl
from sweepctl.registry import Registry

__all__ = [
    "Action",
    "Board",
    "Cell",
    "Decision",
    "ImpossiblePositionError",
    "InputError",
    "Layout",
    "Level",
    "Move",
    "Position",
    "Reason",
    "Registry",
    "Rule",
    "Spot",
    "Status",
    "SweepError",
    "hookimpl",
    "name_chance",
    "name_numbers",
    "name_spot",
    "parse_position",
    "read",
    "solve",
]
