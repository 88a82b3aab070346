"""Gets to the next game: closes the dialogs of the last one, and asks for a new one."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import inf

from sweepctl.errors import SweepError
from sweepctl.game.board import Board, Cell, Spot
from sweepctl.game.rules import Status, standard_mines
from sweepctl.play.located_game import LocatedGame
from sweepctl.play.referee import Referee, is_another_game
from sweepctl.vision import Reading

_MOST_KEYS = 6
_NEARLY_ALL = 0.75


def close_dialogs(game: LocatedGame, *, lost: bool) -> bool:
    """Dismiss the game's own dialogs, if any appear. True if one did."""
    session, repaint = game.session, game.habits.repaint
    keys = game.habits.after_loss if lost else game.habits.after_win
    if game.window is None:
        return _close_unlisted_dialogs(game, keys)
    pressed = False
    for key in islice(cycle(keys), _MOST_KEYS):
        if session.controls.hands_off:
            break
        if not any(game.dialog() for _ in session.clock.polling(repaint, 0.02)):
            break
        session.mouse.give_way()
        session.clock.sleep(repaint / 5)  # a window has the focus before it listens to keys
        if (dialog := game.dialog()) and game.press(key, dialog):
            pressed = True
            for _ in session.clock.polling(repaint, 0.02):
                if game.dialog() != dialog:
                    break
    return pressed


def _close_unlisted_dialogs(game: LocatedGame, keys: Sequence[str]) -> bool:
    """With no list of windows, whatever hides the board as its game ends is taken for its dialog.

    It could be another program's, so each key is pressed once at most.
    """
    session, repaint, pressed = game.session, game.habits.repaint, False
    for key in (each for each in keys if each not in session.score.dialog_keys):
        if not any(game.is_hidden() for _ in session.clock.polling(repaint, 0.04)):
            break
        session.clock.sleep(repaint / 3)  # a window is drawn before it listens to keys
        if session.mouse.give_way() or not game.press(key, None):
            break  # the person may have turned to another window
        pressed = True
        session.score.dialog_keys.add(key)
        for _ in session.clock.polling(2 * repaint, 0.04):
            if not game.is_hidden():
                break
    return pressed


def close_final_dialog(game: LocatedGame, before: Board, referee: Referee) -> Status | None:
    """Close a dialog that followed our own click if the game under it is over, and say how.

    If what still shows is a game in play, the dialog is the person's to answer.
    """
    if game.window is None and not game.knowledge.is_unfamiliar:
        # Only the board under the dialog tells whether a last guess has won.
        seen, keys = game.view.read(), (*game.habits.after_win, *game.habits.after_loss)
        ending = referee.suspect(seen) if referee.may_be_cleared(seen.board) else None
        return ending if ending and _close_unlisted_dialogs(game, keys) else None
    ending = _ending_under_dialog(game, before, referee) if game.dialog() else None
    return ending if ending and close_dialogs(game, lost=ending is Status.LOST) else None


def _ending_under_dialog(game: LocatedGame, before: Board, referee: Referee) -> Status | None:
    # The dialog may be drawn before the last move is.
    for _ in game.session.clock.polling(game.habits.repaint, 0.08):
        seen = game.view.read()
        if seen.status is Status.LOST:
            return Status.LOST
        if game.knowledge.is_unfamiliar:
            if ending := referee.suspect(seen):
                return ending
        elif _is_cleared(seen, before) and not (
            _is_wiped(game, seen.board) or _is_unread_loss(game, seen, referee)
        ):
            return Status.WON
    return Status.LOST if _is_unread_loss(game, seen, referee) else None


def _is_unread_loss(game: LocatedGame, seen: Reading, referee: Referee) -> bool:
    """A skin may not know its game's mines, and yet know that a loss brings a dialog."""
    if not (game.habits.after_loss and referee.suspect(seen) is Status.LOST):
        return False
    unread = set(seen.board.find(Cell.UNKNOWN)) - _under_dialogs(game, seen.board)
    return bool(unread) or not referee.may_be_cleared(seen.board)


def _under_dialogs(game: LocatedGame, board: Board) -> set[Spot]:
    dialogs = [dialog.rect for dialog in game.dialogs()]
    return {spot for spot in board if any((game.grid.tile(spot) & rect).area for rect in dialogs)}


def _is_cleared(seen: Reading, before: Board) -> bool:
    board = seen.board
    # Parts of a grey dialog pass for covered tiles, but not where a number stood.
    covered = sum(
        Cell(now).is_covered and not Cell(then).is_number
        for now, then in zip(board.cells, before.cells, strict=False)
    )
    return covered <= (seen.mines or standard_mines(board.width, board.height) or inf)


def _is_wiped(game: LocatedGame, board: Board) -> bool:
    """Some games wipe the board while they ask a question. A sliver of it cannot tell."""
    if board.count(Cell.ONE, Cell.TWO, Cell.THREE, Cell.FLAG):
        return False
    return len(_under_dialogs(game, board)) < _NEARLY_ALL * len(board.cells)


def ask_for_new_game(
    game: LocatedGame, ended: Board | None = None, *, is_retry: bool = False
) -> bool:
    """Click the face or the point, or press the key, once. True when a new game shows."""
    game.session.mouse.give_way()
    restart, is_unfamiliar = game.habits.restart, game.knowledge.is_unfamiliar
    if is_retry and is_unfamiliar and _take_keyboard(game):
        game.press("esc", game.window)  # a page's alert box takes every other key and click
        game.session.clock.sleep(game.habits.repaint / 2)
    if "," in restart:
        x, y = map(int, restart.split(","))
        if not game.click((x, y), "left") and not game.is_reached_at((x, y)):
            raise SweepError(f"cannot start another game: {restart} is not in the game's window")
    elif restart != "face":
        if _take_keyboard(game):
            game.press(restart, game.window)
    elif face := game.view.face():
        game.click(face.centre, "left")
    elif not is_unfamiliar or is_retry:
        raise SweepError(
            "cannot start another game: there is no face above the board to click. "
            "Name its key or its button's place, as in --restart f2 or --restart 640,180"
        )
    if is_unfamiliar:
        game.park()
    game.view.new_game()
    for _ in game.session.clock.polling((3 if is_unfamiliar else 2) * game.habits.repaint):
        seen = game.view.read()
        is_new = (
            not (is_unfamiliar and ended)
            or seen.board.is_fresh
            or is_another_game(ended or seen.board, seen.board)
        )
        if seen.status is Status.PLAYING and is_new:
            return True
    return False


def _take_keyboard(game: LocatedGame) -> bool:
    desktop, clock, repaint = game.session.desktop, game.session.clock, game.habits.repaint
    if game.session.controls.hands_off:
        return False
    if (window := game.window) is None:
        # This desktop cannot say who has it. A click on the finished board gives it to the game.
        if has_clicked := not game.is_hidden() and game.click(game.grid.centre((0, 0)), "left"):
            clock.sleep(repaint / 5)
        return has_clicked
    if desktop.focused() != window.id:
        desktop.activate(window)
    return any(desktop.focused() == window.id for _ in clock.polling(repaint))
