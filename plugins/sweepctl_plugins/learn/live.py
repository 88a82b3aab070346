"""Learns the game on the screen: finds it, and plays it until there is little more to see."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from sweepctl import Cell, InputError, Status, SweepError
from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop
from sweepctl.play import LiveGame
from sweepctl.skin import Skin, load_skin
from sweepctl.vision import Grid, Sight
from sweepctl_plugins.learn.dashboard import find_face
from sweepctl_plugins.learn.lessons import Lessons
from sweepctl_plugins.learn.looks import Catalogue
from sweepctl_plugins.learn.notes import Notes
from sweepctl_plugins.learn.numbers import RulesBrokenError
from sweepctl_plugins.learn.table import Table

_NOTICE = 2.0  # seconds between saying what it will do and doing it
_PLAY_SECONDS = 50  # no game begins later than this
_LEAST_GAMES, _MOST_GAMES = 3, 30
_COMMON_DIGITS = {0, 1, 2, 3, 4, 5}
_MOST_MUDDLES = 2


def learn_live(
    bus: Bus,
    desktop: Desktop,
    config: Config,
    catalogue: Catalogue,
    known: Skin | None,
    general: Sight,
    say: Callable[[str], None],
) -> tuple[Grid, Notes]:
    """Fill the catalogue. `known` is the skin so far, if this adds to one."""
    assert config.mines is not None
    sight = Sight(known or load_skin(Path(__file__).parent / "unseen"), bus.registry)
    with LiveGame.find(bus, desktop, config, [sight]) as game:
        grid = game.grid
        if not 0 < config.mines < grid.width * grid.height - 8:
            raise InputError(
                f"--mines {config.mines} does not fit a {grid.width}x{grid.height} board"
            )
        where = f" in {game.window.title!r}" if game.window else ""
        say(
            f"Found a {grid.width}x{grid.height} board{where}. To learn it, sweepctl will flag and "
            "open its tiles and lose on purpose, for about a minute. "
            f"Press {config.stop_key} to stop; moving the mouse pauses it."
        )
        game.wait(_NOTICE)
        table = Table(game, desktop.now)
        lessons = Lessons(table, catalogue, config.mines, general)
        lessons.notes.window = game.window.title if game.window else None
        _study(lessons, table, catalogue, desktop.now, config.wait, say)
    return table.grid, lessons.notes


def _study(
    lessons: Lessons,
    table: Table,
    catalogue: Catalogue,
    clock: Callable[[], float],
    wait: float,
    say: Callable[[str], None],
) -> None:
    notes, start, muddles = lessons.notes, clock(), 0
    while True:
        before = deepcopy(catalogue)
        try:
            lessons.play()
        except RulesBrokenError:
            # One picture caught half drawn would do it, so forget that game and try again.
            if (muddles := muddles + 1) > _MOST_MUDDLES:
                raise
            catalogue.restore(before)
            lessons.give_up()
        say(f"Game {notes.games}: it knows {_summary(catalogue)}.")
        has_seen_enough = (
            notes.games >= _LEAST_GAMES
            and Status.WON in notes.scenes
            and (catalogue.has_ordinary_digits or _COMMON_DIGITS.issubset(catalogue.digits))
        )
        is_last = has_seen_enough or notes.games >= _MOST_GAMES or clock() - start > _PLAY_SECONDS
        if is_last and notes.games > 1:
            return
        _restart(lessons, table, wait, say)


def _summary(catalogue: Catalogue) -> str:
    cells = sorted({look.cell for look in catalogue.looks if look.cell is not None})
    return ", ".join(cell.symbol if cell <= Cell.EIGHT else cell.name.lower() for cell in cells)


def _restart(lessons: Lessons, table: Table, wait: float, say: Callable[[str], None]) -> None:
    """By the key that was given, else by the face, else by asking the person."""
    notes, ended, habits = lessons.notes, table.frame, table.game.habits

    def has_begun(seconds: float) -> bool:
        for _ in table.game.polling(seconds):
            table.settle()
            if lessons.shows_a_new_game(ended):
                return True
        return False

    notes.face = notes.face or find_face(notes.scenes[Status.PLAYING], ended, table.grid)
    for _ in range(2):
        if habits.restart not in ("face", "none"):
            notes.restart = habits.restart
            table.game.restart()
        elif notes.face and (notes.restart == "face" or notes.games == 1):
            notes.restart = "face"
            table.game.click(notes.face.centre, "left")
            table.game.park()
        else:
            break
        if has_begun(2 * habits.repaint):
            return
    notes.restart = "none"
    say("Please start a new game of the same size. (--restart KEY saves asking.)")
    if not has_begun(wait):
        if not lessons.knows_flags:
            raise SweepError("a right click does not put a flag on a tile")
        raise SweepError(f"no new game began within {wait:g} s; name its key with --restart KEY")
