"""Games to play from Python, one step at a time."""

import secrets
from collections.abc import Sized
from typing import Any

from sweepctl.errors import InputError
from sweepctl.game.board import Spot
from sweepctl.game.minefield import Minefield
from sweepctl.game.moves import Action, Move
from sweepctl.game.position import Position
from sweepctl.game.rules import Level, Rule, Status


class Simulator:
    """Seeded games, with `reset` and `step` in the shape of a Gymnasium environment.

    An observation is a `Position`. The reward is 1 for a win and otherwise 0, so the mean return
    is the win rate. `info` holds the game's `status` and the `clicks` so far.
    """

    def __init__(self, level: Level | str = "expert", rule: Rule | str = Rule.SAFE) -> None:
        self._level, self._rule = Level.parse(str(level)), Rule.parse(rule)
        self._seed, self._game, self._clicks = secrets.randbits(64), -1, 0
        self._field: Minefield | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Position, dict[str, Any]]:
        """Start the next game. After a `seed`, the games are those of `bench --seed`, in order."""
        if seed is not None and seed < 0:
            raise InputError("a seed is a whole number, 0 or more")
        self._seed, self._game = (self._seed, self._game + 1) if seed is None else (seed, 0)
        self._field = Minefield.seeded(self._level, self._rule, self._seed, self._game)
        self._clicks = 0
        return self._field.position(), {"status": self._field.status, "clicks": 0}

    def step(self, action: Move | Spot | int) -> tuple[Position, float, bool, bool, dict[str, Any]]:
        """Make a move, or open a cell given as `(row, column)` or by its number in reading order.

        Returns the position, the reward, whether the game is over, False for truncation, and
        `info`. A move that changes nothing, as any does once the game is over, costs no click.
        """
        if (field := self._field) is None:
            raise InputError("call reset() before step()")
        if not isinstance(action, Move):
            row, column = action if isinstance(action, Sized) else divmod(action, field.level.width)
            action = Move(Action.OPEN, (int(row), int(column)))
        self._clicks += (has_clicked := field.play(action))
        reward = float(has_clicked and field.status is Status.WON)
        info = {"status": field.status, "clicks": self._clicks}
        return field.position(), reward, field.status is not Status.PLAYING, False, info
