"""Flags the mines of a cleared board, as some games count no win until that is done."""

from itertools import pairwise

import numpy as np

from sweepctl.desktop import Frame
from sweepctl.game.board import Cell
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.play.clicker import Clicker
from sweepctl.play.located_game import LocatedGame
from sweepctl.vision import Reading

_TWO_TICKS = 2.3  # seconds
_TRIES_EACH = 3
_WHY = "this game may want every mine flagged"


def flag_if_needed(game: LocatedGame, clicker: Clicker, cleared: Reading) -> None:
    """Flag them, unless the first win in this game has shown that it ends without."""
    session, known, covered = game.session, game.knowledge, cleared.board.count(Cell.COVERED)
    if not (known.is_unfamiliar and covered and session.mode == "auto"):
        return
    if known.needs_flags is None:
        is_over = game.view.is_hidden(cleared) or _seems_over(game, clicker.before.frame)
        known.needs_flags = not is_over
    made: tuple[Move, ...] = ()
    for _ in range(_TRIES_EACH * covered):
        if not (known.needs_flags and known.may_press("right")):
            return
        session.mouse.give_way()
        reading = game.view.read_settled(made)
        if not (reading and (left := reading.board.find(Cell.COVERED))):
            return
        decision = Decision((Move(Action.FLAG, left[0], because=_WHY),))
        made = session.bus.act(decision, reading, clicker)
        session.score.add(made)


def _seems_over(game: LocatedGame, before: Frame) -> bool:
    """Whether the game has taken notice of its last move, and its clock has stopped.

    Something must have changed round the board, as a face does, and then hold still.
    """
    board, changes = game.grid.rect.grown(game.grid.pitch / 2), []
    polls = game.session.clock.polling(_TWO_TICKS, _TWO_TICKS / 5)
    frames = [before, *(game.view.read().frame for _ in polls)]
    for earlier, later in pairwise(frames):
        if earlier.rect != later.rect:
            return True
        differs = Frame((earlier.pixels != later.pixels).view(np.uint8), later.left, later.top)
        differs.crop(board).pixels[:] = 0
        changes.append(bool(differs.pixels.any()))
    return any(changes) and not any(changes[3:])
