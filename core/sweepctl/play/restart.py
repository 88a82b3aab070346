"""Gets to the next game: closes the dialogs of the last one, and asks for a new one."""

from itertools import cycle, islice
from math import inf

from sweepctl.errors import SweepError
from sweepctl.game.board import Board, Cell
from sweepctl.game.rules import Status, standard_mines
from sweepctl.play.located_game import LocatedGame

_MOST_KEYS = 6
_NEARLY_ALL = 0.75


def close_dialogs(game: LocatedGame, *, lost: bool) -> bool:
    """Dismiss the game's own dialogs, if any appear. True if one did."""
    session, repaint = game.session, game.habits.repaint
    keys = game.habits.after_loss if lost else game.habits.after_win
    pressed = False
    for key in islice(cycle(keys), _MOST_KEYS if game.window else 0):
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


def close_final_dialog(game: LocatedGame, before: Board) -> bool:
    """Close a dialog that followed our own click, if the game under it is over.

    If what still shows is a game in play, the dialog is the person's to answer.
    """
    if not game.dialog():
        return False
    # The dialog may be drawn before the last move is.
    for _ in game.session.clock.polling(game.habits.repaint, 0.08):
        seen = game.view.read()
        board, lost = seen.board, seen.status is Status.LOST
        mines = seen.mines or standard_mines(board.width, board.height) or inf
        # Parts of a grey dialog pass for covered tiles, but not where a number stood.
        covered = sum(
            Cell(now).is_covered and not Cell(then).is_number
            for now, then in zip(board.cells, before.cells, strict=False)
        )
        if lost or (covered <= mines and not _is_wiped(game, board)):
            return close_dialogs(game, lost=lost)
    return False


def _is_wiped(game: LocatedGame, board: Board) -> bool:
    """Some games wipe the board while they ask a question. A sliver of it cannot tell."""
    if board.count(Cell.ONE, Cell.TWO, Cell.THREE, Cell.FLAG):
        return False
    dialogs = [dialog.rect for dialog in game.dialogs()]
    hidden = [any((game.grid.tile(spot) & rect).area for rect in dialogs) for spot in board]
    return sum(hidden) < _NEARLY_ALL * len(hidden)


def ask_for_new_game(game: LocatedGame) -> bool:
    """Click the face or press the key, once. True when a new game shows."""
    game.session.mouse.give_way()
    if game.habits.restart != "face":
        if _take_keyboard(game):
            game.press(game.habits.restart, game.window)
    elif face := game.view.face():
        game.click(face.centre, "left")
    else:
        raise SweepError(
            "cannot start another game: there is no face above the board to click. "
            'Name its key in config.toml, as in restart = "f2" under [habits]'
        )
    polls = game.session.clock.polling(2 * game.habits.repaint)
    return any(game.view.read().status is Status.PLAYING for _ in polls)


def _take_keyboard(game: LocatedGame) -> bool:
    desktop, clock, repaint = game.session.desktop, game.session.clock, game.habits.repaint
    if game.session.controls.hands_off:
        return False
    if (window := game.window) is None:
        # This desktop cannot say who has it. A click on the finished board gives it to the game.
        if has_clicked := game.click(game.grid.centre((0, 0)), "left"):
            clock.sleep(repaint / 5)
        return has_clicked
    if desktop.focused() != window.id:
        desktop.activate(window)
    return any(desktop.focused() == window.id for _ in clock.polling(repaint))
