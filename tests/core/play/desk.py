"""A desktop in memory with windows, a person and faults, which notes where every input lands."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from random import Random

import numpy as np

from sweepctl import Cell, Level, Status
from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.desktop import Desktop, Frame, Rect, Window
from sweepctl.events import GameEnded, Notice
from sweepctl.loader import Plugins
from sweepctl.play import Player
from sweepctl.skin import find_skins
from sweepctl.vision import load_sights
from sweepctl_plugins.practice.cabinet import Cabinet

_IDS = count(1)
# A first click in the corner floods, and one number at a time wins it.
EASY = ("intermediate", 5)


@dataclass(eq=False)
class Pane:
    """A window. With no cabinet it is a plain sheet of colour; with no colour either, clear.

    `retouch` may draw on each picture of its game. A tooltip or a menu is not `listed`.
    """

    title: str
    corner: tuple[int, int]
    cabinet: Cabinet | None = None
    size: tuple[int, int] = (100, 100)
    colour: tuple[int, int, int] | None = (250, 240, 200)
    owner: "Pane | None" = None
    id: int = field(default_factory=lambda: next(_IDS))
    pressed: tuple[int, int] | None = None
    retouch: Callable = lambda pixels, field: pixels
    listed: bool = True

    @property
    def rect(self):
        return Rect(*self.corner, *(self.cabinet.size if self.cabinet else self.size))

    @property
    def field(self):
        return self.cabinet.field

    def point(self, spot):
        board = self.cabinet.board_rect
        x, y = self.corner[0] + board.left, self.corner[1] + board.top
        return x + 16 * spot[1] + 8, y + 16 * spot[0] + 8

    def look(self):
        return self.rect, self.colour, self.pressed, self.retouch, self.cabinet and self.field.board


def game(level=EASY[0], seed=EASY[1], corner=(60, 40), title="Minesweeper", **options):
    return Pane(title, corner, Cabinet(Level.parse(level), seed), **options)


class Desk(Desktop):
    """`panes` are bottom first. Time passes only when the bot sleeps."""

    def __init__(self, *panes, monitors=((0, 0, 720, 480),), lists_windows=True):
        self.panes = list(panes)
        self.game = next((pane for pane in panes if pane.cabinet), None)
        self.focus = self.game
        self.screens = [Rect(*monitor) for monitor in monitors]
        self.lists_windows = lists_windows
        self.clicks, self.keys, self.moves, self.events = [], [], [], []
        self.hotkeys = {}
        self.place_of_pointer, self.held = (5, 5), False
        self.clock, self.limit, self.grabs = 0.0, 600, 0
        self.loses, self.lag, self.half_drawn, self.black = 0, 0, False, False
        self.ignores = lambda buttons: False
        self._random, self._plans = Random(1), []
        self._look, self._pictures = None, deque()

    # What a test does with it.

    def when(self, condition, action):
        self._plans.append((condition, action))

    def at(self, seconds, action):
        self.when(lambda: self.clock >= seconds, action)

    def after_clicks(self, number, action):
        self.when(lambda: len(self.clicks) >= number, action)

    def later(self, seconds, action):
        self.at(self.clock + seconds, action)

    def type(self, key):
        self.hotkeys[key]()

    def play(self, games=1, plugins=(), skin="win31", **settings):
        """The results of that many games. With `skin=None`, it chooses among all skins."""
        loaded = Plugins()
        for plugin in plugins:
            loaded.manager.register(plugin)
        bus = Bus(loaded)
        bus.listen(self.events.append)
        settings = settings if "tiers" in settings else {"preset": "fast"} | settings
        player = Player(bus, self, Config(**settings), _sights(skin, tuple(find_skins())))
        self.controls = player.controls
        player.play(games)
        return self.heard(GameEnded)

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def notices(self):
        return "\n".join(notice.text for notice in self.heard(Notice))

    @property
    def strays(self):
        """The inputs that went to anything but a game or its dialog."""
        inputs = [*self.clicks, *self.keys]
        return [each for each in inputs if not (each[1] and (each[1].cabinet or each[1].owner))]

    def clicks_between(self, start, end):
        return [click for click in self.clicks if start < click[0] < end]

    # What the bot does with it.

    def monitors(self):
        return self.screens

    def grab(self, area):
        self.grabs += 1
        self._paint()
        while len(self._pictures) > 1 and self._pictures[1][0] <= self.clock - self.lag:
            self._pictures.popleft()
        picture = self._pictures[0][1]
        if self.half_drawn and len(self._pictures) > 1:
            pixels, middle = picture.pixels.copy(), self.game.point((8, 0))[1] - picture.top
            pixels[:middle] = self._pictures[-1][1].pixels[:middle]
            picture = Frame(pixels, picture.left, picture.top)
        return picture.crop(area)

    def pointer(self):
        return self.place_of_pointer

    def move(self, point):
        self.place_of_pointer = point
        self.moves.append(point)

    def click(self, *buttons):
        x, y = self.place_of_pointer
        self.focus = pane = self._pane_at((x, y))
        self.clicks.append((self.clock, pane, buttons, (x, y)))
        is_lost = self._random.random() < self.loses or self.ignores(buttons)
        is_modal = any(other.owner is pane for other in self.panes)
        if pane and pane.cabinet and not is_lost and not is_modal:
            pane.cabinet.click((x - pane.corner[0], y - pane.corner[1]), set(buttons))
        self._run_plans()

    def press(self, key):
        pane = self.focus
        self.keys.append((self.clock, pane, key))
        if pane and pane.owner:
            self.panes.remove(pane)
            self.focus = pane.owner
        elif pane and pane.cabinet and key == "f2":
            pane.cabinet.restart()

    def is_button_held(self):
        return self.held

    def listen(self, hotkeys):
        self.hotkeys.update(hotkeys)

    def windows(self):
        return [
            Window(pane.id, pane.title, "", pane.rect, pane.owner and pane.owner.id)
            for pane in reversed(self.panes)
            if self.lists_windows and pane.listed
        ]

    def window_at(self, point):
        return pane.id if self.lists_windows and (pane := self._pane_at(point)) else None

    def focused(self):
        return self.focus.id if self.lists_windows and self.focus else None

    def activate(self, window):
        self.focus = next(pane for pane in self.panes if pane.id == window.id)
        self.panes.sort(key=lambda pane: pane is self.focus)

    def place(self, window, area):
        next(pane for pane in self.panes if pane.id == window.id).corner = area[:2]

    def now(self):
        return self.clock

    def sleep(self, seconds):
        self._paint()
        self.clock += seconds
        assert self.clock < self.limit, "play has hung"
        self._run_plans()

    def _run_plans(self):
        for plan in [plan for plan in self._plans if plan[0]()]:
            self._plans.remove(plan)
            plan[1]()

    def _pane_at(self, point):
        return next((pane for pane in reversed(self.panes) if pane.rect.holds(point)), None)

    def _paint(self):
        if (look := (self.black, [pane.look() for pane in self.panes])) == self._look:
            return
        whole = self.screens[0] | self.screens[-1]
        shade = 0 if self.black else 70
        screen = Frame(np.full((whole.height, whole.width, 3), shade, np.uint8), *whole[:2])
        for pane in () if self.black else self.panes:
            if pane.cabinet:
                picture = pane.retouch(pane.cabinet.draw(0, pane.pressed), pane.field)
                shown = Frame(picture, *pane.corner).crop(whole)
                screen.crop(shown.rect).pixels[:] = shown.pixels
            elif pane.colour:
                screen.crop(pane.rect).pixels[:] = pane.colour
        self._look = look
        self._pictures.append((self.clock, screen))
        while not self.lag and len(self._pictures) > 1:
            self._pictures.popleft()


@cache
def _sights(skin, _installed):
    return load_sights(skin, Plugins().registry, print)


def half_played(**options):
    """The easy game, after its first click."""
    pane = game(**options)
    pane.field.open((0, 0))
    return pane


def safe_cells(pane):
    """Covered cells that hold no mine, those beside a number first."""
    board = pane.field.board
    cells = [spot for spot in board.find(Cell.COVERED) if spot not in pane.field.mines]
    return sorted(cells, key=lambda s: not any(board[n].is_number for n in board.neighbours(s)))


def is_won(pane):
    return pane.field.status is Status.WON
