"""Asks the skin `any` about a board that the game's own reader makes no sense of."""

from dataclasses import replace
from functools import partial

from sweepctl.game.board import Board, Cell
from sweepctl.play.located_game import LocatedGame
from sweepctl.vision import Learner, Reading, Recognizer, Sight, Tiles


class SecondOpinion:
    """With no `general` skin to ask, it has nothing to add."""

    def __init__(self, general: Sight | None) -> None:
        self._general = general
        self._last_doubt: object = None

    def better_reader(
        self, game: LocatedGame, seen: Reading, *, is_impossible: bool
    ) -> LocatedGame | None:
        """The same game under the general skin, if that makes more sense of the board."""
        unread = seen.board.find(Cell.UNKNOWN)
        if not self._general or game.is_learning or not (unread or is_impossible):
            return None
        if self._last_doubt == (doubt := (unread, is_impossible)):
            return None
        self._last_doubt = doubt
        sight, board = game.session.background.see(partial(_learn, self._general, game, seen))
        if board == seen.board or board.count(Cell.UNKNOWN) >= max(len(unread), 1):
            return None
        sight.counter = game.sight.counter or sight.counter
        sight.status = game.sight.status or sight.status
        return LocatedGame(game.session, sight, game.grid, seen.frame, game.window, game.knowledge)

    def through_veil(self, game: LocatedGame, seen: Reading, before: Board) -> Reading:
        """A hidden board, read better if what lies on it only dims it."""
        if self._general is None:
            return seen
        read = partial(Recognizer(self._general, seen.grid).cells, seen.frame)
        cells, doubted = game.session.background.see(read)
        board = replace(seen.board, cells=cells.tobytes())
        pairs = zip(before.cells, board.cells, strict=False)
        is_same = all(new in (old, Cell.UNKNOWN) for old, new in pairs if old <= Cell.EIGHT)
        is_fuller = board.count(Cell.UNKNOWN) < seen.board.count(Cell.UNKNOWN)
        is_better = is_same and is_fuller and not doubted and Cell.ONE in board.cells
        return replace(seen, board=board) if is_better else seen


def _learn(general: Sight, game: LocatedGame, seen: Reading) -> tuple[Sight, Board]:
    """The general skin, taught by the game's first frame and this one, and what it now reads."""
    sight = general.learning(Tiles(game.view.first_frame, seen.grid))
    if isinstance(sight.cells, Learner):
        sight.cells.study(Tiles(seen.frame, seen.grid), None)
    cells, _ = Recognizer(sight, seen.grid).cells(seen.frame)
    return sight, replace(seen.board, cells=cells.tobytes())
