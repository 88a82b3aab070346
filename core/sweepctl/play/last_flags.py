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
    """The first win in an unfamiliar game finds out whether flags make any difference."""
    known, covered = game.knowledge, cleared.board.count(Cell.COVERED)
    if not (known.is_unfamiliar and covered and game.session.mode == "auto"):
        return
    if known.needs_flags is None and not _seems_over(game, clicker.before.frame):
        known.needs_flags = True
        flagged = _flag_covered(game, clicker, _TRIES_EACH * covered)
        if flagged and known.may_press("right"):
            known.needs_flags = (
                _seems_over(game, flagged.frame) or game.view.read().board != flagged.board
            )
    elif known.needs_flags:
        _flag_covered(game, clicker, _TRIES_EACH * covered)
    else:
        known.needs_flags = False


def _flag_covered(game: LocatedGame, clicker: Clicker, tries: int) -> Reading | None:
    """Returns the last reading, or None if the board has gone out of view."""
    session, reading = game.session, None
    made: tuple[Move, ...] = ()
    for _ in range(tries):
        session.mouse.give_way()
        reading = game.view.read_settled(made)
        covered = reading.board.find(Cell.COVERED) if reading else []
        if not (reading and covered and game.knowledge.may_press("right")):
            break
        decision = Decision((Move(Action.FLAG, covered[0], because=_WHY),))
        made = session.bus.act(decision, reading, clicker)
        session.score.add(made)
    return reading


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
