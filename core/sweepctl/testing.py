"""For a plugin's own tests: positions, a game with no screen, and a check on a tier's claims."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random

from sweepctl.analysis import probabilities
from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop
from sweepctl.events import Event
from sweepctl.game.board import Board, Cell, name_spot
from sweepctl.game.minefield import Minefield
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.game.position import Position
from sweepctl.game.rules import Level, Rule
from sweepctl.game.text import parse_position
from sweepctl.loader import Plugins
from sweepctl.validation import validate

__all__ = ["assert_sound", "memory_desktop", "play", "sample_positions"]

_LEVELS = (Level(5, 4, 5), Level(7, 6, 10), Level(9, 9, 10), Level(12, 8, 20))


def sample_positions(games: int = 40, seed: int = 0) -> Iterator[Position]:
    """Every turn of some small games. Some carry flags, right or wrong, and some have no total."""
    random = Random(seed)
    for _ in range(games):
        level = random.choice(_LEVELS)
        mines = set(random.sample(list(Board.covered(level.width, level.height)), level.mines))
        field = Minefield(level, mines, Rule.NONE)
        while safe := [spot for spot in field.board.find(Cell.COVERED) if spot not in mines]:
            flags = [mine for mine in sorted(mines) if random.random() < 0.3]
            flags = random.choice([[], flags, [*flags, random.choice(safe)]])
            marked = field.board.with_cells(dict.fromkeys(flags, Cell.FLAG))
            yield Position(marked, level.mines if random.random() < 0.8 else None)
            field.open(random.choice(safe))


def assert_sound(
    tier: Callable[[Position], Decision | None], positions: Iterable[Position | str] | None = None
) -> None:
    """Fail, showing the position, if the tier gives a safety of 1 to a move that is not proved.

    The tier is called directly, because the solver would quietly lower such a claim. It fails too
    if it names a cell that is not covered, or never moves, which would leave nothing checked.
    """
    has_moved = False
    for given in sample_positions() if positions is None else positions:
        position = parse_position(given) if isinstance(given, str) else given
        for move in (tier(position) or Decision()).moves:
            has_moved = True
            if fault := _fault(move, position):
                raise AssertionError(f"the tier would {move.action} {fault}:\n{position}")
    if not has_moved:
        raise AssertionError("the tier made no move; give it positions in which it has one")


def _fault(move: Move, position: Position) -> str | None:
    if move.cell not in position.board or not position.board[move.cell].is_covered:
        return f"{name_spot(move.cell)}, which is not a covered cell"
    chance = probabilities(position).mine[move.cell]
    if move.safety >= 1 and chance != (1 if move.action is Action.FLAG else 0):
        return f"{name_spot(move.cell)} as certain, but its chance of a mine is {chance:.1%}"
    return None


def memory_desktop(level: str = "beginner", seed: int = 0) -> Desktop:
    """A desktop that shows the practice game, needs no screen, and keeps its own time."""
    make = Plugins().registry.get("desktop", "memory").value
    desktop: Desktop = make(Level.parse(level), seed)
    return desktop


def play(
    desktop: Desktop | None = None,
    *,
    games: int = 1,
    plugins: Iterable[str | Path] = (),
    **settings: object,
) -> list[Event]:
    """Play through pixels as `sweepctl run` does, and return every event.

    `plugins` are files to load beside the installed ones. `settings` are as in config.toml, which
    is not consulted. The desktop defaults to `memory_desktop()`.
    """
    from sweepctl.play import Player
    from sweepctl.vision import load_sights

    config = validate(Config, {"skin": "win31", **settings}, "play")
    loaded = Plugins(map(Path, plugins), config.disable)
    if loaded.problems:
        raise AssertionError("\n".join(loaded.problems))
    bus = Bus(loaded)
    events: list[Event] = []
    bus.listen(events.append)
    sights = load_sights(config.skin, bus.registry, print, config)
    Player(bus, desktop or memory_desktop(), config, sights).play(games)
    return events
