"""Waits for a game to appear on the desktop, and chooses between several."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np

from sweepctl.desktop import Desktop, Frame, Pixels, Rect, Window
from sweepctl.events import Located, Searching
from sweepctl.game.board import Cell
from sweepctl.play.knowledge import Knowledge, is_named_by
from sweepctl.play.located_game import LocatedGame
from sweepctl.play.session import Session
from sweepctl.skin import GENERAL
from sweepctl.vision import Grid, Learner, NoBoardError, Sight, Tiles
from sweepctl.vision.candidates import Candidate
from sweepctl.vision.search import weigh_games

_EAGER_SECONDS = 5  # a game is likeliest to appear at once; after that, look less often
_EAGER_POLL = 0.2
_PIXELS_A_SECOND = 1e6
_REDRAW_SECONDS = 0.25  # for a raised or moved window, which nothing announces as drawn
_STRIDE = 4  # pixels between those compared to see whether the screen has changed
_A_BOARD = 150  # of them: fewer is a clock or a blinking cursor
_RESTS = 150  # times the cost of a search, between searches of a restless screen


class Finder:
    """Searches the monitors for a board in one of these skins."""

    def __init__(self, session: Session, sights: Sequence[Sight]) -> None:
        self._session = session
        self._desktop, self._clock, self._config = session.desktop, session.clock, session.config
        self._sights = sights
        self.general = next((sight for sight in sights if sight.skin.name == GENERAL), None)
        self._raised: set[int] = set()
        self._bystanders: set[int] = set()

    def find(self, seconds: float, before: LocatedGame | None = None) -> LocatedGame:
        """Find a game within that time, or with `before`, find that one again."""
        self._session.bus.announce(Searching())
        start, throttle = self._clock.unpaused_time(), SearchThrottle(self._desktop)
        failure: NoBoardError | None = None
        while True:
            self._clock.wait_while_paused()
            waited, is_first = self._clock.unpaused_time() - start, failure is None
            is_last, windows = seconds - waited < 0.001, self._desktop.windows()
            try:
                screens = [self._session.capture(area) for area in self._areas(windows)]
                eager = waited < _EAGER_SECONDS or is_last
                if throttle.is_worth_searching(windows, screens, eager=eager):
                    with throttle.searching():
                        game, others = self._choose(screens, windows, before)
                    if game.window and self._bring_forward(game.window):
                        throttle = SearchThrottle(self._desktop)
                        continue
                    self._bystanders = {window.id for window in windows if window != game.window}
                    if before is None or (before.grid, before.window) != (game.grid, game.window):
                        skin = game.sight.skin.name
                        self._session.bus.announce(Located(skin, game.grid, game.window, others))
                    return game
            except NoBoardError as error:
                if self._raise_a_likely_window(windows, before):
                    throttle = SearchThrottle(self._desktop)
                    continue
                failure = error.with_traceback(None)
            if is_last:
                what = "lost sight of the game" if before else "no game found"
                raise NoBoardError(
                    f"{what}: {failure}. Show the whole board on the screen; "
                    "--wait allows longer, and `sweepctl skin list` names the known games"
                )
            if is_first:
                self._session.tell(f"Waiting for a game: {failure}.")
            self._rest(seconds - waited, eager=waited < _EAGER_SECONDS)

    def _rest(self, most: float, *, eager: bool) -> None:
        """Longer on a larger screen, but not once another window has come forward."""
        pixels = sum(monitor.area for monitor in self._desktop.monitors())
        seconds = _EAGER_POLL if eager else max(pixels / _PIXELS_A_SECOND, 1)
        focused = self._desktop.focused()
        for _ in self._clock.polling(min(seconds, most), 2 * _EAGER_POLL):
            if self._desktop.focused() != focused:
                return

    def _areas(self, windows: list[Window]) -> list[Rect]:
        areas = self._desktop.monitors()
        if self._config.region:
            areas = [area & Rect(*self._config.region) for area in areas]
        if self._config.window and not any(map(self._is_asked_for, windows)):
            raise NoBoardError(f"no window has {self._config.window!r} in its title")
        if not (areas := [area for area in areas if area.area]):
            raise NoBoardError("--region is outside every monitor")
        return areas

    def _choose(
        self, screens: list[Frame], windows: list[Window], before: LocatedGame | None
    ) -> tuple[LocatedGame, int]:
        by_id = {window.id: window for window in windows}
        was = before.window if before else None
        is_kept = was and was.id in by_id and by_id[was.id].program == was.program
        same = before if is_kept or (before and not windows) else None
        if same and same.knowledge.is_unfamiliar and _is_back(same):
            return same, 0
        sights = self._sights
        if same and (is_kept or isinstance(same.sight.cells, Learner)):
            sights = [sight for sight in sights if sight.skin is same.sight.skin]
            sights += (
                [self.general]
                if self.general and self.general not in sights and same.knowledge.is_unfamiliar
                else []
            )
        # While its window shows, stay with the game in hand. Never take one that was passed over.
        others = self._bystanders | (by_id.keys() - {was.id} if was and is_kept else set())
        games, objections = [], []
        for screen in screens:
            try:
                found = self._session.background.see(
                    partial(weigh_games, screen, sights, lambda: self._session.controls.stop)
                )
            except NoBoardError as error:
                objections.append(str(error))
                continue
            for each in found:
                window = self._window_of(each.grid, windows)
                game = self._take_up(each, screen, window, same)
                if objection := self._objection(game.grid, window, others) or _shrunken(each, same):
                    objections.insert(0, objection)
                else:
                    games.append(game)
        if not games:
            raise NoBoardError(objections[0])
        named = (
            game for game in games if game.window and is_named_by(game.sight.skin, game.window)
        )
        return next(named, games[0]), len(games) - 1

    def _window_of(self, grid: Grid, windows: list[Window]) -> Window | None:
        """The window that shows a board. A tooltip or a menu on top of it is in no list."""
        on_top = self._desktop.window_at(grid.rect.centre)
        holders = [window for window in windows if window.rect.holds(grid.rect.centre)]
        return next(
            (window for window in windows if window.id == on_top), next(iter(holders), None)
        )

    def _take_up(
        self, found: Candidate, screen: Frame, window: Window | None, same: LocatedGame | None
    ) -> LocatedGame:
        """The game to play, with all that is known of it if it is the `same` one as before."""
        sight, grid, general = found.recognizer.sight, found.grid, self.general
        if same and isinstance(same.sight.cells, Learner):
            sight = same.sight
        elif found.opinion and not (window is None or is_named_by(sight.skin, window)):
            # Covered tiles alone are too alike from game to game to say whose they are.
            has_proof = (found.cells <= Cell.EIGHT).any() or found.recognizer.face(screen)
            if not has_proof and found.opinion.objection:
                raise NoBoardError(
                    f"a {grid.width}x{grid.height} grid was seen, but {found.opinion.objection}"
                )
            if not has_proof:
                sight, grid = found.opinion.recognizer.sight, found.opinion.grid
        if same and (grid.width, grid.height) == (same.grid.width, same.grid.height):
            is_inside = window and grid.rect & window.rect == grid.rect
            grid = (
                replace(grid, cut_off=frozenset())
                if is_inside and same.knowledge.is_unfamiliar
                else grid
            )
        sight = self._session.background.see(partial(sight.learning, Tiles(screen, grid)))
        is_detected = general and sight.skin is not general.skin
        knowledge = Knowledge.of(
            sight.skin, general.skin if general and is_detected else None, window, self._config
        )
        if same and same.sight.skin in (
            sight.skin,
            *([same.sight.skin] * same.knowledge.is_unfamiliar),
        ):
            knowledge = same.knowledge
        return LocatedGame(self._session, sight, grid, screen, window, knowledge)

    def _objection(self, grid: Grid, window: Window | None, others: set[int]) -> str | None:
        if grid.cut_off:
            sides = " and ".join(sorted(grid.cut_off))
            return f"the board runs off the {sides} of the view; scroll or zoom out to show it all"
        if window and window.id in others:
            return "the only board in view is in another window"
        if self._config.window and not (window and self._is_asked_for(window)):
            return f"no board shows in a window with {self._config.window!r} in its title"
        if window and self._is_overlapped(grid, window):
            return f"another window covers part of {window.title!r}"
        return None

    def _is_overlapped(self, grid: Grid, window: Window) -> bool:
        """A board with a whole side hidden looks like a smaller one, so feel all round it."""
        ring = grid.rect.grown(0.3 * grid.pitch) & window.rect
        points = [(round(x), y) for x in grid.xs[1:-1:2] for y in (ring.top, ring.bottom - 1)]
        points += [(x, round(y)) for y in grid.ys[1:-1:2] for x in (ring.left, ring.right - 1)]
        points.append(grid.rect.centre)
        return any(self._desktop.window_at(point) not in (window.id, None) for point in points)

    def _is_asked_for(self, window: Window) -> bool:
        return (self._config.window or "").casefold() in window.title.casefold()

    def _raise_a_likely_window(self, windows: list[Window], before: LocatedGame | None) -> bool:
        for window in () if before else windows:
            named = any(is_named_by(sight.skin, window) for sight in self._sights)
            likely = self._is_asked_for(window) if self._config.window else named
            if likely and window.owner is None and self._bring_forward(window):
                return True
        return False

    def _bring_forward(self, window: Window) -> bool:
        """Raise and place a window, once: after that it is where the person wants it."""
        if window.id in self._raised:
            return False
        self._raised.add(window.id)
        if not self._config.place and self._desktop.focused() == window.id:
            return False
        self._desktop.activate(window)
        if place := self._config.place:
            self._desktop.place(window, Rect(*place, *window.rect[len(place) :]))
        self._clock.sleep(_REDRAW_SECONDS)
        return True


def _is_back(game: LocatedGame) -> bool:
    """Whether whatever lay on a board has gone, and left it where it was."""
    is_in_reach = not (game.window_has_moved() or game.is_covered_at(game.landmarks))
    return is_in_reach and not game.view.is_hidden(game.view.read())


def _shrunken(found: Candidate, same: LocatedGame | None) -> str | None:
    """A game in play keeps its size, so a smaller one in its place is what a banner has left."""
    if not (same and same.knowledge.is_unfamiliar and (found.cells <= Cell.EIGHT).any()):
        return None
    is_same_size = found.cells.shape == (same.grid.height, same.grid.width)
    return None if is_same_size else "something in the game's window covers part of the board"


class SearchThrottle:
    """Says when the screen is worth searching again, which costs far more than a capture."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._searched: tuple[list[Window], list[Pixels]] | None = None
        self._last: list[Pixels] = []
        self._rested_at = 0.0

    def is_worth_searching(
        self, windows: list[Window], screens: list[Frame], *, eager: bool
    ) -> bool:
        """Whether to search now, which is then taken as done. When `eager`, any change will do."""
        now = [screen.pixels[::_STRIDE, ::_STRIDE, 1].copy() for screen in screens]
        before, self._last = self._last, now
        if self._searched and self._searched[0] == windows:
            changes = _changes(self._searched[1], now)
            has_settled = changes >= _A_BOARD > _changes(before, now)
            if not (changes and (eager or has_settled or self._desktop.now() >= self._rested_at)):
                return False
        self._searched = windows, now
        return True

    @contextmanager
    def searching(self) -> Iterator[None]:
        start = self._desktop.now()
        try:
            yield
        finally:
            self._rested_at = start + _RESTS * (self._desktop.now() - start)


def _changes(these: list[Pixels], those: list[Pixels]) -> int:
    if [each.shape for each in these] != [each.shape for each in those]:
        return _A_BOARD
    return sum(int(np.count_nonzero(a != b)) for a, b in zip(these, those, strict=True))
