"""Keeps one game in view, and finds it again when its window moves or is covered."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, cycle
from math import inf

from sweepctl.errors import ImpossiblePositionError, SweepError
from sweepctl.events import Located, Searching, Settled, Stuck
from sweepctl.game.board import Cell, Spot
from sweepctl.game.moves import Move
from sweepctl.game.rules import Status
from sweepctl.play.finder import Finder
from sweepctl.play.referee import Referee, is_another_game
from sweepctl.play.restart import close_final_dialog
from sweepctl.play.second_opinion import SecondOpinion
from sweepctl.play.session import Session
from sweepctl.vision import NoBoardError, Reading, Sight
from sweepctl.vision.choose import general_sight

_POLL = 0.08
_NOTICE = 2.0  # seconds between naming an unfamiliar board and clicking it
_BANNER = 3.0  # seconds that a cover must stay, to be taken for the news of a win
_MOST_RESETS = 3
_PIXELS_A_SECOND = 1.5e6  # a large board is looked at less often, so that waiting stays cheap

NO_GAME = "this grid does not answer as a Minesweeper would"


class Tracker:
    """The game being played, and its latest settled `reading`.

    `patience` is how many seconds the game may be out of sight or out of reach.
    """

    def __init__(self, session: Session, sights: Sequence[Sight]) -> None:
        self.patience = session.config.wait
        self._session = session
        self._clock = session.clock
        self._clicked_at = -inf
        self._is_read_ahead = False
        self._finder = Finder(session, sights)
        self._resets = 0
        self._second_opinion = SecondOpinion(general_sight(sights))
        self._seen: Reading | None = None
        self.referee = Referee()
        self.game = self._finder.find(self.patience)
        self.reading = self.game.view.read()
        if self.game.knowledge.is_unfamiliar and session.mode == "auto":
            stop = "stop it" if session.desktop.how_to_stop else f"press {session.config.stop_key}"
            session.tell(f"Play begins in {_NOTICE:g} s. If that is the wrong grid, {stop}.")
            self._clock.sleep(_NOTICE)
            self.game.park()
        elif session.desktop.pictures_show_pointer and session.mode == "auto":
            self.game.park()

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

    def standing_verdict(self) -> Status | None:
        """How the last game ended, if a glance shows no new one. Confetti may never settle."""
        verdict = self.referee.verdict
        if not verdict or self.game.is_out_of_reach():
            return None
        return None if self.referee.is_outdated_by(self.game.view.read().board) else verdict

    def is_unchanged(self) -> bool:
        """Take a second look. If it differs, the next turn starts from it."""
        before = self.reading.board, self.reading.grid
        self._follow(is_recheck=self.game.knowledge.is_trusted)
        self._is_read_ahead = before != (self.reading.board, self.reading.grid)
        return not self._is_read_ahead

    def read_again(self, error: ImpossiblePositionError) -> None:
        """Wait for another position: the picture may be half drawn, or the counter misread."""
        before = self.reading.position()
        self.game.view.forget_total()
        self._reconsider_skin(self.reading, is_impossible=True)
        for _ in self._clock.polling(2 * self.game.habits.repaint, _POLL):
            self._follow()
            if self.reading.position() != before:
                self._is_read_ahead = True
                return
        raise self.stuck(error.cells, f"the board as read is impossible: {error}")

    def wait_for_change(self, unless: Callable[[], bool], seconds: float = inf) -> bool:
        """Idle until the game shows something else, and then return True."""
        game, spots, before = self.game, cycle(self.game.landmarks), self._seen or self.reading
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

    def give_up_game(self) -> bool:
        """The board no longer answers. True if our last move must have ended the game."""
        if verdict := self.referee.suspect(self.reading):
            self.reading, self._is_read_ahead = self._ended(self.reading, verdict), True
        return verdict is not None

    def stuck(self, cells: Sequence[Spot], what: str) -> SweepError:
        """Announce that play cannot go on because of these cells, and return the error to raise."""
        self._session.bus.announce(Stuck(self.reading, tuple(cells)))
        skin = self.reading.skin
        return SweepError(f"{what}. Is {skin!r} the right skin, and the board uncovered?")

    def _follow(self, made: Sequence[Move] = (), *, is_recheck: bool = False) -> None:
        """Read the board, and keep the score right if the person has moved or restarted."""
        before, score = self.reading.board, self._session.score
        after = self._settle(made, is_recheck=is_recheck).board
        if score.person_may_have_moved and not made and after != before and not self.referee.guess:
            score.last_safety, score.is_all_ours = None, False
        score.person_may_have_moved = False
        if self.reading.status is not Status.PLAYING:
            self._resets = 0
        elif is_another_game(before, after):
            self._resets = self._resets + 1 if made else 0
            if self._resets >= _MOST_RESETS:
                raise SweepError(f"{NO_GAME}: each click brings up another board")
            self._session.tell("This is a new game.")
            self._session.new_game()
            self.game.view.forget_total()
            self._settle()

    def _settle(self, made: Sequence[Move] = (), *, is_recheck: bool = False) -> Reading:
        if made:
            self._clicked_at = self._clock.now()
        elif self._session.score.person_may_have_moved and not self.referee.guess:
            self.referee.leave_to_person()
        self.referee.note(made)
        for tries, _ in enumerate(chain((None, None), self._clock.polling(self.patience, 1))):
            if reading := self.game.view.read_settled(made, is_recheck=is_recheck and not tries):
                reading = self._judged(reading)
            elif not (ending := self._close_own_dialog(has_just_clicked=bool(made))):
                reading = self._look_past_cover(has_searched=tries > 0)
            elif (seen := self.game.view.read_settled()) and seen.board.is_fresh:
                reading = self._ended(self.reading, ending)  # closing it has dealt the next game
            if reading:
                self.reading = reading
                self._session.bus.announce(Settled(reading))
                return reading
            made = ()
        self.reading = self.game.view.read()
        unread = self.reading.board.find(Cell.UNKNOWN)
        raise self.stuck(unread, f"{len(unread)} tiles stay hidden or unreadable")

    def _judged(self, reading: Reading) -> Reading | None:
        """The reading with the referee's status, or None if another skin should read it."""
        self._seen = reading
        if self.referee.is_outdated_by(reading.board):
            self.referee = Referee()
        self.referee.follow(reading)
        status = self.referee.judge(reading)
        if status is Status.PLAYING:
            return None if self._reconsider_skin(reading) else replace(reading, status=status)
        is_plain = status is reading.status and self.game.knowledge.is_trusted
        return reading if is_plain else self._ended(reading, status)

    def _look_past_cover(self, *, has_searched: bool) -> Reading | None:
        """The end of the game, if that is what hides the board. Otherwise find the board again."""
        game, referee = self.game, self.referee
        if game.is_out_of_reach() or game.dialog():
            self.game = self._finder.find(self.patience, game)
            return None
        self._seen = seen = game.view.read()
        ending, wait = referee.verdict, 0.0
        if not ending:
            if not game.view.has_moved(seen.frame):
                if (status := referee.judge(seen)) is not Status.PLAYING:
                    return self._ended(seen, status)
                if self._reconsider_skin(seen):
                    return None
            seen = self._second_opinion.through_veil(game, seen, self.reading.board)
            is_screen_off = not seen.frame.pixels.any()
            ending = None if is_screen_off else referee.suspect(seen)
            wait = _BANNER if ending is Status.WON and ending is not referee.judge(seen) else 0
        if not ending:
            self.game = self._finder.find(self.patience, game)
        elif has_searched or not self._search(wait):
            return self._ended(seen, ending)
        return None

    def _search(self, seconds: float) -> bool:
        with suppress(NoBoardError):
            self.game = self._finder.find(seconds, self.game)
            return True
        return False

    def _ended(self, reading: Reading, status: Status) -> Reading:
        if status is Status.LOST and self.referee.guess and not self.referee.verdict:
            self._session.score.last_safety = self.referee.guess.safety
        self.referee.verdict = status
        return replace(reading, status=status)

    def _reconsider_skin(self, seen: Reading, *, is_impossible: bool = False) -> bool:
        """Go over to the general skin if it makes more sense of the board. True if so."""
        better = self._second_opinion.better_reader(self.game, seen, is_impossible=is_impossible)
        if better:
            self._session.tell(f"The skin {self.game.sight.skin.name} does not fit after all.")
            self._session.bus.announce(
                Located(better.sight.skin.name, better.grid, better.window, 0)
            )
            self.game = better
        return better is not None

    def _close_own_dialog(self, *, has_just_clicked: bool = False) -> Status | None:
        """Close a dialog that our click brought, perhaps a turn later. Says how the game ended."""
        is_recent = self._clock.now() - self._clicked_at < 3 * self.game.habits.repaint
        if not (has_just_clicked or is_recent):
            return None
        return close_final_dialog(self.game, self.reading.board, self.referee)
