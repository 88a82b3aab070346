"""The hooks that a plugin may implement. An implementation names only the arguments it wants.

Each of the four stages has a default, which runs last. Return None to leave the stage to it, an
answer to replace it, or use `@hookimpl(wrapper=True)` to adjust its answer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

import pluggy

if TYPE_CHECKING:
    from sweepctl.desktop import Desktop, Frame, Rect
    from sweepctl.events import Event
    from sweepctl.game.moves import Decision, Move
    from sweepctl.game.position import Position
    from sweepctl.registry import Registry
    from sweepctl.solver import Solver
    from sweepctl.vision import Reading, Recognizer

hookspec = pluggy.HookspecMarker("sweepctl")
hookimpl = pluggy.HookimplMarker("sweepctl")


class Hand(Protocol):
    """What `sweepctl_act` is given to click with."""

    def make(self, decision: Decision, reading: Reading) -> tuple[Move, ...]:
        """Click until done, or until anything is not as expected. Return the moves made."""


@hookspec
def sweepctl_register(registry: Registry) -> None:
    """Add named things to the registry. Called once, as the plugin loads."""


@hookspec(firstresult=True)
def sweepctl_capture(desktop: Desktop, area: Rect) -> Frame | None:
    """Take a picture of part of the screen. The first answer wins."""


@hookspec(firstresult=True)
def sweepctl_recognize(frame: Frame, recognizer: Recognizer) -> Reading | None:
    """Read the game in a frame. The first answer wins."""


@hookspec(firstresult=True)
def sweepctl_solve(position: Position, solver: Solver) -> Decision | None:
    """Choose moves. The first answer wins."""


@hookspec(firstresult=True)
def sweepctl_act(decision: Decision, reading: Reading, hand: Hand) -> tuple[Move, ...] | None:
    """Make a decision's moves, and return those that were made. The first answer wins."""


@hookspec
def sweepctl_event(event: Event) -> None:
    """Hear what has just happened. Every listener is called, and none can change it."""
