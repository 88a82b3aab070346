"""What the bus announces. Listeners implement `sweepctl_event` and pick out the kinds they want."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from sweepctl.config import Config
    from sweepctl.desktop import Desktop, Frame, Window
    from sweepctl.game.board import Spot
    from sweepctl.game.moves import Decision, Move
    from sweepctl.game.position import Position
    from sweepctl.play import Controls
    from sweepctl.vision import Grid, Reading


@dataclass(frozen=True)
class Event:
    """The base of them all."""


@dataclass(frozen=True)
class Started(Event):
    """Live play begins. `Finished` follows, however it ends."""

    config: Config
    desktop: Desktop
    controls: Controls


@dataclass(frozen=True)
class Finished(Event):
    pass


@dataclass(frozen=True)
class Located(Event):
    """A board was found, or found again. `others` counts the boards that were passed over."""

    skin: str
    grid: Grid
    window: Window | None
    others: int


@dataclass(frozen=True)
class Captured(Event):
    frame: Frame


@dataclass(frozen=True)
class Recognized(Event):
    """A frame was read. It may be half drawn; the one that play relies on is `Settled`."""

    reading: Reading


@dataclass(frozen=True)
class Settled(Event):
    reading: Reading


@dataclass(frozen=True)
class Trying(Event):
    tier: str


@dataclass(frozen=True)
class Decided(Event):
    position: Position
    decision: Decision


@dataclass(frozen=True)
class Acted(Event):
    """The moves that were clicked: a flood makes some needless, and a chord makes several."""

    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Notice(Event):
    """Something that the person should be told."""

    text: str


@dataclass(frozen=True)
class Stuck(Event):
    """Play is about to stop over what it sees at `cells`."""

    reading: Reading
    cells: tuple[Spot, ...]


@dataclass(frozen=True)
class GameEnded(Event):
    """`last_safety` is that of the last cell opened, so a loss shows whether it was a guess."""

    result: Literal["won", "lost", "stopped"]
    skin: str
    seconds: float
    clicks: int
    guesses: int
    last_safety: float | None
