"""Keeps one game in view, and finds it again when its window moves or is covered."""

from collections.abc import Callable, Sequence
from itertools import chain, cycle
from math import inf

from sweepctl.errors import ImpossiblePositionError, SweepError
from sweepctl.events import Searching, Settled, Stuck
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.moves import Move
from sweepctl.play.finder import Finder
from sweepctl.play.restart import close_final_dialog
from sweepctl.play.session import Session
from sweepctl.vision import Reading, Sight

_POLL = 0.08
_PIXELS_A_SECOND = 1.5e6  # a large board is looked at less often, so that waiting stays cheap


class Tracker:
    """The game being played, and its latest settled `reading`.

    `patience` is how many seconds the game may be out of sight or out of reach.
    """

    reading: Reading

    def __init__(self, session: Session, sights: Sequence[Sight]) -> None:
        self.patience = session.config.wait
        self._session = session
        self._clock = session.clock
        self._clicked_at = -inf
        self._is_read_ahead = False
        self._finder = Finder(session, sights)
        self.game = self._finder.find(self.patience)

    def read(self, made: Sequence[Move] = ()) -> Reading:
        """The board at the start of a turn, once it shows the moves made in the last one."""
        if not self._is_read_ahead:
            self._follow(made)
        self._is_read_ahead = False
        return self.reading

    def read_ahead(self) -> Reading:
        """Read the board now. The next turn starts from this reading."""
        self._is_read_ahead = True
        return self._settle()

    def is_unchanged(self) -> bool:
        """Take a second look. If it differs, the next turn starts from it."""
        before = self.reading.board, self.reading.grid
        self._follow()
        self._is_read_ahead = before != (self.reading.board, self.reading.grid)
        return not self._is_read_ahead

    def read_again(self, error: ImpossiblePositionError) -> None:
        """Wait for another position: the picture may be half drawn, or the counter misread."""
        before = self.reading.position()
        self.game.view.forget_total()
        for _ in self._clock.polling(2 * self.game.habits.repaint, _POLL):
            self._follow()
            if self.reading.position() != before:
                self._is_read_ahead = True
                return
        raise self.stuck(error.cells, f"the board as read is impossible: {error}")

    def wait_for_change(self, unless: Callable[[], bool], seconds: float = inf) -> bool:
        """Idle until the game shows something else, and then return True."""
        game, spots, before = self.game, cycle(self.game.landmarks), self.reading
        every, due = _POLL + game.view.area.area / _PIXELS_A_SECOND, self._clock.now()
        self._session.score.person_may_have_moved = True
        for _ in self._clock.polling(seconds, _POLL):
            if unless():
                break
            if self._clock.now() < due:
                continue
            # A move is less likely while the mouse rests.
            due = self._clock.now() + every * (1 if self._session.mouse.person_is_busy() else 2)
            if game.window_has_moved() or game.is_covered_at([next(spots)]):
                self.wait_until_uncovered(game.landmarks)
                return True
            now = game.view.read()
            if (now.board, now.status) != (before.board, before.status):
                return True
        return False

    def wait_until_uncovered(self, spots: Sequence[Spot]) -> None:
        if not self._close_own_dialog():
            self.wait_while(
                lambda: self.game.is_covered_at(spots), "another window covers the board"
            )

    def wait_while(self, is_in_the_way: Callable[[], object], what: str) -> None:
        """Wait for something to get out of the way, saying `what` it is."""
        for polls, _ in enumerate(self._clock.polling(self.patience, 4 * _POLL)):
            if self.game.window_has_moved() or not is_in_the_way():
                return
            if not polls:
                self._session.bus.announce(Searching())
                self._session.tell(f"Waiting: {what}.")
        raise SweepError(f"cannot reach the board: {what}. Clear the way; --wait allows longer")

    def stuck(self, cells: Sequence[Spot], what: str) -> SweepError:
        """Announce that play cannot go on because of these cells, and return the error to raise."""
        self._session.bus.announce(Stuck(self.reading, tuple(cells)))
        skin = self.reading.skin
        return SweepError(f"{what}. Is {skin!r} the right skin, and the board uncovered?")

    def _follow(self, made: Sequence[Move] = ()) -> None:
        """Read the board, and keep the score right if the person has moved or restarted."""
        before, score = self.reading.board, self._session.score
        after = self._settle(made).board
        if score.person_may_have_moved and not made and after != before:
            score.last_safety = None
        score.person_may_have_moved = False
        if _is_another_game(before, after):
            self._session.tell("This is a new game.")
            self._session.new_game()
            self.game.view.forget_total()
            self._settle()

    def _settle(self, made: Sequence[Move] = ()) -> Reading:
        if made:
            self._clicked_at = self._clock.now()
        for _ in chain((None, None), self._clock.polling(self.patience, 1)):
            if reading := self.game.view.read_settled(made):
                self.reading = reading
                self._session.bus.announce(Settled(reading))
                return reading
            if not self._close_own_dialog(has_just_clicked=bool(made)):
                self.game = self._finder.find(self.patience, self.game)
            made = ()
        self.reading = self.game.view.read()
        unread = self.reading.board.find(Cell.UNKNOWN)
        raise self.stuck(unread, f"{len(unread)} tiles stay hidden or unreadable")

    def _close_own_dialog(self, *, has_just_clicked: bool = False) -> bool:
        """Close a dialog that our click brought, which it may do a turn later."""
        is_recent = self._clock.now() - self._clicked_at < 3 * self.game.habits.repaint
        return (has_just_clicked or is_recent) and close_final_dialog(self.game, self.reading.board)


def _is_another_game(before: Board, after: Board) -> bool:
    """The level has changed, or what was open is covered again."""
    return (before.width, before.height) != (after.width, after.height) or any(
        old <= Cell.EIGHT and new == Cell.COVERED
        for old, new in zip(before.cells, after.cells, strict=True)
    )
