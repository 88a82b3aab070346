"""Lets clicks and keys reach one game, and no other window as far as the desktop can tell."""

from collections.abc import Iterable, Sequence

from sweepctl.desktop import Button, Frame, Point, Window
from sweepctl.game.board import Spot
from sweepctl.game.moves import Action, Move
from sweepctl.habits import Habits
from sweepctl.play.board_view import BoardView
from sweepctl.play.knowledge import Knowledge
from sweepctl.play.session import Session
from sweepctl.vision import Grid, Learner, Sight

STALE = 0.2  # seconds after which a look at the screen no longer justifies a click


class LocatedGame:
    """A game as found on the screen: its skin, grid, window and habits.

    `window` is None on a desktop that lists none. `landmarks` are the corners and the middle.
    """

    def __init__(
        self,
        session: Session,
        sight: Sight,
        grid: Grid,
        screen: Frame,
        window: Window | None,
        knowledge: Knowledge,
    ) -> None:
        self.session = session
        self.sight = sight
        self.grid = grid
        self.window = window
        self.knowledge = knowledge
        self.view = BoardView(self, screen)
        rows, columns = (0, grid.height - 1), (0, grid.width - 1)
        self.landmarks = [(row, column) for row in rows for column in columns]
        self.landmarks.append((rows[1] // 2, columns[1] // 2))
        self._desktop = session.desktop

    @property
    def habits(self) -> Habits:
        return self.knowledge.habits

    @property
    def is_learning(self) -> bool:
        """Whether its looks are being learned in play, and not taken from a skin."""
        return isinstance(self.sight.cells, Learner)

    def wanted(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        """The moves that the style of play has any use for in this game."""
        known, only_flags = self.knowledge, all(move.action is Action.FLAG for move in moves)
        is_needed = only_flags and (self.habits.win_needs_flags or known.needs_flags)
        flags = (known.places_flags or is_needed) and known.may_press("right")
        return tuple(move for move in moves if flags or move.action is not Action.FLAG)

    def click(self, point: Point, *buttons: Button, seen_at: float | None = None) -> bool:
        """Click there, unless it would miss the game or the person has the mouse.

        Checks go stale, as when the process is suspended. `seen_at` is when the caller looked.
        """
        mouse = self.session.mouse
        # A glide takes time, so it comes before the checks.
        if self.session.controls.animate and not mouse.move(point):
            return False
        pause = self.habits.click_pause
        deadline = (self.session.clock.now() if seen_at is None else seen_at) + pause + STALE
        if self.window_has_moved():
            return False
        mouse.finish_click()
        self._desktop.click_hold = self.habits.click_hold
        return self.is_reached_at(point) and mouse.click(
            point, *buttons, pause=pause, deadline=deadline
        )

    def press(self, key: str, window: Window | None) -> bool:
        """Type to the game's window or its dialog. False, and no key, if another has the focus."""
        self.session.mouse.finish_click()
        self.session.clock.check_controls()
        if self.session.controls.hands_off or (window and self._desktop.focused() != window.id):
            return False
        self._desktop.press(key)
        return True

    @property
    def needs_parking(self) -> bool:
        """Whether the pointer changes the picture of the tile that it rests on."""
        return self.habits.hover or self._desktop.pictures_show_pointer

    def park(self) -> None:
        """Put the pointer beside the tiles, which may light up under it."""
        beside = self.grid.rect.grown(self.grid.pitch / 4) & self.view.area
        beside &= self.window.rect if self.window else beside
        self.session.mouse.move((beside.left, beside.centre[1]))

    def window_has_moved(self) -> bool:
        """Whether it was moved, resized, minimised or closed."""
        return self.window is not None and self._desktop.rect_of(self.window) != self.window.rect

    def is_out_of_reach(self) -> bool:
        """Whether its window has moved, or another lies over it."""
        return self.window_has_moved() or self.is_covered_at(self.landmarks)

    def is_in_place(self) -> bool:
        """Whether the board is in full view where it was found."""
        return not (self.is_out_of_reach() or self.is_hidden())

    def is_covered_at(self, spots: Iterable[Spot]) -> bool:
        """Whether another window lies over any of these cells. Pixels would miss a clear one."""
        return not all(self.is_reached_at(self.grid.centre(spot)) for spot in spots)

    def is_reached_at(self, point: Point) -> bool:
        return self.window is None or self._desktop.window_at(point) == self.window.id

    def is_hidden(self) -> bool:
        """Whether the picture shows something over the board, or in its place."""
        return self.view.is_hidden(self.view.read())

    def dialog(self) -> Window | None:
        """The game's dialog that has the keyboard, if one has."""
        if self.window is None or (focused := self._desktop.focused()) in (None, self.window.id):
            return None
        return next((dialog for dialog in self.dialogs() if dialog.id == focused), None)

    def dialogs(self) -> list[Window]:
        owner = self.window
        return [window for window in self._desktop.windows() if owner and window.owner == owner.id]
