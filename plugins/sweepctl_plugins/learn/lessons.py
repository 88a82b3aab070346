"""Plays a throwaway game, and learns from it what it can."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell, Spot, Status, SweepError
from sweepctl.desktop import Frame
from sweepctl.vision import Sight, Tiles, distances
from sweepctl_plugins.learn.dashboard import find_counter
from sweepctl_plugins.learn.looks import BLUR, SIZE, Catalogue
from sweepctl_plugins.learn.notes import Notes
from sweepctl_plugins.learn.numbers import deduce, narrow
from sweepctl_plugins.learn.table import Mask, Table

_AN_ENDING = 0.5  # seconds for a game's last flourish to die down
_MOST_MISSES = 4
_FLAGS_FOR_A_COUNTER = 11  # to see every digit, and the tens change


class Lessons:
    """Plays games to name the catalogue's looks, and keeps `notes` of all else that it sees."""

    def __init__(self, table: Table, catalogue: Catalogue, mines: int, general: Sight) -> None:
        self.notes = Notes()
        self._table = table
        self._catalogue = catalogue
        self._mines = mines
        self._general = general
        self._random = Random(0)
        self._fresh = table.frame
        self._opened = self._opened_by_the_game()
        self._starts_opened = bool(self._opened.any())
        self._cycle = 0  # right clicks that bring a tile back to covered, once that is known

    def play(self) -> None:
        """One game, from a fresh board to its end. Until a loss has been seen, it seeks one."""
        table, notes = self._table, self.notes
        notes.games += 1
        notes.scenes[Status.PLAYING] = self._fresh = table.frame
        self._opened = self._opened_by_the_game()
        if not self._begin():
            return
        misses = 0
        while misses <= _MOST_MISSES:
            chance = deduce(self._catalogue, self._looks(), self._opened, self._mines)
            chance, proved = np.where(self._opened, 2, chance), chance == 1
            if self._opened.mean() > 0.4 and not self._catalogue.has_ordinary_digits:
                self._test_general_reader()
            if safe := [(row, column) for row, column in np.argwhere(chance == 0).tolist()]:
                if Status.LOST not in notes.scenes and proved.any() and self._opened.mean() > 0.5:
                    table.poke(fatal := self._any(proved), "left")
                    self._learn_loss(fatal, proved)
                    return
                table.open_all(safe)
                changed = table.settle(expect=safe[-1])
            else:
                changed = table.poke(guess := self._any(chance == chance.min()), "left")
                if changed[guess] and self._was_a_mine(guess, changed):
                    self._learn_loss(guess, proved)
                    return
            if table.game.has_dialog() or (~self._opened & ~changed).sum() <= self._mines:
                self._learn_win()
                return
            misses = 0 if changed.any() else misses + 1
            self._opened |= changed
        raise SweepError("the game has stopped answering clicks. Is --mines right?")

    @property
    def knows_flags(self) -> bool:
        return bool(self._cycle)

    def give_up(self) -> None:
        """Open cells until the game is over, since some games will not restart before."""
        table = self._table
        for row, column in np.argwhere(~self._opened).tolist():
            is_covered = not table.changes(self._fresh)[row, column]
            if is_covered and not table.poke((row, column), "left", tries=2).any():
                break
        table.game.close_dialogs(lost=True)
        table.settle(still=_AN_ENDING)

    def shows_a_new_game(self, ended: Frame) -> bool:
        if self._starts_opened:
            return bool(self._table.changes(ended).any())
        return not self._table.changes(self._fresh).any()

    def _begin(self) -> bool:
        """Open the first cell, in the middle, where a chance flood is rarest. False if it lost."""
        table, notes = self._table, self.notes
        spot = table.grid.height // 2, table.grid.width // 2
        if notes.games == 1:
            notes.hover = table.hover_shows(self._any(~self._opened))
        changed = np.zeros_like(self._opened)
        if not self._starts_opened and not (changed := table.poke(spot, "left"))[spot]:
            raise SweepError(
                "a click does not open a tile. Is this a fresh game of Minesweeper? "
                "--window or --region chooses the board"
            )
        self._catalogue.name(self._sort(~self._opened, self._fresh), Cell.COVERED)
        if self._cycle:
            lost = changed.any() and self._was_a_mine(spot, changed)
        else:
            lost = not self._learn_marks(~self._opened & ~changed)
        if lost:
            # A loss shows the one mine or them all. Otherwise it is the flags that are at fault.
            could_be_a_loss = changed.sum() in (1, self._mines) and notes.games < 3
            if not (self._cycle or could_be_a_loss):
                raise SweepError("a right click does not put a flag on a tile")
            notes.first_click_can_lose = True
            self._learn_loss(spot, self._opened)
        elif changed.any():
            self._opened = changed
            notes.floods.append(bool(changed.sum() > 1))
        return not lost

    def _learn_marks(self, covered: Mask) -> bool:
        """A flag is what a right click makes, and a question mark what a second may."""
        table, catalogue = self._table, self._catalogue
        count = min(_FLAGS_FOR_A_COUNTER, self._mines, int(covered.sum()))
        spots = [(r, c) for r, c in self._random.sample(np.argwhere(covered).tolist(), count)]
        rising = [table.frame]
        for spot in spots:
            if table.game.has_dialog() or not table.poke(spot, "right")[spot]:
                return False
            rising.append(table.frame)
            catalogue.name(self._sort(self._only(spot)), Cell.FLAG)
        falling = [table.frame]
        for spot in reversed(spots):
            self._cycle = 2
            table.poke(spot, "right")
            if table.changes(self._fresh)[spot]:
                self._cycle = 3
                catalogue.name(self._sort(self._only(spot)), Cell.QUESTION)
                table.poke(spot, "right")
            if table.changes(self._fresh)[spot]:
                raise SweepError("right clicks put a mark on a tile, but three do not take it off")
            falling.insert(0, table.frame)
        self.notes.counter = find_counter(rising, falling, table.grid, self._mines)
        return True

    def _was_a_mine(self, spot: Spot, changed: Mask) -> bool:
        """A new picture says nothing, so ask the game: a finished one takes no flag."""
        table, untouched = self._table, ~self._opened & ~changed
        if table.game.has_dialog():
            # It may hide the tile. A win would have had to open every safe cell that was left.
            return bool((~self._opened).sum() - self._mines > 1)
        (cell,) = self._catalogue.cells(self._sort(self._only(spot)))
        if cell != Cell.UNKNOWN or not untouched.any():
            return bool(cell > Cell.EIGHT)
        if not table.poke(probe := self._any(untouched), "right", tries=2)[probe]:
            return bool((~self._opened).sum() - self._mines > 1)
        for _ in range(self._cycle - 1):
            table.poke(probe, "right")
        return False

    def _learn_loss(self, fatal: Spot, proved: Mask) -> None:
        """A loss shows the mines, and where it shows them all, every number follows."""
        table, catalogue = self._table, self._catalogue
        self.notes.loss_has_dialog |= table.game.close_dialogs(lost=True)
        table.settle(still=_AN_ENDING)
        self.notes.scenes[Status.LOST] = table.frame
        shown = table.changes(self._fresh) & ~self._opened
        if shown.sum() == self._mines:
            proved = shown
            narrow(catalogue, self._looks(), self._opened, shown, shown)
        catalogue.name(self._sort(shown & proved & ~self._only(fatal)), Cell.MINE)
        catalogue.name(self._sort(self._only(fatal)), Cell.EXPLODED)

    def _learn_win(self) -> None:
        table = self._table
        table.game.close_dialogs(lost=False)
        table.settle(still=_AN_ENDING)
        bare = ~table.changes(self._fresh) & ~self._opened
        for row, column in np.argwhere(bare).tolist():
            if not table.poke((row, column), "right", tries=1).any():
                break
            self.notes.win_needs_flags = True
        self.notes.scenes[Status.WON] = table.frame

    def _test_general_reader(self) -> None:
        cells = np.where(self._opened, self._catalogue.cells(self._looks()), Cell.UNKNOWN)
        tiles = Tiles(self._table.frame, self._table.grid)
        self._catalogue.compare(self._general, tiles, cells.astype(np.uint8).ravel())

    def _opened_by_the_game(self) -> Mask:
        """Covered is what a fresh board shows, though a few games open a patch themselves."""
        grid = self._table.grid
        seen = Tiles(self._fresh, grid).soft(SIZE, BLUR, rim=0)
        apart = distances(seen, np.median(seen, axis=0, keepdims=True)).reshape(-1, grid.width)
        return np.asarray((apart > 0.03) & (apart.max() > 0.12))

    def _looks(self) -> NDArray[np.intp]:
        """The look of each opened cell, row by row."""
        looks = np.zeros(self._opened.shape, np.intp)
        looks[self._opened] = self._sort(self._opened)
        return looks

    def _sort(self, cells: Mask, frame: Frame | None = None) -> NDArray[np.intp]:
        tiles = Tiles(frame or self._table.frame, self._table.grid, np.flatnonzero(cells))
        return self._catalogue.sort(tiles)

    def _any(self, cells: Mask) -> Spot:
        row, column = self._random.choice(np.argwhere(cells).tolist())
        return row, column

    def _only(self, spot: Spot) -> Mask:
        cells = np.zeros_like(self._opened)
        cells[spot] = True
        return cells
